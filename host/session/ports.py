"""What the session is told, besides requests and sound, and what it tells the world."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from msgspec import Struct

from host.core.cards import Cards
from host.core.errands import Errand
from host.core.sound import Cue, Expect
from host.core.storage import CardMemory, Journal, Regulars


class Typed(Struct, frozen=True):
    """A line that stands for a spoken phrase."""

    text: str


class Notice(Struct, frozen=True):
    """Something that has gone wrong outside the session, for the host to pass on."""

    text: str


class Stock(Struct, frozen=True):
    """Every card that the decks now hold. The game in progress is dealt from them too."""

    cards: Cards


class Tick(Struct, frozen=True):
    """The time that `Session.next_deadline` gave has come."""


class Speech(Protocol):
    """Each call returns at once, and results come back later as sound events."""

    def say(self, cue: Cue) -> None: ...

    def hush(self) -> None: ...

    def prepare(self, cues: Sequence[Cue]) -> None: ...

    def expect(self, expect: Expect) -> None: ...

    def louder(self) -> None: ...

    def quieter(self) -> None: ...

    def forget_clips(self, keep: Collection[str] = ()) -> None: ...


class Delivery(Protocol):
    """What a real voice can do besides `Speech`."""

    def slower(self) -> None: ...

    def faster(self) -> None: ...

    def rehearse(self, cues: Sequence[Cue]) -> None: ...


@dataclass
class Ports:
    journal: Journal
    memory: CardMemory
    report: Callable[[dict[str, object]], None]  # It takes transcript events, without their time.
    hint: Callable[[str], None]  # It tells whoever is typing, and is never said aloud.
    speech: Speech | None = None
    invitation: Callable[[], tuple[str, str]] | None = None  # It gives the address and room code.
    regulars: Regulars | None = None
    voice: Delivery | None = None
    phones_coming: bool = False  # The greeting doesn't wait for their server to start.
    errands: dict[Errand, Callable[[], None]] = field(default_factory=dict)
