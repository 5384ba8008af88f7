"""A finished tree, as arrays with one entry a node.

Nodes are numbered depth first, so the root is 0 and the subtree of node i is i .. ends[i] - 1.
"""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..data.dataset import Dataset
from ..lazy import cached_property
from ..maths.measures import TIE, nonzero
from .cases import Cases, Links, send_down
from .contents import Contents
from .questions import NONE, Questions


class Stop(IntEnum):
    """Why a node is a leaf."""

    NOT_STOPPED = 0
    EMPTY = 1
    PURE = 2
    MAX_DEPTH = 3
    MIN_SPLIT = 4
    MIN_CV = 5
    NO_ATTRIBUTE = 6  # each one is used up, or is the same in all these rows
    NO_VALID_SPLIT = 7  # the candidates' statuses say why
    ZERO_GAIN = 8
    MIN_GAIN = 9
    PRUNED = 10


@dataclass(frozen=True, eq=False)
class Tree:
    data: Dataset  # the rows that it was grown on
    parent: Ints  # NONE at the root
    branch: Ints  # which answer of the parent's question leads here
    depth: Ints
    contents: Contents
    questions: Questions
    stop: Ints

    def __len__(self) -> int:
        return len(self.parent)

    @cached_property
    def is_leaf(self) -> Bools:
        is_leaf: Bools = self.questions.attribute == NONE
        return is_leaf

    @cached_property
    def levels(self) -> list[Ints]:
        """The nodes at each depth."""
        order = np.argsort(self.depth, kind="stable")
        return np.split(order, np.cumsum(np.bincount(self.depth))[:-1])

    @cached_property
    def ends(self) -> Ints:
        return np.arange(len(self)) + self.subtree_sums(np.ones(len(self))).astype(np.intp)

    @cached_property
    def links(self) -> Links:
        child = 1 + np.lexsort((self.branch[1:], self.parent[1:]))
        return Links(len(self), self.parent[child], self.branch[child], child, self.contents.n[child])

    @cached_property
    def outcomes(self) -> Floats:
        """Each node's class shares, or its mean as a single column. An empty node takes its parent's."""
        held = self.contents
        own = held.mean[:, None] if self.data.regression else held.counts / nonzero(held.n)[:, None]
        source = np.arange(len(self))
        while len(empty := np.flatnonzero((held.n[source] == 0) & (source > 0))):
            source[empty] = self.parent[source[empty]]
        return own[source]

    @cached_property
    def predictions(self) -> Floats:
        """A value of the target for each node: the mean, or the code of the majority class."""
        return verdicts(self.outcomes, self.data)

    def subtree_sums(self, values: Floats) -> Floats:
        """For each node, the sum of the values of the nodes in its subtree, itself included."""
        sums = np.array(values, float)
        for level in reversed(self.levels[1:]):
            np.add.at(sums, self.parent[level], sums[level])
        return sums

    def children(self, node: int) -> list[int]:
        start = self.links.starts[node]
        children: list[int] = self.links.child[start : start + self.links.counts[node]].tolist()
        return children

    def path(self, node: int) -> list[int]:
        """From the root down to the node."""
        path = [node]
        while path[-1] > 0:
            path.append(int(self.parent[path[-1]]))
        return path[::-1]

    def step_down(self, matrix: Floats, cases: Cases) -> tuple[Cases, Cases]:
        """Cases at inner nodes, one level further down; and those whose value has no branch."""
        return send_down(cases, self.questions.answers(matrix, cases), self.links)

    def depth_first(self) -> tuple["Tree", Ints]:
        """Renumbered as it should be, from any numbering with the root at 0; and the old numbers."""
        sizes = self.subtree_sums(np.ones(len(self))).astype(np.intp)
        links, place = self.links, np.zeros(len(self), np.intp)
        before = np.cumsum(sizes[links.child]) - sizes[links.child]
        place[links.child] = 1 + before - before[links.starts[links.parent]]  # counted from the parent
        for level in self.levels[1:]:
            place[level] += place[self.parent[level]]
        order = np.argsort(place)
        return self.take(order), order

    def take(self, nodes: Ints) -> "Tree":
        """These nodes, renumbered in the order given. The root comes first."""
        place = np.full(len(self) + 1, NONE)
        place[nodes] = np.arange(len(nodes))
        contents, questions = self.contents.take(nodes), self.questions.take(nodes)
        parent = place[self.parent[nodes]]
        return Tree(
            self.data, parent, self.branch[nodes], self.depth[nodes], contents, questions, self.stop[nodes]
        )


def verdicts(outcomes: Floats, data: Dataset) -> Floats:
    """The mean, or the most likely class. Among equally likely classes the first to appear wins."""
    if data.regression:
        return outcomes[:, 0]
    first: Floats = (outcomes >= outcomes.max(axis=1, keepdims=True) - TIE).argmax(axis=1).astype(float)
    return first
