"""A step of the evening: one whole state of one game, and the deed that led to it."""

from collections.abc import Iterable
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from host.core.cards import Cards
from host.core.moves import Answer, Finished, Joined, Left, Move, Paced, Signal, TieBreak
from host.core.prompts import Ask, Plan
from host.core.table import swap_name

TIME_LIMIT = "time-limit"  # The kind of deed that set one.


class Deed(Struct, frozen=True, omit_defaults=True):
    """Enough of a move to say whose it was, and to make it again."""

    kind: str  # "answer", "secret", "arrival", "departure", "ban", "change" or a control.
    who: tuple[str, ...] = ()  # Who answered, unless it was the whole table, or who came or went.
    ask: str = ""  # The key of the ask that it answered.
    choice: str = ""
    by: str | None = None  # Known only when it came from a device.
    revises: bool = False  # It is a secret choice in place of an earlier one.
    signal: Signal | None = None
    paced: Paced | None = None

    @property
    def owners(self) -> tuple[str, ...]:
        """Whose phones may take it back. An answer said aloud belongs to those who were asked."""
        return (self.by,) if self.by else self.who if self.ask else ()

    def after(self, left: Left) -> Self:
        """It follows a new name, and never passes to someone else who comes to have the old one."""
        heir = left.successor if left.renamed else None
        by = (heir and heir.name) if self.by == left.name else self.by
        return replace(self, who=swap_name(self.who, left.name, heir), by=by)

    def reworded(self, old: Iterable[Ask], new: Iterable[Ask]) -> Self:
        """Keys and ids may hold names. A rename moves nothing, so they are matched by place."""
        for was, now in zip(old if self.ask else (), new, strict=False):
            for one, other in zip(was.choices, now.choices, strict=False):
                if (was.key, one.id) == (self.ask, self.choice):
                    return replace(self, ask=now.key, choice=other.id)
        return self


class Step(Struct, frozen=True):
    game: str
    number: int  # Of the game within the party, so that no two games share a key.
    plan: Plan
    state: Any
    # What the move that led here did outside the game, so that undo can reverse it.
    banned: Cards = ()
    extended: bool = False
    seconds: float = 0  # By how much, or zero for the usual extension.
    version: int = 1  # Of the state's shape.
    deed: Deed | None = None
    expired: tuple[tuple[str, str], ...] = ()  # The name and key of each timer that ran out here.


def deed_of(move: Move, everyone: tuple[str, ...]) -> Deed | None:
    match move:
        case Answer(newcomer=newcomer) if newcomer:
            return Deed("arrival", (newcomer.name,))
        case Answer(ask, choice_id, by):
            who = (by,) if by else () if ask.who == everyone else ask.who
            revises = ask.secret and ask.chosen is not None
            return Deed("secret" if ask.secret else "answer", who, ask.key, choice_id, by, revises)
        case Signal(control):
            return Deed(control.value, signal=move)
        case Paced():
            return Deed(TIME_LIMIT if move.within_seconds else "pace", paced=move)
        case Finished():
            return Deed("finish")
        case TieBreak():
            return Deed("tie-break")
        case Joined(player):
            return Deed("arrival", (player.name,))
        case Left(name):
            return Deed("departure", (name,))
    return None
