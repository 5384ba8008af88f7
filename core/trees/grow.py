"""Growing a tree: measure, stop?, score each attribute, choose, split.

A textbook does this for one node and then calls itself on each branch. Here each step is done for all
the nodes of a level at once. The tree is the same, and no depth is too deep.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..arrays import Ints
from ..data.dataset import Dataset
from .candidates import Candidates, Status
from .cases import Cases, Links, branch_out
from .choose import choose, reasons_to_stop
from .contents import measure_nodes
from .joining import Grown, trace_of, tree_of
from .questions import NONE, Questions
from .search.level import Level
from .search.score import score_attributes
from .settings import Settings
from .trace import Trace
from .tree import Stop, Tree


def grow(data: Dataset, settings: Settings, cases: Cases | None = None) -> Trace:
    """`cases` are the rows at the root, if not the table's own: a bootstrap sample, say."""
    root = Cases.at_root(data.weights) if cases is None else cases
    levels, candidates = zip(*_levels(data, settings, root, [settings.seed]), strict=True)
    return trace_of(data, settings, root, levels, Candidates.joined(list(candidates)))


def grow_together(data: Dataset, settings: Settings, roots: list[Cases], seeds: list[int]) -> list[Tree]:
    """The trees that `grow` gives for each root and seed, without the losing candidates.

    A level takes some time however few rows it has, so trees grow faster side by side, sharing their levels.
    """
    cases = Cases.joined([replace(root, nodes=root.nodes + tree) for tree, root in enumerate(roots)])
    levels = [level for level, _candidates in _levels(data, settings, cases, seeds)]
    nodes, trees = tree_of(data, settings, levels), np.concatenate([level.trees for level in levels])
    return [nodes.take(np.flatnonzero(trees == tree)).depth_first()[0] for tree in range(len(roots))]


def _levels(
    data: Dataset, settings: Settings, cases: Cases, seeds: list[int]
) -> Iterator[tuple[Grown, Candidates]]:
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

        yield Grown(trees, contents, stop, scored.nonzero()[0], questions, above, links), candidates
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
