"""Decks and settings on a USB stick or the card's boot drive. Both are only ever read."""

import asyncio
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from host.app.fault_log import log_quietly
from host.app.shelf import CardShelf
from host.app.wording import label
from host.config import Config, is_appliance
from host.core.errors import UserError
from host.core.text import fold, tidy
from host.decks import deck_files

# Notepad adds .txt to a name, and Windows then hides it.
SETTINGS_NAMES = ("config.toml", "config.toml.txt", "settings.toml", "settings.toml.txt")
MOST_SETTINGS_BYTES = 64 * 1024
LOOK_SECONDS = 2
RESTART_SECONDS = 8  # Long enough for the reason to be said first.
MOST_DECKS = 20  # More are somebody's documents, and not for reading out at a party.
MOST_BAD_DECKS_NAMED = 2

Stamps = dict[Path, tuple[int, int]]  # Each file's size and time.


class Drive(NamedTuple):
    folder: Path
    is_stick: bool

    @property
    def name(self) -> str:
        return label("stick" if self.is_stick else "boot")

    def settings(self) -> list[Path]:
        return [file for file in _inside(self.folder) if file.name.lower() in SETTINGS_NAMES]

    def decks(self) -> list[Path]:
        with suppress(UserError, OSError):  # The drive has just been pulled out.
            return [f for f in deck_files(self.folder) if f.name.lower() not in SETTINGS_NAMES]
        return []

    def cause(self, error: Exception) -> str:
        return tidy(str(error).replace(f"{self.folder}/", ""))


def drives() -> list[Drive]:
    """The boot drive's top is full of the system's files, so only our folder there counts."""
    if not is_appliance():
        return []
    boot, sticks = os.environ.get("PARTY_HOST_BOOT"), os.environ.get("PARTY_HOST_STICKS")
    found = [Drive(folder, False) for folder in _ours(Path(boot))] if boot else []
    for stick in _inside(Path(sticks)) if sticks else ():
        found += [Drive(folder, True) for folder in _ours(stick) or [stick]]
    return found


class DriveSettings:
    """The config, with each good settings file on a drive laid over it."""

    def __init__(self, load: Callable[[Sequence[Path]], Config]) -> None:
        self._load = load
        self._seen: set[bytes] = set()
        self._used: list[Path] = []
        self.config = self.plain = load(())
        self.warnings: list[str] = []
        self.taken_from = self.take_new(self.warnings.append)
        self.have_worked = False  # The host has started with them.

    def take_new(self, warn: Callable[[str], None]) -> list[Drive]:
        """Returns the drives with a file, not seen before, that changes the config."""
        changed = []
        for drive in drives():
            for file in drive.settings():
                try:
                    if self._take(file):
                        changed.append(drive)
                except UserError as error:
                    log_quietly.warning("Settings on a drive are left out. %s", error)
                    warn(label("bad_settings", drive=drive.name, cause=drive.cause(error)))
        return changed

    def give_up(self, error: Exception) -> bool:
        """Goes back to the plain config if the drives' settings may have stopped the start."""
        if self.have_worked or not self.taken_from:
            return False
        log_quietly.warning("It failed to start with a drive's settings.", exc_info=error)
        drive, self.config, self._used = self.taken_from[-1], self.plain, []
        cause = drive.cause(error) if isinstance(error, UserError) else label("cant_start")
        self.warnings.append(label("bad_settings", drive=drive.name, cause=cause))
        self.taken_from = []
        return True

    def _take(self, file: Path) -> bool:
        try:
            with file.open("rb") as opened:
                content = opened.read(MOST_SETTINGS_BYTES + 1)
        except OSError:
            content = os.fsencode(file)  # So that the fault is said once.
        if content in self._seen:
            return False
        self._seen.add(content)
        if len(content) > MOST_SETTINGS_BYTES:
            raise UserError(label("huge_settings", name=file.name))
        used = [*filter(Path.exists, self._used), file]
        try:
            # The saves and the models stay where they are, whatever a copied file says.
            config = replace(self._load(used), folders=self.plain.folders)
        except RecursionError:
            raise UserError(label("unreadable_settings", name=file.name)) from None
        before, self.config, self._used = self.config, config, used
        return config != before


class DriveWatch:
    """Follows the drives while the host runs, so that a stick can be plugged in at any time."""

    def __init__(
        self, shelf: CardShelf, settings: DriveSettings, say: Callable[[str], None]
    ) -> None:
        self._shelf, self._settings, self._say = shelf, settings, say
        self._seen: dict[Drive, Stamps] = {}

    async def follow(self, restart: Callable[[], None]) -> None:
        """Calls `restart` for new settings, since they are read only at the start of a run."""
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
            self._say(label("read_cards", count=count, drive=drive.name))
        for cause in causes[:MOST_BAD_DECKS_NAMED]:
            self._say(label("bad_deck", drive=drive.name, cause=cause))
        if len(causes) > MOST_BAD_DECKS_NAMED:
            self._say(label("more_bad_decks", drive=drive.name))


def _look() -> dict[Drive, Stamps]:
    found: dict[Drive, Stamps] = {}
    for drive in drives():
        with suppress(OSError):  # The drive has just been pulled out.
            found[drive] = {f: (f.stat().st_size, f.stat().st_mtime_ns) for f in drive.decks()}
    return found


def _ours(top: Path) -> list[Path]:
    return [each for each in _inside(top) if fold(each.name).replace(" ", "") == "partyhost"]


def _inside(folder: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(folder.iterdir())
    return []
