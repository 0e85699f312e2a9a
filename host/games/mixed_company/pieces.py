"""What a game of Mixed Company is made of: seats, cards in play, and the entries of its ledger."""

from collections.abc import Iterable
from enum import IntEnum
from typing import Literal

from msgspec import Struct

from host.core.kit import Card, Cards

ROUNDS = 3
MAX_SEATS = 6
FEWEST_SEATS = 2  # A game in progress ends with fewer.
BREATH_WORDS = 60  # The most that the host says without a pause: about 27 seconds of Piper.

Reason = Literal["met", "stumped", "action", "fumbled", "trophy", "unplayed", "decider"]
POINTS: dict[Reason, int] = {
    "met": 1,  # To the challenged.
    "stumped": 1,  # To the challenger, when the Challenge is failed.
    "action": 1,  # To the card's player, when the target manages it.
    "fumbled": -1,  # To the target, when they don't.
    "trophy": 1,
    "unplayed": -1,
    "decider": 1,  # To the winner of a tie-break.
}

Verdicts = dict[str, bool]  # Jurors' votes, by "CARD:SEAT" ids.


class Lesson(IntEnum):
    """How much the table has been told about Actions."""

    NONE = 0
    WHAT = 1
    HOW = 2


class Seat(Struct, frozen=True):
    id: int
    players: tuple[str, ...]
    hand: Cards = ()

    def card(self, card_id: str) -> Card:
        return next(card for card in self.hand if card.id == card_id)


class TalkingPoint(Struct, frozen=True):
    """A Question, and the seat that submitted it."""

    card: Card
    by: int | None = None  # None for a Question from the deck.


class Vote(Struct, frozen=True):
    seat: int
    kind: str
    position: int


class Play(Struct, frozen=True):
    """A Challenge, Action or Trophy, from one seat to another."""

    card: Card
    by: int
    target: int


class Action(Struct, frozen=True):
    """An Action on its way. A spoken request may start with nothing known."""

    by: int | None = None
    card: Card | None = None
    target: int | None = None
    performed: bool = False
    verdicts: Verdicts = {}

    @property
    def seats(self) -> list[int]:
        """The seats of the Action's player and target, as far as they are known."""
        return [seat for seat in (self.by, self.target) if seat is not None]

    @property
    def play(self) -> Play | None:
        """The whole Action, once its card and both seats are known. It is read out then."""
        if self.card is None or self.by is None or self.target is None:
            return None
        return Play(self.card, self.by, self.target)


class LedgerEntry(Struct, frozen=True):
    """A point that a seat has won or lost."""

    round: int
    seat: int
    reason: Reason
    card: Card
    other: int | None = None  # The seat at the card's other end.


def names_at(seats: Iterable[Seat]) -> tuple[str, ...]:
    return tuple(name for seat in seats for name in seat.players)
