"""One game after another, as a stack of whole states. Undo is a pop."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from host.core.cards import Cards, Rating
from host.core.game import Game, GameState, Setup
from host.core.moves import Joined, Left, Move
from host.core.prompts import Ask, Prompt
from host.core.spec import Spec
from host.core.table import MAX_PLAYERS, Table
from host.session.games import Games, standing_asks
from host.session.party import Party
from host.session.steps import Deed, Step, deed_of

UNDO_STEPS = 20


class History:
    def __init__(self, games: Games) -> None:
        self.games = games
        self._derived: tuple[Step, Prompt, tuple[Ask, ...]] | None = None
        self.restore(Party(""), {})

    def restore(self, party: Party, steps: Mapping[int, Step]) -> None:
        self.seed, self.games_started = party.seed, party.games_started
        self._steps = dict(steps)

    def rewind(self, steps: Mapping[int, Step]) -> None:
        """Back to what `steps` gave earlier."""
        self._steps = dict(steps)

    @property
    def steps(self) -> dict[int, Step]:
        """By depth, oldest first."""
        return dict(self._steps)

    @property
    def step(self) -> Step:
        return self._steps[self._depth]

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
    def spec(self) -> Spec | None:
        return self.games.spec(self.step.game)

    @property
    def rating(self) -> Rating:
        """The plan's too, in case a game forgets to keep it."""
        return self.step.plan.rating or self.state.rating if self.spec else self.state.rating

    @property
    def prompt(self) -> Prompt:
        return self._derive()[1]

    @property
    def standing(self) -> tuple[Ask, ...]:
        return self._derive()[2]

    @property
    def in_lobby(self) -> bool:
        return self.game is self.games.lobby

    @property
    def over(self) -> bool:
        return self.prompt.winners is not None

    @property
    def under_way(self) -> bool:
        """A game has had a move, and has no winner yet."""
        moves = sum(step.number == self.step.number for step in self._steps.values()) - 1
        return not self.in_lobby and not self.over and bool(moves or self.prompt.rounds_scored)

    @property
    def next_seed(self) -> str:
        return f"{self.seed}:{self.games_started}"

    def start(self, name: str, setup: Setup, *, replacing: bool = False) -> None:
        """`replacing`: undo then skips the step that launched it."""
        state, spec = self.games.named(name).start(setup, self.next_seed), self.games.spec(name)
        self.games_started += 1
        step = Step(
            name, self.games_started, setup.plan, state, version=spec.version if spec else 1
        )
        if replacing:
            self._steps[self._depth] = replace(step, deed=self.step.deed)
        else:
            self._push(replace(step, deed=Deed("change")))

    def play(self, move: Move, *, undoable: bool) -> bool:
        """False if the move means nothing now."""
        state = self.game.apply(self.state, move)
        if state is None:
            return False
        if undoable and state.but(news=()) != self.state.but(news=()):
            deed = deed_of(move, self.table.names)
            self._push(replace(self.step, state=state, banned=(), extended=False, deed=deed))
        else:
            self._steps[self._depth] = replace(self.step, state=state)
        return True

    def backdate(self, move: Move) -> None:
        """Plays a move in every earlier state, so that undo can't take it back."""
        for depth, step in list(self._steps.items())[:-1]:
            game, table = self.games.named(step.game), step.state.table
            full = len(table.players) >= MAX_PLAYERS
            if isinstance(move, Joined) and table.find(move.player.name):
                continue
            if isinstance(move, Left) and not table.find(move.name):
                continue
            if (isinstance(move, Joined) and full) or _would_double(move, table):
                self._forget_up_to(depth)
                continue
            state = game.apply(step.state, move)
            self._steps[depth] = replace(step, state=state)
            before, after = game.prompt(step.state), game.prompt(state)
            # Undo must not land on a result that nobody has announced, or a lobby that is done.
            if after.winners != before.winners or after.launch:
                self._forget_up_to(depth)

    def retitle(self, change: Callable[[tuple[str, ...]], tuple[str, ...]]) -> None:
        """Changes who held each game's title as it began, at every step."""
        for depth, step in self._steps.items():
            if (holders := change(step.plan.holders)) != step.plan.holders:
                has_them = hasattr(step.state, "holders")
                state = step.state.but(holders=holders) if has_them else step.state
                self._steps[depth] = replace(
                    step, plan=replace(step.plan, holders=holders), state=state
                )

    def forget_before(self, stale: Callable[[Step], bool]) -> None:
        """Undo will go back to no earlier step that is stale, nor past one."""
        earlier = list(self._steps.items())[:-1]
        self._forget_up_to(max((depth for depth, step in earlier if stale(step)), default=-1))

    def mark(self, kind: str, *, banned: Cards = (), seconds: float = 0) -> None:
        """A step for something outside the game, so that undo can reverse that too."""
        step = replace(self.step, banned=banned, extended=bool(seconds), seconds=seconds)
        self._push(replace(step, deed=Deed(kind)))

    def undo(self) -> Step | None:
        """The step that was taken back."""
        return self._steps.pop(self._depth) if len(self._steps) > 1 else None

    @property
    def _depth(self) -> int:
        return next(reversed(self._steps), -1)

    def _derive(self) -> tuple[Step, Prompt, tuple[Ask, ...]]:
        step = self.step
        if self._derived is None or self._derived[0] is not step:
            self._derived = step, self.game.prompt(step.state), standing_asks(self.game, step.state)
        return self._derived

    def _push(self, step: Step) -> None:
        self._steps[self._depth + 1] = step
        self._steps.pop(self._depth - UNDO_STEPS - 1, None)

    def _forget_up_to(self, depth: int) -> None:
        self._steps = {kept: step for kept, step in self._steps.items() if kept > depth}


def _would_double(move: Move, table: Table) -> bool:
    """Whether a successor's name belonged to someone else at that table."""
    if not isinstance(move, Left) or move.successor is None:
        return False
    return table.without(move.name).find(move.successor.name) is not None
