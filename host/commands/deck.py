"""`party-host deck check`: shows how a deck file is read and said, and what is wrong with it."""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from host.app.deck_check import DeckReport, check_deck
from host.core.cards import RATINGS
from host.decks.reader import SUFFIXES
from host.plugins import card_kinds


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    check = actions.add_parser("check", help="read a deck and report its faults")
    check.add_argument("file", type=Path, metavar="FILE", help=", ".join(SUFFIXES))
    types = [kind.name for kind in card_kinds()]
    check.add_argument("--type", choices=types, help="for cards that don't name their type")
    check.add_argument("--json", action="store_true", help="print the cards as JSON")


def run(args: argparse.Namespace) -> int:
    report = check_deck(args.file, args.type)
    if args.json:
        cards = [
            {"type": c.card.type, "text": c.card.text, "rating": c.card.rating, "spoken": c.spoken}
            | ({"children": True} if c.card.children else {})
            for c in report.cards
        ]
        print(json.dumps({"cards": cards}))
    else:
        print(f"{args.file}: {len(report.cards)} card{'s' * (len(report.cards) != 1)}")
        print(*_counts(report), *_rewordings(report), sep="\n")
    remarks = sys.stderr if args.json else sys.stdout
    for note in report.notes:
        print(f"Note: {note}", file=remarks)
    for warning in report.warnings:
        print(f"Warning: {warning}", file=remarks)
    return 0


def _counts(report: DeckReport) -> Iterator[str]:
    for kind in card_kinds():
        if counts := Counter(c.card.rating for c in report.cards if c.card.type == kind.name):
            listed = ", ".join(f"{counts[rating]} {rating}" for rating in RATINGS if counts[rating])
            marked = sum(c.card.children for c in report.cards if c.card.type == kind.name)
            yield f"  {kind.name}: {listed}" + f"; {marked} for children" * bool(marked)


def _rewordings(report: DeckReport) -> Iterator[str]:
    for checked in report.cards:
        if checked.spoken != checked.card.text.replace("’", "'"):
            yield f"Said: {checked.place}: {checked.spoken}"
