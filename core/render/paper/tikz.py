"""Trees and charts as TikZ, so that the LaTeX needs no other file."""

import math

from ...lessons.charts import Area, Axis, Chart, Dot, Label, Line, Mark
from ...lessons.diagram import TreeView
from ...text import say
from ..chart_svg import ticks
from ..colours import FILLS
from ..svg import cut
from ..tree_layout import MOST_EMS, layout
from .tex import escaped

CHART_WIDTH = 260  # points
_MARKERS = (
    r"\bullet",
    r"\blacksquare",
    r"\blacktriangle",
    r"\blacklozenge",
    r"\blacktriangledown",
    "+",
    r"\times",
)


def tree_tikz(view: TreeView, lang: str) -> str:
    spots, drawn = layout(view.outline, lang).spots, {box.node for box in view.boxes}
    lines = [r"\begin{tikzpicture}[x=0.72pt, y=-0.9pt, font=\footnotesize]"]
    for box in view.boxes:
        spot = spots[box.node]
        title, detail = (escaped(cut(say(words, lang), MOST_EMS)) for words in (box.title, box.detail))
        looks = {"leaf": ", rounded corners=7pt", "waiting": ", dashed", "cut": ", dotted"}.get(box.state, "")
        text = rf"\textbf{{{title}}}" + (rf"\\ {detail}" if detail else "")
        lines.append(rf"\node[draw, align=center{looks}] (n{box.node}) at ({spot.x}, {spot.top}) {{{text}}};")
    for box in view.boxes:
        spot = spots[box.node]
        if spot.parent in drawn:
            label = f"fill=white, inner sep=1pt] {{{escaped(cut(spot.branch, MOST_EMS))}}}"
            start, end = f"(n{spot.parent}.south)", f"(n{box.node}.north)"
            if len({other.top for other in spots.values() if other.parent == spot.parent}) > 1:
                # In two rows, a straight edge to the lower would cross the upper.
                lines.append(rf"\draw {start} -- ++(0, 8) -| {end} node[above, {label};")
            else:
                lines.append(rf"\draw {start} -- node[pos=0.65, {label} {end};")
    if view.legend:
        names = escaped(" · ".join(view.legend))
        lines.append(rf"\node[below] at (current bounding box.south) {{({names})}};")
    return "\n".join([*lines, r"\end{tikzpicture}"])


def chart_tikz(chart: Chart, lang: str) -> str:
    """The plotting area is the unit square."""
    height = CHART_WIDTH / chart.aspect
    x_title, y_title = (escaped(say(axis.title, lang)) for axis in (chart.x, chart.y))
    lines = [
        rf"\begin{{tikzpicture}}[x={CHART_WIDTH}pt, y={height:.0f}pt, font=\scriptsize]",
        rf"\draw (0, 1) node[above] {{{y_title}}} -- (0, 0) -- node[below=11pt] {{{x_title}}} (1, 0);",
    ]
    for at, text in ticks(chart.x, lang, 8):
        lines.append(rf"\node[below] at ({_share(chart.x, at)}, 0) {{{escaped(text)}}};")
    for at, text in ticks(chart.y, lang, 5):
        lines.append(rf"\node[left] at (0, {_share(chart.y, at)}) {{{escaped(text)}}};")
    lines += [_mark(mark, chart, lang) for mark in chart.marks]
    if chart.legend:
        keys = (
            rf"\textcolor{_ink(k)}{{{_marker(k)}}} {escaped(say(name, lang))}"
            for k, name in enumerate(chart.legend)
        )
        lines.append(r"\node[below=22pt] at (0.5, 0) {" + r"\quad ".join(keys) + "};")
    return "\n".join([*lines, r"\end{tikzpicture}"])


def _mark(mark: Mark, chart: Chart, lang: str) -> str:
    def at(x: float, y: float) -> str:
        return f"({_share(chart.x, x)}, {_share(chart.y, y)})"

    if isinstance(mark, Label):
        return rf"\node[above] at {at(mark.x, mark.y)} {{{escaped(say(mark.words, lang))}}};"
    match mark:
        case Dot():
            ring = ", draw, circle" * (mark.tone in ("current", "chosen"))
            marker = r"$\circ$" if mark.hollow else _marker(mark.colour or 0)
            looks = f"inner sep=0pt, scale={min(max(math.sqrt(mark.size), 0.1), 10):.2f}{ring}"
            drawn = rf"\node[{looks}] at {at(mark.x, mark.y)} {{{marker}}};"
        case Line():
            drawn = (
                rf"\draw[thick{', dashed' * mark.dashed}] {' -- '.join(at(x, y) for x, y in mark.points)};"
            )
        case Area():
            drawn = rf"\fill[opacity=0.2] {at(mark.x0, mark.y0)} rectangle {at(mark.x1, mark.y1)};"
    return rf"{{\color{_ink(mark.colour)}{drawn}}}"


def _share(axis: Axis, value: float) -> str:
    """TeX's numbers are small, so whatever lies far outside is drawn at the edge."""
    span = axis.high - axis.low
    return f"{min(max((value - axis.low) / span, -0.05), 1.05) if span else 0.5:.3f}"


def _ink(colour: int | None) -> str:
    return "[HTML]{" + ("404040" if colour is None else FILLS[colour % len(FILLS)][1:].upper()) + "}"


def _marker(colour: int) -> str:
    return f"${_MARKERS[colour % len(_MARKERS)]}$"
