"""Reads a file of any format, and gives each of its entries a type and a rating."""

import logging
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from host.core.cards import Card, Cards, CardType, Rating, rating_name
from host.core.errors import UserError
from host.core.grammar import plural
from host.core.text import decode
from host.decks import about, adult, anki, kinds, labels
from host.decks.entries import (
    INVISIBLE,
    MAX_BYTES,
    MAX_CARDS,
    MAX_MEGABYTES,
    BadDeck,
    Entry,
    Hints,
    not_a_rating,
    quoted,
    strictest,
)
from host.decks.markdown import markdown_entries
from host.decks.nested import json_entries, toml_entries
from host.decks.rows import entries_in
from host.decks.separated import split_rows
from host.decks.words import remark, remark_at
from host.decks.workbook import workbook_entries

log = logging.getLogger(__name__)

SUFFIXES = (".txt", ".csv", ".tsv", ".xlsx", ".toml", ".json", ".md")
NOT_DECKS = ("config", "readme", "license", "licence", "changelog")
NOT_TEXT = re.compile(r"\A(?:\{\\rtf|%PDF|PK\x03)|[\x00-\x08].?[\x00-\x08]", re.DOTALL)
# UTF-8 looks like this when one stray byte has made the whole file pass for Windows-1252.
MISREAD_UTF8 = re.compile("^ï»¿|[ÃÂ][\xa0-\xbf]|â[€\x80]|ð[Ÿ\x9f]|(?:[Ä-Ù][^\0-\x7fÀ-ÿ]){2}")
STRAY = re.compile("[\x00-\x08\x81\x8d\x8f\x90\x9d]")
FENCED = re.compile(r"\A(\s*)```\w*(\n(?:(?!```).*\n)*+)```\s*\Z")  # As copied from a chat.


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
            and path.stem.lower() not in NOT_DECKS
            and path.is_file()
        )
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise UserError(remark("cant_list", folder=folder, cause=str(error.strerror))) from None


def read_deck(path: Path, default_type: CardType | None = None) -> Cards:
    """The cards in file order. `default_type` is for those whose type nothing names."""
    deck = load_deck(path, default_type=default_type)
    log_held_back(path, deck.notes)
    return deck.cards


def log_held_back(path: Path, notes: Sequence[str]) -> None:
    for note in notes:
        if note.endswith(adult.OVERRULE):
            log.warning("%s, %s", path.name, note)


def load_deck(
    path: Path,
    *,
    given_type: CardType | None = None,
    default_type: CardType | None = None,
    data: bytes | None = None,
) -> Deck:
    """`given_type` outranks the file's name, but not what is written in the file.

    `data` stands in for the file, which then need not exist.
    """
    notes: list[str] = []
    try:
        data = _read(path) if data is None else data
        entries = list(islice(_entries(data, path.suffix.lower(), notes), MAX_CARDS + 1))
        if len(entries) > MAX_CARDS:
            raise BadDeck("too_many", most=MAX_CARDS)
        if not entries:
            note = notes[-1] if notes else ""
            key = "all_passed_over" if f": {remark('passed_over')}" in note else "no_cards"
            raise BadDeck(key, note=note)
        named = labels.hints_in(path.stem, colours=True)
        hints = named._replace(type=given_type or named.type or default_type)
        entries = _rated(_typed(entries, hints, notes), hints, notes)
        cards = tuple(map(_card, entries))
        notes += (
            remark_at(entry.place, "not_for_children", rating=rating_name(card.rating))
            for entry, card in zip(entries, cards, strict=True)
            if entry.hints.children and not card.children
        )
    except BadDeck as error:
        where = f"{path}, {error.place}:" if error.place else path
        raise UserError(f"{where} {error}") from None
    return Deck(cards, tuple(entry.place for entry in entries), tuple(notes))


def _entries(data: bytes, suffix: str, notes: list[str]) -> Iterator[Entry]:
    if suffix == ".xlsx":
        return workbook_entries(data, notes)
    text = _text(data)
    if parse := {".toml": toml_entries, ".json": json_entries}.get(suffix):
        return parse(text, notes)
    text, hints = about.without_front_matter(text, notes)
    if suffix == ".md":
        entries = markdown_entries(text, notes)
    elif anki.HEADERS.match(text):
        entries = anki.anki_entries(text, notes)
    else:
        entries = entries_in(split_rows(text, quoting=suffix != ".txt"), Hints(), notes)
    return (e._replace(hints=e.hints.over(hints)) for e in entries) if any(hints) else entries


def _read(path: Path) -> bytes:
    if path.is_dir():
        raise BadDeck("is_folder")
    if path.suffix.lower() not in SUFFIXES:
        raise BadDeck("unknown_kind", suffixes=", ".join(SUFFIXES))
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadDeck("unreadable", cause=str(error.strerror)) from None
    if len(data) > MAX_BYTES:
        raise BadDeck("too_big", megabytes=MAX_MEGABYTES)
    return data


def _text(data: bytes) -> str:
    text = decode(data)
    if NOT_TEXT.search(text):
        raise BadDeck("not_text")
    stray = STRAY.search(text)
    if MISREAD_UTF8.search(text) and b"\0" not in data:
        stray = re.search("\ufffd", data.decode(errors="replace"))
    if stray:
        row = stray.string.count("\n", 0, stray.start()) + 1
        raise BadDeck("damaged", remark("row", number=row))
    # What pasting leaves behind would hide a bullet or break a parser.
    text = INVISIBLE.sub("", text).replace("\xa0", " ")
    return FENCED.sub(r"\1\2", text)


def _typed(entries: Sequence[Entry], file: Hints, notes: list[str]) -> list[Entry]:
    """Beside cards with a type of their own, a missing one is not guessed."""
    card_type = file.type
    untyped = [entry.text for entry in entries if not entry.hints.type]
    if card_type is None and untyped and not any(entry.type for entry in entries):
        kind = kinds.likeliest(untyped)
        card_type = kind.name
        key = "untyped" if len(untyped) == len(entries) else "some_untyped"
        notes.append(remark(key, kinds=plural(kind.label.lower())))
    return [entry._replace(hints=entry.hints.over(Hints(card_type))) for entry in entries]


def _rated(entries: Sequence[Entry], file: Hints, notes: list[str]) -> list[Entry]:
    """In a list where cards have a rating of their own, a missing one is not guessed."""
    rated = list(entries)
    unrated: dict[int, Entry] = {}
    only_alike = labels.lookalikes({entry.category for entry in entries})
    for index, entry in enumerate(entries):
        hints = _with_its_theme(entry, colours=False if entry.category in only_alike else None)
        rated[index] = entry._replace(hints=hints.over(file))
        if entry.rating is None and not hints.rating:
            unrated[index] = rated[index]
    if unrated and file.rating:
        notes.append(remark("rated_by_name", rating=rating_name(file.rating)))
        return rated
    rated_lists = {entry.hints.type for entry in entries if entry.rating is not None}
    if unrated := {i: entry for i, entry in unrated.items() if entry.hints.type not in rated_lists}:
        ratings = adult.assumed_ratings(list(unrated.values()), notes)
        for index, rating in zip(unrated, ratings, strict=True):
            rated[index] = rated[index]._replace(rating=rating)
    return rated


def _with_its_theme(entry: Entry, *, colours: bool | None) -> Hints:
    """A theme such as "NSFW" rates a card. One such as "Blue" doesn't, though a category may."""
    if not (entry.theme or entry.category):
        return entry.hints
    theme = labels.hints_in(entry.theme, colours=False)
    category = labels.hints_in(entry.category, colours=colours)
    rating = strictest(each.rating for each in (entry.hints, theme, category))
    return entry.hints.over(theme).over(category)._replace(type=entry.hints.type, rating=rating)


def _card(entry: Entry) -> Card:
    if not entry.text:
        raise BadDeck("no_text", entry.place)
    theme = (entry.theme or entry.category).lower()
    card_type, rating = _type(entry), _rating(entry)
    children = bool(entry.hints.children) and rating == "green"
    return Card(card_type, entry.text, rating, theme, entry.follow_up, children=children)


def _type(entry: Entry) -> CardType:
    if found := labels.card_type(entry.type) if entry.type else entry.hints.type:
        return found
    key = "not_a_type" if entry.type else "no_type"
    raise BadDeck(key, entry.place, text=quoted(entry.type), types=kinds.listed())


def _rating(entry: Entry) -> Rating:
    if found := entry.hints.rating if entry.rating is None else labels.rating(entry.rating):
        return found
    raise not_a_rating(entry.rating or "", entry.place)
