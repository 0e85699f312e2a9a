"""Brings games saved in an earlier shape up to date."""

from typing import Any

import msgspec

from host.core.kit import Card
from host.games.two_some.state import COLOURS, QUIRK


def from_version_1(saved: dict[str, Any]) -> dict[str, Any]:
    """Version 1 kept its own pile, and listed the Quirks that were banned in mid-reveal."""
    state = dict(saved)
    pile, quirks = state.pop("pile"), state.pop("quirks")
    withdrawn = state.pop("withdrawn", ())
    banned = [quirk for quirk in quirks if quirk in withdrawn]
    # It could ban more than it had to spare, and a round needs two.
    spare = len(pile["stock"]) + len(pile["discards"]) + len(quirks) - len(COLOURS)
    retired = [msgspec.convert(quirk, Card).id for quirk in banned[:spare]]
    return state | {"piles": {QUIRK: pile}, "showing": quirks, "retired": retired}


def from_version_2(saved: dict[str, Any]) -> dict[str, Any]:
    """Version 2 could only make the round in progress the last."""
    state = dict(saved)
    if state.pop("closing", False):
        state["last_round"] = state["round"]
    return state
