"""The prompt's timers. Only what is left of each is stored, so the wall clock never matters."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from host.core.prompts import Prompt, Timer
from host.session.state.party import Party

LAST_MINUTE = 60
TIME_TO_ROUND_OFF = 30  # The least that is left of a timer which has been made shorter.
REMAINDERS_KEPT = 8  # Enough for undo, or the end of an Action, to find its timer again.
TIME_TO_TAKE_IT_IN = 6  # The least that is left on a clock after the host has answered a question.


@dataclass
class Clock:
    timer: Timer
    left: float
    started: bool = False
    chimed: bool = False

    def due_in(self, lull: float | None) -> float:
        """`lull`: how long the room has been quiet, if it is."""
        timer = self.timer
        if timer.lull_after is None or lull is None:
            return self.left
        elapsed = timer.seconds - self.left
        return min(self.left, max(timer.lull_after - elapsed, timer.lull_for - min(lull, elapsed)))

    def retime(self, timer: Timer) -> None:
        """The game has made it longer or shorter, and what has run already counts."""
        if change := timer.seconds - self.timer.seconds:
            self.left = max(min(TIME_TO_ROUND_OFF, self.left), self.left + change)
            self.chimed = self.left <= LAST_MINUTE
        self.timer = timer

    @property
    def usual_extension(self) -> float:
        return self.timer.more or math.ceil(self.timer.seconds / 2)

    @property
    def chimes_in(self) -> float | None:
        return self.left - LAST_MINUTE if self.timer.chimes and not self.chimed else None


class Clocks:
    def __init__(self) -> None:
        self._now = 0.0
        self.restore(Party(""))

    def restore(self, party: Party) -> None:
        self._remainders = dict(party.clocks)
        self._clocks: dict[str, Clock] = {}
        self._on_hold: dict[str, Clock] = {}
        self._stopped = False
        self._expired = ""
        self._disarmed: set[str] = set()

    @property
    def now(self) -> float:
        return self._now

    @property
    def remainders(self) -> dict[str, float]:
        return dict(self._remainders)

    def advance(self, now: float) -> None:
        elapsed, self._now, self._expired = now - self._now, now, ""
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

    def wait_for_the_reply(self) -> None:
        """Stops every clock until the host has finished speaking, and leaves time to act on it."""
        for key, clock in self._clocks.items():
            clock.started = False
            if clock.timer.lull_after is None:
                clock.left = max(clock.left, min(clock.timer.seconds, TIME_TO_TAKE_IT_IN))
                self._remember(key, clock)

    def put_off_lapses(self) -> None:
        """A question that lapses by itself counts from the last time that it was put."""
        for clock in self._clocks.values():
            if clock.timer.lull_after is not None:
                clock.left, clock.started = clock.timer.seconds, False

    def disarm_expired(self) -> None:
        """The game failed at this timer, and would fail again at once."""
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
        elapsed = now - self._now if self.ticking else 0
        return None if self.shown is None else max(0.0, self.shown.left - elapsed)

    def extend(self, seconds: float = 0) -> float:
        """By that much, or else by the timer's usual extension. Returns what was added."""
        if (key := self._extendable) is None:
            return 0
        clock = (self._clocks | self._on_hold)[key]
        added = max(seconds or clock.usual_extension, -clock.left)
        clock.left += added
        clock.chimed = clock.left <= LAST_MINUTE
        self._remember(key, clock)
        for other in self._clocks.values():
            if added > 0 and other.timer.lull_after is not None:  # Nobody wants interrupting yet.
                other.left = max(other.left, other.timer.seconds)
        return added

    @property
    def usual_extension(self) -> float:
        key = self._extendable
        return 0 if key is None else (self._clocks | self._on_hold)[key].usual_extension

    def deadline(self, lull_since: float | None) -> float | None:
        clocks, lull = self._running().values(), self._lull(lull_since)
        waits = [w for c in clocks for w in (c.due_in(lull), c.chimes_in) if w is not None]
        return self._now + min(waits) if waits else None

    def take_expired(self, lull_since: float | None) -> Timer | None:
        for key, clock in self._running().items():
            if clock.due_in(self._lull(lull_since)) <= 1e-6:
                del self._clocks[key]
                self._expired = key
                return clock.timer
        return None

    def take_last_minute(self) -> bool:
        for clock in self._running().values():
            if clock.chimes_in is not None and clock.chimes_in <= 1e-6:
                clock.chimed = True
                return True
        return False

    @property
    def _extendable(self) -> str | None:
        """The first timer that sets `more`, or else the first that guests can see."""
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

    def _lull(self, since: float | None) -> float | None:
        return None if since is None else self._now - since

    def _running(self) -> dict[str, Clock]:
        return {
            k: clock for k, clock in self._clocks.items() if clock.started and not self._stopped
        }

    def _new(self, key: str, timer: Timer) -> Clock:
        left = self._remainders.get(key, timer.seconds)
        return Clock(timer, left, chimed=left <= LAST_MINUTE)

    def _remember(self, key: str, clock: Clock) -> None:
        if clock.timer.lull_after is not None:
            return
        self._remainders.pop(key, None)
        self._remainders[key] = clock.left
        if len(self._remainders) > REMAINDERS_KEPT:
            del self._remainders[next(iter(self._remainders))]
