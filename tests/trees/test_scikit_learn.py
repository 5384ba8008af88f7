"""scikit-learn breaks ties at random, so each of its splits must be among our best on the same rows."""

import numpy as np
import pytest
from sklearn import datasets
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from core import induce
from core.trees.cases import Cases
from core.trees.grow import grow
from core.trees.looks import every_cut
from core.trees.predict import outcomes
from core.trees.settings import settings_for
from tests.tables import table

THEIR_CRITERIA = {"gain": "entropy", "gini": "gini", "variance": "squared_error"}


def both(x, y, criterion, weights=None, **limits):
    x = x.astype(np.float32).astype(float)
    kind = DecisionTreeRegressor if criterion == "variance" else DecisionTreeClassifier
    names = {"min_split": "min_samples_split", "min_leaf": "min_samples_leaf", "max_depth": "max_depth"}
    theirs = kind(
        criterion=THEIR_CRITERIA[criterion], random_state=0, **{names[k]: v for k, v in limits.items()}
    )
    target = y if criterion == "variance" else [str(label) for label in y]
    data = table(weights, **{f"x{a}": column for a, column in enumerate(x.T)}, y=target)
    return data, settings_for(data, "cart", criterion=criterion, **limits), theirs.fit(x, y, weights), x


@pytest.mark.parametrize("limits", [{}, {"min_leaf": 5}, {"min_split": 20, "max_depth": 4}], ids=str)
@pytest.mark.parametrize(
    ("name", "criterion", "weighted"),
    [
        ("iris", "gain", False),
        ("wine", "gini", False),
        ("breast_cancer", "gain", False),
        ("digits", "gini", False),
        ("diabetes", "variance", False),
        ("wine", "gain", True),
    ],
)
def test_each_of_their_splits_is_among_our_best(name, criterion, weighted, limits):
    x, y = getattr(datasets, f"load_{name}")(return_X_y=True)
    x, y = (x[:120], y[:120]) if name in ("digits", "diabetes") else (x, y)
    weights = np.random.default_rng(0).uniform(1, 3, len(y)) if weighted and not limits else None
    data, settings, theirs, x = both(x, y, criterion, weights, **limits)
    paths, tree = theirs.decision_path(x).toarray().T, theirs.tree_
    depths = tree.compute_node_depths() - 1
    for node, reached in enumerate(paths):
        cases = Cases.at_root(data.weights * reached)
        one_more = int(depths[node] != settings.max_depth)
        ours = grow(
            data,
            settings_for(data, "cart", **(limits | {"criterion": criterion, "max_depth": one_more})),
            cases,
        )
        assert ours.grown.contents.impurity[0] == pytest.approx(tree.impurity[node], abs=1e-8)
        assert ours.grown.is_leaf[0] == (tree.children_left[node] < 0)
        if not ours.grown.is_leaf[0]:
            cuts = every_cut(data, cases, tree.feature[node], settings)
            best = max(candidate.gain for candidate in ours.candidates_at(0))
            assert cuts.gains[cuts.place_of(tree.threshold[node])] == pytest.approx(best, abs=1e-8)


@pytest.mark.parametrize("criterion", THEIR_CRITERIA)
def test_without_ties_the_trees_are_the_same(criterion):
    x, y = datasets.make_friedman1(2000, 6, noise=1, random_state=0)
    y = y if criterion == "variance" else np.digitize(y, [11, 17])
    data, settings, theirs, x = both(x, y, criterion, max_depth=4, min_leaf=20)
    ours = grow(data, settings).tree
    assert ours.questions.attribute.tolist() == np.maximum(theirs.tree_.feature, -1).tolist()
    assert ours.contents.n.tolist() == theirs.tree_.n_node_samples.tolist()
    new = np.random.default_rng(1).random((500, 6))
    if data.regression:
        assert outcomes(ours, new.T)[:, 0] == pytest.approx(theirs.predict(new))
    else:
        assert outcomes(ours, new.T)[:, np.argsort(data.classes)] == pytest.approx(theirs.predict_proba(new))


def test_iris_ties_at_the_root():
    trace = induce("iris")
    best = {
        trace.data.attributes[c.attribute].name: c.question.threshold
        for c in trace.candidates_at(0)
        if c.best
    }
    assert best == {"petal_length": 2.45, "petal_width": 0.8}
    assert trace.grown.questions.attribute[0] == trace.data.index("petal_length")


@pytest.mark.parametrize("criterion", THEIR_CRITERIA)
def test_a_long_weighted_table_of_many_classes_gives_their_tree(criterion):
    """Its keys are too long for 32 bits."""
    x, y = datasets.make_friedman1(70_000, 5, noise=1, random_state=0)
    y = y if criterion == "variance" else np.digitize(y, np.arange(6, 24))
    weights = np.random.default_rng(0).uniform(1, 3, len(y))
    data, settings, theirs, x = both(x[:, :3], y, criterion, weights, max_depth=2)
    ours = grow(data, settings).tree
    assert ours.contents.n == pytest.approx(theirs.tree_.weighted_n_node_samples)
    assert ours.contents.impurity == pytest.approx(theirs.tree_.impurity)
