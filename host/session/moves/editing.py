"""The only code that changes the undo stack. Outside this folder, all see a plain `History`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from typing import Self

from msgspec.structs import replace

from host.core.cards import Cards
from host.core.game import Setup
from host.core.moves import Answer, Finished, Joined, Left, Move, Paced, Signal, TieBreak, TimeUp
from host.core.prompts import Plan
from host.core.table import MAX_PLAYERS, Table
from host.session.games import every_ask
from host.session.state import History, Party
from host.session.state.steps import TIME_LIMIT, Deed, Step, Steps

UNDO_STEPS = 20  # Changed votes don't count, or one guest could push the others' off the stack.
MOST_STEPS = 100


class EditableHistory(History):
    """Each change makes a new `steps`, so a shallow copy is a draft that can be played on."""

    _actor: str | None = None

    def restore(self, party: Party) -> None:
        self.seed, self.games_started = party.seed, party.games_started

    def save(self, party: Party) -> Party:
        return replace(party, seed=self.seed, games_started=self.games_started)

    def draft_before(self, depth: int) -> Self:
        draft = copy(self)
        draft.steps = {kept: step for kept, step in self.steps.items() if kept < depth}
        return draft

    def rewind(self, steps: Steps) -> None:
        """Takes on the steps of an earlier time, a draft or a save."""
        self.steps = dict(steps)

    @contextmanager
    def acting_for(self, name: str | None) -> Iterator[None]:
        """Whatever is done in the block is that guest's deed."""
        self._actor = name
        try:
            yield
        finally:
            self._actor = None

    def start(self, name: str, setup: Setup, *, replacing: bool = False) -> None:
        """With `replacing`, the game takes the place of the step that launched it."""
        state, spec = self.games.named(name).start(setup, self.next_seed), self.games.spec(name)
        self.games_started += 1
        version = spec.version if spec else 1
        step = Step(name, self.games_started, setup.plan, state, version=version)
        if replacing:
            self._set(self.depth, replace(step, deed=self.step.deed))
        else:
            self._push(step, Deed("change"))

    def play(self, move: Move, *, undoable: bool = False) -> bool:
        """Returns false if the move means nothing now."""
        if isinstance(move, Finished | TieBreak | Paced) and not self.kit_game:
            return False
        state = self.game.apply(self.state, move)
        if state is None:
            return False
        if undoable and state.but(news=()) != self.state.but(news=()):
            step = replace(self.step, state=state, banned=(), extended=False)
            self._push(step, _deed_of(move, self.table.names))
        else:
            timers = self.prompt.timers if isinstance(move, TimeUp) else ()
            ran_out = tuple((t.name, t.key) for t in timers if TimeUp(t.name) == move)
            expired = tuple(dict.fromkeys(self.step.expired + ran_out))
            self._set(self.depth, replace(self.step, state=state, expired=expired))
        return True

    def backdate(self, move: Move) -> None:
        """Plays a move in every earlier state, so that undo can't take it back."""
        if isinstance(move, Left):
            self.steps = {
                depth: replace(step, deed=step.deed and step.deed.after(move))
                for depth, step in self.steps.items()
            }
        for depth in list(self.steps)[:-1]:
            step = self.steps[depth]
            game, table = self.games.named(step.game), step.state.table
            if _is_already_so(move, table):
                continue
            if _cannot_seat(move, table):
                self._forget_up_to(depth)
                continue
            state = game.apply(step.state, move) or step.state
            self._set(depth, replace(step, state=state))
            before, after = game.prompt(step.state), game.prompt(state)
            following = self.steps[depth + 1]
            if isinstance(move, Left) and move.renamed and following.deed:
                asks = every_ask(game, step.state, before), every_ask(game, state, after)
                self._set(depth + 1, replace(following, deed=following.deed.reworded(*asks)))
            # Undo must not land on a result that nobody has announced, or a lobby that is done.
            if after.winners != before.winners or after.launch:
                self._forget_up_to(depth)

    def retitle(self, change: Callable[[tuple[str, ...]], tuple[str, ...]]) -> None:
        """Changes who held each game's title as it began, at every step."""
        for depth, step in self.steps.items():
            if (holders := change(step.plan.holders)) != step.plan.holders:
                has_them = hasattr(step.state, "holders")
                state = step.state.but(holders=holders) if has_them else step.state
                plan = replace(step.plan, holders=holders)
                self._set(depth, replace(step, plan=plan, state=state))

    def forget_before(self, stale: Callable[[Step], bool]) -> None:
        """Keeps undo from going back to an earlier step that is stale, or past one."""
        earlier = list(self.steps.items())[:-1]
        self._forget_up_to(max((depth for depth, step in earlier if stale(step)), default=-1))

    def mark(self, kind: str, *, banned: Cards = (), seconds: float = 0) -> None:
        """Adds a step for something outside the game, so that undo can reverse that too."""
        step = replace(self.step, banned=banned, extended=bool(seconds), seconds=seconds)
        self._push(step, Deed(kind))

    def replan(self, plan: Plan) -> None:
        """Undo can take this back but can go no further, lest a replay bring the old cards back."""
        self.forget_before(lambda _: True)
        self._push(replace(self.step, plan=plan, banned=(), extended=False), Deed("cards"))

    def pop(self) -> None:
        """Drops the newest step, unless it is the only one."""
        self.steps = dict(list(self.steps.items())[:-1]) or self.steps

    def _set(self, depth: int, step: Step) -> None:
        self.steps = self.steps | {depth: step}

    def _push(self, step: Step, deed: Deed | None) -> None:
        deed = deed and replace(deed, by=deed.by or self._actor)
        self._set(self.depth + 1, replace(step, deed=deed, expired=()))
        counted = [d for d, each in self.steps.items() if not (each.deed and each.deed.revises)]
        oldest = counted[-UNDO_STEPS] - 1 if len(counted) >= UNDO_STEPS else 0
        self._forget_up_to(max(oldest, self.depth - MOST_STEPS) - 1)

    def _forget_up_to(self, depth: int) -> None:
        self.steps = {kept: step for kept, step in self.steps.items() if kept > depth}


def _deed_of(move: Move, everyone: tuple[str, ...]) -> Deed | None:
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


def _is_already_so(move: Move, table: Table) -> bool:
    if isinstance(move, Joined):
        return table.find(move.player.name) is not None
    return isinstance(move, Left) and not table.find(move.name)


def _cannot_seat(move: Move, table: Table) -> bool:
    """Whether that table was full, or a successor's name belonged to someone else at it."""
    if isinstance(move, Left) and move.successor:
        return table.without(move.name).find(move.successor.name) is not None
    return isinstance(move, Joined) and len(table.players) >= MAX_PLAYERS
