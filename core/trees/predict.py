"""Sending new rows down a tree. They come as a matrix of attributes x rows, like `Dataset.matrix`."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Floats
from ..data import NewRows
from ..data.cells import column_names
from .cases import Cases
from .tree import Tree, verdicts

BATCH = 16_384  # rows at a time: so few stay in the cache, even once gaps have made many cases of them
STRIDE = 4  # levels between two looks at which rows have stopped


def descend(tree: Tree, matrix: Floats, cases: Cases) -> Iterator[tuple[Cases, Cases]]:
    """Level by level: the cases there, and those that go no further (a leaf, or a value with no branch)."""
    while len(cases):
        at_leaf = tree.is_leaf[cases.nodes]
        if at_leaf.all():
            yield cases, cases
            return
        moved, stuck = tree.step_down(matrix, cases.where(~at_leaf))
        yield cases, Cases.joined([cases.where(at_leaf), stuck])
        cases = moved


def endings(tree: Tree, matrix: Floats) -> Iterator[Cases]:
    """Where the rows end, a batch at a time, numbered within it. One with gaps ends in several places."""
    slide = _Slide(tree)
    for first in range(0, matrix.shape[1], BATCH):
        batch = matrix[:, first : first + BATCH].copy(order="K")  # turning it round would take longer
        cases, ended = Cases.at_root(np.ones(batch.shape[1])), []
        while len(cases):
            cases = slide.down(batch, cases)
            at_leaf = tree.is_leaf.take(cases.nodes)
            ended.append(cases.where(at_leaf))
            if len(ended[-1]) == len(cases):
                break
            cases, stuck = tree.step_down(batch, cases.where(~at_leaf))
            ended.append(stuck)
        yield Cases.joined(ended)


class _Slide:
    """A short cut through a run of thresholds. A case stops at any other node, and where it has no value.

    Node i has the place 3 i + 1. The places on either side of that say where its two branches lead.
    """

    def __init__(self, tree: Tree) -> None:
        asked, links = tree.questions, tree.links
        self.attribute, self.threshold = np.maximum(asked.attribute, 0).repeat(3), asked.threshold.repeat(3)
        self.thresholds = (~np.isnan(asked.threshold)).nonzero()[0]
        nodes = np.arange(len(tree)).repeat(3).reshape(-1, 3)
        nodes[self.thresholds, ::2] = links.child[links.starts[self.thresholds, None] + (0, 1)]
        self.next = 3 * nodes.ravel() + 1

    def down(self, matrix: Floats, cases: Cases) -> Cases:
        if not len(self.thresholds):
            return cases
        flat, (by_attribute, by_row) = matrix.ravel("K"), np.array(matrix.strides) // matrix.itemsize
        places, columns = 3 * cases.nodes + 1, self.attribute * by_attribute
        moving, rows, at = np.arange(len(cases)), cases.rows * by_row, places
        while len(moving):
            for _level in range(STRIDE):
                values, thresholds = flat.take(columns.take(at) + rows), self.threshold.take(at)
                answers = (values > thresholds).view(np.int8) - (values <= thresholds).view(np.int8)
                at = self.next.take(at + answers)
            places[moving], still = at, (answers != 0).nonzero()[0]
            moving, rows, at = moving.take(still), rows.take(still), at.take(still)
        return Cases(cases.rows, places // 3, cases.weights)


def outcomes(tree: Tree, matrix: Floats) -> Floats:
    """Rows x class shares (or the mean). A row with a missing value mixes the leaves that it reaches."""
    return np.concatenate([tree.outcomes[:0], *(_mixed(tree, ended) for ended in endings(tree, matrix))])


def predict(tree: Tree, matrix: Floats) -> Floats:
    """A value of the target for each row: a number, or the code of a class."""
    return np.concatenate([np.empty(0), *(_verdicts(tree, ended) for ended in endings(tree, matrix))])


def _verdicts(tree: Tree, ended: Cases) -> Floats:
    values = np.empty(ended.rows.max() + 1)
    values[ended.rows] = tree.predictions.take(ended.nodes)
    if len(ended) > len(values):
        divided = np.bincount(ended.rows) > 1
        parts = ended.where(divided.take(ended.rows))
        parts = Cases((divided.cumsum() - 1).take(parts.rows), parts.nodes, parts.weights)
        values[divided] = verdicts(_mixed(tree, parts), tree.data)
    return values


def _mixed(tree: Tree, ended: Cases) -> Floats:
    parts = (ended.weights * of_nodes.take(ended.nodes) for of_nodes in tree.outcomes.T)
    return np.array([np.bincount(ended.rows, part) for part in parts], float).T


def with_predictions(tree: Tree, rows: NewRows) -> Iterator[tuple[str, ...]]:
    """A header and the rows as they were given, with one more column. Numbers are not rounded."""
    yield column_names([*rows.header, "prediction"])[0]
    values, places = np.unique(predict(tree, rows.matrix), return_inverse=True)
    labels = [tree.data.target.label(value) for value in values.tolist()]
    for cells, place in zip(rows.cells, places.tolist(), strict=True):
        yield (*cells, labels[place])
