"""The bodies that the API takes and returns. They both validate requests and describe them."""

from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta, Struct

from host.core.cards import MAX_CARD_LENGTH, Rating
from host.core.controls import Control
from host.core.table import MAX_NAME_LENGTH
from host.plugins import card_kinds

if TYPE_CHECKING:
    InstalledType = str
else:
    InstalledType = Literal[tuple(kind.name for kind in card_kinds())]

Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME_LENGTH, examples=["Ann"])]


class SeatRequest(Struct):
    """`retry_key` is a secret of the client's: a retry with the same one gets the same token."""

    name: Name
    code: str | int
    retry_key: Annotated[str, Meta(min_length=16, max_length=128)] | None = None


class SeatGrant(Struct):
    """The name as the table spells it, and the token that acts for that seat."""

    name: str
    token: str


class AnswerRequest(Struct):
    ask: str
    choice: str


class PressRequest(Struct):
    button: Annotated[int, Meta(ge=1)]


class ControlRequest(Struct):
    """With a view's `moment`, the control is refused once the game has moved on from it.

    With the id of a view's `undo`, an undo takes back just that, and the host doesn't ask first.
    """

    control: Control
    moment: str | None = None
    undo: str | None = None


class SkipRequest(Struct):
    """`names` is the view's `waiting_for`."""

    names: tuple[str, ...]
    moment: str | None = None


class RenameRequest(Struct):
    name: str
    new_name: Name


class PlayerRequest(Struct):
    name: str


class CardRequest(Struct):
    """With `keep`, the card stays for later evenings too."""

    type: InstalledType
    text: Annotated[str, Meta(min_length=1, max_length=MAX_CARD_LENGTH)]
    rating: Rating
    keep: bool = False


class CardRemoval(Struct):
    id: str


class Invitation(Struct):
    """How to join. `qr` is `url` as a picture, in a data URI."""

    address: str
    code: str
    url: str
    qr: str


class Done(Struct):
    ok: bool = True


class Problem(Struct):
    """`error` is for programs, and `message` for people."""

    error: str
    message: str
