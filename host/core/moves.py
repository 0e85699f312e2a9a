"""Everything that can happen to a game, whatever device it came from."""

from msgspec import Struct

from host.core.cards import Card, CardType, Rating
from host.core.controls import Control
from host.core.prompts import Ask, Choice
from host.core.table import Player, Reach


class Answer(Struct, frozen=True):
    """A choice that was made. The session has already checked it against the open ask."""

    ask: Ask
    choice: str
    by: str | None = None  # Who answered is known only if they used a device.
    newcomer: Player | None = None  # The player who was named, if the ask takes a name.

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
    rating: Rating | None = None  # The new limit, if it has changed. Held cards must fit it too.


class Finished(Struct, frozen=True):
    """The table has to stop now. Only a `BaseGame` gets this, `TieBreak` and `Paced`."""


class TieBreak(Struct, frozen=True):
    """The game is over and tied, and the table wants one winner."""


class Paced(Struct, frozen=True):
    """The table wants the game in progress to be longer or shorter. One field is set."""

    total: int = 0  # The score to play to.
    rounds: int = 0  # How many there are to be in all.
    more_rounds: int = 0  # Negative for fewer.
    round_seconds: int = 0  # How long each round is to last, from this one on.
    longer: int = 0  # 1 for longer rounds and -1 for shorter ones, where no time was named.
    within_seconds: int = 0  # All the time that the table has left.


Move = (
    Answer | Signal | TimeUp | Nudged | Reached | Joined | Left | Added | Withdrawn | Restocked
    | Finished | TieBreak | Paced
)  # fmt: skip
