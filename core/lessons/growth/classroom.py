"""Two things a lecturer can add to the replay: a question before each node's scores, and decision regions."""

from dataclasses import replace

import numpy as np

from ...arrays import Bools
from ...maths import numbers
from ...maths.measures import CRITERIA
from ...maths.notation import Notation
from ...text import Text, _, listing
from ...trees.candidates import Status
from ...trees.trace import Candidate, Trace
from ...trees.tree import Stop
from ..frames import Frame, Note, Panel, Row
from ..regions import grid_notes, picture_notes, tree_picture
from .lesson import CHOOSE, MEASURE, MOST_LISTED, SCORE, GrowthLesson
from .scoring import candidates_table, objection, score_step
from .stopping import stops_at_once
from .visit import Visit


class ClassroomLesson(GrowthLesson):
    """The steps keep their numbers. Regions need a table that `regions.can_picture`."""

    def __init__(self, trace: Trace, notation: Notation, brief: bool, ask: bool, regions: bool) -> None:
        super().__init__(trace, notation, brief and not ask)
        self.ask, self.regions = ask, regions

    def frame(self, step: int) -> Frame:
        frame = super().frame(step)
        if step == len(self) - 1:
            return self._with_regions(frame, ~self.trace.grown.is_leaf, None) if self.regions else frame
        visit, stage, _candidate = self.locate(step)
        asking = self.ask and stage < SCORE and not stops_at_once(visit)
        if asking:
            frame = _question(frame, visit, stage)
        if not self.regions:
            return frame
        if not stops_at_once(visit) and (stage == CHOOSE or frame.asks):
            frame = replace(frame, right=frame.right[:1])  # the candidates matter here, more than the working
        return self._with_regions(
            frame, np.arange(len(visit.tree)) < visit.node + (stage >= CHOOSE), visit.node
        )

    def _openable(self, visit: Visit, stage: int) -> list[Candidate]:
        asking = self.ask and stage == MEASURE
        return visit.candidates[:MOST_LISTED] if asking else super()._openable(visit, stage)

    def _with_regions(self, frame: Frame, made: Bools, node: int | None) -> Frame:
        """They take the place of the candidates."""
        tree, data = self.trace.grown, self.trace.data
        chart = replace(tree_picture(tree, data, made=made, current=node), aspect=2.4)
        title = _(
            "Regions of a tree on {names} alone", names=listing(column.name for column in data.attributes)
        )
        notes = (
            Note(words, "quiet") for words in (*picture_notes(data), *grid_notes(tree, made & ~tree.is_leaf))
        )
        return replace(frame, right=(Panel(title, (chart, *notes)), frame.right[-1]))


def _question(frame: Frame, visit: Visit, stage: int) -> Frame:
    """No click leads to a score until the node has been measured. Then a pick opens its own."""

    def link(row: Row, candidate: Candidate) -> Row:
        if stage < MEASURE:
            return row
        blocks = (Note(_verdict(visit, candidate), "key"), *score_step(visit, candidate, aside=True).blocks)
        return replace(row, state="plain", opens=Panel(_("Your pick"), blocks))

    table = candidates_table(visit, visit.candidates[:MOST_LISTED], 0, link, stage == MEASURE)
    if stage < MEASURE:
        return replace(frame, right=(Panel(frame.right[0].title, (table,)), frame.right[1]))
    criterion = CRITERIA[visit.settings.criterion].noun
    headline = _(
        "Which attribute will have the highest {criterion} for {rows}?", criterion=criterion, rows=visit.rows
    )
    picks = Panel(_("Pick one: click it, or press its number (1 is the top row)"), (table,))
    return replace(frame, headline=headline, right=(picks, frame.right[1]), asks=True)


def _verdict(visit: Visit, pick: Candidate) -> Text:
    name, score = visit.name(pick), numbers.short(visit.score(pick), visit.notation.decimals)
    if pick.status == Status.BELOW_AVERAGE:
        return _("Out for having less than average gain: {names}.", names=name)
    if pick.status != Status.VALID:
        return objection(visit, pick)
    if not pick.best:
        return _(
            "Not the best: {name} scores {score}, and another attribute scores more.", name=name, score=score
        )
    if visit.stop != Stop.NOT_STOPPED:
        return _("{name} is the best, at {score}, but not good enough for a split.", name=name, score=score)
    if len(visit.best) > 1:
        return _("Right: {name} ties for the best, at {score}.", name=name, score=score)
    return _("Right: {name} is the best, at {score}.", name=name, score=score)
