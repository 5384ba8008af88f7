"""What the replay says, read from its frames."""

import numpy as np
import pytest

from core import induce
from core.data import load
from core.data.catalogue import TABLES
from core.lessons.charts import Area, Chart
from core.lessons.frames import Table, Working
from core.lessons.growth import GrowthLesson
from core.lessons.growth.classroom import ClassroomLesson
from core.lessons.rules import rules
from core.lessons.tree_view import MOST_LINES, Picture
from core.maths.expression import Number, parts
from core.maths.notation import Notation
from core.render.terminal import block_text, lesson_text
from core.text import say
from core.trees.settings import algorithms_for
from tests.tables import FIXTURES, random_table, table

INPUTS = FIXTURES / "inputs"


def text(source, notation=None, **options):
    return "".join(lesson_text(GrowthLesson(induce(source, **options), notation), "en"))


def blocks(panels, kind):
    return [block for panel in panels for block in panel.blocks if isinstance(block, kind)]


def counts_in(expression):
    if isinstance(expression, Number):
        return [expression] if expression.rows else []
    return [number for part in parts(expression) for number in counts_in(part)]


def test_a_node_goes_stop_measure_score_choose_split():
    lesson = GrowthLesson(induce("tennis"))
    assert [frame.stage for frame in lesson][:9] == [0, 1, 2, 2, 2, 2, 3, 4, 0]
    assert lesson.sections == [0, 8, 15, 16, 17, 18, 25, 26, 27]
    headline = "Among the 5 rows where Outlook = Sunny, splitting on Temperature would gain 0.571 bits."
    assert str(lesson.frame(lesson.step_of(1, 2, attribute=1)).headline) == headline


def test_the_tree_gives_nothing_away_and_keeps_its_outline():
    lesson = GrowthLesson(induce("tennis"))
    views = [frame.left[0].blocks[0] for frame in lesson]
    assert len({id(view.outline) for view in views}) == 1
    titles = [[box.title for box in view.boxes] for view in views]
    assert titles[5:9] == [["?"], ["Outlook"], ["Outlook", "⋯", "⋯", "⋯"], ["Outlook", "?", "⋯", "⋯"]]


def test_the_candidates_fill_in_one_by_one():
    rows = GrowthLesson(induce("tennis")).frame(3).right[0].blocks[0].rows
    assert [cell.words for cell in rows[0].cells] == ["Outlook", "0.940", "0.694", "0.247", "1.577", "0.156"]
    assert [row.cells[3].words for row in rows] == ["0.247", "0.029", "·", "·"]


@pytest.mark.parametrize("name", ["tennis", "weather_numeric", "watermelon2_alpha"])
@pytest.mark.parametrize(("brief", "ask"), [(False, False), (True, False), (False, True)])
def test_every_count_lights_rows_that_add_up_to_it(name, brief, ask):
    checked = 0
    for frame in ClassroomLesson(induce(name), Notation(), brief, ask, regions=False):
        opened = [row.opens for listed in blocks(frame.right, Table) for row in listed.rows if row.opens]
        for rows in blocks(frame.left, Table):
            weighted = say(rows.header[-1], "en") == "Weight"
            for working in blocks([*frame.right, *opened], Working):
                for number in (n for line in working.equations for n in counts_in(line.expression)):
                    lit = [
                        float(r.cells[-1].words) if weighted else 1
                        for r in rows.rows
                        if number.rows in r.tags
                    ]
                    assert sum(lit) == pytest.approx(number.value, abs=0.01)
                    checked += 1
    assert checked > 100


def test_a_number_shows_the_gain_at_every_threshold():
    frame = GrowthLesson(induce("loan_default", criterion="gini")).frame(4)
    assert len(blocks(frame.right, Chart)) == 1
    assert [row.cells[3].words for row in blocks(frame.left, Table)[0].rows][:3] == ["60", "70", "75"]
    listed = [line.split()[-3:-1] for line in block_text(frame.right[-1].blocks[-1], "en").splitlines()[1:]]
    assert (len(listed), listed[0], listed[5]) == (9, ["65", "0.400"], ["97.5", "0.300"])


@pytest.mark.parametrize(
    ("source", "options", "said"),
    [
        (
            "iris",
            {},
            "petal_length and petal_width tie at 0.918. The first column wins: petal_length ≤ 2.45.",
        ),
        ("xor", {}, "The best gain here is 0"),
        ("watermelon2", {}, "No row here has 色泽 = 浅白, so this leaf takes its parent’s majority, 是."),
        ("watermelon2_alpha", {}, "7/15   7 + 0.933"),
        ("tennis_id", {"criterion": "gain-ratio"}, "here not by enough"),
        (
            "golf_hours",
            {},
            "The target varies little among the 4 rows where Outlook = Overcast: a leaf, 46.25.",
        ),
        (
            "weather_numeric",
            {"algorithm": "c45"},
            "The midpoint is 77.5. C4.5 takes the table’s largest value not above it: 75.",
        ),
        ("iris", {"algorithm": "c45"}, "≈ 0.889"),
        ("tennis", {"min_gain": 0.3}, "gains only 0.247 bits, less than the minimum of 0.3"),
        ("tennis", {"log_base": np.e}, "ln(9/14) ≈ 0.652"),
        (INPUTS / "contradictory.csv", {}, "no and yes tie at 1 row each"),
        (INPUTS / "tiny_thresholds.csv", {}, "dose ≤ 0.00000025"),
        (INPUTS / "zero_gain.csv", {}, "would gain 0 bits"),
    ],
)
def test_the_replay_says(source, options, said):
    told = text(source, **options)
    assert said in told
    assert "−0.000" not in told


def test_c45_explains_the_average_gain_rule():
    data = random_table(next(s for s in range(99) if "best ratio" in text(random_table(s), algorithm="c45")))
    assert "Out for having less than average gain" in text(data, algorithm="c45")


def test_other_notation_and_decimals():
    assert "Gain(Outlook) = Info(S) − Info_Outlook(S) ≈ 0.94029 − 0.69354 = 0.24675" in text(
        "tennis", Notation("Info", 5)
    )


@pytest.mark.parametrize("name", TABLES)
def test_every_step_of_every_table_can_be_made(name):
    for algorithm in algorithms_for(load(name)):
        lesson = GrowthLesson(induce(name, algorithm=algorithm, max_depth=3), brief=algorithm == "cart")
        for frame in lesson:
            assert "{" not in say(frame.headline, "ko").replace("∈ {", "")
            assert all(0 <= box.step < len(lesson) for box in frame.left[0].blocks[0].boxes if box.step)


def test_a_wide_table_takes_one_step_a_node_and_any_candidate_opens():
    lesson = GrowthLesson(induce(random_table(0, numeric=12)))
    assert len(lesson) == len(lesson.trace.grown) + 1
    rows = lesson.frame(0).right[0].blocks[0].rows
    assert len(rows) == 14
    assert all(blocks([row.opens], Working) for row in rows)


@pytest.mark.parametrize(
    "data",
    [
        random_table(1, rows=900),
        table(x=[f"v{row // 2}" for row in range(140)], z=range(140), y=list("aaabbb" * 24)[:140]),
    ],
    ids=["deep", "many branches"],
)
def test_every_node_of_a_large_tree_is_in_a_small_window_with_its_branches(data):
    tree = induce(data).grown
    picture = Picture(tree)
    assert len(tree) > 2 * MOST_LINES
    for node in range(len(tree)):
        boxes = {box.node: box for box in picture.view(node).boxes}
        assert boxes[node].state != "folded"
        assert len(boxes) <= MOST_LINES
        assert tree.is_leaf[node] or node + 1 in boxes


def test_rules_merge_the_tests_of_one_attribute():
    found = [(rule.conditions, rule.prediction) for rule in rules(induce("adaboost_10").tree)]
    assert found == [
        (("x ≤ 2.5",), "1"),
        (("2.5 < x ≤ 5.5",), "-1"),
        (("5.5 < x ≤ 8.5",), "1"),
        (("x > 8.5",), "-1"),
    ]


def test_a_cell_cannot_steer_the_terminal():
    told = text(table(x=["\x1b[2Jx", "two\nlines"], y=["a", "b"]))
    assert "\\x1b[2Jx" in told
    assert "\x1b" not in told
    assert "two\nlines" not in told


def test_with_gaps_the_columns_are_of_the_known_rows():
    listed = GrowthLesson(induce("watermelon2_alpha")).frame(2).right[0].blocks[0]
    assert block_text(listed, "en").split()[2:7] == ["Known", "H(known)", "H(known,", "A)", "IG"]
    assert [cell.words for cell in listed.rows[0].cells[1:5]] == ["14/17", "0.985", "0.679", "0.252"]


def test_asking_hides_every_score_until_a_pick():
    lesson = ClassroomLesson(induce("tennis"), Notation(), brief=True, ask=True, regions=False)
    assert [step for step, frame in enumerate(lesson) if frame.asks] == [1, 9, 19]
    for step in (0, 1):
        rows = lesson.frame(step).right[0].blocks[0].rows
        assert {(row.cells[3].words, row.step) for row in rows} == {("·", None)}
    assert [str(row.opens.blocks[0].words).split(":")[0] for row in rows] == ["Right", *["Not the best"] * 3]


def test_regions_are_cut_as_the_tree_grows():
    trace = induce(load("iris").select([2, 3]))
    lesson = ClassroomLesson(trace, Notation(), brief=True, ask=False, regions=True)
    areas = [sum(isinstance(mark, Area) for mark in blocks(frame.right, Chart)[0].marks) for frame in lesson]
    assert areas == [*(1 + np.cumsum(~trace.grown.is_leaf)), trace.grown.is_leaf.sum()]


def test_rows_held_back_are_not_called_the_table():
    assert "the root’s 16 rows" in text("contact_lenses", prune="reduced-error")


def test_jupyter_gets_the_player_or_the_reason_why_not():
    assert "would gain 0.247 bits" in induce("tennis")._repr_html_()
    assert "too large" in induce(random_table(0, rows=4000))._repr_html_()


def test_the_excerpt_of_a_sorted_table_has_every_class():
    rows = GrowthLesson(induce("iris")).frame(0).left[1].blocks[0].rows
    assert {row.cells[-1].words for row in rows[:-1]} == {"setosa", "versicolor", "virginica"}
