"""One game after another, as a stack of whole states, each with the deed that led to it.

A `History` can only be read. `moves/editing.py` has the one subclass that changes the stack.
"""

import zlib
from collections.abc import Iterable
from itertools import chain
from typing import Any

from msgspec.structs import replace

from host.core.base_game import BaseGame
from host.core.cards import Rating
from host.core.game import Game, GameState
from host.core.lines import Line
from host.core.prompts import Ask, Plan, Prompt
from host.core.spec import Spec
from host.core.table import Table
from host.session.games import Games, standing_asks
from host.session.state.steps import PastDeed, Step, Steps, recall


class History:
    def __init__(self, games: Games) -> None:
        self.games = games
        self.steps: Steps = {}
        self.seed, self.games_started = "", 0
        self._prompt: tuple[Step, Prompt] | None = None
        self._standing: tuple[Step, tuple[Ask, ...]] | None = None
        self._deeds: tuple[Steps, tuple[PastDeed, ...]] = self.steps, ()

    @property
    def depth(self) -> int:
        return next(reversed(self.steps), -1)

    @property
    def step(self) -> Step:
        return self.steps[self.depth]

    @property
    def state(self) -> GameState:
        state: GameState = self.step.state
        return state

    @property
    def table(self) -> Table:
        return self.state.table

    @property
    def game(self) -> Game[Any]:
        return self.games.named(self.step.game)

    @property
    def kit_game(self) -> BaseGame[Any] | None:
        """The game, if it is built on `BaseGame`. No other knows how to finish or be paced."""
        return self.game if isinstance(self.game, BaseGame) else None

    @property
    def game_in_mind(self) -> Game[Any]:
        """The game that is being played, or the one that the lobby has chosen so far."""
        chosen = getattr(self.state, "game", None) if self.in_lobby else None
        return self.games.offered.get(chosen or "", self.game)

    @property
    def spec(self) -> Spec | None:
        return self.games.spec(self.step.game)

    @property
    def rating(self) -> Rating:
        """The plan's rating comes first, in case a game forgets to keep it."""
        return self.step.plan.rating or self.state.rating if self.spec else self.state.rating

    @property
    def prompt(self) -> Prompt:
        step = self.step
        if self._prompt is None or self._prompt[0] is not step:
            self._prompt = step, self.game.prompt(step.state)
        return self._prompt[1]

    @property
    def standing(self) -> tuple[Ask, ...]:
        step = self.step
        if self._standing is None or self._standing[0] is not step:
            self._standing = step, standing_asks(self.game, step.state)
        return self._standing[1]

    @property
    def deeds(self) -> tuple[PastDeed, ...]:
        """Every deed that can be undone, newest first."""
        steps, known = self._deeds
        if steps is not self.steps:
            self._deeds = self.steps, tuple(recall(self.games, self.steps, known))
        return self._deeds[1]

    @property
    def in_lobby(self) -> bool:
        return self.game is self.games.lobby

    @property
    def over(self) -> bool:
        return self.prompt.winners is not None

    @property
    def playing(self) -> bool:
        return not (self.in_lobby or self.over)

    @property
    def asleep(self) -> bool:
        """Whether the party has ended, and nobody has started another."""
        return self.in_lobby and self.prompt.conversation

    @property
    def untouched(self) -> bool:
        """Whether nothing has been answered about the cards that are showing."""
        if self.step.deed and self.step.deed.ask:
            before = self.steps.get(self.depth - 1)
            if before and before.number == self.step.number:
                return self.game.prompt(before.state).cards != self.prompt.cards
        return True

    @property
    def under_way(self) -> bool:
        """Whether a game has had a move, and has no winner yet."""
        moves = sum(step.number == self.step.number for step in self.steps.values()) - 1
        return self.playing and bool(moves or self.prompt.rounds_scored)

    @property
    def next_seed(self) -> str:
        return f"{self.seed}:{self.games_started}"

    @property
    def plan_to_replay(self) -> Plan:
        """A plan that would start this game afresh, with no question from the lobby."""
        plan = self.step.plan
        length = getattr(self.state, "length", plan.length)
        table = _partners_together(self.table, (score.who for score in self.prompt.scores))
        if self.spec and not (self.spec.in_pairs and table.teams):
            table = replace(table, teams=self.table.teams)
        return Plan(
            table, self.step.game, plan.way, self.rating, length=length, children=plan.children
        )

    def moment(self, prompt: Prompt) -> str:
        """An id for a step and its cards. It is a checksum, so that it shows no prompt's key."""
        marks = prompt.key, prompt.step, prompt.board
        return f"m{self.step.number}-{zlib.crc32(ascii(marks).encode()):x}"

    def own_line(self, key: str) -> Line:
        """A line of this game's lines.toml, which may or may not have it."""
        return Line(f"{self.game.folder.name}.{key}")


def _partners_together(table: Table, sides: Iterable[tuple[str, ...]]) -> Table:
    """Neighbours pair up, so pairs sit first, and nobody's leaving splits another couple."""
    players = {player.name: player for player in table.players}
    groups = [[players.pop(name) for name in side if name in players] for side in sides]
    groups.sort(key=lambda group: (len(group) != 2, -len(group)))
    teams = tuple(tuple(player.name for player in group) for group in groups if len(group) > 1)
    return replace(table, players=(*chain(*groups), *players.values()), teams=teams)
