"""What the passing of time brings about: timers run out, breaks end, and the host asks again."""

from dataclasses import dataclass
from typing import Protocol

from host.core.moves import Nudged, TimeUp
from host.session.input.attention import Attention
from host.session.moves.runner import Runner
from host.session.output.announcer import Announcer
from host.session.output.retelling import options_at
from host.session.state import Clocks, History, Mode, Modes, Seats
from host.session.wording import line

LONGEST_TALK_SECONDS = 20.0  # A nudge waits this long for a lull.
DEVICE_PATIENCE = 3  # Seats on devices have cards to read, so they get this many times as long.
LAST_NUDGE = 2


class Timed(Protocol):
    """A part that has something to do at a set time, once the host is free to speak."""

    @property
    def deadline(self) -> float | None: ...

    def act_on_time(self) -> bool:
        """Does one thing that is due. Returns false if nothing is."""


@dataclass
class Timers:
    _history: History
    _modes: Modes
    _clocks: Clocks
    _seats: Seats
    _announcer: Announcer
    _runner: Runner
    _attention: Attention

    def follow(self) -> None:
        """Starts and stops the prompt's timers, which don't run while the host reads."""
        modes, clocks, prompt = self._modes, self._clocks, self._history.prompt
        busy = not self._attention.free_to_speak
        modes.count_the_wait(speaking=busy)
        stopped = modes.holds_the_game or modes.mode is Mode.WAITING
        number = self._history.step.number
        clocks.follow(number, prompt, self._seats.lull_since, stopped=stopped, reading=busy)
        if prompt.spoken and prompt.spoken.default and (busy or self._attention.doubt):
            clocks.put_off_lapses()

    @property
    def deadline(self) -> float | None:
        return earliest(self._clocks.deadline, self._modes.deadline)

    def act_on_time(self) -> bool:
        if self._modes.take_end_of_break():
            self._announcer.say(line("break_over"))
        elif timer := self._clocks.take_expired():
            self._runner.play(TimeUp(timer.name))
        elif self._clocks.take_last_minute():
            self._announcer.chime("last-minute", "reply")
        else:
            return False
        return True


@dataclass
class Nudges:
    """The host doesn't nag: it asks once more, then gives the options and a way out, and waits."""

    _history: History
    _modes: Modes
    _clocks: Clocks
    _seats: Seats
    _announcer: Announcer
    _runner: Runner
    _after_seconds: float
    _waiting_on: tuple[int, ...] = ()
    _given: int = 0
    _since: float | None = None

    def follow(self) -> None:
        modes = self._modes
        required = [modes.spoken] if self._aloud else [a for a in modes.asks if not a.optional]
        waiting_on = tuple(map(modes.number_of, required))
        if waiting_on != self._waiting_on:
            self._waiting_on, self._given, self._since = waiting_on, 0, None
        timed = self._history.prompt.timers and not modes.holds_the_game
        held = timed or modes.mode in (Mode.PAUSED, Mode.WAITING)
        if held or not waiting_on or self._announcer.speaking:
            self._since = None
        elif self._since is None:
            self._since = self._clocks.now

    @property
    def deadline(self) -> float | None:
        mode = self._modes.mode
        allowed = LAST_NUDGE if mode is Mode.ASIDE or (self._aloud and mode is not Mode.OVER) else 1
        if self._since is None or not self._after_seconds or self._given >= allowed:
            return None
        wait = self._after_seconds * (self._given + 1 if self._aloud else DEVICE_PATIENCE)
        return self._since + wait + (LONGEST_TALK_SECONDS if self._seats.room.talking else 0)

    def act_on_time(self) -> bool:
        announcer, question, prompt = self._announcer, self._modes.question, self._history.prompt
        if self.deadline is None or self.deadline > self._clocks.now:
            return False
        self._given, self._since = self._given + 1, None
        skippable = prompt.skippable and not question
        if self._given == LAST_NUDGE and question and question.mode is Mode.ASIDE:
            self._modes.drop_question()  # A misheard control must not hold up the party.
            question.otherwise() if question.otherwise else announcer.say(line("as_you_were"))
        elif self._given == LAST_NUDGE:
            way_out = "or_phone" if self._seats.invites else "no_hurry"
            another_way = line(f"{way_out}_or_skip" if skippable else way_out)
            announcer.call_with(*options_at(self._modes.spoken), another_way)
        elif self._aloud:
            announcer.call_again()
        elif not self._modes.spoken:
            announcer.say(line("waiting_for", prompt.waiting_for))
            if self._seats.reach.voice:
                announcer.say(line("without_them"))
        if skippable:
            self._runner.play(Nudged())
        return True

    @property
    def _aloud(self) -> bool:
        ask = self._modes.spoken
        return bool(ask and not ask.optional and self._seats.reach.voice)


def earliest(*deadlines: float | None) -> float | None:
    return min((deadline for deadline in deadlines if deadline is not None), default=None)
