"""The three prunings against scikit-learn and against pruners written the plain, slow way."""

import json
from dataclasses import replace

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from core import induce
from core.api import learn
from core.data import built_in
from core.methods.overfitting import experiment, with_noise
from core.text import InputError
from core.trees.predict import predict
from core.trees.prune.cost_complexity import costs
from core.trees.prune.decisions import Verdict
from core.trees.sampling import folds
from core.trees.settings import algorithms_for, prunings_for, settings_for
from core.trees.tree import Stop
from tests.tables import random_table, table


def learned(data, algorithm="cart", **options):
    return learn(data, settings_for(data, algorithm, **options))


def numbers_table(seed, criterion):
    """Weights that are all different leave no ties, but for the column that cuts off the same rows."""
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(120, 3)).astype(np.float32).astype(float)
    y = x @ [1, -1, 0.5] + rng.normal(size=120)
    target = y if criterion == "variance" else [f"c{code}" for code in np.digitize(y, [-0.7, 0.7])]
    data = table(1 + rng.permutation(900)[:120] / 1024, A=x[:, 0], B=x[:, 1], C=x[:, 2], Y=target)
    if criterion == "variance":
        return data, DecisionTreeRegressor(random_state=0)
    return data, DecisionTreeClassifier(criterion=criterion.replace("gain", "entropy"), random_state=0)


def fitted(peer, data, **options):
    return peer.set_params(**options).fit(data.matrix.T, data.target.values, data.weights)


def outline(tree):
    return list(
        zip(tree.depth.tolist(), tree.questions.attribute.tolist(), tree.contents.n.round(9), strict=True)
    )


@pytest.mark.parametrize("criterion", ["gini", "gain", "variance"])
@pytest.mark.parametrize("seed", range(3))
def test_the_alpha_path_and_its_trees_are_scikit_learns(seed, criterion):
    data, peer = numbers_table(seed, criterion)
    path = learned(data, criterion=criterion, prune="cost-complexity", alpha=0).pruning.path
    theirs = peer.cost_complexity_pruning_path(data.matrix.T, data.target.values, data.weights)
    assert path.alphas == pytest.approx(theirs.ccp_alphas, abs=1e-10)
    assert path.costs == pytest.approx(theirs.impurities, abs=1e-10)
    for alpha in [0, *((path.alphas[1:] + path.alphas[:-1]) / 2)[:: len(path.alphas) // 5], 10]:
        tree = learned(data, criterion=criterion, prune="cost-complexity", alpha=alpha).tree
        assert tree.is_leaf.sum() == fitted(peer, data, ccp_alpha=alpha).get_n_leaves()
        assert predict(tree, data.matrix) == pytest.approx(peer.predict(data.matrix.T))


def test_the_alpha_path_of_iris_is_scikit_learns():
    data = built_in("iris").dataset
    path = learned(data, prune="cost-complexity").pruning.path
    theirs = DecisionTreeClassifier(random_state=0).cost_complexity_pruning_path(data.matrix.T, data.labels)
    assert path.alphas == pytest.approx(theirs.ccp_alphas)
    assert path.costs == pytest.approx(theirs.impurities)


@pytest.mark.parametrize("seed", range(8))
def test_no_subtree_costs_less_than_the_one_chosen(seed):
    data = random_table(seed, classes=seed % 4 and 3, missing=0.15 * (seed % 2))
    for alpha in (0.003, 0.02, 0.1):
        trace = learned(data, "id3", prune="cost-complexity", alpha=alpha)
        least = costs(trace.grown) + alpha
        for node in reversed(np.flatnonzero(~trace.grown.is_leaf)):
            least[node] = min(least[node], least[trace.grown.children(node)].sum())
        assert (costs(trace.tree) + alpha)[trace.tree.is_leaf].sum() == pytest.approx(least[0])


@pytest.mark.parametrize("classes", [3, 0])
def test_alpha_is_the_one_that_does_best_in_cross_validation(classes):
    data = random_table(5, 30, classes=classes)
    pruning = learned(data, prune="cost-complexity", seed=3).pruning
    tried = slice(None, None, 1 if classes else 6)
    errors = []
    for alpha in pruning.tuning.alphas[tried]:
        misses = [
            predict(learned(data.take(kept), prune="cost-complexity", alpha=alpha).tree, data.matrix[:, held])
            - data.target.values[held]
            for kept, held in folds(data, 5, 3)
        ]
        errors.append(np.mean(np.concatenate(misses) != 0 if classes else np.concatenate(misses) ** 2))
    assert pruning.tuning.errors[tried] == pytest.approx(errors)
    best = pruning.tuning.alphas[np.isclose(pruning.tuning.errors, pruning.tuning.errors.min())]
    assert pruning.alpha == best.max()


def plain_reduced_error(tree, rows, node, cases, decided):
    """The subtree's errors on `cases`, pairs of row and weight, once it is pruned."""

    def as_leaf(some):
        misses = [(tree.predictions[node] - rows.target.values[row], weight) for row, weight in some]
        return sum(weight * (miss**2 if rows.regression else miss != 0) for miss, weight in misses)

    if (question := tree.questions[node]) is None:
        return as_leaf(cases)
    children = {int(tree.branch[child]): child for child in tree.children(node)}
    sent, stuck = {child: [] for child in children.values()}, []
    for row, weight in cases:
        value = rows.matrix[question.attribute, row]
        if np.isnan(value):
            for child in sent:
                sent[child].append((row, weight * tree.contents.n[child] / tree.contents.n[node]))
        elif question.threshold is not None:
            sent[children[int(value > question.threshold)]].append((row, weight))
        else:
            sides = question.subsets or [(branch,) for branch in children]
            branch = next((branch for branch, side in enumerate(sides) if value in side), None)
            (stuck if branch is None else sent[children[branch]]).append((row, weight))
    below = as_leaf(stuck) + sum(plain_reduced_error(tree, rows, c, sent[c], decided) for c in sent)
    decided.append((node, as_leaf(cases) <= below + 1e-9, as_leaf(cases), below))
    return min(as_leaf(cases), below)


@pytest.mark.parametrize("seed", range(18))
def test_reduced_error_pruning_is_the_plain_recursion(seed):
    data = random_table(
        seed, 70, classes=3 if seed % 4 else 0, missing=0.1 * (seed % 2), weighted=seed % 5 == 0
    )
    algorithms = algorithms_for(data)
    trace = learned(data, algorithms[seed % len(algorithms)], prune="reduced-error", seed=seed)
    rows, ours, decided = trace.pruning.validation, trace.pruning.decisions, []
    plain_reduced_error(trace.grown, rows, 0, list(enumerate(rows.weights)), decided)
    found = np.column_stack([ours.node, ours.verdict == Verdict.PRUNE, ours.as_leaf, ours.as_tree])
    assert found == pytest.approx(np.array(decided, float))
    assert sorted([*rows.row_numbers, *trace.data.row_numbers]) == list(data.row_numbers)


def test_the_validation_rows_play_no_part_in_growing():
    data = random_table(2, 90)
    trace = learned(data, "c45", prune="reduced-error")
    held = np.isin(data.row_numbers, trace.pruning.validation.row_numbers)
    moved = [replace(c, values=c.values + 0.013 * held) if c.numeric else c for c in data.attributes]
    other = learned(replace(data, attributes=tuple(moved)), "c45", prune="reduced-error").grown
    assert outline(other) == outline(trace.grown)
    np.testing.assert_array_equal(other.questions.threshold, trace.grown.questions.threshold)


@pytest.mark.parametrize("seed", range(12))
def test_a_pruned_tree_is_a_sound_and_smaller_tree(seed):
    data = random_table(seed, 60, classes=3 if seed % 4 else 0, missing=0.1 * (seed % 3), weighted=seed % 2)
    for algorithm in algorithms_for(data):
        for method in prunings_for(data):
            trace = learned(data, algorithm, prune=method, alpha=0.02)
            tree, inner = trace.tree, ~trace.tree.is_leaf
            changed = trace.pruning is not None and (trace.pruning.decisions.verdict != Verdict.KEEP).any()
            assert (tree is not trace.grown) == changed == (len(tree) < len(trace.grown))
            assert (tree.depth_first()[1] == np.arange(len(tree))).all()
            assert ((tree.stop == Stop.NOT_STOPPED) == inner).all()
            assert tree.contents.n[0] == pytest.approx(trace.data.weights.sum())
            in_children = np.bincount(tree.parent[1:], tree.contents.n[1:], len(tree))
            assert in_children[inner] == pytest.approx(tree.contents.n[inner])


@pytest.mark.parametrize("method", ["pessimistic", "reduced-error", "cost-complexity"])
def test_a_tree_deeper_than_pythons_recursion_limit(method):
    data = table(X=np.arange(1050), Y=["ab"[row % 2] for row in range(1050)])
    if method == "reduced-error":  # twins, so that holding rows back leaves the classes alternating
        data = data.take(np.repeat(np.arange(1050), 3))
    trace = learned(data, prune=method, alpha=0.001, raising=False, validation=0.05)
    assert trace.grown.depth.max() > 1000
    assert trace.pruning.decisions.node[-1] == 0


@pytest.mark.parametrize("method", ["none", "pessimistic", "cost-complexity"])
def test_a_single_row(method):
    trace = learned(table(X=[1], Y=["a"]), "c45", prune=method)
    assert trace.tree is trace.grown and not trace.weighed_pruning
    assert len(json.loads(trace.to_json())["tree"]) == 1


def test_methods_that_do_not_apply_are_refused():
    with pytest.raises(InputError, match="reduced-error or cost-complexity"):
        induce("golf_hours", prune="pessimistic")
    with pytest.raises(InputError, match="too few rows"):
        learned(table(X=[1, 2], Y=["a", "b"]), prune="reduced-error")


def test_the_json_has_every_decision():
    record = json.loads(induce("contact_lenses", algorithm="c45").to_json())
    assert [d["verdict"] for d in record["pruning"]["decisions"]] == ["collapse", "keep", "keep", "keep"]
    collapsed = record["pruning"]["decisions"][0]
    assert (record["nodes"][collapsed["node"]]["attribute"], collapsed["as_leaf"]) == ("age", 1)
    assert (len(record["nodes"]), len(record["tree"])) == (10, 7)
    held_back = json.loads(induce("iris", prune="reduced-error").to_json())
    assert len({*held_back["pruning"]["validation_rows"], *held_back["nodes"][0]["rows"]}) == 150
    tuned = json.loads(induce("iris", prune="cost-complexity").to_json())["pruning"]
    assert tuned["alpha"] in [tried["alpha"] for tried in tuned["cross_validation"]["tried"]]
    assert tuned["path"][-1]["leaves"] == 1


@pytest.mark.parametrize("classes", [3, 0])
def test_the_depth_curve_is_that_of_trees_grown_to_each_depth(classes):
    data = random_table(4, 90, classes=classes, missing=0.1)
    settings = settings_for(data, "cart", alpha=0.01)
    result = experiment(data, settings, 0.2)
    for depth, point in enumerate(result.by_depth):
        assert vars(point) == pytest.approx(vars(result.stopped_early(replace(settings, max_depth=depth))))
    assert result.by_size[-1] == result.by_depth[-1]


def test_the_size_curve_is_scikit_learns_best_first_growth():
    data, peer = numbers_table(1, "gini")
    result = experiment(data, settings_for(data, "cart"), 0.1)
    rows = result.training
    for point in result.by_size[1:]:
        fitted(peer, rows, max_leaf_nodes=point.leaves)
        assert 1 - peer.score(rows.matrix.T, rows.target.values, rows.weights) == pytest.approx(
            point.training
        )


def test_noise_and_learning_leave_the_test_rows_alone():
    data = random_table(3, 120)
    settings = settings_for(data)
    result = experiment(data, settings, 0.25)
    assert (result.test.labels == data.labels[result.test.row_numbers - 1]).all()
    assert (result.training.labels != data.labels[result.training.row_numbers - 1]).sum() == 20
    assert result.noisy_rows == 20

    tested = np.isin(data.row_numbers, result.test.row_numbers)
    garbled = tuple(replace(c, values=np.where(tested, c.values[0], c.values)) for c in data.attributes)
    other = experiment(replace(data, attributes=garbled), settings, 0.25)
    for method, point in result.pruned.items():
        assert replace(other.pruned[method], test=point.test) == point
        assert other.pruned[method].test != point.test


def test_more_noise_keeps_the_earlier_changes():
    data = random_table(3, 50)
    less, more = (with_noise(data, rows, 0).labels for rows in (5, 20))
    assert (more == less)[less != data.labels].all()


def test_pessimistic_pruning_ends_with_counts_in_the_billions():
    data = table(weights=[9e10, 1e10, 2e10, 8e10], a=list("ppqq"), y=list("uvuv"))
    assert induce(data, algorithm="c45").predict([{"a": "p"}, {"a": "q"}]) == ["u", "v"]
