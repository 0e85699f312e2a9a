"""The decks in the data folder, as the owner's panel lists, adds, previews and removes them."""

import asyncio
import hashlib
import os
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

import msgspec

from host.core.cards import Cards, CardType, Rating, within
from host.core.errors import UserError
from host.core.text import tidy
from host.decks import deck_files, labels, load_deck
from host.decks.entries import MAX_BYTES, TOO_BIG, quoted
from host.decks.reader import SUFFIXES
from host.plugins import card_kinds
from host.remotes.web.panel import CardCount, CardSample, DeckEntry, DeckList, DeckPreview
from host.remotes.web.replies import Rejected

if TYPE_CHECKING:
    from host.app.deck_check import DeckReport

MAX_UPLOADS = 50
MOST_SHOWN = 50  # Cards, and warnings.
LONGEST_NAME = 100
CHECK_SECONDS = 600  # The largest deck is estimated to take a Pi a few minutes.
UPLOAD = "upload-"
ADULT_WORD = "spicy"  # Like the name that it stands for, it is no rating, but looks adult.
CONSONANTS = str.maketrans("0123456789abcdef", "bcdfghjklmnpqrtv")  # So a digest spells no hint.


class DeckBox:
    most_bytes = MAX_BYTES

    def __init__(self, data: Path, cards: Cards, restock: Callable[[Cards], None]) -> None:
        self._data, self._folder = data, data / "decks"
        self._cards, self._restock = cards, restock
        self._turn = asyncio.Lock()

    def too_big(self, name: str) -> str:
        return f"{_title(name)} {TOO_BIG}"

    async def listed(self) -> DeckList:
        async with self._working():
            return DeckList(tuple(map(self._entry, self._files())))

    async def add(
        self, name: str, data: bytes, card_type: CardType | None, limit: Rating
    ) -> DeckPreview:
        name = _title(name)
        async with self._working():
            path = self._folder / _file_name(name, data, card_type)
            if path.exists():  # A retry.
                return await self._preview(path, await _checked(path, name), limit)
            if sum(map(_is_upload, self._files())) >= MAX_UPLOADS:
                raise UserError(f"The host keeps {MAX_UPLOADS} uploaded decks at most. Remove one.")
            self._folder.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(prefix=".", dir=self._folder) as scratch:
                draft = Path(scratch, path.name)
                await asyncio.to_thread(_write, draft, data)
                report = await _checked(draft, name)
                await asyncio.to_thread(_write, _label_of(path), name.encode())
                draft.rename(path)
            self._stock((*self._cards, *(each.card for each in report.cards)))
            return await self._preview(path, report, limit)

    async def preview(self, deck_id: str, limit: Rating) -> DeckPreview:
        async with self._working():
            path = self._find(deck_id)
            return await self._preview(path, await _checked(path, self._entry(path).name), limit)

    async def remove(self, deck_id: str) -> None:
        async with self._working():
            path, gone = self._find(deck_id), Cards()
            with suppress(UserError):  # A deck that can't be read was never dealt from.
                report = await _checked(path, path.name, "--cards-only")
                gone = tuple(each.card for each in report.cards)
            await asyncio.to_thread(self._put_away, path)
            self._stock(await asyncio.to_thread(_less, self._cards, gone))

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

    def _stock(self, cards: Cards) -> None:
        self._cards = cards
        self._restock(cards)

    def _files(self) -> list[Path]:
        return [*deck_files(self._data), *deck_files(self._folder)]

    def _find(self, deck_id: str) -> Path:
        for path in self._files():
            if self._entry(path).id == deck_id:
                return path
        raise Rejected(404, "unknown_deck", "That deck is no longer here.")

    def _entry(self, path: Path) -> DeckEntry:
        label = _label_of(path)
        name = label.read_bytes() if label.is_file() else os.fsencode(path.name)
        return DeckEntry(_digest(os.fsencode(path)), name.decode(errors="replace"))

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
        _refuse_as_no_deck(name)
    hints, types = labels.hints_in(given.stem), [kind.name for kind in card_kinds()]
    if card_type and card_type not in types:
        raise UserError(f"A card's type is one of: {', '.join(types)}.")
    words = (card_type or hints.type, hints.rating, ADULT_WORD if hints.adult_name else "")
    return f"{UPLOAD}{'-'.join(filter(None, (_digest(name.encode() + data), *words)))}{suffix}"


def _refuse_as_no_deck(name: str) -> None:
    """In the reader's words. It refuses a path with no suffix before it opens anything."""
    try:
        load_deck(Path(os.devnull))
    except UserError as error:
        raise UserError(str(error).replace(os.devnull, name)) from None


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16].translate(CONSONANTS)


def _label_of(path: Path) -> Path:
    """Holds the name that an upload came with."""
    return path.with_name(f".{_digest(os.fsencode(path.name))}.name")


def _is_upload(path: Path) -> bool:
    return _label_of(path).is_file()


def _write(path: Path, data: bytes) -> None:
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


async def _checked(path: Path, name: str, *flags: str) -> "DeckReport":
    worker = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "host.app.deck_worker", str(path), *flags),
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        output, _ = await asyncio.wait_for(worker.communicate(), CHECK_SECONDS)
    except TimeoutError:
        raise UserError(f"{name} took too long to read. Split it into smaller decks.") from None
    finally:
        with suppress(ProcessLookupError):
            worker.kill()
    if worker.returncode:
        raise UserError(f"{name} could not be checked. Save it again, or split it.")
    outcome = await asyncio.to_thread(_decoded, output)
    if isinstance(outcome, str):
        raise UserError(outcome.replace(str(path), name))
    notes = (note.replace(quoted(path.stem), quoted(name)) for note in outcome.notes)
    return msgspec.structs.replace(outcome, notes=tuple(notes))


def _decoded(output: bytes) -> "DeckReport | str":
    from host.app.deck_check import DeckReport  # Slow to import, and few parties need it.

    outcome: DeckReport | str = msgspec.json.decode(output, type=DeckReport | str)
    return outcome


def _less(cards: Cards, gone: Cards) -> Cards:
    """A card that another deck has too stays."""
    return tuple((Counter(cards) - Counter(gone)).elements())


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
