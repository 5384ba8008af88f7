"""A tree that a student builds, one move at a time, in the replay's order: depth first."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..data.dataset import Dataset
from .candidates import Status
from .cases import Cases, branch_out
from .choose import reasons_to_stop
from .contents import Contents, measure_nodes
from .grow import grow
from .questions import NONE, Question, Questions
from .settings import Settings
from .trace import Trace
from .tree import Stop, Tree

Move = Question | None  # None makes a leaf
_NO_LIMITS: dict[str, Any] = {
    "algorithm": "id3",
    "max_depth": 1,
    "min_split": 0,
    "min_leaf": 1,
    "min_gain": 0,
    "min_cv": 0,
    "zero_gain": True,
}


@dataclass(frozen=True)
class Built:
    tree: Tree  # a node that is still to be decided is a leaf for now
    undecided: tuple[int, ...]  # the first is the one in hand
    advice: Trace | None  # a tree of one split on the rows in hand, with every candidate's scores


@dataclass(frozen=True)
class _Node:
    parent: int
    branch: int
    depth: int
    contents: Contents
    question: Move = None
    stop: int = Stop.NOT_STOPPED


def build(data: Dataset, settings: Settings, moves: tuple[Move, ...], finish: bool = False) -> Built:
    """Moves are free of the limits in `settings`. With `finish`, the algorithm decides the other nodes."""
    free = replace(settings, **_NO_LIMITS)
    nodes: list[_Node] = []
    undecided: dict[int, Cases] = {}
    left, waiting = list(reversed(moves)), [(NONE, NONE, 0, Cases.at_root(data.weights))]
    while waiting:
        parent, branch, depth, cases = waiting.pop()
        node = _Node(parent, branch, depth, measure_nodes(data, cases, 1, settings.measure))
        if stop := _nothing_to_decide(data, cases, node.contents, free):
            nodes.append(replace(node, stop=stop))
        elif left:
            question = left.pop()
            parts = _parts(data, cases, question) if question else []
            waiting += [(len(nodes), b, depth + 1, part) for b, part in reversed(parts)]
            nodes.append(replace(node, question=question, stop=Stop.NOT_STOPPED if question else Stop.PRUNED))
        elif finish:
            nodes += _greedy(data, settings, cases, node, len(nodes))
        else:
            undecided[len(nodes)] = cases
            nodes.append(node)
    advice = grow(data, free, undecided[min(undecided)]) if undecided else None
    return Built(_tree(data, nodes), tuple(undecided), advice)


def possible(advice: Trace) -> list[int]:
    """The attributes that can divide the rows in hand."""
    return [c.attribute for c in advice.candidates_at(0) if c.status != Status.CONSTANT]


def _nothing_to_decide(data: Dataset, cases: Cases, contents: Contents, free: Settings) -> int:
    if stop := int(reasons_to_stop(contents, 0, data, free)[0]):
        return stop
    values = data.matrix[:, cases.rows]
    differ = np.fmin.reduce(values, axis=1) < np.fmax.reduce(values, axis=1)
    return Stop.NOT_STOPPED if differ.any() else Stop.NO_ATTRIBUTE


def _parts(data: Dataset, cases: Cases, question: Question) -> list[tuple[int, Cases]]:
    asked = Questions.of([question])
    branches = asked.answers(data.matrix, cases)
    moved, links = branch_out(cases, branches, asked.widths(data))
    return [(int(branch), moved.within(links.child == child)) for child, branch in enumerate(links.branch)]


def _greedy(data: Dataset, settings: Settings, cases: Cases, top: _Node, first: int) -> list[_Node]:
    depth_left = None if settings.max_depth is None else max(settings.max_depth - top.depth, 0)
    tree = grow(data, replace(settings, max_depth=depth_left), cases).grown
    return [
        _Node(
            first + int(tree.parent[node]) if node else top.parent,
            int(tree.branch[node]) if node else top.branch,
            top.depth + int(tree.depth[node]),
            tree.contents.take(np.array([node])),
            tree.questions[node],
            tree.stop[node],
        )
        for node in range(len(tree))
    ]


def _tree(data: Dataset, nodes: list[_Node]) -> Tree:
    parent, branch, depth, stop = np.array([(n.parent, n.branch, n.depth, n.stop) for n in nodes], np.intp).T
    contents, questions = (
        Contents.joined([n.contents for n in nodes]),
        Questions.of([n.question for n in nodes]),
    )
    return Tree(data, parent, branch, depth, contents, questions, stop)
