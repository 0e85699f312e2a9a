"""Checks one deck in a process of its own, and prints the outcome as JSON.

A large deck takes seconds to read, and a thread would take that time from the game and its sound.
"""

import os
import sys
from pathlib import Path

import msgspec

from host.app.deck_check import CheckedCard, DeckReport, check_deck
from host.core.errors import UserError
from host.decks import load_deck

NICENESS = 15


def _cards_only(path: Path) -> DeckReport:
    """Most of a check's time goes on how each card is said."""
    return DeckReport(tuple(CheckedCard(card, "", "") for card in load_deck(path).cards), (), ())


def main(path: str, *flags: str) -> None:
    os.nice(NICENESS)
    try:
        outcome: object = (_cards_only if "--cards-only" in flags else check_deck)(Path(path))
    except UserError as error:
        outcome = str(error)
    sys.stdout.buffer.write(msgspec.json.encode(outcome))


if __name__ == "__main__":
    main(*sys.argv[1:])
