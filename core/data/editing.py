"""Changes to a table: to its cells, and to what a column is used as."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from ..text import InputError, _
from .cells import Cells, Raw, column_names, texts
from .limits import check_bytes, check_shape
from .options import Options, renamed
from .reader import Reading
from .roles import Role

Use = Literal["numbers", "categories", "weights", "aside"]
HEADER = -1  # the row of the names


@dataclass(frozen=True)
class Sheet:
    """Cells, with the options that name their columns. Rows and columns are counted from 0."""

    cells: Cells
    options: Options


def blank(names: Sequence[str], rows: int) -> Cells:
    """An empty table to type into."""
    header, notes = column_names(name for name in names if name.strip())
    if len(header) < 2:
        raise InputError(_("Name at least two columns, with commas between them and the target last."))
    check_shape(rows, len(header))
    return Cells(header, (("",) * rows,) * len(header), np.arange(1, rows + 1), notes=tuple(notes))


def has_full_row(cells: Cells) -> bool:
    return any(map(all, cells.rows()))


def pasted(text: str) -> list[list[str]]:
    """A block of cells as a spreadsheet puts it on the clipboard."""
    check_bytes(len(text))
    try:
        return list(csv.reader(io.StringIO(text.rstrip("\r\n"), newline=None), "excel-tab"))
    except csv.Error:
        raise InputError(_("That is not a block of cells. Copy them from a spreadsheet.")) from None


def written(sheet: Sheet, top: int, left: int, block: Sequence[Sequence[str]]) -> Sheet:
    """With a block of text written over the cells. The table grows to hold it."""
    cells = sheet.cells
    rows = max(len(cells), top + len(block))
    width = max(len(cells.header), left + max(map(len, block), default=0))
    check_shape(rows, width)
    names = [*cells.header, *[""] * (width - len(cells.header))]
    columns: list[Raw] = [*cells.columns, *[()] * (width - len(cells.header))]
    for place, raw in enumerate(columns):
        new = {
            row: line[place - left] for row, line in enumerate(block, top) if 0 <= place - left < len(line)
        }
        names[place] = new.pop(HEADER, names[place])
        if new or len(raw) < rows:
            padded = [*texts(raw), *[""] * (rows - len(raw))]
            columns[place] = [new.get(row, cell) for row, cell in enumerate(padded)]
    header = column_names(names)[0]
    return _reshaped(sheet, header, columns, dict(zip(cells.header, header, strict=False)))


def without_row(sheet: Sheet, row: int) -> Sheet:
    columns = [[*texts(raw[:row]), *texts(raw[row + 1 :])] for raw in sheet.cells.columns]
    return _reshaped(sheet, sheet.cells.header, columns)


def without_column(sheet: Sheet, place: int) -> Sheet:
    names, columns = list(sheet.cells.header), list(sheet.cells.columns)
    del names[place], columns[place]
    return _reshaped(sheet, names, columns)


def with_column(sheet: Sheet, name: str) -> Sheet:
    """An empty one, before the last, which is usually the target."""
    (*names, last), (*columns, target) = sheet.cells.header, sheet.cells.columns
    name = column_names([*names, last, name])[0][-1]
    return _reshaped(sheet, [*names, name, last], [*columns, [""] * len(target), target])


def _reshaped(
    sheet: Sheet, header: Sequence[str], columns: Sequence[Raw], now: Mapping[str, str] | None = None
) -> Sheet:
    """`now` is what each old column is called now. From here on, a line is a row of the grid."""
    cells, now = sheet.cells, now or {name: name for name in header}
    cells = replace(
        cells,
        header=tuple(header),
        columns=tuple(columns),
        lines=np.arange(1, len(columns[0]) + 1),
        notes=(),
        declared={now[name]: kind for name, kind in cells.declared.items() if name in now},
    )
    return Sheet(cells, renamed(sheet.options, now))


def use_of(reading: Reading, name: str) -> Use:
    if reading.roles[name] in (Role.ATTRIBUTE, Role.TARGET):
        return "numbers" if reading.columns[name].numeric else "categories"
    return "weights" if reading.roles[name] is Role.WEIGHTS else "aside"


def with_use(options: Options, name: str, use: Use | None) -> Options:
    """With one column put to another use. None leaves it to the reader again."""

    def names(old: tuple[str, ...], wanted: Use | None) -> tuple[str, ...]:
        return (*(other for other in old if other != name), *([name] if use and use == wanted else []))

    return replace(
        options,
        ignore=names(options.ignore, "aside"),
        keep=names(options.keep, None),
        categorical=names(options.categorical, "categories"),
        numeric=names(options.numeric, "numbers"),
        weights=name if use == "weights" else None if options.weights == name else options.weights,
    )


def with_target(options: Options, name: str) -> Options:
    return replace(with_use(options, name, None), target=name, task=None)


def table_rows(reading: Reading) -> Iterator[Sequence[object]]:
    """The header and every row, to download: numbers as numbers, and all else as it was written."""
    yield reading.cells.header
    columns = (
        column.values.tolist() if column.numeric else texts(reading.cells.column(name))
        for name, column in reading.columns.items()
    )
    yield from zip(*columns, strict=True)
