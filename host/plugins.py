"""Finds the installed games, by their entry points. Nothing else knows a game by name."""

import logging
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any, NamedTuple

from host.core.base_game import BaseGame
from host.core.spec import CardKind, Spec
from host.core.wording import read_lines

log = logging.getLogger(__name__)

GROUP = "party_host.games"
OUR_PACKAGE = "host."
# Sections of config.toml, and books of lines.
RESERVED = {"party", "speech", "web", "buttons", "folders", "host", "kit", "lobby"}


class Installed(NamedTuple):
    games: tuple[type[BaseGame[Any]], ...]  # Our own first, then those that seat the fewest.
    broken: tuple[str, ...]  # The names of those left out.


@cache
def installed() -> Installed:
    games: list[type[BaseGame[Any]]] = []
    broken = []
    for entry in sorted(entry_points(group=GROUP), key=_is_third_party):
        try:
            games.append(_checked(entry.load(), [game.spec for game in games]))
        except (Exception, SystemExit) as error:  # Anyone's code may raise anything.
            log.warning("The game %s is left out: %s: %s", entry.name, type(error).__name__, error)
            broken.append(entry.name)
    games.sort(
        key=lambda game: (not game.__module__.startswith(OUR_PACKAGE), game.spec.min_players)
    )
    return Installed(tuple(games), tuple(broken))


def specs() -> tuple[Spec, ...]:
    return tuple(game.spec for game in installed().games)


def card_kinds() -> tuple[CardKind, ...]:
    """Games that name the same type share its cards, and the first one describes it."""
    kinds: dict[str, CardKind] = {}
    for spec in specs():
        for kind in spec.cards:
            kinds.setdefault(kind.name, kind)
    return tuple(kinds.values())


def _is_third_party(entry: EntryPoint) -> tuple[bool, str]:
    return not entry.module.startswith(OUR_PACKAGE), entry.name


def _checked(game: Any, others: list[Spec]) -> type[BaseGame[Any]]:
    if not (isinstance(game, type) and issubclass(game, BaseGame)):
        raise TypeError("its entry point must name a subclass of BaseGame")
    spec = game.spec
    if not spec.cards:
        raise ValueError("its spec names no type of card")
    taken = {name for other in others for name in (other.section, other.folder.name)}
    if clash := {spec.section, spec.folder.name} & (taken | RESERVED):
        raise ValueError(f"the name {clash.pop()} is taken")
    read_lines(spec.folder / "lines.toml")
    game()
    return game
