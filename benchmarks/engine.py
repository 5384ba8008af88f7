"""The targets for growing, pruning and predicting. Each row is measured in a fresh process."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from benchmarks import tables
from benchmarks.measuring import Work, allocated, apart, least, race, seconds
from benchmarks.report import TARGET_COLUMNS, Report, beside, duration, megabytes, times, verdict
from benchmarks.tables import Options, numbers
from core import induce
from core.data import Dataset, load
from core.trees.prune.methods import pruned
from core.trees.prune.reduced_error import reduced_error
from tests import weka
from tests.tables import random_table
from tests.trees.j48 import difference


@dataclass(frozen=True)
class Shape:
    make: Callable[[int, int], pd.DataFrame]
    rows: int
    target: float
    criterion: str = "gain"


SHAPES = {
    "10,000 x 20": Shape(numbers, 10_000, 3),
    "100,000 x 20": Shape(numbers, 100_000, 3),
    "10,000 x 20, Gini": Shape(numbers, 10_000, 3, "gini"),
    "100,000 x 20, Gini": Shape(numbers, 100_000, 3, "gini"),
    "10,000 x 20, noisy labels": Shape(partial(numbers, noise=0.4), 10_000, 3),
    "10,000 x 20, 2% missing": Shape(tables.with_gaps, 10_000, 3),
    "20,000 x 20, 5 distinct values": Shape(tables.few_values, 20_000, 3),
    "10,000 x 20, 5 classes": Shape(partial(numbers, classes=5), 10_000, 2),
    "10,000 x 20, 30 classes": Shape(partial(numbers, classes=30), 10_000, 2),
    "10,000 x 20, 30 classes, Gini": Shape(partial(numbers, classes=30), 10_000, 2, "gini"),
    "10,000 x 20, regression": Shape(tables.regression, 10_000, 2, "variance"),
    "10,000 x 20, categorical (one-hot for scikit-learn)": Shape(tables.categories, 10_000, 1),
    "2,000 x 300, wide": Shape(partial(numbers, columns=300), 2_000, 1),
    "5,000 x 20, 199 levels deep": Shape(tables.stripes, 5_000, 1),
    "1,000 x 20": Shape(numbers, 1_000, 1),
    "digits, 1,797 x 64": Shape(tables.digits, 1_797, 1),
}
PEERS = {
    "gain": partial(DecisionTreeClassifier, criterion="entropy"),
    "gini": DecisionTreeClassifier,
    "variance": DecisionTreeRegressor,
}
# Rows, and the share of the values that are missing.
C45_TABLES = {
    "10,000 x 20": (10_000, 0),
    "10,000 x 20, 2% missing": (10_000, 0.02),
    "30,000 x 20": (30_000, 0),
}
# Whether the new rows are a DataFrame, the rows that the tree is grown on, and the maker of the new rows.
PREDICTIONS = {
    "Array, tree of 1,000 rows": (False, 1_000, numbers),
    "Array, tree of 10,000 rows": (False, 10_000, numbers),
    "DataFrame, tree of 10,000 rows": (True, 10_000, numbers),
    "Array, 2% missing": (False, 10_000, tables.with_gaps),
    "DataFrame, 2% missing": (True, 10_000, tables.with_gaps),
}


def full_trace(table: pd.DataFrame | Dataset, **options: object) -> object:
    """Some scores are worked out when they are first read, and that must be on the clock too."""
    candidates = induce(table, **options).candidates
    return candidates.remainder, candidates.split_info


def growers(shape: Shape, options: Options) -> tuple[Work, Work]:
    table = shape.make(options.rows(shape.rows), options.seed)
    ours = partial(full_trace, table, algorithm="cart", criterion=shape.criterion)
    return ours, partial(PEERS[shape.criterion]().fit, *tables.arrays(table))


def predictors(case: tuple[bool, int, Callable[..., pd.DataFrame]], options: Options) -> tuple[Work, Work]:
    as_frame, rows, make = case
    rows, in_all = options.rows(rows), options.rows(rows) + options.rows(100_000)
    training, new = numbers(in_all, options.seed)[:rows], make(in_all, options.seed)[rows:].drop(columns="y")
    trace, x = induce(training, algorithm="cart"), training.drop(columns="y")
    if not as_frame:
        x, new = x.to_numpy(), np.ascontiguousarray(new)
    peer = DecisionTreeClassifier().fit(x, training["y"])
    return partial(trace.predict, new), partial(peer.predict, new)


def _raced(pair: Callable[..., tuple[Work, Work]], case: object, options: Options) -> list[float]:
    return race(*pair(case, options))


def growing(options: Options, report: Report) -> None:
    note = (
        "A full CART trace through `induce`, beside scikit-learn's bare fit, in processor time: the least\n"
        "of up to five runs. The tables have two classes and use information gain, unless stated."
    )
    report.table("Growing", note, "Table", "TreeTrace", "scikit-learn", *TARGET_COLUMNS)
    results = {}

    def cells(name: str) -> list[str]:
        results[name] = apart(_raced, growers, SHAPES[name], options)
        return beside(*results[name], SHAPES[name].target)

    for name in SHAPES:
        report.row(name, partial(cells, name))
    if results:
        worst = max(results, key=lambda name: results[name][0] / results[name][1])
        report.line(f"The worst of these: {worst}", *beside(*results[worst], 1))


def _beside_j48(rows: int, missing: float, options: Options) -> list[str]:
    data = random_table(options.seed, options.rows(rows), numeric=10, categorical=10, missing=missing)
    test, results = data.take(np.arange(options.rows(100))), []

    def ours() -> float:
        return seconds(
            partial(full_trace, data.take(np.arange(len(data))), algorithm="c45")
        )  # nothing is kept

    def theirs() -> float:
        results.extend(weka.run([weka.Job(data, test=test)], java_options=()))
        return float(results[-1].seconds)

    cells = beside(*least(ours, theirs), 2)
    return [*cells, "no" if difference(induce(data, algorithm="c45").tree, results[0], test) else "yes"]


def c45(options: Options, report: Report) -> None:
    note = (
        "Mixed tables with three classes, in processor time. J48 is timed over the call that builds its\n"
        "model, in a fresh start of Java, without Java's compiler and collector. Reading counts for neither."
    )
    report.table("C4.5 with pruning", note, "Table", "TreeTrace", "Weka's J48", *TARGET_COLUMNS, "Same tree")
    for name, case in C45_TABLES.items():
        report.row(name, partial(apart, _beside_j48, *case, options))


def predicting(options: Options, report: Report) -> None:
    note = (
        "Each side sends them down its own full tree, in processor time. 0.5x is twice scikit-learn's time."
    )
    report.table("Predicting 100,000 rows", note, "Input", "TreeTrace", "scikit-learn", *TARGET_COLUMNS)
    for name, case in PREDICTIONS.items():
        report.row(name, lambda case=case: beside(*apart(_raced, predictors, case, options), 0.5))


def _pruning(table: pd.DataFrame, method: str) -> Work:
    trace = induce(table, algorithm="cart")
    return partial(pruned, replace(trace, settings=replace(trace.settings, prune=method)))


def _validating(table: pd.DataFrame) -> Work:
    data, rows = load(table), np.arange(len(table))
    grown = induce(data.take(rows[rows % 3 > 0]), algorithm="cart").grown
    return partial(reduced_error, grown, data.take(rows[::3]))


# Each is given a table, and returns the work to measure.
SCALED: dict[str, Callable[[pd.DataFrame], Work]] = {
    "Reading CSV": lambda table: partial(load, table.to_csv(index=False).encode()),
    "Growing, ID3": lambda table: partial(full_trace, table, algorithm="id3"),
    "Growing, C4.5": lambda table: partial(full_trace, table, algorithm="c45", prune="none"),
    "Growing, CART": lambda table: partial(full_trace, table, algorithm="cart"),
    "Pruning, pessimistic": partial(_pruning, method="pessimistic"),
    "Pruning, reduced-error": _validating,
    "Pruning, cost-complexity with its folds": partial(_pruning, method="cost-complexity"),
    "Predicting": lambda table: partial(induce(table[:5_000], algorithm="cart").predict, table),
}


def _scaled(name: str, options: Options) -> list[str]:
    works = [SCALED[name](tables.mixed(factor * options.rows(5_000), options.seed)) for factor in (1, 10)]
    works[0]()  # the first call imports
    (quick, slow), (small, large) = race(*works), map(allocated, works)
    return [
        f"{duration(quick)}, {megabytes(small)}",
        f"{duration(slow)}, {megabytes(large)}",
        f"{times(slow / quick)}, {times(large / small)}",
        "13x, 10x",
        f"{verdict(slow <= 13 * quick)}, {verdict(large <= 10 * small)}",
    ]


def scaling(options: Options, report: Report) -> None:
    note = "Mixed tables of 15 columns: processor time, and the peak that `tracemalloc` sees in another run."
    report.table("Ten times the rows", note, "Work", "5,000 rows", "50,000 rows", *TARGET_COLUMNS)
    for name in SCALED:
        report.row(name, partial(apart, _scaled, name, options))
