"""The mass on each side of every cut, in a time that does not grow with the number of classes.

Entropy and the Gini index need the sum of one term for each class. As the cut moves on, one case crosses
it, and only the term of that case's class changes. So the sums are running sums of those changes.
"""

import numpy as np

from ...arrays import Floats, Ints, Numbers
from ...lazy import cached_property
from ...maths.measures import Termwise
from .level import Level, from_ticks, in_ticks, tick_for
from .runs import Runs

MANY_CLASSES = 4  # with fewer, it is quicker to count each class


class Crossing:
    def __init__(self, level: Level, measure: Termwise) -> None:
        self.level, self.measure = level, measure
        lengths = np.bincount(level.labels * len(level) + level.cases.nodes)
        groups = lengths.nonzero()[0]
        self.groups = Runs(lengths.take(groups))  # the cases of one class at one node, class after class
        self.nodes = self.groups.each(groups % len(level))
        n = level.contents.n
        largest = np.abs(measure.term(n)) + np.abs(measure.term(n / 3))  # n log n alone is 0 at n = 1
        self.tick = tick_for(level.classes * largest, 61)
        self.tick_of_cuts = level.runs.each(self.tick)

    def mass(self, labels: Numbers, sizes: Ints | None, n: Numbers) -> Floats:
        """2 sides x block x positions, for a lineup of these classes. Sizes of None are all 1."""
        order = labels.argsort(axis=1, kind="stable")
        order += np.arange(0, order.size, order.shape[1])[:, None]
        changes = self._unit_changes if sizes is None else self._changes(sizes.take(order))
        sums = np.empty((2, *labels.shape), np.intp)
        sums[0].ravel()[order], sums[1].ravel()[order] = changes
        left, right = sums.cumsum(axis=2, out=sums)
        before, through = self.level.runs.ends(left[:1] if sizes is None else left)
        left -= before
        np.subtract(through, right, out=right)  # both sides' changes add up to the terms of the whole node
        return self.measure.from_sum(from_ticks(sums, self.tick_of_cuts), n)

    def _changes(self, sizes: Ints) -> tuple[Ints, Ints]:
        """What each case adds to the terms on the left, and takes from those on the right."""
        left, right = self.groups.sides(sizes)
        counts = np.array([left, left - sizes, right + sizes, right])
        rows = counts if self.level.whole else counts * self.level.tick.take(self.nodes)
        terms = in_ticks(self.measure.term(rows), self.tick.take(self.nodes))
        return terms[0] - terms[1], terms[2] - terms[3]

    @cached_property
    def _unit_changes(self) -> tuple[Ints, Ints]:
        return self._changes(np.ones((1, len(self.nodes)), np.intp))
