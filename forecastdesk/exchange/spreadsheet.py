"""Writes tables in which text stays text."""

import csv
import io
from collections.abc import Iterable, Sequence
from datetime import date
from itertools import chain, islice, zip_longest

from forecastdesk.exchange.source import FORMULA
from forecastdesk.model.errors import InputError
from forecastdesk.text import show

Cell = str | float | int | date | None

_ROWS_FOR_WIDTHS = 200
_XLSX_ROWS = 1_048_576
_XLSX_CELL_LENGTH = 32_767


def csv_bytes(rows: Iterable[Sequence[Cell]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_csv_cell, row) for row in rows)
    # Excel reads UTF-8 only after a byte order mark.
    return text.getvalue().encode("utf-8-sig")


def _csv_cell(cell: Cell) -> Cell:
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell


def xlsx_bytes(rows: Iterable[Sequence[Cell]]) -> bytes:
    import xlsxwriter

    data = io.BytesIO()
    with xlsxwriter.Workbook(
        data, {"constant_memory": True, "default_date_format": "yyyy-mm-dd"}
    ) as book:
        sheet, bold = book.add_worksheet(), book.add_format({"bold": True})
        text = book.add_format({"num_format": "@"})
        sheet.freeze_panes(1, 0)
        rows = iter(rows)
        first = list(islice(rows, _ROWS_FOR_WIDTHS))
        for x, cells in enumerate(zip_longest(*first)):
            sheet.set_column(x, x, min(max(len(str(cell or "")) for cell in cells) + 2, 36))
        for y, row in enumerate(chain(first, rows)):
            for x, cell in enumerate(row):
                if cell is None:
                    continue
                if y >= _XLSX_ROWS or (isinstance(cell, str) and len(cell) > _XLSX_CELL_LENGTH):
                    raise InputError(
                        f"Row {show.number(y + 1)} does not fit in xlsx. Export as CSV."
                    )
                if isinstance(cell, date) and cell.year <= 1900:
                    cell = cell.isoformat()
                if isinstance(cell, str):
                    # Cells formatted as text stop a typed 2-1 from turning into a date.
                    write = sheet.write_string if cell else sheet.write_blank
                    write(y, x, cell, text if y else bold)
                else:
                    sheet.write(y, x, cell)

    return data.getvalue()
