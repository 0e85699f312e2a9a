"""The games that a session can run, whether they were built on `BaseGame` or by hand."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, Protocol

from msgspec import Struct

from host.core.data_files import LANGUAGE
from host.core.game import Game, GameState, PartyGame
from host.core.moves import Answer
from host.core.prompts import Ask, Plan, Prompt
from host.core.spec import Spec, spec_of


class LobbyGame(Game[Any], Protocol):
    """The game that settles a Plan, and knows how one may be changed later in the evening."""

    def changes(self, plan: Plan) -> tuple[Ask, ...]: ...

    def changed(self, plan: Plan, answer: Answer) -> Plan: ...


Lobby = LobbyGame  # Earlier releases gave it this name.


class Games(Struct, frozen=True):
    lobby: LobbyGame
    offered: Mapping[str, PartyGame[Any]]

    def named(self, name: str) -> Game[Any]:
        return self.lobby if name == self.lobby.name else self.offered[name]

    def spec(self, name: str) -> Spec | None:
        """The lobby has no spec."""
        return spec_of(self.offered[name]) if name in self.offered else None

    @property
    def sentence_books(self) -> dict[str, Path]:
        """The folders that may hold sentences, by the name that their entries go under."""
        games = {game.folder.name: game.folder for game in (self.lobby, *self.offered.values())}
        return games | {"host": LANGUAGE / "party"}

    @property
    def books(self) -> dict[str, Path]:
        """The folders that hold lines, by the name that those go under."""
        return self.sentence_books | {"kit": LANGUAGE / "kit"}


def standing_asks(game: Game[Any], state: GameState) -> tuple[Ask, ...]:
    return tuple(game.standing(state)) if hasattr(game, "standing") else ()


def every_ask(game: Game[Any], state: GameState, prompt: Prompt) -> Iterator[Ask]:
    """The standing asks are many, so they come last and are made only if they are reached."""
    yield from prompt.asks
    yield from standing_asks(game, state)


def has_choice(ask: Ask, choice_id: str) -> bool:
    return any(choice.id == choice_id for choice in ask.choices)


def offers(ask: Ask, choice_id: str) -> bool:
    """Whether the ask has that choice as a move, and not as a question that only gets a reply."""
    return any(choice.id == choice_id and not choice.reply for choice in ask.choices)


def standing_id(ask: Ask) -> str:
    return f"s:{ask.key}"
