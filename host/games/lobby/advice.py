"""Which game suits the table that the host has been told about, and why."""

from typing import NamedTuple

from host.core.lines import Lines
from host.core.prompts import Choice
from host.core.spec import Spec
from host.games.lobby.menu import Menu, sentence
from host.games.lobby.roster import BIG_TABLE, TWO_TEAMS
from host.games.lobby.state import keywords, line

UNACQUAINTED = ("colleagues", "strangers")
COMPANIES = (*UNACQUAINTED, "hurried")


class Advice(NamedTuple):
    game: Spec | None
    lines: Lines


def advice(menu: Menu, count: int | None, company: str = "", *, children: bool = False) -> Advice:
    fitting = menu.seating(count or TWO_TEAMS)
    if not fitting:
        return Advice(None, (line("nothing_suits", count=count or TWO_TEAMS),))
    in_pairs = next((spec for spec in fitting if spec.in_pairs), None)
    other = next((spec for spec in fitting if not spec.in_pairs), None)
    reason, wants_pairs = _reason(count, company, children)
    game = in_pairs if wants_pairs else other
    if game is None:
        game = fitting[0]
        return Advice(game, (line("suits", title=game.title), sentence(menu.pitch(game.name))))
    lines: Lines = (line(f"suits_{reason}", title=game.title, count=count or 0),)
    if other and reason in ("couple", "anyone"):
        lines += (line(f"also_suits_{reason}", title=other.title),)
    return Advice(game, lines)


def companies(menu: Menu, game: str | None) -> tuple[Choice, ...]:
    """Ways for a table to describe itself. Once the game is chosen, they only get a reply."""
    return tuple(
        Choice(id, "", keywords[id], taught=False, reply=_remark(menu, game, id) if game else ())
        for id in COMPANIES
    )


def _reason(count: int | None, company: str, children: bool) -> tuple[str, bool]:
    """What matters most about the table, and whether that calls for a game in pairs."""
    if company:
        return company, company not in UNACQUAINTED
    if count and count % 2:
        return "big_odd" if count >= BIG_TABLE else "odd", False
    if children:
        return "children", True
    if count is None:
        return "anyone", True
    return "couple" if count < TWO_TEAMS else "big" if count >= BIG_TABLE else "even", True


def _remark(menu: Menu, game: str, company: str) -> Lines:
    if company not in UNACQUAINTED:
        return (line("any_length"),)
    better = advice(menu, None, company).game
    if menu.in_pairs(game) and better and not better.in_pairs:
        return (line("guesswork", title=better.title),)
    return (line("well_chosen"),)
