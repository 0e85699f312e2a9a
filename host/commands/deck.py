"""`party-host deck check`: shows how a deck file is read, and what is wrong with it."""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from host.core.cards import CARD_TYPES, RATINGS, Cards, of_type
from host.decks import load_deck
from host.decks.findings import findings


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    check = actions.add_parser("check", help="read a deck and report its faults")
    check.add_argument("file", type=Path, metavar="FILE", help=".txt, .csv, .tsv, .xlsx or .toml")
    check.add_argument("--type", choices=CARD_TYPES, help="for cards that don't name their type")
    check.add_argument("--json", action="store_true", help="print the cards as JSON")


def run(args: argparse.Namespace) -> int:
    deck = load_deck(args.file, given_type=args.type)
    if args.json:
        cards = [{"type": c.type, "text": c.text, "rating": c.rating} for c in deck.cards]
        print(json.dumps({"cards": cards}))
    else:
        print(f"{args.file}: {len(deck.cards)} card{'s' * (len(deck.cards) != 1)}")
        print(*_counts(deck.cards), sep="\n")
    report = sys.stderr if args.json else sys.stdout
    for note in deck.notes:
        print(f"Note: {note}", file=report)
    for finding in findings(deck):
        print(f"Warning: {finding}", file=report)
    return 0


def _counts(cards: Cards) -> Iterator[str]:
    for card_type in CARD_TYPES:
        if counts := Counter(card.rating for card in of_type(cards, card_type)):
            listed = ", ".join(f"{counts[rating]} {rating}" for rating in RATINGS if counts[rating])
            yield f"  {card_type}: {listed}"
