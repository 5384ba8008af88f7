"""What nodes ask of a row, and which branch the answer takes.

threshold   is the number <= t? Branch 0 if so, else branch 1.
multiway    which category? The branch is the category's code.
subsets     in which of two sets is the category? Branch 0 or 1.
"""

import math
from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..data.dataset import UNSEEN, Dataset
from .cases import MISSING, Cases

NONE = -1  # no attribute, no parent or no subsets


@dataclass(frozen=True)
class Subsets:
    """Many two-way divisions of categories, each under an id. A category with no rows has no side."""

    keys: Ints  # id and category, sorted
    sides: Ints

    @classmethod
    def of(cls, ids: Ints, categories: Ints, sides: Ints) -> "Subsets":
        return cls((ids << 24) | categories, sides)

    @classmethod
    def joined(cls, parts: list["Subsets"]) -> "Subsets":
        if not parts:
            return NO_SUBSETS
        keys = np.concatenate([part.keys for part in parts])
        order = np.argsort(keys, kind="stable")
        return cls(keys[order], np.concatenate([part.sides for part in parts])[order])

    def shifted(self, by: int) -> "Subsets":
        return Subsets(self.keys + (by << 24), self.sides)

    def side(self, ids: Ints, categories: Ints) -> Ints:
        wanted = (ids << 24) | categories
        found = np.minimum(np.searchsorted(self.keys, wanted), len(self.keys) - 1)
        return np.where(self.keys[found] == wanted, self.sides[found], UNSEEN)

    def members(self, id: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
        first, last = self.keys.searchsorted(id << 24), self.keys.searchsorted((id + 1) << 24)
        members: tuple[list[int], list[int]] = [], []
        for key, side in zip(self.keys[first:last].tolist(), self.sides[first:last].tolist(), strict=True):
            members[side].append(key - (id << 24))
        return tuple(members[0]), tuple(members[1])


NO_SUBSETS = Subsets(np.empty(0, np.intp), np.empty(0, np.intp))


@dataclass(frozen=True)
class Question:
    """One node's question, for code that looks at a node at a time."""

    attribute: int
    threshold: float | None = None
    subsets: tuple[tuple[int, ...], tuple[int, ...]] | None = None


@dataclass(frozen=True)
class Questions:
    """One for each node. A leaf asks about no attribute."""

    attribute: Ints
    threshold: Floats  # NaN unless the attribute is numeric
    subset: Ints  # an id in `subsets`
    subsets: Subsets

    @classmethod
    def of(cls, questions: list[Question | None]) -> "Questions":
        asked = [question or Question(NONE) for question in questions]
        members = [
            (node, category, side)
            for node, question in enumerate(asked)
            for side, categories in enumerate(question.subsets or ())
            for category in categories
        ]
        return cls(
            np.array([question.attribute for question in asked], np.intp),
            np.array([question.threshold for question in asked], float),
            np.array([node if question.subsets else NONE for node, question in enumerate(asked)], np.intp),
            Subsets.joined([Subsets.of(*np.array(members, np.intp).reshape(-1, 3).T)]),
        )

    def __getitem__(self, node: int) -> Question | None:
        return self._question(int(self.attribute[node]), float(self.threshold[node]), int(self.subset[node]))

    def listed(self) -> list[Question | None]:
        fields = (self.attribute.tolist(), self.threshold.tolist(), self.subset.tolist())
        return list(map(self._question, *fields))

    def _question(self, attribute: int, threshold: float, subset: int) -> Question | None:
        if attribute == NONE:
            return None
        subsets = None if subset == NONE else self.subsets.members(subset)
        return Question(attribute, None if math.isnan(threshold) else threshold, subsets)

    def take(self, nodes: Ints | Bools) -> "Questions":
        return Questions(self.attribute[nodes], self.threshold[nodes], self.subset[nodes], self.subsets)

    def without(self, leaves: Bools) -> "Questions":
        """The same, except that these nodes ask nothing."""
        return Questions(
            np.where(leaves, NONE, self.attribute),
            np.where(leaves, np.nan, self.threshold),
            np.where(leaves, NONE, self.subset),
            self.subsets,
        )

    @property
    def multiway(self) -> Bools:
        multiway: Bools = np.isnan(self.threshold) & (self.subset == NONE) & (self.attribute != NONE)
        return multiway

    def widths(self, data: Dataset) -> Ints:
        """The number of possible answers at each node."""
        widths: Ints = 2 * (self.attribute != NONE)
        multiway = self.multiway.nonzero()[0]
        if len(multiway):
            categories = np.array([len(column.categories or ()) for column in data.attributes])
            widths[multiway] = categories.take(self.attribute.take(multiway))
        return widths

    def answers(self, matrix: Floats, cases: Cases) -> Ints:
        """The branch that each case takes from its node, or MISSING, or UNSEEN."""
        values = matrix[self.attribute.take(cases.nodes), cases.rows]
        thresholds = self.threshold.take(cases.nodes)
        missing = np.isnan(values)
        branches: Ints = (values > thresholds).astype(np.intp)
        by_category = (np.isnan(thresholds) & ~missing).nonzero()[0]
        if len(by_category):
            codes, ids = values[by_category].astype(np.intp), self.subset[cases.nodes[by_category]]
            by_subset = (ids != NONE) & (codes != UNSEEN)
            codes[by_subset] = self.subsets.side(ids[by_subset], codes[by_subset])
            branches[by_category] = codes
        branches[missing] = MISSING
        return branches
