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

from msgspec import Struct
from msgspec.structs import replace

from host.app.deck_check import DeckReport
from host.app.deck_worker import check_apart
from host.app.shelf import CardShelf
from host.app.wording import label
from host.core.cards import CardType, Rating, within
from host.core.durable import write_whole
from host.core.errors import UserError
from host.core.text import tidy
from host.decks import labels
from host.decks.entries import MAX_MEGABYTES, quoted
from host.decks.reader import SUFFIXES
from host.decks.words import remark
from host.plugins import card_kinds
from host.remotes.web.replies import Rejected

MAX_UPLOADS = 50
MOST_SHOWN = 50  # The cards in a preview, and likewise its notes and its warnings.
LONGEST_NAME = 100
UPLOAD = "upload-"
ADULT_WORD = "spicy"  # Stands for any name that is no rating, but looks adult.
CONSONANTS = str.maketrans("0123456789abcdef", "bcdfghjklmnpqrtv")  # So a digest spells no hint.


class DeckEntry(Struct):
    """One of the owner's decks. `drive` names the drive that it is on, if there is one."""

    id: str
    name: str
    drive: str = ""


class DeckList(Struct):
    decks: tuple[DeckEntry, ...]


class CardCount(Struct):
    type: CardType
    rating: Rating
    count: int


class CardSample(Struct):
    type: CardType
    text: str
    rating: Rating
    spoken: str


class DeckPreview(Struct):
    """The first cards and warnings. `withheld` counts the cards too bold for tonight's table."""

    deck: DeckEntry
    counts: tuple[CardCount, ...]
    cards: tuple[CardSample, ...]
    withheld: int
    notes: tuple[str, ...]
    warnings: tuple[str, ...]
    more_warnings: int
    replaced: bool = False  # The upload took the place of a deck of the same name.


class DeckBox:
    """A bad deck raises UserError. `limit` is the boldest rating whose text may be shown."""

    def __init__(self, data: Path, shelf: CardShelf) -> None:
        self._data, self._folder, self._shelf = data, data / "decks", shelf
        self._turn = asyncio.Lock()

    async def listed(self) -> DeckList:
        async with self._working():
            return DeckList(tuple(map(self._entry, self._every_file)))

    async def add(self, name: str, data: bytes, card_type: CardType, limit: Rating) -> DeckPreview:
        """Keeps a deck that passes its check, in place of any of the same name."""
        name = _title(name)
        async with self._working():
            path = self._folder / _file_name(name, data, card_type)
            others = [file for file in self._shelf.files if file != path]
            older = [file for file in others if self._entry(file).name == name]
            if sum(_is_upload(file) and file not in older for file in others) >= MAX_UPLOADS:
                raise UserError(label("too_many_uploads", most=MAX_UPLOADS))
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
                raise Rejected("on_a_drive", drive=drive)
            await self._remove(path)

    @property
    def _every_file(self) -> list[Path]:
        return [*self._shelf.files, *self._shelf.borrowed]

    @asynccontextmanager
    async def _working(self) -> AsyncIterator[None]:
        async with self._turn:
            try:
                yield
            except OSError as error:
                raise Rejected("disk_fault", cause=str(error.strerror)) from None

    async def _preview(self, path: Path, report: DeckReport, limit: Rating) -> DeckPreview:
        return await asyncio.to_thread(_previewed, self._entry(path), report, limit)

    async def _remove(self, path: Path) -> None:
        await asyncio.to_thread(self._put_away, path)
        await self._shelf.change({path: ()})

    def _find(self, deck_id: str) -> Path:
        for path in self._every_file:
            if self._entry(path).id == deck_id:
                return path
        raise Rejected("unknown_deck")

    def _entry(self, path: Path) -> DeckEntry:
        name = _name_file(path).read_bytes() if _is_upload(path) else os.fsencode(path.name)
        drive = self._shelf.borrowed.get(path, "")
        return DeckEntry(_digest(os.fsencode(path)), name.decode(errors="replace"), drive)

    def _put_away(self, path: Path) -> None:
        """A file that the owner put here may be their only copy, so it is only moved."""
        if _is_upload(path):
            path.unlink()
            _name_file(path).unlink()
        else:
            folder = self._data / "removed-decks"
            folder.mkdir(exist_ok=True)
            shutil.move(path, tempfile.mkdtemp(prefix="", dir=folder))


def too_big(name: str) -> str:
    return f"{_title(name)} {remark('too_big', megabytes=MAX_MEGABYTES)}"


def _title(name: str) -> str:
    return tidy(name)[-LONGEST_NAME:] or label("unnamed_file")


def _file_name(name: str, data: bytes, card_type: CardType) -> str:
    """An upload's file is named in our words, which hint at the type and rating of `name`."""
    given = PurePosixPath(name)
    if (suffix := given.suffix.lower()) not in SUFFIXES:
        raise UserError(f"{name} {remark('unknown_kind', suffixes=', '.join(SUFFIXES))}")
    hints, types = labels.hints_in(given.stem), [kind.name for kind in card_kinds()]
    if card_type and card_type not in types:
        raise UserError(label("unknown_type", types=", ".join(types)))
    words = (card_type or hints.type, hints.rating, ADULT_WORD if hints.adult_name else "")
    return f"{UPLOAD}{'-'.join(filter(None, (_digest(name.encode() + data), *words)))}{suffix}"


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16].translate(CONSONANTS)


def _name_file(path: Path) -> Path:
    """The hidden file that holds the name that an upload came with."""
    return path.with_name(f".{_digest(os.fsencode(path.name))}.name")


def _is_upload(path: Path) -> bool:
    return _name_file(path).is_file()


def _store(path: Path, name: str, data: bytes) -> None:
    try:
        write_whole(_name_file(path), name.encode())  # First, since it marks the deck as an upload.
        write_whole(path, data)
    finally:
        for draft in path.parent.glob(f".{UPLOAD}*.draft"):  # Left by a full disk or a power cut.
            draft.unlink()


async def _checked(path: Path, name: str, data: bytes | None = None) -> DeckReport:
    try:
        report = await check_apart(path, data)
    except UserError as error:
        raise UserError(str(error).replace(str(path), name)) from None
    notes = (note.replace(quoted(path.stem), quoted(name)) for note in report.notes)
    return replace(report, notes=tuple(notes))


def _previewed(deck: DeckEntry, report: DeckReport, limit: Rating) -> DeckPreview:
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
