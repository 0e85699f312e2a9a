"""Reads TOML and JSON: cards as tables or plain strings, under keys that may name their kind."""

import json
import re
import tomllib
from collections.abc import Iterator
from itertools import count

from host.core.text import fold
from host.decks import about, labels
from host.decks.entries import (
    BadDeck,
    Entry,
    Hints,
    clean,
    dilemma,
    filled_rows,
    is_question,
    is_wordy,
    quoted,
)
from host.decks.rows import entries_in
from host.decks.words import remark

Table = dict[str, object]

ABOUT_THE_DECK = re.compile(
    r"(?i)[_$]?(tags|keywords|authors|contributors|credits|sources?|licen[cs]e|meta(data)?|info"
    r"|rules|instructions|settings|config|languages|players|options|choices|answers)"
)
DESCRIBES_THE_DECK = re.compile(r"(?i)[_$]?(meta(data)?|info|settings|config)")
NEVER_RATES = re.compile(r"(?i)name|title|label|answer")
JSON_SLIP = re.compile(r"//|/\*|#|,?\s*[]}]")
LANGUAGE = re.compile(r"[a-z]{2}([-_][A-Za-z]{2})?")
RECENT_NOTES = 20  # A note is not repeated within this many.


def toml_entries(text: str, notes: list[str]) -> Iterator[Entry]:
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadDeck("bad_toml", cause=error) from None
    return _Walk(notes).all_of(document)


def json_entries(text: str, notes: list[str]) -> Iterator[Entry]:
    try:
        document = json.loads(
            text if text.strip() else "[]", strict=False, object_pairs_hook=_object
        )
    except (ValueError, RecursionError) as error:
        at = error.pos if isinstance(error, json.JSONDecodeError) else 0
        key = "json_slip" if JSON_SLIP.match(text, at) else "bad_json"
        raise BadDeck(key, cause=error) from None
    return _Walk(notes).all_of(document)


def _object(pairs: list[tuple[str, object]]) -> Table:
    """Mends what exports hold and TOML wouldn't: nulls, and a repeated key."""
    table: Table = {}
    for key, value in pairs:
        if key in table and table[key] != value:
            raise BadDeck("key_twice", key=quoted(key))
        if value is not None:
            table[key] = value
    return table


class _Walk:
    """One pass through a document, numbering its cards."""

    def __init__(self, notes: list[str]) -> None:
        self._notes = notes
        self._places = (remark("card", number=number) for number in count(1))

    def all_of(self, document: object) -> Iterator[Entry]:
        try:
            yield from self._entries(document, Entry("", ""))
        except RecursionError:
            raise BadDeck("too_deep") from None

    def _entries(self, value: object, outer: Entry) -> Iterator[Entry]:
        """`outer` carries what the enclosing tables say about the cards inside them."""
        if isinstance(value, str):
            if text := clean(value):
                yield outer._replace(place=next(self._places), text=text)
        elif isinstance(value, list):
            yield from self._list(value, outer)
        elif isinstance(value, dict):
            yield from self._table(_in_english(value), outer)
        elif value is not None:
            raise BadDeck("not_a_card", next(self._places), text=quoted(str(value)))

    def _list(self, items: list[object], outer: Entry) -> Iterator[Entry]:
        if records := _as_records(items):
            yield from entries_in(filled_rows(enumerate(records, 1)), outer.hints, self._notes)
            return
        for item in items:
            entries = self._entries(item, outer)
            if first := next(entries, None):
                yield first
                yield from entries
            elif isinstance(item, dict) and item and [] not in item.values():
                yield outer._replace(place=next(self._places))  # It is a card with no text.

    def _table(self, table: Table, outer: Entry) -> Iterator[Entry]:
        for key, item in table.items():
            if DESCRIBES_THE_DECK.fullmatch(key) and isinstance(item, dict):
                hints = about.hints_from(_flat(item), quoted(key), self._notes)
                outer = _with_hints(outer, hints)
        groups = {key: item for key, item in table.items() if _is_group(key, item)}
        fields = {key: _as_text(item) for key, item in table.items() if key not in groups}
        texts = _texts(fields, guess=not groups)
        entry = self._described(outer, {k: v for k, v in fields.items() if k not in texts})
        for key, text in texts.items():
            # Under "dares", a key called "question" only marks the text.
            hints = entry.hints.over(Hints(labels.card_type(key)))
            yield entry._replace(place=next(self._places), text=text, hints=hints)
        for name in (fields[key] for key in fields if key.lower() in about.NAMES):
            entry = entry._replace(hints=labels.hints_in(name).over(entry.hints))
        only_alike = labels.lookalikes(groups) if groups else set()
        for key, group in groups.items():
            if texts and not labels.is_label(key):
                self._ignore(key)
                continue
            # A key such as "nsfw" says nothing of its neighbours, but beside "green" they need one.
            rating = None if key in only_alike else labels.rating(key)
            rates = rating == "green" or (rating and entry.rating)
            hints = labels.section(key, only_alike).over(entry.hints)
            yield from self._entries(
                group, entry._replace(rating=key if rates else entry.rating, hints=hints)
            )

    def _described(self, entry: Entry, fields: dict[str, str]) -> Entry:
        rating: str | None = None
        for key, text in fields.items():
            name = labels.column(key) or labels.misspelt_column(key)
            category = labels.is_category(key)
            if name == "type" or (category and labels.card_type(text) and not entry.type):
                entry = entry._replace(type=text)
            elif name == "theme":
                entry = entry._replace(theme=text)
            elif category:
                hints = labels.hints_in(text, colours=False)._replace(type=None)
                entry = _with_hints(entry, hints)._replace(category=text)
            elif name == "follow_up":
                entry = entry._replace(follow_up=text)
            elif re.fullmatch("#[0-9A-Fa-f]{3,8}", text):  # A colour for a screen is no rating.
                self._ignore(key)
            elif name == "rating":
                rating = text
            elif labels.flags_adult(key, text) is not None:
                entry = _with_hints(entry, labels.flag_hints(key, text))
            elif key.lower() == "tags":
                entry = _with_hints(entry, labels.hints_in(text)._replace(type=None))
            elif name is None and rating is None and _rates(key, text, entry):
                rating = text if labels.rating(text) else f"{key} = {text}"
            elif name is None:
                self._ignore(key)
        return entry if rating is None else entry._replace(rating=rating)

    def _ignore(self, key: str) -> None:
        if (note := remark("ignored_key", key=quoted(key))) not in self._notes[-RECENT_NOTES:]:
            self._notes.append(note)


def _with_hints(entry: Entry, hints: Hints) -> Entry:
    """A rating given here outranks that of the enclosing table."""
    return entry._replace(
        hints=hints.over(entry.hints), rating=None if hints.rating else entry.rating
    )


def _flat(table: Table) -> dict[str, str]:
    fields: dict[str, str] = {}
    for key, item in table.items():
        fields |= _flat(item) if isinstance(item, dict) else {key: _as_text(item)}
    return fields


def _texts(fields: dict[str, str], *, guess: bool) -> dict[str, str]:
    """The fields that are cards. With `guess`, keys that we don't know may hold them."""
    by_column = {labels.column(key): key for key, text in fields.items() if text}
    first, second = by_column.get("first_option"), by_column.get("second_option")
    typed = [key for key, text in fields.items() if labels.card_type(key) and not text.isdecimal()]
    named = [by_column["text"]] if "text" in by_column else typed
    texts = {key: fields[key] for key in named if fields[key]}
    if first and second and all(fold(text) == "would you rather" for text in texts.values()):
        return {first: dilemma(fields[first], fields[second])}
    if texts:
        return texts
    unknown = {
        key: text
        for key, text in fields.items()
        if guess and not labels.column(key) and labels.flags_adult(key, text) is None
    }
    if all(re.fullmatch(r"\D{0,10}\d+", key) for key in unknown):  # The keys number the cards.
        return unknown
    wordy = {k: v for k, v in unknown.items() if is_wordy(v) and not ABOUT_THE_DECK.fullmatch(k)}
    asking = {key: text for key, text in wordy.items() if is_question(text)}
    return asking or (wordy if len(wordy) == 1 else {})


def _in_english(table: Table) -> Table:
    """Keeps only the English of a card or a deck that has several languages."""
    english = next((key for key in table if re.fullmatch(r"en([-_]\w\w)?", key)), None)
    if english is None:
        return table
    kept = {key: item for key, item in table.items() if not LANGUAGE.fullmatch(key)}
    return kept | {"text": table[english]}


def _is_group(key: str, value: object) -> bool:
    if not isinstance(value, dict | list) or ABOUT_THE_DECK.fullmatch(key):
        return False
    if isinstance(value, dict) and isinstance(value.get("en"), str) and len(value) > 1:
        return "id" in value  # With no id, the table is one field in several languages.
    if labels.is_category(key) or labels.column(key) == "theme":
        return _holds_lists(value)
    return labels.column(key) in (None, "text")


def _holds_lists(value: object) -> bool:
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return any(isinstance(item, list) or _holds_lists(item) for item in items)


def _as_text(value: object) -> str:
    if isinstance(value, list):
        return " ".join(map(_as_text, value))
    return _as_text(value.get("en", "")) if isinstance(value, dict) else clean(str(value))


def _as_records(items: list[object]) -> list[list[str]]:
    """The rows of a spreadsheet that was saved as a list of lists, or none."""
    rows = [row for row in items if isinstance(row, list)]
    if len(rows) < len(items) or any(isinstance(c, dict | list) for row in rows for c in row):
        return []
    records = [["" if cell is None else str(cell) for cell in row] for row in rows]
    labelled = any(labels.is_label(c) or labels.column(c) for row in records[:1] for c in row)
    return records if labelled else []


def _rates(key: str, text: str, outer: Entry) -> bool:
    """Whether an unknown key rates its card. A number is an age only if the key says so."""
    if labels.may_rate(key):
        return outer.rating is None or labels.rating(text) in ("blue", "pink")
    is_bold = labels.rating(text) in ("blue", "pink")
    return is_bold and not text.isdecimal() and not NEVER_RATES.search(key)
