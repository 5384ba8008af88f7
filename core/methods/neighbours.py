"""k nearest neighbours: measure the distance to every training row, keep the k nearest, and let them vote."""

from dataclasses import dataclass
from typing import Literal, Unpack, get_args

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..data import load
from ..data.options import Keywords
from ..lazy import cached_property
from ..maths.measures import TIE
from ..trees.settings import require_one_of
from .distances import MOST_P, Scale, Space, space_of, ties_with
from .fitted import Fitted, Table, require_whole

Vote = Literal["plain", "inverse"]  # one vote each, or 1 / distance
Ties = Literal["first", "all"]  # who takes the last place: the earliest rows, or all that are equally far

MOST_DISTANCES = 250_000  # held at a time, however many rows are asked about
MOST_INDICATORS = 32


@dataclass(frozen=True, eq=False)
class Poll:
    """The facts of one prediction."""

    query: Floats  # one value for each attribute, as it was given
    placed: Floats  # and after filling and scaling
    distances: Floats  # to every training row
    order: Ints  # the training rows, nearest first; equally far ones in the table's order
    votes: Floats  # of the first rows of `order`, which are the neighbours
    outcome: Floats  # each class's share of the vote, or the predicted number

    @property
    def neighbours(self) -> Ints:
        return self.order[: len(self.votes)]


@dataclass(frozen=True, eq=False, repr=False)
class Neighbours(Fitted):
    space: Space
    k: int
    vote: Vote
    ties: Ties

    @cached_property
    def points(self) -> Floats:
        return self.space.place(self.data.matrix)

    def outcomes(self, matrix: Floats, /) -> Floats:
        outcomes = np.empty((matrix.shape[1], max(len(self.data.classes), 1)))
        batch = max(MOST_DISTANCES // len(self.data), 1)
        for start in range(0, len(outcomes), batch):
            asker, row, distance = self._nearest(self.space.place(matrix[:, start : start + batch]))
            outcomes[start : start + batch] = self._tally(asker, row, self._votes(asker, row, distance))
        return outcomes

    def poll(self, query: Floats) -> Poll:
        """`query` has one value for each attribute, like a column of `new_rows(...).matrix`."""
        placed = self.space.place(query[:, None])
        distances = self.space.distance(placed, self.points)
        asker, row, distance = self._nearest(placed)
        votes = np.zeros(len(distances))
        votes[row] = self._votes(asker, row, distance)
        order = ranking(distances)
        order = order[np.argsort(~np.isin(order, row), kind="stable")]
        outcome = self._tally(asker, row, votes[row])[0]
        return Poll(query, placed[:, 0], distances, order, votes[order[: len(row)]], outcome)

    def _nearest(self, queries: Floats) -> tuple[Ints, Ints, Floats]:
        """(query, training row, distance) for each neighbour of each query, by query and then by row."""
        asker, row = np.divmod(np.flatnonzero(self._shortlist(queries)), len(self.data))
        distance = self.space.distance(queries[:, asker], self.points[:, row])
        first = np.searchsorted(asker, np.arange(queries.shape[1]))  # where each query's entries begin
        last_place = distance[np.lexsort((distance, asker))][first + self.k - 1][asker]
        tied = ties_with(distance, last_place)
        nearer = (distance < last_place) & ~tied
        if self.ties == "first":
            tied_before: Ints = np.cumsum(tied) - tied
            places_left = self.k - np.bincount(asker, nearer)
            tied &= tied_before - tied_before[first][asker] < places_left[asker]
        kept = nearer | tied
        return asker[kept], row[kept], distance[kept]

    def _shortlist(self, queries: Floats) -> Bools:
        """Queries x rows: every row that may be a neighbour, and few others.

        For p = 2, |a - b|² = |a|² + |b|² - 2 a·b is one fast product of matrices. It loses digits, so it
        only draws up this list, with a margin.
        """
        margin: Floats | float = 0
        if self.space.p == 2:
            asked, own = self._as_numbers(queries)
            rough = np.vstack([asked, own, np.ones_like(own)]).T @ self._factor
            for a in np.flatnonzero(~self.space.numeric & (self._indicators == 0)):
                rough += queries[a, :, None] != self.points[a]
            margin = 1e-12 * (own[:, None] + self._factor[-1].max())
        else:
            rough = self.space.powered(queries[:, :, None], self.points[:, None])
        listed: Bools = rough <= _at_least_kth(rough, self.k) * (1 + 2 * MOST_P * TIE) + margin
        return listed

    def _as_numbers(self, placed: Floats) -> tuple[Floats, Floats]:
        """The rows a, and |a|². Numbers are measured from their mean, which saves digits.

        A category is √½ on an axis of its own, so that two differ by 1. A missing one is on no axis, but
        counts in |a|², so it differs from all.
        """
        numbers = placed[self.space.numeric] - self._centre
        axes = [placed[a] == np.arange(n)[:, None] for a, n in enumerate(self._indicators) if n]
        return np.vstack([numbers, *(0.5**0.5 * on for on in axes)]), (numbers**2).sum(axis=0) + len(axes) / 2

    @cached_property
    def _indicators(self) -> Ints:
        """The axes of each attribute's categories; none if it has too many."""
        sizes = np.array([len(column.categories or ()) for column in self.data.attributes])
        return np.where(sizes <= MOST_INDICATORS, sizes, 0)

    @cached_property
    def _centre(self) -> Floats:
        centre: Floats = self.points[self.space.numeric].mean(axis=1, keepdims=True)
        return centre

    @cached_property
    def _factor(self) -> Floats:
        """-2 b, 1 and |b|² for the training rows b."""
        rows, squares = self._as_numbers(self.points)
        return np.vstack([-2 * rows, np.ones_like(squares), squares])

    def _votes(self, asker: Ints, row: Ints, distance: Floats) -> Floats:
        """A row's weight multiplies its vote. 1 / 0 has no value: rows at distance 0 decide alone."""
        if self.vote == "plain":
            return self.data.weights[row]
        exact = distance == 0
        has_exact = np.bincount(asker, exact)[asker] > 0
        return self.data.weights[row] * np.where(has_exact, exact, 1 / np.where(exact, 1, distance))

    def _tally(self, asker: Ints, row: Ints, votes: Floats) -> Floats:
        total = np.bincount(asker, votes)
        if self.data.regression:
            return (np.bincount(asker, votes * self.data.target.values[row]) / total)[:, None]
        shares = np.zeros((len(total), len(self.data.classes)))
        np.add.at(shares, (asker, self.data.labels[row]), votes / total[asker])
        return shares


def nearest_neighbours(
    source: Table,
    *,
    k: int = 3,
    p: float = 2,
    scale: Scale = "none",
    vote: Vote = "plain",
    ties: Ties = "first",
    **reading: Unpack[Keywords],
) -> Neighbours:
    """For a class or a number. `p` is 1 for the Manhattan distance and 2 for the Euclidean."""
    data = load(source, **reading)
    require_whole("k", k, 1, len(data))
    require_one_of("vote", vote, get_args(Vote))
    require_one_of("ties", ties, get_args(Ties))
    return Neighbours(data, space_of(data, scale, p), k, vote, ties)


def _at_least_kth(values: Floats, k: int) -> Floats:
    """For each line, its k-th least value or a little more: the k-th least of the minima of some groups."""
    groups = min(values.shape[1], 64 * k)
    whole = values[:, : values.shape[1] // groups * groups]
    minima = whole.reshape(len(values), -1, groups).min(axis=1)
    return np.partition(minima, k - 1)[:, k - 1, None]


def ranking(distances: Floats) -> Ints:
    """From near to far. Rows that tie stay in the table's order."""
    order = np.argsort(distances, kind="stable")
    rising = distances[order]
    level = np.cumsum(np.append(False, ~ties_with(rising[1:], rising[:-1])))
    return order[np.lexsort((order, level))]
