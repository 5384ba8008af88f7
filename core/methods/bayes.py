"""Naive Bayes: score(class) = P(class) · P(x₁ | class) · P(x₂ | class) · …; posterior = score / their sum.

Hundreds of small factors multiply to less than a float can hold, so logarithms are added instead.
A missing value is left out of the counts. In a new row, a missing or new value is left out of the product.
"""

from dataclasses import dataclass
from typing import Literal, Unpack, get_args

import numpy as np

from ..arrays import Bools, Floats
from ..data import Dataset, load
from ..data.options import Keywords
from ..lazy import cached_property
from ..text import _
from ..trees.settings import require_one_of
from .distances import moments, require_between, require_moderate
from .fitted import Fitted, Table, require_classes

Spread = Literal["sample", "population"]  # divide the squared deviations by n - 1, or by n

BORROWED = 0.1  # of the whole column's SD, for a class whose values are all equal
MOST_SMOOTHING = 1000


@dataclass(frozen=True, eq=False)
class Counted:
    """P(category | class) = (count + smoothing) / (the class's rows + smoothing · categories)."""

    counts: Floats  # categories x classes
    smoothing: float

    @cached_property
    def seen(self) -> Bools:
        """The categories that some training row has. Only they count."""
        seen: Bools = self.counts.sum(axis=1) > 0
        return seen

    @cached_property
    def chances(self) -> Floats:
        """Categories x classes. A class with no known value finds all categories equally likely."""
        top = np.where(self.counts.any(axis=0), self.counts + self.smoothing, 1) * self.seen[:, None]
        chances: Floats = top / top.sum(axis=0) if self.seen.any() else top
        return chances

    def usable(self, values: Floats) -> Bools:
        return np.isin(values, np.flatnonzero(self.seen))

    def logs(self, values: Floats) -> Floats:
        return _ln(self.chances[values.astype(np.intp)])


@dataclass(frozen=True, eq=False)
class Bell:
    """A normal density for each class. Each array has one entry for each class."""

    n: Floats  # the rows with a value
    divisor: Floats  # of the squared deviations
    mean: Floats  # for a class with no value, that of the whole column; and so is its SD
    sd: Floats
    borrowed: Bools  # where the class has no spread of its own

    def usable(self, values: Floats) -> Bools:
        """A column that never varies says nothing about the class."""
        return ~np.isnan(values) & self.sd.all()

    def logs(self, values: Floats) -> Floats:
        z = (values[:, None] - self.mean) / self.sd
        logs: Floats = -(z**2) / 2 - np.log(self.sd * np.sqrt(2 * np.pi))
        return logs


@dataclass(frozen=True, eq=False)
class Evidence:
    """The facts of one prediction."""

    query: Floats  # one value for each attribute
    used: Bools  # for each attribute
    log_likelihoods: Floats  # attributes x classes; 0 for an attribute that is left out
    log_scores: Floats
    posterior: Floats

    @property
    def likelihoods(self) -> Floats:
        return np.exp(self.log_likelihoods)

    @property
    def scores(self) -> Floats:
        return np.exp(self.log_scores)


@dataclass(frozen=True, eq=False, repr=False)
class NaiveBayes(Fitted):
    smoothing: float
    spread: Spread
    class_counts: Floats
    tables: tuple[Counted | Bell, ...]  # one for each attribute

    @property
    def priors(self) -> Floats:
        """Never smoothed, as in the textbooks."""
        priors: Floats = self.class_counts / self.class_counts.sum()
        return priors

    @property
    def log_priors(self) -> Floats:
        return _ln(self.priors)

    def outcomes(self, matrix: Floats, /) -> Floats:
        return self._posteriors(self._log_scores(matrix))

    def evidence(self, query: Floats) -> Evidence:
        """`query` has one value for each attribute, like a column of `new_rows(...).matrix`."""
        row = query[:, None]
        scores = self._log_scores(row)
        used = np.array([table.usable(value)[0] for table, value in zip(self.tables, row, strict=True)])
        logs = np.zeros((len(query), len(self.priors)))
        for a in np.flatnonzero(used):
            logs[a] = self.tables[a].logs(row[a])[0]
        return Evidence(query, used, logs, scores[0], self._posteriors(scores)[0])

    def _log_scores(self, matrix: Floats) -> Floats:
        require_moderate(matrix)
        scores = np.tile(self.log_priors, (matrix.shape[1], 1))
        for table, values in zip(self.tables, matrix, strict=True):
            if (usable := table.usable(values)).any():
                scores[usable] += table.logs(values[usable])
        return scores

    def _posteriors(self, log_scores: Floats) -> Floats:
        """Where zero counts leave every class with a score of 0, the priors decide."""
        hopeless = np.isneginf(log_scores).all(axis=1, keepdims=True)
        log_scores = np.where(hopeless, self.log_priors, log_scores)
        relative = np.exp(log_scores - log_scores.max(axis=1, keepdims=True))
        posteriors: Floats = relative / relative.sum(axis=1, keepdims=True)
        return posteriors


def naive_bayes(
    source: Table, *, smoothing: float = 1, spread: Spread = "sample", **reading: Unpack[Keywords]
) -> NaiveBayes:
    """`smoothing` is added to every count: 1 is Laplace's, and 0 gives the plain fractions."""
    data = load(source, **reading)
    require_classes(data, _("Naive Bayes"))
    require_between("smoothing", smoothing, 0, MOST_SMOOTHING)
    require_one_of("spread", spread, get_args(Spread))
    require_moderate(data.matrix)
    tables = tuple(
        _bell(data, a, spread) if column.numeric else _counted(data, a, smoothing)
        for a, column in enumerate(data.attributes)
    )
    class_counts = np.bincount(data.labels, data.weights, len(data.classes)).astype(float)
    return NaiveBayes(data, smoothing, spread, class_counts, tables)


def _counted(data: Dataset, attribute: int, smoothing: float) -> Counted:
    column = data.attributes[attribute]
    known = ~np.isnan(column.values)
    counts = np.zeros((len(column.categories or ()), len(data.classes)))
    np.add.at(counts, (column.values[known].astype(np.intp), data.labels[known]), data.weights[known])
    return Counted(counts, smoothing)


def _bell(data: Dataset, attribute: int, spread: Spread) -> Bell:
    known = ~np.isnan(data.matrix[attribute])
    values, weights, labels = data.matrix[attribute, known], data.weights[known], data.labels[known]
    overall_mean, overall_variance = moments(values, weights) if known.any() else (0, 0)
    n = np.bincount(labels, weights, len(data.classes)).astype(float)
    divisor = np.where(n > 1, n - 1, n) if spread == "sample" else n
    mean, variance = np.full(len(n), float(overall_mean)), np.zeros(len(n))
    for c in np.flatnonzero(n):
        mean[c], variance[c] = moments(values[labels == c], weights[labels == c])
        variance[c] *= n[c] / divisor[c]
    lent = np.sqrt(overall_variance) * np.where(n > 0, BORROWED, 1)
    return Bell(n, divisor, mean, np.where(variance > 0, np.sqrt(variance), lent), variance == 0)


def _ln(chances: Floats) -> Floats:
    with np.errstate(divide="ignore"):
        return np.log(chances)
