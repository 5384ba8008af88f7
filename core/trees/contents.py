"""What each node holds: how many rows, of which classes, and how impure."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..data.dataset import Dataset
from ..maths.measures import Measure, nonzero
from .cases import Cases


@dataclass(frozen=True)
class Contents:
    """One entry a node."""

    n: Floats
    counts: Floats  # nodes x classes; no columns for regression
    mean: Floats  # regression only, as is `sd`
    sd: Floats  # the population's
    impurity: Floats

    @classmethod
    def joined(cls, parts: list["Contents"]) -> "Contents":
        return cls(
            *(np.concatenate(arrays) for arrays in zip(*(vars(p).values() for p in parts), strict=True))
        )

    def __len__(self) -> int:
        return len(self.n)

    @property
    def classes(self) -> Ints:
        """How many classes each node holds."""
        classes: Ints = (self.counts > 0).sum(axis=1)
        return classes

    def take(self, nodes: Ints | Bools) -> "Contents":
        return Contents(*(array[nodes] for array in vars(self).values()))


def measure_nodes(data: Dataset, cases: Cases, nodes: int, measure: Measure) -> Contents:
    if data.regression:
        return _measure_numbers(data, cases, nodes, measure)
    classes = len(data.classes)
    cells = cases.nodes * classes + data.labels.take(cases.rows)
    counts = (
        np.bincount(cells, cases.weights, nodes * classes).astype(float, copy=False).reshape(nodes, classes)
    )
    n, unused = counts.sum(axis=1), np.zeros(nodes)
    return Contents(n, counts, unused, unused, measure.impurity(counts.T, n))


def _measure_numbers(data: Dataset, cases: Cases, nodes: int, measure: Measure) -> Contents:
    def total(values: Floats) -> Floats:
        return np.bincount(cases.nodes, values, nodes).astype(float, copy=False)

    # Measured from one of the node's own values, equal values have a spread of exactly 0.
    y, origin = data.target.values.take(cases.rows), np.zeros(nodes)
    origin[cases.nodes] = y
    n = total(cases.weights)
    mean = origin + total(cases.weights * (y - origin.take(cases.nodes))) / nonzero(n)
    sd = np.sqrt(total(cases.weights * (y - mean.take(cases.nodes)) ** 2) / nonzero(n))
    standard = measure.impurity([np.zeros(nodes), n], n)
    return Contents(n, np.empty((nodes, 0)), mean, sd, standard * sd**measure.power)
