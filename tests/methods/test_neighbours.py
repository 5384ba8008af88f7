"""k nearest neighbours against scikit-learn, the figures for iris, and its own stated rules."""

import tracemalloc
from itertools import product

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor, NearestNeighbors
from sklearn.preprocessing import FunctionTransformer, MinMaxScaler, StandardScaler

from core.data import load
from core.methods import nearest_neighbours
from core.methods.model import predictions
from core.methods.neighbours import ranking
from core.text import InputError
from tests.tables import random_table, table

SCALERS = {"none": FunctionTransformer, "range": MinMaxScaler, "z": StandardScaler}


@pytest.mark.parametrize(("p", "scale", "vote"), [*product((1, 2, 3.5), SCALERS, ("plain", "inverse"))])
def test_it_agrees_with_scikit_learn_where_no_distances_tie(p, scale, vote):
    rng = np.random.default_rng(0)
    rows, queries = rng.normal(size=(60, 3)) * (1, 50, 0.1), rng.normal(size=(40, 3)) * (2, 80, 0.3)
    queries[0] = rows[7]
    scaler, weights = SCALERS[scale]().fit(rows), "uniform" if vote == "plain" else "distance"
    columns = dict(zip("abc", rows.T, strict=True))
    for y, Oracle in (("xyz" * 20, KNeighborsClassifier), (rng.normal(size=60), KNeighborsRegressor)):
        ours = nearest_neighbours(table(**columns, y=y), k=4, p=p, scale=scale, vote=vote)
        oracle = Oracle(4, p=p, weights=weights, algorithm="kd_tree").fit(scaler.transform(rows), list(y))
        wanted = getattr(oracle, "predict_proba", oracle.predict)(scaler.transform(queries))
        assert ours.outcomes(queries.T) == pytest.approx(wanted.reshape(40, -1))


@pytest.mark.parametrize(("p", "k"), [*product((1, 2), (1, 5, 12))])
def test_under_ties_the_neighbours_are_as_near_as_those_of_scikit_learn(p, k):
    data = load("iris")
    ours, queries = nearest_neighbours(data, k=k, p=p), data.matrix.T[::3].round()
    wanted, _rows = NearestNeighbors(n_neighbors=k, p=p).fit(data.matrix.T).kneighbors(queries)
    for query, distances, outcome in zip(queries, wanted, ours.outcomes(queries.T), strict=True):
        poll = ours.poll(query)
        assert poll.distances[poll.neighbours] == pytest.approx(distances)
        assert outcome == pytest.approx(np.bincount(data.labels[poll.neighbours], minlength=3) / k)
        # In tenths the arithmetic is exact, so a stable sort gives the stated order.
        exact = (np.abs((data.matrix.T * 10).round() - query * 10) ** p).sum(axis=1)
        assert poll.order.tolist() == np.argsort(exact, kind="stable").tolist()


@pytest.mark.parametrize(
    ("options", "right"), [({"k": 1}, 150), ({"k": 5, "vote": "inverse"}, 150), ({"k": 5, "p": 1}, 144)]
)
def test_the_training_accuracy_on_iris(options, right):
    data = load("iris")
    assert (predictions(nearest_neighbours(data, **options), data.matrix, data) == data.labels).sum() == right


def test_a_tie_on_paper_is_a_tie():
    data, query = table(x=[0.1, 0.3, 0.9], y=["a", "b", "b"]), np.array([0.2])
    assert nearest_neighbours(data, k=1).poll(query).neighbours.tolist() == [0]
    assert nearest_neighbours(data, k=1, ties="all").poll(query).outcome.tolist() == [0.5, 0.5]


def test_small_differences_between_large_numbers_are_not_lost():
    data = table(x=[0, 1e9 + 0.003, 1e9 + 0.002, 1e9 + 0.004], y=list("abcd"))
    assert nearest_neighbours(data, k=1).predict([{"x": 1e9}]) == ["c"]


def test_the_rules_for_categories_gaps_and_weights():
    data = table([1, 1, 2], x=[0, None, 3], c=["u", "v", None], y=["a", "a", "b"])
    poll = nearest_neighbours(data, k=3, p=1).poll(np.array([1.0, 0]))
    assert poll.distances.tolist() == [1 + 0, 1 + 1, 2 + 1]  # the weighted mean of x is 2
    assert poll.outcome.tolist() == [0.5, 0.5]


@pytest.mark.parametrize("seed", range(6))
def test_the_fast_search_finds_what_measuring_every_row_finds(seed):
    data = random_table(seed, rows=60, missing=0.15, weighted=True)
    model = nearest_neighbours(data.take(np.arange(40)), k=5, scale="range", ties="all")
    for query in data.matrix.T[40:]:
        poll = model.poll(query)
        within = poll.distances <= np.sort(poll.distances)[4] + 1e-9
        assert sorted(poll.neighbours) == np.flatnonzero(within).tolist()


def test_memory_does_not_grow_with_rows_times_queries():
    data = random_table(0, rows=4000, categorical=0)
    tracemalloc.start()
    nearest_neighbours(data).outcomes(data.matrix)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4000 * 4000 * 8 / 10


@pytest.mark.parametrize(
    "options", [{"k": 0}, {"k": 15}, {"k": 2.5}, {"p": 0.5}, {"scale": "log"}, {"vote": "x"}, {"ties": "x"}]
)
def test_a_bad_option_is_named(options):
    with pytest.raises(InputError, match=f"^(The )?{next(iter(options))} "):
        nearest_neighbours("tennis", **options)


def test_numbers_that_would_overflow_are_refused():
    with pytest.raises(InputError, match="too large"):
        nearest_neighbours("exam_results").predict([{"Study": 1e200, "Sleep": 1}])


@pytest.mark.parametrize("k", [1, 4])
def test_the_fast_search_is_exact_in_a_long_table_with_few_and_with_many_categories(k):
    random = np.random.default_rng(k)
    few, many = ([f"v{n}" if n else None for n in random.integers(size, size=700)] for size in (4, 60))
    data = table(x=random.integers(9, size=700) / 4, few=few, many=many, y=random.choice(list("abc"), 700))
    model = nearest_neighbours(data, k=k)
    for query in data.matrix.T[:40]:
        poll = model.poll(query)
        assert sorted(poll.neighbours) == sorted(ranking(poll.distances)[:k])
