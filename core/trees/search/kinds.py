"""Sorting a level's cases by node and rank, without losing what each adds to a branch.

Node, rank and kind of case are packed into one integer, and a plain sort of those does the rest.
"""

from dataclasses import dataclass

import numpy as np

from ...arrays import Ints, Numbers
from ...lazy import cached_property
from .level import Level


@dataclass(frozen=True)
class Kinds:
    """Cases of one kind add the same to a branch: with a few whole weights, a kind is a weight and a class.

    Otherwise each case is a kind of its own. Those are numbered within each node, to keep the numbers short.
    """

    level: Level
    of_cases: Ints
    bits: Ints  # that the kinds of each node need
    sizes: Ints
    cases: Ints | None = None  # the case of each kind, node after node, where each has its own

    @classmethod
    def of(cls, level: Level) -> "Kinds":
        runs, nodes = level.runs, level.cases.nodes
        count = level.classes * (1 if level.unweighted else int(level.weights.max()))
        if level.whole and not level.data.regression and count <= len(nodes):
            kinds = level.labels if level.unweighted else (level.weights - 1) * level.classes + level.labels
            bits = np.full(len(level), (count - 1).bit_length())
            return cls(level, kinds, bits, np.arange(count) // level.classes + 1)
        places, kinds = np.arange(len(nodes)), np.empty_like(nodes)
        cases = np.sort(nodes << 32 | places) & 0xFFFFFFFF
        kinds[cases] = places - runs.each(runs.starts)
        bits = np.frexp(runs.lengths - 1)[1].astype(np.intp)
        return cls(level, kinds, bits, level.weights.take(cases), cases)

    @cached_property
    def labels(self) -> Numbers:
        level, kinds = self.level, np.arange(len(self.sizes))
        labels = kinds % level.classes if self.cases is None else level.labels.take(self.cases)
        return labels.astype(np.min_scalar_type(level.classes))

    @cached_property
    def totals(self) -> list[Ints]:
        """What each kind adds to each total, but for that of the first class."""
        if self.cases is not None and self.level.data.regression:
            return [moment.take(self.cases) for moment in self.level.moments]
        return [self.sizes * (self.labels == label) for label in range(1, self.level.classes)]


class Sorter:
    """Each node has a range of keys to itself. Within it, a key is a rank followed by the bits of a kind."""

    def __init__(self, level: Level) -> None:
        self.kinds = kinds = Kinds.of(level)
        runs, nodes, room = level.runs, level.cases.nodes, level.table.most_ranks << kinds.bits
        ends = room.cumsum()
        dtype = np.uint32 if ends[-1] <= 2**32 else np.uint64  # the shorter sorts twice as fast
        lowest, bits = (ends - room).astype(dtype), kinds.bits.astype(dtype)
        alike = kinds.cases is None
        # Before the sort there is an entry for each case; after it, for each position.
        self._keys: Numbers = lowest.take(nodes) + kinds.of_cases.astype(dtype)
        self._bits_before: Numbers = bits[0] if alike else bits.take(nodes)
        self._bits: Numbers = bits[0] if alike else runs.each(bits)
        self._lowest, self._mask = runs.each(lowest), (dtype(1) << self._bits) - dtype(1)
        self._first_kinds = None if alike else runs.each(runs.starts)

    def sorted(self, ranks: Numbers) -> tuple[Numbers, Ints]:
        """Each row of ranks in ascending order within each node, and the kinds that go with them."""
        keys = ranks.astype(self._keys.dtype, copy=False)
        keys <<= self._bits_before
        keys += self._keys
        keys.sort(axis=1)
        keys -= self._lowest
        kinds: Ints = (keys & self._mask).astype(np.intp)
        if self._first_kinds is not None:
            kinds += self._first_kinds
        keys >>= self._bits
        return keys, kinds
