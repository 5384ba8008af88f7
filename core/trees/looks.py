"""A close look at one node, for a lesson or an exercise: its rows as groups, and its worked arithmetic.

`cases` are the node's rows, as `Trace.cases_at` gives them.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..data.dataset import Column, Dataset
from ..maths.measures import Group
from ..maths.notation import Notation
from ..maths.numbers import plain, significant
from ..maths.working import SplitWorking
from ..text import Words
from .candidates import denoised
from .cases import MISSING, Cases
from .contents import measure_nodes
from .midpoints import midpoints
from .questions import Question, Questions
from .search.level import Level
from .search.lineup import Liner
from .search.ranks import ranks_of
from .search.thresholds import sweep
from .settings import Settings


def group_of(data: Dataset, cases: Cases, name: Words = "S", tag: str = "S") -> Group:
    if data.regression:
        return Group(name, tuple(cases.weights.tolist()), tuple(data.target.values[cases.rows].tolist()), tag)
    counts = np.bincount(data.labels[cases.rows], cases.weights, len(data.classes))
    return Group(name, tuple(counts.tolist()), tag=tag)


def branches_of(data: Dataset, cases: Cases, question: Question) -> Ints:
    """The branch that each case takes, or MISSING."""
    return Questions.of([question]).answers(data.matrix, cases)


def branch_tag(branch: int) -> str:
    return "missing" if branch == MISSING else f"b{branch}"


def split_working(
    data: Dataset,
    cases: Cases,
    question: Question,
    settings: Settings,
    notation: Notation | None = None,
    cuts: int = 0,
    prefix: str = "",
) -> SplitWorking:
    """Branches with no rows are left out."""
    branches = branches_of(data, cases, question)
    order = np.argsort(branches, kind="stable")
    taken, starts = np.unique(branches[order], return_index=True)
    groups = {}
    for branch, some in zip(taken.tolist(), np.split(order, starts[1:]), strict=True):
        name = "?" if branch == MISSING else branch_label(data, question, branch)
        part = Cases(cases.rows[some], cases.nodes[some], cases.weights[some])
        groups[branch] = group_of(data, part, name, prefix + branch_tag(branch))
    missing, name = groups.pop(MISSING, None), data.attributes[question.attribute].name
    return SplitWorking(
        name, tuple(groups.values()), settings.measure, notation or Notation(), missing, cuts, prefix
    )


def branch_label(data: Dataset, question: Question, branch: int) -> str:
    """Sunny; ≤ 2.45; {Sunny, Rainy}."""
    column = data.attributes[question.attribute]
    if question.threshold is not None:
        return f"{'≤>'[branch]} {threshold_label(data, question.attribute, question.threshold)}"
    return subset_label(column, question.subsets[branch]) if question.subsets else column.label(branch)


def subset_label(column: Column, codes: tuple[int, ...]) -> str:
    labels = [column.label(code) for code in codes]
    return labels[0] if len(labels) == 1 else "{" + ", ".join(labels) + "}"


def threshold_label(data: Dataset, attribute: int, threshold: float) -> str:
    """Seven digits, or as many more as it takes for every row of the table to stay on its side."""
    values = ranks_of(data).distinct(attribute)
    side = np.searchsorted(values, threshold, "right")
    labels = (significant(threshold, digits) for digits in range(7, 13))
    return next((t for t in labels if np.searchsorted(values, float(t), "right") == side), plain(threshold))


@dataclass(frozen=True)
class Cuts:
    """Every cut of a numeric attribute at a node, ascending."""

    low: Floats  # the values on either side
    high: Floats
    thresholds: Floats
    remainders: Floats
    gains: Floats  # in C4.5, before the charge
    allowed: Bools  # both sides are large enough

    def place_of(self, threshold: float) -> int:
        return int(np.searchsorted(self.high, threshold, "right"))


def every_cut(data: Dataset, cases: Cases, attribute: int, settings: Settings) -> Cuts:
    level = Level(data, settings, cases, measure_nodes(data, cases, 1, settings.measure))
    block = np.array([[attribute]])
    swept = sweep(Liner(level), block)
    at = np.flatnonzero(swept.is_cut[0])
    low, high = (level.table.value(block[0], swept.line.ranks[0, at + step]) for step in (0, 1))
    unit = level.contents.sd[0] ** settings.measure.power
    remainders = denoised(swept.mass[0, at] / swept.known[0, 0]) * unit
    gains = denoised((swept.known_mass[0, 0] - swept.mass[0, at]) / level.contents.n[0]) * unit
    return Cuts(low, high, midpoints(low, high), remainders, gains, swept.allowed[0, at])
