"""Reads the sheets of an .xlsx workbook."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from host.decks import columns, labels
from host.decks.entries import MAX_BYTES, MAX_MEGABYTES, BadDeck, Entry, Row, filled_rows
from host.decks.rows import entries_in
from host.decks.words import remark

# A stray cell in the last column would otherwise pad every row to 16,384 cells.
MAX_COLUMNS = 52


def workbook_entries(data: bytes, notes: list[str]) -> Iterator[Entry]:
    sheets = _read_sheets(data)
    headed = {name for name, rows in sheets.items() if columns.find_header(rows) is not None}
    only_alike = labels.lookalikes(sheets)
    for name, rows in sheets.items():
        hints = labels.hints_in(name, colours=name not in only_alike)
        labelled = any(labels.rating(cell) for row in rows for cell in row.filled[1:])
        if headed and name not in headed and not any(labels.hints_in(name)) and not labelled:
            notes.append(remark("ignored_sheet", sheet=name))
        else:
            yield from entries_in(rows, hints, notes)


def _read_sheets(data: bytes) -> dict[str, list[Row]]:
    import openpyxl  # Slow to import, and the built-in decks don't need it.

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise BadDeck("too_big_unpacked", megabytes=MAX_MEGABYTES)
        with warnings.catch_warnings(action="ignore"):  # It warns of styles that we don't read.
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = {
                sheet.title: filled_rows(_records(sheet), sheet.title)
                for sheet in book.worksheets
                if sheet.sheet_state == "visible"
            }
    except BadDeck:
        raise
    except Exception:  # A damaged file fails in zipfile, zlib, the XML parser or openpyxl.
        raise BadDeck("bad_workbook") from None
    return {name: rows for name, rows in sheets.items() if rows}


def _records(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    sheet.reset_dimensions()  # Some programs declare a wrong size, which would cut the sheet.
    for number, cells in enumerate(sheet.iter_rows(max_col=MAX_COLUMNS), 1):
        if any(cell.value is not None for cell in cells):
            yield number, [_as_text(cell, sheet.title) for cell in cells]


def _as_text(cell: Any, sheet: str) -> str:
    if cell.data_type == "e":
        raise BadDeck("bad_formula", Row(cell.row, (), sheet).place, value=cell.value)
    if isinstance(cell.value, float) and cell.value.is_integer():
        return str(int(cell.value))
    # Excel stores the carriage return of a line break in this form.
    return "" if cell.value is None else str(cell.value).replace("_x000D_", " ")
