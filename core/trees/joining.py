"""The levels that growing made, joined into one tree and its trace."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from ..data.dataset import Dataset
from .candidates import Candidates, Status
from .cases import Cases, Links
from .contents import Contents
from .midpoints import centred
from .questions import NONE, Questions, Subsets
from .settings import Settings
from .trace import Trace
from .tree import Tree


@dataclass(frozen=True)
class Grown:
    """The record of one level. The last three fields count only its `scored` nodes."""

    trees: Ints
    contents: Contents
    stop: Ints
    scored: Ints
    questions: Questions
    above: Floats  # the value above each threshold
    links: Links


def tree_of(data: Dataset, settings: Settings, levels: Sequence[Grown]) -> Tree:
    """The nodes of all the levels, numbered level by level."""
    sizes, scored = [len(level.contents) for level in levels], _scored_nodes(levels)
    parents = [nodes[level.links.parent] for nodes, level in zip(scored, levels, strict=True)]
    roots = np.full(sizes[0], NONE)
    return Tree(
        data,
        parent=np.concatenate([roots, *parents]),
        branch=np.concatenate([roots, *(level.links.branch for level in levels)]),
        depth=np.repeat(np.arange(len(levels)), sizes),
        contents=Contents.joined([level.contents for level in levels]),
        questions=centred(*_questions(levels, len(data.attributes)), data, settings),
        stop=np.concatenate([level.stop for level in levels]),
    )


def _scored_nodes(levels: Sequence[Grown]) -> list[Ints]:
    firsts = np.cumsum([0, *(len(level.contents) for level in levels)])
    return [first + level.scored for first, level in zip(firsts, levels, strict=False)]


def _questions(levels: Sequence[Grown], attributes: int) -> tuple[Questions, Floats]:
    """One for each node. Each level numbers its subsets from 0, with an id for each of its candidates."""
    nodes = sum(len(level.contents) for level in levels)
    (attribute, subset), (below, above) = np.full((2, nodes), NONE), np.full((2, nodes), np.nan)
    subsets, ids = [], 0
    for scored, level in zip(_scored_nodes(levels), levels, strict=True):
        asked = level.questions
        attribute[scored], below[scored], above[scored] = asked.attribute, asked.threshold, level.above
        subset[scored] = np.where(asked.subset == NONE, NONE, asked.subset + ids)
        subsets.append(asked.subsets.shifted(ids))
        ids += len(scored) * attributes
    return Questions(attribute, below, subset, Subsets.joined(subsets)), above


def trace_of(
    data: Dataset, settings: Settings, root: Cases, levels: Sequence[Grown], candidates: Candidates
) -> Trace:
    """The levels joined into one tree, numbered depth first."""
    tree, order = tree_of(data, settings, levels).depth_first()
    rows = np.full(len(tree), NONE)
    rows[np.concatenate(_scored_nodes(levels))] = np.arange(len(candidates.gain))
    _mark_used(tree, candidates, rows[order])
    return Trace(settings, root, grown=tree, candidates=candidates, candidate_rows=rows[order], tree=tree)


def _mark_used(tree: Tree, candidates: Candidates, rows: Ints) -> None:
    """Below a multiway split its attribute has one value, so a textbook strikes it off the list."""
    asked, multiway = tree.questions, tree.questions.multiway
    for attribute in set(asked.attribute[multiway].tolist()):
        tops = np.flatnonzero(multiway & (asked.attribute == attribute))
        entered = np.bincount(tops + 1, minlength=len(tree) + 1)
        below = np.cumsum(entered - np.bincount(tree.ends[tops], minlength=len(tree) + 1))[:-1] > 0
        candidates.status[rows[below & (rows != NONE)], attribute] = Status.USED
