"""Reads a .toml deck: cards as tables or plain strings, under keys that may name their kind."""

import tomllib
from collections.abc import Iterator
from itertools import count

from host.decks import labels
from host.decks.entries import BadDeck, Entry, Hints, clean, quoted

Table = dict[str, object]


def toml_entries(text: str, notes: list[str]) -> Iterator[Entry]:
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadDeck(f"is not valid TOML: {error}.") from None
    places = (f"card {number}" for number in count(1))
    return _walk(document, Entry("", ""), places, notes)


def _walk(value: object, outer: Entry, places: Iterator[str], notes: list[str]) -> Iterator[Entry]:
    """`outer` carries what the enclosing tables say about the cards inside them."""
    if isinstance(value, str):
        yield outer._replace(place=next(places), text=clean(value))
    elif isinstance(value, list):
        for item in value:
            entries = _walk(item, outer, places, notes)
            # A listed table with nothing that we know is a card that lacks its text.
            yield next(entries, None) or outer._replace(place=next(places))
            yield from entries
    elif isinstance(value, dict):
        groups = {key: item for key, item in value.items() if _is_group(key, item)}
        fields = {key: item for key, item in value.items() if key not in groups}
        entry = _with_fields(outer, fields, notes)
        if entry.text:
            yield entry._replace(place=next(places))
        for key, group in groups.items():
            hints = (labels.heading(key) or labels.hints_in(key)).over(entry.hints)
            rating = key if labels.rating(key) else entry.rating
            inner = entry._replace(text="", rating=rating, hints=hints)
            yield from _walk(group, inner, places, notes)
    else:
        raise BadDeck(f"{quoted(str(value))} is not a card. Put its text in quotes.", next(places))


def _is_group(key: str, value: object) -> bool:
    describes = key.lower() in ("tags", "authors") or labels.column(key) not in (None, "text")
    return isinstance(value, dict | list) and not describes


def _with_fields(entry: Entry, fields: Table, notes: list[str]) -> Entry:
    for key, value in fields.items():
        text = clean(str(value))
        name = labels.column(key) or labels.misspelt_column(key)
        if card_type := labels.card_type(key):
            entry = entry._replace(text=text, hints=Hints(card_type).over(entry.hints))
        elif name == "text":
            entry = entry._replace(text=text)
        elif name == "type":
            entry = entry._replace(type=text)
        elif name == "theme":
            entry = entry._replace(theme=text)
        elif name == "follow_up":
            entry = entry._replace(follow_up=text)
        elif name == "rating" or (entry.rating is None and _rates(key, text)):
            entry = entry._replace(
                rating=text if name or labels.rating(text) else f"{key} = {text}"
            )
        elif name is None and (note := f"ignored the key {quoted(key)}.") not in notes[-20:]:
            notes.append(note)
    return entry


def _rates(key: str, text: str) -> bool:
    return labels.may_rate(key) or labels.rating(text) in ("blue", "pink")
