"""Writes the party whenever it differs from what is on disk, and reads back what can be played."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from host.core.base_game import BaseGame
from host.core.cards import CardType
from host.core.dealt import DealtState
from host.core.game import Game, GameState
from host.core.lines import Lines
from host.core.moves import Answer, Move, TimeUp
from host.core.people import first_id
from host.session.games import Games, standing_asks
from host.session.moves.editing import EditableHistory
from host.session.output.script import Script
from host.session.ports import Ports
from host.session.state import Clocks
from host.session.state.party import Keeper, Party
from host.session.state.steps import Step, Steps
from host.session.wording import label

log = logging.getLogger(__name__)

CHECKPOINT_SECONDS = 5.0  # A running timer gains at most this from a pulled plug.


class Saved(NamedTuple):
    party: Party
    steps: Steps
    went_back: bool  # The newest state could not be played.


class Saver:
    def __init__(
        self,
        history: EditableHistory,
        clocks: Clocks,
        script: Script,
        ports: Ports,
        keepers: Sequence[Keeper],
    ) -> None:
        self._history, self._clocks, self._script = history, clocks, script
        self._ports, self._keepers = ports, keepers
        self._party: Party | None = None
        self._steps: Steps = {}
        self._on_disk: Steps = {}
        self._checkpoint = CHECKPOINT_SECONDS

    @property
    def deadline(self) -> float | None:
        return self._checkpoint if self._clocks.ticking else None

    def load(self) -> Saved | None:
        games, check = self._history.games, self._script.check
        return self._ports.journal.load(lambda party, steps: decode(games, party, steps, check))

    def restore(self, party: Party, steps: Steps) -> None:
        self._history.rewind(steps)
        for keeper in self._keepers:
            keeper.restore(party)

    def gather(self) -> Party:
        party = Party("")
        for keeper in self._keepers:
            party = keeper.save(party)
        return party

    def save(self) -> None:
        """A ticking clock always differs, so by itself it is saved only at checkpoints."""
        party = compared = self.gather()
        last, ticking = self._party, self._clocks.ticking
        if last and ticking and all(t <= last.clocks.get(k, t) for k, t in party.clocks.items()):
            compared = replace(party, clocks=last.clocks)
        is_due = ticking and self._clocks.now >= self._checkpoint
        if is_due or (compared, self._history.steps) != (last, self._steps):
            self._write(party)

    def close(self) -> None:
        self._write(replace(self.gather(), closed=self._history.over))

    def keep_copy(self) -> None:
        """Copies the save before another party replaces it, and tells the owner where to."""
        if copy := self._ports.journal.keep_copy():
            self._ports.hint(label("previous_kept", file=str(copy)))

    def _write(self, party: Party) -> None:
        steps, encode = self._history.steps, msgspec.json.encode
        self._party, self._steps = party, steps
        self._checkpoint = self._clocks.now + CHECKPOINT_SECONDS
        rows = {d: encode(step) for d, step in steps.items() if step is not self._on_disk.get(d)}
        if self._ports.journal.save(encode(party), rows, range(min(steps), max(steps) + 1)):
            self._on_disk = steps


def decode(
    games: Games, party: bytes, rows: list[bytes], check_wording: Callable[[Lines], None]
) -> Saved:
    """Raises ValueError if no state can be played."""
    steps: list[Step] = []
    went_back = False
    for row in reversed(rows):
        try:
            step = _typed(games, msgspec.json.decode(row, type=Step))
            if not steps:
                _try_out(games, step, check_wording)
            steps.insert(0, step)
        except Exception as error:  # A game may raise anything at a state that it didn't make.
            log.warning("A saved state can't be played: %s: %s", type(error).__name__, error)
            if steps:
                break
            went_back = True
    if not steps:
        raise ValueError("none of its states can be played")
    return Saved(_party(party), dict(enumerate(steps)), went_back)


def _party(row: bytes) -> Party:
    party = msgspec.json.decode(row, type=Party)
    if "people" in msgspec.json.decode(row):
        return party
    # Formats 1 and 2 held names where this one holds ids.
    names = (*party.seats.values(), *(name for winners in party.wins.values() for name in winners))
    return replace(
        party,
        people={first_id(name): name for name in names},
        seats={token: first_id(name) for token, name in party.seats.items()},
        wins={number: tuple(map(first_id, winners)) for number, winners in party.wins.items()},
    )


def _typed(games: Games, step: Step) -> Step:
    game, saved, version = games.named(step.game), step.state, step.version
    if isinstance(game, BaseGame) and version < game.spec.version:
        saved, version = game.migrate(saved, version), game.spec.version
    if unknown := saved.keys() - game.state_type.__struct_fields__:
        raise ValueError(f"it has an unknown field, {unknown.pop()}")
    state = msgspec.convert(saved, game.state_type, str_keys=True)
    if not state.table.adds_up:
        raise ValueError("its seats and teams don't agree")
    if isinstance(game, BaseGame) and (strays := _types_with_no_pile(game, state)):
        raise ValueError(f"it has no pile for a card of type {strays.pop()}")
    return replace(step, state=state, version=version)


def _types_with_no_pile(game: BaseGame[Any], state: DealtState) -> set[CardType]:
    """A card of such a type fails only when it is discarded, long after the last good state."""
    piled = (card for pile in state.piles.values() for card in (*pile.stock, *pile.discards))
    return {card.type for card in (*piled, *game.held(state))} - state.piles.keys()


def _try_out(games: Games, step: Step, check_wording: Callable[[Lines], None]) -> None:
    """Raises unless the state can be shown, and some move gets past it."""
    game, state = games.named(step.game), step.state
    prompt = game.prompt(state)
    standing_asks(game, state)
    calls = (line for ask in prompt.asks for line in (ask.text, *(ask.call or ())))
    check_wording((*prompt.lines, *calls))
    if any(not ask.optional and not ask.choices for ask in prompt.asks):
        raise ValueError("it waits for an answer that has no choices")
    moves: list[Move] = [Answer(ask, choice.id) for ask in prompt.asks for choice in ask.choices]
    moves += [TimeUp(timer.name) for timer in prompt.timers]
    if prompt.winners is None and not any(_gets_past(game, state, move) for move in moves):
        raise ValueError("no move gets past it")


def _gets_past(game: Game[Any], state: GameState, move: Move) -> bool:
    with suppress(Exception):
        return game.prompt(game.apply(state, move)) is not None
    return False
