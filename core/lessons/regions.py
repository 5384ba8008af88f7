"""What a model predicts everywhere: regions over two numeric attributes, or steps over one.

A picture is drawn only for a model that learned from just the attributes on its axes. A slice through a model
of more attributes would put rows in regions that do not decide them.
"""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..data.dataset import Column, Dataset
from ..maths import numbers
from ..methods.model import Model, TreeModel, predictions
from ..text import Text, _
from ..trees.regions import extents, reached, so_far
from ..trees.tree import Tree
from .charts import Area, Axis, Chart, Dot, Label, Line, Mark, Tone
from .phrases import target_decimals

MOST_DOTS = 400
MOST_EXACT = 600  # a tree with more regions is drawn on the grid, like any other model
GRID = (96, 64)  # cells across and up
MARGIN = 0.05
SHADES: tuple[Tone, ...] = ("faded", "plain", "chosen")  # the thirds of a numeric target's range


def can_picture(data: Dataset) -> bool:
    """Whether all the attributes fit on the axes."""
    sizes = (1, 2) if data.regression else (2,)
    return len(data.attributes) in sizes and all(column.numeric for column in data.attributes)


def model_picture(model: Model, data: Dataset, test: Ints | None = None) -> Chart:
    """The model has learned from `data`'s attributes. The `test` rows are hollow, and ringed if it errs."""
    if isinstance(model, TreeModel):
        return tree_picture(model.tree, data, test)
    return _chart(data, [*_on_grid(model, data), *_dots(model, data, test)])


def tree_picture(
    tree: Tree,
    data: Dataset,
    test: Ints | None = None,
    made: Bools | None = None,
    current: int | None = None,
) -> Chart:
    """`data` has the rows to draw, which may be more than the tree learned from."""
    made = ~tree.is_leaf if made is None else made & ~tree.is_leaf
    exists, extent = reached(tree, made), extents(tree, _space(data)[: len(data.attributes)])
    ends, model = np.flatnonzero(exists & ~made), TreeModel(so_far(tree, made))
    if len(ends) > MOST_EXACT:
        marks = _on_grid(model, data)
    elif len(data.attributes) == 1:
        marks = _steps(extent[ends, 0], tree.predictions[ends])
    else:
        marks = _regions(data, extent[ends], tree.predictions[ends])
        marks += [_cut(tree, node, extent[node]) for node in np.flatnonzero(exists & made).tolist()]
    if current is None:
        return _chart(data, [*marks, *_dots(model, data, test)])
    (left, right), (low, high) = [*extent[current].tolist(), _space(data)[1].tolist()][:2]
    corners = ((left, low), (right, low), (right, high), (left, high), (left, low))
    low_ends, high_ends = extent[current].T[:, :, None]
    inside = ((data.matrix > low_ends) & (data.matrix <= high_ends)).all(axis=0)
    return _chart(data, [*marks, Line(corners, tone="current"), *_dots(model, data, test, inside)])


def picture_notes(data: Dataset, tested: bool = False) -> list[Text]:
    """How to read the picture, and what it leaves out."""
    notes = []
    if tested and data.regression:
        notes.append(_("Hollow dots are test rows."))
    elif tested:
        notes.append(_("Hollow dots are test rows. A ring marks one that is predicted wrongly."))
    if data.regression and len(data.attributes) == 2:
        notes.append(_("A bluer region or a larger dot means a higher {target}.", target=data.target.name))
    complete = len(_complete_rows(data))
    if complete < len(data):
        notes.append(_("Rows not drawn for lack of a value: {n}.", n=len(data) - complete))
    if complete > MOST_DOTS:
        notes.append(_("A sample of {shown} of the {n} rows is drawn.", shown=MOST_DOTS, n=f"{complete:,}"))
    return notes


def grid_notes(tree: Tree, made: Bools) -> list[Text]:
    """Says so where `tree_picture` is not exact."""
    regions = reached(tree, made) & ~made
    return [_("So many regions are drawn only roughly, on a grid.")] if regions.sum() > MOST_EXACT else []


def _chart(data: Dataset, marks: list[Mark]) -> Chart:
    x, y = _columns(data)
    if y is data.target:
        description = _("The predicted {target} against {x}, with the rows as dots", target=y.name, x=x.name)
    else:
        description = _("Decision regions over {x} and {y}, with the rows as dots", x=x.name, y=y.name)
    across, up = _space(data).tolist()
    marks.sort(key=lambda mark: isinstance(mark, Label))  # words go on top
    return Chart(description, Axis(x.name, *across), Axis(y.name, *up), tuple(marks), data.classes, 1.4)


def _columns(data: Dataset) -> tuple[Column, ...]:
    if not can_picture(data):
        raise ValueError("a picture needs a model of two numeric attributes, or a regression on one")
    return (*data.attributes, data.target)[:2]


def _space(data: Dataset) -> Floats:
    """The two axes, each as (low, high), with a margin around the rows."""
    spans = []
    for column in _columns(data):
        known = column.values[~np.isnan(column.values)]
        low, high = (known.min(), known.max()) if len(known) else (0, 0)
        margin = MARGIN * (high - low or abs(high) or 1)
        spans.append((low - margin, high + margin))
    return np.array(spans)


def _cut(tree: Tree, node: int, extent: Floats) -> Line:
    ends = extent.copy()
    ends[tree.questions.attribute[node]] = tree.questions.threshold[node]
    return Line(tuple(zip(*ends.tolist(), strict=True)))


def _regions(data: Dataset, extent: Floats, values: Floats) -> list[Mark]:
    """A numeric prediction is also written in its region, where there is room."""
    marks: list[Mark] = [
        _area(data, corners, paint)
        for corners, paint in zip(extent.reshape(-1, 4).tolist(), _paints(data, values).tolist(), strict=True)
    ]
    if data.regression:
        roomy = (np.ptp(extent, axis=2) > np.ptp(_space(data), axis=1) * 0.12).all(axis=1)
        for (x, y), value in zip(extent[roomy].mean(axis=2).tolist(), values[roomy].tolist(), strict=True):
            marks.append(Label(x, y, numbers.count(value, target_decimals(data)), "current"))
    return marks


def _steps(spans: Floats, values: Floats) -> list[Mark]:
    """The spans run from left to right."""
    points = tuple((x, y) for span, y in zip(spans.tolist(), values.tolist(), strict=True) for x in span)
    return [Line(points, tone="chosen")]


def _on_grid(model: Model, data: Dataset) -> list[Mark]:
    """The model is asked at the middle of each cell."""
    across, up = (np.linspace(low, high, n + 1) for (low, high), n in zip(_space(data), GRID, strict=True))
    xs, ys = (across[:-1] + across[1:]) / 2, (up[:-1] + up[1:]) / 2
    if len(data.attributes) == 1:
        return _steps(np.column_stack([across[:-1], across[1:]]), predictions(model, xs[None], data))
    values = predictions(model, np.array(np.meshgrid(xs, ys)).reshape(2, -1), data)
    blocks = merged_cells(_paints(data, values).reshape(len(ys), len(xs)))
    x, y = across.tolist(), up.tolist()
    return [
        _area(data, [x[left], x[right], y[low], y[high]], paint) for left, right, low, high, paint in blocks
    ]


def merged_cells(grid: Ints) -> Iterator[tuple[int, int, int, int, int]]:
    """(left, right, low, high, value): a run of equal cells, grown upwards while the next line repeats it."""
    began: dict[tuple[int, int, int], int] = {}
    lines: list[list[int]] = [*grid.tolist(), []]  # the empty line ends every run
    for line, cells in enumerate(lines):
        runs, left = {}, 0
        for value, run in groupby(cells):
            right = left + len(list(run))
            runs[left, right, value] = began.pop((left, right, value), line)
            left = right
        yield from ((left, right, low, line, value) for (left, right, value), low in began.items())
        began = runs


def _paints(data: Dataset, values: Floats) -> Ints:
    """A class, or an index into SHADES."""
    if not data.regression:
        return values.astype(np.intp)
    return np.clip(_height(data, values) * len(SHADES), 0, len(SHADES) - 1).astype(np.intp)


def _height(data: Dataset, values: Floats) -> Floats:
    """From 0 at the least value of a numeric target to 1 at the greatest."""
    height: Floats = (values - data.target.values.min()) / (np.ptp(data.target.values) or 1)
    return height


def _area(data: Dataset, sides: list[float], paint: int) -> Area:
    left, right, low, high = sides
    if data.regression:
        return Area(left, low, right, high, 0, SHADES[paint])
    return Area(left, low, right, high, paint)


def _complete_rows(data: Dataset) -> Ints:
    return np.flatnonzero(~np.isnan(data.matrix).any(axis=0))


def _dots(model: Model, data: Dataset, test: Ints | None, in_hand: Bools | None = None) -> list[Dot]:
    """Test rows come last, so that no training row hides one."""
    rows = _complete_rows(data)
    if len(rows) > MOST_DOTS:
        rows = np.sort(np.random.default_rng(0).choice(rows, MOST_DOTS, replace=False))
    tested, wrong = np.zeros((2, len(data)), bool)
    if test is not None:
        tested[test] = True
        asked = rows[tested[rows]]
        if len(asked) and not data.regression:
            wrong[asked] = predictions(model, data.matrix[:, asked], data) != data.target.values[asked]
    x, y = _columns(data)
    sizes = np.ones(len(data))
    if data.regression and y is not data.target:
        sizes = 0.3 + 2 * _height(data, data.target.values)
    return [
        Dot(
            float(x.values[row]),
            float(y.values[row]),
            None if data.regression else int(data.labels[row]),
            float(sizes[row]),
            "current" if wrong[row] else "plain" if in_hand is None or in_hand[row] else "faded",
            hollow=bool(tested[row]),
            tip=f"#{data.row_numbers[row]}: {data.target.label(data.target.values[row])}",
        )
        for row in rows[np.lexsort((wrong[rows], tested[rows]))].tolist()
    ]
