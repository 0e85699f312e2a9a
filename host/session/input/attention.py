"""Whether the host takes the next thing that it hears as meant for it.

    USUAL ──the wake phrase alone──▶ AWAKE ──a near miss──▶ CHECKING
      │                                                        ▲
      └───────────────a near miss at an open question──────────┘

Anything that is understood, or a few seconds of nothing, goes back to USUAL. While it is AWAKE the
host keeps quiet, and everything counts without the wake phrase. While it is CHECKING it has a
`doubt`, and has asked "did you mean: six?".
"""

from dataclasses import dataclass

from host.core.sound import Heard
from host.session.output.announcer import Announcer
from host.session.state import Clocks, History, Mode, Modes
from host.session.wording import line

AWAKE_SECONDS = 5.0
CHECKING_SECONDS = 10.0
PARTING_SECONDS = 75.0  # The ending takes some of this to read.


@dataclass
class Attention:
    _history: History
    _modes: Modes
    _clocks: Clocks
    _announcer: Announcer
    doubt: Heard | None = None
    cut_short: bool = False  # The wake phrase stopped the host in mid-line.
    last_heard: str = ""  # What the host last acted on.
    _until: float | None = None  # When it goes back to USUAL.
    _misses: tuple[int, int] = (0, 0)  # An ask's number, and how many misses there have been at it.
    _ending: object = None
    _parting_until: float | None = None

    @property
    def awake(self) -> bool:
        return self._until is not None and self.doubt is None

    @property
    def parting(self) -> bool:
        """Whether a game or the party has only just ended."""
        return self._parting_until is not None

    @property
    def free_to_speak(self) -> bool:
        return not (self._announcer.speaking or self.awake)

    @property
    def listening(self) -> bool:
        """Whether a guest could speak now without the wake phrase, and be heard."""
        asking = self._modes.spoken is not None and self._modes.mode is not Mode.TALKING
        return self.awake or (asking and not self._announcer.speaking)

    @property
    def deadline(self) -> float | None:
        return min(filter(None, (self._until, self._parting_until)), default=None)

    def follow(self) -> None:
        """Notes an ending, and lets whatever has run out lapse. A doubt goes with its question."""
        history, modes, now = self._history, self._modes, self._clocks.now
        ended = history.over or (history.asleep and modes.said_goodnight)
        ending = (history.step.number, history.over) if ended else None
        if ending != self._ending:
            self._ending, self._parting_until = ending, now + PARTING_SECONDS
        if ending is None or (self._parting_until or 0) <= now:
            self._parting_until = None
        is_stale = self.doubt is not None and self.doubt.token != modes.token
        if self._until is None or (now < self._until and not is_stale):
            return
        if self.awake and modes.mode in (Mode.TALKING, Mode.PAUSED):
            self._announcer.say(line("still_here"))  # Elsewhere, it takes up what it was saying.
        elif self.awake:
            self._announcer.call_again()
        self.relax()

    def relax(self) -> None:
        self._until, self.doubt, self.cut_short = None, None, False

    def wake(self) -> None:
        self._until, self.doubt = self._clocks.now + AWAKE_SECONDS, None
        self.cut_short |= self._announcer.speaking
        self._announcer.acknowledge()

    def check(self, heard: Heard, keyword: str) -> None:
        self.count_miss(heard.token)
        self._until, self.doubt = self._clocks.now + CHECKING_SECONDS, heard
        self._announcer.interrupt()
        self._announcer.call_with(line("was_that", phrase=keyword))

    def count_miss(self, token: int) -> int:
        at, count = self._misses
        self._misses = token, count + 1 if at == token else 1
        return self._misses[1]
