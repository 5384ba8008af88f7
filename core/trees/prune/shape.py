"""A tree part-way through pruning: which of the grown tree's nodes are left, and where they stand."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ...arrays import Bools, Ints
from ...data.dataset import UNSEEN
from ...maths.measures import Measure
from ..cases import Cases, Links, branch_out
from ..contents import Contents, measure_nodes
from ..questions import NONE
from ..tree import Stop, Tree
from .decisions import Decisions, Verdict


@dataclass(frozen=True)
class Layer:
    """One level of rows on their way down a shape. Its nodes are numbered from 0."""

    origin: Ints  # each one's node in the grown tree; NONE for a leaf that the grown tree had no rows for
    inner: Bools
    cases: Cases
    links: Links  # to the next layer
    stuck: Cases  # their category is in neither of two subsets, since it had no rows here


@dataclass(frozen=True)
class Shape:
    """Each array has an entry for each node of `grown`, and a last one that NONE picks."""

    grown: Tree
    is_leaf: Bools
    standing: Ints  # the node that now stands in this one's place: itself, unless a branch was raised

    @classmethod
    def of(cls, grown: Tree) -> "Shape":
        return cls(grown, np.append(grown.is_leaf, True), np.append(np.arange(len(grown)), NONE))

    def after(self, decisions: Decisions) -> "Shape":
        is_leaf, standing, verdict = self.is_leaf.copy(), self.standing.copy(), decisions.verdict
        is_leaf[decisions.node[(verdict == Verdict.PRUNE) | (verdict == Verdict.COLLAPSE)]] = True
        standing[decisions.node[verdict == Verdict.RAISE]] = decisions.heir[verdict == Verdict.RAISE]
        while ((further := standing[standing]) != standing).any():  # an heir may have an heir
            standing = further
        return Shape(self.grown, is_leaf, standing)

    def layers(self, tops: Ints, cases: Cases) -> Iterator[Layer]:
        """Send cases down the subtrees of some nodes. The shares of missing values are worked out anew."""
        grown, origin = self.grown, tops
        while True:
            inner = ~self.is_leaf[origin]
            questions, going = grown.questions.take(origin).without(~inner), cases.where(inner[cases.nodes])
            branches = questions.answers(grown.data.matrix, going)
            moved, links = branch_out(going, branches, questions.widths(grown.data))
            stuck = going.where(branches == UNSEEN)
            yield Layer(origin, inner, cases, links, stuck)
            if not len(links.child):
                return
            cases = moved
            origin = self.standing[grown.links.follow(origin[links.parent], links.branch)]

    def tree(self, root: Cases, measure: Measure) -> tuple[Tree, Ints]:
        """As a tree of its own, which is `grown` itself if nothing has changed; and its nodes' origins."""
        grown = self.grown
        if (self.standing[:-1] != np.arange(len(grown))).any():
            return self.refilled(int(self.standing[0]), root, measure)
        cut = self.is_leaf[:-1] & ~grown.is_leaf
        origin = np.flatnonzero(~below(grown, cut))
        if not cut.any():
            return grown, origin
        stop = np.where(cut, Stop.PRUNED, grown.stop)
        return replace(grown, questions=grown.questions.without(cut), stop=stop).take(origin), origin

    def refilled(self, top: int, cases: Cases, measure: Measure) -> tuple[Tree, Ints]:
        """The subtree of a node with these cases in it, in place of its own; and its nodes' origins."""
        grown = self.grown
        origins, contents, parents, branches = [], [], [np.array([NONE])], [np.array([NONE])]
        first = 0
        for layer in self.layers(np.array([top]), cases):
            origins.append(layer.origin)
            contents.append(measure_nodes(grown.data, layer.cases, len(layer.origin), measure))
            parents.append(first + layer.links.parent)
            branches.append(layer.links.branch)
            first += len(layer.origin)
        origin, held = np.concatenate(origins), Contents.joined(contents)
        is_leaf = self.is_leaf[origin]
        as_grown = (origin != NONE) & grown.is_leaf[origin] & np.isclose(held.n, grown.contents.n[origin])
        tree, order = Tree(
            grown.data,
            parent=np.concatenate(parents),
            branch=np.concatenate(branches),
            depth=np.repeat(np.arange(len(origins)), list(map(len, origins))),
            contents=held,
            questions=grown.questions.take(origin).without(is_leaf),
            stop=np.where(is_leaf & ~as_grown, Stop.PRUNED, grown.stop[origin]),
        ).depth_first()
        return tree, origin[order]


def below(tree: Tree, tops: Bools) -> Bools:
    """The nodes that have one of `tops` above them."""
    nodes, size = np.flatnonzero(tops), len(tree) + 1
    entered = np.bincount(nodes + 1, minlength=size) - np.bincount(tree.ends[nodes], minlength=size)
    return np.cumsum(entered)[:-1] > 0
