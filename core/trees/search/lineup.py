"""Each node's rows in ascending order of an attribute, node after node, for a block of attributes at once.

A cut can follow any position of the lineup. Running sums tell what lies on its two sides.
"""

from dataclasses import dataclass
from functools import partial, reduce

import numpy as np

from ...arrays import Floats, Ints, Numbers
from ...lazy import cached_property
from ...maths.measures import Termwise, Totals
from .crossing import MANY_CLASSES, Crossing
from .kinds import Sorter
from .level import Level, from_ticks
from .runs import Runs


@dataclass(frozen=True)
class Lineup:
    """A position is one case, or all the cases that share a value. Those with no value weigh nothing."""

    runs: Runs  # the positions of each node
    ranks: Numbers  # block x positions
    n: Numbers  # 2 sides x block x positions; with a single row for the block, where all its rows agree
    mass: Floats  # 2 sides x block x positions


@dataclass(frozen=True)
class Liner:
    """Lines up a level, block after block."""

    level: Level

    def line_up(self, block: Ints) -> Lineup:
        level, table = self.level, self.level.table
        values = int(table.counts.take(block).max())
        has_gaps = table.any_gaps and bool(table.has_gaps.take(block).any())
        # Counting makes a position for every value at every node, and each costs more with more classes.
        if len(level) * values * (3 + level.classes) < 5 * len(level.cases):
            return self._by_counting(block, values, has_gaps)
        return self._by_sorting(block, has_gaps)

    def _by_counting(self, block: Ints, values: int, has_gaps: bool) -> Lineup:
        """A position for every value at every node. One that no row has repeats the rank before it."""
        level, runs = self.level, Runs(np.full(len(self.level), values))
        sizes, totals = level.tally(partial(level.cells, block, values), len(block) * len(level) * values)
        if has_gaps:
            sizes[::values], totals[:, ::values] = 0, 0
        sizes, totals = sizes.reshape(len(block), -1), totals.reshape(len(totals), len(block), -1)
        ranks = np.maximum.accumulate((sizes > 0) * np.arange(sizes.shape[1]), axis=1)
        ranks = np.maximum(ranks - runs.each(runs.starts), 0)
        return self._measured(runs, ranks, runs.sides(sizes, not has_gaps), runs.sides(totals, not has_gaps))

    def _by_sorting(self, block: Ints, has_gaps: bool) -> Lineup:
        level, kinds, runs = self.level, self._sorter.kinds, self.level.runs
        ranks, kind = self._sorter.sorted(level.ranks(block))

        def lined_up(of_kinds: Ints) -> Ints:
            amounts = of_kinds.take(kind)
            return np.multiply(amounts, ranks > 0, out=amounts) if has_gaps else amounts

        sizes = None if level.unweighted and not has_gaps else lined_up(kinds.sizes)
        n = self._unit_sides if sizes is None else runs.sides(sizes, not has_gaps)
        if self._crossing is None:
            totals = [runs.sides(lined_up(total), not has_gaps) for total in kinds.totals]
            if not level.data.regression:  # the first class is what the others leave
                totals.insert(0, reduce(np.subtract, totals, n))
            return self._measured(runs, ranks, n, totals)
        rows = n if level.whole else from_ticks(n, runs.each(level.tick))
        return Lineup(runs, ranks, rows, self._crossing.mass(kinds.labels.take(kind), sizes, rows))

    def _measured(self, runs: Runs, ranks: Numbers, n: Ints, totals: Totals) -> Lineup:
        level = self.level
        rows, sums = level.in_rows(n, totals, lambda: runs.each(level.tick))
        return Lineup(runs, ranks, rows, level.settings.measure.mass(sums, rows))

    @cached_property
    def _sorter(self) -> Sorter:
        return Sorter(self.level)

    @cached_property
    def _unit_sides(self) -> Ints:
        return self.level.runs.sides(np.ones((1, len(self.level.cases)), np.intp))

    @cached_property
    def _crossing(self) -> Crossing | None:
        mass = self.level.settings.measure.mass
        many = self.level.classes >= MANY_CLASSES
        return Crossing(self.level, mass) if many and isinstance(mass, Termwise) else None
