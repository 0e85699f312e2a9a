"""Reads Anki's export of notes as plain text. The front of each note is a card."""

import html
import re
from collections.abc import Iterator

from host.decks import labels
from host.decks.entries import BadDeck, Entry, clean
from host.decks.separated import split_at
from host.decks.words import remark

HEADERS = re.compile(
    r"(?i)\A\s*(?:#(?:separator|html|tags|columns|deck|notetype|\w+ column):.*(?:\n|\Z)\s*)+"
)
SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
LINE_BREAK = re.compile(r"(?i)</?(?:br|div|p)\b[^<>]*>")
MARKUP = re.compile(r"</?[A-Za-z][^<>]*>|\[sound:[^\[\]]*\]")


def anki_entries(text: str, notes: list[str]) -> Iterator[Entry]:
    pairs = re.findall(r"(?m)^\s*#([\w ]+):(.*)", HEADERS.findall(text)[0])
    headers = {name.lower(): value.strip(" ") for name, value in pairs}
    separator = headers.get("separator", "tab")
    separator = SEPARATORS.get(separator.strip().lower(), separator[:1] or "\t")
    numbered = ((name, value.strip()) for name, value in headers.items() if "column" in name)
    columns = {name: int(value) - 1 for name, value in numbered if re.fullmatch("[1-9]", value)}
    front = min(set(range(len(columns) + 1)) - set(columns.values()))
    notes.append(remark("anki"))
    rows = split_at(HEADERS.sub(lambda found: "\n" * found[0].count("\n"), text), separator)
    if rows and columns and all(len(row.cells) == 1 for row in rows):
        raise BadDeck("anki_separator", rows[0].place)
    for row in rows:
        filed = (row.cell(columns.get(name)) for name in ("deck column", "tags column"))
        names = clean(" ".join((*filed, headers.get("deck", ""), headers.get("tags", ""))))
        card = row.cell(front)
        if headers.get("html", "").strip().lower() == "true":
            card = clean(html.unescape(MARKUP.sub("", LINE_BREAK.sub(" ", card))))
        yield Entry(row.place, card, hints=labels.hints_in(names)._replace(type=None))
