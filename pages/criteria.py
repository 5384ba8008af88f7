"""Criteria: one table's trees by each criterion, the first node where they part, and why."""

import streamlit as st

from core.data.links import YES_OR_NO
from core.lessons.criteria import criteria_of
from core.lessons.frames import Note
from core.maths.measures import CRITERIA
from core.text import _
from pages.widgets import address
from pages.widgets.blocks import show
from pages.widgets.choices import segments
from pages.widgets.criteria import current_reasons, trees_in_a_row
from pages.widgets.layout import headline, panel, push_right, toolbar
from pages.widgets.table import current, current_table, table_picker, use_table
from pages.widgets.words import md, meaning

CATEGORIES = {"multiway": _("A branch for each value"), "subsets": _("The best two groups")}

data = current_table()
offered, categories = criteria_of(data), "multiway"
with toolbar():
    table_picker()
    if not all(column.numeric for column in data.attributes):
        categories = segments(_("Split categories into"), CATEGORIES, "categories")
    push_right()
    boxes = st.container(horizontal=True, width="content")
    picked = tuple(
        name
        for name in offered
        if boxes.checkbox(
            md(CRITERIA[name].label),
            help=meaning(CRITERIA[name].label),
            **address.control(name, YES_OR_NO, True),
        )
    )
if len(picked) < 2:
    headline(_("Choose at least two criteria to compare."))
else:
    reasons = current_reasons(data, picked, categories)
    comparison = reasons.comparison
    with toolbar("headline"):
        headline(comparison.headline())
        if comparison.parting is None and current().key != "label_trap":
            st.button(md(_("Show a table where they part")), on_click=use_table, args=("label_trap",))
    trees_in_a_row(comparison)

    left, right = st.columns([6, 5], gap="xsmall")
    title = _("The scores for {rows}", rows=next(iter(comparison.visits.values())).rows)
    with left, panel(title, key="reasons", fill=True):
        rules = Note(
            _("All are grown by ID3’s rules and not pruned, so only the criterion differs."), "quiet"
        )
        show(*reasons.blocks(), rules, key="reasons")
    with right, st.container(key="panel-working", gap="xsmall", height="stretch"):
        with toolbar("working"):
            st.markdown(f"**{md(_('Working'))}**", width="content")
            names = {name: CRITERIA[name].label for name in comparison.traces}
            criterion = segments(_("Criterion"), names, "working")
        with st.container(height=175 if len(reasons.rivals) > 2 else "content", border=False):
            show(*reasons.working(criterion), key="working")
