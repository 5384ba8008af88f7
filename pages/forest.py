"""Bagging and random forests: samples, trees, the out-of-bag error and the vote."""

from core.data.links import from_one
from core.maths.measures import CRITERIA
from core.methods.forest import usual_draw
from core.text import Words, _
from pages.widgets import evaluating
from pages.widgets.ensembles import forest_of, forest_replay
from pages.widgets.lesson_page import LessonPage
from pages.widgets.method import current_notation

DEPTHS: dict[int | None, Words] = {None: _("no limit"), **{depth: str(depth) for depth in range(1, 11)}}

page = LessonPage("forest", table="iris")
data = page.data
draw = attributes = max(1, len(data.attributes))
draws = page.choice(
    "method",
    _("Method"),
    {True: _("Random forest"), False: _("Bagging")},
    width=160,
    spellings={True: "forest", False: "bagging"},
)
trees = page.number("trees", _("Trees"), 30, 1, 200)
shown: dict[int | None, Words] = {None: _("All the trees")}
member = page.choice(
    "member",
    _("Show"),
    shown | {k: _("Tree {k}", k=k + 1) for k in range(trees)},
    width=150,
    spellings=from_one(trees),
)
with page.options():
    if draws:
        draw = page.number(
            "attributes-per-node", _("Attributes drawn at each node"), usual_draw(data), 1, attributes
        )
    criteria = ("variance", "sdr") if data.regression else ("gini", "gain")
    criterion = page.choice("criterion", _("Split by"), {name: CRITERIA[name].noun for name in criteria})
    depth = page.choice("max_depth", _("Greatest depth"), DEPTHS)
    seed = page.number("seed", _("Seed"), 0, 0, 999_999)
    axes = evaluating.axis_controls(data) if evaluating.has_axes(data) else ()

forest = page.result(forest_of, trees, draw, criterion, depth, seed, progress=True)
page.play(forest_replay, forest, member, axes, current_notation())
