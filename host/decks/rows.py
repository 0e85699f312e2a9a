"""Turns rows into entries, passing over titles, headings, comments and list markers."""

import re
from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from host.decks import columns, labels
from host.decks.entries import BadDeck, Entry, Hints, Row, quoted

MARKER = re.compile(
    r"""(?: [-*+–—>]\s | [•◦▪‣·●○■□☐\uf0b7]\s?       # bullets, Word's own among them
          | \(?\#?\d{1,5}(?:[.):]\s | [.)](?=[^\W\d]))  # 1.  1)  (1)  1:  but not 1.5 or 1:30
          | \d{1,5}\s[-–—]\s(?!\d)
        )(?:\[[ xX]?\]\s)?""",
    re.VERBOSE,
)
# These mark a list only if they count its every line. Otherwise they are "10 - 15 minutes late".
COUNTER = re.compile(r"(\d+)\s(?:[-–—]\s)?|\(?([a-zA-Z])[.)]\s")
BARE_MARKER = re.compile(r"[-*+•]|\d{1,5}[.)]")
COMMENT = re.compile(r"#+(\s|$)|//")
RULE = re.compile(r"[-=_*~: ]{3,}")
TAG = re.compile(r"\s*[(\[]([^()\[\]]{1,20})[)\]]$|^[(\[]([^()\[\]]{1,20})[)\]]\s*")


def entries_in(rows: Sequence[Row], hints: Hints, notes: list[str]) -> Iterator[Entry]:
    if not rows:
        return
    if all(len(row.filled) == 1 for row in rows):  # A list, however it is indented.
        rows = [row._replace(cells=tuple(row.filled)) for row in rows]
    start = columns.find_header(rows)
    header = None if start is None else rows[start]
    titles = rows[: _title_length(rows) if start is None else start]
    for row in titles:
        if header and len(row.filled) > 1 and any(map(labels.rating, row.filled)):
            raise BadDeck("this card is above the header. Move the header to the top.", row.place)
        hints = labels.hints_in(row.filled[0]).over(hints)
        notes.append(f"{row.place}: took {quoted(row.filled[0])} for a title.")
    body = [
        row
        for row in rows[len(titles) + bool(header) :]
        if not (header and row.filled == header.filled) and not _is_decoration(row)
    ]
    cards = [row for row in body if _heading(row) is None]
    if not cards:
        return
    layout = columns.from_header(header, cards, notes) if header else columns.from_content(cards)
    if header:
        hints = Hints(labels.card_type(header.cell(layout["text"]))).over(hints)

    marker = COUNTER if _are_counted([row.cell(layout["text"]) for row in cards]) else MARKER
    section = hints
    for row in body:
        if (heading := _heading(row)) is not None:
            section = heading.over(section)
            notes.append(f"{row.place}: took {quoted(row.filled[0])} for a heading.")
        elif header and any(row.cells[len(header.cells) :]):
            raise BadDeck(
                f"there are more cells than the header has. {columns.QUOTE_IT}", row.place
            )
        elif any(row.cell(index) for index in layout.values()):
            yield _entry(row, layout, marker, section)


def _entry(row: Row, layout: columns.Layout, marker: re.Pattern[str], hints: Hints) -> Entry:
    text = row.cell(layout["text"])
    if marked := marker.match(text):
        text = text[marked.end() :]
    rating = row.cell(layout["rating"]) if "rating" in layout else None
    if rating is None and (tag := TAG.search(text)) and labels.rating(tag[1] or tag[2]):
        text, rating = text[: tag.start()] + text[tag.end() :], tag[1] or tag[2]
    card_type, theme = row.cell(layout.get("type")), row.cell(layout.get("theme"))
    return Entry(
        row.place, text, card_type, rating, theme, hints, row.cell(layout.get("follow_up"))
    )


def _heading(row: Row) -> Hints | None:
    first, *rest = row.filled
    if rest:
        return None
    if COMMENT.match(first):
        return labels.heading(first) or labels.hints_in(first)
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
    return all(RULE.fullmatch(cell) or BARE_MARKER.fullmatch(cell) for cell in row.filled)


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
    return int(bool(text.endswith(":") or underlined or listed or (set_apart and unlike)))
