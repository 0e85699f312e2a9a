"""Works out which column is which, from the header or else from what the columns hold."""

from collections.abc import Callable, Sequence

from host.decks import labels
from host.decks.entries import BadDeck, Row, is_question, is_wordy, mostly, quoted
from host.decks.words import Column, remark_at

Layout = dict[Column, int]

HEADER_ROWS = 30  # A header is looked for in these first rows, and judged by as many under it.


def find_header(rows: Sequence[Row]) -> int | None:
    """The index of the row near the top that names the most columns."""
    scores = [header_score(rows, index) for index in range(min(len(rows), HEADER_ROWS))]
    if not any(scores):
        return None
    index = scores.index(max(scores))
    first, *others = rows[index].filled
    if others:
        return index
    # Alone, "Questions" is a heading, and "Cards" is a title above wider rows or a card in a list.
    wider = any(len(row.filled) > 1 for row in rows[index + 1 : index + HEADER_ROWS])
    heads = labels.column(first) and (index == 0 or "text" in first.lower())
    return index if heads and not wider else None


def flag_columns(header: Row, body: Sequence[Row]) -> list[int]:
    """The columns that say yes or no, card by card, under a name such as "NSFW"."""
    return [
        index
        for index, name in enumerate(header.cells)
        if labels.flags_adult(name, "") is not None
        and (cells := _cells([row for row in body if len(row.filled) > 1], index))
        and all(labels.flags_adult(name, cell) is not None for cell in cells)
    ]


def header_score(rows: Sequence[Row], index: int) -> int:
    """How many columns a row names, or 0 if it is no header."""
    row = rows[index]
    flags = flag_columns(row, rows[index + 1 : index + HEADER_ROWS])
    if flags and not any(is_wordy(cell) for i, cell in enumerate(row.cells) if i not in flags):
        return len(flags) + sum(bool(labels.column(cell)) for cell in row.filled) + 1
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


def header_in_other_words(rows: Sequence[Row]) -> int | None:
    """The index of a row of short names above a column of cards, such as "Nr, Frage"."""
    index = next((i for i, row in enumerate(rows[:HEADER_ROWS]) if len(row.filled) > 1), None)
    if index is None:
        return None
    names, body = rows[index].filled, rows[index + 1 : index + HEADER_ROWS]
    if any(map(is_wordy, names)) or names[0].isdecimal():
        return None
    columns = range(len(rows[index].cells))
    if any(labels.is_label(rows[index].cell(i)) and not _holds_cards(body, i) for i in columns):
        return None  # The row is a short card with its rating.
    return index if any(_holds_cards(body, i) for i in columns) else None


def from_header(header: Row, body: Sequence[Row], notes: list[str]) -> list[Layout]:
    """A layout for each column of cards. Most decks have one, and some have one for each theme."""
    layout, texts, others = _named_columns(header, body)
    flags = flag_columns(header, body)
    for name in (header.cells[index] for index in flags if "rating" not in layout):
        key = "took_children_flag" if labels.marks_children(name) else "took_flag"
        notes.append(remark_at(header.place, key, name=quoted(name)))
    others = [index for index in others if index not in flags and not _is_numbering(body, index)]
    wordy = [index for index in others if _holds_cards(body, index)]
    loose = [i for i in others if labels.is_category(header.cell(i)) and not _all_labels(body, i)]
    claimable = [index for index in others if index not in loose]
    by_chance = [i for i in claimable if not _may_hold_ratings(header.cell(i), _cells(body, i))]
    others = sorted(loose + _claim_by_content(layout, claimable, body, unrated=by_chance))
    if loose and "theme" not in layout:
        layout["category"] = loose[0]
        others.remove(loose[0])
    if not texts and "first_option" in layout and "second_option" in layout:
        texts = [layout["first_option"]]
    elif not texts:
        texts = others if len(others) == 1 else _alike(header, body, wordy)
    if not texts:
        raise BadDeck("no_text_header", header.place)
    for index in (index for index in others if index not in texts):
        name = quoted(header.cells[index])
        if "rating" not in layout and labels.may_rate(header.cells[index]):
            raise BadDeck("seems_to_rate", header.place, name=name)
        notes.append(remark_at(header.place, "ignored_column", number=index + 1, name=name))
    if len(texts) > 1:
        notes.append(remark_at(header.place, "took_lists", count=len(texts)))
    return [{**layout, "text": index} for index in texts]


def _named_columns(header: Row, body: Sequence[Row]) -> tuple[Layout, list[int], list[int]]:
    """The columns that describe a card, those that hold cards, and those of unknown use."""
    layout: Layout = {}
    typed, others = [], []
    for index, cell in enumerate(header.cells):
        name = labels.column(cell) or labels.misspelt_column(cell)
        names_type = labels.card_type(cell)
        if (names_type or name == "text") and cell.lower() != "text" and _is_numbering(body, index):
            continue  # A column of 1, 2, 3 may be headed "Card".
        if names_type:
            typed.append(index)
        elif name in layout:
            raise _rivals(header, layout[name], index, name)
        elif name is None:
            others.append(index)
        elif name != "ignored":
            layout[name] = index
    if "text" in layout and typed:
        raise _rivals(header, layout["text"], typed[0], "text")
    return layout, [layout["text"]] if "text" in layout else typed, others


def _rivals(header: Row, first: int, second: int, name: Column) -> BadDeck:
    one, other = quoted(header.cells[first]), quoted(header.cells[second])
    return BadDeck("rival_columns", header.place, first=one, second=other, column=name)


def _alike(header: Row, body: Sequence[Row], columns: list[int]) -> list[int]:
    """Beside a column of questions, one of statements holds answers or remarks, not cards."""
    asking = [index for index in columns if mostly(is_question, _cells(body, index), share=0.5)]
    named = [index for index in columns if any(labels.section(header.cell(index)))]
    return sorted({*asking, *named}) if asking else columns


def _cells(body: Sequence[Row], index: int) -> list[str]:
    return [cell for row in body if (cell := row.cell(index))]


def _holds_cards(body: Sequence[Row], index: int) -> bool:
    return mostly(is_wordy, _cells(body, index), share=0.5)


def _all_labels(body: Sequence[Row], index: int) -> bool:
    return mostly(labels.is_label, _cells(body, index))


def _may_hold_ratings(name: str, cells: Sequence[str]) -> bool:
    """One 16 among the points, or one "blue" among the answers, makes no column of ratings."""
    colours = mostly(lambda cell: labels.rating(cell) and not cell.isdecimal(), cells, share=0.5)
    return labels.may_rate(name) or colours or any(map(labels.plainly_rates, set(cells)))


def from_content(body: Sequence[Row]) -> Layout:
    layout: Layout = {}
    width = max(len(row.cells) for row in body)
    columns = [index for index in range(width) if not _is_numbering(body, index)]
    others = _claim_by_content(layout, columns, body)
    if not others:
        raise BadDeck("no_text_column", body[0].place)
    layout["text"] = max(others, key=lambda index: sum(len(row.cell(index)) for row in body))
    others.remove(layout["text"])
    if others:
        row = next(row for row in body if row.cell(others[0]))
        if labels.is_label(row.cell(others[0])):
            raise BadDeck("misaligned", row.place)
        raise BadDeck("unknown_cell", row.place, text=quoted(row.cell(others[0])))
    return layout


def _claim_by_content(
    layout: Layout, columns: list[int], body: Sequence[Row], unrated: Sequence[int] = ()
) -> list[int]:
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
        open_to_it = (index for index in columns if name == "type" or index not in unrated)
        hits = {index: sum(bool(read(row.cell(index))) for row in rows) for index in open_to_it}
        if any(hits.values()):
            layout[name] = max(hits, key=hits.__getitem__)
            columns = [index for index in columns if index != layout[name]]
    return columns


def _is_numbering(body: Sequence[Row], index: int) -> bool:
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
