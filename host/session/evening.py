"""One game after another, as a stack of whole states. Undo is a pop."""

from collections.abc import Mapping
from itertools import chain
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from host.core.base_game import BaseGame
from host.core.cards import Cards
from host.core.errors import UserError
from host.core.game import Game, GameState, PartyGame, Setup
from host.core.lines import Lines, Phrasebook
from host.core.moves import Answer, Joined, Left, Move
from host.core.prompts import Ask, Choice, Plan, Prompt
from host.core.table import MAX_PLAYERS, Table
from host.session.library import Library
from host.session.party import Party

line = Phrasebook("host")

UNDO_STEPS = 20
AGAIN = Choice("again", "Play again", ("again", "rematch", "yes", "play again"))
GOODNIGHT = Choice("goodnight", "Goodnight", ("goodnight", "no", "that's all"))


class Step(Struct, frozen=True):
    game: str
    number: int  # Of the game within the party, so that no two games share a key.
    plan: Plan
    state: Any
    # What the move that led here did outside the game, so that undo can reverse it.
    banned: Cards = ()
    extended: bool = False
    version: int = 1  # Of the state's shape.


class Games(Struct, frozen=True):
    lobby: Game[Any]
    offered: Mapping[str, PartyGame[Any]]

    def named(self, name: str) -> Game[Any]:
        return self.lobby if name == self.lobby.name else self.offered[name]

    def decode(self, party: bytes, steps: list[bytes]) -> tuple[Party, list[Step]]:
        def typed(step: Step) -> Step:
            game = self.named(step.game)
            saved, version = step.state, step.version
            if isinstance(game, BaseGame) and version < game.spec.version:
                saved, version = game.migrate(saved, version), game.spec.version
            state = msgspec.convert(saved, game.state_type, str_keys=True)
            return replace(step, state=state, version=version)

        decoded = [typed(msgspec.json.decode(step, type=Step)) for step in steps]
        self.named(decoded[-1].game).prompt(decoded[-1].state)  # It must be playable too.
        return msgspec.json.decode(party, type=Party), decoded


class Evening:
    def __init__(
        self, games: Games, library: Library, party: Party, steps: list[Step], *, encores: bool
    ) -> None:
        self.games, self.party = games, party
        self._library, self._encores = library, encores
        self._steps = dict(enumerate(steps))
        self._saved: dict[int, Step] = {}
        self._prompt: tuple[Step, Prompt] | None = None

    @property
    def step(self) -> Step:
        return self._steps[self._depth]

    @property
    def state(self) -> GameState:
        state: GameState = self.step.state
        return state

    @property
    def game(self) -> Game[Any]:
        return self.games.named(self.step.game)

    @property
    def in_lobby(self) -> bool:
        return self.game is self.games.lobby

    @property
    def prompt(self) -> Prompt:
        if self._prompt is None or self._prompt[0] is not self.step:
            self._prompt = self.step, self._with_encore(self.game.prompt(self.state))
        return self._prompt[1]

    def open(self, plan: Plan) -> Lines:
        """Goes to the lobby, which asks whatever the plan leaves open."""
        self._push(self._started(self.games.lobby, Setup(plan)))
        return self._launched()

    def launch(self, plan: Plan) -> Lines:
        """Starts the plan's game with no questions. Raises UserError if cards are short."""
        game = self.games.offered[plan.game or ""]
        plan = replace(plan, way=plan.way or _suggested_way(game, plan.table))
        cards = self._library.deal(game, plan, self.party, self._next_seed)
        step = self._started(game, Setup(plan, cards))
        if self._steps and self.in_lobby:
            self._steps[self._depth] = step  # Undo then goes back to the lobby's last question.
        else:
            self._push(step)
        return self.prompt.news

    def play(self, move: Move, *, undoable: bool) -> Lines | None:
        """The news, or None if the move means nothing now."""
        if isinstance(move, Answer) and move.ask.kind == "again":
            return self._encore(move.choice)
        state = self.game.apply(self.state, move)
        if state is None:
            return None
        if undoable and state.but(news=()) != self.state.but(news=()):
            self._push(replace(self.step, state=state, banned=(), extended=False))
        else:
            self._steps[self._depth] = replace(self.step, state=state)
        return self._launched()

    def backdate(self, move: Move) -> None:
        """Plays a move in every earlier state, so that undo can't take it back."""
        for depth, step in list(self._steps.items())[:-1]:
            game = self.games.named(step.game)
            table = step.state.table
            full = len(table.players) >= MAX_PLAYERS
            if isinstance(move, Joined) and (full or table.find(move.player.name)):
                continue
            if isinstance(move, Left) and not table.find(move.name):
                continue
            state = game.apply(step.state, move)
            self._steps[depth] = replace(step, state=state)
            if game.prompt(state).winners != game.prompt(step.state).winners:
                # Undo would land on a result that nobody has announced.
                self._steps = {d: kept for d, kept in self._steps.items() if d > depth}

    def mark(self, *, banned: Cards = (), extended: bool = False) -> None:
        self._push(replace(self.step, banned=banned, extended=extended))

    def foresee(self, answer: Answer) -> Prompt | None:
        state = None if answer.ask.kind == "again" else self.game.apply(self.state, answer)
        return state and self.game.prompt(state)

    def undo(self) -> Step | None:
        """The step that was taken back."""
        return self._steps.pop(self._depth) if len(self._steps) > 1 else None

    def unsaved(self) -> tuple[dict[int, bytes], range]:
        steps = self._steps.items()
        changed = {d: msgspec.json.encode(s) for d, s in steps if self._saved.get(d) is not s}
        return changed, range(min(self._steps), self._depth + 1)

    def mark_saved(self) -> None:
        self._saved = dict(self._steps)

    @property
    def _depth(self) -> int:
        return max(self._steps, default=-1)

    @property
    def _next_seed(self) -> str:
        return f"{self.party.seed}:{self.party.games_started}"

    def _push(self, step: Step) -> None:
        self._steps[self._depth + 1] = step
        self._steps.pop(self._depth - UNDO_STEPS - 1, None)

    def _started(self, game: Game[Any], setup: Setup) -> Step:
        state = game.start(setup, self._next_seed)
        self.party.games_started += 1
        version = game.spec.version if isinstance(game, BaseGame) else 1
        return Step(game.name, self.party.games_started, setup.plan, state, version=version)

    def _launched(self) -> Lines:
        news, plan = self.prompt.news, self.prompt.launch
        if plan is None:
            return news
        try:
            return news + self.launch(plan)
        except UserError as error:
            lobby = self._started(self.games.lobby, Setup(Plan(plan.table)))
            self._steps[self._depth] = lobby
            return (*news, line("refusal", reason=str(error)))

    def _with_encore(self, prompt: Prompt) -> Prompt:
        if prompt.winners is None or not self._encores:
            return prompt
        table = self.state.table
        others = [
            Choice(game.name, game.title, (*game.phrases, "the other game"))
            for game in self.games.offered.values()
            if game is not self.game and len(table.players) >= game.min_players
        ]
        titles = " or ".join(other.label for other in others)
        call = line("call_again_or", others=titles) if others else line("call_again")
        ask = Ask(
            "again", "again", table.names, line("again"), (AGAIN, *others, GOODNIGHT), call=(call,)
        )
        return prompt.but(asks=(ask,), skippable=False)

    def _encore(self, choice: str) -> Lines:
        """One word is enough: the same seats, way and rating, and fresh cards."""
        table, rating = _partners_together(self.state.table, self.prompt), self.state.rating
        if choice == AGAIN.id:
            return self.open(Plan(table, self.step.game, self.step.plan.way, rating))
        way = _suggested_way(self.games.offered[choice], table)
        return self.open(Plan(table, choice, way, rating))


def _suggested_way(game: PartyGame[Any], table: Table) -> str | None:
    return next((way.id for way in game.ways(table)), None)


def _partners_together(table: Table, ending: Prompt) -> Table:
    """Neighbours pair up, so pairs sit first, and nobody's leaving splits another couple."""
    players = {player.name: player for player in table.players}
    groups = [[players.pop(n) for n in score.who if n in players] for score in ending.scores]
    groups.sort(key=lambda group: (len(group) != 2, -len(group)))
    return replace(table, players=(*chain(*groups), *players.values()))
