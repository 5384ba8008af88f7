"""A table's values as small whole numbers, which sort and count much faster than floats."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from ...arrays import Bools, Floats, Ints, Numbers, every
from ...data.dataset import Column, Dataset
from ...lazy import cached_property


@dataclass(frozen=True)
class Ranks:
    """Rank 0 is a missing value. Numbers follow in ascending order, and categories by their codes."""

    ranks: NDArray[np.uint32]  # attributes x rows
    counts: Ints  # of ranks, for each attribute, rank 0 included
    numeric: Bools
    has_gaps: Bools
    values: Floats  # the value of each rank, attribute after attribute

    @cached_property
    def starts(self) -> Ints:
        return np.cumsum(self.counts) - self.counts

    @cached_property
    def numbers(self) -> Ints:
        """The numeric attributes."""
        return self.numeric.nonzero()[0]

    @cached_property
    def categories(self) -> Ints:
        return (~self.numeric).nonzero()[0]

    @cached_property
    def most_ranks(self) -> int:
        return int(self.counts[self.numeric].max())

    @cached_property
    def any_gaps(self) -> bool:
        return bool(self.has_gaps.any())

    def value(self, attributes: Ints, ranks: Numbers) -> Floats:
        return self.values.take(self.starts.take(attributes) + ranks)

    def distinct(self, attribute: int) -> Floats:
        """The attribute's values, ascending."""
        return self.values[self.starts[attribute] + 1 : self.starts[attribute] + self.counts[attribute]]


_known: WeakKeyDictionary[Dataset, Ranks] = WeakKeyDictionary()


def ranks_of(data: Dataset) -> Ranks:
    """Worked out once for a table, however many trees are grown on it."""
    if data not in _known:
        if data.matrix.size > 10_000:
            # Once glibc has freed an array this large, it keeps the search's smaller ones for reuse
            # instead of handing them back to the system after every block.
            np.empty(12 * 2**20, np.uint8)
        ranks = np.zeros((len(data.attributes), len(data)), np.uint32)
        values = [_rank(column, into) for column, into in zip(data.attributes, ranks, strict=True)]
        _known[data] = Ranks(
            ranks,
            np.array([len(distinct) for distinct in values], np.intp),
            np.array([column.numeric for column in data.attributes], bool),
            ranks.min(axis=1) == 0,
            np.concatenate([[], *values]),
        )
    return _known[data]


def _rank(column: Column, into: NDArray[np.uint32]) -> Floats:
    """Fills in the column's ranks, and returns the value of each rank."""
    missing = np.isnan(column.values)
    known = (~missing).nonzero()[0] if np.count_nonzero(missing) else slice(None)
    values = column.values[known]
    if column.categories is not None:
        into[known], distinct = values + 1, np.arange(len(column.categories), dtype=float)
    else:
        into[known], distinct = _counted(values) or _sorted(values)
    return np.concatenate([[np.nan], distinct])


def _counted(values: Floats) -> tuple[Ints, Floats] | None:
    """Whole numbers that lie close together need no sort."""
    if not len(values) or values[0] % 1:
        return None
    lowest = values.min()
    if values.max() - lowest > len(values):
        return None
    places = (values - lowest).astype(np.intp)
    if not every(places + lowest == values):
        return None
    present = np.bincount(places) > 0
    return present.cumsum().take(places), present.nonzero()[0] + lowest


def _sorted(values: Floats) -> tuple[Ints, Floats]:
    order = values.argsort()
    ascending, is_new, ranks = values.take(order), np.ones(len(values), bool), np.empty_like(order)
    np.not_equal(ascending[1:], ascending[:-1], out=is_new[1:])
    ranks[order] = is_new.astype(np.intp).cumsum()
    return ranks, ascending.compress(is_new)
