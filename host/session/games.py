"""The games that a session can run, whether they were built on `BaseGame` or by hand."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Protocol

from msgspec import Struct

from host.core.data_files import LANGUAGE
from host.core.game import Game, GameState, PartyGame
from host.core.moves import Answer
from host.core.prompts import Ask, Plan
from host.core.spec import Spec, spec_of


class Lobby(Game[Any], Protocol):
    """It settles a Plan, and knows how one may be changed later in the evening."""

    def changes(self, plan: Plan) -> tuple[Ask, ...]: ...

    def changed(self, plan: Plan, answer: Answer) -> Plan: ...


class Games(Struct, frozen=True):
    lobby: Lobby
    offered: Mapping[str, PartyGame[Any]]

    def named(self, name: str) -> Game[Any]:
        return self.lobby if name == self.lobby.name else self.offered[name]

    def spec(self, name: str) -> Spec | None:
        """None for the lobby."""
        return spec_of(self.offered[name]) if name in self.offered else None

    @property
    def books(self) -> dict[str, Path]:
        """Every folder of wording, by the name that its lines go under."""
        games = {game.folder.name: game.folder for game in (self.lobby, *self.offered.values())}
        return games | {"host": LANGUAGE / "party", "kit": LANGUAGE / "kit"}


def standing_asks(game: Game[Any], state: GameState) -> tuple[Ask, ...]:
    return tuple(game.standing(state)) if hasattr(game, "standing") else ()
