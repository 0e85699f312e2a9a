"""Splits a .txt, .csv or .tsv file into rows, whichever separator it really uses."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from host.decks import columns, labels
from host.decks.entries import BadDeck, Row, filled_rows, is_sentence
from host.decks.words import remark

SEPARATORS = "\t,;|"
SAMPLE_LINES = 60
SENTENCE_ENDS = ("?", ".", "!")
CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # A deck copied from a chat has these.
EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t]*(?=\n)', re.IGNORECASE)


def split_rows(text: str, *, quoting: bool) -> list[Row]:
    """`quoting` is whether quotes around a whole line are a spreadsheet's, not the card's."""
    text = CODE_FENCE.sub("", text)
    if hint := EXCEL_HINT.match(text):
        return split_at(text[hint.end() :], hint[1])
    if separator := _separator(text):
        return split_at(text, separator)
    if quoting:
        # There is one column, so commas belong to the card, whether or not it is in quotes.
        return split_at(text, "\0")
    return filled_rows((number, [line]) for number, line in enumerate(io.StringIO(text), 1))


def _separator(text: str) -> str | None:
    sample = "".join(islice(filter(str.strip, io.StringIO(text)), SAMPLE_LINES))
    tables = {mark: split_at(sample, mark, lenient=True) for mark in SEPARATORS if mark in sample}
    evidence = {mark: _labels_found(rows) for mark, rows in tables.items()}
    if any(evidence.values()):
        return max(evidence, key=evidence.__getitem__)
    regular = {mark: rows for mark, rows in tables.items() if _is_regular(sample, mark, rows)}
    return max(regular, key=lambda m: sum(len(row.cells) > 1 for row in regular[m]), default=None)


def _labels_found(rows: list[Row]) -> int:
    """How many column names, types and ratings come out as cells of their own."""
    header = columns.find_header(rows)
    if header is not None and len(rows[header].cells) > 1:
        return len(rows) * 2 + columns.header_score(rows, header)
    labelled = sum(_is_labelled(row.filled) for row in rows)
    return labelled if labelled * 2 >= len(rows) else 0


def _is_labelled(cells: list[str]) -> bool:
    words = [cell for cell in cells if cell.endswith(SENTENCE_ENDS) or not labels.is_label(cell)]
    # "Red, green or blue?" and "Red, green, blue?" are each one card.
    sentence = cells[-1].endswith(SENTENCE_ENDS) and len(words) > 1 and words[0][-1].isalpha()
    return 0 < len(words) < len(cells) and not sentence


def _ends_in_rating(cells: list[str]) -> bool:
    """A rating ends "Why, oh why?, pink", but not "choosing between red, green, blue"."""
    if len(cells) < 2 or cells[-1].endswith(SENTENCE_ENDS) or not labels.rating(cells[-1]):
        return False
    return len(cells) == 2 or cells[-2].endswith(SENTENCE_ENDS)


def _is_regular(sample: str, mark: str, rows: list[Row]) -> bool:
    """Whether the mark parts cells that we don't know, rather than the clauses of a sentence."""
    split = [row for row in rows if len(row.cells) > 1]
    if mark == "\t" or not split:
        return bool(split)
    if any(_ends_in_rating(row.filled) for row in split):
        return True
    header = columns.header_in_other_words(rows)
    if header is not None and (
        mark.join(rows[header].filled) in sample.replace('"', "")
        or any(sum(map(is_sentence, row.cells)) > 1 for row in split)
    ):
        return True
    unspaced = re.findall(rf"(?m)^.*{re.escape(mark)}(?! |\d{{3}}\b)", sample)
    return min(len(split), len(unspaced)) * 2 > len(rows)


def split_at(text: str, separator: str, *, lenient: bool = False) -> list[Row]:
    with suppress(csv.Error):
        return filled_rows(_records(text, separator))
    # Typed by hand, a card may start with a quotation: "Soon" is how long?
    lines = enumerate(io.StringIO(text), 1)
    return filled_rows((n, _cells(n, line, separator, lenient)) for n, line in lines)


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    first_line = 1
    for record in reader:
        yield first_line, record
        first_line = reader.line_num + 1


def _cells(number: int, line: str, separator: str, lenient: bool) -> list[str]:
    with suppress(csv.Error):
        return next(_records(line, separator))[1]
    if line.count('"') % 2 and not lenient:
        raise BadDeck("open_quote", remark("row", number=number))
    return [re.sub(r'^\s*"([^"]*)"\s+$', r"\1", cell) for cell in line.split(separator)]
