"""Turns rows into entries, passing over titles, headings, comments and list markers."""

import re
from collections.abc import Iterator, Sequence
from itertools import compress, pairwise
from string import ascii_lowercase
from typing import NamedTuple

from host.core.cards import rating_name
from host.decks import columns, labels
from host.decks.entries import (
    BadDeck,
    Entry,
    Hints,
    Row,
    dilemma,
    is_question,
    is_sentence,
    mostly,
    quoted,
)
from host.decks.words import remark, remark_at

MARKER = re.compile(
    r"""(?: [-*+–—>]\s | [•◦▪‣·●○■□☐\uf0b7]\s?       # bullets, Word's own among them
          | \(?\#?\d{1,5}(?:[.):]\s | [.)](?=[^\W\d]))  # 1.  1)  (1)  1:  but not 1.5 or 1:30
          | \d{1,5}\s[-–—]\s(?!\d)
          | (?:Q|Question\s)\#?\d{1,5}(?:[.):]|\s[-–—])\s | Q:\s
        )(?:\[[ xX]?\]\s)?""",
    re.VERBOSE,
)
# A counter marks a list only if it counts every line, since a card may be "10 - 15 minutes late".
COUNTER = re.compile(r"(\d+)\s(?:[-–—]\s)?|\(?([a-zA-Z])[.)]\s")
BARE_MARKER = re.compile(r"[-*+•]|\d{1,5}[.)]")
COMMENT = re.compile(r"#+(\s|$)|//")
LINK = re.compile(r"(?i)(source: )?(https?://|www\.)\S+")
RULE = re.compile(r"[-=_*~: ]{3,}")
ASKS = re.compile(r"(?i)(wh(o|at|ich|en|ere|y)|how|do|have|is|are|tell|name|describe)\b")
TAG = re.compile(r"\s*[(\[]([^()\[\]]{1,20})[)\]]$|^[(\[]([^()\[\]]{1,20})[)\]]\s*")


def entries_in(rows: Sequence[Row], hints: Hints, notes: list[str]) -> Iterator[Entry]:
    if not rows:
        return
    if all(len(row.filled) == 1 for row in rows):  # It is one list, however it is indented.
        rows = [row._replace(cells=tuple(row.filled)) for row in rows]
    start = columns.find_header(rows)
    if start is None:
        start = columns.header_in_other_words(rows)
    header = None if start is None else rows[start]
    titles = rows[: _title_length(rows) if start is None else start]
    for row in titles:
        if header and len(row.filled) > 1 and any(map(labels.rating, row.filled)):
            raise BadDeck("above_header", row.place)
        hints = labels.hints_in(row.filled[0]).over(hints)
        notes.append(remark_at(row.place, "took_title", text=quoted(row.filled[0])))
    body = [
        row
        for row in rows[len(titles) + bool(header) :]
        if not (header and row.filled == header.filled) and not _is_decoration(row)
    ]
    cards = [row for row in body if _heading(row) is None]
    if not cards:
        return
    layouts = columns.from_header(header, cards, notes) if header else [columns.from_content(cards)]
    if header and len(layouts) == 1:
        name = header.cell(layouts[0]["text"])
        hints = (Hints() if labels.column(name) else labels.section(name)).over(hints)
    texts = [row.cell(layouts[0]["text"]) for row in cards]
    marker = COUNTER if _are_counted(texts) else MARKER
    flags = {i: header.cell(i) for i in columns.flag_columns(header, cards)} if header else {}
    lists = _lists(header, layouts, notes) if header and len(layouts) > 1 else []
    for row in body:
        own = hints
        for index, name in flags.items():
            own = labels.flag_hints(name, row.cell(index)).over(own)
        if (heading := _heading(row)) is not None:
            hints = heading.over(hints)
            notes.append(remark_at(row.place, "took_heading", text=quoted(row.filled[0])))
        elif header and any(row.cells[len(header.cells) :]):
            raise BadDeck("extra_cells", row.place)
        elif lists:
            yield from _side_by_side(row, lists, own)
        elif any(row.cell(index) for index in layouts[0].values()):
            yield _entry(row, layouts[0], marker, own)


class _List(NamedTuple):
    """One of several columns of cards, and what its header says of them."""

    layout: columns.Layout
    hints: Hints
    theme: str


def _lists(header: Row, layouts: list[columns.Layout], notes: list[str]) -> list[_List]:
    names = [header.cell(layout["text"]) for layout in layouts]
    only_alike, lists = labels.lookalikes(header.filled), []
    for layout, name in zip(layouts, names, strict=True):
        hints = labels.section(name, only_alike)
        if name in only_alike:
            notes.append(remark_at(header.place, "took_theme", name=quoted(name)))
        elif hints.rating:
            rated = rating_name(hints.rating)
            notes.append(remark_at(header.place, "took_column", name=quoted(name), rating=rated))
        is_theme = name in only_alike or not labels.heading(name)
        lists.append(_List(layout, hints, name if is_theme else ""))
    return lists


def _side_by_side(row: Row, lists: list[_List], hints: Hints) -> Iterator[Entry]:
    cells = [row.cell(each.layout["text"]) for each in lists]
    if any(
        a and not is_sentence(a) and b[:1].islower() and is_sentence(b) for a, b in pairwise(cells)
    ):
        raise BadDeck("cut_in_two", row.place)
    for layout, own, theme in compress(lists, cells):
        entry = _entry(row, layout, MARKER, own.over(hints))
        place = remark("column", place=row.place, number=layout["text"] + 1)
        yield entry._replace(place=place, theme=entry.theme or entry.category or theme)


def _entry(row: Row, layout: columns.Layout, marker: re.Pattern[str], hints: Hints) -> Entry:
    cell = {name: row.cell(index) for name, index in layout.items()}
    text = cell["text"]
    if marked := marker.match(text):
        text = text[marked.end() :]
    if text and layout["text"] == layout.get("first_option"):
        text = dilemma(text, cell["second_option"]) if cell["second_option"] else ""
    card_type, theme = cell.get("type", ""), cell.get("theme", "")
    more = cell.get("follow_up", ""), cell.get("category", "")
    return untagged(Entry(row.place, text, card_type, cell.get("rating"), theme, hints, *more))


def untagged(entry: Entry) -> Entry:
    """Takes a type or a rating out of the text, as in "Dare: hum a tune (16+)"."""
    text = entry.text
    if entry.rating is None and (tag := TAG.search(text)) and labels.rating(tag[1] or tag[2]):
        text = text[: tag.start()] + text[tag.end() :]
        entry = entry._replace(text=text, rating=tag[1] or tag[2])
    label, _, rest = text.partition(": ")
    if rest and not entry.type and (card_type := labels.card_type(label)):
        entry = entry._replace(text=rest, hints=Hints(card_type).over(entry.hints))
    return entry


def _heading(row: Row) -> Hints | None:
    first, *rest = row.filled
    if rest:
        return None
    if COMMENT.match(first):
        return labels.section(first)
    return None if MARKER.match(first) else labels.heading(first)


def _are_counted(texts: Sequence[str]) -> bool:
    for number, text in enumerate(texts, 1):
        found = COUNTER.match(text)
        if not found or (found[1] or found[2].lower()) not in (
            str(number),
            ascii_lowercase[number - 1 : number],
        ):
            return False
    return len(texts) > 1


def _is_decoration(row: Row) -> bool:
    return all(any(p.fullmatch(cell) for p in (RULE, BARE_MARKER, LINK)) for cell in row.filled)


def _title_length(rows: Sequence[Row]) -> int:
    """With no header, a title is known only by being plainly unlike the cards below it."""
    first, rest = rows[0], [row for row in rows[1:] if _heading(row) is None]
    text = first.filled[0]
    if not rest or len(first.filled) > 1 or _heading(first) is not None:
        return 0
    if MARKER.match(text) or text.endswith(("?", ".", "!")):
        return 0
    underlined = rest[0].number == first.number + 1 and RULE.fullmatch(rest[0].filled[0])
    lines = [row.filled[0] for row in rest if not _is_decoration(row)]
    listed = len(lines) > 1 and (all(map(MARKER.match, lines)) or _are_counted(lines))
    unlike = (
        all(len(row.filled) > 1 for row in rest)
        or all(line.endswith(("?", ".")) for line in lines)
        or (text[0].isupper() and len(lines) > 1 and all(line[0].islower() for line in lines))
    )
    set_apart = rows[1].number > first.number + 1
    plainly = text.endswith(":") or underlined or listed or _names_a_column(text, lines)
    return int(bool(plainly or (set_apart and unlike)))


def _names_a_column(text: str, lines: Sequence[str]) -> bool:
    """Whether it is a few words, such as "Table Topics", above cards that look different."""
    words = text.split()
    if re.fullmatch(r"[^\W_]+(_[^\W_]+)+", text):
        return True
    if is_sentence(text) or len(words) > 5 or (text.islower() and words[0].endswith("ing")):
        return False
    if mostly(is_question, lines):
        return not ASKS.match(text)
    if mostly(is_sentence, lines):
        return len(lines) > 1 and (len(words) <= 2 or text.istitle())
    lone_noun = len(words) == 1 and text.istitle() and not text.endswith("ing")
    return lone_noun and len(lines) > 1 and all(line[0].islower() for line in lines)
