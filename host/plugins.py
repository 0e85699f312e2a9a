"""Finds the installed games, by their entry points. Nothing else knows a game by name."""

import logging
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any, NamedTuple

from host.core.base_game import BaseGame
from host.core.spec import CardKind, Spec
from host.vetting import RESERVED, vet

log = logging.getLogger(__name__)

GROUP = "party_host.games"
OUR_PACKAGE = "host."


class Installed(NamedTuple):
    games: tuple[type[BaseGame[Any]], ...]  # In the order in which the lobby offers them.
    broken: tuple[str, ...]  # The names of those left out.
    causes: tuple[str, ...] = ()  # Why each of them is left out.

    @property
    def idle_sections(self) -> set[str]:
        """The sections that config.toml may hold for games that are left out."""
        in_use = RESERVED | {game.spec.section for game in self.games}
        return {name.replace("-", "_") for name in self.broken} - in_use


@cache
def installed() -> Installed:
    games: list[type[BaseGame[Any]]] = []
    broken, causes = [], []
    for entry in sorted(entry_points(group=GROUP), key=_is_third_party):
        try:
            game = entry.load()
            vet(game, [other.spec for other in games])
            games.append(game)
        except (Exception, SystemExit) as error:  # Anyone's code may raise anything.
            broken.append(entry.name)
            causes.append(f"{type(error).__name__}: {error}")
            log.warning("The game %s is left out: %s", entry.name, causes[-1])
    games.sort(key=_place)
    return Installed(tuple(games), tuple(broken), tuple(causes))


def _place(game: type[BaseGame[Any]]) -> tuple[bool, int, bool]:
    """Sorts our games first, then by the fewest players, then with games for pairs first."""
    is_ours = game.__module__.startswith(OUR_PACKAGE)
    return not is_ours, game.spec.min_players, not game.spec.in_pairs


def specs() -> tuple[Spec, ...]:
    return tuple(game.spec for game in installed().games)


def card_kinds() -> tuple[CardKind, ...]:
    """Every type of card. Games that name the same type share it, and the first describes it."""
    kinds: dict[str, CardKind] = {}
    for spec in specs():
        for kind in spec.cards:
            kinds.setdefault(kind.name, kind)
    return tuple(kinds.values())


def _is_third_party(entry: EntryPoint) -> tuple[bool, str]:
    return not entry.value.startswith(OUR_PACKAGE), entry.name
