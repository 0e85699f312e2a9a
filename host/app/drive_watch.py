"""Follows the drives while the host runs, so that a stick can be plugged in at any time."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from host.app.drives import Drive, DriveSettings, drives
from host.app.fault_log import log_quietly
from host.app.shelf import Shelf
from host.app.wording import label
from host.core.errors import UserError

LOOK_SECONDS = 2
RESTART_SECONDS = 8  # For the reason to be said first.
MOST_DECKS = 20  # More are somebody's documents, and not for reading out at a party.
MOST_NAMED = 2  # Of one drive's bad decks.

Stamps = dict[Path, tuple[int, int]]  # Each file's size and time.


class DriveWatch:
    def __init__(self, shelf: Shelf, settings: DriveSettings, say: Callable[[str], None]) -> None:
        self._shelf, self._settings, self._say = shelf, settings, say
        self._seen: dict[Drive, Stamps] = {}

    async def follow(self, restart: Callable[[], None]) -> None:
        """Settings are used from the start of a run, so new ones need another."""
        self._settings.have_worked = True
        while True:
            await self._follow_decks()
            if changed := await asyncio.to_thread(self._settings.take_new, self._say):
                self._say(label("new_settings", drive=changed[0].name))
                await asyncio.sleep(RESTART_SECONDS)
                return restart()
            await asyncio.sleep(LOOK_SECONDS)

    async def _follow_decks(self) -> None:
        before, self._seen = self._seen, await asyncio.to_thread(_look)
        for drive, files in before.items():
            if files != self._seen.get(drive):
                await self._shelf.give_back(files)
        for drive, files in self._seen.items():
            if files != before.get(drive):
                await self._read(drive, list(files))

    async def _read(self, drive: Drive, files: list[Path]) -> None:
        if len(files) > MOST_DECKS:
            self._say(label("too_many_decks", drive=drive.name, most=MOST_DECKS))
            return
        count, causes = 0, []
        for file in files:
            try:
                count += await self._shelf.borrow(file, drive.name)
            except UserError as error:
                log_quietly.warning("A deck on a drive is left out. %s", error)
                causes.append(drive.cause(error))
        # The boot drive is there at every start, when nobody wants to hear of it.
        if count and drive.is_stick:
            key = "read_card" if count == 1 else "read_cards"
            self._say(label(key, count=count, drive=drive.name))
        for cause in causes[:MOST_NAMED]:
            self._say(label("bad_deck", drive=drive.name, cause=cause))
        if len(causes) > MOST_NAMED:
            self._say(label("more_bad_decks", drive=drive.name))


def _look() -> dict[Drive, Stamps]:
    found: dict[Drive, Stamps] = {}
    for drive in drives():
        with suppress(OSError):  # It has just been pulled out.
            found[drive] = {f: (f.stat().st_size, f.stat().st_mtime_ns) for f in drive.decks()}
    return found
