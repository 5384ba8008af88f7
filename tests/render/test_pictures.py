"""The palette, the tree's layout, and trees and charts as files."""

import gc
import random
import weakref
from itertools import pairwise
from xml.etree import ElementTree

import pytest

from core.lessons.charts import Axis, Chart, Dot
from core.lessons.diagram import Outline, Place
from core.render import colours
from core.render.chart_svg import chart_svg, ticks
from core.render.svg import cut, ems
from core.render.tree_layout import BOX_HEIGHT, BRANCH_SIZE, MOST_EMS, layout
from core.render.tree_svg import tree_svg
from tests.render.samples import AWKWARD, chart, outline, tree

SVG = "{http://www.w3.org/2000/svg}"


def luminance(colour):
    """As WCAG 2 defines it."""
    channels = [byte / 255 for byte in bytes.fromhex(colour[1:])]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("theme", [colours.LIGHT, colours.DARK])
def test_all_text_has_contrast(theme):
    for text in (*theme.texts, theme.ink, theme.quiet, theme.accent):
        for ground in (theme.paper, theme.glow):
            darker, lighter = sorted(map(luminance, (text, ground)))
            assert (lighter + 0.05) / (darker + 0.05) >= 4.5, (text, ground)


def test_many_classes_all_differ():
    assert len({(colours.fill(k), colours.shape(k)) for k in range(56)}) == 56


def random_outline(rng):
    """Depth first, as a lesson lists its places."""
    places, path = [Place(0, None, "", ("root",))], [0]
    for node in range(1, rng.randint(2, 45)):
        del path[rng.randint(1, len(path)) :]
        words = [rng.choice("iW맑") * rng.randint(0, 20) for _word in range(2)]
        places.append(Place(node, path[-1], words[0], (words[1],)))
        path.append(node)
    return Outline(tuple(places))


@pytest.mark.parametrize("seed", range(25))
def test_boxes_and_labels_keep_their_order_and_never_touch(seed):
    plan = layout(random_outline(random.Random(seed)), "en")

    def half(spot):
        return max(spot.width, ems(cut(spot.branch, MOST_EMS)) * BRANCH_SIZE) / 2

    for top, level in {(spot.top, spot.level) for spot in plan.spots.values()}:
        row = [spot for spot in plan.spots.values() if spot.top == top]
        assert half(row[0]) <= row[0].x <= row[-1].x <= plan.width - half(row[-1])
        for left, right in pairwise(row):
            assert left.x + half(left) < right.x - half(right)
            if (
                left.parent != right.parent and level not in plan.crowded
            ):  # nor do the lines of two families meet
                assert max(left.x, plan.spots[left.parent].x) < min(right.x, plan.spots[right.parent].x)


def test_a_wide_fan_takes_two_rows_and_its_lines_pass_between_the_boxes():
    plan = layout(outline(15, fan=14), "en")
    upper, lower = ([plan.spots[node] for node in range(first, 15, 2)] for first in (1, 2))
    assert all(low.top > high.top + BOX_HEIGHT for low in lower for high in upper)
    assert all(abs(low.x - high.x) > high.width / 2 + 2 for low in lower for high in upper)
    assert plan.width < 0.7 * sum(spot.width for spot in (*upper, *lower))


def test_an_outline_is_laid_out_once_and_not_kept_alive():
    plan = outline(7)
    assert layout(plan, "en") is layout(plan, "en")
    gone = weakref.ref(plan)
    del plan
    gc.collect()
    assert gone() is None


def test_very_wide_and_very_deep_trees_are_laid_out():
    assert layout(outline(1500, "a rather long name", fan=1500), "en").width > 1500 * 50
    assert layout(outline(1500, fan=1), "en").spots[1499].level == 1499


def test_a_place_with_no_box_is_not_drawn():
    texts = [
        text.text for text in ElementTree.fromstring(tree_svg(tree(outline(7), 3), "en")).iter(SVG + "text")
    ]
    assert "A2" in texts and "A3" not in texts


def test_a_long_name_keeps_its_end():
    short = cut("The length of the petal in centimetres ≤ 2.45", 13)
    assert short.startswith("The length") and short.endswith("≤ 2.45") and ems(short) <= 13


@pytest.mark.parametrize("word", [AWKWARD, "bell\x07"])
def test_files_stand_alone_and_keep_text_literal(word):
    for picture in (tree_svg(tree(outline(7, word), 7, word), "ko"), chart_svg(chart(word), "ko")):
        root = ElementTree.fromstring(picture)
        assert "var(" not in picture
        assert any(word.replace("\x07", " ") in title.text for title in root.iter(SVG + "title"))
        assert not list(root.iter(SVG + "img"))


@pytest.mark.parametrize(
    ("low", "high", "labels"),
    [
        (0, 1, "0 0.2 0.4 0.6 0.8 1"),
        (-12, 17, "−10 0 10"),
        (0.1, 0.35, "0.1 0.15 0.2 0.25 0.3 0.35"),
        (3, 3, "3"),
    ],
)
def test_ticks_are_round(low, high, labels):
    assert [label for _at, label in ticks(Axis("", low, high), "en", 5)] == labels.split()


def test_a_dot_stands_where_its_data_says():
    picture = chart_svg(Chart("", Axis("", 10, 20), Axis("", 0, 4), (Dot(12, 3, tags=("it",)),)), "en")
    dot = ElementTree.fromstring(picture).find(".//*[@data-tags='it']")
    assert (dot.get("cx"), dot.get("cy")) == ("20.0%", "25.0%")
