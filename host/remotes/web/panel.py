"""The owner's panel: what the first seat may see and change of the host itself."""

from collections.abc import Sequence
from typing import Annotated, Literal, Protocol

from msgspec import Meta, Struct

from host.core.cards import CardType, Rating
from host.remotes.network import JoinRequest, Nearby, Network


class Levels(Struct):
    """Each is null where the host was started without that device. Silence is -120 dBFS."""

    volume: int | None = None
    speed: float | None = None
    microphone_dbfs: float | None = None
    voice: str | None = None
    voices: tuple[str, ...] = ()
    appliance: bool = False  # Whether the routes for Wi-Fi and power work.


class SoundRequest(Struct):
    """It is kept across restarts. What is left out stays as it is."""

    volume: Annotated[int, Meta(ge=1, le=10)] | None = None
    speed: Annotated[float, Meta(ge=0.5, le=2)] | None = None
    voice: str | None = None


class Finding(Struct):
    name: str
    status: Literal["ok", "warn", "fail"]
    detail: str
    cure: str = ""


class Health(Struct):
    findings: tuple[Finding, ...]


class Report(Struct):
    """The check-up and the fault log, with no names, cards, passwords or audio."""

    text: str


class DeckEntry(Struct):
    """`drive` names the drive that it is on, if it is not in the data folder."""

    id: str
    name: str
    drive: str = ""


class DeckList(Struct):
    decks: tuple[DeckEntry, ...]


class DeckRequest(Struct):
    id: str


class CardCount(Struct):
    type: CardType
    rating: Rating
    count: int


class CardSample(Struct):
    type: CardType
    text: str
    rating: Rating
    spoken: str


class DeckPreview(Struct):
    """The first cards and warnings. `withheld` counts the cards too bold for tonight's table."""

    deck: DeckEntry
    counts: tuple[CardCount, ...]
    cards: tuple[CardSample, ...]
    withheld: int
    notes: tuple[str, ...]
    warnings: tuple[str, ...]
    more_warnings: int
    replaced: bool = False  # The upload took the place of a deck of the same name.


class Decks(Protocol):
    """Each raises `Rejected`, with the cause. `limit` is the boldest text that may be shown."""

    most_bytes: int

    def too_big(self, name: str) -> str: ...

    async def listed(self) -> DeckList: ...

    async def add(
        self, name: str, data: bytes, card_type: CardType | None, limit: Rating
    ) -> DeckPreview: ...

    async def preview(self, deck_id: str, limit: Rating) -> DeckPreview: ...

    async def remove(self, deck_id: str) -> None: ...


class Machine(Protocol):
    """Those that wait raise `UserError`. The others return at once, and the host says the rest."""

    @property
    def is_busy(self) -> bool: ...

    async def network(self) -> Network: ...

    async def nearby(self) -> Nearby: ...

    async def set_country(self, country: str) -> None: ...

    def start_hotspot(self) -> None: ...

    def join(self, wanted: JoinRequest) -> None: ...

    def turn_off(self) -> None: ...


class Panel(Protocol):
    """Nothing here may hold up the event loop, or make a sound."""

    @property
    def decks(self) -> Decks: ...

    @property
    def machine(self) -> Machine | None: ...

    def levels(self) -> Levels: ...

    def adjust(self, wanted: SoundRequest) -> None: ...

    async def health(self) -> Health: ...

    async def report(self, names: Sequence[str]) -> Report: ...
