"""Every tree kind against a student who shares no code with it: keys, tolerances and mistakes."""

import math
import random

import pytest

from core.data import load
from core.exercises import Conventions, Wishes, answer_key, make, mark, mark_parts, variants
from core.exercises.links import exercise_at, link_to
from tests.exercises.slips import wrong_choices, wrong_numbers
from tests.exercises.student import Student

# With some mistakes that must turn up in each.
TREE_KINDS = {
    "entropy": "log10 ln sign-lost one-class-only logs-not-weighted base-is-classes gini-for-entropy",
    "gain": "branches-not-weighted branches-averaged counts-as-weights remainder-as-gain pure-not-zero",
    "gain-ratio": "divided-by-remainder divided-by-impurity divided-by-branches inverted mixed-log-bases",
    "node-gini": "one-minus-left-out half-of-gini",
    "gini": "attribute-impurity one-minus-left-out branches-averaged",
    "root": "highest-remainder added impurity-as-one attribute-impurity",
    "next-split": "root-impurity-reused root-count-reused",
    "compare": "highest-remainder",
    "complete": "needless-split leaf-too-early nodes-counted",
    "classify": "equal-went-right stopped-early",
    "threshold": "highest-remainder cut-at-the-median",
    "missing": "not-scaled all-rows-impurity missing-as-a-value",
    "sdr": "sample-sd variance-for-sd branches-averaged root-of-weighted-variance remainder-as-gain",
    "prune": "training-errors right-rows-counted kept-in-a-tie more-errors-chosen",
}
SEEDS = 1000


def rounding(decimals, chance=1.0, seed=0):
    """Rounds half up: at every step, or only at some."""
    luck, scale = random.Random(seed), 10**decimals
    return lambda x: math.copysign(int(abs(x) * scale + 0.5) / scale, x) if luck.random() < chance else x


def check_key(exercise):
    """Also that the key earns full marks."""
    student, typed = Student(exercise), {}
    for part in exercise.parts:
        found = student.answer(part)
        if part.options:
            assert list(part.accepted) == found
        else:
            assert abs(part.answer - found) < 1e-9
        typed[part.id] = found[-1] if part.options else f"{found:.{exercise.conventions.decimals}f}"
    assert sum(result.marks for result in mark(exercise, typed)) == exercise.marks


def check_rounding(exercise, *ways):
    for way in ways:
        student = Student(exercise, way)
        for part in exercise.parts:
            if part.tolerance:
                assert abs(student.answer(part) - part.answer) <= part.tolerance + 1e-9


NAMED = set()


def check_naming(parts):
    """Of the last part's mistakes. Marking sees only these figures, which many seeds have in common."""
    part = parts[-1]
    figures = hash(
        (
            tuple((p.answer, p.tolerance, p.follows, p.accepted) for p in parts),
            tuple((option.key, option.score) for option in part.options),
            tuple((m.name, m.value, m.tolerance, m.follows) for m in part.mistakes),
        )
    )
    if figures not in NAMED:
        for mistake in part.mistakes:
            result = mark_parts(parts, {part.id: str(mistake.value)})[-1]
            assert result.verdict == "wrong"
            assert mistake in (result.mistakes if part.options else result.mistakes[:1])
        NAMED.add(figures)


def check_mistakes(exercise):
    """Returns the names that it has seen."""
    student = Student(exercise)
    for place, part in enumerate(exercise.parts, 1):
        by_score = part.quantity in ("attribute", "threshold")
        expected = (
            wrong_choices(student, part) if by_score else {} if part.options else wrong_numbers(student, part)
        )
        for mistake in part.mistakes:
            if part.options:
                assert mistake.value in expected.get(mistake.name, [option.key for option in part.options])
            else:
                assert abs(mistake.value - expected[mistake.name]) < 1e-9, mistake.name
                assert abs(mistake.value - part.answer) > part.tolerance + mistake.tolerance
        check_naming(exercise.parts[:place])
        assert part.unseen == ()
    return {mistake.name for part in exercise.parts for mistake in part.mistakes}


@pytest.mark.parametrize("kind", TREE_KINDS)
def test_a_thousand_seeds(kind):
    seen = set()
    for seed in range(SEEDS):
        exercise = make(kind, seed)
        assert 6 <= len(exercise.rows) <= 14
        assert all(len(part.accepted) < 2 for part in exercise.parts)
        check_key(exercise)
        check_rounding(exercise, rounding(3), *([rounding(3, 0.5, seed)] if seed < 100 else []))
        seen |= check_mistakes(exercise)
    assert seen >= set(TREE_KINDS[kind].split())


def test_a_long_series_of_prune_holds_back_more_rows_for_more_answers():
    series = variants("prune", 60, 1)
    assert len(set(map(answer_key, series))) == 60
    for exercise in series:
        assert 8 <= len(exercise.given[0].rows) <= 10
        check_key(exercise)
        check_mistakes(exercise)
    assert answer_key(exercise_at(link_to(exercise))) == answer_key(exercise)


@pytest.mark.parametrize("kind", ["entropy", "gain-ratio", "gini", "compare", "threshold", "missing", "sdr"])
@pytest.mark.parametrize(
    "conventions",
    [Conventions(decimals=2), Conventions("Info", 4, math.e, True), Conventions("I", log_base=10)],
    ids=["2 decimals", "nats", "base 10"],
)
def test_keys_and_tolerances_follow_the_conventions(kind, conventions):
    for exercise in variants(kind, 5, 2**127 + 5, conventions=conventions):
        check_key(exercise)
        check_rounding(exercise, rounding(conventions.decimals), rounding(conventions.decimals, 0.5))
        stated = " ".join(map(str, exercise.stated))
        assert f"Give {conventions.decimals} decimals." in stated
        if kind == "sdr":
            assert ("n − 1" in stated) == conventions.sample_sd
        elif kind != "gini":
            assert f"base {'e' if conventions.log_base == math.e else conventions.log_base}." in stated


@pytest.mark.parametrize(
    ("name", "kinds"),
    [
        ("tennis", set(TREE_KINDS) - {"threshold", "sdr"}),
        ("iris", {"entropy", "gain-ratio", "gini", "root", "next-split", "threshold", "classify"}),
        ("penguins", {"gain", "compare", "missing", "threshold"}),
        ("watermelon2_alpha", {"missing", "entropy", "root"}),
        ("golf_hours", {"sdr"}),
    ],
)
def test_keys_on_given_tables(name, kinds):
    data = load(name)
    for kind in sorted(kinds):
        for exercise in variants(kind, 3, 1, data=data):
            assert len(exercise.rows) <= 17
            check_key(exercise)
            check_rounding(exercise, rounding(3))


@pytest.mark.parametrize("kind", ["root", "compare", "next-split"])
def test_any_tied_choice_is_right(kind):
    for exercise in variants(kind, 8, 1, wishes=Wishes(tie=True)):
        check_key(exercise)
        choice = exercise.parts[-1]
        assert len(choice.accepted) > 1
        assert {mark(exercise, {choice.id: key})[-1].verdict for key in choice.accepted} == {"right"}


@pytest.mark.parametrize(
    ("kind", "wish"), [("root", "disagree"), ("compare", "disagree"), ("root", "row_label")]
)
def test_gain_ratio_overturns_gain_on_request(kind, wish):
    for exercise in variants(kind, 5, 1, wishes=Wishes(**{wish: True})):
        check_key(exercise)
        assert "gain-winner" in check_mistakes(exercise)
        by_gain, by_ratio = (part.answer for part in exercise.parts if part.options)
        values = {row[exercise.columns.index(by_gain)] for row in exercise.rows}
        assert by_gain != by_ratio
        assert wish != "row_label" or len(values) == len(exercise.rows)


def test_the_table_of_logs_is_enough_for_a_right_answer():
    for exercise in variants("entropy", 40, 1, wishes=Wishes(no_calculator=True)):
        cells = [cell.words for row in exercise.given[-1].rows for cell in row.cells]
        log = dict(zip(map(int, cells[::2]), map(float, cells[1::2]), strict=True))
        labels, n = [row[-1] for row in exercise.rows], len(exercise.rows)
        entropy = sum(round(count / n * (log[n] - log[count]), 3) for count in map(labels.count, set(labels)))
        assert mark(exercise, {"a": str(entropy)})[0].verdict == "right"
