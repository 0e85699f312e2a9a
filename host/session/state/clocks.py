"""The prompt's timers, and the time by which the table must go.

Only what is left of each is stored, so the wall clock never matters.
"""

import math
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from host.core.lines import Lines
from host.core.prompts import Prompt, Timer
from host.session.state.party import Party, SavedLimit
from host.session.wording import line

MINUTE_SECONDS = 60
ROUNDING_OFF_SECONDS = 30  # A timer that is made shorter keeps at least this.
TAKING_IN_SECONDS = 6  # A clock has at least this left once the host has answered a question.
SLACK_SECONDS = 1e-6  # Sums of floats may leave this much on a timer that is due.
REMAINDERS_KEPT = 8  # That is enough for undo, or the end of an Action, to find its timer again.
LAST_ROUND_SECONDS = 90  # The last round is called this long before the table's time is up.
ENDING_SECONDS = 20  # The game is ended this long before, so that the recap fits too.
LIMIT_SAVED_TO_SECONDS = 15  # If it were any finer, every input would be a write to the disk.


@dataclass
class Clock:
    key: str
    timer: Timer
    left: float
    started: bool = False
    chimed: bool = False

    def due_in(self, lull: float | None) -> float:
        """`lull` is how long the room has been quiet, or None if it isn't."""
        timer = self.timer
        if timer.lull_after is None or lull is None:
            return self.left
        elapsed = timer.seconds - self.left
        return min(self.left, max(timer.lull_after - elapsed, timer.lull_for - min(lull, elapsed)))

    def retime(self, timer: Timer) -> None:
        """Takes the timer's new length. The time that has already run still counts."""
        if change := timer.seconds - self.timer.seconds:
            self.left = max(min(ROUNDING_OFF_SECONDS, self.left), self.left + change)
            self.chimed = self.left <= MINUTE_SECONDS
        self.timer = timer

    @property
    def visible(self) -> bool:
        """Guests never see a timer that ends at a lull."""
        return self.timer.lull_after is None

    @property
    def chimes_in(self) -> float | None:
        return self.left - MINUTE_SECONDS if self.timer.chimes and not self.chimed else None


class Clocks:
    def __init__(self) -> None:
        self.now = 0.0
        self.restore(Party(""))

    def restore(self, party: Party) -> None:
        self._remainders = dict(party.clocks)
        self._clocks: list[Clock] = []
        self._on_hold: list[Clock] = []
        self._stopped = False
        self._lull_since: float | None = None
        self._expired = ""
        self._disarmed: set[str] = set()

    def save(self, party: Party) -> Party:
        return replace(party, clocks=dict(self._remainders))

    def advance(self, now: float) -> None:
        elapsed, self.now, self._expired = now - self.now, now, ""
        for clock in self._running:
            self._set(clock, max(0.0, clock.left - elapsed))

    def follow(
        self, number: int, prompt: Prompt, lull_since: float | None, *, stopped: bool, reading: bool
    ) -> None:
        """A timer of that game starts when the reading ends, and then runs unless it is stopped."""
        self._stopped, self._lull_since = stopped, lull_since
        self._clocks = self._matching(number, prompt.timers, self._clocks)
        self._on_hold = self._matching(number, prompt.timers_on_hold, self._on_hold)
        for clock in self._clocks:
            if clock.key == self._expired and clock.visible:  # It would end again and again.
                name = clock.timer.name
                raise ValueError(f"The timer '{name}' ended, and time_up left it running.")
            clock.started |= not reading and not stopped

    def wait_for_the_reply(self) -> None:
        """Stops every clock until the host has finished speaking, and leaves time to act on it."""
        for clock in self._clocks:
            clock.started = False
            if clock.visible:
                self._set(clock, max(clock.left, min(clock.timer.seconds, TAKING_IN_SECONDS)))

    def put_off_lapses(self) -> None:
        """A question that lapses by itself counts from the last time that it was put."""
        for clock in self._clocks:
            if not clock.visible:
                clock.left, clock.started = clock.timer.seconds, False

    def disarm_expired(self) -> None:
        """Stops the timer at which the game has just failed, or it would fail again at once."""
        self._disarmed.add(self._expired)

    @property
    def ticking(self) -> bool:
        return bool(self._shown and self._shown.started and not self._stopped)

    @property
    def audible(self) -> bool:
        return any(clock.timer.ticks for clock in self._running)

    def seconds_left(self, now: float) -> float | None:
        elapsed = now - self.now if self.ticking else 0
        return None if self._shown is None else max(0.0, self._shown.left - elapsed)

    def extend(self, seconds: float = 0, *, undoing: bool = False) -> float:
        """Adds that much, or else the usual extension, or takes it back. Returns the change.

        It goes to the first timer that sets `more`, or else to the first that guests can see.
        """
        clocks = (*self._clocks, *self._on_hold)
        candidates = [c for c in clocks if c.timer.more] or [c for c in clocks if c.visible]
        if not candidates:
            return 0
        clock = candidates[0]
        seconds = seconds or clock.timer.more or math.ceil(clock.timer.seconds / 2)
        added = max(-seconds if undoing else seconds, -clock.left)
        self._set(clock, clock.left + added)
        clock.chimed = clock.left <= MINUTE_SECONDS
        for other in self._clocks:
            if added > 0 and not other.visible:  # Nobody wants interrupting yet.
                other.left = max(other.left, other.timer.seconds)
        return added

    @property
    def deadline(self) -> float | None:
        waits = [wait for c in self._running for wait in (c.due_in(self._lull), c.chimes_in)]
        return min((self.now + wait for wait in waits if wait is not None), default=None)

    def take_expired(self) -> Timer | None:
        for clock in self._running:
            if clock.due_in(self._lull) <= SLACK_SECONDS:
                self._clocks.remove(clock)
                self._expired = clock.key
                return clock.timer
        return None

    def take_last_minute(self) -> bool:
        for clock in self._running:
            if clock.chimes_in is not None and clock.chimes_in <= SLACK_SECONDS:
                clock.chimed = True
                return True
        return False

    @property
    def _shown(self) -> Clock | None:
        return next((clock for clock in self._clocks if clock.visible), None)

    @property
    def _running(self) -> list[Clock]:
        return [clock for clock in self._clocks if clock.started and not self._stopped]

    @property
    def _lull(self) -> float | None:
        return None if self._lull_since is None else self.now - self._lull_since

    def _matching(self, number: int, timers: tuple[Timer, ...], old: list[Clock]) -> list[Clock]:
        known, clocks = {clock.key: clock for clock in old}, []
        for key, timer in {f"{number}:{each.name}:{each.key}": each for each in timers}.items():
            left = self._remainders.get(key, timer.seconds)
            clock = known.get(key) or Clock(key, timer, left, chimed=left <= MINUTE_SECONDS)
            if clock.timer != timer:
                clock.retime(timer)
                self._set(clock, clock.left)
            clocks.append(clock)
        return [clock for clock in clocks if clock.key not in self._disarmed]

    def _set(self, clock: Clock, left: float) -> None:
        """What is left of the latest few visible timers is remembered."""
        clock.left = left
        if clock.visible:
            self._remainders.pop(clock.key, None)
            self._remainders[clock.key] = left
        if len(self._remainders) > REMAINDERS_KEPT:
            del self._remainders[next(iter(self._remainders))]


class TimeLimit:
    """How long the table has before it must go. It runs through pauses, and across games."""

    def __init__(self, clocks: Clocks) -> None:
        self._clocks = clocks
        self.lift()

    def restore(self, party: Party) -> None:
        self.lift()
        if saved := party.time_limit:
            self.set(saved.seconds)
            self._fitted, self._warned = saved.fitted, saved.warned

    def save(self, party: Party) -> Party:
        if (left := self.seconds_left) is None:
            return party
        seconds = LIMIT_SAVED_TO_SECONDS * math.ceil(left / LIMIT_SAVED_TO_SECONDS)
        return replace(party, time_limit=SavedLimit(seconds, self._fitted, self._warned))

    def set(self, seconds: float) -> None:
        self.lift()
        self._ends_at: float | None = self._clocks.now + seconds

    def lift(self) -> None:
        self._ends_at, self._fitted, self._warned = None, 0, False

    @property
    def seconds_left(self) -> int | None:
        return None if self._ends_at is None else max(1, round(self._ends_at - self._clocks.now))

    @property
    def minutes_left(self) -> int | None:
        return self.seconds_left and max(1, round(self.seconds_left / MINUTE_SECONDS))

    @property
    def reminder(self) -> Lines:
        return (line("limit_left", minutes=self.minutes_left),) if self.minutes_left else ()

    @property
    def deadline(self) -> float | None:
        """When the last round is to be called, and after that when the game is to end."""
        lead = ENDING_SECONDS if self._warned else LAST_ROUND_SECONDS
        return None if self._ends_at is None else max(self._clocks.now, self._ends_at - lead)

    def take_unfitted(self, game_number: int) -> bool:
        """Returns true once for each game, which is then to be told how long it has."""
        if self._ends_at is None or game_number == self._fitted:
            return False
        self._fitted, self._warned = game_number, False
        return True

    def take_due(self) -> Literal["warning", "end"] | None:
        if self.deadline is None or self.deadline > self._clocks.now:
            return None
        if self._warned:
            self.lift()
            return "end"
        self._warned = True
        return "warning"
