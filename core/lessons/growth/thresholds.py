"""A numeric attribute at a node: its sorted values, and the gain at every threshold."""

import numpy as np

from ...arrays import Ints
from ...maths import numbers
from ...text import _
from ...trees.looks import Cuts, threshold_label
from ...trees.questions import Question
from ..charts import Axis, Chart, Dot, Line, Mark
from ..frames import Cell, Folded, Row, Table
from ..rows import row_tags
from .visit import Visit

MOST_POINTS = 150
MOST_LISTED = 50
MOST_LANES = 4


def threshold_chart(visit: Visit, question: Question, cuts: Cuts) -> Chart:
    """The gains above the axis; below it the values, a lane for each class."""
    assert question.threshold is not None
    name, gain = visit.data.attributes[question.attribute].name, str(visit.heading("gain").name)
    best, top = cuts.place_of(question.threshold), float(cuts.gains.max()) or 1.0
    low, high = float(cuts.low[0]), float(cuts.high[-1])
    shown = np.union1d(_evenly(len(cuts.gains)), [best]).tolist()
    points = tuple((float(cuts.thresholds[at]), float(cuts.gains[at])) for at in shown)
    lanes = min(max(len(visit.data.classes), 1), MOST_LANES)
    lane = top * 0.5 / max(lanes, 2)
    floor = -lane * (lanes + 0.6)

    marks: list[Mark] = [Line(((low, 0), (high, 0)), tone="faded"), Line(points)]
    marks.append(
        Line(((points[shown.index(best)][0], floor), points[shown.index(best)]), tone="chosen", dashed=True)
    )
    for at, (x, y) in zip(shown, points, strict=True):
        if at == best or len(shown) <= MOST_LISTED:
            cut = threshold_label(visit.data, question.attribute, x)
            tip = f"≤ {cut}: {gain} {numbers.fixed(y, visit.notation.decimals)}"
            marks.append(
                Dot(
                    x,
                    y,
                    None,
                    1.4 if at == best else 0.4,
                    "chosen" if at == best else "plain",
                    not cuts.allowed[at],
                    tip,
                )
            )
    groups: dict[tuple[int, int | None], list[tuple[float, float]]] = {}
    for x, label in _values(visit, question.attribute):
        spot = (x, -lane * (1 + (label or 0) % lanes))
        groups.setdefault((int(x > question.threshold), label), []).append(spot)
    for (branch, label), spots in groups.items():
        marks.append(Line(tuple(spots), label, beads=True, tags=row_tags(branch, label)))

    margin = (high - low) * 0.02
    ticks = ((0.0, "0"), (top, numbers.short(top, visit.notation.decimals)))
    return Chart(
        _("The sorted values of {name}, and the gain at every threshold", name=name),
        Axis(name, low - margin, high + margin),
        Axis(gain, floor, top * 1.15, ticks if cuts.gains.max() > 0 else ticks[:1]),
        tuple(marks),
        aspect=5.5,
    )


def threshold_list(visit: Visit, question: Question, cuts: Cuts) -> Folded:
    assert question.threshold is not None
    best, count = cuts.place_of(question.threshold), len(cuts.gains)
    first = max(0, min(best - MOST_LISTED // 2, count - MOST_LISTED))
    rows = tuple(
        Row(
            (
                Cell(f"{numbers.plain(cuts.low[at])} | {numbers.plain(cuts.high[at])}"),
                Cell("≤ " + threshold_label(visit.data, question.attribute, cuts.thresholds[at])),
                Cell(numbers.fixed(cuts.remainders[at], visit.notation.decimals)),
                Cell(numbers.fixed(cuts.gains[at], visit.notation.decimals), strong=at == best),
            ),
            "chosen" if at == best else "plain" if cuts.allowed[at] else "faded",
        )
        for at in range(first, min(first + MOST_LISTED, count))
    )
    header = (_("Neighbours"), _("Midpoint"), visit.heading("remainder"), visit.heading("gain"))
    if count > MOST_LISTED:
        summary = _("The {shown} thresholds around the best, of {n}", shown=MOST_LISTED, n=count)
    else:
        summary = _("Every threshold ({n})", n=count)
    return Folded(summary, (Table(header, rows, numeric=frozenset({2, 3})),))


def _values(visit: Visit, attribute: int) -> list[tuple[float, int | None]]:
    """The distinct pairs of value and class, thinned out evenly if there are many."""
    rows = visit.cases.rows[~np.isnan(visit.data.matrix[attribute, visit.cases.rows])]
    rows = rows[np.argsort(visit.data.matrix[attribute, rows], kind="stable")][_evenly(len(rows))]
    labels = [None] * len(rows) if visit.data.regression else visit.data.labels[rows].tolist()
    return list(dict.fromkeys(zip(visit.data.matrix[attribute, rows].tolist(), labels, strict=True)))


def _evenly(count: int) -> Ints:
    return np.linspace(0, count - 1, min(count, MOST_POINTS)).round().astype(np.intp)
