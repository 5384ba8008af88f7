"""Plotly figures of impurity. Text and grid take their colours from the page's theme."""

from collections.abc import Sequence
from html import escape
from typing import Any

import numpy as np

from ..lessons.impurity import CURVES, Curve, Mixture
from ..lessons.impurity_splits import Counts
from ..maths.measures import Group
from ..maths.working import SplitWorking
from ..text import Words, _, say
from .colours import LIGHT, fill

# Plotly's own JSON: "data", a list of traces, and "layout". `plotly.graph_objects.Figure` takes it as it is.
Figure = dict[str, Any]

# The sides are fixed, so that a slider can line up. The top grows when the legend wraps.
MARGIN = {"l": 64, "r": 28, "t": 34, "b": 54}
GREY = LIGHT.line  # it shows in both themes
# Not the first two colours, which are the two classes' in the arithmetic beside the curves.
STYLES = ((fill(2), "solid"), (fill(3), "dash"), (fill(4), "dashdot"), (fill(2), "dot"))
# Closer together near 0 and 1, where entropy is steep. 0.5 is among them, for the corner of the error.
SHARES = (1 - np.cos(np.linspace(0, np.pi, 101))) / 2


def curves_figure(mixture: Mixture, lang: str, narrow: bool = False) -> Figure:
    """The last two traces mark p: see `cursor`. In a `narrow` plot the legend takes several lines."""
    lines = [_curve(curve, lang) for curve in CURVES]
    dots = {"size": 13, "color": [colour for colour, _dash in STYLES]}
    marks = [{"mode": "lines", "line": {"color": GREY, "width": 1.5}}, {"mode": "markers", "marker": dots}]
    at = cursor(mixture)
    for mark, x, y in zip(marks, at["x"], at["y"], strict=True):
        lines.append(_scatter(x=x, y=y, showlegend=False, hoverinfo="skip", cliponaxis=False, **mark))
    figure = _over_p(lines, _("p, the share of Yes"), _("Impurity"), 1, lang)
    if narrow:
        figure["layout"]["margin"] = {**MARGIN, "t": 84}
        figure["layout"]["legend"]["font"] = {"size": 13}
    return figure


def cursor(mixture: Mixture) -> dict[str, list[list[float]]]:
    """An upright line at p, and a dot on each curve, in the form that Plotly's `restyle` takes."""
    heights = [round(height, 4) for height in mixture.heights()]
    return {"x": [[mixture.p] * 2, [mixture.p] * len(heights)], "y": [[0, 1], heights]}


def chord_figure(split: SplitWorking, lang: str) -> Figure:
    """For two classes: the branches on the curve, the chords between them, and the gain as a gap."""
    curve = next(curve for curve in CURVES if curve.measure == split.measure)
    peak = float(curve.heights(SHARES).max())
    spots: dict[tuple[float, float], list[str]] = {}  # branches with the same p share a dot
    for branch, impurity in zip(split.filled, split.branch_impurities, strict=True):
        spots.setdefault((_share(branch), round(impurity.value, 9)), []).append(say(branch.name, lang))
    x, y = zip(*sorted(spots), strict=True)
    p, before, after = _share(split.rows), split.impurity.value, split.remainder.value
    gain = f"{say(split.gain.name.name, lang)} = {split.gain.digits}"
    traces = [
        _curve(curve, lang) | {"showlegend": False},
        _scatter(
            x=[*x, x[0]],
            y=[*y, y[0]],
            mode="lines",
            showlegend=False,
            line={"color": GREY, "width": 2},
            fill="toself",
            fillcolor="rgba(133, 144, 162, 0.15)",
            hoverinfo="skip",
        ),
        _scatter(
            x=[p, p],
            y=[before, after],
            mode="lines",
            name=f"<b>{escape(gain)}</b>",
            line={"color": LIGHT.focus, "width": 5},
        ),
        _scatter(
            x=x,
            y=y,
            mode="markers+text",
            text=[_few(spots[spot]) for spot in sorted(spots)],
            textposition=[_beside(spot[0], spots[spot]) for spot in sorted(spots)],
            marker={"size": 12, "color": GREY},
            showlegend=False,
            cliponaxis=False,
        ),
    ]
    # Their values stand in the legend, where they cannot run into a branch's name.
    ends = (
        (before, _("before: {value}", value=split.impurity.digits), "diamond"),
        (after, _("after: {value}", value=split.remainder.digits), "square"),
    )
    for height, name, symbol in ends:
        marker = {"size": 13, "symbol": symbol, "color": LIGHT.focus}
        end = {"mode": "markers", "name": literal_label(name, lang), "marker": marker, "cliponaxis": False}
        traces.append(_scatter(x=[p], y=[height], legendrank=1, **end))
    return _over_p(traces, _("p, the share of the first class"), curve.name, peak, lang)


def branches_figure(counts: Counts, lang: str) -> Figure:
    """For any number of classes: each branch as a bar of its rows."""
    names = [f"S{branch}" for branch in range(1, len(counts) + 1)]
    classes = [literal_label(_("Class {number}", number=c), lang) for c in range(1, len(counts[0]) + 1)]
    bars = [
        {
            "type": "bar",
            "x": rows,
            "y": names,
            "orientation": "h",
            "name": name,
            "text": [f"{name}: {count}" for count in rows],
            "textposition": "inside",
            "marker": {"color": fill(label)},
        }
        for label, (name, rows) in enumerate(zip(classes, zip(*counts, strict=True), strict=True))
    ]
    layout = _layout(titled_axis(_("Rows"), lang), titled_axis(_("Branch"), lang, autorange="reversed"))
    return {"data": bars, "layout": {**layout, "barmode": "stack"}}


def _scatter(**fields: object) -> dict[str, object]:
    return {"type": "scatter", **fields}


def _curve(curve: Curve, lang: str) -> dict[str, object]:
    colour, dash = STYLES[CURVES.index(curve)]
    return _scatter(
        x=SHARES.tolist(),
        y=curve.heights(SHARES).tolist(),
        mode="lines",
        name=literal_label(curve.name, lang),
        line={"color": colour, "dash": dash, "width": 3},
    )


def _over_p(traces: Sequence[dict[str, object]], across: Words, up: Words, peak: float, lang: str) -> Figure:
    x = titled_axis(across, lang, range=[0, 1], dtick=0.1, hoverformat=".3f")
    y = titled_axis(up, lang, range=[0, peak * 1.1], hoverformat=".3f")
    return {"data": traces, "layout": _layout(x, y)}


def _layout(x: dict[str, object], y: dict[str, object]) -> dict[str, object]:
    legend = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "font": {"size": 15}}
    return {
        "xaxis": x,
        "yaxis": y,
        "margin": MARGIN,
        "font": {"size": 16},
        "legend": {**legend, "traceorder": "normal"},
    }


def titled_axis(title: Words, lang: str, **options: object) -> dict[str, object]:
    heading = {"text": literal_label(title, lang), "font": {"size": 16}, "standoff": 8}
    return {"title": heading, "tickfont": {"size": 14}, "fixedrange": True, "automargin": False, **options}


def literal_label(words: Words, lang: str) -> str:
    return escape(say(words, lang), quote=False)  # Plotly reads some HTML


def _share(group: Group) -> float:
    return group.weights[0] / group.n


def _beside(p: float, names: Sequence[str]) -> str:
    """Outside the curve, except for a long label at its foot, where there is no room."""
    inward = len(names) > 1 and not 0.1 < p < 0.9
    return "top right" if (p >= 0.5) != inward else "top left"


def _few(names: Sequence[str]) -> str:
    return ", ".join(names if len(names) <= 3 else [*names[:2], "…"])
