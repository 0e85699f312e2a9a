"""Everything that can happen to a game, whatever device it came from."""

from msgspec import Struct

from host.core.cards import Card, CardType
from host.core.controls import Control
from host.core.prompts import Ask, Choice
from host.core.table import Player, Reach


class Answer(Struct, frozen=True):
    """Already checked against the open ask."""

    ask: Ask
    choice: str
    by: str | None = None  # Known only when it came from a device.
    newcomer: Player | None = None  # For an ask that takes a name.

    @property
    def chosen(self) -> Choice:
        return next(choice for choice in self.ask.choices if choice.id == self.choice)


class Signal(Struct, frozen=True):
    """A control whose meaning depends on the step: skip, next, more time or last round."""

    control: Control
    card_only: bool = False  # A skip that no nudge can turn on a seat.
    seconds: int = 0  # How much more time, if the guest said.


class TimeUp(Struct, frozen=True):
    timer: str


class Nudged(Struct, frozen=True):
    """The host has asked twice. From here on, "skip" means the seat and not the card."""


class Reached(Struct, frozen=True):
    reach: Reach


class Joined(Struct, frozen=True):
    player: Player


class Left(Struct, frozen=True):
    name: str
    successor: Player | None = None
    renamed: bool = False  # The successor is the same person, with their name put right.


class Added(Struct, frozen=True):
    card: Card


class Withdrawn(Struct, frozen=True):
    card: Card


class Restocked(Struct, frozen=True):
    """The decks have changed, or which of them the table wants. Only a `BaseGame` is told."""

    cards: dict[CardType, dict[str, Card]]  # By id, in the order in which to deal them.


Move = Answer | Signal | TimeUp | Nudged | Reached | Joined | Left | Added | Withdrawn | Restocked
