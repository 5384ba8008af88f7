"""The curves and the split sandbox, against SciPy and exact fractions."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from plotly.graph_objects import Figure
from scipy.stats import entropy

from core.lessons import impurity_splits as sandbox
from core.lessons.impurity import CURVES, Mixture
from core.lessons.impurity_splits import CRITERIA, PRESETS
from core.render.figures import branches_figure, chord_figure, curves_figure
from core.text import InputError, say


def read(a, b=""):
    return sandbox.read_splits({"A": a, "B": b})


def shown(splits):
    table = sandbox.verdicts(splits, CRITERIA["gain"])
    return [[say(cell.words, "en") for cell in row.cells[1:]] for row in table.rows]


def test_the_preset_where_error_ties():
    assert shown(read(PRESETS["tie"].a, PRESETS["tie"].b)) == [
        ["0.189", "0.311", "B wins"],
        ["0.189", "0.384", "B wins"],
        ["0.125", "0.167", "B wins"],
        ["0.250", "0.250", "Tie"],
    ]


@pytest.mark.parametrize(
    ("preset", "winners"),
    [
        ("disagree", ["B", "B", "A", "A"]),
        ("many", ["A", "B", "A", "A"]),
        ("extremes", ["B", "B", "B", "B"]),
        ("tennis", ["A", "A", "A", None]),
        ("three", ["A", "A", "A", "A"]),
    ],
)
def test_each_preset_shows_what_its_title_says(preset, winners):
    splits = read(PRESETS[preset].a, PRESETS[preset].b)
    assert sandbox.are_rivals(splits)
    assert [sandbox.winner(splits, criterion) for criterion in CRITERIA.values()] == winners


@pytest.mark.parametrize(
    ("a", "b", "sentence"),
    [
        (
            "30 10; 10 30",
            "20 40 | 20 0",
            "by information gain, gain ratio and Gini, but ties by classification",
        ),
        (
            "30 10 + 10 30",
            "40 26 + 0 14",
            "A wins by Gini and classification error, but split B by information",
        ),
        ("[1,2] [2,1]", "(2,1)(1,2)", "tie by every criterion"),
        ("2 0 + 0 2", "1 1 + 1 1", "Split A wins by every criterion"),
        ("", "2 0 + 0 0 + 0 2", "Split B of (2, 2) has an information gain of 1."),
        ("2 0 + 0 2", "2 0 + 0 3", "A adds up to (2, 2) but B to (2, 3)"),
    ],
)
def test_the_headline(a, b, sentence):
    assert sentence in str(sandbox.headline(read(a, b)))


def test_a_narrow_win_does_not_look_like_a_tie():
    for a, b, verdict in shown(read("30000 10000 + 10000 30000", "30001 10000 + 9999 30000")):
        assert float(a) < float(b)
        assert verdict == "B wins"


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        (" ", "Type the class counts"),
        *[
            (f"({bad}, 1) + (1, 1)", "is not a count")
            for bad in ("-3", "2.5", "x", "nan", "1e3", "1,000", "1000000")
        ],
        ("(1, 2) + (3)", "one count for each class"),
        ("1 + 2", "two classes or more"),
        ("(1, 2)", "two branches with rows"),
        ("(0, 0) + (4, 1)", "two branches with rows"),
        ("()", "two branches with rows"),
        ("1 1 + " * 200, "too long"),
    ],
)
def test_bad_counts_are_explained(typed, message):
    with pytest.raises(InputError, match=message):
        read(typed)


def gini(counts):
    return 1 - sum(Fraction(count, sum(counts)) ** 2 for count in counts)


def error(counts):
    return 1 - Fraction(max(counts), sum(counts))


def splits_of(classes):
    branch = st.tuples(*[st.integers(0, 60)] * classes)
    return st.lists(branch, min_size=2, max_size=6).filter(lambda counts: sum(map(any, counts)) > 1)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.integers(2, 5).flatmap(splits_of))
def test_scores_agree_with_independent_ones(counts):
    whole = np.sum(counts, axis=0).tolist()

    def gain(impurity):
        return impurity(whole) - sum(sum(b) * impurity(b) for b in counts if any(b)) / sum(whole)

    bits = gain(lambda branch: entropy(branch, base=2))
    expected = [bits, bits / entropy(np.sum(counts, axis=1), base=2), float(gain(gini)), float(gain(error))]
    splits = read(" + ".join(map(str, counts)))
    found = [sandbox.scores(splits, criterion)["A"] for criterion in CRITERIA.values()]
    assert found == pytest.approx(expected, abs=1e-12)
    assert min(found) >= 0


def test_the_curves_and_the_dots_on_them():
    *curves, _line, dots = Figure(curves_figure(Mixture(9, 14), "en")).data
    p = np.array(curves[0].x)
    bits = entropy([p, 1 - p], base=2)
    expected = [bits, 2 * p * (1 - p), np.minimum(p, 1 - p), bits / 2]
    assert np.array([curve.y for curve in curves]) == pytest.approx(np.array(expected), abs=1e-12)
    assert dots.y == pytest.approx([0.9403, 0.4592, 0.3571, 0.4701])
    assert Mixture(0, 14).heights() == Mixture(14, 14).heights() == [0] * len(CURVES)


def test_the_gap_above_the_chord_is_the_gain():
    _curve, chord, gap, branches, *_ends = Figure(
        chord_figure(CRITERIA["gini"].working("B", ((20, 40), (20, 0))), "en")
    ).data
    assert (branches.x, branches.y) == (pytest.approx([1 / 3, 1]), pytest.approx([4 / 9, 0]))
    assert gap.x == (0.5, 0.5)
    assert gap.y == pytest.approx([0.5, np.interp(0.5, chord.x[:2], chord.y[:2])])
    assert "0.167" in gap.name


def test_more_classes_are_drawn_as_bars():
    bars = Figure(branches_figure(((5, 0, 1), (0, 2, 3)), "ko")).data
    assert [bar.x for bar in bars] == [(5, 0), (0, 2), (1, 3)]
