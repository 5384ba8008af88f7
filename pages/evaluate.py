"""Evaluate: send new rows down the tree, score it, rank its attributes, draw its regions, report it."""

from collections.abc import Callable

import streamlit as st

from core.data import Dataset
from core.lessons.evaluation_report import Report
from core.lessons.frames import Lesson
from core.render.report_files import REPORT_FORMATS
from core.text import _
from pages.widgets import evaluating, method
from pages.widgets.choices import segments
from pages.widgets.classifying import classify_file, classify_row
from pages.widgets.downloads import lesson_downloads
from pages.widgets.layout import headline, push_right, toolbar
from pages.widgets.player import player
from pages.widgets.shell import ASSETS
from pages.widgets.table import current_table, table_picker, use_table
from pages.widgets.words import md

PARTS = {
    "row": _("Classify a row"),
    "file": _("Classify a file"),
    "scores": _("Scores"),
    "importance": _("Importance"),
    "regions": _("Regions"),
    "report": _("Report"),
}
FEW_ROWS = 50  # pruning seldom leaves a split of such a table standing


def scores(data: Dataset) -> Lesson:
    with toolbar("plan"):
        plan = evaluating.plan_controls(data, ("train", "holdout", "cv"))
    lesson = evaluating.scores_lesson(data, plan)
    player(lesson, key="scores", start=1)
    return lesson


def importance(data: Dataset) -> Lesson:
    lesson = evaluating.importance_lesson(data)
    player(lesson, key="importance")
    return lesson


def regions(data: Dataset) -> Lesson | None:
    if not evaluating.has_axes(data):
        if data.regression:
            headline(_("A step function needs a numeric attribute, and this table has none."))
        else:
            headline(_("Decision regions need two numeric attributes, and this table has fewer."))
        with toolbar("examples"):
            st.button(md(_("Show the regions of Iris")), on_click=use_table, args=("iris",), type="primary")
            st.button(md(_("Show a step function")), on_click=use_table, args=("penguin_mass",))
        return None
    with toolbar("plan"):
        axes = evaluating.axis_controls(data)
        push_right()
        plan = evaluating.plan_controls(data, ("train", "holdout"))
    lesson = evaluating.regions_lesson(data, axes, plan)
    player(lesson, key="regions", start=len(lesson) - 1)
    return lesson


def report(data: Dataset) -> Lesson:
    with toolbar("plan"):
        most_leaves = evaluating.leaves_control()
        if len(data) < FEW_ROWS:
            st.button(md(_("See it on a larger table")), on_click=use_table, args=("penguins",))
        push_right()
        plan = evaluating.plan_controls(data, ("holdout", "cv"))
    lesson = evaluating.report_lesson(data, plan, most_leaves)
    player(lesson, key="report")
    return lesson


VIEWS: dict[str, Callable[[Dataset], Lesson | None]] = {
    "row": classify_row,
    "file": classify_file,
    "scores": scores,
    "importance": importance,
    "regions": regions,
    "report": report,
}

st.html(ASSETS / "evaluate.css")
data = current_table()
bar = toolbar()
with bar:
    table_picker()
    method.method_picker(data)
    method.options_menu(data)
    push_right()
    part = segments(_("Part"), PARTS, "part")
if shown := VIEWS[part](data):
    with bar:
        if isinstance(shown, Report):
            lesson_downloads(shown, data.name, "pruned", REPORT_FORMATS)
        else:
            lesson_downloads(shown, data.name, part)
