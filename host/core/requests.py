"""What phones and buttons may ask of the party, and the hub that they ask it through."""

from collections.abc import Callable
from typing import Protocol

from msgspec import Struct

from host.core.cards import Card
from host.core.controls import Control
from host.core.views import View


class Claim(Struct, frozen=True):
    """Take the free seat of that name, or a new one. The adapter makes the secret token."""

    name: str
    token: str


class Pick(Struct, frozen=True):
    who: str
    ask: str
    choice: str


class Press(Struct, frozen=True):
    """A button picks the n-th choice, counted from 1, of a seat's open ask."""

    who: str
    button: int


class Command(Struct, frozen=True):
    who: str
    control: Control
    moment: str | None = None  # The view's `moment`. At any other, the command is refused.
    undo: str | None = None  # The id of the view's `undo`, which the guest has agreed to.


class SkipPlayers(Struct, frozen=True):
    """Go on without those that the game is waiting for, if they are still exactly these."""

    who: str
    names: tuple[str, ...]
    moment: str | None = None


class Rename(Struct, frozen=True):
    """Put right one's own name, or that of a seat with no device. The first seat may do any."""

    who: str
    name: str
    new_name: str


class Remove(Struct, frozen=True):
    """The first seat sends a player away."""

    who: str
    name: str


class Free(Struct, frozen=True):
    """The first seat voids the token of a lost phone, so the seat can be claimed again."""

    who: str
    name: str


class AddCard(Struct, frozen=True):
    who: str
    card: Card
    keep: bool  # False: for tonight only.


class RemoveCard(Struct, frozen=True):
    who: str
    card_id: str


class Presence(Struct, frozen=True):
    """Every seat that has a working device now. Buttons have no screen to show a hand on."""

    phones: frozenset[str] = frozenset()
    buttons: frozenset[str] = frozenset()

    def renaming(self, old: str, new: str) -> "Presence":
        both = (self.phones, self.buttons)
        return Presence(*(frozenset(new if n == old else n for n in names) for names in both))


Playing = Pick | Press | Command | SkipPlayers
Seating = Claim | Rename | Remove | Free | Presence
Request = Playing | Seating | AddCard | RemoveCard


class Hub(Protocol):
    """How remotes reach the session. Call its methods on the event loop's thread only."""

    def submit(self, request: Request) -> None:
        """Returns once the change is on disk and published. Raises `Refused`."""

    def view(self, viewer: str | None) -> View:
        """What that player may see, or with None what the whole table may."""

    def seat_of(self, token: str) -> str | None:
        """The name that a token acts for, if it still does."""

    def watch(self, changed: Callable[[], None]) -> None:
        """Have `changed` called whenever a view may have changed."""
