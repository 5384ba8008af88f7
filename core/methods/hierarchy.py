"""Hierarchical clustering, from the table of distances between all rows. Row weights play no part.

Agglomerative: each row starts alone, and the two closest clusters merge until one is left.
Divisive (Kaufman and Rousseeuw's DIANA): all rows start together, and the widest cluster sheds a splinter
group until each row is alone. In both, a tie goes to the earliest rows.
"""

from dataclasses import dataclass
from typing import Literal, Unpack, get_args

import numpy as np

from ..arrays import Floats, Ints
from ..data import Dataset, load
from ..data.options import Keywords
from ..lazy import cached_property
from ..text import InputError, _
from ..trees.settings import require_one_of
from .clusters import to_cluster
from .distances import Scale, Space, space_of, ties_with
from .fitted import Table, require_whole

Linkage = Literal["single", "complete", "average"]
Method = Literal[Linkage, "divisive"]
Cluster = tuple[int, ...]  # its rows

MOST_ROWS = 500


@dataclass(frozen=True)
class Join:
    """One fork of the dendrogram: a merge, or a split if it is read downwards."""

    first: Cluster  # in a split, the rows that stay
    second: Cluster  # in a split, the splinter group, in the order in which its rows left
    height: float  # the distance between the two; in a split, the diameter of both together
    tied: bool  # another choice was as good

    @property
    def rows(self) -> Cluster:
        return tuple(sorted(self.first + self.second))


@dataclass(frozen=True, eq=False, repr=False)
class Hierarchy:
    data: Dataset  # its attributes are the columns that were clustered
    space: Space
    points: Floats  # the rows, filled and scaled, as attributes x rows
    distances: Floats  # rows x rows
    method: Method
    joins: tuple[Join, ...]  # lowest first, so a divisive run made them from the last to the first

    def cut(self, clusters: int) -> Ints:
        """Each row's cluster, from 0 in order of first appearance, where the dendrogram has so many."""
        require_whole("clusters", clusters, 1, len(self.data))
        earliest = np.arange(len(self.data))
        for join in self.joins[: len(self.data) - clusters]:
            earliest[list(join.rows)] = join.rows[0]
        return np.unique(earliest, return_inverse=True)[1]

    @cached_property
    def order(self) -> Cluster:
        """The rows from left to right, such that no lines of the dendrogram cross."""
        lined_up = {row: [row] for row in range(len(self.data))}
        for join in self.joins:
            left, right = sorted((min(join.first), min(join.second)))
            lined_up[left] += lined_up.pop(right)
        return tuple(lined_up[0])

    def __repr__(self) -> str:
        return f"<Hierarchy ({self.method}) of {len(self.data)} rows>"


def hierarchical(
    source: Table,
    *,
    method: Method = "average",
    p: float = 2,
    scale: Scale = "none",
    numbers_only: bool = False,
    with_target: bool = True,
    **reading: Unpack[Keywords],
) -> Hierarchy:
    """`method` is a linkage to merge by, or "divisive". `p` is 1 for Manhattan and 2 for Euclidean."""
    require_one_of("method", method, get_args(Method))
    data = to_cluster(load(source, **reading), not numbers_only, with_target)
    if len(data) < 2:
        raise InputError(_("Clustering needs at least two rows. Add some."))
    if len(data) > MOST_ROWS:
        raise InputError(
            _(
                "{n} rows would need a table of {pairs} distances. Use a sample of up to {most} rows.",
                n=f"{len(data):,}",
                pairs=f"{len(data) * (len(data) - 1) // 2:,}",
                most=MOST_ROWS,
            )
        )
    space = space_of(data, scale, p)
    points = space.place(data.matrix)
    distances = space.distance(points[:, :, None], points[:, None])
    np.fill_diagonal(distances, 0)  # a missing category does not match even itself
    joins = splits(distances)[::-1] if method == "divisive" else merges(distances, method)
    return Hierarchy(data, space, points, distances, method, tuple(joins))


def linked(distances: Floats, first: Cluster, second: Cluster, linkage: Linkage) -> float:
    """The distance between two clusters: the least, the greatest or the mean of those between their rows."""
    pairs = distances[np.ix_(first, second)]
    return float(
        pairs.min() if linkage == "single" else pairs.max() if linkage == "complete" else pairs.mean()
    )


def merges(distances: Floats, linkage: Linkage) -> list[Join]:
    """A cluster has the line of its earliest row in `table`. A new line follows from the two old ones."""
    table, joins = distances.copy(), []
    np.fill_diagonal(table, np.inf)
    clusters: dict[int, Cluster] = {row: (row,) for row in range(len(table))}
    while len(clusters) > 1:
        least = table.min(axis=1)
        closest = ties_with(least, least.min())
        a = int(closest.argmax())
        b = int(ties_with(table[a], least[a]).argmax())
        join = Join(clusters[a], clusters.pop(b), float(table[a, b]), int(closest.sum()) > 2)
        if linkage == "average":
            line = (len(join.first) * table[a] + len(join.second) * table[b]) / len(join.rows)
        else:
            line = np.minimum(table[a], table[b]) if linkage == "single" else np.maximum(table[a], table[b])
        table[a] = table[:, a] = line
        table[b] = table[:, b] = table[a, a] = np.inf
        clusters[a] = join.rows
        joins.append(join)
    return joins


def splits(distances: Floats) -> list[Join]:
    everything = tuple(range(len(distances)))
    widths, joins = {everything: float(distances.max())}, []
    while widths:
        clusters = sorted(widths)
        widest = ties_with(np.array([widths[cluster] for cluster in clusters]), max(widths.values()))
        cluster = clusters[widest.argmax()]
        rest, splinter = list(cluster), list[int]()
        while len(rest) > 1 and (leaver := next_to_leave(distances, rest, splinter)) is not None:
            rest.remove(leaver)
            splinter.append(leaver)
        joins.append(Join(tuple(rest), tuple(splinter), widths.pop(cluster), int(widest.sum()) > 1))
        for part in (rest, sorted(splinter)):
            if len(part) > 1:
                widths[tuple(part)] = float(distances[np.ix_(part, part)].max())
    return joins


def mean_distances(distances: Floats, rest: list[int], splinter: list[int]) -> tuple[Floats, Floats]:
    """For each of the `rest`: its mean distance to the others of them, and to the splinter group."""
    lines = distances[rest]
    return lines[:, rest].sum(axis=1) / (len(rest) - 1), lines[:, splinter].sum(axis=1) / (len(splinter) or 1)


def next_to_leave(distances: Floats, rest: list[int], splinter: list[int]) -> int | None:
    """First the row farthest from the others; then the one that most prefers the splinter group, if any."""
    to_rest, to_splinter = mean_distances(distances, rest, splinter)
    pull = np.where(ties_with(to_rest, to_splinter), 0, to_rest - to_splinter)
    if splinter and pull.max() <= 0:
        return None
    return rest[ties_with(pull, pull.max()).argmax()]
