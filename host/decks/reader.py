"""From a file to its cards."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from host.core.cards import CARD_TYPES, Card, Cards, CardType, Rating
from host.core.errors import UserError
from host.core.text import decode
from host.decks import labels
from host.decks.entries import (
    MAX_BYTES,
    MAX_CARDS,
    TOO_BIG,
    TOO_MANY,
    BadDeck,
    Entry,
    Hints,
    quoted,
)
from host.decks.rows import entries_in
from host.decks.separated import split_rows
from host.decks.toml import toml_entries
from host.decks.workbook import workbook_entries

SUFFIXES = (".txt", ".csv", ".tsv", ".xlsx", ".toml")
NOT_DECKS = ("config.toml", "readme.txt")
NOT_TEXT = re.compile(r"\A(?:\{\\rtf|%PDF|PK\x03)|[\x00-\x08]")
MISREAD_UTF8 = re.compile("[ÃÂ][\xa0-\xbf]|â€")
THE_RATINGS = "Use green (all ages), blue (16+) or pink (adults)."
THE_TYPES = f"Use {', '.join(CARD_TYPES[:-1])} or {CARD_TYPES[-1]}."


class Deck(NamedTuple):
    cards: Cards
    places: tuple[str, ...]  # Where each card is in the file.
    notes: tuple[str, ...]  # What was assumed or passed over.


def deck_files(folder: Path) -> list[Path]:
    """The decks in a folder, without hidden files and the lock files of editors."""
    try:
        return sorted(
            path
            for path in folder.iterdir()
            if path.suffix.lower() in SUFFIXES
            and not path.name.startswith((".", "~$"))
            and path.name.lower() not in NOT_DECKS
            and path.is_file()
        )
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise UserError(f"Can't list the decks in {folder}: {error.strerror}.") from None


def read_deck(path: Path, default_type: CardType | None = None) -> Cards:
    """The cards in file order. `default_type` is for those whose type nothing names."""
    return load_deck(path, default_type=default_type).cards


def load_deck(
    path: Path, *, given_type: CardType | None = None, default_type: CardType | None = None
) -> Deck:
    """`given_type` outranks the file's name, but not what is written in the file."""
    notes: list[str] = []
    try:
        entries = list(islice(_entries(path, notes), MAX_CARDS + 1))
        if len(entries) > MAX_CARDS:
            raise BadDeck(TOO_MANY)
        if not entries:
            raise BadDeck("holds no cards. Write one card a line.")
        named = labels.hints_in(path.stem)
        hints = Hints(given_type or named.type or default_type, named.rating)
        fallback = _fallback(entries, hints, notes)
        cards = tuple(_card(entry, fallback) for entry in entries)
    except BadDeck as error:
        where = f"{path}, {error.place}:" if error.place else path
        raise UserError(f"{where} {error}") from None
    return Deck(cards, tuple(entry.place for entry in entries), tuple(notes))


def _entries(path: Path, notes: list[str]) -> Iterator[Entry]:
    data = _read(path)
    suffix = path.suffix.lower()
    if suffix == ".xlsx":
        return workbook_entries(data, notes)
    if suffix == ".toml":
        return toml_entries(_text(data), notes)
    return entries_in(split_rows(_text(data), quoting=suffix != ".txt"), Hints(), notes)


def _read(path: Path) -> bytes:
    if path.is_dir():
        raise BadDeck("is a folder. Name a deck file in it.")
    if path.suffix.lower() not in SUFFIXES:
        raise BadDeck(f"is not a kind of deck that I read. Save it as {', '.join(SUFFIXES)}.")
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadDeck(f"can't be read: {error.strerror}. Check its name and folder.") from None
    if len(data) > MAX_BYTES:
        raise BadDeck(TOO_BIG)
    return data


def _text(data: bytes) -> str:
    try:
        text = decode(data)
        if MISREAD_UTF8.search(text) and b"\0" not in data:  # Two editors have each added lines.
            text = "\n".join(map(decode, data.splitlines()))
    except UnicodeError:
        text = None
    if text is None or NOT_TEXT.search(text):
        raise BadDeck("is not plain text that I can read. Save it again as UTF-8 text.")
    return text


def _fallback(entries: Sequence[Entry], hints: Hints, notes: list[str]) -> Hints:
    """What cards get that say nothing themselves. Beside cards that do say, nothing is guessed."""
    card_type, rating = hints
    if card_type is None and not any(entry.type or entry.hints.type for entry in entries):
        asking = all(entry.text.rstrip("\"'”’)!").endswith("?") for entry in entries)
        card_type = "question" if asking else "quirk"
        notes.append(
            f"nothing names the cards' type, so I took them for {card_type}s. "
            "To change that, put the type in the file's name or add a type column."
        )
    unrated = [entry for entry in entries if entry.rating is None and not entry.hints.rating]
    if unrated and rating:
        notes.append(f"cards with no rating are {rating}, as the file's name says.")
    elif unrated and all(entry.rating is None for entry in entries):
        rating = "green"
        notes.append("cards with no rating are green, for all ages.")
    return Hints(card_type, rating)


def _card(entry: Entry, fallback: Hints) -> Card:
    hints = entry.hints.over(fallback)
    if not entry.text:
        raise BadDeck("the card has no text. Write it, or delete the rest.", entry.place)
    card_type, rating = _type(entry, hints), _rating(entry, hints)
    return Card(card_type, entry.text, rating, entry.theme.lower(), entry.follow_up)


def _type(entry: Entry, hints: Hints) -> CardType:
    if found := labels.card_type(entry.type) if entry.type else hints.type:
        return found
    cause = f"{quoted(entry.type)} is not a card type" if entry.type else "the card has no type"
    raise BadDeck(f"{cause}. {THE_TYPES}", entry.place)


def _rating(entry: Entry, hints: Hints) -> Rating:
    if found := hints.rating if entry.rating is None else labels.rating(entry.rating):
        return found
    cause = f"{quoted(entry.rating)} is not a rating" if entry.rating else "the card has no rating"
    raise BadDeck(f"{cause}. {THE_RATINGS}", entry.place)
