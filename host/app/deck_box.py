"""The decks in the data folder, as the owner's panel lists, adds, previews and removes them."""

import asyncio
import hashlib
import os
import shutil
import tempfile
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from msgspec.structs import replace

from host.app import wording
from host.app.deck_worker import check_apart
from host.app.shelf import Shelf
from host.core.cards import CardType, Rating, within
from host.core.errors import UserError
from host.core.text import tidy
from host.decks import labels
from host.decks.entries import MAX_BYTES, TOO_BIG, quoted
from host.decks.reader import SUFFIXES, UNKNOWN_KIND
from host.plugins import card_kinds
from host.remotes.web.panel import CardCount, CardSample, DeckEntry, DeckList, DeckPreview
from host.remotes.web.replies import Rejected

if TYPE_CHECKING:
    from host.app.deck_check import DeckReport

MAX_UPLOADS = 50
MOST_SHOWN = 50  # Cards, and warnings.
LONGEST_NAME = 100
UPLOAD = "upload-"
DRAFT = ".draft"  # One name for all, so the next upload clears what a power cut left.
ADULT_WORD = "spicy"  # Like the name that it stands for, it is no rating, but looks adult.
CONSONANTS = str.maketrans("0123456789abcdef", "bcdfghjklmnpqrtv")  # So a digest spells no hint.


class DeckBox:
    most_bytes = MAX_BYTES

    def __init__(self, data: Path, shelf: Shelf) -> None:
        self._data, self._folder, self._shelf = data, data / "decks", shelf
        self._turn = asyncio.Lock()

    def too_big(self, name: str) -> str:
        return f"{_title(name)} {TOO_BIG}"

    async def listed(self) -> DeckList:
        async with self._working():
            return DeckList(tuple(map(self._entry, self._every_file)))

    async def add(
        self, name: str, data: bytes, card_type: CardType | None, limit: Rating
    ) -> DeckPreview:
        """It replaces any deck of the same name, once it has passed its check."""
        name = _title(name)
        async with self._working():
            path = self._folder / _file_name(name, data, card_type)
            others = [file for file in self._shelf.files if file != path]
            older = [file for file in others if self._entry(file).name == name]
            if sum(_is_upload(file) and file not in older for file in others) >= MAX_UPLOADS:
                raise UserError(f"The host keeps {MAX_UPLOADS} uploaded decks at most. Remove one.")
            report = await _checked(path, name, data)
            await asyncio.to_thread(_store, path, name, data)
            await self._shelf.change({path: tuple(each.card for each in report.cards)})
            for file in older:
                await self._remove(file)
            return replace(await self._preview(path, report, limit), replaced=bool(older))

    async def preview(self, deck_id: str, limit: Rating) -> DeckPreview:
        async with self._working():
            path = self._find(deck_id)
            return await self._preview(path, await _checked(path, self._entry(path).name), limit)

    async def remove(self, deck_id: str) -> None:
        async with self._working():
            if drive := self._shelf.borrowed.get(path := self._find(deck_id)):
                raise Rejected(409, "on_a_drive", wording.label("on_a_drive", drive=drive))
            await self._remove(path)

    @property
    def _every_file(self) -> list[Path]:
        return [*self._shelf.files, *self._shelf.borrowed]

    @asynccontextmanager
    async def _working(self) -> AsyncIterator[None]:
        async with self._turn:
            try:
                yield
            except UserError as error:
                raise Rejected(422, "bad_deck", str(error)) from None
            except OSError as error:
                message = f"The host can't change its decks: {error.strerror}."
                raise Rejected(409, "disk_fault", message) from None

    async def _preview(self, path: Path, report: "DeckReport", limit: Rating) -> DeckPreview:
        return await asyncio.to_thread(_previewed, self._entry(path), report, limit)

    async def _remove(self, path: Path) -> None:
        await asyncio.to_thread(self._put_away, path)
        await self._shelf.change({path: ()})

    def _find(self, deck_id: str) -> Path:
        for path in self._every_file:
            if self._entry(path).id == deck_id:
                return path
        raise Rejected(404, "unknown_deck", "That deck is no longer here.")

    def _entry(self, path: Path) -> DeckEntry:
        label = _label_of(path)
        name = label.read_bytes() if label.is_file() else os.fsencode(path.name)
        drive = self._shelf.borrowed.get(path, "")
        return DeckEntry(_digest(os.fsencode(path)), name.decode(errors="replace"), drive)

    def _put_away(self, path: Path) -> None:
        """A file that the owner put here may be their only copy, so it is only moved."""
        if _is_upload(path):
            path.unlink()
            _label_of(path).unlink()
        else:
            folder = self._data / "removed-decks"
            folder.mkdir(exist_ok=True)
            shutil.move(path, tempfile.mkdtemp(prefix="", dir=folder))


def _title(name: str) -> str:
    return tidy(name)[-LONGEST_NAME:] or "The file"


def _file_name(name: str, data: bytes, card_type: CardType | None) -> str:
    """Made of our own words alone, which hint at the same type and rating as the name did."""
    given = PurePosixPath(name)
    suffix = next((suffix for suffix in SUFFIXES if suffix == given.suffix.lower()), None)
    if suffix is None:
        raise UserError(f"{name} {UNKNOWN_KIND}")
    hints, types = labels.hints_in(given.stem), [kind.name for kind in card_kinds()]
    if card_type and card_type not in types:
        raise UserError(f"A card's type is one of: {', '.join(types)}.")
    words = (card_type or hints.type, hints.rating, ADULT_WORD if hints.adult_name else "")
    return f"{UPLOAD}{'-'.join(filter(None, (_digest(name.encode() + data), *words)))}{suffix}"


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16].translate(CONSONANTS)


def _label_of(path: Path) -> Path:
    """Holds the name that an upload came with."""
    return path.with_name(f".{_digest(os.fsencode(path.name))}.name")


def _is_upload(path: Path) -> bool:
    return _label_of(path).is_file()


def _store(path: Path, name: str, data: bytes) -> None:
    """Whole or not at all. The label goes first, since without one a deck is no upload."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(DRAFT)
    try:
        for target, content in ((_label_of(path), name.encode()), (path, data)):
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


async def _checked(path: Path, name: str, data: bytes | None = None) -> "DeckReport":
    try:
        report = await check_apart(path, data)
    except UserError as error:
        raise UserError(str(error).replace(str(path), name)) from None
    notes = (note.replace(quoted(path.stem), quoted(name)) for note in report.notes)
    return replace(report, notes=tuple(notes))


def _previewed(deck: DeckEntry, report: "DeckReport", limit: Rating) -> DeckPreview:
    # A card that is rated twice takes the stricter rating.
    barred = {each.card.id for each in report.cards if not within(each.card.rating, limit)}
    mild = [each for each in report.cards if each.card.id not in barred]
    bold = {each.place for each in report.cards if each.card.id in barred}
    counts = Counter((each.card.type, each.card.rating) for each in report.cards)
    # A note or warning about one card starts with its place, and quotes it.
    notes, warnings = (
        [text for text in texts if text.partition(": ")[0] not in bold]
        for texts in (report.notes, report.warnings)
    )
    return DeckPreview(
        deck,
        tuple(CardCount(*sort, count) for sort, count in counts.items()),
        tuple(
            CardSample(e.card.type, e.card.text, e.card.rating, e.spoken) for e in mild[:MOST_SHOWN]
        ),
        withheld=len(report.cards) - len(mild),
        notes=tuple(notes[:MOST_SHOWN]),
        warnings=tuple(warnings[:MOST_SHOWN]),
        more_warnings=len(report.warnings) - len(warnings[:MOST_SHOWN]),
    )
