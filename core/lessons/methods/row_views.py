"""The training rows beside what a model makes of them: as a table, or along one attribute."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from ...arrays import Bools, Floats, Ints, Numbers
from ...data.dataset import Dataset
from ...maths import numbers
from ...maths.expression import Symbol
from ...methods.model import Model, predictions
from ...text import Words, _
from ...trees.cases import Cases
from ..charts import Area, Axis, Chart, Dot, Label, Line, Mark
from ..frames import Cell, Row, Table
from ..regions import MARGIN, MOST_DOTS
from ..rows import MOST_ROWS, rows_table

MOST_BANDS = 60
MOST_NAMED = 8  # cuts, categories or classes that are named on a chart
FEW_ROWS = 20  # they stand in one line; more are spread out, so as not to hide each other

Columns = Mapping[Words | Symbol, Callable[[int], Cell]]


def rows_with(
    data: Dataset,
    rows: Ints,
    columns: Columns,
    attributes: Sequence[int] | None = None,
    dress: Callable[[Row, int], Row] = lambda line, row: line,
    most: int = MOST_ROWS,
) -> Table:
    """The first of these rows, with more columns. The functions are given a row's index in `data`."""
    shown = rows[:most]
    some = data if attributes is None else data.select(attributes)
    table = rows_table(some, Cases(shown, np.zeros_like(shown), data.weights[shown]))
    lines = [
        dress(replace(line, cells=(*line.cells, *(cell(row) for cell in columns.values()))), row)
        for line, row in zip(table.rows, shown.tolist(), strict=True)
    ]
    header = (*table.header, *columns)
    barred = frozenset(at for line in lines[:1] for at, cell in enumerate(line.cells) if cell.bar is not None)
    return Table(header, (*lines, *more_row(len(rows) - len(shown), len(header))), barred)


def more_row(left_out: int, width: int) -> list[Row]:
    cells = (Cell("⋮"), Cell(_("{n} more", n=left_out)), *[Cell()] * (width - 2))
    return [Row(cells, "faded")] if left_out > 0 else []


def class_cell(data: Dataset, value: float, wrong: bool = False) -> Cell:
    """A prediction: a class in its colour, or a number."""
    if data.regression:
        return Cell(numbers.count(value))
    return Cell(data.classes[int(value)] + " ✗" * bool(wrong), int(value), strong=bool(wrong))


def spread_rows(rows: Ints, most: int) -> Ints:
    """Up to so many of them, evenly spaced."""
    return rows if len(rows) <= most else rows[np.arange(most) * len(rows) // most]


def strip_chart(
    data: Dataset,
    attribute: int,
    model: Model | None = None,
    cuts: Sequence[float] = (),
    ringed: Bools | None = None,
    sizes: Numbers | None = None,
    tags: Callable[[int], tuple[str, ...]] = lambda row: (),
) -> Chart:
    """A line of dots for each class, over what a model that asks only about this attribute predicts."""
    column, classes = data.attributes[attribute], len(data.classes)
    rows = spread_rows(np.flatnonzero(~np.isnan(column.values)), MOST_DOTS)
    across, up = column.values[rows], classes - 1.0 - data.labels[rows]  # the first class on top
    noise = np.random.default_rng(0).uniform(-0.3, 0.3, (2, len(rows)))
    if column.categories is None:
        low, high = (np.nanmin(column.values), np.nanmax(column.values)) if len(rows) else (0, 0)
        margin = MARGIN * (high - low or 1)
        x = Axis(column.name, float(low - margin), float(high + margin))
        edges = np.array([x.low, *cuts, x.high])
    else:
        names = tuple(enumerate(column.categories)) if len(column.categories) <= MOST_NAMED else ()
        x = Axis(column.name, -0.5, len(column.categories) - 0.5, names)
        edges, across = np.arange(len(column.categories) + 1) - 0.5, across + noise[0]
    if len(rows) > FEW_ROWS or len(set(across.tolist())) < len(rows) or not column.numeric:
        up += noise[1]
    y = Axis("", -0.6, classes - 0.1, tuple(enumerate(data.classes[::-1])) if classes <= MOST_NAMED else ())
    marks = _bands(data, attribute, model, edges, y) if model and len(edges) <= MOST_BANDS else []
    marks += [
        row_dot(data, row, at, height, ringed, sizes, tags(row))
        for row, at, height in zip(rows.tolist(), across.tolist(), up.tolist(), strict=True)
    ]
    description = _("The rows of each class along {name}", name=column.name)
    return Chart(description, x, y, tuple(marks), aspect=2.0)


def row_dot(
    data: Dataset,
    row: int,
    x: float,
    y: float,
    ringed: Bools | None = None,
    sizes: Numbers | None = None,
    tags: tuple[str, ...] = (),
) -> Dot:
    """A row of size 0 is hollow."""
    size = 1.0 if sizes is None else float(sizes[row])
    return Dot(
        x,
        y,
        None if data.regression else int(data.labels[row]),
        round(size, 2) or 1,
        "current" if ringed is not None and ringed[row] else "plain",
        hollow=size == 0,
        tip=f"#{data.row_numbers[row]}: {data.target.label(data.target.values[row])}",
        tags=tags,
    )


def redrawn(
    chart: Chart, data: Dataset, ringed: Bools | None = None, sizes: Numbers | None = None, bare: bool = False
) -> Chart:
    """A picture of regions with other dots; if `bare`, with nothing else."""
    x, y = (*data.matrix, data.target.values)[:2]
    rows = spread_rows(np.flatnonzero(~np.isnan(x + y)), MOST_DOTS).tolist()
    dots = [row_dot(data, row, float(x[row]), float(y[row]), ringed, sizes) for row in rows]
    kept = [] if bare else [mark for mark in chart.marks if not isinstance(mark, Dot)]
    return replace(chart, marks=(*kept, *sorted(dots, key=lambda dot: -dot.size)))


def error_curve(errors: Floats, shown: int, x_title: Words, y_title: Words, description: Words) -> Chart:
    """The first of the errors for 1, 2, ... members, on axes that have room for them all."""
    points = [(place + 1.0, error) for place, error in enumerate(errors[:shown].tolist()) if error == error]
    ticks = tuple((float(n), str(n)) for n in range(len(errors) + 1)) if len(errors) < 8 else None
    highest = float(np.nan_to_num(errors).max()) or 1
    marks: tuple[Mark, ...] = (
        Line(tuple(points), tone="chosen"),
        *(Dot(x, y, tone="current") for x, y in points[-1:]),
    )
    x, y = Axis(x_title, 0, len(errors) * 1.03, ticks), Axis(y_title, 0, highest * 1.15)
    return Chart(description, x, y, marks, aspect=2.6)


def _bands(data: Dataset, attribute: int, model: Model, edges: Floats, y: Axis) -> list[Mark]:
    asked = np.full((len(data.attributes), len(edges) - 1), np.nan)
    asked[attribute] = (edges[:-1] + edges[1:]) / 2
    predicted = predictions(model, asked, data).astype(int).tolist()
    marks: list[Mark] = []
    for left, right, label in zip(edges[:-1].tolist(), edges[1:].tolist(), predicted, strict=True):
        marks.append(Area(left, y.low, right, y.high, label))
        if left > edges[0]:
            marks.append(Line(((left, y.low), (left, y.high)), dashed=True))
        if right - left > 0.014 * (2 + len(data.classes[label])) * (edges[-1] - edges[0]):
            marks.append(Label((left + right) / 2, y.high - 0.5, f"→ {data.classes[label]}", "current"))
    return marks
