"""Agglomerative clustering: merge the closest two clusters, and update the table of distances."""

from functools import partial

from ...maths import numbers
from ...maths.expression import Call, Equation, Expression, Fraction, Number, Product, Sum, Symbol
from ...methods.hierarchy import (
    Cluster,
    Hierarchy,
    Join,
    Linkage,
    linked,
)
from ...text import _
from ..frames import Block, Frame, Note, Panel, Stage, Working
from .hierarchy_ends import CUT, LINKAGE_RULES, MEASURE, HierarchyLesson
from .hierarchy_views import MOST_CLUSTERS, Views
from .script import Step

MOST_ADDED = 6  # distances above a fraction's bar, where a line cannot break


def height_worked(views: Views, join: Join, linkage: Linkage) -> Equation:
    """The height from its definition, where the pairs of rows are few."""
    name = Symbol("d", (views.name(join.first), views.name(join.second)))
    n = len(join.first) * len(join.second)
    if n == 1 or n > 2 * MOST_CLUSTERS:
        return Equation(name, Number(join.height), key=True)
    pairs = tuple(Number(float(views.run.distances[a, b])) for a in join.first for b in join.second)
    if linkage == "average":
        total = Sum(pairs) if n <= MOST_ADDED else Number(n * join.height)
        return Equation(name, Fraction(total, Number(n)), key=True)
    return Equation(name, Call("min" if linkage == "single" else "max", pairs), key=True)


def updated(views: Views, join: Join, other: Cluster, linkage: Linkage) -> Equation:
    """The distance from a merged cluster to another, from the two distances that it replaces."""
    halves = (join.first, join.second)
    old = tuple(Number(linked(views.run.distances, half, other, linkage)) for half in halves)
    worked: Expression = Call("min" if linkage == "single" else "max", old)
    if linkage == "average":
        pairs = zip(halves, old, strict=True)
        terms = tuple(Product((Number(len(half)), d)) if len(join.rows) > 2 else d for half, d in pairs)
        worked = Fraction(Sum(terms), Number(len(join.rows)))
    return Equation(Symbol("d", (views.name(join.rows), views.name(other))), worked)


class Merging(HierarchyLesson):
    next_section = _("Next merge")
    stages = (
        MEASURE,
        Stage(_("Merge"), _("Merge the two clusters that are closest.")),
        Stage(_("Update"), _("Find the distance from the new cluster to each of the others.")),
        CUT,
    )

    def __init__(self, run: Hierarchy, clusters: int, linkage: Linkage) -> None:
        self.linkage = linkage
        super().__init__(run, clusters)

    def _steps_of(self, turn: int) -> list[Step]:
        last = turn == len(self.run.joins) - 1
        return [partial(self._merging, turn), *([] if last else [partial(self._updating, turn)])]

    def _merging(self, turn: int) -> Frame:
        views, join = self.views, self.run.joins[turn]
        before, pair = views.clusters_after(turn), [join.first, join.second]
        first, second = map(views.name, pair)
        headline = _(
            "{first} and {second} are closest, so they merge at a height of {d}.",
            first=first,
            second=second,
            d=numbers.short(join.height),
        )
        blocks: list[Block] = [Note(LINKAGE_RULES[self.linkage], "quiet")]
        if len(join.rows) == 2:
            blocks.insert(0, views.between(*join.rows))
        else:
            blocks.insert(0, Working((height_worked(views, join, self.linkage),)))
        if join.tied:
            blocks.append(
                Note(_("Another pair is just as close. The pair with the earliest rows goes first."), "key")
            )
        table = views.table(views.around(before, pair), len(before), self.linkage, [join.second], pair)
        left = (*views.map(views.colours(before), join.rows), views.dendrogram(range(turn + 1), turn))
        return Frame(headline, left, (table, Panel(_("Working"), tuple(blocks))), 1)

    def _updating(self, turn: int) -> Frame:
        views, join = self.views, self.run.joins[turn]
        after = views.clusters_after(turn + 1)
        shown = views.around(after, [join.rows])
        lines = tuple(updated(views, join, other, self.linkage) for other in shown if other != join.rows)
        name = views.name(join.rows)
        headline = {
            "single": _(
                "{name} keeps the smaller of its two old distances to each other cluster.", name=name
            ),
            "complete": _(
                "{name} keeps the larger of its two old distances to each other cluster.", name=name
            ),
            "average": _(
                "{name} averages its two old distances, weighted by the rows on each side.", name=name
            ),
        }[self.linkage]
        table = views.table(shown, len(after), self.linkage, [join.rows])
        left = (*views.map(views.colours(after), join.rows), views.dendrogram(range(turn + 1), turn))
        return Frame(headline, left, (table, Panel(_("Working"), (Working(lines),))), 2)
