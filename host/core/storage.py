"""The contract between the session and the disk. A disk that fails never stops the game."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Literal, Protocol, TypeVar, runtime_checkable

from msgspec import Struct

from host.core.cards import Card
from host.core.people import People, first_id
from host.core.table import Table

T = TypeVar("T")
Trouble = Literal["unwritable", "damaged", "newer", "mended"]


class GuestCard(Struct, frozen=True):
    card: Card
    by: str
    keep: bool
    author: str = ""  # The author's id. If empty, they are whoever first had the name.


class Journal(Protocol):
    troubles: list[Trouble]  # Each at most once, in the order in which they came up.

    def load(self, decode: Callable[[bytes, list[bytes]], T]) -> T | None:
        """Decodes the party and its states, oldest first. What won't decode is set aside."""

    def save(self, party: bytes, changed: Mapping[int, bytes], kept: range) -> bool:
        """Writes all or nothing. States go by their depth in the undo stack; only `kept` remain."""

    def keep_copy(self) -> Path | None:
        """Copies the save before a new party replaces it, and tells where to."""


class CardMemory(Protocol):
    """The cards that were heard, banned or added, which are remembered across evenings."""

    troubles: list[Trouble]
    heard: dict[str, Card]  # By id, the longest unheard first.
    banned: dict[str, Card]
    guests: dict[str, GuestCard]

    def hear(self, cards: Iterable[Card]) -> None: ...

    def ban(self, card: Card) -> None: ...

    def keep(self, guest: GuestCard) -> None: ...

    def forget(self, shelf: Literal["heard", "banned", "guests"], ids: Iterable[str]) -> None: ...


def forget_authors(memory: CardMemory) -> None:
    """Removes the authors' names from guests' cards. The cards and the authors' ids stay."""
    for guest in [guest for guest in memory.guests.values() if guest.by]:
        memory.keep(GuestCard(guest.card, "", guest.keep, guest.author or first_id(guest.by)))


class Regulars(Protocol):
    """Who played last, and each group's champions. It holds names and results only."""

    troubles: list[Trouble]

    @property
    def last_table(self) -> Table | None: ...

    def remember(self, table: Table) -> None: ...

    def champions(self, game: str, group: Iterable[str]) -> tuple[str, ...]: ...

    def crown(self, game: str, group: Iterable[str], winners: tuple[str, ...]) -> None: ...

    def erase(self) -> None: ...


@runtime_checkable
class Honours(Protocol):
    """Regulars that can say who won before anyone has said who is here."""

    def latest_winners(self) -> dict[str, tuple[str, ...]]:
        """The last winners of each game, by its name, with the newest result first."""


@runtime_checkable
class Directory(Protocol):
    """Regulars that can follow a rename from one evening to the next."""

    people: People

    def know(self, people: People) -> None: ...
