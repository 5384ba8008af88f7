"""What a printed document is made of, in no file format: a lesson's blocks, and the furniture of a page."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ...lessons.charts import Chart
from ...lessons.diagram import TreeView
from ...lessons.frames import Block, Cell, Folded, Note, Panel, Row, Table, Working
from ...maths.expression import Symbol
from ...text import Words, _, say
from ..equation_text import symbol_text
from ..svg import cut, ems
from ..tree_layout import layout
from ..tree_svg import box_text

DOCX_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
PAPERS = {"a4": (595.3, 841.9), "letter": (612.0, 792.0)}  # in points
MARGIN = 50
TEXT_WIDTH = 495  # what the narrower paper leaves
TABLE_SIZE, CELL_PADDING = 9.5, 5
GUTTER = 16  # between two things side by side
LINE = 20  # of handwriting
LARGEST_TREE = 1150  # pixels either way. A larger one would be too small to read on a page
LONGEST_NAME = 22  # ems; a name inside an equation cannot wrap

_UNPRINTED = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")

Phrase = tuple[Words | Symbol, ...]  # written one after another


@dataclass(frozen=True)
class Heading:
    phrase: Phrase
    level: int  # 1 for the title, 2 for a question, 3 for a step
    aside: Words = ""  # at the right margin


@dataclass(frozen=True)
class Blank:
    """A rule to write on, after its label."""

    label: Phrase
    aside: Words = ""


@dataclass(frozen=True)
class Room:
    """At least so many empty lines."""

    lines: int


@dataclass(frozen=True)
class Beside:
    left: tuple["Item", ...]
    right: tuple["Item", ...]
    left_width: float  # in points


@dataclass(frozen=True)
class Together:
    """Kept on one page, which it must fit. The page's spare room goes after it."""

    items: tuple["Item", ...]


Printed = Note | Working | Table | TreeView | Chart
Item = Printed | Heading | Blank | Room | Beside | Together


@dataclass(frozen=True)
class Section:
    """It starts a page, and numbers its pages from 1."""

    footer: Words
    items: tuple[Item, ...]


@dataclass(frozen=True)
class Document:
    title: Words
    lang: str
    sections: tuple[Section, ...]
    paper: str = "a4"
    handed_out: bool = False  # each section starts a sheet, even when both sides are printed


def panels_document(title: Words, panels: Iterable[Panel], lang: str) -> Document:
    """One section, in which each panel stands under its title."""
    items: list[Item] = [Heading((title,), 1)]
    for panel in panels:
        items += [Heading((panel.title,), 3), *printed(panel.blocks, lang)]
    return Document(title, lang, (Section(title, tuple(items)),))


def printed(blocks: Iterable[Block], lang: str) -> Iterator[Printed]:
    """Nothing stays folded on paper, and a tree too large to draw is listed."""
    for block in blocks:
        if isinstance(block, Folded):
            yield Note(block.summary, "quiet")
            yield from printed(block.blocks, lang)
        elif isinstance(block, TreeView) and _is_too_large(block, lang):
            lines = tree_lines(block, lang)
            yield Table((_("The tree as text"),), tuple(Row((Cell(line),)) for line in lines))
            yield from [Note(" · ".join(block.legend), "quiet")] if block.legend else []
        else:
            yield block


def tree_lines(view: TreeView, lang: str) -> list[str]:
    """Parents first, with a dash for each level."""
    spots, boxes = layout(view.outline, lang).spots, {box.node: box for box in view.boxes}
    order = [place.node for place in view.outline.places if place.parent is None]
    lines = []
    while order:
        node = order.pop()
        order += [place.node for place in reversed(view.outline.places) if place.parent == node]
        if node in boxes:
            lines.append("– " * spots[node].level + box_text(boxes[node], spots[node], lang))
    return lines


def text_of(words: Words | Symbol, lang: str) -> str:
    return symbol_text(words, lang) if isinstance(words, Symbol) else say(words, lang)


def printable(text: str) -> str:
    """A control character has no look, and some formats cannot even hold one."""
    return _UNPRINTED.sub(" ", text)


def maths_name(text: str) -> str:
    return printable(text if len(text) <= LONGEST_NAME else cut(text, LONGEST_NAME))


def column_widths(table: Table, lang: str) -> list[float]:
    """In points, estimated, if no cell wraps."""
    rows = [table.header, *([cell.words for cell in row.cells] for row in table.rows)]
    columns = ({text_of(words, lang) for words in column} for column in zip(*rows, strict=True))
    return [max(map(ems, texts)) * TABLE_SIZE * 1.1 + 2 * CELL_PADDING for texts in columns]


def fitted(widths: list[float], room: float) -> list[float]:
    """The widest columns give way first."""
    widest = room
    for kept, width in enumerate(sorted(widths)):
        widest = room / (len(widths) - kept)
        if width > widest:
            break
        room -= width
    return [min(width, widest) for width in widths]


def _is_too_large(view: TreeView, lang: str) -> bool:
    plan = layout(view.outline, lang)
    return max(plan.width, plan.height) > LARGEST_TREE
