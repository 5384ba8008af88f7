"""The script that workbook.py runs: a workbook on standard input, one sheet as JSON on standard output."""

import contextlib
import datetime
import io
import json
import sys
from typing import Any

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MOST_MEMORY = 2**30


def cell_text(value: object) -> str:
    """As the cell looks in a spreadsheet, which keeps 15 digits."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.timedelta):
        return f"{value.total_seconds() // 3600:.0f}:{value.seconds // 60 % 60:02}:{value.seconds % 60:02}"
    return str(value).replace("\0", "")


def sheet_lines(sheet: CalamineSheet) -> list[tuple[int, list[str]]]:
    top, left = sheet.start or (0, 0)
    rows = sheet.to_python()
    with contextlib.suppress(Exception):  # not every format tells which cells are merged
        for (first, column), (last, last_column) in sheet.merged_cell_ranges:
            if column == last_column and first >= top and column >= left:  # one value beside several rows
                for row in rows[first - top + 1 : last - top + 1]:
                    row[column - left] = rows[first - top][column - left]
    lines = ((top + place + 1, list(map(cell_text, row))) for place, row in enumerate(rows))
    return [(number, row) for number, row in lines if "".join(row).strip()]


def answer(content: bytes, request: dict[str, Any]) -> dict[str, Any]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    sheets = [about for about in book.sheets_metadata if about.typ == SheetTypeEnum.WorkSheet]
    names = [about.name for about in sheets if about.visible == SheetVisibleEnum.Visible]
    if request["sheet"] is None:
        tables = (sheet for sheet in map(book.get_sheet_by_name, names) if min(sheet.height, sheet.width) > 1)
        sheet = next(tables, None) or book.get_sheet_by_name(names[0])
    elif request["sheet"] in book.sheet_names:
        sheet = book.get_sheet_by_name(request["sheet"])
    else:
        return {"sheet": None, "sheets": names}
    fits = sheet.height <= request["rows"] and sheet.width <= request["columns"]
    shape = {"height": sheet.height, "width": sheet.width}
    return {"sheet": sheet.name, "sheets": names, "lines": sheet_lines(sheet) if fits else [], **shape}


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a crash must not put the upload on disk
        with contextlib.suppress(ValueError):  # a lower cap is in force already
            resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    sys.stdout.write(json.dumps(answer(sys.stdin.buffer.read(), json.loads(sys.argv[1]))))
