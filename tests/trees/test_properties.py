"""Seeded random tables: the engine against a textbook learner, and against its own worked arithmetic."""

import json

import numpy as np
import pytest

from core import induce
from core.maths.measures import CRITERIA
from core.trees.candidates import Status
from core.trees.cases import Cases
from core.trees.grow import grow
from core.trees.looks import split_working
from core.trees.predict import descend, outcomes, predict
from core.trees.search import level, score
from core.trees.search.ranks import ranks_of
from core.trees.settings import settings_for
from core.trees.tree import Stop, verdicts
from tests.tables import random_table, table
from tests.trees import textbook


def random_trace(criterion, seed, **options):
    data = random_table(
        seed,
        rows=30,
        classes=0 if CRITERIA[criterion].regression else (2, 3, 4, 7, 12)[seed % 5],
        missing=0.15 * (seed % 2),
        weighted=seed % 3 == 2,
    )
    categories = "subsets" if seed % 4 > 1 else "multiway"
    return induce(data, criterion=criterion, categories=categories, min_leaf=1 + seed // 8 * 2, **options)


def pairs(cases):
    return list(zip(cases.rows.tolist(), cases.weights.tolist(), strict=True))


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("criterion", CRITERIA)
def test_every_candidate_agrees_with_the_textbook(criterion, seed):
    trace = random_trace(criterion, seed, max_depth=5)
    data, tree = trace.data, trace.grown
    for node in np.flatnonzero(trace.candidate_rows >= 0):
        cases, valid = pairs(trace.cases_at(node)), {}
        assert tree.contents.impurity[node] == pytest.approx(textbook.impurity(data, cases, criterion))
        for candidate in trace.candidates_at(node):
            found = textbook.scores(data, cases, data.attributes[candidate.attribute], trace.settings)
            assert bool(found) == (candidate.status == Status.VALID) or candidate.status == Status.KNOWN_PURE
            if candidate.status == Status.VALID:
                highest = max(gain for gain, _iv, _branches in found)
                ivs = [iv for gain, iv, _branches in found if gain > highest - 1e-9]
                first = ivs if candidate.question.subsets else ivs[:1]
                assert candidate.gain == pytest.approx(highest, abs=1e-9)
                assert any(candidate.split_info == pytest.approx(iv, abs=1e-9) for iv in first)
                divisor = candidate.split_info if CRITERIA[criterion].ratio else 1
                valid[candidate.attribute] = highest / divisor
        winners = [a for a, value in valid.items() if value > max(valid.values()) - 1e-9]
        assert tree.questions.attribute[node] == (winners[0] if winners else -1)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("criterion", CRITERIA)
def test_gain_is_bounded_and_children_add_up(criterion, seed):
    trace = random_trace(criterion, seed)
    tree, held = trace.grown, trace.grown.contents
    for node in np.flatnonzero(~tree.is_leaf):
        children = tree.children(node)
        assert children[0] == node + 1
        assert held.n[children].sum() == pytest.approx(held.n[node])
        assert held.counts[children].sum(axis=0) == pytest.approx(held.counts[node])
        assert trace.cases_at(node).weights.sum() == pytest.approx(held.n[node])
        for candidate in trace.candidates_at(node):
            assert candidate.gain >= 0
            assert candidate.gain <= held.impurity[node] + 1e-12 or criterion == "sdr"
    assert ((tree.stop == Stop.NOT_STOPPED) == ~tree.is_leaf).all()


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(
    ("criterion", "options"),
    [
        *((criterion, {}) for criterion in CRITERIA),
        ("gain-ratio", {"log_base": np.e}),
        ("gain-ratio", {"algorithm": "c45"}),
        ("sdr", {"sample_sd": True}),
        ("variance", {"sample_sd": True}),
    ],
)
def test_the_worked_form_equals_the_array_form(criterion, options, seed):
    trace = random_trace(criterion, seed, max_depth=4, **options)
    for node in np.flatnonzero(trace.candidate_rows >= 0):
        cases = trace.cases_at(node)
        for candidate in trace.candidates_at(node):
            if candidate.question and candidate.known:
                worked = split_working(
                    trace.data, cases, candidate.question, trace.settings, cuts=candidate.cuts
                )
                assert worked.impurity.value == pytest.approx(trace.grown.contents.impurity[node], abs=1e-9)
                for quantity in ("remainder", "gain", "split_info", "gain_ratio"):
                    assert getattr(worked, quantity).value == pytest.approx(
                        getattr(candidate, quantity), abs=1e-9
                    )


def splits(trace):
    return [
        (n["attribute"], n["threshold"], n["branch"], n["n"]) for n in json.loads(trace.to_json())["nodes"]
    ]


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("algorithm", ["id3", "cart", "c45"])
def test_a_weight_is_so_many_copies_of_the_row(algorithm, seed):
    data = random_table(seed, rows=40)
    copies = np.random.default_rng(seed).integers(1, 4, len(data))
    weighted = grow(data, settings_for(data, algorithm), Cases.at_root(copies))
    repeated = data.take(np.repeat(np.arange(len(data)), copies))
    assert splits(weighted) == splits(grow(repeated, weighted.settings))


def test_weights_that_add_up_to_one_grow_the_same_tree():
    columns = {"x": [1, 2, 3, 4, 5], "y": list("aabba")}
    light = induce(table(weights=[0.2] * 5, **columns))
    assert [s[:3] for s in splits(light)] == [s[:3] for s in splits(induce(table(**columns)))]


@pytest.mark.parametrize("missing", [0, 0.1])
def test_the_size_of_a_block_changes_nothing(monkeypatch, missing):
    data = random_table(3, rows=300, numeric=4, categorical=3, classes=9, missing=missing)
    whole = induce(data, algorithm="cart", max_depth=6)
    monkeypatch.setattr(level, "BLOCK", 50)
    monkeypatch.setattr(score, "BLOCK", 50)
    assert splits(induce(data, algorithm="cart", max_depth=6)) == splits(whole)


@pytest.mark.parametrize("scale", [1e-9, 1e9])
@pytest.mark.parametrize("algorithm", ["id3", "cart"])
def test_the_unit_of_a_numeric_target_changes_no_split(algorithm, scale):
    rng = np.random.default_rng(1)
    x, y = rng.integers(0, 30, 60), rng.integers(0, 9, 60) + 1000.0
    plain, scaled = (induce(table(x=x, y=y * s), algorithm=algorithm, min_cv=0) for s in (1, scale))
    assert len(plain.grown) > 9
    assert splits(plain) == splits(scaled)


@pytest.mark.parametrize("classes", [2, 0])
@pytest.mark.parametrize("seed", range(3))
def test_sorting_many_categories_finds_the_best_subsets(classes, seed):
    rng = np.random.default_rng(seed)
    y = rng.normal(size=40).round(1)
    data = table(x=[f"v{row % 11}" for row in range(40)], y=[str(v > 0) for v in y] if classes else y)
    trace = induce(data, algorithm="cart", max_depth=1)
    found = textbook.scores(data, pairs(trace.root), data.attributes[0], trace.settings)
    assert trace.candidates_at(0)[0].gain == pytest.approx(max(gain for gain, _iv, _branches in found))
    assert 0 in trace.grown.questions[0].subsets[0]


@pytest.mark.parametrize("seed", range(4))
def test_a_draw_of_attributes_scores_them_as_the_full_search_does(seed):
    data = random_table(seed, rows=80, numeric=4, categorical=3)
    trace = induce(data, algorithm="cart", attributes_per_node=2, seed=seed)
    assert set(trace.grown.stop) <= {Stop.NOT_STOPPED, Stop.PURE}
    assert len(trace.candidates_at(0)) == 2
    for node in np.flatnonzero(~trace.grown.is_leaf):
        full = grow(data, settings_for(data, "cart", max_depth=1), trace.cases_at(node)).candidates_at(0)
        for candidate in trace.candidates_at(node):
            assert candidate.question == full[candidate.attribute].question
            assert candidate.gain == pytest.approx(full[candidate.attribute].gain)


@pytest.mark.parametrize("seed", range(4))
def test_a_row_with_no_values_gets_the_class_shares_of_the_table(seed):
    trace = random_trace("gain", seed)
    blank = np.full((len(trace.data.attributes), 1), np.nan)
    assert outcomes(trace.tree, blank)[0] == pytest.approx(trace.tree.outcomes[0])


@pytest.mark.parametrize("seed", range(8))
def test_predictions_are_those_of_going_down_level_by_level(seed):
    trace = random_trace("gini", seed)
    tree, random = trace.tree, np.random.default_rng(seed)
    rows = random.permuted(np.tile(trace.data.matrix, 4), axis=1)
    rows[random.random(rows.shape) < 0.1] = np.nan
    shares = np.zeros((rows.shape[1], len(trace.data.classes)))
    for _passing, ended in descend(tree, rows, Cases.at_root(np.ones(len(shares)))):
        np.add.at(shares, ended.rows, ended.weights[:, None] * tree.outcomes[ended.nodes])
    assert outcomes(tree, rows) == pytest.approx(shares)
    assert predict(tree, np.asfortranarray(rows)).tolist() == verdicts(shares, trace.data).tolist()


@pytest.mark.parametrize(
    "values",
    [[3, -1, 3, 0, None], [2, 2.5, 1, 2], [0.5, 1.5], [1, 1e12], [1e17, 1e17 + 16] * 9, [-0.0, 0, 1]],
)
def test_ranks_are_places_among_the_distinct_values(values):
    ranks = ranks_of(table(x=values, y=["a"] * len(values)))
    distinct = sorted({value for value in values if value is not None})
    assert ranks.distinct(0).tolist() == distinct
    assert ranks.ranks[0].tolist() == [0 if v is None else distinct.index(v) + 1 for v in values]
