"""The files of a report: the whole of it to edit or print, and its tree alone to paste."""

from functools import partial

from ..lessons.evaluation_report import Report
from ..text import Text, _
from .lesson_files import Format
from .paper.document import DOCX_TYPE, Document, Heading, Item, Section, printed
from .trace_files import names_refusal, picture_file, rules_file


def _document(report: Report, lang: str) -> Document:
    items: list[Item] = [Heading((report.title,), 1)]
    for panel in report.solution():
        items += [Heading((panel.title,), 3), *printed(panel.blocks, lang)]
    return Document(report.title, lang, (Section(report.title, tuple(items)),))


def _word(report: Report, lang: str) -> bytes:
    from .paper.word import word_bytes  # the page need not wait for these

    return word_bytes(_document(report, lang))


def _pdf(report: Report, lang: str) -> bytes:
    from .paper.pdf import pdf_bytes

    return pdf_bytes(_document(report, lang))


def _picture(kind: str, report: Report, lang: str) -> bytes:
    return picture_file(report.tree, kind, lang)


def _rules(report: Report, lang: str) -> bytes:
    return rules_file(report.tree, lang)


REPORT_FORMATS: dict[str, Format[Report]] = {
    "word": Format(_("Report (Word)"), "report.docx", DOCX_TYPE, _word),
    "pdf": Format(_("Report (PDF)"), "report.pdf", "application/pdf", _pdf),
    "png": Format(_("Tree (PNG)"), "tree.png", "image/png", partial(_picture, "png")),
    "svg": Format(_("Tree (SVG)"), "tree.svg", "image/svg+xml", partial(_picture, "svg")),
    "rules": Format(_("Rules"), "rules.txt", "text/plain", _rules),
}


def report_refusal(report: Report, name: str) -> Text | None:
    return names_refusal(report.data, *report.left_out, str(report.name)) if name == "pdf" else None
