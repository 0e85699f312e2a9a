"""Checks one deck in a process of its own, and prints the outcome as JSON.

A large deck takes seconds to read, and a thread would take that time from the game and its sound.
"""

import os
import sys
from pathlib import Path

import msgspec

from host.app.deck_check import check_deck
from host.core.errors import UserError

NICENESS = 15


def main(path: str) -> None:
    os.nice(NICENESS)
    try:
        outcome: object = check_deck(Path(path))
    except UserError as error:
        outcome = str(error)
    sys.stdout.buffer.write(msgspec.json.encode(outcome))


if __name__ == "__main__":
    main(sys.argv[1])
