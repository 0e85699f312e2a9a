"""Finds a moment of a real game by playing, so that nothing has to know which game has it."""

import logging
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random
from typing import Any

from host.core.errors import UserError
from host.core.prompts import Ask
from host.plugins import specs
from host.testing.driver import NAMES, Driver

log = logging.getLogger(__name__)

MOVES_TRIED = 60
# In the first pass every answer is the first choice. Later ones wander, to reach the byways.
PASSES = 4
OPTIONAL_SHARE = 0.7  # Of the optional asks, those that a wandering pass answers.

Route = tuple[int, str | None, Sequence[str], str | None]  # The pass, game, players and way.
# The kinds of ask on each route that was played to its end, so that no search repeats a dead end.
_kinds_met: dict[str, set[str]] = {}


def table_at(kind: str, players: Sequence[str] = NAMES[:4], **options: Any) -> Driver:
    """A table with a microphone, at which the host is listening for an ask of that kind."""
    seen: set[str] = set()
    for route in _routes(players):
        key = repr((route, players, options | {"encoder": None}))  # A route uses only keywords.
        met = _kinds_met.get(key)
        if met is None or kind in met:
            met = set()
            if table := _follow(route, partial(_is_kind, kind, met), players, options):
                return table
            _kinds_met[key] = met
        seen |= met
    raise UserError(f"No game asks '{kind}' aloud. The kinds are: {', '.join(sorted(seen))}.")


def find_table(
    wanted: Callable[[Driver, Ask], bool], players: Sequence[str] = NAMES[:4], **options: Any
) -> Driver | None:
    """Plays each game and way until the host listens for an ask that is `wanted`."""
    tables = (_follow(route, wanted, players, options) for route in _routes(players))
    return next(filter(None, tables), None)


def _is_kind(kind: str, met: set[str], _: Driver, ask: Ask) -> bool:
    met.add(ask.kind)
    return ask.kind == kind


def _follow(
    route: Route,
    wanted: Callable[[Driver, Ask], bool],
    players: Sequence[str],
    options: dict[str, Any],
) -> Driver | None:
    attempt, game, seated, way = route
    try:
        table = Driver(game, seated, way=way, microphone=True, **options)
        if _reaches(table, wanted, Random(attempt) if attempt else None, players):
            return table
        table.close()
    except Exception as error:  # Anyone's code may raise anything.
        if game is None:
            raise
        log.warning("The game %s failed: %s: %s", game, type(error).__name__, error)
    return None


def _routes(players: Sequence[str]) -> Iterator[Route]:
    return ((attempt, *opening) for attempt in range(PASSES) for opening in _openings(players))


def _openings(players: Sequence[str]) -> Iterator[tuple[str | None, Sequence[str], str | None]]:
    yield None, (), None
    fitting = [spec for spec in specs() if len(players) >= spec.min_players]
    for spec in fitting:
        yield spec.name, players, None
    for spec in fitting:
        yield spec.name, (), None
        for way in spec.ways:
            yield spec.name, players, way.id


def _reaches(
    table: Driver, wanted: Callable[[Driver, Ask], bool], rng: Random | None, players: Sequence[str]
) -> bool:
    for _ in range(MOVES_TRIED):
        ask, history = table.parts.modes.spoken, table.parts.history
        if ask and wanted(table, ask):
            return True
        if history.over or (not table.names and not history.in_lobby):
            break
        _move_on(table, ask, rng, players)
    return False


def _move_on(table: Driver, ask: Ask | None, rng: Random | None, players: Sequence[str]) -> None:
    seated, deadline = table.state.table.names, table.session.next_deadline
    if ask and ask.takes_name and len(seated) < len(players):
        table.say(players[len(seated)])
    elif ask and not seated and any(choice.id == str(len(players)) for choice in ask.choices):
        table.say(str(len(players)))
    elif ask and ask.optional and rng and table.listening and rng.random() < OPTIONAL_SHARE:
        table.say(rng.choice(table.listening["choices"])["phrases"][0])
    elif table.prompt.timers and deadline is not None:
        table.wait(min(timer.seconds for timer in table.prompt.timers))
    else:
        table.advance(rng)
