import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from core.api import learn
from core.data import built_in
from core.lessons import regions
from core.lessons.charts import Area, Dot, Line
from core.methods.model import TreeModel
from core.trees.importance import importances
from core.trees.predict import predict
from core.trees.settings import settings_for
from tests.tables import random_table, table


def grown(data, algorithm="cart", **options):
    return learn(data, settings_for(data, algorithm, **options)).tree


def marks(chart, kind):
    return [mark for mark in chart.marks if isinstance(mark, kind)]


def assert_areas_tell_the_truth(chart, classify):
    """Every point lies in exactly one area, and that has the colour of its prediction."""
    random = np.random.default_rng(0)
    x, y = points = np.array([random.uniform(axis.low, axis.high, 500) for axis in (chart.x, chart.y)])
    areas = marks(chart, Area)
    inside = np.array([(a.x0 < x) & (x <= a.x1) & (a.y0 < y) & (y <= a.y1) for a in areas])
    assert (inside.sum(axis=0) == 1).all()
    assert [areas[place].colour for place in inside.argmax(axis=0)] == classify(points).tolist()


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("algorithm", ["cart", "c45"])
def test_a_trees_regions_are_its_predictions(seed, algorithm):
    tree = grown(random_table(seed, 80, categorical=0, missing=0.05 * seed), algorithm)
    chart = regions.tree_picture(tree, tree.data)
    assert_areas_tell_the_truth(chart, lambda points: predict(tree, points))


@pytest.mark.parametrize("depth", range(4))
def test_the_splits_made_so_far_draw_the_smaller_tree(depth):
    data = random_table(1, 80, categorical=0)
    tree, smaller = grown(data), grown(data, max_depth=depth)
    chart = regions.tree_picture(tree, data, made=tree.depth < depth, current=0)
    assert_areas_tell_the_truth(chart, lambda points: predict(smaller, points))


def test_only_the_current_nodes_rows_stand_out():
    tree = grown(built_in("iris").dataset.select([2, 3]))
    chart = regions.tree_picture(tree, tree.data, made=tree.depth < 1, current=1)
    assert [dot.colour for dot in marks(chart, Dot) if dot.tone == "plain"] == [0] * 50


@pytest.mark.parametrize("name", ["iris", "tennis", "weather_numeric", "golf_hours", "adaboost_10"])
def test_no_picture_unless_all_attributes_are_on_the_axes(name):
    tree = grown(built_in(name).dataset)
    assert not regions.can_picture(tree.data)
    with pytest.raises(ValueError, match="two numeric"):
        regions.model_picture(TreeModel(tree), tree.data)


def test_the_steps_are_the_leaf_means():
    tree = grown(table(x=[0, 1, 9, 10], y=[1, 3, 10, 20]), max_depth=1)
    (line,) = marks(regions.tree_picture(tree, tree.data), Line)
    assert line.points == ((-0.5, 14 / 3), (9.5, 14 / 3), (9.5, 20), (10.5, 20))


def test_merged_cells_cover_the_grid_once():
    grid = np.random.default_rng(0).integers(0, 2, (6, 7)).repeat(2, axis=0)
    painted = np.zeros_like(grid)
    for left, right, low, high, value in regions.merged_cells(grid):
        painted[low:high, left:right] += 1 + value
    assert (painted == 1 + grid).all()


def test_any_model_is_drawn_in_few_rectangles_with_its_test_rows_marked():
    class RightOfFive:
        def outcomes(self, matrix):
            return np.eye(2)[(matrix[0] > 5).astype(int)]

    chart = regions.model_picture(
        RightOfFive(), table(x=[0, 2, 8, 10], z=range(4), y="abbb"), np.array([1, 2])
    )
    assert len(marks(chart, Area)) == 2
    assert_areas_tell_the_truth(chart, lambda points: points[0] > 5)
    assert {dot.x: dot.tone for dot in marks(chart, Dot) if dot.hollow} == {2: "current", 8: "plain"}


def test_thousands_of_rows_are_thinned_and_it_is_said():
    data = random_table(0, 3000, categorical=0)
    assert len(marks(regions.model_picture(TreeModel(grown(data)), data), Dot)) == regions.MOST_DOTS
    assert "400 of the 3,000" in str(regions.picture_notes(data)[-1])


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("criterion", "peer"),
    [
        ("gini", DecisionTreeClassifier(max_depth=3)),
        ("gain", DecisionTreeClassifier(max_depth=3, criterion="entropy")),
        ("variance", DecisionTreeRegressor(max_depth=3)),
    ],
)
def test_importance_agrees_with_scikit_learn(seed, criterion, peer):
    random = np.random.default_rng(seed)
    x, weights = random.normal(size=(4, 400)), random.uniform(1, 3, 400)
    y = x.sum(axis=0) + random.normal(size=400)
    y = y if criterion == "variance" else np.where(y > 0, "up", "down")
    data = table(weights, **{f"x{a}": values for a, values in enumerate(x)}, y=y)
    expected = peer.fit(x.T, y, sample_weight=weights).feature_importances_
    assert importances(grown(data, criterion=criterion, max_depth=3)) == pytest.approx(expected)


def test_a_tree_that_removes_nothing_has_no_importances():
    assert importances(grown(built_in("xor").dataset, max_depth=1)).tolist() == [0, 0]
