"""How well predictions match the truth. Every score is an `Equation`: read its `value`, or show it.

accuracy    of all rows, the share that is predicted rightly
precision   of the rows predicted to be of a class, the share that are
recall      of the rows of a class, the share that are predicted to be
RMSE        the root of the mean squared error
MAE         the mean absolute error

A row counts as often as its weight says.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from ..arrays import Floats, Ints
from ..data.dataset import Dataset
from ..lazy import cached_property
from ..maths import numbers
from ..maths.expression import (
    Call,
    Equation,
    Expression,
    Fraction,
    Number,
    Power,
    Product,
    Root,
    Sum,
    Symbol,
    difference,
)
from ..maths.measures import LONGEST_SUM
from ..maths.numbers import DECIMALS
from ..text import _


@dataclass(frozen=True, eq=False)
class Scores:
    data: Dataset
    rows: Ints  # into `data`; a row may come more than once
    predicted: Floats  # for each of them a number, or the code of a class
    tag: str = ""  # if given, each number in the working lights its rows in a table of these scores

    @classmethod
    def pooled(cls, parts: Sequence["Scores"], tag: str = "") -> "Scores":
        """In the table's order."""
        rows = np.concatenate([part.rows for part in parts])
        order = np.argsort(rows, kind="stable")
        return cls(parts[0].data, rows[order], np.concatenate([part.predicted for part in parts])[order], tag)

    @property
    def actual(self) -> Floats:
        return self.data.target.values[self.rows]

    @property
    def weights(self) -> Floats:
        return self.data.weights[self.rows]

    @cached_property
    def n(self) -> float:
        return float(self.weights.sum())

    @cached_property
    def confusion(self) -> Floats:
        """Actual classes x predicted classes."""
        classes = len(self.data.classes)
        cells = (self.actual * classes + self.predicted).astype(np.intp)
        return np.bincount(cells, self.weights, classes**2).astype(float).reshape(classes, classes)

    def main(self, decimals: int = DECIMALS) -> Equation:
        """The one score to quote: accuracy, or RMSE for a numeric target."""
        return self.rmse(decimals) if self.data.regression else self.accuracy(decimals)

    def accuracy(self, decimals: int = DECIMALS) -> Equation:
        right = _added([self._cell(label, label) for label in range(len(self.confusion))])
        return Equation(Symbol(_("accuracy")), Fraction(right, Number(self.n)), decimals)

    def accuracy_interval(self) -> tuple[float, float]:
        """Wilson's 95% score interval (Wilson 1927), for test rows that are drawn independently."""
        z, n, p = NormalDist().inv_cdf(0.975), self.n, self.accuracy().value
        middle, reach = p + z**2 / (2 * n), z * (p * (1 - p) / n + z**2 / (4 * n**2)) ** 0.5
        return (middle - reach) / (1 + z**2 / n), (middle + reach) / (1 + z**2 / n)

    def precision(self, label: int, decimals: int = DECIMALS) -> Equation | None:
        """None if no row is predicted to be of the class: 0 / 0 is not 0."""
        column = [self._cell(actual, label) for actual in range(len(self.confusion))]
        return _share(Symbol(_("precision"), (self.data.classes[label],)), column, label, decimals)

    def recall(self, label: int, decimals: int = DECIMALS) -> Equation | None:
        """None if none of the rows is of the class."""
        row = [self._cell(label, predicted) for predicted in range(len(self.confusion))]
        return _share(Symbol(_("recall"), (self.data.classes[label],)), row, label, decimals)

    def rmse(self, decimals: int = DECIMALS) -> Equation:
        mean = self._mean_error(np.square, lambda error: Power(error, Number(2)), decimals)
        return Equation(Symbol("RMSE"), Root(mean), decimals)

    def mae(self, decimals: int = DECIMALS) -> Equation:
        mean = self._mean_error(np.abs, lambda error: Call("abs", (error,)), decimals)
        return Equation(Symbol("MAE"), mean, decimals)

    def tag_of(self, *place: int) -> str:
        """Of a cell of the confusion matrix, or for a numeric target of one of `rows`."""
        return self.tag and ".".join([self.tag, *map(str, place)])

    def _cell(self, actual: int, predicted: int) -> Number:
        count = float(self.confusion[actual, predicted])
        return Number(count, colour=actual, rows=self.tag_of(actual, predicted) if count else "")

    def _mean_error(
        self, of_all: np.ufunc, of_one: Callable[[Expression], Expression], decimals: int
    ) -> Fraction:
        """A long sum is given as its total."""
        if len(self.rows) > LONGEST_SUM:
            total = float(np.dot(self.weights, of_all(self.actual - self.predicted)))
            return Fraction(Number(total, numbers.count(total, decimals)), Number(self.n))
        terms = []
        for place, weight in enumerate(self.weights.tolist()):
            pair = float(self.actual[place]), float(self.predicted[place])
            term = of_one(
                difference(*(Number(y, numbers.count(y, decimals), rows=self.tag_of(place)) for y in pair))
            )
            terms.append(term if weight == 1 else Product((Number(weight), term)))
        return Fraction(Sum(tuple(terms)), Number(self.n))


def _share(name: Symbol, cells: list[Number], right: int, decimals: int) -> Equation | None:
    if not any(cell.value for cell in cells):
        return None
    return Equation(name, Fraction(cells[right], _added(cells)), decimals)


def _added(cells: list[Number]) -> Expression:
    """Among many classes the zeros are left out, and a sum that is still long is given as its total."""
    shown = cells if len(cells) <= 5 else [cell for cell in cells if cell.value]
    return Sum(tuple(shown)) if 0 < len(shown) <= LONGEST_SUM else Number(sum(cell.value for cell in shown))
