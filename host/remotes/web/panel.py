"""The owner's panel: what the first seat may see and change of the host itself."""

from typing import Annotated, Literal, Protocol

from msgspec import Meta, Struct

from host.core.cards import CardType, Rating


class Levels(Struct):
    """Each is null where the host was started without that device. Silence is -120 dBFS."""

    volume: int | None = None
    speed: float | None = None
    microphone_dbfs: float | None = None


class SoundRequest(Struct):
    """For the evening. What is left out stays as it is."""

    volume: Annotated[int, Meta(ge=1, le=10)] | None = None
    speed: Annotated[float, Meta(ge=0.5, le=2)] | None = None


class Finding(Struct):
    name: str
    status: Literal["ok", "warn", "fail"]
    detail: str
    cure: str = ""


class Health(Struct):
    findings: tuple[Finding, ...]


class DeckEntry(Struct):
    id: str
    name: str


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


class Panel(Protocol):
    """Nothing here may hold up the event loop, or make a sound."""

    @property
    def decks(self) -> Decks: ...

    def levels(self) -> Levels: ...

    def adjust(self, wanted: SoundRequest) -> None: ...

    async def health(self) -> Health: ...
