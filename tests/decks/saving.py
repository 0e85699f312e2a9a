"""Decks as a spreadsheet program saves them."""

import csv
import io

import openpyxl


def separated(rows, mark=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=mark, **options).writerows(rows)
    return text.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()
