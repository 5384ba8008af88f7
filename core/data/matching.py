"""New rows to predict, read as the training table was and matched to its columns."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..text import InputError, Text, _, listing
from .cells import Cells
from .columns import ColumnReader, Read, shortened
from .dataset import UNSEEN, Column, Dataset
from .numerals import is_gap, numeral, survey
from .options import Options, find_name
from .sources import Source, default_options, read_cells
from .spelling import MISSING, case_matters, cleaned, folded, loose
from .storage import stacked


@dataclass(frozen=True, eq=False)
class NewRows:
    matrix: Floats  # attributes x rows, like Dataset.matrix; NaN is missing, and UNSEEN a new category
    given: Cells
    notes: tuple[Text, ...]

    def __len__(self) -> int:
        return len(self.given)

    @property
    def header(self) -> tuple[str, ...]:
        return self.given.header

    @property
    def cells(self) -> list[tuple[str, ...]]:
        """The rows as they were given, extra columns included, to write out beside the predictions."""
        return list(self.given.rows())


def new_rows(data: Dataset, source: Source, options: Options | None = None) -> NewRows:
    """Of `options`, only the file's layout and the decimal mark count: the kinds are those of `data`."""
    options = options or default_options(source)
    wanted = [column.name for column in data.attributes]
    cells = read_cells(source, options, expected=wanted)
    if isinstance(source, np.ndarray) and source.shape[1] != len(wanted):  # no names tell which are extra
        raise InputError(
            _(
                "The array has {given} columns. It needs one for each attribute, in this order: {names}.",
                given=source.shape[1],
                names=listing(wanted),
            )
        )
    if not len(cells):
        return NewRows(np.empty((len(wanted), 0)), cells, ())
    names, notes = _matched_names(wanted, cells)
    reader, columns = ColumnReader(cells, Options(decimal=options.decimal)), []
    for trained, name in zip(data.attributes, names, strict=True):
        column, more = _numbers(trained, name, reader) if trained.numeric else _codes(trained, name, reader)
        columns.append(column)
        notes += more
    matrix = stacked([column.values for column in columns], len(cells))
    if np.isinf(matrix).any():  # for all columns at once: those of an array are slow to read one by one
        finite = [reader.finite(column, []) for column in columns]
        matrix = stacked([column.values for column, _more in finite], len(cells))
        notes += [note for _column, more in finite for note in more]
    return NewRows(matrix, cells, (*cells.notes, *notes))


def _matched_names(wanted: list[str], cells: Cells) -> tuple[list[str], list[Text]]:
    """For each attribute, its column among the new rows."""
    free = [name for name in cells.header if name not in wanted]
    found = {name: name if name in cells.header else find_name(name, free) for name in wanted}
    lacking = [name for name, match in found.items() if match is None]
    if lacking and cells.layout.header == 0 and len(cells.header) == len(wanted):
        return list(cells.header), [
            _("The columns are taken to be {names}, in that order.", names=listing(wanted))
        ]
    if lacking:
        raise InputError(
            _(
                "The new rows lack {names}. They have {given}. Add the rest, with ? for an unknown value.",
                names=listing(lacking),
                given=listing(map(shortened, cells.header)),
            )
        )
    return [match for match in found.values() if match is not None], []


def _numbers(trained: Column, name: str, reader: ColumnReader) -> Read:
    if column := reader.plain(name):
        return column, []
    found = survey(reader.coded(name).values).with_units({"", "%", trained.unit})
    if found.words:
        raise InputError(
            _(
                "{name} needs a number, but line {line} has “{value}”. Write a number, or ? if unknown.",
                name=name,
                line=reader.line(name, found.words[0]),
                value=shortened(found.words[0]),
            )
        )
    return reader.surveyed(name, found, trained.decimal)


def _codes(trained: Column, name: str, reader: ColumnReader) -> Read:
    cells, known = reader.coded(name), trained.categories or ()
    codes = dict(zip(cells.values, map(_matcher(known), cells.values), strict=True))
    unseen = listing(shortened(cell) for cell, code in codes.items() if code == UNSEEN)
    note = _("In {name}, the training rows never had {values}.", name=name, values=unseen)
    return Column(name, cells.spread(list(codes.values())), known), [note] if unseen.items else []


def _matcher(known: Sequence[str]) -> Callable[[str], float]:
    """A cell -> its category's code, by the strictest spelling that fits exactly one of them."""
    exact = {category: code for code, category in enumerate(known)}
    by_spelling, by_word, by_number = (_index(known, key) for key in (loose, folded, numeral))
    all_folded = {folded(category) for category in known}

    def code_of(cell: str) -> float:
        text = cleaned(cell)
        if cell in exact or text in exact:
            return exact[cell if cell in exact else text]
        if text in MISSING or (is_gap(text) and None not in by_number):
            return np.nan
        ways = [by_spelling.get(loose(text))]
        if len(all_folded) == len(known) or not case_matters([text], all_folded):
            ways.append(by_word.get(folded(text)))
        if number := numeral(text):
            ways.append(by_number.get(number))
        return next((codes[0] for codes in ways if codes and len(codes) == 1), UNSEEN)

    return code_of


def _index(known: Sequence[str], key: Callable[[str], Hashable]) -> dict[Hashable, list[int]]:
    index = defaultdict(list)
    for code, category in enumerate(known):
        index[key(cleaned(category))].append(code)
    return dict(index)
