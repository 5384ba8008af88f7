"""Bagging (Breiman 1996) and random forests (Breiman 2001).

    bootstrap sample   as many rows as the table has, drawn with replacement
    out of bag         the rows that a sample leaves out: about 37%, and unseen by that sample's tree
    bagging            an unpruned CART tree on each of many samples, and a vote
    random forest      the same, but each node chooses among a few attributes that are drawn for it

Only the trees are kept. A member's sample and its full trace follow from its seed.
"""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, Unpack

import numpy as np

from ..arrays import Floats, Ints
from ..data import Dataset, load
from ..data.options import Keywords
from ..lazy import cached_property
from ..text import InputError, _
from ..trees.cases import Cases
from ..trees.grow import grow, grow_together
from ..trees.predict import predict
from ..trees.settings import Settings, require_one_of, settings_for
from ..trees.trace import Trace
from ..trees.tree import Tree, verdicts
from .evaluation import Progress
from .fitted import Fitted, Table, require_whole
from .scores import Scores

Vote = Literal["plain", "weighted"]

MOST_TREES = 1000
MOST_DRAWS = 20_000_000  # rows x trees
TOGETHER = 100_000  # the `_bulk` of the trees that grow side by side.


@dataclass(frozen=True, eq=False)
class Member:
    seed: int
    tree: Tree

    @property
    def draws(self) -> Ints:
        return bootstrap(len(self.tree.data), self.seed)

    @property
    def times_drawn(self) -> Ints:
        return np.bincount(self.draws, minlength=len(self.tree.data))

    def out_of_bag(self) -> Scores:
        """The tree's predictions for the rows that it has not seen."""
        return self._out_of_bag

    @cached_property
    def _out_of_bag(self) -> Scores:
        data, rows = self.tree.data, np.flatnonzero(self.times_drawn == 0)
        return Scores(data, rows, predict(self.tree, data.matrix.take(rows, axis=1)))


@dataclass(frozen=True, eq=False, repr=False)
class Forest(Fitted):
    settings: Settings  # of every member, but for its seed
    members: tuple[Member, ...]
    vote: Vote = "plain"

    def outcomes(self, matrix: Floats) -> Floats:
        """Each class's share of the votes, or the mean of the trees' numbers."""
        totals = np.zeros((matrix.shape[1], len(self.data.classes) or 1))
        for member, say in zip(self.members, self.says.tolist(), strict=True):
            totals += say * ballots(predict(member.tree, matrix), self.data)
        shares: Floats = totals / self.says.sum()
        return shares

    @cached_property
    def says(self) -> Floats:
        """What each tree's vote counts: 1, or in a weighted vote its accuracy (unless all of those are 0)."""
        weighted = self.vote == "weighted" and self.accuracies.any()
        return self.accuracies if weighted else np.ones(len(self.members))

    @cached_property
    def accuracies(self) -> Floats:
        """Of each tree on its out-of-bag rows; 0 if it has none."""
        tested = (member.out_of_bag() for member in self.members)
        return np.array([scores.accuracy().value if scores.n else 0.0 for scores in tested])

    def out_of_bag(self) -> Scores:
        """The plain vote on each row, among the trees that have not seen it."""
        return deque(self._out_of_bag_votes(), maxlen=1).pop()

    def _out_of_bag_votes(self) -> Iterator[Scores]:
        """After each tree in turn."""
        data = self.data
        totals, voters = np.zeros((len(data), len(data.classes) or 1)), np.zeros(len(data))
        for member in self.members:
            own = member.out_of_bag()
            totals[own.rows] += ballots(own.predicted, data)
            voters[own.rows] += 1
            rows = np.flatnonzero(voters)
            yield Scores(data, rows, verdicts(totals[rows] / voters[rows, None], data))

    @cached_property
    def out_of_bag_errors(self) -> Floats:
        """For 1, 2, ... trees: the share of wrong votes, or the RMSE. NaN until some row is out of bag."""
        return np.array([scores_error(scores) for scores in self._out_of_bag_votes()])

    def first(self, trees: int) -> "Forest":
        return replace(self, members=self.members[:trees])

    def trace(self, member: int) -> Trace:
        """One tree grown again, with all its working. Its table is its sample, weighted by the draws."""
        seed, times = self.members[member].seed, self.members[member].times_drawn
        sample = replace(self.data, weights=self.data.weights * times).take(np.flatnonzero(times))
        return grow(sample, replace(self.settings, seed=seed))


def random_forest(
    source: Table,
    *,
    trees: int = 100,
    attributes_per_node: int | None = None,
    vote: Vote = "plain",
    criterion: str | None = None,
    max_depth: int | None = None,
    seed: int = 0,
    progress: Progress | None = None,
    **reading: Unpack[Keywords],
) -> Forest:
    """By default each node draws the square root of the number of attributes, rounded down."""
    data = load(source, **reading)
    _check(data, trees, vote, seed)
    draw = usual_draw(data) if attributes_per_node is None else attributes_per_node
    require_whole("attributes_per_node", draw, 1, max(1, len(data.attributes)))
    settings = settings_for(data, "cart", criterion=criterion, max_depth=max_depth, seed=seed)
    if draw < len(data.attributes):
        settings = replace(settings, attributes_per_node=draw)
    seeds: list[int] = np.random.default_rng(seed).integers(2**31, size=trees).tolist()
    return Forest(data, settings, tuple(_members(data, settings, seeds, progress)), vote)


def bagging(
    source: Table,
    *,
    trees: int = 100,
    vote: Vote = "plain",
    criterion: str | None = None,
    max_depth: int | None = None,
    seed: int = 0,
    progress: Progress | None = None,
    **reading: Unpack[Keywords],
) -> Forest:
    """A forest whose nodes may all choose among all the attributes."""
    data = load(source, **reading)
    return random_forest(
        data,
        trees=trees,
        attributes_per_node=max(1, len(data.attributes)),
        vote=vote,
        criterion=criterion,
        max_depth=max_depth,
        seed=seed,
        progress=progress,
    )


def bootstrap(rows: int, seed: int) -> Ints:
    """The rows in the order drawn. Each is equally likely, and brings its whole weight every time."""
    return np.random.default_rng([seed, rows]).integers(rows, size=rows, dtype=np.intp)


def usual_draw(data: Dataset) -> int:
    return max(1, math.isqrt(len(data.attributes)))


def scores_error(scores: Scores) -> float:
    if not scores.n:
        return math.nan
    return scores.rmse().value if scores.data.regression else 1 - scores.accuracy().value


def ballots(predicted: Floats, data: Dataset) -> Floats:
    """Rows x classes, with a 1 for the class predicted; or the numbers, as one column."""
    if data.regression:
        return predicted[:, None]
    marked: Floats = (predicted[:, None] == np.arange(len(data.classes))).astype(float)
    return marked


def _members(
    data: Dataset, settings: Settings, seeds: list[int], progress: Progress | None
) -> Iterator[Member]:
    rows = len(data)
    together = max(1, TOGETHER // _bulk(data))
    for first in range(0, len(seeds), together):
        some = seeds[first : first + together]
        times = [np.bincount(bootstrap(rows, seed), minlength=rows) for seed in some]
        roots = [Cases.at_root(data.weights * drawn) for drawn in times]
        yield from map(Member, some, grow_together(data, settings, roots, some))
        if progress:
            progress(first + len(some), len(seeds))


def _bulk(data: Dataset) -> int:
    """Roughly what one tree takes, in rows of a narrow table. A row with gaps becomes many cases."""
    return len(data) + data.matrix.size // 100 + 10 * int(np.isnan(data.matrix).sum())


def _check(data: Dataset, trees: int, vote: Vote, seed: int) -> None:
    require_whole("trees", trees, 1, MOST_TREES)
    require_whole("seed", seed, 0, 2**32)
    require_one_of("vote", vote, ("plain",) if data.regression else ("plain", "weighted"))
    if trees * len(data) > MOST_DRAWS:
        raise InputError(
            _(
                "A table of {rows} rows allows up to {most} trees. Ask for fewer trees, or use fewer rows.",
                rows=f"{len(data):,}",
                most=MOST_DRAWS // len(data),
            )
        )
