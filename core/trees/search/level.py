"""The nodes that are scored together, and what each of their cases adds to a branch's totals.

Totals are kept in whole numbers, so sums are exact and two attributes that divide the rows alike tie
exactly. Fractional weights and numeric targets are counted in ticks, 2 ** 51 of them to a node.
A numeric target is first scaled to mean 0 and SD 1 at each node.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from ...arrays import Bools, Floats, Ints, Numbers, every
from ...data.dataset import Dataset
from ...lazy import cached_property
from ...maths.measures import Totals, nonzero
from ..cases import Cases
from ..contents import Contents
from ..settings import Settings
from .ranks import Ranks, ranks_of
from .runs import Runs

FEW_VALUES = 32
BLOCK = 160_000  # attributes x cases handled at a time: fewer cost more calls, and more leave the cache


@dataclass(frozen=True)
class Level:
    data: Dataset
    settings: Settings
    cases: Cases  # at nodes 0, 1, ...; each node has some
    contents: Contents

    def __len__(self) -> int:
        return len(self.contents.n)

    def part(self, nodes: Bools) -> "Level":
        if every(nodes):
            return self
        contents = self.contents.take(nodes.nonzero()[0])
        return Level(self.data, self.settings, self.cases.within(nodes), contents)

    @cached_property
    def table(self) -> Ranks:
        return ranks_of(self.data)

    def ranks(self, block: Ints) -> Numbers:
        """Block x cases. A block lists attributes: as one column, or as a column for each node."""
        ranks, cases = self.table.ranks, self.cases
        if block.shape[1] > 1:
            return ranks.take((block * len(self.data)).take(cases.nodes, axis=1) + cases.rows)
        first, last = block[0, 0], block[-1, 0]
        neighbours = last - first < len(block)  # then a slice saves a copy
        return ranks[slice(first, last + 1) if neighbours else block[:, 0]].take(cases.rows, axis=1)

    def blocks(self, attributes: Ints) -> Iterator[Ints]:
        """A few attributes at a time. Those with few values go together, since they can be counted."""
        few = self.table.counts.take(attributes).max(axis=1) <= FEW_VALUES
        for alike in (attributes[few], attributes[~few]):
            if len(alike):
                size = math.ceil(len(alike) / math.ceil(len(alike) * len(self.cases) / BLOCK))
                yield from (alike[first : first + size] for first in range(0, len(alike), size))

    @cached_property
    def runs(self) -> Runs:
        """The cases of each node, once they are sorted by node."""
        return Runs(np.bincount(self.cases.nodes))

    @cached_property
    def classes(self) -> int:
        """The most that any node holds."""
        return 2 if len(self.data.classes) <= 2 else max(2, int(self.contents.classes.max()))

    @cached_property
    def labels(self) -> Ints:
        """Each node numbers its own classes, without the absent ones: no measure minds which is which."""
        labels = self.data.labels.take(self.cases.rows)
        if len(self.data.classes) <= 2:
            return labels
        present = self.contents.counts > 0
        own: Ints = (present.cumsum(axis=1) - 1).take(self.cases.nodes * present.shape[1] + labels)
        return own

    @cached_property
    def unweighted(self) -> bool:
        return every(self.cases.weights == 1)

    @cached_property
    def whole(self) -> bool:
        """Whether rows are counted as they are, and not in ticks."""
        return self.unweighted or every(self.cases.weights == np.rint(self.cases.weights))

    @cached_property
    def tick(self) -> Floats:
        return tick_for(self.contents.n, 51)

    @cached_property
    def weights(self) -> Ints:
        return self.cases.weights.astype(np.intp) if self.whole else self._in_ticks(self.cases.weights)

    @cached_property
    def moments(self) -> list[Ints]:
        """Weight × y and, unless the measure can do without, weight × y², in ticks."""
        nodes, weights = self.cases.nodes, self.cases.weights
        y = self.data.target.values.take(self.cases.rows)
        y = (y - self.contents.mean.take(nodes)) / nonzero(self.contents.sd).take(nodes)
        if self.settings.measure.adds_squares and not self.table.any_gaps:
            return [self._in_ticks(weights * y)]
        return [self._in_ticks(weights * y), self._in_ticks(weights * y * y)]

    def cells(self, block: Ints, values: int, offsets: Ints | int = 0) -> Ints:
        """Block x cases: each one's place in a flattened array of block x nodes x values."""
        cells: Ints = self.ranks(block).astype(np.intp)
        cells += self.cases.nodes * values + offsets
        cells[1:] += np.arange(1, len(block))[:, None] * (len(self) * values)
        return cells

    def tally(self, cells: Callable[[Ints | int], Ints], count: int) -> tuple[Ints, Ints]:
        """The size and the totals of each of `count` cells. `cells` gives each case's, plus an offset."""

        def summed(places: Ints, count: int, amounts: Ints | None) -> Ints:
            weights = None if amounts is None else np.tile(amounts.astype(float), places.size // len(amounts))
            return np.bincount(places.ravel(), weights, count).astype(np.intp, copy=False)

        weights = None if self.unweighted else self.weights
        if self.data.regression:
            places = cells(0)
            return summed(places, count, weights), np.array([summed(places, count, m) for m in self.moments])
        counts = summed(cells(self.labels * count), count * self.classes, weights).reshape(-1, count)
        return counts.sum(axis=0), counts

    def in_rows(self, n: Ints, totals: Totals, ticks: Callable[[], Floats]) -> tuple[Numbers, Totals]:
        """Sizes and totals back in their own units, given the tick of the node that each belongs to."""
        if self.whole and not self.data.regression:
            return n, totals
        tick = ticks()
        rows, sums = n if self.whole else from_ticks(n, tick), [from_ticks(total, tick) for total in totals]
        if self.data.regression and len(sums) == 1:
            # With an SD of 1, Σ y² over a node is its n. It only adds to the mass of the branches,
            # so it does not matter which branch is given how much of it.
            sums.append(np.asarray(rows, float))
        return rows, sums

    def _in_ticks(self, amounts: Floats) -> Ints:
        return in_ticks(amounts, self.tick.take(self.cases.nodes))


def tick_for(largest: Floats, bits: int) -> Floats:
    """Units in which these amounts fit into so many bits. Powers of two, so that scaling loses nothing."""
    tick: Floats = np.ldexp(1.0, np.frexp(largest)[1] - bits)
    return tick


def in_ticks(amounts: Floats, tick: Floats) -> Ints:
    ticks: Ints = np.rint(amounts / tick).astype(np.intp)
    return ticks


def from_ticks(ticks: Ints, tick: Floats) -> Floats:
    amounts = ticks.astype(float)
    amounts *= tick
    return amounts


@dataclass(frozen=True)
class Found:
    """The best split of each attribute of a block at each node: arrays of block x nodes."""

    known: Numbers  # rows that have a value
    known_mass: Floats  # their n × impurity
    mass: Floats  # the sum of n × impurity over the branches
    size_logs: Floats  # the sum of n log n over the branches, for IV
    separates: Bools  # the rows differ in this attribute
    valid: Bools  # and the branches are large enough
