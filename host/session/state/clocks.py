"""The prompt's timers, and the time by which the table must go.

Only what is left of each is stored, so the wall clock never matters.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass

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
    def usual_extension(self) -> float:
        return self.timer.more or math.ceil(self.timer.seconds / 2)

    @property
    def chimes_in(self) -> float | None:
        return self.left - MINUTE_SECONDS if self.timer.chimes and not self.chimed else None


class Clocks:
    def __init__(self) -> None:
        self.now = 0.0
        self.restore(Party(""))

    def restore(self, party: Party) -> None:
        self._remainders = dict(party.clocks)
        self._clocks: dict[str, Clock] = {}
        self._on_hold: dict[str, Clock] = {}
        self._stopped = False
        self._lull_since: float | None = None
        self._expired = ""
        self._disarmed: set[str] = set()

    def save(self, party: Party) -> Party:
        return replace(party, clocks=dict(self._remainders))

    def advance(self, now: float) -> None:
        elapsed, self.now, self._expired = now - self.now, now, ""
        for key, clock in self._running().items():
            clock.left = max(0.0, clock.left - elapsed)
            self._remember(key, clock)

    def follow(self, game_number: int, prompt: Prompt, *, stopped: bool, reading: bool) -> None:
        """A timer starts when the reading ends, and then runs unless it is stopped."""
        self._stopped = stopped
        self._clocks = self._matching(game_number, prompt.timers, self._clocks)
        self._on_hold = self._matching(game_number, prompt.timers_on_hold, self._on_hold)
        spent = self._clocks.get(self._expired)
        if spent and spent.timer.lull_after is None:  # It would end again and again.
            raise ValueError(f"The timer '{spent.timer.name}' ended, and time_up left it running.")
        for clock in self._clocks.values():
            clock.started |= not reading and not stopped

    def note_lull(self, since: float | None) -> None:
        self._lull_since = since

    def wait_for_the_reply(self) -> None:
        """Stops every clock until the host has finished speaking, and leaves time to act on it."""
        for key, clock in self._clocks.items():
            clock.started = False
            if clock.timer.lull_after is None:
                clock.left = max(clock.left, min(clock.timer.seconds, TAKING_IN_SECONDS))
                self._remember(key, clock)

    def put_off_lapses(self) -> None:
        """A question that lapses by itself counts from the last time that it was put."""
        for clock in self._clocks.values():
            if clock.timer.lull_after is not None:
                clock.left, clock.started = clock.timer.seconds, False

    def disarm_expired(self) -> None:
        """Stops the timer at which the game has just failed, or it would fail again at once."""
        self._disarmed.add(self._expired)

    @property
    def shown(self) -> Clock | None:
        return next((c for c in self._clocks.values() if c.timer.lull_after is None), None)

    @property
    def ticking(self) -> bool:
        return bool(self.shown and self.shown.started and not self._stopped)

    @property
    def audible(self) -> bool:
        return any(clock.timer.ticks for clock in self._running().values())

    def seconds_left(self, now: float) -> float | None:
        elapsed = now - self.now if self.ticking else 0
        return None if self.shown is None else max(0.0, self.shown.left - elapsed)

    def extend(self, seconds: float = 0) -> float:
        """Adds that much, or else the timer's usual extension. Returns what was added."""
        if (key := self._extendable) is None:
            return 0
        clock = (self._clocks | self._on_hold)[key]
        added = max(seconds or clock.usual_extension, -clock.left)
        clock.left += added
        clock.chimed = clock.left <= MINUTE_SECONDS
        self._remember(key, clock)
        for other in self._clocks.values():
            if added > 0 and other.timer.lull_after is not None:  # Nobody wants interrupting yet.
                other.left = max(other.left, other.timer.seconds)
        return added

    @property
    def usual_extension(self) -> float:
        key = self._extendable
        return 0 if key is None else (self._clocks | self._on_hold)[key].usual_extension

    @property
    def deadline(self) -> float | None:
        clocks = self._running().values()
        waits = [w for c in clocks for w in (c.due_in(self._lull), c.chimes_in) if w is not None]
        return self.now + min(waits) if waits else None

    def take_expired(self) -> Timer | None:
        for key, clock in self._running().items():
            if clock.due_in(self._lull) <= SLACK_SECONDS:
                del self._clocks[key]
                self._expired = key
                return clock.timer
        return None

    def take_last_minute(self) -> bool:
        for clock in self._running().values():
            if clock.chimes_in is not None and clock.chimes_in <= SLACK_SECONDS:
                clock.chimed = True
                return True
        return False

    @property
    def _extendable(self) -> str | None:
        """The key of the first timer that sets `more`, or else the first that guests can see."""
        timers = {key: clock.timer for key, clock in (self._clocks | self._on_hold).items()}
        seen = (key for key, timer in timers.items() if timer.lull_after is None)
        return next((key for key, timer in timers.items() if timer.more), next(seen, None))

    def _matching(
        self, game_number: int, timers: tuple[Timer, ...], known: Mapping[str, Clock]
    ) -> dict[str, Clock]:
        keyed = {f"{game_number}:{timer.name}:{timer.key}": timer for timer in timers}
        for key in keyed.keys() & known.keys():
            if keyed[key] != known[key].timer:
                known[key].retime(keyed[key])
                self._remember(key, known[key])
        return {
            key: known.get(key) or self._new(key, timer)
            for key, timer in keyed.items()
            if key not in self._disarmed
        }

    @property
    def _lull(self) -> float | None:
        return None if self._lull_since is None else self.now - self._lull_since

    def _running(self) -> dict[str, Clock]:
        return {
            k: clock for k, clock in self._clocks.items() if clock.started and not self._stopped
        }

    def _new(self, key: str, timer: Timer) -> Clock:
        left = self._remainders.get(key, timer.seconds)
        return Clock(timer, left, chimed=left <= MINUTE_SECONDS)

    def _remember(self, key: str, clock: Clock) -> None:
        if clock.timer.lull_after is not None:
            return
        self._remainders.pop(key, None)
        self._remainders[key] = clock.left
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

    def take_warning(self) -> bool:
        due = self._is_due and not self._warned
        self._warned |= due
        return due

    def take_end(self) -> bool:
        if due := self._is_due and self._warned:
            self.lift()
        return due

    @property
    def _is_due(self) -> bool:
        return self.deadline is not None and self.deadline <= self._clocks.now
