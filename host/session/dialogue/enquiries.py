"""Answers guests' questions about the game and the evening. None of them changes the game."""

from dataclasses import dataclass

from host.core.lines import Line, Lines, Phrasebook
from host.session.dialogue.cues import games_in, mentions, other_games_in, terms_in
from host.session.output.announcer import Announcer
from host.session.output.retelling import options_at
from host.session.output.script import Script
from host.session.state import Clocks, History, Mode, Modes, Standings, TimeLimit
from host.session.state.clocks import MINUTE_SECONDS
from host.session.wording import line

AFTER_HELP_SECONDS = 30  # The clock stays stopped this long, unless someone is ready sooner.
ROUNDED_TO_SECONDS = 10  # A time of a minute or more is not told exactly.
PLACES_TOLD = 3
HELP_BY_MODE = {Mode.PAUSED: (line("still_paused"),), Mode.TALKING: (line("help_in_conversation"),)}


@dataclass
class Enquiries:
    _history: History
    _modes: Modes
    _clocks: Clocks
    _time_limit: TimeLimit
    _standings: Standings
    _script: Script
    _announcer: Announcer
    _helped_at: int | None = None  # How many asks had been made when help was last given.

    def help(self, topic: str) -> None:
        """Tells what this step is for and what to say. Asked twice running, it tells the rest."""
        history, modes, announcer = self._history, self._modes, self._announcer
        if topic:
            announcer.reply(announcer.offering_phones(f"help_{topic}"))
            return
        if self._helped_at == modes.asks_made:
            self._helped_at = None
            announcer.reply(announcer.offering_phones("help_more"))
        else:
            self._helped_at = modes.asks_made
            about = history.own_line(f"about_{history.prompt.step}")
            purpose = () if modes.question else self._script.known(about)
            situation = HELP_BY_MODE.get(modes.mode, ())
            announcer.reply(*purpose, *situation, *options_at(modes.spoken), line("help"))
        modes.stop_the_clock(AFTER_HELP_SECONDS)

    def options(self) -> None:
        self._announcer.reply(*options_at(self._modes.spoken) or [line("help")])
        self._announcer.call_with()

    def rules(self, said: str, topic: str) -> None:
        if about := self._about_other_games(said):
            self._announcer.reply(*about)
            return
        lines = self._explained(said, topic) or rules_of(self._history, self._script)
        self._announcer.reply(*lines or options_at(self._modes.spoken) or [line("help")])
        self._modes.stop_the_clock(AFTER_HELP_SECONDS)
        if self._modes.mode is Mode.WAITING and self._history.prompt.timers:
            self._announcer.say(line("when_ready"))

    def chat(self, topic: str) -> None:
        self._announcer.reply(line(f"chat_{topic or 'joke'}"))

    def who_plays(self) -> None:
        names = self._history.table.names
        self._announcer.reply(line("who_plays", names) if names else line("nobody_yet"))

    def scores(self, said: str) -> None:
        """In mid-game, "who won?" gets the earlier results first."""
        history, announcer = self._history, self._announcer
        if not (mentions(said, "results") or other_games_in(said, history)):
            results = () if history.playing else self._standings.results(latest_only=True)
            announcer.reply(*results or [announcer.scores()])
            return
        named = [game.name for game in games_in(said, history.games)]
        results = self._standings.results(named)
        if history.playing and (not named or history.step.game in named):
            results += (announcer.scores(),)
        announcer.reply(*results or [line("no_results")])

    def champions(self, said: str) -> None:
        named = [game.name for game in games_in(said, self._history.games)]
        self._announcer.reply(*self._standings.champions(named))

    def places(self) -> None:
        prompt = self._history.prompt
        totals = sorted({score.points for score in prompt.scores}, reverse=True)[:PLACES_TOLD]
        places = []
        for place, total in enumerate(totals, 1):
            names = [name for score in prompt.scores if score.points == total for name in score.who]
            places.append(line(f"place_{place}", names, points=total))
        told = line("places", places=tuple(places)) if prompt.rounds_scored else line("no_scores")
        self._announcer.reply(told)

    def time_left(self) -> None:
        left, limit = self._clocks.seconds_left(self._clocks.now), self._time_limit.reminder
        if left is None:
            no_hurry = () if limit else (line("no_clock"),)
            self._announcer.say(*no_hurry, *self._what_is_left())
        else:
            unit = 1 if left < MINUTE_SECONDS else ROUNDED_TO_SECONDS
            self._announcer.say(line("time_left", seconds=unit * round(left / unit)), *limit)

    def round(self) -> None:
        self._announcer.reply(*self._what_is_left() or [line("no_scores")])

    def duration(self, said: str) -> None:
        """Tells how long the game that was named takes, or this one, or in the lobby each one."""
        history = self._history
        usual = history.games.offered.values() if history.in_lobby else [history.game]
        games = other_games_in(said, history) or usual
        lines = self._script.known(*(Line(f"{game.folder.name}.duration") for game in games))
        self._announcer.reply(*lines or [line("no_duration")], *self._time_limit.reminder)

    def catch_up(self) -> None:
        """Tells a table that carries on a saved game where it was."""
        announcer = self._announcer
        announcer.say(line("carrying_on"), announcer.scores())
        announcer.say(*self._time_limit.reminder)
        announcer.count_as_read()
        announcer.recap()
        if self._modes.paused:
            announcer.say(line("still_paused"))

    def _what_is_left(self) -> Lines:
        history, prompt, limit = self._history, self._history.prompt, self._time_limit.reminder
        if history.over:
            return limit or (line("game_is_over"),)
        own = history.kit_game.remaining(history.state) if history.kit_game else ()
        key = "round_of" if prompt.rounds else "round"
        place = [line(key, number=prompt.round, rounds=prompt.rounds)] if prompt.round else []
        return *place, *own, *limit

    def _explained(self, said: str, topic: str) -> Lines:
        """Gives the example, or the terms that were asked about."""
        history = self._history
        if topic == "example":
            return self._script.known(Line(f"{history.game_in_mind.folder.name}.example"))
        if not topic:
            return ()
        skippable = history.playing and history.prompt.cards and not self._modes.question
        way_out = [line("or_skip_the_card")] if skippable else []
        return terms_in(said, history, self._script) or (line("no_dictionary"), *way_out)

    def _about_other_games(self, said: str) -> Lines:
        """Tells what each named game is, whether it suits this many, and how long it takes."""
        history, known = self._history, self._script.known
        count, lines = len(history.table.players), list[Line]()
        for game in () if history.in_lobby else other_games_in(said, history):
            own = Phrasebook(game.folder.name)
            lines += (count == 2 and known(own("pitch_couple"))) or known(own("pitch"))
            if count >= game.min_players:
                lines += line("game_fits", title=game.title, count=count), *known(own("duration"))
            else:
                lines.append(line("game_needs", title=game.title, count=game.min_players))
        return tuple(lines)


def rules_of(history: History, script: Script) -> Lines:
    """A game that is written by hand has no `rules` method, but may have a line of that name."""
    if hasattr(history.game, "rules"):
        return tuple(history.game.rules(history.state))
    return script.known(history.own_line("rules"))
