"""Changes each bit of a saved state in turn, and sees what the host does at its next start.

    python -m benchmarks.bit_flips [EVERY]

Today's saves have checksums, which catch every such change. So this takes them off, as in format 1,
and leaves the session to cope by itself.
"""

import logging
import sqlite3
import sys
from collections import Counter
from contextlib import closing, suppress
from random import Random

from host.core.errors import Refused
from host.testing import Driver, numbered_cards

MOVES_BEFORE, MOVES_AFTER = 5, 6
CARDS = {"quirk": 6, "question": 6, "challenge": 12, "action": 12, "trophy": 12}


def outcomes(game, every=1):
    cards = tuple(card for kind, count in CARDS.items() for card in numbered_cards(kind, count))
    table = Driver(game, cards=cards, safety_net=True)
    for _ in range(MOVES_BEFORE):
        table.advance(Random(1))
    with closing(sqlite3.connect(table.data / "party.db")) as saved:
        (party,) = saved.execute("SELECT json FROM party").fetchone()
        (state,) = saved.execute("SELECT json FROM states ORDER BY depth DESC").fetchone()
    counts = Counter()
    for bit in range(0, 8 * len(state), every):
        flipped = (int.from_bytes(state) ^ 1 << bit).to_bytes(len(state))
        counts[_outcome(table, party, flipped)] += 1
    return counts


def _outcome(table, party, state):
    table.journal.erase()
    table.journal.troubles.clear()
    table.journal.save(party, {0: state}, range(1))
    table.journal.close()
    with closing(sqlite3.connect(table.data / "party.db")) as saved:
        saved.execute("PRAGMA user_version = 1")
    table.events.clear()
    table.restart()
    if "damaged" in table.journal.troubles:
        return "set aside"
    state = table.state
    for _ in range(MOVES_AFTER):
        with suppress(Refused):
            table.advance()
    return "plays" if table.state != state or table.view().winners else "stalls"


if __name__ == "__main__":
    logging.disable()
    for name in ("two-some", "mixed-company"):
        print(name, dict(outcomes(name, *map(int, sys.argv[1:]))))
