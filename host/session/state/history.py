"""One game after another, as a stack of whole states, each with the deed that led to it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from typing import Any, Self

from msgspec.structs import replace

from host.core.base_game import BaseGame
from host.core.cards import Cards, Rating
from host.core.game import Game, GameState, Setup
from host.core.moves import Finished, Joined, Left, Move, Paced, TieBreak, TimeUp
from host.core.prompts import Ask, Plan, Prompt
from host.core.spec import Spec
from host.core.table import MAX_PLAYERS, Table
from host.session.games import Games, standing_asks
from host.session.recall import Given, every_ask, recall
from host.session.state.party import Party
from host.session.state.steps import Deed, Step, deed_of

UNDO_STEPS = 20  # Not counting changed votes, or one guest could push the others' off the stack.
MOST_STEPS = 100


class History:
    def __init__(self, games: Games) -> None:
        self.games = games
        self._derived: tuple[Step, Prompt] | None = None
        self._standing: tuple[Step, tuple[Ask, ...]] | None = None
        self._recalled: tuple[tuple[int, ...], tuple[Given, ...]] = (), ()
        self._actor: str | None = None
        self.restore(Party(""), {})

    def __copy__(self) -> Self:
        """A draft to play on, which leaves this one as it is."""
        draft = object.__new__(type(self))
        vars(draft).update(vars(self), _steps=self.steps)
        return draft

    def before(self, depth: int) -> Self:
        draft = copy(self)
        draft.rewind({kept: step for kept, step in self._steps.items() if kept < depth})
        return draft

    def restore(self, party: Party, steps: Mapping[int, Step]) -> None:
        self.seed, self.games_started = party.seed, party.games_started
        self._steps = dict(steps)

    def rewind(self, steps: Mapping[int, Step]) -> None:
        """To what `steps` gave earlier, or on a draft."""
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
    def kit_game(self) -> BaseGame[Any] | None:
        """None for the lobby, and for a game written by hand, which know only the first moves."""
        return self.game if isinstance(self.game, BaseGame) else None

    @property
    def spec(self) -> Spec | None:
        return self.games.spec(self.step.game)

    @property
    def rating(self) -> Rating:
        """The plan's too, in case a game forgets to keep it."""
        return self.step.plan.rating or self.state.rating if self.spec else self.state.rating

    @property
    def prompt(self) -> Prompt:
        step = self.step
        if self._derived is None or self._derived[0] is not step:
            self._derived = step, self.game.prompt(step.state)
        return self._derived[1]

    @property
    def standing(self) -> tuple[Ask, ...]:
        step = self.step
        if self._standing is None or self._standing[0] is not step:
            self._standing = step, standing_asks(self.game, step.state)
        return self._standing[1]

    @property
    def deeds(self) -> tuple[Given, ...]:
        """All that can be undone, newest first."""
        basis, known = tuple(map(id, self._steps.values())), self._recalled[1]
        if basis != self._recalled[0]:
            self._recalled = basis, tuple(recall(self.games, self._steps, known))
        return self._recalled[1]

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
        """The party has ended, and nobody has started another."""
        return self.in_lobby and self.prompt.conversation

    @property
    def untouched(self) -> bool:
        """Nothing has been answered about the cards that are showing."""
        if self.step.deed and self.step.deed.ask:
            before = self._steps.get(max(self._steps) - 1)
            if before and before.number == self.step.number:
                return self.game.prompt(before.state).cards != self.prompt.cards
        return True

    @property
    def under_way(self) -> bool:
        """A game has had a move, and has no winner yet."""
        moves = sum(step.number == self.step.number for step in self._steps.values()) - 1
        return self.playing and bool(moves or self.prompt.rounds_scored)

    @property
    def next_seed(self) -> str:
        return f"{self.seed}:{self.games_started}"

    @contextmanager
    def acting_for(self, name: str | None) -> Iterator[None]:
        """Whatever is done in the block is that guest's deed."""
        self._actor = name
        try:
            yield
        finally:
            self._actor = None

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
            self._push(step, Deed("change"))

    def play(self, move: Move, *, undoable: bool) -> bool:
        """False if the move means nothing now."""
        if isinstance(move, Finished | TieBreak | Paced) and not self.kit_game:
            return False
        state = self.game.apply(self.state, move)
        if state is None:
            return False
        if undoable and state.but(news=()) != self.state.but(news=()):
            step = replace(self.step, state=state, banned=(), extended=False)
            self._push(step, deed_of(move, self.table.names))
        else:
            timers = self.prompt.timers if isinstance(move, TimeUp) else ()
            ran_out = tuple((t.name, t.key) for t in timers if TimeUp(t.name) == move)
            expired = tuple(dict.fromkeys(self.step.expired + ran_out))
            self._steps[self._depth] = replace(self.step, state=state, expired=expired)
        return True

    def backdate(self, move: Move) -> None:
        """Plays a move in every earlier state, so that undo can't take it back."""
        if isinstance(move, Left):
            self._steps = {
                depth: replace(step, deed=step.deed and step.deed.after(move))
                for depth, step in self._steps.items()
            }
        for depth in list(self._steps)[:-1]:
            step = self._steps[depth]
            game, table = self.games.named(step.game), step.state.table
            full = len(table.players) >= MAX_PLAYERS
            if isinstance(move, Joined) and table.find(move.player.name):
                continue
            if isinstance(move, Left) and not table.find(move.name):
                continue
            if (isinstance(move, Joined) and full) or _would_double(move, table):
                self._forget_up_to(depth)
                continue
            state = game.apply(step.state, move) or step.state
            self._steps[depth] = replace(step, state=state)
            before, after = game.prompt(step.state), game.prompt(state)
            following = self._steps[depth + 1]
            if isinstance(move, Left) and move.renamed and following.deed:
                asks = every_ask(game, step.state, before), every_ask(game, state, after)
                self._steps[depth + 1] = replace(following, deed=following.deed.reworded(*asks))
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
        self._push(step, Deed(kind))

    def replan(self, plan: Plan) -> None:
        """Undo can take this back but can go no further, lest a replay bring the old cards back."""
        self.forget_before(lambda _: True)
        self._push(replace(self.step, plan=plan, banned=(), extended=False), Deed("cards"))

    def undo(self) -> None:
        """Pops the newest step, whatever it was."""
        if len(self._steps) > 1:
            self._steps.popitem()

    @property
    def _depth(self) -> int:
        return next(reversed(self._steps), -1)

    def _push(self, step: Step, deed: Deed | None) -> None:
        deed = deed and replace(deed, by=deed.by or self._actor)
        self._steps[self._depth + 1] = replace(step, deed=deed, expired=())
        counted = [d for d, each in self._steps.items() if not (each.deed and each.deed.revises)]
        oldest = counted[-UNDO_STEPS] - 1 if len(counted) >= UNDO_STEPS else 0
        self._forget_up_to(max(oldest, self._depth - MOST_STEPS) - 1)

    def _forget_up_to(self, depth: int) -> None:
        self._steps = {kept: step for kept, step in self._steps.items() if kept > depth}


def _would_double(move: Move, table: Table) -> bool:
    """Whether a successor's name belonged to someone else at that table."""
    if not isinstance(move, Left) or move.successor is None:
        return False
    return table.without(move.name).find(move.successor.name) is not None
