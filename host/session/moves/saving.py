"""Writes the party whenever it differs from what is on disk, and reads back what can be played."""

import logging
from collections.abc import Callable, Mapping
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
from host.core.storage import Journal
from host.session.games import Games, standing_asks
from host.session.state.party import Party
from host.session.state.steps import Step

log = logging.getLogger(__name__)

CHECKPOINT_SECONDS = 5.0  # The most that a running timer gains from a pulled plug.


class Saved(NamedTuple):
    party: Party
    steps: dict[int, Step]
    went_back: bool  # The newest state could not be played.


class Saver:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._party: Party | None = None
        self._steps: dict[int, Step] = {}
        self._on_disk: dict[int, Step] = {}
        self._saved_at = 0.0

    @property
    def checkpoint(self) -> float:
        return self._saved_at + CHECKPOINT_SECONDS

    def load(self, games: Games, check_wording: Callable[[Lines], None]) -> Saved | None:
        return self._journal.load(lambda party, steps: decode(games, party, steps, check_wording))

    def keep(self, party: Party, steps: Mapping[int, Step], now: float, *, ticking: bool) -> None:
        """A ticking clock always differs, so by itself it is saved only at checkpoints."""
        compared = party
        if self._party and ticking and now < self.checkpoint:
            grown = any(left > self._party.clocks.get(k, left) for k, left in party.clocks.items())
            compared = party if grown else replace(party, clocks=self._party.clocks)
        same_steps = len(steps) == len(self._steps) and not _changed(steps, self._steps)
        if compared == self._party and same_steps and not (ticking and now >= self.checkpoint):
            return
        self._party, self._steps, self._saved_at = party, dict(steps), now
        encoded = {d: msgspec.json.encode(s) for d, s in _changed(steps, self._on_disk).items()}
        if self._journal.save(
            msgspec.json.encode(party), encoded, range(min(steps), max(steps) + 1)
        ):
            self._on_disk = dict(steps)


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


def _changed(steps: Mapping[int, Step], known: Mapping[int, Step]) -> dict[int, Step]:
    return {depth: step for depth, step in steps.items() if known.get(depth) is not step}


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
    """Such a card fails only when it is discarded, and by then no earlier state is any better."""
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
