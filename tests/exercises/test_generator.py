"""What the generator promises about a series, a given table and a request that cannot be met."""

import itertools
import re

import numpy as np
import pytest

from core.data import load
from core.exercises import KINDS, Conventions, Wishes, answer_key, make, mark, variants
from core.exercises.fairness import flaws
from core.exercises.themes import DECISIONS, THEMES
from core.text import InputError
from tests.tables import random_table, table


@pytest.mark.parametrize("kind", ["entropy", "gain", "gain-ratio", "gini", "root"])
def test_sixty_variants_differ_in_their_answers_but_not_in_their_work(kind):
    series = variants(kind, 60, 2**128 - 1)
    assert len({answer_key(exercise) for exercise in series}) == 60
    assert len({len(exercise.parts) for exercise in series}) == 1
    widths = set()
    for exercise in series:
        asked = {part.attribute for part in exercise.parts} - {None}
        columns = dict(zip(exercise.columns, zip(*exercise.rows, strict=True), strict=True))
        widths.add(sum(len(set(columns[name])) for name in asked or [exercise.target]))
    assert max(widths) - min(widths) <= (2 if kind == "root" else 1)


def test_a_seed_gives_the_same_exercise_in_either_language():
    english, again, korean = (make("root", 7, lang=lang) for lang in ("en", "en", "ko"))
    assert english.rows == again.rows != make("root", 8).rows
    assert answer_key(english)[:-1] == answer_key(korean)[:-1]
    assert all(re.search("[가-힣]", words) for words in itertools.chain(korean.columns, *korean.rows))


def test_no_row_that_is_better_in_every_way_has_the_worse_class():
    seen = set()
    for seed in range(60):
        exercise = make("entropy" if seed % 2 else "gain", seed)
        (theme,) = (theme for theme in THEMES if str(theme.title) == exercise.task.data.name)
        seen.add(theme)
        ranks = {str(name): list(map(str, values)) for name, *values in theme.attributes}
        if exercise.target == str(theme.decision):
            ranks[exercise.target] = list(map(str, DECISIONS))
            rows = [
                [ranks[c].index(v) for c, v in zip(exercise.columns, row, strict=True)]
                for row in exercise.rows
            ]
            for better, worse in itertools.permutations(np.array(rows), 2):
                assert better[-1] >= worse[-1] or (better[:-1] < worse[:-1]).any()
    assert len(seen) == len(THEMES)


def test_a_small_table_is_used_whole_if_that_gives_enough_variants_and_else_in_parts():
    tennis = load("tennis")
    series = variants("gain", 12, 1, data=tennis)
    few = variants("gain", 2, 1, data=tennis)
    whole = {tuple(row) for row in few[0].rows}
    assert len(whole) == len(few[1].rows) == 14 > len(series[-1].rows)
    assert all(tuple(row) in whole for exercise in series for row in exercise.rows)
    assert len({answer_key(exercise) for exercise in series}) == 12
    assert answer_key(make("gain", 1, data=tennis, unlike=[answer_key(few[0])])) != answer_key(few[0])


@pytest.mark.parametrize("kind", ["gain-ratio", "root", "next-split"])
def test_variants_of_a_given_table_are_about_the_same_work(kind):
    series = variants(kind, 20, 1, data=load("watermelon2"))
    rows = [len(exercise.rows) for exercise in series]
    assert len({len(exercise.parts) for exercise in series}) == 1
    assert max(rows) - min(rows) <= 4


def test_answers_come_again_only_after_the_others_and_on_other_rows():
    series = variants("entropy", 40, 1, data=load("tennis"))
    keys = list(map(answer_key, series))
    assert len(set(keys[:12])) == 12 < len(set(keys)) < 40
    assert len({repr((exercise.columns, exercise.rows)) for exercise in series}) == 40


@pytest.mark.parametrize("kind", ["gain", "root", "threshold", "missing", "complete", "prune"])
def test_a_large_untidy_table_yields_a_small_exercise(kind):
    data = random_table(1, rows=3000, numeric=3, categorical=3, classes=2, missing=0.05, weighted=True)
    assert 4 <= len(make(kind, 1, data=data).rows) <= 14


@pytest.mark.parametrize(
    ("reason", "kind", "options"),
    [
        ("no kind “gain ratio”", "gain ratio", {}),
        ("needs a numeric target", "sdr", {"data": "tennis"}),
        ("needs classes", "gain", {"data": "golf_hours"}),
        ("numeric attributes", "threshold", {"data": "tennis"}),
        ("3 or more attributes", "next-split", {"data": "xor"}),
        ("at least 4 rows", "gain", {"data": table(A="ab", Y="xy")}),
        ("2 to 6 values", "gain", {"data": table(A=map(str, range(30)), Y="xy" * 15)}),
        ("applies to: root, next-split, compare", "entropy", {"wishes": Wishes(tie=True)}),
        ("one or the other", "root", {"wishes": Wishes(tie=True, disagree=True)}),
        ("Drop a request", "root", {"data": "xor", "wishes": Wishes(disagree=True)}),
        ("2 to 6 decimals", "gain", {"conventions": Conventions(decimals=1)}),
        ("at least 3 decimals", "gain", {"conventions": Conventions(decimals=2, log_base=10)}),
        ("Only 2 different", "gain", {"data": "xor"}),
    ],
)
def test_an_impossible_request_is_refused_with_the_reason(reason, kind, options):
    options = {name: load(value) if isinstance(value, str) else value for name, value in options.items()}
    with pytest.raises(InputError, match=reason):
        variants(kind, 3, 1, **options)


@pytest.mark.parametrize(("kind", "name"), [("prune", "tennis"), ("one-rule", None), ("node-gini", "tennis")])
def test_answers_that_must_repeat_keep_apart(kind, name):
    series = variants(kind, 50, 2, data=name and load(name))
    keys = list(map(answer_key, series))
    assert name or len({tuple(part.answer for part in exercise.parts) for exercise in series}) == 50
    assert 12 < len(set(keys)) < 50
    assert all(len(set(keys[at : at + 3])) == 3 for at in range(48))


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_makes_fair_variants_whose_keys_earn_full_marks(kind):
    for exercise in variants(kind, 2, 1):
        typed = {part.id: part.answer if part.options else f"{part.answer:.3f}" for part in exercise.parts}
        assert {result.verdict for result in mark(exercise, typed)} == {"right"}
        assert exercise.kind == kind and flaws(exercise) == 0 and exercise.parts[-1].final


def test_a_series_of_classify_is_the_same_work_with_different_answers():
    series = variants("classify", 20, 1)
    assert len(set(map(answer_key, series))) == 20
    assert {len(exercise.parts) for exercise in series} == {4}


def test_no_variant_of_a_balanced_table_rewards_a_wrong_method():
    """With 7 rows of each class, taking H(S) as 1 is right on the whole table."""
    data = table(A="aaaaabbbbccccc", B="uvuvuvuvuuvuuv", Y="xxxxyxyyyxxyyy")
    assert any(part.unseen for part in make("gain", 1, data=data).parts)
    assert not any(part.unseen for exercise in variants("gain", 6, 1, data=data) for part in exercise.parts)


@pytest.mark.parametrize("kind", ["naive-bayes", "laplace", "one-rule"])
def test_a_kind_that_counts_categories_says_so(kind):
    with pytest.raises(InputError, match="counts categories"):
        make(kind, 1, data=load("iris"))
