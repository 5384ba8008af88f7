"""A document as PDF, by way of Typst. Text enters the source only as a string literal, never as markup."""

import io
import re
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from ...lessons.charts import Chart
from ...lessons.diagram import TreeView
from ...lessons.frames import Note, Table, Working
from ...maths.expression import Symbol
from ...text import InputError, Text, Words, _
from .. import notation
from ..typeset import FONT, forget, typeset, undrawable
from .document import (
    CELL_PADDING,
    GUTTER,
    LINE,
    MARGIN,
    PAPERS,
    TABLE_SIZE,
    TEXT_WIDTH,
    Beside,
    Blank,
    Document,
    Heading,
    Item,
    Phrase,
    Room,
    Together,
    column_widths,
    fitted,
    maths_name,
    printable,
    text_of,
)
from .pictures import picture

TEMPLATE = Path(__file__).parents[1] / "assets" / "paper.typ"
BATCH = 10  # sections
LONGEST_STRIP = 25  # rows
LONGEST_TAGGED = 200_000  # characters of source, about 50 pages. A longer file is for the printer
_LONG_RUN = re.compile(r"[^\s\u2e80-\uffff]{6}(?=[^\s\u2e80-\uffff]{3})")
_CJK = re.compile(r"[\u1100-\u11ff\u2e80-\uffff]")


def quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", " ") + '"'


TYPST = notation.Writer(
    name=lambda text: quoted(maths_name(text)),
    number=lambda number: quoted(number.digits),
    infix=lambda sign: {"/": "\\/", "·": "⋅"}.get(sign, sign),
    prefix=lambda sign: "#surd;" if sign == "√" else quoted(sign),
    bracket=lambda sign, tall: f"stretch(\\{sign},size:#2.1em)" if tall else f"\\{sign}",
    subscript=lambda base, low: f"attach({base},b:{low})",
    power=lambda base, high: f"{base}^({high})",
    comma="\\,",
    space="#h(.17em);",
    fraction=lambda top, bottom: f"display(frac({top},{bottom}))",
    root=lambda inner: f"sqrt({inner})",
)


def pdf_bytes(document: Document) -> bytes:
    """Typst needs about a megabyte a page, so a long document is set in batches, which are then joined."""
    sections = document.sections
    if len(sections) <= BATCH:
        return _set(typst_source(document, hurried=False), hurried=False)
    batches = [replace(document, sections=sections[at : at + BATCH]) for at in range(0, len(sections), BATCH)]
    sources = (typst_source(batch, hurried=True) for batch in batches)
    with ThreadPoolExecutor(2) as workers:  # this thread writes one batch while Typst sets others
        return _joined(workers.map(partial(_set, hurried=True), sources), document.handed_out)


def _set(source: str, hurried: bool) -> bytes:
    if reason := font_refusal(source):
        raise InputError(reason)
    content = typeset(source, {}, tagged=not hurried and len(source) <= LONGEST_TAGGED)
    forget()
    return content


def _joined(batches: Iterator[bytes], handed_out: bool) -> bytes:
    from pypdf import PdfReader, PdfWriter

    whole, content = PdfWriter(clone_from=io.BytesIO(next(batches))), io.BytesIO()
    for batch in batches:
        if handed_out and len(whole.pages) % 2:
            whole.add_blank_page()
        for page in PdfReader(io.BytesIO(batch)).pages:
            whole.add_page(page)
    whole.write(content)
    return content.getvalue()


def font_refusal(text: str) -> Text | None:
    """Names that all print as boxes could not be told apart."""
    characters = undrawable(text)
    words = _(
        "No font here can print {characters}. Rename those values, or choose another format.",
        characters=characters,
    )
    return words if characters else None


def typst_source(document: Document, hurried: bool = False) -> str:
    page, (width, height) = _Page(document.lang, hurried), PAPERS[document.paper]
    title = quoted(printable(text_of(document.title, document.lang)))
    start = f'#show: paper.with({title}, "{document.lang}", {width}pt, {height}pt, {MARGIN}pt, "{FONT}")'
    sections = (f"#section({page.words(s.footer)}, {page.items(s.items)})" for s in document.sections)
    between = '\n#pagebreak(weak: true, to: "odd")\n' if document.handed_out else "\n"
    return f"{TEMPLATE.read_text(encoding='utf-8')}\n{start}\n{between.join(sections)}\n"


@dataclass(frozen=True)
class _Page:
    """Each method returns one expression of Typst's code mode."""

    lang: str
    hurried: bool  # the file is long, and has no tags that would need real tables
    width: float = TEXT_WIDTH

    def items(self, items: Iterable[Item]) -> str:
        return "{" + "\n".join(map(self.item, items)) + "}"

    def item(self, item: Item) -> str:
        match item:
            case Note(words, tone):
                return f"{'quiet' if tone == 'quiet' else 'par'}({self.words(words, tone == 'key')})"
            case Working(equations):
                lines = (f"${notation.one_line(equation, TYPST, self.lang)}$" for equation in equations)
                return f"working({','.join(lines)})"
            case Table():
                return self.table(item)
            case TreeView() | Chart():
                drawn = picture(item, self.lang, self.width)
                return (
                    f"picture({quoted(drawn.svg)},{drawn.width:.1f}pt,{quoted(printable(drawn.description))})"
                )
            case Heading(phrase, level, aside):
                return f"head({level},{self.phrase(phrase, bold=True)},{self.words(aside)})"
            case Blank(label, aside):
                return f"blank({self.phrase(label)},{self.words(aside)})"
            case Room(lines):
                return f"v({lines * LINE}pt)"
            case Beside(left, right, width):
                first, second = replace(self, width=width), replace(self, width=self.width - width - GUTTER)
                return f"beside({width:.1f}pt,{GUTTER}pt,{first.items(left)},{second.items(right)})"
            case Together(items):
                return f"together({self.items(items)})"

    def phrase(self, phrase: Phrase, bold: bool = False) -> str:
        return "{" + ";".join(self.words(words, bold) for words in phrase) + "}"

    def words(self, words: Words | Symbol, bold: bool = False, squeezed: bool = False) -> str:
        """In a squeezed table even a word may break."""
        if isinstance(words, Symbol) and words.subscript:
            return f"${notation.symbol(words, TYPST, self.lang)}$"
        text = printable(text_of(words, self.lang))
        literal = quoted(_LONG_RUN.sub("\\g<0>\u200b", text) if squeezed else text)
        return f"{_weight(text)}({literal})" if bold else literal

    def table(self, table: Table) -> str:
        natural = column_widths(table, self.lang)
        widths = fitted(natural, self.width + 1)
        tight = [width < wanted for width, wanted in zip(widths, natural, strict=True)]
        columns = "".join(f"{w:.1f}pt," if cut else "auto," for w, cut in zip(widths, tight, strict=True))
        if self.hurried and not any(tight) and len(table.rows) <= LONGEST_STRIP and _is_plain(table):
            return self.strips(table)
        aligns = "".join("right," if column in table.numeric else "left," for column in range(len(widths)))
        header = ",".join(map(self.words, table.header, [True] * len(tight), tight))
        cells = [f"rule,table.header({header}),rule"]
        for place, row in enumerate(table.rows):
            chosen = row.state in ("chosen", "current")
            cells += ["thin-rule"] * (row.starts_group and place > 0)
            for cell, squeezed in zip(row.cells, tight, strict=True):
                written = self.words(cell.words, cell.strong or chosen, squeezed)
                cells.append(f"shaded({written})" if chosen else written)
        looks = f"{TABLE_SIZE}pt,{CELL_PADDING}pt,columns:({columns}),align:({aligns})"
        return f"rows({looks},{','.join(cells)},rule)"

    def strips(self, table: Table) -> str:
        """It looks like a table, but each column is one paragraph, which is set several times as fast."""
        columns = []
        for column, words in enumerate(table.header):
            texts = [printable(text_of(row.cells[column].words, self.lang)) for row in table.rows]
            lines = "\\n".join(quoted(text or "\u00a0")[1:-1] for text in texts)
            weight = _weight("".join(texts)) if table.rows[0].cells[column].strong else ""
            side = "right" if column in table.numeric else "left"
            columns.append(f'({side},{self.words(words, bold=True)},{weight}("{lines}"))')
        return f"strips({TABLE_SIZE}pt,{CELL_PADDING}pt,{','.join(columns)})"


def _weight(text: str) -> str:
    return "thick" if _CJK.search(text) else "bold"


def _is_plain(table: Table) -> bool:
    """Whether all its rows look alike."""
    looks = {(row.state, row.starts_group, *(cell.strong for cell in row.cells)) for row in table.rows}
    return len(looks) == 1 and table.rows[0].state == "plain" and not table.rows[0].starts_group
