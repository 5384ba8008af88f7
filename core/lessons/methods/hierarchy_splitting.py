"""Divisive clustering: the widest cluster sheds a splinter group, a row at a time."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ...maths import numbers
from ...maths.expression import Equation, Fraction, Number, Sum, Symbol, difference
from ...methods.hierarchy import (
    Cluster,
    mean_distances,
)
from ...text import _, ngettext
from ..frames import Block, Cell, Frame, Note, Panel, Row, Stage, Table, Working
from .distances import MOST_TERMS
from .hierarchy_ends import CUT, LINKAGE_RULES, MEASURE, HierarchyLesson
from .hierarchy_views import MOST_CLUSTERS
from .row_views import more_row
from .script import Step


class Splitting(HierarchyLesson):
    next_section = _("Next split")
    stages = (
        MEASURE,
        Stage(_("Widest"), _("Take the cluster with the largest diameter.")),
        Stage(
            _("Splinter"),
            _("Its most distant row leaves. Others follow while they are nearer to those that left."),
        ),
        Stage(_("Divide"), _("The cluster splits in two, at the height of its diameter.")),
        CUT,
    )

    def _steps_of(self, turn: int) -> list[Step]:
        """A pair has only one way to split. In a large cluster, only the first rows are seen to leave."""
        index = len(self.run.joins) - 1 - turn
        join = self.run.joins[index]
        if len(join.rows) == 2:
            return [partial(self._choosing, index)]
        seen = range(min(len(join.second), MOST_CLUSTERS if len(self.run.data) <= 3 * MOST_CLUSTERS else 2))
        leaving = [partial(self._leaving, index, gone) for gone in seen]
        return [partial(self._choosing, index), *leaving, partial(self._dividing, index)]

    def _choosing(self, index: int) -> Frame:
        views, join = self.views, self.run.joins[index]
        names = {"name": views.name(join.rows), "d": numbers.short(join.height)}
        pair, ends = len(join.rows) == 2, views.farthest(join.rows)
        headline = _("{name} is the widest cluster, with a diameter of {d}.", **names)
        if pair:
            headline = _("{name} is the widest cluster, with a diameter of {d}. Its two rows part.", **names)
        blocks: list[Block] = [views.between(*ends), Note(LINKAGE_RULES["divisive"], "quiet")]
        if join.tied:
            blocks.append(
                Note(_("Another cluster is just as wide. The one with the earliest row goes first."), "key")
            )
        wanted: list[Cluster] = [(row,) for row in ends]
        table = views.table(
            views.around([(row,) for row in join.rows], wanted),
            len(join.rows),
            current=wanted[1:],
            pair=wanted,
        )
        colours = views.colours(views.clusters_after(index + 1))
        left = (*views.map(colours, ends), self._dendrogram(index, pair))
        return Frame(headline, left, (table, Panel(_("Working"), tuple(blocks))), 3 if pair else 1)

    def _leaving(self, index: int, gone: int) -> Frame:
        views, join = self.views, self.run.joins[index]
        row, splinter = join.second[gone], join.second[:gone]
        name = views.name((row,))
        headline = _("Row {row} is farthest from the others, so it starts a splinter group.", row=name)
        if gone:
            headline = _("Row {row} leans most towards the splinter group, so it follows.", row=name)
        rest = [other for other in join.rows if other not in splinter]
        picture = views.map(views.colours(views.clusters_after(index + 1)), (*splinter, row))
        return Frame(
            headline, (*picture, self._dendrogram(index, False)), self._pulls(rest, splinter, row), 2
        )

    def _dividing(self, index: int) -> Frame:
        views, join = self.views, self.run.joins[index]
        headline = _(
            "{name} splits into {first} and {second}.",
            name=views.name(join.rows),
            first=views.name(join.first),
            second=views.name(join.second),
        )
        left = (
            *views.map(views.colours(views.clusters_after(index)), join.second),
            self._dendrogram(index, True),
        )
        moved = ngettext("{n} row has left.", "{n} rows have left.", len(join.second))
        if len(join.first) == 1:
            return Frame(
                headline, left, (Panel(_("Working"), (Note(moved), Note(_("Only one row remains.")))),), 3
            )
        table, working = self._pulls(list(join.first), join.second, None)
        stay = Note(_("{moved} No other is nearer to the splinter group than to the rest.", moved=moved))
        return Frame(headline, left, (table, replace(working, blocks=(*working.blocks, stay))), 3)

    def _dendrogram(self, index: int, split: bool) -> Panel:
        return self.views.dendrogram(
            range(index + (not split), len(self.run.joins)), index if split else None
        )

    def _pulls(self, rest: list[int], splinter: Cluster, leaver: int | None) -> tuple[Panel, Panel]:
        """The table of mean distances, and the working for the row that is nearest to leaving."""
        to_rest, to_splinter = mean_distances(self.run.distances, rest, list(splinter))
        pull = dict(zip(rest, (to_rest - to_splinter).tolist(), strict=True))
        keenest = sorted(rest, key=lambda row: (row != leaver, -pull[row]))[:MOST_CLUSTERS]
        rows = []
        for row in sorted(keenest):
            working = self._means(row, rest, splinter)
            cells = (
                Cell(self.views.name((row,))),
                *(Cell(numbers.fixed(line.value)) for line in working.equations),
            )
            opens = Panel(_("Working for row {row}", row=self.views.name((row,))), (working,))
            rows.append(Row(cells, "current" if row == leaver else "plain", tags=(f"r{row}",), opens=opens))
        header = ("#", "a", "b", "a − b") if splinter else ("#", "a")
        rows += more_row(len(rest) - len(rows), len(header))
        title = _("Mean distance to the rest (a)")
        if splinter:
            title = _(
                "Mean distance to the rest (a) and to the splinter group {name} (b)",
                name=self.views.name(splinter),
            )
        table = Table(header, tuple(rows), frozenset(range(len(header))))
        shown = Panel(
            _("Working for row {row}", row=self.views.name((keenest[0],))),
            (self._means(keenest[0], rest, splinter),),
        )
        return Panel(title, (table,)), shown

    def _means(self, row: int, rest: Sequence[int], splinter: Cluster) -> Working:
        def mean(letter: str, others: Sequence[int]) -> Equation:
            away = self.run.distances[row, list(others)]
            total = Sum(tuple(map(Number, away.tolist() if len(away) <= MOST_TERMS else [float(away.sum())])))
            return Equation(Symbol(letter), Fraction(total, Number(len(away))))

        a = mean("a", [other for other in rest if other != row])
        if not splinter:
            return Working((replace(a, key=True),))
        b = mean("b", splinter)
        return Working((a, b, Equation(Symbol("a − b"), difference(a, b), key=True)))
