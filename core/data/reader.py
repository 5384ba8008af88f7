"""The one way in. The page, the command and the Python function all read tables here.

source -> Cells (sources.py) -> a Column and a Role for each column -> Dataset
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Unpack

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..text import InputError, Text, _, listing, ngettext
from .cells import Cells, texts
from .columns import ColumnReader, Read, lines_listed, shortened
from .dataset import Column, Dataset
from .limits import check_classes
from .options import Keywords, Options, checked, overridden
from .roles import Role, are_codes, count_column, is_surely_target, may_be_dates, suggested_role, usual_target
from .sources import Source, default_options, read_cells

_MANY_CATEGORIES = 50
_LONG = 1000  # rows


@dataclass(frozen=True, eq=False)
class Reading:
    """A Dataset, and how it came from the cells."""

    dataset: Dataset
    cells: Cells
    columns: Mapping[str, Column]  # all of them, with all their rows
    roles: Mapping[str, Role]


def load(source: "Source | Dataset", options: Options | None = None, **keywords: Unpack[Keywords]) -> Dataset:
    """A table to learn from. `keywords` are fields of Options; `Dataset.notes` says what was assumed."""
    options = overridden(options or default_options(source), keywords)
    if isinstance(source, Dataset):
        if options == Options() or options == Options(target=source.target.name):
            return source
        return _reread(source, options)
    return read(source, options).dataset


@cache
def built_in(name: str) -> Reading:
    """One copy for all visitors. An unknown name raises, so the cache stays as small as the catalogue."""
    return read(name, default_options(name))


def read(source: Source, options: Options) -> Reading:
    cells = read_cells(source, options)
    if not len(cells):
        raise InputError(_("The table has column names but no rows. Add a row for each example."))
    options = checked(options, cells.header)
    reader = ColumnReader(cells, options)
    first = _likely_target(reader)
    found = {name: first.get(name) or reader.read(name) for name in cells.header}
    suggested = {name: suggested_role(column, cells) for name, (column, _notes) in found.items()}
    for name in set(_named(suggested, Role.DATE)) - set(options.numeric):
        found[name] = reader.as_categories(name)  # 20240102 is no quantity, even if the column is kept
    roles = _roles({name: column for name, (column, _notes) in found.items()}, suggested, cells, options)
    target = _named(roles, Role.TARGET)[0]
    found[target] = _target(reader, found[target])
    columns = {name: column for name, (column, _notes) in found.items()}
    notes = [*cells.notes, *_role_notes(roles, options)]
    for name in _named(roles, Role.ATTRIBUTE, Role.TARGET):
        notes += found[name][1]
    return Reading(_dataset(cells, columns, roles, notes), cells, columns, roles)


def _likely_target(reader: ColumnReader) -> dict[str, Read]:
    """It is read first, so that a long file with too many classes is refused without reading the rest."""
    cells, options = reader.cells, reader.options
    name = options.target or cells.header[-1]
    if len(cells) < _LONG or cells.declared or options.weights or name in options.ignore:
        return {}
    found = reader.read(name)
    if options.task != "regression" and (options.target or is_surely_target(found[0], cells)):
        check_classes((_target(reader, found) if options.task else found)[0])
    return {name: found}


def _roles(
    columns: Mapping[str, Column], suggested: Mapping[str, Role], cells: Cells, options: Options
) -> dict[str, Role]:
    wanted = {*options.keep, *options.categorical, *options.numeric}
    roles = {**suggested, **{name: Role.ATTRIBUTE for name in wanted if suggested[name] is not Role.EMPTY}}
    roles |= dict.fromkeys(options.ignore, Role.IGNORED)
    weights = options.weights
    if weights is None and not cells.declared:
        weights = count_column({name: columns[name] for name in _named(roles, Role.ATTRIBUTE)}, len(cells))
        weights = None if weights in (*wanted, options.target) else weights
    if weights is not None:
        roles[weights] = Role.WEIGHTS
    usable = _named(roles, Role.ATTRIBUTE, Role.LABEL, Role.DATE)
    target = options.target or (usable[-1] if usable and cells.declared else usual_target(columns, roles))
    if target := target or next(reversed(usable), None):
        roles[target] = Role.TARGET
    if not _named(roles, Role.ATTRIBUTE):  # a poor attribute is better than none
        roles |= dict.fromkeys(_named(roles, Role.LABEL, Role.DATE), Role.ATTRIBUTE)
    if len(columns) == 1:
        raise InputError(
            _(
                "The table has only one column, {name}. A tree needs an attribute and a target. "
                "If there should be more, check the separator.",
                name=shortened(cells.header[0]),
            )
        )
    if not target or not _named(roles, Role.ATTRIBUTE):
        raise InputError(_("A tree needs a target and at least one attribute with values. Use more columns."))
    return roles


def _named(roles: Mapping[str, Role], *wanted: Role) -> list[str]:
    return [name for name, role in roles.items() if role in wanted]


def _target(reader: ColumnReader, found: Read) -> Read:
    (column, notes), options = found, reader.options
    name = column.name
    if options.task == "regression":
        return found if column.numeric else reader.as_numbers(name)
    if not column.numeric:
        return found
    if options.task == "class":
        return reader.as_categories(name, among_numbers=True)
    if name in options.numeric or name in reader.cells.declared:
        return found
    if not are_codes(column.values):
        note = _("The target {name} holds many different numbers, so the tree predicts a number.", name=name)
        return column, [note, *notes]
    column, notes = reader.as_categories(name, among_numbers=True)
    codes = listing(column.categories or (), most=10)
    note = _("The numbers in the target {name} are taken as classes: {codes}.", name=name, codes=codes)
    return column, [note, *notes]


def _role_notes(roles: Mapping[str, Role], options: Options) -> list[Text]:
    notes, target = [], _named(roles, Role.TARGET)[0]
    if options.target is None and target == list(roles)[-1]:
        notes.append(_("The target is the last column, {name}.", name=target))
    elif options.target is None:
        notes.append(_("The target seems to be {name}. Choose another if it is not.", name=target))
    for role in (Role.LABEL, Role.DATE, Role.REMARKS, Role.EMPTY):
        if names := _named(roles, role):
            notes.append(_set_aside(role, names))
    if options.weights is None and (names := _named(roles, Role.WEIGHTS)):
        notes.append(_("{name} is taken as the number of times that each row counts.", name=names[0]))
    return notes


def _set_aside(role: Role, columns: list[str]) -> Text:
    n, names = len(columns), listing(columns)
    if role is Role.LABEL:
        return ngettext(
            "{names} only labels the rows, so it is set aside. Keep it to see why gain loves labels.",
            "{names} only label the rows, so they are set aside. Keep them to see why gain loves labels.",
            n,
            names=names,
        )
    if role is Role.DATE:
        return _("Set aside as dates: {names}. If you keep one, each date is a category.", names=names)
    if role is Role.REMARKS:
        return _("Set aside as remarks beside the table: {names}.", names=names)
    return _("Left out for having no values: {names}.", names=names)


def _dataset(
    cells: Cells, columns: Mapping[str, Column], roles: Mapping[str, Role], notes: list[Text]
) -> Dataset:
    target = columns[_named(roles, Role.TARGET)[0]]
    attributes = [columns[name] for name in _named(roles, Role.ATTRIBUTE)]
    weights = _weights(cells, [columns[name] for name in _named(roles, Role.WEIGHTS)])
    no_target, counted = np.isnan(target.values), weights > 0
    rows = np.flatnonzero(counted & ~no_target)
    if not len(rows):
        raise InputError(
            _("No row has a value for the target {name}. Choose another target.", name=target.name)
        )
    unlabelled = np.empty((0, 0))
    if no_target.any():
        no_target &= ~_blank_rows(cells)
        unlabelled = np.array([column.values[no_target] for column in attributes])
    notes += _row_notes(cells.lines, no_target, ~counted, target.name)
    if len(rows) < len(cells):
        attributes = [column.take(rows) for column in attributes]
        target = target.take(rows) if target.name in cells.declared else _present(target.take(rows))
    check_classes(target)
    notes += _content_notes(attributes, target)
    # One copy serves as the columns and as the matrix, and later changes to a DataFrame do not reach it.
    matrix = np.array([column.values for column in attributes])
    attributes = list(map(Column.with_values, attributes, matrix))
    target = target.with_values(target.values.copy())
    return Dataset(tuple(attributes), target, weights[rows], rows + 1, cells.name, tuple(notes), unlabelled)


def _blank_rows(cells: Cells) -> Bools:
    """A grid has rows in which nothing is typed yet. They are not rows of the table."""
    blank = np.full(len(cells), not cells.declared)
    for raw in cells.columns:
        if blank.any():
            blank &= np.isnan(raw) if isinstance(raw, np.ndarray) else [not cell for cell in raw]
    return blank


def _weights(cells: Cells, chosen: list[Column]) -> Floats:
    if not chosen:
        return np.ones(len(cells))
    name = chosen[0].name
    weights = (chosen[0] if chosen[0].numeric else ColumnReader(cells, Options()).as_numbers(name)[0]).values
    if len(bad := np.flatnonzero(~((weights >= 0) & (weights < 1e12)))):
        raise InputError(
            _(
                "The weight in line {line} of {name} is “{value}”. Every row needs a count of 0 or more.",
                line=int(cells.lines[bad[0]]),
                name=name,
                value=shortened(texts(cells.column(name))[bad[0]]),
            )
        )
    return weights


def _present(column: Column) -> Column:
    """Without the categories that only rows left out had."""
    if column.categories is None:
        return column
    codes, places = np.unique(column.values, return_inverse=True)
    return Column(column.name, places.astype(float), tuple(column.label(code) for code in codes))


def _row_notes(lines: Ints, no_target: Bools, weightless: Bools, target: str) -> list[Text]:
    notes = []
    if n := int(no_target.sum()):
        notes.append(
            ngettext(
                "{n} row has no {name} and was left out (line {lines}).",
                "{n} rows have no {name} and were left out (lines {lines}).",
                n,
                name=target,
                lines=lines_listed(lines[no_target]),
            )
        )
    if n := int(weightless.sum()):
        notes.append(
            ngettext(
                "{n} row with a count of 0 was left out.", "{n} rows with a count of 0 were left out.", n
            )
        )
    return notes


def _content_notes(attributes: list[Column], target: Column) -> list[Text]:
    if len(target.values) == 1:
        return [_("There is only one row, so the tree is a single leaf.")]
    notes = []
    gaps = {column.name: column.gaps for column in attributes}
    if any(gaps.values()):
        where = listing(f"{name} ({n})" for name, n in gaps.items() if n)
        notes.append(_("Missing values: {where}. Such a row goes down every branch, in shares.", where=where))
    if many := [column.name for column in attributes if len(column.categories or ()) > _MANY_CATEGORIES]:
        note = _(
            "Over {n} categories, which gain favours unfairly: {names}.",
            n=_MANY_CATEGORIES,
            names=listing(many),
        )
        notes.append(note)
    if days := [column.name for column in attributes if may_be_dates(column)]:
        notes.append(
            _(
                "These numbers could be a spreadsheet's dates. If so, set them aside: {names}.",
                names=listing(days),
            )
        )
    if constant := [column.name for column in attributes if _is_constant(column.values)]:
        notes.append(_("The same in every row, so of no use for a split: {names}.", names=listing(constant)))
    if _is_constant(target.values):
        notes.append(_("Every row has the same {name}, so the tree is a single leaf.", name=target.name))
    return notes


def _is_constant(values: Floats) -> bool:
    first, middle, last = values[0], values[len(values) // 2], values[-1]
    if first < middle or middle < last or last < first:  # true of any three that are not all the same
        return False
    return not np.fmin.reduce(values) < np.fmax.reduce(values)


def _reread(data: Dataset, options: Options) -> Dataset:
    """A Dataset with another target or other kinds. Its weights and the order of its categories stay."""
    columns = (*data.attributes, data.target)
    cells = Cells(
        tuple(column.name for column in columns),
        tuple(c.values if c.numeric else [c.label(value) for value in c.values] for c in columns),
        data.row_numbers,
        data.name,
        declared={column.name: column.categories for column in columns},
    )
    again = read(cells, options).dataset
    rows = again.row_numbers - 1
    return replace(again, weights=again.weights * data.weights[rows], row_numbers=data.row_numbers[rows])
