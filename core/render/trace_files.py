"""Every file that a trace can become. The Download menu and `treetrace trace --format` both read GROUPS."""

from dataclasses import replace

from ..data.dataset import Dataset
from ..data.export import csv_bytes
from ..lessons.replay import Replay
from ..text import InputError, Text, _
from ..trees.records import COLUMNS, as_rows
from ..trees.tree import Tree
from .formats import Format
from .lesson_files import LESSON_FORMATS
from .paper.solution import TOO_LONG, solution_refusal
from .tree_files import TREE_FORMATS

MOST_SCORINGS = 350  # in a worked solution, where each takes about eight lines


def _json(lesson: Replay, _lang: str) -> bytes:
    return (lesson.trace.to_json() + "\n").encode()


def _csv(lesson: Replay, _lang: str) -> bytes:
    return csv_bytes([COLUMNS, *as_rows(lesson.trace)])


def _tree(lesson: Replay) -> Tree:
    return lesson.trace.tree


def _too_long(lesson: Replay) -> Text | None:
    return solution_refusal(lesson) or (TOO_LONG if _scorings(lesson) > MOST_SCORINGS else None)


def _pdf_refusal(lesson: Replay) -> Text | None:
    return _too_long(lesson) or names_refusal(lesson.trace.data)


def _scorings(lesson: Replay) -> int:
    """At most how many times an attribute is worked out."""
    splits = int((~lesson.trace.grown.is_leaf).sum())
    return max(splits, 1) * len(lesson.trace.data.attributes)


def names_refusal(data: Dataset, *more: str) -> Text | None:
    """Why a PDF cannot hold the table's names and values, or `more`."""
    from .paper.pdf import font_refusal

    names = (column.name + "".join(column.categories or ()) for column in (*data.attributes, data.target))
    return font_refusal("".join((*names, *more)))


_ANY_LESSON: dict[str, Format[Replay]] = {**LESSON_FORMATS}
TRACE_FORMATS: dict[str, Format[Replay]] = {
    "json": Format("JSON", "trace.json", "application/json", _json),
    "csv": Format("CSV", "trace.csv", "text/csv", _csv),
}
GROUPS: dict[Text, dict[str, Format[Replay]]] = {
    _("The replay"): {
        **_ANY_LESSON,  # of a trace, more is known in advance about what paper can hold
        "pdf": replace(_ANY_LESSON["pdf"], refusal=_pdf_refusal),
        "latex": replace(_ANY_LESSON["latex"], refusal=_too_long),
    },
    _("The finished tree"): {name: kind.of(_tree) for name, kind in TREE_FORMATS.items()},
    _("The trace, with every candidate"): TRACE_FORMATS,
}
FORMATS = {name: kind for group in GROUPS.values() for name, kind in group.items()}


def trace_file(lesson: Replay, name: str, lang: str) -> bytes:
    if reason := FORMATS[name].refusal(lesson):
        raise InputError(reason)
    return FORMATS[name].write(lesson, lang)
