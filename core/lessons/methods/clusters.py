"""What the clustering lessons share: the map of the rows, the stated rules and the summary of a result."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import numpy as np

from ...arrays import Floats, Ints
from ...data.dataset import Dataset
from ...methods.clusters import members_of
from ...methods.distances import Space
from ...text import Text, Words, _, listing, ngettext
from ..charts import Chart, Dot, Label, Mark
from ..frames import Cell, Lesson, Panel, Row, Table
from ..phrases import class_counts
from ..regions import MOST_DOTS
from . import distances
from .distances import column_name, label_above, map_axes, row_name
from .row_views import more_row, spread_rows

LABELLED = 17  # up to so many rows carry their numbers
MOST_LISTED = 8
ASPECT = 1.7


def plane(space: Space, points: Floats) -> Floats:
    """Where rows or centres are drawn: by the first two numeric columns, or along the only one."""
    return np.vstack([points[space.numeric][:2], np.zeros((2, points.shape[1]))])[:2]


def cluster_map(
    data: Dataset,
    space: Space,
    points: Floats,
    colours: Sequence[int | None],
    *,
    ringed: Collection[int] = (),
    under: Sequence[Mark] = (),
    named: Sequence[Label] = (),
    also: Floats | None = None,
) -> Panel:
    """The table has a numeric column. The axes leave room for the points in `also`."""
    numeric = np.flatnonzero(space.numeric).tolist()
    names = [*(column_name(data, space, a) for a in numeric), ""][:2]
    places, few = plane(space, points), len(data) <= LABELLED
    x, y = map_axes(names, places if also is None else np.hstack([places, plane(space, also)]), ASPECT)
    marks: list[Mark] = []
    for row in spread_rows(np.arange(len(data)), MOST_DOTS).tolist():
        across, up = places[:, row].tolist()
        ring = row in ringed and len(ringed) <= LABELLED
        tip, tags = row_name(data, row), (f"r{row}",)
        marks.append(
            Dot(across, up, colours[row], 1 + few, "current" if ring else "plain", tip=tip, tags=tags)
        )
        marks += [label_above(y, across, up, str(data.row_numbers[row]))] * few
    marks = [*under, *marks] if few else [*marks, *under]  # a crowd of rows would hide them
    marks += [label_above(y, label.x, label.y, label.words, label.tone) for label in named]
    title = _("The rows as points")
    if len(data.attributes) > len(numeric[:2]):
        title = _("Only {names} shown; the distances use all columns", names=listing(filter(None, names)))
    elif len(data) > MOST_DOTS:
        title = _("A sample of {shown} of the {n} rows is drawn.", shown=MOST_DOTS, n=f"{len(data):,}")
    y = y if len(numeric) > 1 else replace(y, ticks=())
    return Panel(title, (Chart(title, x, y, tuple(marks), aspect=ASPECT),))


def column_rules(data: Dataset, space: Space) -> list[Text]:
    """Which columns are used, and how."""
    names, n = listing(column.name for column in data.attributes), len(data.attributes)
    rules = [ngettext("The column used is {names}.", "The columns used are {names}.", n, names=names)]
    if not data.regression:
        rules.append(_("The target {name} is taken as classes, so it is left out.", name=data.target.name))
    gaps = bool(np.isnan(data.matrix[space.numeric]).any())
    return [*rules, distances.scale_rule(space), *[distances.gap_rule()] * gaps]


def on_paper(lesson: Lesson) -> Iterator[Panel]:
    """The tables are part of the working. The pictures are given once, at the last step."""
    for step, frame in enumerate(lesson):
        panels = (*frame.right, *(frame.left if step == len(lesson) - 1 else ()))
        yield Panel(frame.headline, tuple(block for panel in panels for block in panel.blocks))


def cluster_name(cluster: int) -> str:
    return f"C{cluster + 1}"


def summary(data: Dataset, labels: Ints) -> Table:
    """Each cluster's rows, and the classes that they turn out to have."""
    clusters, rows = members_of(labels), []
    for cluster, members in enumerate(clusters[:MOST_LISTED]):
        numbers = ", ".join(map(str, data.row_numbers[members[:MOST_LISTED]]))
        cells = [
            Cell(cluster_name(cluster), cluster),
            Cell(f"{len(members):,}"),
            Cell(numbers + ", …" * (len(members) > MOST_LISTED)),
        ]
        if not data.regression:
            counts = np.bincount(data.labels[members], data.weights[members], len(data.classes))
            cells.append(Cell(class_counts(data, counts.tolist(), 3)))
        rows.append(Row(tuple(cells)))
    header: tuple[Words, ...] = (_("Cluster"), "n", _("Rows"), *[data.target.name] * (not data.regression))
    return Table(header, (*rows, *more_row(len(clusters) - MOST_LISTED, len(header))), frozenset({1}))
