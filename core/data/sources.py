"""The first half of reading: a file, a paste, a DataFrame or a list of rows becomes Cells."""

import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from ..arrays import Numbers
from ..text import InputError, _, listing
from . import delimited, header, weka, workbook
from .catalogue import TABLES
from .cells import Cells, File, Layout, Raw, column_names, plain_name
from .limits import MOST_BYTES, check_bytes
from .options import Options
from .storage import Coded, coded

if TYPE_CHECKING:
    import pandas as pd

Record: TypeAlias = Mapping[str, Any]
# A str is the name of a built-in table, or else a path.
Source: TypeAlias = (
    "str | os.PathLike[str] | bytes | File | Cells | pd.DataFrame | Numbers | Record | Sequence[Record]"
)


def read_cells(source: Source, options: Options | None = None, expected: Collection[str] = ()) -> Cells:
    """The header and the cells as written. Names in `expected` help to find the header."""
    options = options or default_options(source)
    if isinstance(source, Cells):
        return source
    if isinstance(source, str | os.PathLike):
        return _file_cells(_opened(source), options, expected)
    if isinstance(source, bytes):
        return _file_cells(File("", source), options, expected)
    if isinstance(source, File):
        return _file_cells(source, options, expected)
    if isinstance(source, (Mapping, Sequence)):
        return _record_cells(source)
    return _array_cells(source) if isinstance(source, np.ndarray) else _frame_cells(source)


def default_options(source: object) -> Options:
    return TABLES[source].options if isinstance(source, str) and source in TABLES else Options()


def _opened(source: "str | os.PathLike[str]") -> File:
    path = TABLES[source].path if isinstance(source, str) and source in TABLES else Path(source)
    try:
        with path.expanduser().open("rb") as file:
            return File(path.name, file.read(MOST_BYTES + 1))
    except FileNotFoundError:
        raise InputError(
            _(
                "There is no file or built-in table {name}. The built-in tables are {names}.",
                name=str(source),
                names=listing(TABLES, most=len(TABLES)),
            )
        ) from None
    except (OSError, ValueError, RuntimeError):
        raise InputError(
            _("{name} cannot be opened. Check that it is a file and that you may read it.", name=str(source))
        ) from None


def _file_cells(file: File, options: Options, expected: Collection[str]) -> Cells:
    check_bytes(len(file.content))
    name, notes = Path(file.name).stem, []
    if workbook.is_workbook(file.content):
        rows, layout = workbook.sheet_lines(file.content, options.sheet)
        lines = iter(rows)
        if options.sheet is None and len(layout.sheets) > 1:
            notes.append(
                _("Of the sheets {names}, {name} was read.", name=layout.sheet, names=listing(layout.sheets))
            )
    else:
        text, encoding = delimited.decoded(file.content, options.encoding)
        if weka.is_arff(text):
            return weka.arff_cells(text, name, encoding)
        if not (expected or options.separator) and (refolded := delimited.refolded(text)):
            text = refolded
            notes.append(
                _("Each cell stood on a line of its own, so they were put back into rows. Check them.")
            )
        lines, separator = delimited.split(text, options.separator)
        layout = Layout(encoding, separator)
        if options.encoding is None and not encoding.startswith("utf") and not text.isascii():
            notes.append(
                _(
                    "The text was read as {encoding}. If letters look wrong, choose another encoding.",
                    encoding=delimited.ENCODINGS.get(encoding, encoding),
                )
            )
    cells = header.table(lines, layout, options.header, expected)
    return replace(cells, name=name, notes=(*notes, *cells.notes))


def _record_cells(source: Record | Sequence[Any]) -> Cells:
    """One dict, a list of dicts, or a dict of lists."""
    if isinstance(source, Mapping) and source and all(np.ndim(values) == 1 for values in source.values()):
        if len({len(values) for values in source.values()}) > 1:
            raise InputError(_("The columns differ in length. Give every column one value for each row."))
        source = [dict(zip(source, row, strict=True)) for row in zip(*source.values(), strict=True)]
    records = [source] if isinstance(source, Mapping) else source
    if not all(isinstance(record, Mapping) for record in records):
        raise _not_a_table()
    keys = list(dict.fromkeys(key for record in records for key in record))
    names, notes = column_names(map(str, keys))
    columns = tuple(_raw([record.get(key) for record in records]) for key in keys)
    return Cells(names, columns, np.arange(1, len(records) + 1), notes=tuple(notes))


def _raw(values: list[Any]) -> Raw:
    if all(value is None or (isinstance(value, Real) and not isinstance(value, bool)) for value in values):
        return np.array(values, np.float64)
    return [
        "" if value is None or (isinstance(value, float) and np.isnan(value)) else str(value)
        for value in values
    ]


def _array_cells(array: Numbers) -> Cells:
    """Rows x columns of numbers, like a file with no header."""
    if array.ndim != 2 or array.dtype.kind not in "biuf" or not array.shape[1]:
        raise _not_a_table()
    names, columns = map(plain_name, range(array.shape[1])), array.T.astype(np.float64, copy=False)
    return Cells(tuple(names), tuple(columns), np.arange(1, len(array) + 1), layout=Layout(header=0))


def _frame_cells(frame: "pd.DataFrame") -> Cells:
    import pandas as pd

    if isinstance(frame, pd.Series):  # one row of a DataFrame
        frame = frame.to_frame().T.infer_objects()
    if not isinstance(frame, pd.DataFrame):
        raise _not_a_table()
    names, notes = column_names(map(str, frame.columns.tolist()))
    kinds = frame.dtypes.tolist()
    categorical = frozenset(
        n for n, kind in zip(names, kinds, strict=True) if isinstance(kind, pd.CategoricalDtype)
    )
    # All the numbers in one call: pandas then hands over its own array where it can.
    numeric = [kind.kind in "iuf" for kind in kinds]
    numbers = iter(
        (frame if all(numeric) else frame.iloc[:, numeric]).to_numpy(np.float64, na_value=np.nan).T
    )
    columns = tuple(next(numbers) if n else _series_cells(frame.iloc[:, c]) for c, n in enumerate(numeric))
    return Cells(names, columns, np.arange(1, len(frame) + 1), notes=tuple(notes), categorical=categorical)


def _series_cells(series: "pd.Series[Any]") -> Coded:
    if series.dtype == object:  # there 1 equals True, and some values cannot be hashed
        series = series.astype(str).mask(series.isna())
    places, values = series.factorize()
    different = coded([*values.astype(str), ""])  # a missing value has the place -1
    return Coded(different.values, different.places.take(places))


def _not_a_table() -> InputError:
    return InputError(_("Give a table as a DataFrame, a path, a built-in name or a list of dicts."))
