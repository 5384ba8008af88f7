"""What merging and splitting share: the table of distances at the start, and the cut at the end."""

import math
from abc import abstractmethod
from collections.abc import Iterator

from ...maths import numbers
from ...maths.measures import TIE
from ...methods.hierarchy import Hierarchy
from ...text import Text, _
from ..frames import Cell, Folded, Frame, Note, Panel, Row, Stage, Table
from .clusters import column_rules, on_paper, summary
from .distances import category_rule, distance_name, quiet
from .hierarchy_views import MOST_CLUSTERS, Views
from .row_views import more_row
from .script import ScriptedLesson, Step

MEASURE = Stage(_("Distances"), _("Measure the distance between every two rows."))
CUT = Stage(_("Cut"), _("Cut across the dendrogram. Each branch below the cut is a cluster."))
LINKAGE_RULES: dict[str, Text] = {
    "single": _("Single linkage: two clusters are as far apart as their closest two rows."),
    "complete": _("Complete linkage: two clusters are as far apart as their farthest two rows."),
    "average": _("Average linkage: the mean distance over all pairs of rows, one from each cluster."),
    "divisive": _("A cluster’s diameter is the distance between its farthest two rows."),
}


class HierarchyLesson(ScriptedLesson):
    """The first step and the last are the same in both directions."""

    title = _("Hierarchical clustering")

    def __init__(self, run: Hierarchy, clusters: int) -> None:
        self.run, self.views, self.clusters = run, Views(run), clusters
        super().__init__([self._opening], *map(self._steps_of, range(len(run.joins))), [self._cutting])

    @abstractmethod
    def _steps_of(self, turn: int) -> list[Step]: ...

    def solution(self) -> Iterator[Panel]:
        return on_paper(self)

    def _opening(self) -> Frame:
        run, views, n = self.run, self.views, len(self.run.data)
        headline = _("Each of the {n} rows starts as a cluster of its own.", n=n)
        if run.method == "divisive":
            headline = _("All {n} rows start in one cluster.", n=n)
        rules = (
            *column_rules(run.data, run.space),
            category_rule(),
            _("Row weights play no part. A tie goes to the earliest rows."),
        )
        blocks = views.between(0, 1), Note(LINKAGE_RULES[run.method]), Folded(_("The rules"), quiet(rules))
        table = views.table([(row,) for row in range(min(n, MOST_CLUSTERS))], n, pair=[(0,), (1,)])
        joined = len(run.joins) if run.method == "divisive" else 0
        left = (
            *views.map(views.colours(views.clusters_after(joined))),
            views.dendrogram(range(joined, joined)),
        )
        return Frame(headline, left, (table, Panel(distance_name(run.space.p), blocks)), 0)

    def _cutting(self) -> Frame:
        run, views = self.run, self.views
        below = len(run.data) - self.clusters
        heights = [0, *(join.height for join in run.joins), 1.2 * run.joins[-1].height]
        low, high = heights[below : below + 2]
        names = {"low": numbers.short(low), "high": numbers.short(high), "k": self.clusters}
        notes = [
            _("A lower cut leaves more clusters, and a long gap between two heights is a good place to cut.")
        ]
        if self.clusters == 1:
            headline = _("A cut above {low} leaves one cluster.", **names)
        elif math.isclose(low, high, rel_tol=TIE):
            headline = _(
                "No height leaves exactly {k} clusters, so the tie at {low} is broken by order.", **names
            )
        else:
            headline = _("A cut between {low} and {high} leaves {k} clusters.", **names)
        colours = views.colours(views.clusters_after(below), lone=True)
        left = (*views.map(colours), views.dendrogram(range(len(run.joins)), None, colours, (low + high) / 2))
        result = Panel(_("The clusters"), (summary(run.data, run.cut(self.clusters)), *map(Note, notes)))
        return Frame(headline, left, (self._history(), result), len(self.stages) - 1)

    def _history(self) -> Panel:
        """The highest joins, each leading to its step."""
        joins, name, rows = self.run.joins, self.views.name, []
        for index in range(len(joins))[::-1][:MOST_CLUSTERS]:
            join, left = joins[index], len(joins) - index
            turn = left - 1 if self.run.method == "divisive" else index
            cells = Cell(f"{name(join.first)} + {name(join.second)}"), Cell(numbers.fixed(join.height))
            rows.append(Row(cells, starts_group=left == self.clusters, step=self.sections[1 + turn]))
        table = Table(
            (_("Clusters"), _("Height")), (*rows, *more_row(len(joins) - len(rows), 2)), frozenset({1})
        )
        return Panel(_("The dendrogram, from the top"), (table,))
