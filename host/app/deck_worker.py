"""Reads or checks one deck in a process of its own.

A large deck takes seconds to read, and a thread would take that time from the game and its sound.
An upload comes on standard input, so nothing is on disk until it has passed.
"""

import asyncio
import os
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from host.app.deck_check import DeckReport, check_deck
from host.app.wording import label
from host.core.errors import UserError
from host.decks.reader import Deck, load_deck

T = TypeVar("T")

NICENESS = 15
MOST_SECONDS = 600  # The largest deck is estimated to take a Pi a few minutes.


async def read_apart(path: Path) -> Deck:
    return await _ask("read", Deck, path, None)


async def check_apart(path: Path, data: bytes | None = None) -> DeckReport:
    """Checks the deck at `path`, or `data` as if it were there."""
    return await _ask("check", DeckReport, path, data)


async def _ask(job: str, result: type[T], path: Path, data: bytes | None) -> T:
    size = () if data is None else (str(len(data)),)
    worker = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", __name__, job, str(path), *size),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        start_new_session=True,  # Ctrl-C is for the host, which then ends it.
    )
    assert worker.stdin and worker.stdout
    try:
        async with asyncio.timeout(MOST_SECONDS):
            worker.stdin.write(data or b"")
            output = await worker.stdout.read()
            failed = await worker.wait()
    except TimeoutError:
        raise UserError(label("deck_too_slow", file=str(path))) from None
    finally:
        with suppress(ProcessLookupError):
            worker.kill()
        await worker.wait()
    if failed:
        raise UserError(label("deck_unchecked", file=str(path)))
    either: Any = result | str
    outcome: T | str = await asyncio.to_thread(msgspec.json.decode, output, type=either)
    if isinstance(outcome, str):
        raise UserError(outcome)
    return outcome


def _end_with_the_host() -> None:
    """The host holds standard input open until it dies, however it dies."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def main(job: str, path: str, size: str | None = None) -> None:
    os.nice(NICENESS)
    data = None if size is None else sys.stdin.buffer.read(int(size))
    threading.Thread(target=_end_with_the_host, daemon=True).start()
    try:
        outcome: object = (check_deck if job == "check" else load_deck)(Path(path), data=data)
    except UserError as error:
        outcome = os.fsencode(str(error)).decode(errors="replace")
    sys.stdout.buffer.write(msgspec.json.encode(outcome))


if __name__ == "__main__":
    main(*sys.argv[1:])
