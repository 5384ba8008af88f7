"""A document as a Word file. The body is written as XML, since a large exam has 50,000 table cells."""

import io
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import count
from typing import Any

import docx
from docx.enum.section import WD_SECTION
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Pt

from ...lessons.charts import Chart
from ...lessons.diagram import TreeView
from ...lessons.frames import Note, Table, Working
from ...maths.expression import Symbol
from ...text import Words, say
from ..svg import literal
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
    printable,
    text_of,
)
from .omml import equation_lines, symbol_omml
from .pictures import picture

_RULE = 'w:val="single" w:sz="4" w:color="000000"'
_UNSPACED = '<w:autoSpaceDE w:val="0"/><w:autoSpaceDN w:val="0"/>'  # Korean writes 3점, not 3 점
_GREY = '<w:color w:val="404040"/>'
# Id -> name, space before and after in points, size in points, and the style's other properties.
_STYLES = {
    "Normal": ("Normal", 0, 4, 10.5, "", ""),
    "Heading1": ("heading 1", 0, 8, 15, "<w:keepNext/>", ""),
    "Heading2": ("heading 2", 12, 3, 11.5, f'<w:keepNext/><w:pBdr><w:top {_RULE} w:space="4"/></w:pBdr>', ""),
    "Heading3": ("heading 3", 8, 3, 10.5, "<w:keepNext/>", ""),
    "Quiet": ("Quiet", 0, 4, 9.5, "", _GREY),
    "Blank": ("Blank", 12, 0, 10.5, "", ""),
    "Cell": ("Cell", 0.5, 0.5, TABLE_SIZE, "", ""),
    "Gap": ("Gap", 0, 0, 4, "", ""),
    "Footer": ("footer", 0, 0, 9, "", _GREY),
}


def word_bytes(document: Document) -> bytes:
    file, lang = docx.Document(), document.lang
    _set_up(file, document)
    page = _Page(lang, file.part, PAPERS[document.paper][0] - 2 * MARGIN)
    bodies = [page.items(section.items) for section in document.sections]
    start = WD_SECTION.ODD_PAGE if document.handed_out else WD_SECTION.NEW_PAGE
    for place, (section, body) in enumerate(zip(document.sections, bodies, strict=True)):
        current = file.add_section(start) if place else file.sections[0]
        end = current._sectPr  # looking it up in the body takes longer with every paragraph
        for element in _elements(body):
            end.addprevious(element)
        current.footer.is_linked_to_previous = False
        number = '<w:fldSimple w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>'
        footer = page.line(page.words(section.footer), number, "Footer")
        current.footer._element[:] = _elements(footer)
    content = io.BytesIO()
    file.save(content)
    return content.getvalue()


def _set_up(file: Any, document: Document) -> None:
    """Nothing of the library's blank document remains: not its styles, its author or its picture."""
    about, now = file.core_properties, datetime.now(UTC)
    about.title = printable(say(document.title, document.lang))[:255]
    about.author, about.comments, about.created, about.modified = "", "", now, now
    package = file.part.package
    for key in [key for key, link in package.rels.items() if link.reltype.endswith("thumbnail")]:
        del package.rels[key]
    first = file.sections[0]
    first.page_width, first.page_height = map(Pt, PAPERS[document.paper])
    first.left_margin = first.right_margin = first.top_margin = first.bottom_margin = Pt(MARGIN)
    first.footer_distance = Pt(MARGIN / 2)
    first._sectPr.pgMar.addnext(_elements('<w:pgNumType w:start="1"/>')[0])
    fonts = (
        '<w:rFonts w:ascii="Times New Roman" w:hAnsi="Times New Roman"'
        + ' w:eastAsia="Malgun Gothic"' * (document.lang == "ko")
    )
    styles = [
        f'<w:docDefaults><w:rPrDefault><w:rPr>{fonts}/><w:lang w:val="en-GB" w:eastAsia="ko-KR"/></w:rPr>'
        "</w:rPrDefault></w:docDefaults>"
    ]
    for style, (name, before, after, size, paragraph, run) in _STYLES.items():
        default = ' w:default="1"' * (style == "Normal")
        styles.append(
            f'<w:style w:type="paragraph"{default} w:styleId="{style}"><w:name w:val="{name}"/><w:qFormat/>'
            f"<w:pPr>{paragraph}{_UNSPACED}"
            f'<w:spacing w:before="{_twips(before)}" w:after="{_twips(after)}"/></w:pPr>'
            f'<w:rPr>{fonts}/>{run}<w:sz w:val="{round(2 * size)}"/></w:rPr></w:style>'
        )
    file.styles.element[:] = _elements("".join(styles))


def _elements(xml: str) -> list[Any]:
    return list(parse_xml(f"<w:body {nsdecls('w', 'm')}>{xml}</w:body>"))


def _twips(points: float) -> int:
    return round(20 * points)


@dataclass(frozen=True)
class _Page:
    lang: str
    part: Any  # of the package, which holds the pictures
    width: float = TEXT_WIDTH
    picture_ids: "count[int]" = field(default_factory=lambda: count(1))

    def items(self, items: Iterable[Item]) -> str:
        return "".join(map(self.item, items))

    def item(self, item: Item) -> str:
        match item:
            case Note(words, tone):
                return self.paragraph(
                    self.words(words, tone == "key"), "Quiet" if tone == "quiet" else "Normal"
                )
            case Working():
                return self.working(item)
            case Table():
                return self.table(item) + self.paragraph("", "Gap")
            case TreeView() | Chart():
                return self.picture(item)
            case Heading(phrase, level, aside):
                return self.line(self.phrase(phrase, bold=True), self.words(aside), f"Heading{level}")
            case Blank(label, aside):  # LibreOffice draws the rule only up to something that shows
                return self.line(
                    self.phrase((*label, " ")),
                    self.phrase((" ", aside) if aside else ("_",)),
                    "Blank",
                    "underscore",
                )
            case Room(lines):
                height = f'<w:spacing w:line="{_twips(LINE)}" w:lineRule="exact" w:after="0"/>'
                return self.paragraph("", "Normal", height) * lines
            case Beside():
                return self.beside(item)
            case Together(items):
                return self.side_by_side([self.items(items)], [self.width])

    def paragraph(self, runs: str, style: str = "Normal", properties: str = "") -> str:
        return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{properties}</w:pPr>{runs}</w:p>'

    def line(self, left: str, right: str, style: str, leader: str = "none") -> str:
        stop = f'<w:tabs><w:tab w:val="right" w:leader="{leader}" w:pos="{_twips(self.width)}"/></w:tabs>'
        return self.paragraph(f"{left}<w:r><w:tab/></w:r>{right}", style, stop)

    def phrase(self, phrase: Phrase, bold: bool = False) -> str:
        return "".join(self.words(words, bold) for words in phrase)

    def words(self, words: Words | Symbol, bold: bool = False) -> str:
        if isinstance(words, Symbol) and words.subscript:
            return symbol_omml(words, self.lang)
        text = literal(text_of(words, self.lang))
        return f'<w:r>{"<w:rPr><w:b/></w:rPr>" * bold}<w:t xml:space="preserve">{text}</w:t></w:r>'

    def working(self, working: Working) -> str:
        return "".join(
            self.paragraph(
                f'<m:oMathPara><m:oMathParaPr><m:jc m:val="left"/></m:oMathParaPr>{line}</m:oMathPara>',
                properties=f'<w:ind w:left="{_twips(36 if place else 12)}"/>',
            )
            for equation in working.equations
            for place, line in enumerate(equation_lines(equation, self.lang))
        )

    def picture(self, block: TreeView | Chart) -> str:
        drawn = picture(block, self.lang, self.width)
        inline = self.part.new_pic_inline(io.BytesIO(drawn.png()), Pt(drawn.width), Pt(drawn.height))
        inline.attrib.update(dict.fromkeys(("distL", "distR"), "0"))
        inline.docPr.id = next(self.picture_ids)
        inline.docPr.set("descr", printable(drawn.description))
        return self.paragraph(f"<w:r><w:drawing>{inline.xml}</w:drawing></w:r>")

    def beside(self, beside: Beside) -> str:
        widths = [beside.left_width + GUTTER, self.width - beside.left_width - GUTTER]
        left = replace(self, width=beside.left_width).items(beside.left)
        right = replace(self, width=widths[1]).items(beside.right)
        return self.side_by_side([left, right], widths)

    def side_by_side(self, contents: list[str], widths: list[float]) -> str:
        """A table of one row, which neither Word nor LibreOffice splits between pages."""
        return _grid(widths, [_row(map(_cell, contents))], padding=0) + self.paragraph("", "Gap")

    def table(self, table: Table) -> str:
        def cell(column: int, words: Words | Symbol, bold: bool, looks: str) -> str:
            align = '<w:jc w:val="right"/>' * (column in table.numeric)
            return _cell(self.paragraph(self.words(words, bold), "Cell", align), looks)

        under = f"<w:tcBorders><w:bottom {_RULE}/></w:tcBorders>"
        rows = [_row((cell(c, words, True, under) for c, words in enumerate(table.header)), "<w:tblHeader/>")]
        for row in table.rows:
            chosen = row.state in ("chosen", "current")
            looks = f"<w:tcBorders><w:top {_RULE}/></w:tcBorders>" * row.starts_group
            looks += '<w:shd w:val="clear" w:fill="E6E6E6"/>' * chosen
            rows.append(
                _row(cell(c, one.words, one.strong or chosen, looks) for c, one in enumerate(row.cells))
            )
        borders = f"<w:tblBorders><w:top {_RULE}/><w:bottom {_RULE}/></w:tblBorders>"
        return _grid(fitted(column_widths(table, self.lang), self.width + 1), rows, CELL_PADDING - 1, borders)


def _grid(widths: list[float], rows: list[str], padding: float, borders: str = "") -> str:
    margins = "".join(f'<w:{side} w:w="{_twips(padding)}" w:type="dxa"/>' for side in ("left", "right"))
    columns = "".join(f'<w:gridCol w:w="{_twips(width)}"/>' for width in widths)
    return (
        f'<w:tbl><w:tblPr><w:tblW w:w="{_twips(sum(widths))}" w:type="dxa"/>{borders}'
        f'<w:tblLayout w:type="fixed"/><w:tblCellMar>{margins}</w:tblCellMar></w:tblPr>'
        f"<w:tblGrid>{columns}</w:tblGrid>{''.join(rows)}</w:tbl>"
    )


def _row(cells: Iterable[str], properties: str = "") -> str:
    return f"<w:tr><w:trPr><w:cantSplit/>{properties}</w:trPr>{''.join(cells)}</w:tr>"


def _cell(paragraphs: str, looks: str = "") -> str:
    return f"<w:tc><w:tcPr>{looks}</w:tcPr>{paragraphs or '<w:p/>'}</w:tc>"
