"""Whether the host takes the next thing that it hears as meant for it.

    USUAL ──the wake phrase alone──▶ AWAKE ──a near miss──▶ CHECKING
      │                                                        ▲
      └───────────────a near miss at an open question──────────┘

Anything that is understood, or a few seconds of nothing, goes back to USUAL.
"""

from enum import Enum, auto

from host.core.sound import Heard


class Heed(Enum):
    USUAL = auto()
    AWAKE = auto()  # The host holds its peace, and everything counts without the wake phrase.
    CHECKING = auto()  # It has asked "was that six?".


SECONDS = {Heed.AWAKE: 5.0, Heed.CHECKING: 10.0}
PARTING_SECONDS = 75.0  # The ending takes some of this to read.


class Attention:
    def __init__(self) -> None:
        self._misses = 0, 0  # The ask's number, and how many there have been at it.
        self._ending: object = None
        self._parts_at: float | None = None
        self.relax()

    @property
    def parting(self) -> bool:
        """A game or the party has only just ended."""
        return self._parts_at is not None

    @property
    def awake(self) -> bool:
        return self._heed is Heed.AWAKE

    @property
    def doubt(self) -> Heard | None:
        return self._doubt

    @property
    def cut_short(self) -> bool:
        """The wake phrase stopped the host in mid-line."""
        return self._cut_short

    @property
    def deadline(self) -> float | None:
        until = None if self._heed is Heed.USUAL else self._until
        return min(filter(None, (until, self._parts_at)), default=None)

    def follow(self, ending: object, now: float) -> None:
        """`ending` tells one from another, and is None while nothing has ended."""
        if ending != self._ending:
            self._ending, self._parts_at = ending, now + PARTING_SECONDS
        if ending is None or (self._parts_at or 0) <= now:
            self._parts_at = None

    def relax(self) -> None:
        self._heed, self._until, self._cut_short = Heed.USUAL, 0.0, False
        self._doubt: Heard | None = None

    def wake(self, now: float, *, cut_short: bool) -> None:
        self._enter(Heed.AWAKE, now)
        self._cut_short, self._doubt = self._cut_short or cut_short, None

    def check(self, heard: Heard, now: float) -> None:
        self._enter(Heed.CHECKING, now)
        self._doubt = heard

    def count_miss(self, number: int) -> int:
        at, count = self._misses
        self._misses = number, count + 1 if at == number else 1
        return self._misses[1]

    def lapsed(self, now: float, number: int) -> Heed | None:
        """The heed that has just run out, if one has. A doubt also goes with its question."""
        heed = self._heed
        if heed is Heed.USUAL or (now < self._until and not self._is_stale(number)):
            return None
        self.relax()
        return heed

    def _is_stale(self, number: int) -> bool:
        return self._doubt is not None and self._doubt.token != number

    def _enter(self, heed: Heed, now: float) -> None:
        self._heed, self._until = heed, now + SECONDS[heed]
