"""What each control does in each mode, whether it was said, typed or tapped."""

from collections.abc import Callable
from typing import NamedTuple

from host.core.controls import Control
from host.core.lines import Line, Lines, Phrasebook
from host.core.moves import Answer, Nudged, Signal
from host.session.dialogue import errands, lengths
from host.session.dialogue.meanings import PLAIN, Wish
from host.session.dialogue.mentions import games_in, mentions, other_games_in
from host.session.dialogue.questions import CARRY_ON, Questions
from host.session.dialogue.steering import HANG_ON_SECONDS, Steering
from host.session.dialogue.terms import terms_in
from host.session.language.quantities import number_in, seconds_in
from host.session.moves.runner import Runner
from host.session.moves.undoing import Undoing
from host.session.parts import Parts
from host.session.state.modes import Mode
from host.session.wording import spelt_invitation

line = Phrasebook("host")

# How long the clock stays stopped for a guest who is lost, unless they say that they are ready.
SECONDS_AFTER_REPEAT = 10
SECONDS_AFTER_HELP = 30
MOST_MINUTES = 30  # That can be added at once.
SECONDS_OFF = 60  # If no length is named.
SHORTEST_BREAK = 120  # Seconds. "One minute" is only a way to say "wait".
VOLUMES = range(1, 11)

# The host talks on through these. Any other control stops it.
IN_PASSING = (Control.LOUDER, Control.QUIETER, Control.MORE_TIME)
ABOUT_THE_VOICE = (Control.REPEAT, Control.LOUDER, Control.SLOWER)
OVERTAKE_THE_NEWS = (Control.NEXT, Control.SKIP, Control.SKIP_CARD, Control.UNDO)


class Controls:
    def __init__(self, parts: Parts, runner: Runner, questions: Questions, steering: Steering):
        self._parts, self._runner, self._history = parts, runner, parts.history
        self._questions, self._steering = questions, steering
        self._undoing = Undoing(parts, runner)
        self._errands = errands.Errands(parts, runner, questions)
        self.lengths = lengths.Lengths(parts, runner)
        self._helped_at: int | None = None
        self._wish = PLAIN
        self._notice: tuple[Line, int] | None = None  # With how many asks had been made by then.

    def tell(self, text: str) -> None:
        """A notice from outside the game. It may be a password, so "repeat" says it again."""
        self._notice = line("notice", text=text), self._parts.asks.made
        self._runner.reply(self._notice[0])

    def obey(self, control: Control, wish: Wish = PLAIN) -> None:
        parts, announcer = self._parts, self._parts.announcer
        speaking, self._wish = wish.cut_short or not parts.narration.idle, wish
        if control not in IN_PASSING and not wish.follows:
            announcer.interrupt()
        if control in OVERTAKE_THE_NEWS:
            announcer.forget_news()
        if control not in ABOUT_THE_VOICE:
            self._notice = None
        if control is Control.REPEAT and self._notice and self._notice[1] == parts.asks.made:
            self._runner.reply(self._notice[0])
        elif control is Control.NEXT and speaking and not parts.modes.paused:
            self.stop_reading()
        else:
            usual, by_mode = RESPONSES[control]
            by_mode.get(parts.modes.mode, usual)(self)

    def for_the_table(self, request: str, wish: Wish) -> None:
        """One of the host's own standing requests."""
        if request == "volume":
            self._set_volume(number_in(wish.said))
        elif request == "champions":
            self._runner.reply(*self._parts.standings.champions(self._games_in(wish.said)))
        elif request == "less-time":
            self._move_the_clock(-(seconds_in(wish.said) or SECONDS_OFF))
        elif request == "wait" and (seconds_in(wish.said) or 0) > HANG_ON_SECONDS:
            self.obey(Control.PAUSE, wish)
        elif request in lengths.REQUESTS:
            self.lengths.grant(request, wish.said)
        elif request in errands.REQUESTS:
            self._errands.grant(request)
        else:
            self._steering.for_the_table(request)

    def stop_reading(self) -> None:
        self._parts.announcer.count_as_read()
        if (ask := self._parts.modes.spoken) and not ask.optional:
            self._parts.announcer.call_with()

    def pause(self) -> None:
        parts, seconds = self._parts, seconds_in(self._wish.said) or 0
        if seconds >= SHORTEST_BREAK:
            parts.modes.pause(until=parts.now + seconds)
            parts.announcer.say(line("on_a_break", seconds=seconds))
        else:
            parts.modes.pause()
            self._say("paused" if parts.seats.reach.voice else "paused_silently")

    def resume(self) -> None:
        """Nobody remembers a card after a break. With no break, it was only a late "ready"."""
        parts, was_paused = self._parts, self._parts.modes.paused
        parts.modes.resume()
        self._say("resumed" if was_paused else "ready_too")
        if was_paused and self._history.playing and self._history.prompt.cards:
            parts.announcer.recap()

    def take_up_the_offer(self) -> None:
        self._parts.modes.resume()
        if ask := self._parts.modes.spoken:
            self._runner.answer(Answer(ask, CARRY_ON.id))

    def repeat(self) -> None:
        self._parts.announcer.recap()
        self._wait(SECONDS_AFTER_REPEAT)

    def ask_again(self) -> None:
        self._parts.announcer.call_again()

    def undo(self) -> None:
        self._undoing.aloud(self._wish.said)

    def skip(self) -> None:
        prompt = self._history.prompt
        if self._runner.play(Signal(Control.SKIP), undoable=True):
            return
        if prompt.skippable and prompt.waiting_for:
            self._parts.announcer.say(line("waiting_for", prompt.waiting_for), line("skip_again"))
            self._runner.play(Nudged())
        else:
            self.nothing_to_skip()

    def skip_card(self) -> None:
        if not self._runner.play(Signal(Control.SKIP, card_only=True), undoable=True):
            self.nothing_to_skip()

    def next(self) -> None:
        """With nothing to hurry, it calls aloud the seats whose devices are late."""
        parts, history = self._parts, self._history
        parts.modes.stop_waiting()
        if self._runner.play(Signal(Control.NEXT), undoable=True):
            return
        missing, deed = history.prompt.waiting_for, history.step.deed
        others_have_answered = deed and deed.ask and deed.by and deed.by not in missing
        overdue = history.state.nudged or others_have_answered
        late = set(missing) - {self._wish.by} if overdue else ()
        if parts.modes.spoken or not parts.seats.reach.voice or not missing:
            self.answer_first()
        elif late:
            parts.seats.bench(late)
        else:
            parts.announcer.say(line("waiting_for", missing))

    def more_time(self) -> None:
        seconds = seconds_in(self._wish.said) or 0
        if seconds > 60 * MOST_MINUTES:
            self._parts.announcer.say(line("too_much_time", seconds=60 * MOST_MINUTES))
        elif not self._runner.play(Signal(Control.MORE_TIME, seconds=seconds), undoable=True):
            self._move_the_clock(seconds)

    def last_round(self) -> None:
        self.lengths.last_round(self._wish.said)

    def chat(self) -> None:
        self._runner.reply(line(f"chat_{self._wish.topic or 'joke'}"))

    def time_left(self) -> None:
        left = self._parts.clocks.seconds_left(self._parts.now)
        seconds = None if left is None else round(left) if left < 60 else 10 * round(left / 10)
        if seconds is not None:
            self._parts.announcer.say(line("time_left", seconds=seconds), *self.lengths.limit)
        else:
            no_hurry = () if self.lengths.limit else (line("no_clock"),)
            self._parts.announcer.say(*no_hurry, *self.lengths.what_is_left())

    def scores(self) -> None:
        """In mid-game, "who won?" gets the earlier results first."""
        history, said, standings = self._history, self._wish.said, self._parts.standings
        if not (
            mentions(said, "results") or other_games_in(said, history.games, history.step.game)
        ):
            results = () if history.playing else standings.results(latest_only=True)
            self._runner.reply(*results or [self._runner.scores()])
            return
        named = self._games_in(said)
        results = standings.results(named)
        if history.playing and (not named or history.step.game in named):
            results += (self._runner.scores(),)
        self._runner.reply(*results or [line("no_results")])

    def help(self) -> None:
        """What this step is for, then the words. Asked twice running, the other controls."""
        parts = self._parts
        if self._wish.topic:
            self._runner.reply(parts.offering_phones(f"help_{self._wish.topic}"))
            return
        again, self._helped_at = self._helped_at == parts.asks.made, parts.asks.made
        if again:
            self._helped_at = None
            self._runner.reply(parts.offering_phones("help_more"))
        else:
            situation = HELP_BY_MODE.get(parts.modes.mode, ())
            purpose = (
                () if parts.modes.question else self._own(f"about_{self._history.prompt.step}")
            )
            self._runner.reply(*purpose, *situation, *self._steering.options(), line("help"))
        self._wait(SECONDS_AFTER_HELP)

    def rules(self) -> None:
        game, state = self._history.game, self._history.state
        if about := self._about_other_games():
            self._runner.reply(*about)
            return
        rules = game.rules(state) if hasattr(game, "rules") else self._own("rules")
        self._runner.reply(
            *self._explained() or rules or self._steering.options() or [line("help")]
        )
        self._wait(SECONDS_AFTER_HELP)
        if self._parts.modes.mode is Mode.WAITING and self._history.prompt.timers:
            self._say("when_ready")

    def louder(self) -> None:
        if speech := self._parts.ports.speech:
            speech.louder()
        self._say("volume")

    def quieter(self) -> None:
        if speech := self._parts.ports.speech:
            speech.quieter()
        self._say("volume")

    def slower(self) -> None:
        if voice := self._parts.ports.voice:
            voice.slower()
        self._say("volume")

    def faster(self) -> None:
        if voice := self._parts.ports.voice:
            voice.faster()
        self._say("volume")

    def room_code(self) -> None:
        if self._parts.ports.invitation is None:
            self._say("no_phones")
            return
        words = spelt_invitation(*self._parts.ports.invitation())
        self._runner.reply(line("invitation", None, **words))

    def be_brief(self) -> None:
        self._parts.announcer.be_brief()
        self._say("brief")

    def ban(self) -> None:
        self._questions.ban()

    def new_player(self) -> None:
        self._questions.welcome(self._wish.newcomer("new-player"))

    def leave(self) -> None:
        self._questions.who_is_leaving()

    def stop(self) -> None:
        if self._history.asleep:
            self._say("goodnight_again")
        else:
            self._questions.confirm("stop", self._runner.end_party)

    def shut_down(self) -> None:
        self._errands.shut_down()

    def teams(self) -> None:
        if not self._history.in_lobby:
            self._steering.choose_partners(self._wish.by)
        elif not self._runner.play(Signal(Control.TEAMS), undoable=True):
            self._say("teams_later")

    def drop_the_question(self) -> None:
        self._parts.modes.drop_question()
        self._say("as_you_were")

    def still_paused(self) -> None:
        self._say("still_paused")

    def nothing_to_skip(self) -> None:
        self._say("nothing_to_skip")

    def answer_first(self) -> None:
        self._say("nothing_next")

    def _move_the_clock(self, seconds: int) -> None:
        """By the timer's usual extension, if that is zero."""
        if moved := round(self._parts.clocks.extend(seconds)):
            self._history.mark(Control.MORE_TIME.value, seconds=moved)
        key = "more_time" if moved > 0 else "less_time" if moved else "no_clock"
        self._parts.announcer.say(line(key, seconds=abs(moved)))

    def _set_volume(self, volume: int | None) -> None:
        speech = self._parts.ports.speech
        if volume is None or volume not in VOLUMES:
            self._parts.announcer.say(line("volumes", least=VOLUMES[0], most=VOLUMES[-1]))
            return
        if speech:  # It only knows steps, and stops at the quietest.
            for step in [speech.quieter] * len(VOLUMES) + [speech.louder] * (volume - VOLUMES[0]):
                step()
        self._parts.announcer.say(line("volume_at", volume=volume))

    def _explained(self) -> Lines:
        """The example, or the terms that were asked about."""
        history, script, topic = self._history, self._parts.announcer.script, self._wish.topic
        if topic == "example":
            chosen = history.games.offered.get(getattr(history.state, "game", None) or "")
            game = chosen if history.in_lobby and chosen else history.game
            return tuple(filter(script.has, [Line(f"{game.folder.name}.example")]))
        if not topic:
            return ()
        skippable = history.playing and history.prompt.cards and not self._parts.modes.question
        unknown = (line("no_dictionary"), *[line("or_skip_the_card")] * bool(skippable))
        return terms_in(self._wish.said, self._parts) or unknown

    def _about_other_games(self) -> Lines:
        """What each that was asked about is, whether it suits this many, and how long it takes."""
        history, has = self._history, self._parts.announcer.script.has
        if history.in_lobby:
            return ()
        count, lines = len(history.table.players), list[Line]()
        for game in other_games_in(self._wish.said, history.games, history.step.game):
            book, fits = Phrasebook(game.folder.name), count >= game.min_players
            pitches = [*[book("pitch_couple")] * (count == 2), book("pitch")]
            lines += [*filter(has, pitches)][:1]
            key = "game_fits" if fits else "game_needs"
            lines.append(line(key, title=game.title, count=count if fits else game.min_players))
            lines += filter(has, [book("duration")] * fits)
        return tuple(lines)

    def _games_in(self, said: str) -> list[str]:
        return [game.name for game in games_in(said, self._history.games)]

    def _wait(self, seconds: float) -> None:
        self._parts.clocks.wait_for_the_reply()
        if self._history.prompt.timers:
            self._parts.modes.wait(seconds, self._parts.now)

    def _own(self, key: str) -> Lines:
        """The game's line of that name, if it has one."""
        wanted = Line(f"{self._history.game.folder.name}.{key}")
        return (wanted,) if self._parts.announcer.script.has(wanted) else ()

    def _say(self, key: str) -> None:
        self._parts.announcer.say(line(key))


Handler = Callable[[Controls], None]


class Response(NamedTuple):
    usual: Handler
    by_mode: dict[Mode, Handler] = {}


C, PAUSED, ASIDE, OFFERING, OVER = Controls, Mode.PAUSED, Mode.ASIDE, Mode.OFFERING, Mode.OVER

# These would move a game that is on hold. In an aside, they mean "never mind that".
HELD: dict[Mode, Handler] = {
    PAUSED: C.still_paused,
    ASIDE: C.drop_the_question,
    OFFERING: C.answer_first,
}
NOT_YET: dict[Mode, Handler] = {OFFERING: C.answer_first}

RESPONSES: dict[Control, Response] = {
    Control.REPEAT: Response(
        C.repeat, {PAUSED: C.still_paused, ASIDE: C.ask_again, OFFERING: C.ask_again}
    ),
    Control.PAUSE: Response(C.pause),
    Control.RESUME: Response(C.resume, {OFFERING: C.take_up_the_offer}),
    Control.UNDO: Response(C.undo, NOT_YET | {ASIDE: C.drop_the_question}),
    Control.NEXT: Response(C.next, HELD | {OVER: C.answer_first}),
    Control.SKIP: Response(C.skip, HELD | {OVER: C.nothing_to_skip}),
    Control.SKIP_CARD: Response(C.skip_card, HELD | {OVER: C.nothing_to_skip}),
    Control.NEVER_AGAIN: Response(C.ban, HELD),
    Control.MORE_TIME: Response(C.more_time, NOT_YET),
    Control.NEW_PLAYER: Response(C.new_player, NOT_YET),
    Control.LEAVE: Response(C.leave, NOT_YET),
    Control.TEAMS: Response(C.teams, NOT_YET),
    Control.LAST_ROUND: Response(C.last_round, NOT_YET),
    Control.STOP: Response(C.stop),
    Control.SHUT_DOWN: Response(C.shut_down),
    Control.CHAT: Response(C.chat),
    Control.SCORES: Response(C.scores),
    Control.TIME_LEFT: Response(C.time_left),
    Control.HELP: Response(C.help),
    Control.RULES: Response(C.rules),
    Control.ROOM_CODE: Response(C.room_code),
    Control.LOUDER: Response(C.louder),
    Control.QUIETER: Response(C.quieter),
    Control.SLOWER: Response(C.slower),
    Control.FASTER: Response(C.faster),
    Control.BRIEF: Response(C.be_brief),
}

HELP_BY_MODE = {PAUSED: (line("still_paused"),), Mode.TALKING: (line("help_in_conversation"),)}
