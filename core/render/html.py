"""Panels and blocks as pieces of HTML, to be joined in order.

A piece is a table row, a tree's box, a chart's mark or a line of working. Neighbouring frames have
most of their pieces in common, so the player sends each only once.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from html import escape

from ..lessons.charts import Chart
from ..lessons.diagram import TreeView
from ..lessons.frames import Block, Cell, Folded, Note, Panel, Row, Table, Working
from ..maths.expression import Symbol
from ..text import Words, _, say
from . import chart_svg
from .colours import FILLS, ON_SCREEN
from .mathml import equation_html, symbol_html
from .svg import legend_html
from .terms import Explainer, term_named_by
from .tree_layout import layout
from .tree_svg import box_text, shown_height, tree_pieces

LEAST_ROWS = 3  # a table that has to scroll still shows so many
MOST_BESIDE = 4  # a chart stands beside a table of up to so many columns, and under a wider one
STRETCHES_FROM = 2  # a squarer chart is a map of the data, where distances matter, so it keeps its aspect


def panel_pieces(panel: Panel, lang: str, opened: bool = False) -> Iterator[str]:
    """`opened` is for a panel that a row opens, which has a button to close it."""
    trees = [block for block in panel.blocks if isinstance(block, TreeView)]
    title, terms = escape(say(panel.title, lang)), Explainer(lang)
    yield f'<section class="panel {_kind(panel.blocks)}" style="--least:{_least_lines(panel.blocks)}">'
    yield '<div class="heading">' + (title and f'<h3 title="{title}">{terms.words(panel.title)}</h3>')
    if trees:
        yield legend_html(trees[0].legend) + _zoom_buttons(lang)
    if opened:
        yield _tool("close", "×", _("Close"), lang)
    yield '</div><div class="body">'
    for block in panel.blocks:
        yield from block_pieces(block, lang, terms)
    yield "</div></section>"


def block_pieces(block: Block, lang: str, terms: Explainer) -> Iterator[str]:
    match block:
        case Note(words, tone):
            yield f'<p class="note {tone}">{terms.words(words, english=True)}</p>'
        case Working(equations):
            yield '<div class="working">'
            for equation in equations:
                yield equation_html(equation, lang, partial(terms.marked, term=term_named_by(equation)))
            yield "</div>"
        case Folded(summary, blocks):
            yield f"<details><summary>{escape(say(summary, lang))}</summary>"
            folded = Explainer(lang)  # a term that is out of sight must not count as explained
            for inner in blocks:
                yield from block_pieces(inner, lang, folded)
            yield "</details>"
        case Table():
            yield from _table(block, lang, terms)
        case TreeView():
            yield from _tree(block, lang)
        case Chart():
            yield from _chart(block, lang)


def _kind(blocks: Sequence[Block]) -> str:
    """How the panel shares out its room, and whether it gives way when its column is full."""
    trees = sum(isinstance(block, TreeView) for block in blocks)
    match blocks:
        case _ if trees:
            return "with-tree" if trees == 1 else "with-tree forest"
        case [Table(header), Chart()] if len(header) <= MOST_BESIDE:
            return "elastic beside"
        case [*_, Table(), Chart()]:
            return "elastic charted"
    return "elastic" if any(isinstance(block, Table | Chart) for block in blocks) else "firm"


def _least_lines(blocks: Sequence[Block]) -> int:
    """The height, in table rows, under which the blocks are no use."""
    heights = [_least_of(block) for block in blocks]
    return max(heights) if "beside" in _kind(blocks) else sum(heights)


def _least_of(block: Block) -> int:
    match block:
        case Table(_header, rows):
            return min(len(rows), LEAST_ROWS) + 1
        case Chart():
            return 9 if block.aspect < STRETCHES_FROM else 6
    return 1


def _tool(action: str, sign: str, name: Words, lang: str) -> str:
    label = escape(say(name, lang))
    return f'<button class="tool" data-tool="{action}" title="{label}" aria-label="{label}">{sign}</button>'


def _zoom_buttons(lang: str) -> str:
    return (
        _tool("out", "−", _("Zoom out"), lang)
        + _tool("in", "+", _("Zoom in (or Ctrl and the wheel)"), lang)
        + _tool(
            "fit",
            '<svg viewBox="0 0 12 12"><path d="M1 4V1h3M8 1h3v3M11 8v3H8M4 11H1V8"/></svg>',
            _("Fit the tree"),
            lang,
        )
    )


def _words(words: Words | Symbol, lang: str) -> str:
    return symbol_html(words, lang) if isinstance(words, Symbol) else escape(say(words, lang))


def _table(table: Table, lang: str, terms: Explainer) -> Iterator[str]:
    # Bars get a column of their own, so that the numbers before them still line up under their header.
    barred = {column for row in table.rows for column, cell in enumerate(row.cells) if cell.bar is not None}
    columns, header = "", ""
    for column, words in enumerate(table.header):
        classes = " ".join(["number"] * (column in table.numeric) + ["focus"] * (column == table.focus))
        columns += ('<col class="focus">' if column == table.focus else "<col>") * (1 + (column in barred))
        name = terms.words(words).replace("_", "_<wbr>")  # petal_length may take two lines
        header += f'<th scope="col" class="{classes}">{name}</th>' if name else "<td></td>"
        header += '<td class="bar"></td>' * (column in barred)
    # In a wide table the class stays in view while the attributes scroll past it.
    pinned = any(row.cells[-1].colour is not None for row in table.rows if row.cells)
    yield f'<div class="table{" pinned" * pinned}" style="--least:{_least_of(table)}"><table>'
    yield f"<colgroup>{columns}</colgroup><thead><tr>{header}</tr></thead><tbody>"
    for row in table.rows:
        yield from _row_start(row, lang)
        leads = row.step is not None or row.opens is not None
        yield "".join(
            _cell(cell, terms, column in table.numeric, button=leads and column == 0)
            + (_bar(cell) if column in barred else "")
            for column, cell in enumerate(row.cells)
        )
    yield "</tbody></table></div>"


def _row_start(row: Row, lang: str) -> Iterator[str]:
    """A row needs no end tag in HTML. The panel that it opens stays text until it is wanted."""
    classes = " ".join([row.state] * (row.state != "plain") + ["group"] * row.starts_group)
    attributes = f' class="{classes}"' if classes else ""
    if row.tags:
        attributes += f' data-tags="{escape(" ".join(row.tags))}"'
    if row.step is not None:
        attributes += f' data-step="{row.step}"'
    if row.step is not None or row.opens is None:
        yield f"<tr{attributes}>"
        return
    yield f"<tr{attributes} data-opens='"
    for piece in panel_pieces(row.opens, lang, opened=True):
        yield piece.replace("&", "&amp;").replace("'", "&#x27;")
    yield "'>"


def _cell(cell: Cell, terms: Explainer, numeric: bool, button: bool) -> str:
    classes = ["number"] * numeric + ["strong"] * cell.strong
    if cell.colour is not None:
        classes.append(f"c{cell.colour % len(FILLS)}")
    words = _words(cell.words, terms.lang)
    if len(words) > 24:
        classes.append("long")
    start = f'<td class="{" ".join(classes)}">' if classes else "<td>"
    if button:
        return f"{start}<button>{words}</button></td>"
    return f"{start}{words if isinstance(cell.words, str) else terms.words(cell.words)}</td>"


def _bar(cell: Cell) -> str:
    share = min(max(cell.bar or 0, 0), 1)
    return f'<td class="bar"><i style="width:{share:.0%}"></i></td>'


def _tree(view: TreeView, lang: str) -> Iterator[str]:
    plan = layout(view.outline, lang)
    name = escape(_("Decision tree").to(lang))
    yield (
        f'<div class="tree" data-width="{plan.width}" data-height="{plan.height}">'
        f'<svg viewBox="0 0 {plan.width} {shown_height(view, lang)}" role="group" aria-label="{name}">'
    )
    yield from tree_pieces(view, lang, ON_SCREEN, clickable=True)
    yield f'</svg></div><ul class="unseen" aria-label="{escape(_("The tree as text").to(lang))}">'
    for box in view.boxes:
        spot = plan.spots[box.node]
        current = ' aria-current="true"' * box.current
        yield f'<li aria-level="{spot.level + 1}"{current}>{escape(box_text(box, spot, lang))}</li>'
    yield "</ul>"


def _chart(chart: Chart, lang: str) -> Iterator[str]:
    margins = (
        f"{chart_svg.TOP}px {chart_svg.RIGHT}px {chart_svg.BOTTOM}px {chart_svg.left_margin(chart, lang)}px"
    )
    yield (
        f'<div class="chart{" true" * (chart.aspect < STRETCHES_FROM)}" '
        f'style="--aspect:{chart.aspect:.3g};--least:{_least_of(chart)}">'
        f"{legend_html([say(name, lang) for name in chart.legend])}"
        f'<div class="plot" style="padding:{margins}">'
        f'<svg role="img" aria-label="{escape(say(chart.description, lang))}">'
    )
    yield from chart_svg.chart_pieces(chart, lang, ON_SCREEN)
    yield "</svg></div></div>"
