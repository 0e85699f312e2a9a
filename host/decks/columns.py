"""Works out which column is which, from the header or else from what the columns hold."""

from collections.abc import Callable, Sequence

from host.decks import labels
from host.decks.entries import BadDeck, Row, quoted
from host.decks.labels import Column

Layout = dict[Column, int]

HEADER_WITHIN = 30
QUOTE_IT = "If the card's text holds the separator, put the text in double quotes."
ADD_A_HEADER = "Put a header above the cards, such as: text, type, rating."


def find_header(rows: Sequence[Row]) -> int | None:
    """The index of the row near the top that names the most columns."""
    scores = [header_score(rows, index) for index in range(min(len(rows), HEADER_WITHIN))]
    if not any(scores):
        return None
    index = scores.index(max(scores))
    first, *others = rows[index].filled
    if others:
        return index
    # Alone, "Questions" is a heading, and "Cards" is a title above wider rows or a card in a list.
    wider = any(len(row.filled) > 1 for row in rows[index + 1 : index + HEADER_WITHIN])
    heads = labels.column(first) and (index == 0 or "text" in first.lower())
    return index if heads and not wider else None


def header_score(rows: Sequence[Row], index: int) -> int:
    row = rows[index]
    if any(labels.rating(cell) for cell in row.filled if not labels.column(cell)) and not any(
        labels.column(cell) == "text" for cell in row.filled
    ):
        return 0
    names = [labels.column(cell) for cell in row.cells]
    known = sum(name not in (None, "ignored") for name in names)
    # "Question" heads the text, unless it is one of a column of types.
    neighbours = [*rows[max(index - 1, 0) : index], *rows[index + 1 : index + 2]]
    typed = any(
        labels.card_type(cell) and not any(labels.card_type(r.cell(i)) for r in neighbours)
        for i, cell in enumerate(row.cells)
    )
    if typed and (known or (index + 1 < len(rows) and _all_short(row))):
        return known + 1
    return known if "text" in names or known > 1 else 0


def _all_short(row: Row) -> bool:
    return all(len(cell.split()) <= 2 and not cell.endswith("?") for cell in row.filled)


def from_header(header: Row, body: Sequence[Row], notes: list[str]) -> Layout:
    layout: Layout = {}
    others = []
    for index, cell in enumerate(header.cells):
        name = "text" if labels.card_type(cell) else labels.column(cell)
        name = name or labels.misspelt_column(cell)
        if name == "text" and cell.lower() != "text" and _counts(body, index):
            continue  # "Card" over 1, 2, 3.
        if name in layout:
            raise BadDeck(
                f"{quoted(header.cells[layout[name]])} and {quoted(cell)} could both be the "
                f"{name} column. Keep one, with one card a row.",
                header.place,
            )
        if name is None:
            others.append(index)
        elif name != "ignored":
            layout[name] = index
    others = _claim_by_content(layout, [i for i in others if not _counts(body, i)], body)
    if "text" not in layout and len(others) == 1:
        layout["text"] = others.pop()
    if "text" not in layout:
        raise BadDeck("no column is headed 'text'. Give the cards' column that name.", header.place)
    for index in others:
        name_given = header.cells[index]
        if "rating" not in layout and labels.may_rate(name_given):
            raise BadDeck(
                f"the column {quoted(name_given)} seems to rate the cards. Head it 'rating', "
                "and fill it with green, blue or pink.",
                header.place,
            )
        notes.append(f"{header.place}: ignored column {index + 1} {quoted(name_given)}.")
    return layout


def from_content(body: Sequence[Row]) -> Layout:
    layout: Layout = {}
    width = max(len(row.cells) for row in body)
    others = _claim_by_content(layout, [i for i in range(width) if not _counts(body, i)], body)
    if not others:
        raise BadDeck(f"no column holds the cards' text. {ADD_A_HEADER}", body[0].place)
    layout["text"] = max(others, key=lambda index: sum(len(row.cell(index)) for row in body))
    others.remove(layout["text"])
    if others:
        row = next(row for row in body if row.cell(others[0]))
        if labels.is_label(row.cell(others[0])):
            raise BadDeck(f"the cells don't line up with the other rows. {QUOTE_IT}", row.place)
        raise BadDeck(
            f"{quoted(row.cell(others[0]))} is neither a rating nor a card type. {ADD_A_HEADER}",
            row.place,
        )
    return layout


def _claim_by_content(layout: Layout, columns: list[int], body: Sequence[Row]) -> list[int]:
    """Adds the type and rating columns that `layout` lacks, and returns the columns left over."""
    readers: dict[Column, Callable[[str], object]] = {
        "type": labels.card_type,
        "rating": labels.rating,
    }
    for name, read in readers.items():
        if name in layout:
            continue
        # A label alone in its row is a heading, and says nothing about its column.
        rows = [row for row in body if len(row.filled) > 1]
        hits = {index: sum(bool(read(row.cell(index))) for row in rows) for index in columns}
        if any(hits.values()):
            layout[name] = max(hits, key=hits.__getitem__)
            columns = [index for index in columns if index != layout[name]]
    return columns


def _counts(body: Sequence[Row], index: int) -> bool:
    """Whether a column is empty, or only numbers or bullets the rows."""
    cells = [cell for row in body if len(row.filled) > 1 and (cell := row.cell(index))]
    if not cells:
        return not any(row.cell(index) and not labels.heading(row.cell(index)) for row in body)
    if set(cells) <= set("-*•"):
        return True
    numbers = [cell.strip("#.()") for cell in cells]
    if not all(number.isdecimal() and len(number) < 10 for number in numbers):
        return False
    # Ages are numbers too. A count that passes through sixteen has its neighbours beside it.
    values = set(map(int, numbers))
    ages = {value for value in values if labels.rating(str(value))}
    return len(values) == len(numbers) and all({age - 1, age + 1} & values for age in ages)
