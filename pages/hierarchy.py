"""Hierarchical clustering: the dendrogram grows, and is cut."""

from core.lessons.methods.hierarchy import hierarchy_lesson
from core.methods.hierarchy import MOST_ROWS
from core.text import _
from pages.widgets import clustering, measuring
from pages.widgets.lesson_page import LessonPage

page = LessonPage("hierarchy", table="cafe_customers")
methods = {
    "single": _("Merge by single linkage"),
    "complete": _("Merge by complete linkage"),
    "average": _("Merge by average linkage"),
    "divisive": _("Divide from the top"),
}
method = page.choice("method", _("Method"), methods, "average", width=240)
clusters = page.number("clusters", _("Clusters at the cut"), 3, 1, min(len(page.data), MOST_ROWS))
with page.options():
    p = measuring.power(page)
    scale = measuring.scale(page)
    numbers_only, with_target = clustering.columns_to_cluster(page)
    samples = {n: _("A sample of {n} rows", n=n) for n in (8, 20, 100, MOST_ROWS) if n < len(page.data)}
    sample = page.choice("sample", _("Rows"), {0: _("All rows")} | samples)
clustering.offer_target(page, with_target)
too_many = not sample and len(page.data) > MOST_ROWS
ways_on = {samples[n]: {"sample": n} for n in (20, MOST_ROWS)} if too_many else {}
page.play(hierarchy_lesson, method, clusters, p, scale, numbers_only, with_target, sample, ways_on=ways_on)
