"""A criterion is its measure and one line in CRITERIA: nothing else needs to know of it."""

import math

import numpy as np
import pytest

from core import induce
from core.api import learn
from core.lessons.criteria import Comparison, traces_by_criterion
from core.lessons.criteria_reasons import Reasons
from core.lessons.replay import replay_of
from core.maths.expression import Number, Product, Root, Sum, difference
from core.maths.measures import CRITERIA, Criterion, Measure
from core.maths.notation import Notation
from core.render.terminal import block_text, lesson_text
from core.text import Text


def roots_mass(counts, n):
    return sum(np.sqrt(count * np.maximum(n - count, 0.0)) for count in counts)


def roots_worked(group):
    return Sum(tuple(Root(Product((p, difference(Number(1), p)))) for p in group.shares()))


@pytest.fixture(autouse=True)
def kearns_mansour(monkeypatch):
    recipe = Text("Add up √(p (1 − p)).")
    measure = Measure("roots", roots_mass, roots_worked, Text("root sum"), recipe, recipe, ("KM", "ΔKM"))
    for name, ratio in (("roots", False), ("roots-ratio", True)):
        monkeypatch.setitem(CRITERIA, name, Criterion(Text(f"{name} gain"), name, lambda *_: measure, ratio))


def told(*given, **options):
    return "".join(lesson_text(replay_of(induce(*given, **options)), "en"))


def test_it_is_replayed_in_its_own_words_and_numbers():
    text = told("tennis", criterion="roots")
    whole, sunny = 2 * math.sqrt(5 * 9) / 14, 2 * math.sqrt(2 * 3) / 5
    assert f"The root sum of the table’s 14 rows is {whole:.3f}." in text
    assert f"Outlook has the highest roots gain, {whole - 10 / 14 * sunny:.3f}" in text
    assert "ΔKM(S, Outlook)" in text
    assert not any(word in text for word in ("entropy", "bit", "log", "Gini"))


def test_its_highest_value_is_its_own():
    assert f"{math.sqrt(2):.3f} when the 3 classes are equally" in told("contact_lenses", criterion="roots")


def test_as_a_ratio_it_has_the_ratios_columns():
    lines = told("tennis", criterion="roots-ratio").splitlines()
    assert next(line for line in lines if "Attribute A" in line).split()[-3:] == ["ΔKM", "IV", "GR"]


def test_it_is_compared_with_the_others():
    trace = induce("label_trap")
    reasons = Reasons(
        Comparison(traces_by_criterion(trace.data, learn, "multiway", trace.settings), Notation())
    )
    assert "roots-ratio" in block_text(reasons.blocks()[0], "en")
