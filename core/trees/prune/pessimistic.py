"""C4.5's pessimistic pruning. At each node, once its children are settled, three estimates are compared:

    as a leaf     U(N, E) of the node's own rows
    as a tree     the sum of U over the leaves below it
    as raised     the same sum, with all the node's rows sent down the subtree of its largest branch

A textbook recurses. Here each pass settles all the nodes whose children are settled. A raised subtree has
new rows in it, so it is opened again and pruned from its leaves up.
"""

from dataclasses import dataclass

import numpy as np

from ...arrays import Bools, Floats, Ints
from ..c45 import TOLERANCE
from ..cases import Cases
from ..questions import NONE
from ..settings import Settings
from .collapse import misclassified
from .decisions import Decisions, Verdict, children_first
from .estimate import estimated_errors
from .shape import Layer, Shape

SLACK = 0.1  # the smaller tree wins unless it is worse by more than this


def pessimistic(shape: Shape, root: Cases, settings: Settings) -> Decisions:
    pruner, passes, turns = _Pruner(shape, root, settings), [], [np.empty(0, np.intp)]
    while len(ready := pruner.ready()):
        turns.append(pruner.nodes.turn[ready])
        passes.append(pruner.settle(ready))
    return Decisions.joined(passes).take(np.argsort(np.concatenate(turns), kind="stable"))


def verdicts(as_leaf: Floats, as_tree: Floats, as_raised: Floats) -> Ints:
    slack = SLACK + TOLERANCE
    raise_or_keep = np.where(as_raised < as_tree + slack, Verdict.RAISE, Verdict.KEEP)
    return np.where(as_leaf < np.minimum(as_tree, as_raised) + slack, Verdict.PRUNE, raise_or_keep)


@dataclass(frozen=True)
class _Nodes:
    """The nodes of the tree in hand, and those that raising has replaced. Siblings are in branch order."""

    origin: Ints  # in the grown tree
    parent: Ints
    turn: Ints  # sorts the decisions. Those on a raised subtree share the turn of the one that raised it
    n: Floats
    as_leaf: Floats
    settled: Bools
    errors: Floats  # of a settled node's subtree, as is `leaves`
    leaves: Ints

    def joined(self, parts: list["_Nodes"]) -> "_Nodes":
        return _Nodes(*map(np.concatenate, zip(*(vars(p).values() for p in [self, *parts]), strict=True)))


class _Pruner:
    """Each case waits at the highest settled node above it."""

    def __init__(self, shape: Shape, root: Cases, settings: Settings) -> None:
        self.shape, self.settings, self.data = shape, settings, shape.grown.data
        top = np.zeros(1, np.intp)
        self.nodes = self._nodes_of(next(shape.layers(top, root)), np.array([NONE]), top)
        self.waiting = self._open(top, root)
        self.nodes.turn[:] = children_first(shape.grown, self.nodes.origin)

    def ready(self) -> Ints:
        ready = np.append(~self.nodes.settled, False)
        ready[self.nodes.parent[ready[:-1]]] = False
        return np.flatnonzero(ready)

    def settle(self, ready: Ints) -> Decisions:
        nodes = self.nodes
        place = np.full(len(nodes.parent) + 1, NONE)
        place[ready] = np.arange(len(ready))
        of_parent = place[nodes.parent]
        children = np.flatnonzero(of_parent != NONE)
        family = of_parent[children]
        as_leaf, as_tree = nodes.as_leaf[ready], np.bincount(family, nodes.errors[children]).astype(float)
        leaves = np.bincount(family, nodes.leaves[children]).astype(np.intp)

        heir, as_raised = np.full(len(ready), NONE), np.full(len(ready), np.inf)
        if self.settings.raising:
            cases = self._called_up(of_parent)
            largest = nodes.origin[_last_largest(children, family, nodes.n[children])]
            tried = ~self.shape.is_leaf[largest]  # to raise a leaf is to prune
            as_raised[tried] = self._errors_below(largest[tried], cases.within(tried))
            heir = np.where(np.isfinite(as_raised), largest, NONE)
        verdict = verdicts(as_leaf, as_tree, as_raised)
        decisions = Decisions(nodes.origin[ready], verdict, as_leaf, as_tree, leaves, heir, as_raised)

        self.shape = self.shape.after(decisions)
        pruned, raised = verdict == Verdict.PRUNE, verdict == Verdict.RAISE
        nodes.errors[ready], nodes.leaves[ready] = (
            np.where(pruned, as_leaf, as_tree),
            np.where(pruned, 1, leaves),
        )
        nodes.settled[ready] = ~raised
        nodes.parent[children] = NONE  # they are done with
        if self.settings.raising:
            staying = cases.where(~raised[cases.nodes])
            waiting = [self.waiting, Cases(staying.rows, ready[staying.nodes], staying.weights)]
            if raised.any():
                nodes.origin[ready[raised]] = heir[raised]
                waiting.append(self._open(ready[raised], cases.within(raised)))
            self.waiting = Cases.joined(waiting)
        return decisions

    def _called_up(self, of_parent: Ints) -> Cases:
        """The cases that wait below the ready nodes. The parts of a divided row are put together again."""
        up = Cases(self.waiting.rows, of_parent[self.waiting.nodes], self.waiting.weights)
        self.waiting, cases = self.waiting.where(up.nodes == NONE), up.where(up.nodes != NONE)
        whole = cases.weights == self.data.weights[cases.rows]
        if whole.all():
            return cases
        parts = cases.where(~whole)
        keys, of_part = np.unique(parts.nodes * len(self.data) + parts.rows, return_inverse=True)
        nodes, rows = np.divmod(keys, len(self.data))
        return Cases.joined(
            [cases.where(whole), Cases(rows, nodes, np.bincount(of_part, parts.weights).astype(float))]
        )

    def _errors_below(self, tops: Ints, cases: Cases) -> Floats:
        """The sum of U over each subtree's leaves, with these cases in it; infinite if one is stuck."""
        top, of_leaves, counts, blocked = np.arange(len(tops)), [], [], np.zeros(len(tops), bool)
        for layer in self.shape.layers(tops, cases):
            of_leaves.append(top[~layer.inner])
            counts.append(self._counts(layer)[~layer.inner])
            blocked[top[layer.stuck.nodes]] = True
            top = top[layer.links.parent]
        errors = self._estimate(np.concatenate(counts))
        return np.where(blocked, np.inf, np.bincount(np.concatenate(of_leaves), errors, len(tops)))

    def _open(self, tops: Ints, cases: Cases) -> Cases:
        """Adds the nodes below `tops`, with these cases in them. Returns the cases at the new leaves."""
        ids, parent, turn, count = tops, tops, self.nodes.turn[tops], len(self.nodes.parent)
        added, ended = [], []
        for depth, layer in enumerate(self.shape.layers(self.nodes.origin[tops], cases)):
            if depth:
                added.append(self._nodes_of(layer, parent, turn))
            at_leaves = layer.cases.where(~layer.inner[layer.cases.nodes])
            ended.append(Cases(at_leaves.rows, ids[at_leaves.nodes], at_leaves.weights))
            parent, turn, ids = ids[layer.links.parent], turn[layer.links.parent], count + layer.links.child
            count += len(ids)
        self.nodes = self.nodes.joined(added)
        return Cases.joined(ended)

    def _nodes_of(self, layer: Layer, parent: Ints, turn: Ints) -> _Nodes:
        counts = self._counts(layer)
        as_leaf, n, one = self._estimate(counts), counts.sum(axis=1), np.ones(len(counts), np.intp)
        return _Nodes(layer.origin, parent, turn, n, as_leaf, ~layer.inner, as_leaf.copy(), one)

    def _counts(self, layer: Layer) -> Floats:
        cases, classes = layer.cases, len(self.data.classes)
        cells = cases.nodes * classes + self.data.labels[cases.rows]
        return (
            np.bincount(cells, cases.weights, len(layer.origin) * classes).astype(float).reshape(-1, classes)
        )

    def _estimate(self, counts: Floats) -> Floats:
        return estimated_errors(counts.sum(axis=1), misclassified(counts), self.settings.confidence)


def _last_largest(children: Ints, family: Ints, n: Floats) -> Ints:
    """The child with the most rows in each family. In a tie Weka takes the last."""
    most, last = np.zeros(family.max() + 1), np.zeros(family.max() + 1, np.intp)
    np.maximum.at(most, family, n)
    tied = n >= most[family] - TOLERANCE  # in the billions, the tolerance is lost to rounding
    np.maximum.at(last, family[tied], children[tied])
    return last
