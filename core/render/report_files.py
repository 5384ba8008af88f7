"""The files of a report: the whole of it to edit or print, and its tree alone to paste."""

from ..lessons.evaluation_report import Report
from ..text import Text, _
from ..trees.tree import Tree
from .formats import Format
from .paper.document import DOCX_TYPE, panels_document
from .trace_files import names_refusal
from .tree_files import TREE_FORMATS


def _word(report: Report, lang: str) -> bytes:
    from .paper.word import word_bytes  # the page need not wait for these

    return word_bytes(panels_document(report.title, report.solution(), lang))


def _pdf(report: Report, lang: str) -> bytes:
    from .paper.pdf import pdf_bytes

    return pdf_bytes(panels_document(report.title, report.solution(), lang))


def _pdf_refusal(report: Report) -> Text | None:
    return names_refusal(report.data, *report.left_out, str(report.name))


def _tree(report: Report) -> Tree:
    return report.tree


REPORT_FORMATS: dict[str, Format[Report]] = {
    "word": Format(_("Report (Word)"), "report.docx", DOCX_TYPE, _word),
    "pdf": Format(_("Report (PDF)"), "report.pdf", "application/pdf", _pdf, _pdf_refusal),
    "png": TREE_FORMATS["png"].of(_tree, _("Tree (PNG)")),
    "svg": TREE_FORMATS["svg"].of(_tree, _("Tree (SVG)")),
    "rules": TREE_FORMATS["rules"].of(_tree),
}
