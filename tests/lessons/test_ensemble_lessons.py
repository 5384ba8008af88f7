"""Every step of the baselines, the forests and AdaBoost can be shown, whatever the table."""

import numpy as np
import pytest

from core.data import load
from core.lessons.frames import Panel
from core.lessons.methods.baselines import BaselinesLesson
from core.lessons.methods.boosting import BoostingLesson
from core.lessons.methods.compare import Pictures, remarks, scores_panel, verdict
from core.lessons.methods.forest import ForestLesson
from core.lessons.methods.forest_member import stump_lesson, tree_lesson
from core.lessons.methods.forest_votes import RunningVote
from core.methods import adaboost, compare, random_forest
from core.methods.catalogue import LEARNERS
from core.render.html import panel_pieces
from core.render.terminal import lesson_text
from core.text import say
from tests.tables import FIXTURES, random_table, table

TABLES = {
    **{name: lambda name=name: load(name) for name in ("iris", "tennis", "xor", "adaboost_10", "golf_hours")},
    "awkward": lambda: load(FIXTURES / "inputs" / "awkward_labels.csv"),
    "gaps and weights": lambda: random_table(0, missing=0.3, weighted=True, classes=5),
    "two numbers": lambda: random_table(1, categorical=0, classes=2),
    "a numeric target": lambda: random_table(2, classes=0, missing=0.1),
    "separable": lambda: table(x=[1, 2, 3, 4], y="aabb"),
    "contradictory": lambda: table(x="ppp", y="aab"),
    "an empty column": lambda: table(x=[None] * 4, z=[1, 2, 2, 3], y="abab"),
    "one class": lambda: table(x=[1, 2, 3], y="aaa"),
    "one row": lambda: table(x=[1], y="a"),
}


def axes_of(data):
    numeric = tuple(a for a, column in enumerate(data.attributes) if column.numeric)[:2]
    return numeric if len(numeric) == 2 else ()


def lessons_of(data):
    forest = random_forest(data, trees=6)
    yield from (BaselinesLesson(data), ForestLesson(forest, axes_of(data)), tree_lesson(forest, 1))
    if not data.regression:
        model = adaboost(data, rounds=7)
        yield from (BoostingLesson(model), stump_lesson(model, len(model.rounds) - 1))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", TABLES)
def test_every_step_can_be_shown(name):
    for lesson in lessons_of(TABLES[name]()):
        assert list(lesson.sections) == sorted(set(lesson.sections)) and lesson.sections[-1] < len(lesson)
        for step in np.unique(np.linspace(0, len(lesson) - 1, 30).astype(int)).tolist():
            frame = lesson.frame(step)
            html = "".join(piece for panel in frame.left + frame.right for piece in panel_pieces(panel, "ko"))
            assert "nan" not in html + say(frame.headline, "en") and "<script" not in html
        assert len(lesson) > 30 or all(lesson_text(lesson, "en"))


@pytest.mark.parametrize("name", ["gaps and weights", "a numeric target", "an empty column"])
def test_a_comparison_can_be_shown(name):
    data = TABLES[name]()
    comparison = compare(data, members=3)
    assert say(verdict(comparison), "ko") and len(scores_panel(comparison).blocks[0].rows) == len(LEARNERS)
    pictures = Pictures(data, axes_of(data), comparison.plan, comparison.setup)
    assert all("".join(panel_pieces(Panel("", (pictures.of(model),)), "en")) for model in LEARNERS)


def text_of(lesson):
    return "".join(lesson_text(lesson, "en"))


def test_one_rule_is_told_apart_from_the_stump():
    text = text_of(BaselinesLesson(load("iris")))
    assert "1R scores 0.960, the stump 0.667 and 0-R 0.333" in text and "(0 + 5 + 1)/150 = 0.040" in text


def test_boosting_says_why_it_stops():
    assert "α is infinite" in text_of(BoostingLesson(adaboost(TABLES["separable"]())))
    assert "no better than guessing" in text_of(BoostingLesson(adaboost("xor")))


def test_a_members_replay_names_the_attributes_drawn():
    lesson = tree_lesson(random_forest("iris", trees=2), 1)
    drawn = " and ".join(lesson.visit(0).name(candidate) for candidate in lesson.visit(0).candidates)
    assert (
        str(lesson.frame(2).right[0].blocks[0].words) == f"Drawn for this node: {drawn} (2 of 4 attributes)."
    )
    assert "It gets 150 of the 150 training rows right" in text_of(lesson)


def test_a_running_vote_is_the_vote_of_the_trees_so_far():
    forest = random_forest(TABLES["gaps and weights"](), trees=7)
    vote, rows = RunningVote(forest), forest.data.matrix
    for vote.trees in (2, 3, 3, 7):
        for some in (rows, rows[:, :5]):
            assert vote.outcomes(some) == pytest.approx(forest.first(vote.trees).outcomes(some))


def test_a_comparison_says_what_one_test_row_is_worth():
    assert "other 45. One row is worth 0.022" in str(remarks(compare("iris", models=["0-R"]))[0].words)
