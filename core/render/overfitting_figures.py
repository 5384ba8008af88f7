"""Plotly figures of training and test error, against a tree's depth or against its size."""

from typing import Any

from ..lessons.pruning.overfitting import TREE_NAMES, trees_of
from ..methods.overfitting import Experiment, Point
from ..text import _
from .colours import fill
from .figures import GREY, Figure, literal_label, titled_axis

# These stand for no class, and no class is drawn beside them.
CURVES = {"training": (_("Training error"), fill(0), "dash"), "test": (_("Test error"), fill(1), "solid")}
MARKS = {
    "early": ("square-open", GREY),
    "pessimistic": ("diamond-open", fill(2)),
    "reduced-error": ("triangle-up-open", fill(3)),
    "cost-complexity": ("circle-open", fill(4)),
}
MANY_LEAVES = 150  # beyond so many, the small trees would be lost on an even scale


def overfitting_figure(result: Experiment, early: Point | None, lang: str, across: str = "leaves") -> Figure:
    """`across` is "leaves" or "depth". The marks are the test errors of the smaller trees."""
    by_depth = across == "depth"
    curve = result.by_depth if by_depth else result.by_size
    traces: list[dict[str, Any]] = []
    for rows, (name, colour, dash) in CURVES.items():
        x, y = ([getattr(point, field) for point in curve] for field in (across, rows))
        line = {"color": colour, "dash": dash, "width": 3}
        looks = {"mode": "lines" if len(x) > 1 else "markers", "line": line}
        traces.append({"x": x, "y": y, "name": literal_label(name, lang), **looks})
    for method, point in trees_of(result, early).items():
        if method in MARKS:
            symbol, colour = MARKS[method]
            marker = {"symbol": symbol, "color": colour, "size": 15, "line": {"width": 3}}
            looks = {"mode": "markers", "marker": marker}
            label = literal_label(TREE_NAMES[method], lang)
            traces.append({"x": [getattr(point, across)], "y": [point.test], "name": label, **looks})
    scatters = [{"type": "scatter", "cliponaxis": False, **trace} for trace in traces]
    return {"data": scatters, "layout": _layout(result, by_depth, lang)}


def _layout(result: Experiment, by_depth: bool, lang: str) -> dict[str, Any]:
    full = result.by_size[-1]
    if result.test.regression:
        up = titled_axis(_("Root mean squared error"), lang, rangemode="tozero", hoverformat=".4g")
    else:
        up = titled_axis(_("Wrong rows"), lang, rangemode="tozero", tickformat=".0%", hoverformat=".1%")
    if by_depth:
        along = titled_axis(_("Depth"), lang, **_whole(full.depth))
    elif full.leaves > MANY_LEAVES:
        along = titled_axis(_("Leaves (best first)"), lang, type="log", dtick=1)
    else:
        along = titled_axis(_("Leaves (best first)"), lang, **_whole(full.leaves))
    return {
        "xaxis": along,
        "yaxis": up,
        "margin": {"l": 64, "r": 12, "t": 34, "b": 54},
        "font": {"size": 16},
        "legend": {
            "orientation": "h",
            "x": 0,
            "y": 1,
            "yanchor": "bottom",
            "font": {"size": 14},
            "traceorder": "normal",
        },
    }


def _whole(highest: int) -> dict[str, object]:
    """No ticks between whole numbers."""
    return {"dtick": 1} if highest < 10 else {}
