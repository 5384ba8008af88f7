"""A chart as SVG: in pieces for the player, or as a file of its own.

Places are percentages of the plotting area, so the player can give a chart whatever room is left
and its text and dots keep their size.
"""

import math
from dataclasses import dataclass
from itertools import groupby

from ..lessons.charts import Area, Axis, Chart, Dot, Label, Line, Mark, Tone
from ..maths import numbers
from ..text import say
from .colours import LIGHT, Theme, fill
from .svg import cut, document, ems, literal, marker

WIDTH = 520  # of the plotting area in a file
TEXT_SIZE = 13
STRIP = 5  # a flatter chart may be squeezed in beside a table, so it has fewer ticks
TOP, RIGHT, BOTTOM = 22, 14, 34  # the room around the plotting area


def chart_svg(chart: Chart, lang: str) -> str:
    left, height = left_margin(chart, lang), WIDTH / chart.aspect
    area = f'<svg x="{left}" y="{TOP}" width="{WIDTH}" height="{height:.0f}" overflow="visible">'
    pieces = [area, *chart_pieces(chart, lang, LIGHT), "</svg>"]
    legend = [say(name, lang) for name in chart.legend]
    return document(pieces, left + WIDTH + RIGHT, TOP + height + BOTTOM, say(chart.description, lang), legend)


def left_margin(chart: Chart, lang: str) -> int:
    return round(max((ems(text) for _at, text in _y_ticks(chart, lang)), default=0) * TEXT_SIZE) + 12


def chart_pieces(chart: Chart, lang: str, theme: Theme) -> list[str]:
    plot = _Plot(chart, lang, theme)
    pieces = [f'<g font-size="{TEXT_SIZE}">', plot.axes()]
    # In groups, so that one more line does not move every dot in the player's comparison of two frames.
    for _kind, marks in groupby(chart.marks, type):
        pieces += ["<g>", *map(plot.mark, marks), "</g>"]
    return [*pieces, "</g>"]


def ticks(axis: Axis, lang: str, most: int) -> list[tuple[float, str]]:
    """The axis's own, or at most so many steps of 1, 2 or 5 times a power of ten."""
    if axis.ticks is not None:
        return [(at, cut(say(words, lang), 9)) for at, words in axis.ticks]
    low, high = sorted((axis.low, axis.high))
    least = (high - low) / most
    if not 0 < least < math.inf:
        return [(low, numbers.plain(low))]
    power = 10.0 ** math.floor(math.log10(least))
    step = next(power * digit for digit in (1, 2, 5, 10) if power * digit >= least * (1 - 1e-9))
    multiples = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    return [(k * step, numbers.significant(k * step, 12).replace("-", numbers.MINUS)) for k in multiples]


def _y_ticks(chart: Chart, lang: str) -> list[tuple[float, str]]:
    return ticks(chart.y, lang, 6 if chart.aspect < 2 else 4)


def _share(axis: Axis, value: float) -> float:
    return (value - axis.low) / (axis.high - axis.low) if axis.high != axis.low else 0.5


@dataclass(frozen=True)
class _Plot:
    chart: Chart
    lang: str
    theme: Theme

    def x(self, value: float) -> float:
        return round(100 * _share(self.chart.x, value), 2)

    def y(self, value: float) -> float:
        return round(100 - 100 * _share(self.chart.y, value), 2)

    def axes(self) -> str:
        chart, theme = self.chart, self.theme
        drawn = [f'<g fill="{theme.quiet}">']
        for at, text in _y_ticks(chart, self.lang):
            y = self.y(at)
            drawn.append(f'<line x2="100%" y1="{y}%" y2="{y}%" stroke="{theme.rule}"/>')
            drawn.append(f'<text x="-7" y="{y}%" dy="4" text-anchor="end">{literal(text)}</text>')
        for at, text in ticks(chart.x, self.lang, 4 if chart.aspect > STRIP else 8):
            x = self.x(at)
            drawn.append(f'<line x1="{x}%" x2="{x}%" y1="100%" y2="97%" stroke="{theme.line}"/>')
            drawn.append(f'<text x="{x}%" y="100%" dy="16" text-anchor="middle">{literal(text)}</text>')
        x_title, y_title = (literal(cut(say(axis.title, self.lang), 26)) for axis in (chart.x, chart.y))
        drawn.append(f'<line x2="100%" y1="100%" y2="100%" stroke="{theme.line}"/>')
        drawn.append(
            f'<text x="50%" y="100%" dy="30" text-anchor="middle" font-weight="600">{x_title}</text>'
        )
        drawn.append(
            f'<text x="{4 - left_margin(chart, self.lang)}" y="-10" font-weight="600">{y_title}</text>'
        )
        return "".join(drawn) + "</g>"

    def mark(self, mark: Mark) -> str:
        match mark:
            case Dot():
                return self.dot(mark)
            case Line():
                return self.line(mark)
            case Area():
                return self.area(mark)
            case Label():
                return self.label(mark)

    def paint(self, colour: int | None, tone: Tone) -> str:
        if colour is not None:
            return fill(colour)
        return {"current": self.theme.focus, "chosen": self.theme.accent}.get(tone, self.theme.quiet)

    def dot(self, dot: Dot) -> str:
        paint, scale = self.paint(dot.colour, dot.tone), math.sqrt(dot.size)
        inside, edge, width = (self.theme.paper, paint, 1.5) if dot.hollow else (paint, self.theme.paper, 0.6)
        tip = f"<title>{literal(say(dot.tip, self.lang))}</title>" if dot.tip else ""
        looks = f'fill="{inside}" stroke="{edge}" stroke-width="{width}"{_fading(dot.tone)}{_tags(dot.tags)}'
        x, y = self.x(dot.x), self.y(dot.y)
        ring = ""
        if dot.tone in ("current", "chosen"):
            around = f'fill="none" stroke="{self.paint(None, dot.tone)}" stroke-width="2"'
            ring = f'<circle cx="{x}%" cy="{y}%" r="{5 * scale + 3:.1f}" {around}/>'
        if not dot.colour:  # most dots; a circle takes percentages, and a path needs a box that does
            return f'{ring}<circle cx="{x}%" cy="{y}%" r="{4 * scale:.1f}" {looks}>{tip}</circle>'
        size = f' transform="scale({scale:.2f})"' if scale != 1 else ""
        shape = f'<path d="{marker(dot.colour)}"{size} {looks}>{tip}</path>'
        return f'{ring}<svg x="{x}%" y="{y}%" overflow="visible">{shape}</svg>'

    def line(self, line: Line) -> str:
        # A polyline takes no percentages, so it has a box of its own that stretches.
        height = round(WIDTH / self.chart.aspect)
        points = [f"{self.x(x) * WIDTH / 100:.1f},{self.y(y) * height / 100:.1f}" for x, y in line.points]
        if line.beads:  # a stroke of almost no length, with round ends, is a dot
            course = "".join(f"M{point}h.01" for point in points)
            shape, width = f'path d="{course}" stroke-linecap="round"', 6.0
        else:
            shape = f'polyline points="{" ".join(points)}"'
            width = 2.5 if line.tone in ("current", "chosen") else 1.6
        dashes = ' stroke-dasharray="5 4"' if line.dashed else ""
        return (
            f'<svg viewBox="0 0 {WIDTH} {height}" preserveAspectRatio="none" overflow="visible"'
            f'{_tags(line.tags)}><{shape} fill="none" stroke="{self.paint(line.colour, line.tone)}" '
            f'stroke-width="{width}" stroke-linejoin="round" vector-effect="non-scaling-stroke"'
            f"{dashes}{_fading(line.tone)}/></svg>"
        )

    def area(self, area: Area) -> str:
        left, right = sorted((self.x(area.x0), self.x(area.x1)))
        top, bottom = sorted((self.y(area.y0), self.y(area.y1)))
        strength = {"faded": 0.08, "plain": 0.18}.get(area.tone, 0.4)
        return (
            f'<rect x="{left}%" y="{top}%" width="{right - left:.2f}%" height="{bottom - top:.2f}%" '
            f'fill="{self.paint(area.colour, area.tone)}" fill-opacity="{strength}"/>'
        )

    def label(self, label: Label) -> str:
        """Just above its point, and turned inwards near a side."""
        x = self.x(label.x)
        anchor = "start" if x < 10 else "end" if x > 90 else "middle"
        ink = {"faded": self.theme.quiet, "chosen": self.theme.accent}.get(label.tone, self.theme.ink)
        weight = 700 if label.tone in ("current", "chosen") else 400
        return (
            f'<text x="{x}%" y="{self.y(label.y)}%" dy="-10" text-anchor="{anchor}" font-weight="{weight}" '
            f'fill="{ink}" stroke="{self.theme.paper}" stroke-width="3" paint-order="stroke">'
            f"{literal(say(label.words, self.lang))}</text>"
        )


def _tags(tags: tuple[str, ...]) -> str:
    return f' data-tags="{literal(" ".join(tags))}"' if tags else ""


def _fading(tone: Tone) -> str:
    return ' opacity=".3"' if tone == "faded" else ""
