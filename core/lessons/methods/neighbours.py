"""The lesson of k nearest neighbours: scale, measure each row, keep the nearest, vote, and then vary k."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from ...data.columns import shortened
from ...data.dataset import Dataset
from ...lazy import cached_property
from ...maths import numbers
from ...methods.distances import Scale, space_of
from ...methods.neighbours import Neighbours, Ties, Vote, nearest_neighbours
from ...text import Text, Words, _, listing, ngettext
from ..charts import Chart
from ..frames import Block, Cell, Folded, Frame, Note, Panel, Row, Stage, Table, Working
from ..phrases import class_counts, rows_count
from ..regions import can_picture, model_picture, picture_notes
from . import distances
from .distances import MOST_TERMS, placed_label, quiet, row_name
from .neighbours_views import WHOLE, Asking, query_marks
from .queries import Typed, in_brief, query_of
from .row_views import more_row
from .script import ScriptedLesson

SCALE, MEASURE, KEEP, VOTE, VARY = range(5)
OTHER_KS = (1, 3, 5, 9, 25)
MOST_FOR_REGIONS = 3000  # rows: each cell of the picture is measured against all of them


def neighbours_lesson(
    data: Dataset,
    typed: Typed,
    k: int = 3,
    p: float = 2,
    scale: Scale = "none",
    vote: Vote = "plain",
    ties: Ties = "first",
    attributes: tuple[int, ...] = (),
) -> "NeighboursLesson":
    """`typed` has a cell for each of the `attributes`, which by default are all the table's."""
    data = data.select(attributes) if attributes else data
    model = nearest_neighbours(data, k=k, p=p, scale=scale, vote=vote, ties=ties)
    return NeighboursLesson(Asking(model, model.poll(query_of(data, typed)), typed))


class NeighboursLesson(ScriptedLesson):
    title = _("k nearest neighbours")
    next_section = _("Next stage")
    stages = (
        Stage(_("Scale"), _("Put the attributes on one scale, or leave them as they are.")),
        Stage(_("Distances"), _("Measure the distance from the new row to every row of the table.")),
        Stage(_("Nearest"), _("Keep the k rows that are nearest.")),
        Stage(_("Vote"), _("Take their commonest class, or the mean of their numbers.")),
        Stage(_("Vary k"), _("A small k follows every row, and a large k smooths them over.")),
    )

    def __init__(self, asking: Asking) -> None:
        self.asking, self.model, self.data = asking, asking.model, asking.data
        self.whole = len(self.data) <= WHOLE
        self.rows = sorted(asking.listed) if self.whole else asking.listed
        self.ks = sorted({self.model.k, *(k for k in OTHER_KS if k <= len(self.data))})
        self.has_regions = can_picture(self.data) and len(self.data) <= MOST_FOR_REGIONS
        scaled = self.model.space.scale != "none" and bool(self.model.space.numeric.any())
        self._step_of = {row: 1 + scaled + place for place, row in enumerate(self.rows)}
        super().__init__(
            [self._opening],
            [self._scaling] * scaled,
            [partial(self._measuring, row) for row in self.rows],
            [self._keeping],
            [self._voting],
            [partial(self._varying, k) for k in (self.ks if self.has_regions else [self.model.k])],
        )

    def solution(self) -> Iterator[Panel]:
        """With the sorted distances, where the neighbours are picked."""
        for frame in self:
            panels = (*frame.left, *frame.right) if frame.stage == KEEP else frame.right[-1:]
            yield Panel(frame.headline, tuple(block for panel in panels for block in panel.blocks))

    def _laid_out(
        self, headline: Words, chart: Chart | None, table: Table, panel: Panel, stage: int | None
    ) -> Frame:
        rows = Panel(_("All rows") if self.whole else _("The nearest rows"), (table,))
        if chart is None:
            return Frame(headline, (rows,), (panel,), stage)
        return Frame(headline, (Panel(_("The rows as points"), (chart,)),), (rows, panel), stage)

    def _opening(self) -> Frame:
        asking, space = self.asking, self.model.space
        headline = ngettext(
            "What is {target} for the new row ({row})? Its nearest row will decide.",
            "What is {target} for the new row ({row})? Its {n} nearest rows will decide.",
            self.model.k,
            target=self.data.target.name,
            row=in_brief(asking.typed),
        )
        gaps = np.isnan(np.column_stack([self.data.matrix, asking.poll.query])[space.numeric]).any()
        rules = {
            distances.scale_rule(space): space.numeric.any(),
            distances.category_rule(): not space.numeric.all(),
            distances.gap_rule(): gaps,
            _("k counts rows. A row’s weight multiplies its vote."): (self.data.weights != 1).any(),
        }
        blocks: list[Block] = [Note(rule) for rule, applies in rules.items() if applies]
        if others := quiet(rule for rule, applies in rules.items() if not applies):
            blocks.append(Folded(_("Rules for other tables"), others))
        table = asking.table(self.rows, placed=False, steps=self._step_of)
        panel = Panel(distances.distance_name(space.p), tuple(blocks))
        return self._laid_out(headline, asking.chart(placed=False), table, panel, None)

    def _scaling(self) -> Frame:
        space, query = self.model.space, self.asking.poll.query
        filled = np.where(np.isnan(query), space.mean, query).tolist()
        numeric = np.flatnonzero(space.numeric)[:MOST_TERMS].tolist()
        lines = tuple(distances.scaling_worked(self.data, space, a, filled[a]) for a in numeric)
        panel = Panel(_("The new row, scaled"), (Working(lines), *quiet([distances.scale_rule(space)])))
        headline = _("Scaling gives every numeric attribute the same say in the distance.")
        table = self.asking.table(self.rows, steps=self._step_of)
        return self._laid_out(headline, self.asking.chart(), table, panel, SCALE)

    def _measuring(self, row: int) -> Frame:
        asking, line = self.asking, replace(self.asking.distance(row), key=True)
        headline = _(
            "Row {row} is at distance {d} from the new row.", row=row_name(self.data, row), d=line.digits
        )
        chart, blocks = asking.chart(row), list[Block]([Working((line,))])
        if chart is None:
            blocks.insert(0, self._differences(row))
        if len(self.data.attributes) > MOST_TERMS:
            blocks += quiet([_("The last term stands for all the remaining attributes.")])
        if not self.whole:
            words = _(
                "All {n} rows are measured in this way. Only the nearest are shown.", n=f"{len(self.data):,}"
            )
            blocks += quiet([words])
        table = asking.table(self.rows, self.rows[: self.rows.index(row) + 1], row, steps=self._step_of)
        panel = Panel(distances.distance_name(self.model.space.p), tuple(blocks))
        return self._laid_out(headline, chart, table, panel, MEASURE)

    def _differences(self, row: int) -> Table:
        data, space, lines = self.data, self.model.space, []
        for a, column in enumerate(data.attributes[:MOST_TERMS]):
            new, old = self.asking.poll.placed[a : a + 1], self.model.points[a, row : row + 1]
            cells = (
                distances.column_name(data, space, a),
                placed_label(data, a, new[0]) if column.numeric else shortened(self.asking.typed[a]),
                placed_label(data, a, old[0]),
                numbers.count(float(space.difference(a, new, old)[0])),
            )
            lines.append(Row(tuple(map(Cell, cells))))
        header = (_("Attribute"), _("New"), row_name(data, row), _("Difference"))
        return Table(header, (*lines, *more_row(len(data.attributes) - MOST_TERMS, 4)), frozenset({3}))

    def _keeping(self) -> Frame:
        asking, data = self.asking, self.data
        headline = ngettext(
            "The nearest row is {rows}.",
            "The {n} nearest rows are {rows}.",
            len(asking.votes),
            rows=listing(row_name(data, row) for row in asking.votes),
        )
        blocks = [Note(_("The last neighbour is at distance {d}.", d=numbers.short(asking.reach)))]
        tied = listing(row_name(data, row) for row in asking.level_with_last)
        if len(asking.votes) > self.model.k:
            blocks.append(Note(_("{rows} tie for the last place, and all of them vote.", rows=tied), "key"))
        elif not asking.votes.keys() >= set(asking.level_with_last):
            words = _("{rows} tie for the last place. Those that come first in the table take it.", rows=tied)
            blocks.append(Note(words, "key"))
        return self._chosen(headline, Panel(_("The neighbours"), tuple(blocks)), KEEP)

    def _voting(self) -> Frame:
        asking, data = self.asking, self.data
        names = {"target": data.target.name, "answer": asking.answer}
        blocks: list[Block] = [Working(asking.tally())]
        if self.model.vote == "inverse" and (asking.poll.distances == 0).any():
            blocks.append(Note(_("1/0 has no value, so the rows at distance 0 decide alone."), "key"))
        elif self.model.vote == "inverse":
            blocks += quiet([_("A neighbour’s vote is 1/d, so a nearer one counts for more.")])
        if data.regression:
            headline = _("The neighbours’ mean is the prediction: {target} is {answer}.", **names)
        elif len(asking.winners) > 1:
            tied = listing(data.classes[c] for c in asking.winners)
            headline = _(
                "{classes} tie in the vote. {answer} wins by coming first in the table.",
                classes=tied,
                **names,
            )
        else:
            headline = _("The neighbours vote: {target} is {answer}.", **names)
        return self._chosen(headline, Panel(_("The vote"), tuple(blocks)), VOTE)

    def _chosen(self, headline: Words, panel: Panel, stage: int) -> Frame:
        table = self.asking.table(self.asking.listed, self.rows, chosen=True, steps=self._step_of)
        return self._laid_out(headline, self.asking.chart(chosen=True), table, panel, stage)

    def _varying(self, k: int) -> Frame:
        data, other = self.data, self._by_k[k]
        right = (Panel(_("The prediction for each k"), (self._table_of_ks(k),)), self._what_if(other))
        if not self.has_regions:
            table = self.asking.table(self.asking.listed, self.rows, chosen=True, steps=self._step_of)
            agree = len({asking.answer for asking in self._by_k.values()}) == 1
            headline = (
                _("Every k here gives the same prediction.") if agree else _("The prediction depends on k.")
            )
            return Frame(headline, (Panel(_("The nearest rows"), (table,)),), right, VARY)
        chart = model_picture(other.model, data)
        x, y = [*other.poll.query.tolist(), float(other.poll.outcome[0])][:2]
        if chart.x.low <= x <= chart.x.high and chart.y.low <= y <= chart.y.high:
            chart = replace(chart, marks=(*chart.marks, *query_marks(chart.y, x, y)))
        picture = Panel(
            _("The prediction everywhere, with k = {k}", k=k), (chart, *quiet(picture_notes(data)))
        )
        names = {"k": k, "target": data.target.name, "answer": other.answer}
        headline = _("With k = {k}, {target} is {answer}.", **names)
        if k != self.model.k:
            headline = _(
                "With k = {k} in place of {own}, {target} would be {answer}.", own=self.model.k, **names
            )
        return Frame(headline, (picture,), right, VARY)

    @cached_property
    def _by_k(self) -> dict[int, Asking]:
        return {k: self._asked(replace(self.model, k=k)) for k in self.ks}

    def _asked(self, model: Neighbours) -> Asking:
        return Asking(model, model.poll(self.asking.poll.query), self.asking.typed)

    def _table_of_ks(self, current: int) -> Table:
        data, lines = self.data, []
        for place, (k, asking) in enumerate(self._by_k.items()):
            rows, votes = asking.poll.neighbours, asking.poll.votes
            told: Words = rows_count(len(rows))
            if not data.regression:
                told = class_counts(data, np.bincount(data.labels[rows], votes, len(data.classes)).tolist())
            cells = (
                Cell(str(k)),
                Cell(told),
                Cell(asking.answer, next(iter(asking.winners), None), strong=True),
            )
            step = self.sections[-1] + place if self.has_regions else None
            lines.append(Row(cells, "current" if k == current else "plain", step=step))
        return Table(("k", _("The vote"), data.target.name), tuple(lines))

    def _what_if(self, asking: Asking) -> Panel:
        model, space = asking.model, asking.model.space
        blocks: list[Block] = [Working(asking.tally())]
        if len(asking.winners) > 1:
            blocks.append(Note(_("In a tied vote, the class that comes first in the table wins."), "key"))
        if space.scale == "none" and space.numeric.any():
            scaled = self._asked(replace(model, space=space_of(self.data, "range", space.p))).answer
            if scaled != asking.answer:
                words = _(
                    "With the numbers scaled from 0 to 1, the prediction would be {answer}.", answer=scaled
                )
                blocks.append(Note(words))
        return Panel(_("The vote with k = {k}", k=model.k), (*blocks, *quiet(self._way_to_regions())))

    def _way_to_regions(self) -> list[Text]:
        if self.has_regions or self.model.space.numeric.sum() < 2:
            return []
        if can_picture(self.data):
            return [_("Regions are drawn for tables of up to {n} rows.", n=f"{MOST_FOR_REGIONS:,}")]
        return [_("To see the regions for each k, choose two numeric attributes under Options.")]
