"""A hierarchy as it is shown: its dendrogram, its map and its table of distances."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from ...data.dataset import Dataset
from ...lazy import cached_property
from ...maths import numbers
from ...methods.hierarchy import Cluster, Hierarchy, Linkage, linked
from ...text import Words, _
from ..charts import Area, Axis, Chart, Label, Line, Mark, Tone
from ..frames import Cell, Panel, Row, Table, Working
from .clusters import cluster_map
from .distances import TRUSTED, distance_worked, row_name
from .row_views import more_row

MOST_CLUSTERS = 8  # in a table of distances
MOST_NAMED = 3
MOST_TICKS = 24


@dataclass(frozen=True)
class Views:
    run: Hierarchy

    @property
    def data(self) -> Dataset:
        return self.run.data

    def name(self, cluster: Cluster) -> str:
        """#7 for a row alone, {2,5} for a few, and {2,5,+4} for more. A row is in one cluster at a time."""
        shown = [str(self.data.row_numbers[row]) for row in sorted(cluster)[:MOST_CLUSTERS]]
        if len(cluster) > MOST_NAMED and len(self.data) > MOST_CLUSTERS:
            shown[2:] = [f"+{len(cluster) - 2}"]
        return f"#{shown[0]}" if len(cluster) == 1 else "{" + ",".join(shown) + "}"

    def clusters_after(self, joins: int) -> list[Cluster]:
        """Where the lowest so many joins stand."""
        clusters: dict[int, Cluster] = {row: (row,) for row in range(len(self.data))}
        for join in self.run.joins[:joins]:
            del clusters[max(min(join.first), min(join.second))]
            clusters[join.rows[0]] = join.rows
        return list(clusters.values())

    def colours(self, clusters: Sequence[Cluster], lone: bool = False) -> list[int | None]:
        """One for each row, from its cluster's place in the list. A row alone has one only if `lone`."""
        colours: list[int | None] = [None] * len(self.data)
        for place, cluster in enumerate(clusters):
            for row in cluster if lone or len(cluster) > 1 else ():
                colours[row] = place if lone else cluster[0]
        return colours

    def map(self, colours: Sequence[int | None], ringed: Collection[int] = ()) -> tuple[Panel, ...]:
        """None for a table of categories."""
        run = self.run
        if not run.space.numeric.any():
            return ()
        return (cluster_map(run.data, run.space, run.points, colours, ringed=set(ringed)),)

    def dendrogram(
        self,
        shown: range,
        current: int | None = None,
        colours: Sequence[int | None] = (),
        cut: float | None = None,
    ) -> Panel:
        """The joins in `shown`. Those below a cut take their rows' colours."""
        run, marks = self.run, list[Mark]()
        for cluster in self.clusters_after(shown.start):  # those still to be split, as tall as they are wide
            if len(cluster) > 1:
                xs, height = [self._places[row] for row in cluster], self._heights[cluster]
                marks.append(Area(min(xs) - 0.3, 0, max(xs) + 0.3, height, cluster[0]))
        for index in shown:
            join, (left, right) = run.joins[index], self._forks[index]
            tone: Tone = "current" if index == current else "plain"
            colour = colours[join.rows[0]] if colours and len({colours[r] for r in join.rows}) == 1 else None
            marks.append(Line((left, (left[0], join.height), (right[0], join.height), right), colour, tone))
            if index == current:
                marks.append(
                    Label((left[0] + right[0]) / 2, join.height, numbers.short(join.height), "current")
                )
        n, top = len(self.data), 1.15 * max(join.height for join in run.joins) or 1
        if cut is not None:
            marks.append(Line(((-0.5, cut), (n - 0.5, cut)), tone="current", dashed=True))
        ticks = tuple((float(x), str(self.data.row_numbers[row])) for x, row in enumerate(run.order))
        across = Axis(_("Rows"), -0.5, n - 0.5, ticks if n <= MOST_TICKS else ())
        up = Axis(_("Diameter") if run.method == "divisive" else _("Distance"), 0, top)
        return Panel("", (Chart(_("The dendrogram"), across, up, tuple(marks), aspect=2.8),))

    @cached_property
    def _places(self) -> dict[int, float]:
        return {row: float(x) for x, row in enumerate(self.run.order)}

    @cached_property
    def _heights(self) -> dict[Cluster, float]:
        return {join.rows: join.height for join in self.run.joins}

    @cached_property
    def _forks(self) -> list[list[tuple[float, float]]]:
        """For each join, the tops of its two branches."""
        tops = {row: (x, 0.0) for row, x in self._places.items()}
        forks = []
        for join in self.run.joins:
            forks.append([tops.pop(min(join.first)), tops.pop(min(join.second))])
            tops[join.rows[0]] = (forks[-1][0][0] + forks[-1][1][0]) / 2, join.height
        return forks

    def around(self, clusters: Sequence[Cluster], wanted: Sequence[Cluster]) -> list[Cluster]:
        """As many as fit a table: the wanted ones, and those nearest to the first of them."""
        away = self.run.distances[list(wanted[0])].min(axis=0)
        nearest = sorted(clusters, key=lambda cluster: (cluster not in wanted, away[list(cluster)].min()))
        return sorted(nearest[:MOST_CLUSTERS])

    def table(
        self,
        clusters: Sequence[Cluster],
        in_all: int,
        linkage: Linkage = "single",
        current: Collection[Cluster] = (),
        pair: Collection[Cluster] = (),
    ) -> Panel:
        """The distance between the `pair` is marked. A row of single rows opens into its working."""
        rows = []
        for cluster in clusters:
            cells = [Cell(self.name(cluster), strong=True)]
            for other in clusters:
                digits = numbers.fixed(linked(self.run.distances, cluster, other, linkage))
                marked = cluster in pair and other in pair
                cells.append(Cell("–") if other == cluster else Cell(digits, strong=marked))
            opens = self._working(cluster, clusters) if all(len(c) == 1 for c in clusters) else None
            tags = tuple(f"r{row}" for row in cluster[:MOST_TICKS])
            rows.append(
                Row(tuple(cells), "current" if cluster in current else "plain", tags=tags, opens=opens)
            )
        header: tuple[Words, ...] = ("", *map(self.name, clusters))
        rows += more_row(in_all - len(clusters), len(header))
        focus = 1 + clusters.index(min(pair)) if pair else None
        return Panel(_("Distances"), (Table(header, tuple(rows), frozenset(range(len(header))), focus),))

    def plain_table(self) -> Table:
        """All the distances and nothing else, for an exercise."""
        names = [self.name((row,)) for row in range(len(self.data))]
        rows = (
            Row((Cell(name, strong=True), *(Cell(numbers.count(d, TRUSTED)) for d in line)))
            for name, line in zip(names, self.run.distances.tolist(), strict=True)
        )
        return Table(("", *names), tuple(rows), frozenset(range(len(names) + 1)))

    def between(self, first: int, second: int) -> Working:
        run, names = self.run, (self.name((first,)), self.name((second,)))
        return Working((distance_worked(run.space, run.points[:, first], run.points[:, second], *names),))

    def farthest(self, cluster: Cluster) -> tuple[int, int]:
        first, second = np.triu_indices(len(cluster), 1)
        rows = np.array(cluster)
        at = self.run.distances[rows[first], rows[second]].argmax()
        return cluster[first[at]], cluster[second[at]]

    def _working(self, cluster: Cluster, others: Sequence[Cluster]) -> Panel:
        lines = [self.between(cluster[0], other[0]).equations[0] for other in others if other != cluster]
        return Panel(
            _("Working for row {row}", row=row_name(self.data, cluster[0])), (Working(tuple(lines)),)
        )
