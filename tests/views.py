"""Every view of the app, as a link: each page, and each part that a page's switch leads to."""

from app import PAGES
from core.lessons.course.path import TOPICS
from pages.widgets.top_bar import titles

PARTS = {
    "replay": ("mode=ask", "mode=build"),
    "impurity": ("part=sandbox",),
    "prune": ("part=overfitting",),
    "evaluate": ("part=file", "part=scores", "part=importance", "part=regions", "part=report"),
    "practice": ("mode=homework",),
    "exams": ("task=mark",),
    "learn": tuple(f"lesson={name}" for name in (*list(TOPICS)[1:], "glossary")),
    "confusions": ("about=gini", "about=bias", "about=cures", "about=ties"),
}
PAGE_NAMES = [name for name, _title in titles(PAGES)]
VIEWS = [view for name in PAGE_NAMES for view in (name, *(f"{name}?{part}" for part in PARTS.get(name, ())))]
