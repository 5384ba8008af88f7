"""Prune: a grown tree is cut back one decision at a time; and overfitting, which is why."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.data import Dataset, built_in
from core.data.links import Number
from core.lessons.pruning import PruningLesson
from core.lessons.pruning import overfitting as words
from core.render.overfitting_figures import overfitting_figure
from core.text import _
from core.trees.settings import prunings_for
from pages.widgets import address, method, pruning
from pages.widgets.blocks import show
from pages.widgets.choices import segments
from pages.widgets.downloads import lesson_downloads
from pages.widgets.layout import headline, panel, push_right, toolbar
from pages.widgets.player import player
from pages.widgets.plots import plot
from pages.widgets.table import current, current_table, table_picker
from pages.widgets.words import lang, md

PARTS = {"steps": _("Step by step"), "overfitting": _("Overfitting")}
AXES = {"leaves": _("By leaves"), "depth": _("By depth")}
WORTH_TESTING = "penguins"


def step_by_step(data: Dataset, bar: DeltaGenerator) -> PruningLesson:
    with bar:
        pruning.pruning_picker(data)
        if menu := pruning.options_popover():
            cutting, stopping = menu.container(width=520).columns(2)
            with cutting:
                pruning.pruning_controls(data, (pruning.pruning_settings(data).prune,))
            with stopping:
                method.stopping_controls(data)

    lesson = pruning.pruning_lesson(data)
    standing_in = pruning.stands_in("steps", not lesson.trace.was_pruned)
    if not lesson.trace.was_pruned:
        example = pruning.pruned_example()
        reason = _(
            "{method} cuts nothing from the tree of {table}.", method=lesson.name, table=current().title
        )
        pruning.offer("steps", reason, example, standing_in)
        if standing_in and example:
            lesson = pruning.pruning_lesson(built_in(example).dataset)
    player(lesson, key="prune")
    return lesson


def overfitting(data: Dataset, bar: DeltaGenerator) -> None:
    with bar:
        if menu := pruning.options_popover():
            with menu.container(width=260):
                pruning.pruning_controls(data, prunings_for(data))

    small = len(data) < words.ENOUGH_ROWS
    standing_in = pruning.stands_in("overfitting", small)
    if small:
        reason = _("{table} has too few rows for a steady test error.", table=current().title)
        pruning.offer("overfitting", reason, WORTH_TESTING, standing_in)
    if standing_in:
        data = built_in(WORTH_TESTING).dataset
    top = st.container()

    left, right = st.columns([7, 2], gap="xsmall")
    with right, panel(_("Try it"), fill=True):
        across = segments(_("Axis across"), AXES, "against")
        label = md(_("Label noise in the training rows"))
        noise = st.slider(label, 0, 50, step=5, format="%d%%", **address.control("noise", Number(0, 50), 20))
        method.stopping_controls(data)
    result, early = pruning.overfitting(data, noise / 100)
    with top:
        headline(words.headline(result))
    with left, panel(_("Error as the tree grows. The marks are the test errors of the trees below.")):
        figure = overfitting_figure(result, early, lang(), across)
        plot(figure, words.headline(result), key="overfitting", height=270)
    with left, panel(_("Ways to a smaller tree"), fill=True):
        show(*words.comparison(result, early), key="comparison")


data = current_table()
bar = toolbar()
with bar:
    table_picker()
    method.method_picker(data)
    own = st.container(horizontal=True, gap="xsmall", width="content")
    push_right()
    part = segments(_("Part"), PARTS, "part")
if part == "steps":
    shown = step_by_step(data, own)
    with bar:
        lesson_downloads(shown, shown.trace.data.name, "pruning")
else:
    overfitting(data, own)
