"""k-means: assign and move, from a start of the visitor's choosing."""

import streamlit as st

from core.data.links import Typed
from core.lessons.methods.kmeans import kmeans_lesson
from core.methods.kmeans import MOST_CLUSTERS
from core.text import _
from pages.widgets import address, clustering, measuring
from pages.widgets.lesson_page import LessonPage
from pages.widgets.words import md

page = LessonPage("kmeans", table="cafe_customers")
starts = {
    "first": _("Start on the first rows"),
    "random": _("Start on random rows"),
    "typed": _("Start on rows or points"),
}
start = page.choice("start", _("Start"), starts, width=215)
k, typed, seed = None, "", 0
if start == "typed":
    label = md(_("Type row numbers, such as 1, 4, 7, or points, such as (2, 3) (8, 5)."))
    with page.bar:
        typed = st.text_input(
            label,
            label_visibility="collapsed",
            width=220,
            **address.control("typed", Typed(), "1, 2, 3"),
        )
        st.caption(md(_("Rows: 1, 4, 7. Points: (2, 3) (8, 5).")), width="content")
else:
    k = page.number("k", _("Clusters, k"), 3, 1, min(len(page.data), MOST_CLUSTERS))
if start == "random":
    seed = page.number("seed", _("Seed"), 0, 0, 9999)
with page.options():
    scale = measuring.scale(page)
    numbers_only, with_target = clustering.columns_to_cluster(page)
clustering.offer_target(page, with_target)
mixed = clustering.has_both_kinds(page) and not numbers_only
ways_on = {_("Use only the numeric columns"): {"numbers_only": True}} if mixed else {}
page.play(
    kmeans_lesson, k, start, typed, seed, scale, numbers_only, with_target, progress=True, ways_on=ways_on
)
