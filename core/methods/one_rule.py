"""Holte's 1R (1993): rules on one attribute, the one whose rules make the fewest errors.

    rule     a category, an interval of a number, or "missing", with the most frequent class of its rows
    bucket   neighbouring values of a number, gathered until one class has enough rows in them

Buckets are made as Weka's OneR makes them. A row counts as often as its weight says. A value that no
training row had gets the table's most frequent class.
"""

from dataclasses import dataclass
from typing import Unpack

import numpy as np

from ..arrays import Floats, Ints
from ..data import Dataset, load
from ..data.dataset import UNSEEN
from ..data.options import Keywords
from ..lazy import cached_property
from ..maths.measures import TIE
from ..text import InputError, _
from ..trees.midpoints import midpoints
from .fitted import Fitted, Table, require_classes, require_whole

USUAL_BUCKET = 6


@dataclass(frozen=True, eq=False)
class Rules:
    """One attribute's rules: one for each category or interval, and a last one for a missing value."""

    attribute: int
    cuts: Floats | None  # between the intervals of a number; a value equal to a cut is below it
    counts: Floats  # rules x classes
    fallback: int  # the class of a rule that has no rows

    @cached_property
    def classes(self) -> Ints:
        return np.where(self.counts.any(axis=1), _majorities(self.counts), self.fallback)

    @cached_property
    def errors(self) -> Floats:
        """Of each rule."""
        others = np.arange(self.counts.shape[1]) != self.classes[:, None]
        errors: Floats = (self.counts * others).sum(axis=1)
        return errors

    def followed_by(self, matrix: Floats) -> Ints:
        """The rule that each row follows, or UNSEEN."""
        values = matrix[self.attribute]
        places = np.nan_to_num(values) if self.cuts is None else np.searchsorted(self.cuts, values)
        return np.where(np.isnan(values), len(self.counts) - 1, places).astype(np.intp)

    def outcomes(self, matrix: Floats) -> Floats:
        rules = self.followed_by(matrix)
        classes = np.where(rules == UNSEEN, self.fallback, self.classes[rules])
        marked: Floats = (classes[:, None] == np.arange(self.counts.shape[1])).astype(float)
        return marked


@dataclass(frozen=True, eq=False, repr=False)
class OneRule(Fitted):
    bucket: int
    candidates: tuple[Rules, ...]  # one for each attribute

    @cached_property
    def best(self) -> list[Rules]:
        """Those with the fewest errors, in column order. The first is the model."""
        least = min(rules.errors.sum() for rules in self.candidates) + TIE * self.data.weights.sum()
        return [rules for rules in self.candidates if rules.errors.sum() <= least]

    def outcomes(self, matrix: Floats) -> Floats:
        return self.best[0].outcomes(matrix)


def one_r(source: Table, *, bucket: int = USUAL_BUCKET, **reading: Unpack[Keywords]) -> OneRule:
    """`bucket` is the number of rows that the most frequent class of an interval needs."""
    data = load(source, **reading)
    require_classes(data, "1R")
    require_whole("bucket", bucket, 1, 1_000_000)
    if not data.attributes:
        raise InputError(_("1R needs an attribute, and this table has only its target. Add a column."))
    return OneRule(data, bucket, tuple(rules_of(data, a, bucket) for a in range(len(data.attributes))))


def rules_of(data: Dataset, attribute: int, bucket: int) -> Rules:
    column = data.attributes[attribute]
    missing = np.isnan(column.values)
    if column.categories is None:
        cuts, counts = _merged(*buckets_of(data, attribute, bucket))
    else:
        places = column.values[~missing].astype(np.intp)
        cuts, counts = None, _counts(data, np.flatnonzero(~missing), places, len(column.categories))
    gaps = _counts(data, np.flatnonzero(missing), np.zeros(missing.sum(), np.intp), 1)
    counts = np.vstack([counts, gaps])
    return Rules(attribute, cuts, counts, int(_majorities(counts.sum(axis=0, keepdims=True))[0]))


def buckets_of(data: Dataset, attribute: int, bucket: int) -> tuple[Floats, Floats]:
    """The cuts between the buckets, and their class counts.

    Going up, a bucket ends when its majority has `bucket` rows and the next value has another majority.
    """
    rows = np.flatnonzero(~np.isnan(data.matrix[attribute]))
    values, places = np.unique(data.matrix[attribute, rows], return_inverse=True)
    counts = _counts(data, rows, places, max(len(values), 1))
    starts, gathered = [0], [0.0] * len(data.classes)
    for place, (more, majority) in enumerate(zip(counts.tolist(), _majorities(counts).tolist(), strict=True)):
        most = max(gathered)
        if most >= bucket - TIE and gathered.index(most) != majority:
            starts.append(place)
            gathered = more
        else:
            gathered = [so_far + added for so_far, added in zip(gathered, more, strict=True)]
    above = np.array(starts[1:], np.intp)
    return midpoints(values[above - 1], values[above]), np.add.reduceat(counts, starts)


def _merged(cuts: Floats, counts: Floats) -> tuple[Floats, Floats]:
    """Neighbouring buckets that predict the same class become one interval."""
    changes = np.flatnonzero(np.diff(_majorities(counts)))
    return cuts[changes], np.add.reduceat(counts, [0, *(changes + 1)])


def _counts(data: Dataset, rows: Ints, places: Ints, size: int) -> Floats:
    classes = len(data.classes)
    cells = places * classes + data.labels[rows]
    return np.bincount(cells, data.weights[rows], size * classes).astype(float).reshape(size, classes)


def _majorities(counts: Floats) -> Ints:
    """In a tie, the first class to appear."""
    first: Ints = (counts >= counts.max(axis=1, keepdims=True) * (1 - TIE)).argmax(axis=1)
    return first
