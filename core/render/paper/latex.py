"""Panels as Beamer slides. The file compiles as it is, and any frame can be pasted elsewhere."""

import re
from collections.abc import Iterable, Iterator

from ...lessons.charts import Chart
from ...lessons.diagram import TreeView
from ...lessons.frames import Note, Panel, Table, Working
from ...maths.expression import Symbol
from ...text import Words, _, say
from .. import notation
from ..svg import ems
from .document import Printed, printed
from .tex import LATEX, equation_latex, escaped
from .tikz import chart_tikz, tree_tikz

ROWS_ON_A_SLIDE = 14
LINES_ON_A_SLIDE = 12  # of those that `_lines` counts, where panels share one
EMS_IN_A_LINE = 42
_HANGUL, _HAN = re.compile("[\uac00-\ud7a3]"), re.compile("[\u3040-\u30ff\u4e00-\u9fff]")
# Written out in each frame, so that a pasted frame needs no macro of ours.
_NO_WIDER = r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}"
_NO_TALLER = r"\resizebox{!}{\ifdim\height>0.75\textheight 0.75\textheight\else\height\fi}"


def slides(title: Words, panels: Iterable[Panel], lang: str) -> str:
    heading = escaped(say(title, lang))
    frames = "\n".join(_frame(shared, lang) for shared in _sharing(panels, lang))
    packages = [r"\usepackage{amsmath, amssymb, tikz}"]
    if _HANGUL.search(heading + frames):
        packages.append(r"\usepackage{kotex}")
        if _HAN.search(heading + frames):  # the Korean fonts lack simplified Chinese
            packages.append(r"\setsanshanjafont{FandolHei-Regular.otf}")
    elif _HAN.search(heading + frames):
        packages.append(r"\usepackage[UTF8, scheme=plain]{ctex}")
    advice = _("Compile with XeLaTeX, or paste frames into your own slides along with the packages below.")
    lines = [
        f"% {advice.to(lang)}",
        r"\documentclass[aspectratio=169, 10pt]{beamer}",
        *packages,
        r"\usefonttheme[onlymath]{serif}",
        r"\setbeamertemplate{navigation symbols}{}",
        rf"\title{{{heading}}}\date{{}}",
        r"\begin{document}",
        r"\frame{\titlepage}",
        "",
        frames,
        r"\end{document}",
    ]
    return "\n".join(lines) + "\n"


def _sharing(panels: Iterable[Panel], lang: str) -> list[list[Panel]]:
    """The panels of each slide. A sentence or two is too little for one, and joins a neighbour with room."""
    slides: list[list[Panel]] = []
    for panel in panels:
        last = slides[-1] if slides else []
        slight = _only_words(panel) or all(map(_only_words, last))
        if last and slight and sum(_lines(one, lang) for one in (*last, panel)) <= LINES_ON_A_SLIDE:
            last.append(panel)
        else:
            slides.append([panel])
    return slides


def _only_words(panel: Panel) -> bool:
    return all(isinstance(block, Note) for block in panel.blocks)


def _lines(panel: Panel, lang: str) -> int:
    """An estimate. A slide that turns out too full is broken by Beamer."""

    def height(block: Printed) -> int:
        match block:
            case Note(words):
                return 1 + int(ems(say(words, lang)) // EMS_IN_A_LINE)
            case Working(equations):
                return 2 * len(equations)
            case Table(rows=rows):
                return 1 + len(rows)
        return LINES_ON_A_SLIDE - 3

    return sum(map(height, (Note(panel.title), *printed(panel.blocks, lang))))


def _frame(panels: list[Panel], lang: str) -> str:
    paragraphs = []
    for panel in panels:
        paragraphs.append(_words(panel.title, lang, bold=True))
        blocks = list(printed(panel.blocks, lang))
        paragraphs += [text for block in blocks for text in _paragraphs(block, lang)]
    if len(paragraphs) > 1 and all(isinstance(block, Note | Working) for block in blocks[-1:]):
        paragraphs[-2:] = [
            "\\par\\nobreak\\medskip\n".join(paragraphs[-2:])
        ]  # no last line spills over alone
    body = "\n\n\\medskip\n".join(paragraphs)
    return (
        f"\\begin{{frame}}[t, allowframebreaks]\n\\lineskiplimit=3pt \\lineskip=3pt\n{body}\n\\end{{frame}}\n"
    )


def _paragraphs(block: Printed, lang: str) -> Iterator[str]:
    match block:
        case Note(words, tone):
            yield _words(words, lang, bold=tone == "key")
        case Working(equations):
            yield from (rf"\hangindent=2em {equation_latex(equation, lang)}" for equation in equations)
        case Table():
            yield from _tabulars(block, lang)
        case TreeView() | Chart():
            drawn = tree_tikz(block, lang) if isinstance(block, TreeView) else chart_tikz(block, lang)
            yield f"{_NO_WIDER}{{{_NO_TALLER}{{%\n{drawn}}}}}"


def _tabulars(table: Table, lang: str) -> Iterator[str]:
    """A tabular cannot be split between slides, so a long table is several."""
    columns = "".join("r" if column in table.numeric else "l" for column in range(len(table.header)))
    header = " & ".join(_words(words, lang, bold=True) for words in table.header)
    for start in range(0, len(table.rows), ROWS_ON_A_SLIDE):
        lines = [rf"{_NO_WIDER}{{\footnotesize\begin{{tabular}}{{{columns}}}", rf"\hline {header} \\ \hline"]
        for place, row in enumerate(table.rows[start : start + ROWS_ON_A_SLIDE]):
            chosen = row.state in ("chosen", "current")
            cells = " & ".join(_words(cell.words, lang, cell.strong or chosen) for cell in row.cells)
            lines.append(r"\hline " * (row.starts_group and place > 0) + cells + r" \\")
        yield "\n".join([*lines, r"\hline\end{tabular}}"])


def _words(words: Words | Symbol, lang: str, bold: bool = False) -> str:
    text = (
        f"${notation.symbol(words, LATEX, lang)}$" if isinstance(words, Symbol) else escaped(say(words, lang))
    )
    return rf"\textbf{{{text}}}" if bold else text
