"""Growing a tree: measure, stop?, score each attribute, choose, split.

A textbook does this for one node and then calls itself on each branch. Here each step is done for all
the nodes of a level at once. The tree is the same, and no depth is too deep.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats, Ints
from ..data.dataset import Dataset
from .candidates import Candidates, Status
from .cases import Cases, Links, branch_out
from .choose import choose, reasons_to_stop
from .contents import Contents, measure_nodes
from .midpoints import centred
from .questions import NONE, Questions, Subsets
from .search.level import Level
from .search.score import score_attributes
from .settings import Settings
from .trace import Trace
from .tree import Stop, Tree


def grow(data: Dataset, settings: Settings, cases: Cases | None = None) -> Trace:
    """`cases` are the rows at the root, if not the table's own: a bootstrap sample, say."""
    root = Cases.at_root(data.weights) if cases is None else cases
    levels, candidates = zip(*_levels(data, settings, root, [settings.seed]), strict=True)
    return _trace(data, settings, root, levels, Candidates.joined(list(candidates)))


def grow_together(data: Dataset, settings: Settings, roots: list[Cases], seeds: list[int]) -> list[Tree]:
    """The trees that `grow` gives for each root and seed, without the losing candidates.

    A level takes some time however few rows it has, so trees grow faster side by side, sharing their levels.
    """
    cases = Cases.joined([replace(root, nodes=root.nodes + tree) for tree, root in enumerate(roots)])
    levels = [level for level, _candidates in _levels(data, settings, cases, seeds)]
    nodes, trees = _joined(data, settings, levels), np.concatenate([level.trees for level in levels])
    return [nodes.take(np.flatnonzero(trees == tree)).depth_first()[0] for tree in range(len(roots))]


def _levels(
    data: Dataset, settings: Settings, cases: Cases, seeds: list[int]
) -> Iterator[tuple["_Grown", Candidates]]:
    """There is a root for each seed."""
    randoms = [np.random.default_rng(seed) for seed in seeds] if settings.attributes_per_node else []
    trees, depth = np.arange(len(seeds)), 0  # the tree that each node of the level belongs to
    while len(trees):
        contents = measure_nodes(data, cases, len(trees), settings.measure)
        stop = reasons_to_stop(contents, depth, data, settings)
        scored = stop == Stop.NOT_STOPPED.value
        level = Level(data, settings, cases, contents).part(scored)

        candidates = _score_a_draw(level, randoms, trees[scored]) if randoms else score_attributes(level)
        attribute, stop[scored] = choose(candidates)
        questions, above = candidates.splits(np.arange(len(level)), attribute)
        cases, links = _split(level, questions)

        yield _Grown(trees, contents, stop, scored.nonzero()[0], questions, above, links), candidates
        trees, depth = trees[scored][links.parent], depth + 1


def _split(level: Level, questions: Questions) -> tuple[Cases, Links]:
    cases = level.cases.where((questions.attribute != NONE).take(level.cases.nodes))
    return branch_out(cases, questions.answers(level.data.matrix, cases), questions.widths(level.data))


def _score_a_draw(level: Level, randoms: list["np.random.Generator"], trees: Ints) -> Candidates:
    """Each node is offered a few attributes. One that can use none of them is offered a few more."""
    attributes = len(level.data.attributes)
    nodes = np.bincount(trees, minlength=len(randoms))
    lots = np.concatenate([random.random((n, attributes)) for random, n in zip(randoms, nodes, strict=True)])
    draw = min(level.settings.attributes_per_node or attributes, attributes)
    if draw == attributes:
        return score_attributes(level)
    highest_drawn = np.sort(lots, axis=1)[:, draw - 1]  # the lowest lots are drawn
    candidates = score_attributes(level, lots <= highest_drawn[:, None])
    stuck = ~(candidates.status == Status.VALID).any(axis=1)
    if not stuck.any():
        return candidates
    usable = score_attributes(level.part(stuck)).status == Status.VALID
    highest_drawn[stuck] = np.where(usable, lots[stuck], 1).min(axis=1)
    return score_attributes(level, lots <= highest_drawn[:, None])


@dataclass(frozen=True)
class _Grown:
    """The record of one level. The last three fields count only its `scored` nodes."""

    trees: Ints
    contents: Contents
    stop: Ints
    scored: Ints
    questions: Questions
    above: Floats  # the value above each threshold
    links: Links


def _joined(data: Dataset, settings: Settings, levels: Sequence[_Grown]) -> Tree:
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


def _scored_nodes(levels: Sequence[_Grown]) -> list[Ints]:
    firsts = np.cumsum([0, *(len(level.contents) for level in levels)])
    return [first + level.scored for first, level in zip(firsts, levels, strict=False)]


def _questions(levels: Sequence[_Grown], attributes: int) -> tuple[Questions, Floats]:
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


def _trace(
    data: Dataset, settings: Settings, root: Cases, levels: Sequence[_Grown], candidates: Candidates
) -> Trace:
    """The levels joined into one tree, numbered depth first."""
    tree, order = _joined(data, settings, levels).depth_first()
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
