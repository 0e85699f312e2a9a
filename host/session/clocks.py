"""The prompt's timers. Only what is left of each is stored, so the wall clock never matters."""

from dataclasses import dataclass

from host.core.prompts import Timer

LAST_MINUTE = 60
REMAINDERS_KEPT = 8  # Enough for undo, or the end of an Action, to find its timer again.


@dataclass
class Clock:
    timer: Timer
    left: float
    started: bool = False
    chimed: bool = False

    def due_in(self, *, lull: bool) -> float:
        if self.timer.lull_after is not None and lull:
            return min(self.left, self.timer.lull_after - (self.timer.seconds - self.left))
        return self.left

    @property
    def chimes_in(self) -> float | None:
        return self.left - LAST_MINUTE if self.timer.chimes and not self.chimed else None


class Clocks:
    def __init__(self, remainders: dict[str, float], now: float) -> None:
        self._remainders = remainders
        self._clocks: dict[str, Clock] = {}
        self._now = now
        self._stopped = False

    def advance(self, now: float) -> None:
        elapsed, self._now = now - self._now, now
        for key, clock in self._running().items():
            clock.left = max(0.0, clock.left - elapsed)
            if clock.timer.lull_after is None:
                self._remember(key, clock.left)

    def follow(self, timers: dict[str, Timer], *, stopped: bool, reading: bool) -> None:
        """A timer starts when the reading ends, and then only a pause stops it."""
        self._stopped = stopped
        self._clocks = {
            key: self._clocks.get(key) or self._new(key, t) for key, t in timers.items()
        }
        for clock in self._clocks.values():
            clock.started |= not reading and not stopped

    @property
    def shown(self) -> Clock | None:
        return next((c for c in self._clocks.values() if c.timer.lull_after is None), None)

    @property
    def ticking(self) -> bool:
        return bool(self.shown and self.shown.started and not self._stopped)

    def seconds_left(self, now: float) -> float | None:
        elapsed = now - self._now if self.ticking else 0
        return None if self.shown is None else max(0.0, self.shown.left - elapsed)

    def extend(self, times: int = 1) -> float:
        """How much one extension adds."""
        for key, clock in self._clocks.items():
            if clock.timer.more:
                clock.left = max(0.0, clock.left + times * clock.timer.more)
                clock.chimed = clock.left <= LAST_MINUTE
                self._remember(key, clock.left)
                return clock.timer.more
        return 0

    def deadline(self, *, lull: bool) -> float | None:
        clocks = self._running().values()
        waits = [w for c in clocks for w in (c.due_in(lull=lull), c.chimes_in) if w is not None]
        return self._now + min(waits) if waits else None

    def take_expired(self, *, lull: bool) -> Timer | None:
        for key, clock in self._running().items():
            if clock.due_in(lull=lull) <= 1e-6:
                del self._clocks[key]
                return clock.timer
        return None

    def take_last_minute(self) -> bool:
        for clock in self._running().values():
            if clock.chimes_in is not None and clock.chimes_in <= 1e-6:
                clock.chimed = True
                return True
        return False

    def _running(self) -> dict[str, Clock]:
        return {
            k: clock for k, clock in self._clocks.items() if clock.started and not self._stopped
        }

    def _new(self, key: str, timer: Timer) -> Clock:
        left = self._remainders.get(key, timer.seconds)
        return Clock(timer, left, chimed=left <= LAST_MINUTE)

    def _remember(self, key: str, left: float) -> None:
        self._remainders.pop(key, None)
        self._remainders[key] = left
        if len(self._remainders) > REMAINDERS_KEPT:
            del self._remainders[next(iter(self._remainders))]
