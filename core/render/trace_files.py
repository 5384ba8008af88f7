"""Every file that a trace can become. The download menu and `treetrace trace --format` both read FORMATS."""

from functools import partial

from ..data.dataset import Dataset
from ..data.export import csv_bytes
from ..lessons.replay import Replay
from ..lessons.rules import rules, sentence, titled_view
from ..text import InputError, Text, _
from ..trees.records import COLUMNS, as_rows
from ..trees.tree import Tree
from .lesson_files import LESSON_FORMATS, Format, lesson_refusal
from .paper.solution import TOO_LONG
from .terminal import harmless

MOST_DRAWN = 3000  # nodes in a picture
MOST_SCORINGS = 350  # in a worked solution, where each takes about eight lines


def rules_file(tree: Tree, lang: str) -> bytes:
    return "".join(harmless(sentence(tree, rule).to(lang)) + "\n" for rule in rules(tree)).encode()


def picture_file(tree: Tree, kind: str, lang: str) -> bytes:
    from .tree_files import tree_file

    return tree_file(titled_view(tree), kind, lang)


def _rules(lesson: Replay, lang: str) -> bytes:
    return rules_file(lesson.trace.tree, lang)


def _json(lesson: Replay, _lang: str) -> bytes:
    return (lesson.trace.to_json() + "\n").encode()


def _csv(lesson: Replay, _lang: str) -> bytes:
    return csv_bytes([COLUMNS, *as_rows(lesson.trace)])


def _picture(kind: str, lesson: Replay, lang: str) -> bytes:
    return picture_file(lesson.trace.tree, kind, lang)


FORMATS: dict[str, Format[Replay]] = {
    **LESSON_FORMATS,
    "json": Format("JSON", "trace.json", "application/json", _json),
    "csv": Format("CSV", "trace.csv", "text/csv", _csv),
    "rules": Format(_("Rules"), "rules.txt", "text/plain", _rules),
    "svg": Format("SVG", "tree.svg", "image/svg+xml", partial(_picture, "svg")),
    "png": Format("PNG", "tree.png", "image/png", partial(_picture, "png")),
    "tree-pdf": Format("PDF", "tree.pdf", "application/pdf", partial(_picture, "pdf")),
    "dot": Format("DOT", "tree.dot", "text/vnd.graphviz", partial(_picture, "dot")),
}


def refusal(lesson: Replay, name: str) -> Text | None:
    """Why the file cannot be made, known before any work is done."""
    if name in ("svg", "png", "tree-pdf") and len(lesson.trace.tree) > MOST_DRAWN:
        return _(
            "A picture holds up to {n} nodes. Limit the depth of the tree, or take the DOT file.",
            n=MOST_DRAWN,
        )
    if reason := lesson_refusal(lesson, name):
        return reason
    if name in ("pdf", "latex") and _scorings(lesson) > MOST_SCORINGS:
        return TOO_LONG
    return names_refusal(lesson.trace.data) if name == "pdf" else None


def _scorings(lesson: Replay) -> int:
    """At most how many times an attribute is worked out."""
    splits = int((~lesson.trace.grown.is_leaf).sum())
    return max(splits, 1) * len(lesson.trace.data.attributes)


def names_refusal(data: Dataset, *more: str) -> Text | None:
    """Why a PDF cannot hold the table's names and values, or `more`."""
    from .paper.pdf import font_refusal

    names = (column.name + "".join(column.categories or ()) for column in (*data.attributes, data.target))
    return font_refusal("".join((*names, *more)))


def trace_file(lesson: Replay, name: str, lang: str) -> bytes:
    if reason := refusal(lesson, name):
        raise InputError(reason)
    return FORMATS[name].write(lesson, lang)
