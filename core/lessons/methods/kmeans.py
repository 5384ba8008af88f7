"""The lesson of k-means: start, then assign and move until nothing changes."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from ...arrays import Floats, Ints
from ...data.dataset import Dataset
from ...maths import numbers
from ...maths.expression import Equation, Symbol
from ...methods.clusters import members_of, with_numeric_target
from ...methods.distances import Scale, ties_with
from ...methods.evaluation import Progress
from ...methods.kmeans import KMeans, k_means
from ...text import Words, _, listing, ngettext
from ..charts import Axis, Chart, Dot, Label, Line, Mark
from ..frames import Block, Cell, Frame, Note, Panel, Row, Stage, Table, Working
from .clusters import cluster_map, cluster_name, column_rules, on_paper, plane, summary
from .distances import column_name, distance_worked, figure, quiet, row_name
from .kmeans_working import mean_of, sse_of, typed_start
from .row_views import more_row
from .script import ScriptedLesson, Step

START, ASSIGN, MOVE, STOP = range(4)
MOST_ROWS = 10
MOST_CENTRES = 5  # as columns of a table
MOST_COLUMNS = 4
MOST_LINES = 6  # of working


def kmeans_lesson(
    data: Dataset,
    k: int | None = None,
    start: str = "first",
    typed: str = "",
    seed: int = 0,
    scale: Scale = "none",
    numbers_only: bool = False,
    with_target: bool | None = None,
    progress: Progress | None = None,
) -> "KMeansLesson":
    """`start` is "first", "random" or "typed". With `with_target`, classes that are numbers count too."""
    begin = typed_start(typed) if start == "typed" else "first" if start == "first" else "random"
    return KMeansLesson(
        k_means(
            with_numeric_target(data) if with_target else data,
            k=k,
            start=begin,
            seed=seed,
            scale=scale,
            numbers_only=numbers_only,
            with_target=with_target is not False,
            progress=progress,
        )
    )


class KMeansLesson(ScriptedLesson):
    title = _("k-means")
    next_section = _("Next pass")
    stages = (
        Stage(_("Start"), _("Place k centres.")),
        Stage(_("Assign"), _("Give each row to its nearest centre.")),
        Stage(_("Move"), _("Move each centre to the mean of its rows.")),
        Stage(_("Stop?"), _("Stop when no row changes cluster.")),
    )

    def __init__(self, run: KMeans) -> None:
        self.run, self.data, self.k = run, run.data, len(run.centres)
        super().__init__([self._starting], *map(self._steps_of, range(len(run.passes))), [self._stopping])

    def _steps_of(self, n: int) -> list[Step]:
        one = self.run.passes[n]
        refills = [partial(self._refilling, n, place) for place in range(len(one.refills))]
        moves = one is not self.run.passes[-1] or not self.run.settled
        return [partial(self._assigning, n), *refills, *[partial(self._moving, n)] * moves]

    def solution(self) -> Iterator[Panel]:
        return on_paper(self)

    def _starting(self) -> Frame:
        run, centres = self.run, self.run.passes[0].centres
        headline = _("The centres start at the points that were given.")
        if run.start_rows:
            rows = listing(row_name(self.data, row) for row in run.start_rows)
            headline = ngettext(
                "The centre starts on row {rows}.", "The {n} centres start on rows {rows}.", self.k, rows=rows
            )
        rules = (
            *column_rules(self.data, run.space),
            _("Distances are Euclidean."),
            *[_("A row of weight 2 counts as 2 rows.")] * bool((self.data.weights != 1).any()),
        )
        aim = Note(_("The aim is a small SSE: the sum of squared distances from each row to its centre."))
        right = self._centres(centres), Panel(_("The rules"), (aim, *quiet(rules)))
        return Frame(headline, (self._map(None, centres), self._falling(0)), right, START)

    def _assigning(self, n: int) -> Frame:
        run, one = self.run, self.run.passes[n]
        labels = one.nearest.astype(np.intp)
        changed: list[int] = np.flatnonzero(labels != run.passes[n - 1].labels).tolist() if n else []
        if changed:
            headline = ngettext(
                "Pass {number}: row {rows} changes cluster.",
                "Pass {number}: rows {rows} change cluster.",
                len(changed),
                number=n + 1,
                rows=listing(row_name(self.data, row) for row in changed),
            )
        elif n:
            headline = _("Pass {number}: no row changes cluster.", number=n + 1)
        else:
            headline = _("Pass 1: each row joins its nearest centre.")
        off_centre = run.space.powered(run.points, one.centres[:, labels]) > 0
        example = changed[0] if changed else int(off_centre.argmax())
        working = self._measured(example, one.centres)
        sse = Working((sse_of(run, labels, one.centres),))
        table = self._distances(one.centres, labels, [example, *changed], changed)
        left = self._map(labels, one.centres, ringed=set(changed)), self._falling(2 * n + 1)
        return Frame(headline, left, (table, replace(working, blocks=(*working.blocks, sse))), ASSIGN)

    def _refilling(self, n: int, place: int) -> Frame:
        one = self.run.passes[n]
        (cluster, row), labels = one.refills[place], replace(one, refills=one.refills[: place + 1]).labels
        headline = _(
            "No row chose {cluster}, so it takes row {row}.",
            cluster=cluster_name(cluster),
            row=row_name(self.data, row),
        )
        rule = _(
            "An empty cluster has no mean. It takes the row farthest from its centre that is not alone there."
        )
        left = self._map(labels, one.centres, ringed={row}), self._falling(2 * n + 1)
        right = (
            self._distances(one.centres, one.nearest.astype(np.intp), [row], [row]),
            Panel(_("An empty cluster"), (Note(rule, "key"),)),
        )
        return Frame(headline, left, right, ASSIGN)

    def _moving(self, n: int) -> Frame:
        run, one = self.run, self.run.passes[n]
        clusters, columns = members_of(one.labels), range(min(len(run.points), MOST_LINES))

        def means(cluster: int) -> tuple[Equation, ...]:
            return tuple(mean_of(run, clusters[cluster], a, cluster) for a in columns)

        worked = range(min(self.k, MOST_LINES // len(columns)))
        sse = replace(sse_of(run, one.labels, one.moved), key=True)
        blocks = (*(Working(means(cluster)) for cluster in worked), Working((sse,)))
        names = {"number": n + 1, "old": numbers.short(one.sse_assigned), "new": sse.digits}
        if names["old"] == names["new"]:
            headline = _(
                "Pass {number}: each centre goes to its mean. The SSE stays at about {new}.", **names
            )
        else:
            headline = _(
                "Pass {number}: each centre moves to its mean. The SSE falls from {old} to {new}.", **names
            )
        centres = self._centres(
            one.moved, lambda cluster: Panel(cluster_name(cluster), (Working(means(cluster)),))
        )
        left = self._map(one.labels, one.moved, came_from=one.centres), self._falling(2 * n + 2)
        return Frame(headline, left, (centres, Panel(_("Working"), blocks)), MOVE)

    def _stopping(self) -> Frame:
        run, last = self.run, self.run.passes[-1]
        names = {"n": len(run.passes), "sse": numbers.short(run.sse)}
        headline = _("k-means has settled after {n} passes, with an SSE of {sse}.", **names)
        if not run.settled:
            headline = _("k-means is stopped after {n} passes, unsettled, with an SSE of {sse}.", **names)
        caution = _("Another start may settle on other clusters, with a lower or a higher SSE.")
        result = Panel(_("The clusters"), (summary(self.data, run.labels), Note(caution)))
        left = self._map(run.labels, last.moved), self._falling(2 * len(run.passes) - run.settled)
        return Frame(headline, left, (self._centres(last.moved), result), STOP)

    def _measured(self, row: int, centres: Floats) -> Panel:
        """The distances to the nearest few centres."""
        run, name = self.run, row_name(self.data, row)
        squares = run.space.powered(run.points[:, row, None], centres)
        tied: list[int] = np.flatnonzero(ties_with(squares, squares.min())).tolist()
        nearest = sorted({tied[0], *np.argsort(squares, kind="stable")[:3].tolist()})
        lines = [
            replace(
                distance_worked(run.space, run.points[:, row], centres[:, c], name, cluster_name(c)),
                key=c == tied[0],
            )
            for c in nearest
        ]
        blocks: list[Block] = [Working((line,)) for line in lines]
        if len(tied) > 1:
            blocks.append(
                Note(
                    _(
                        "{clusters} are equally near. The first takes the row.",
                        clusters=listing(map(cluster_name, tied)),
                    )
                )
            )
        return Panel(_("Working for row {row}", row=name), tuple(blocks))

    def _distances(self, centres: Floats, labels: Ints, wanted: list[int], changed: Collection[int]) -> Panel:
        run, data = self.run, self.data
        listed = sorted(list(dict.fromkeys([*wanted, *range(min(len(data), MOST_ROWS))]))[:MOST_ROWS])
        columns = range(len(run.points) if len(run.points) <= 2 else 0)
        shown = range(self.k if self.k <= MOST_CENTRES else 0)
        header: list[Words | Symbol] = ["#", *(column_name(data, run.space, a) for a in columns)]
        header += [*(Symbol("d", (cluster_name(c),)) for c in shown), "d²", _("Cluster")]
        rows = []
        for row in listed:
            away, own = run.space.distance(run.points[:, row, None], centres), int(labels[row])
            cells = (
                Cell(str(data.row_numbers[row])),
                *(Cell(figure(float(run.points[a, row])).digits) for a in columns),
                *(Cell(numbers.fixed(away[c]), c if c == own else None) for c in shown),
                Cell(numbers.count(float(away[own]) ** 2)),
                Cell(cluster_name(own), own),
            )
            opens = self._measured(row, centres)
            rows.append(Row(cells, "current" if row in changed else "plain", tags=(f"r{row}",), opens=opens))
        rows += more_row(len(data) - len(listed), len(header))
        table = Table(tuple(header), tuple(rows), frozenset(range(1, len(header) - 1)))
        return Panel(_("Distances to the centres (click a row for its working)"), (table,))

    def _centres(self, centres: Floats, opens: Callable[[int], Panel] | None = None) -> Panel:
        columns = range(min(len(centres), MOST_COLUMNS))
        rows = tuple(
            Row(
                (Cell(cluster_name(c), c), *(Cell(figure(float(centres[a, c])).digits) for a in columns)),
                opens=opens(c) if opens else None,
            )
            for c in range(self.k)
        )
        header: tuple[Words, ...] = (
            _("Cluster"),
            *(column_name(self.data, self.run.space, a) for a in columns),
        )
        return Panel(_("The centres"), (Table(header, rows),))

    def _map(
        self,
        labels: Ints | None,
        centres: Floats,
        ringed: Collection[int] = (),
        came_from: Floats | None = None,
    ) -> Panel:
        run = self.run
        spots, places = plane(run.space, centres).T.tolist(), plane(run.space, run.points).T
        colours = [None] * len(self.data) if labels is None else labels.tolist()
        under: list[Mark] = []
        if labels is not None and len(labels) <= 4 * MOST_ROWS:
            under += [
                Line((tuple(at), tuple(spots[c])), c, "faded")
                for at, c in zip(places.tolist(), labels.tolist(), strict=True)
            ]
        for c, old in enumerate([] if came_from is None else plane(run.space, came_from).T.tolist()):
            under.append(Line((tuple(old), tuple(spots[c])), c, "current", dashed=True))
        named: list[Label] = []
        for c, (x, y) in enumerate(spots):
            under.append(Dot(x, y, c, 6, hollow=True, tip=cluster_name(c)))
            named.append(Label(x, y, cluster_name(c), "current"))
        return cluster_map(
            self.data,
            run.space,
            run.points,
            colours,
            ringed=ringed,
            under=under,
            named=named,
            also=run.passes[0].centres,
        )

    def _falling(self, known: int) -> Panel:
        """The SSE after each of the first `known` assignments and moves."""
        values = [sse for one in self.run.passes for sse in (one.sse_assigned, one.sse_moved)]
        points = tuple((1 + place / 2, sse) for place, sse in enumerate(values[:known]))
        marks: list[Mark] = [Line(points, tone="chosen"), *(Dot(x, y) for x, y in points[-4 * MOST_ROWS :])]
        marks += [Label(x, y, numbers.short(y), "current") for x, y in points[-1:]]
        passes = len(self.run.passes)
        ticks = tuple((float(n), str(n)) for n in range(1, passes + 1, 1 + passes // 10))
        axes = Axis(_("Pass number"), 0.8, passes + 0.7, ticks), Axis("SSE", 0, 1.15 * values[0] or 1)
        return Panel(
            "", (Chart(_("The SSE after each assignment and each move"), *axes, tuple(marks), aspect=5),)
        )
