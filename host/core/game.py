"""A game is a pure function that asks questions.

It has no I/O, clock or global random, and knows nothing of speech or HTTP. Its states are frozen,
and hold all that is needed to carry on, card texts included.
"""

from pathlib import Path
from typing import Protocol, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from host.core.cards import Cards, CardType, Rating
from host.core.lines import Line, Lines
from host.core.moves import Joined, Left, Move, Reached, Signal
from host.core.prompts import Choice, Plan, Prompt
from host.core.table import Table


class Setup(Struct, frozen=True):
    plan: Plan
    cards: Cards = ()  # They are within the rating, and in the order in which to deal them.
    regulars: Table | None = None  # For the lobby: whoever played last.


class GameState(Struct, frozen=True, kw_only=True):
    table: Table
    rating: Rating = "green"
    news: Lines = ()
    nudged: bool = False

    def but(self, **changes: object) -> Self:
        """A copy with these fields changed."""
        return replace(self, **changes)

    def saying(self, *lines: Line) -> Self:
        """A copy with more news, which the host says once, before the next prompt."""
        return replace(self, news=self.news + lines)

    def before(self, move: Move) -> Self:
        """The part of a move that is the same in every game: old news goes, and people move."""
        table = self.table
        match move:
            case Reached(reach):
                table = replace(table, reach=reach)
            case Joined(player):
                table = table.seating(player)
            case Left(name, successor):
                table = table.without(name, successor)
                if successor and move.renamed:
                    table = replace(table, reach=table.reach.renaming(name, successor))
            case Signal(card_only=True):
                return replace(self, news=(), nudged=False)
        return replace(self, table=table, news=())


State = TypeVar("State", bound=GameState)


class Game(Protocol[State]):
    name: str
    title: str
    folder: Path  # Holds lines.toml and the built-in decks.
    state_type: type[State]

    def start(self, setup: Setup, seed: str) -> State: ...

    def prompt(self, state: State) -> Prompt: ...

    def apply(self, state: State, move: Move) -> State | None:
        """Returns the next state, or None for a `Signal` that means nothing in this step."""


class PartyGame(Game[State], Protocol[State]):
    """A game that the lobby can offer."""

    phrases: tuple[str, ...]
    min_players: int
    asks_rating: bool
    card_types: tuple[CardType, ...]  # The first is assumed for a deck that names none.

    def ways(self, table: Table) -> tuple[Choice, ...]:
        """The ways to play, if there are several, starting with the one that fits this table."""

    def cards_needed(self, plan: Plan) -> dict[CardType, int]: ...
