"""A step of the evening: one whole state of one game, and the move that led to it."""

from typing import Any

from msgspec import Struct

from host.core.cards import Cards
from host.core.moves import Answer, Joined, Left, Move, Signal
from host.core.prompts import Plan


class Deed(Struct, frozen=True, omit_defaults=True):
    """Enough of a move to say what an undo took back, and to give an answer again."""

    kind: str  # "answer", "secret", "arrival", "departure", "ban", "change" or a control.
    who: tuple[str, ...] = ()
    label: str = ""
    ask: str = ""  # The key of the ask that it answered, if it can be given again.
    choice: str = ""
    by: str | None = None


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


def label_of(answer: Answer) -> str:
    return answer.chosen.label or next(iter(answer.chosen.phrases), "")


def deed_of(move: Move, everyone: tuple[str, ...]) -> Deed | None:
    match move:
        case Answer(newcomer=newcomer) if newcomer:
            return Deed("arrival", (newcomer.name,))
        case Answer(ask, choice_id, by):
            who = (by,) if by else () if ask.who == everyone else ask.who
            if ask.secret:
                return Deed("secret", who, ask=ask.key, choice=choice_id, by=by)
            return Deed("answer", who, label_of(move), ask.key, choice_id, by)
        case Signal(control):
            return Deed(control.value)
        case Joined(player):
            return Deed("arrival", (player.name,))
        case Left(name):
            return Deed("departure", (name,))
    return None
