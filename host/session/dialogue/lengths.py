"""The table decides how long a game is: its rounds, its total, and the time that it must end by."""

from host.core.controls import Control
from host.core.lines import Line, Lines, Phrasebook
from host.core.moves import Finished, Paced, Signal
from host.session.dialogue.mentions import mentions, other_games_in
from host.session.language.quantities import rounds_in, seconds_in, total_in
from host.session.moves.runner import Runner
from host.session.parts import Parts
from host.session.state.modes import Mode
from host.session.state.steps import TIME_LIMIT

line = Phrasebook("host")

REQUESTS = (
    *("round", "duration", "length", "deadline", "no-deadline"),
    *("shorter-rounds", "longer-rounds", "round-length"),
    *("fewer-rounds", "extra-rounds", "rounds-in-all", "rounds-to-go"),
)


class Lengths:
    def __init__(self, parts: Parts, runner: Runner) -> None:
        self._parts, self._runner = parts, runner
        self._history, self._limit = parts.history, parts.time_limit

    def grant(self, request: str, said: str) -> None:
        match request:
            case "round":
                self._runner.reply(*self.what_is_left() or (line("no_scores"),))
            case "duration":
                self._runner.reply(*self._durations(said) or (line("no_duration"),), *self.limit)
            case "deadline":
                self._set_the_limit(seconds_in(said))
            case "no-deadline":
                self._limit.lift()
                self._runner.reply(line("no_time_limit"))
            case _:
                self._pace(request, self._wish(request, said))

    def last_round(self, said: str) -> None:
        """Once the table is talking a question over, "one more" means another after it."""
        prompt = self._history.prompt
        another = mentions(said, "one_more") and prompt.conversation and prompt.round
        if another and self._runner.play(Paced(rounds=prompt.round + 1), undoable=True):
            return
        if not self._call_the_last_round():
            is_last = prompt.round >= prompt.rounds > 0
            self._runner.reply(self._why_not("is_the_last_round" if is_last else "no_last_round"))

    def what_is_left(self) -> Lines:
        history, prompt = self._history, self._history.prompt
        if history.over:
            return self.limit or (line("game_is_over"),)
        own = history.kit_game.remaining(history.state) if history.kit_game else ()
        place = line(
            "round_of" if prompt.rounds else "round", number=prompt.round, rounds=prompt.rounds
        )
        return *[place] * bool(prompt.round), *own, *self.limit

    @property
    def limit(self) -> Lines:
        minutes = self._limit.minutes_left
        return (line("limit_left", minutes=minutes),) if minutes else ()

    def keep_to_the_limit(self) -> bool:
        """False if nothing is due."""
        history, limit, say = self._history, self._limit, self._parts.announcer.say
        playing = history.playing and self._parts.modes.mode is not Mode.OFFERING
        if playing and limit.take_unfitted(history.step.number):
            self._runner.play(Paced(within_seconds=limit.seconds_left or 0))
        elif limit.take_warning():
            if playing:
                say(line("nearly_time"))
                self._call_the_last_round()
        elif limit.take_end():
            if playing:
                say(line("out_of_time"))
                if not self._runner.play(Finished(), undoable=True):
                    self._runner.end_party()
        else:
            return False
        return True

    def _call_the_last_round(self) -> bool:
        can_end = hasattr(self._history.game, "last_round")
        return can_end and self._runner.play(Signal(Control.LAST_ROUND), undoable=True)

    def _set_the_limit(self, seconds: int | None) -> None:
        history = self._history
        if not seconds:
            self._runner.reply(line("how_many_minutes"))
            return
        self._limit.set(seconds)
        self._runner.reply(line("time_limit", seconds=seconds))
        if history.playing and self._limit.take_unfitted(history.step.number):
            depth = max(history.steps)
            self._runner.play(Paced(within_seconds=seconds), undoable=True)
            if max(history.steps) == depth:  # The game is as it was, but undo must find this.
                history.mark(TIME_LIMIT)

    def _wish(self, request: str, said: str) -> Paced | None:
        """None if it takes a number, and none was said."""
        prompt, rounds = self._history.prompt, rounds_in(said)
        match request:
            case "length":
                return Paced(total=total) if (total := total_in(said)) else None
            case "round-length":
                return Paced(round_seconds=seconds) if (seconds := seconds_in(said)) else None
            case "shorter-rounds" | "longer-rounds":
                return Paced(longer=1 if request == "longer-rounds" else -1)
            case "fewer-rounds" | "extra-rounds":
                return Paced(more_rounds=(rounds or 1) * (1 if request == "extra-rounds" else -1))
        played = prompt.rounds_played
        return Paced(rounds=played * (request == "rounds-to-go") + rounds) if rounds else None

    def _pace(self, request: str, wish: Paced | None) -> None:
        if wish and self._runner.play(wish, undoable=True):
            return
        if request == "length":
            self._runner.reply(self._totals())
        else:
            self._runner.reply(self._why_not("cannot_pace" if wish else "how_many"))

    def _why_not(self, key: str) -> Line:
        history = self._history
        return line("no_game_yet" if history.in_lobby else "game_is_over" if history.over else key)

    def _durations(self, said: str) -> Lines:
        """Of the game that was named, or else of this one, or in the lobby of every one."""
        history = self._history
        usual = history.games.offered.values() if history.in_lobby else [history.game]
        games = other_games_in(said, history.games, history.step.game) or usual
        wanted = (Line(f"{game.folder.name}.duration") for game in games)
        return tuple(filter(self._parts.announcer.script.has, wanted))

    def _totals(self) -> Line:
        """Of this game, or in the lobby of any."""
        history = self._history
        names = history.games.offered if history.in_lobby else [history.step.game]
        totals = [n for name in names if (spec := history.games.spec(name)) for n in spec.lengths]
        if not totals:
            return line("no_lengths")
        return line("lengths", least=min(totals), most=max(totals))
