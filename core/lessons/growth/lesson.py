"""Which step is which, and the panels around what each step says."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from ...arrays import Ints
from ...data.dataset import Dataset
from ...maths import numbers
from ...maths.measures import CRITERIA
from ...maths.notation import Notation
from ...text import Text, _
from ...trees.candidates import Status
from ...trees.looks import every_cut
from ...trees.predict import predict
from ...trees.questions import NONE, Question
from ...trees.trace import Candidate, Trace
from ...trees.tree import Stop, Tree
from .. import phrases
from ..diagram import Box
from ..frames import Block, Frame, Lesson, Note, Panel, Row, Stage
from ..rows import rows_panel
from ..rules import rules_blocks
from ..tree_view import Picture, printed_view
from .choosing import choose_step, split_step
from .scoring import candidates_table, score_step
from .stopping import measure_step, stop_step, stops_at_once
from .thresholds import threshold_chart, threshold_list
from .visit import Said, Visit

STOP, MEASURE, SCORE, CHOOSE, SPLIT = range(5)
WIDE = 10  # with more attributes, a node takes one step unless the viewer asks for them all
MOST_LISTED = 24  # candidates in one table


class GrowthLesson(Lesson):
    def __init__(self, trace: Trace, notation: Notation | None = None, brief: bool | None = None) -> None:
        """`brief` gives each node a single step."""
        self.trace, self.notation = trace, phrases.notation_for(trace.grown, notation or Notation())
        self.brief = is_wide(trace.data) if brief is None else brief
        self.picture = Picture(trace.grown)
        self.visit = lru_cache(maxsize=8)(partial(Visit, trace, notation=self.notation))
        self.title = _(
            "Growing a tree for {target}: {method}",
            target=trace.data.target.name,
            method=phrases.method_name(trace.settings),
        )
        self.stages = _stages(trace)
        self.next_section = _("Next node")
        self.sections = [0, *np.cumsum(_step_counts(trace, self.brief)).tolist()]

    def __len__(self) -> int:
        return self.sections[-1] + 1

    def step_of(self, node: int, stage: int = STOP, attribute: int | None = None) -> int:
        """The step at which the node reaches a stage, or scores an attribute."""
        attributes = [candidate.attribute for candidate in self.visit(node).candidates]
        scoring = attributes.index(attribute) if attribute in attributes else 0
        offset = (STOP, MEASURE, SCORE + scoring, SCORE + len(attributes), CHOOSE + len(attributes))[stage]
        return min(self.sections[node] + offset, self.sections[node + 1] - 1)

    def locate(self, step: int) -> tuple[Visit, int, Candidate | None]:
        """The node, the stage and the candidate in hand, at any step but the last."""
        node = bisect_right(self.sections, step) - 1
        visit, offset = self.visit(node), step - self.sections[node]
        if self.brief and not stops_at_once(visit):
            return visit, CHOOSE, None
        if SCORE <= offset < SCORE + len(visit.candidates):
            return visit, SCORE, visit.candidates[offset - SCORE]
        return visit, offset if offset < SCORE else offset - len(visit.candidates) + 1, None

    def frame(self, step: int) -> Frame:
        if step == len(self) - 1:
            return self._finished()
        visit, stage, candidate = self.locate(step)
        said = self._said(visit, stage, candidate)
        in_hand = candidate or (visit.best[0] if stage >= CHOOSE and visit.stop == Stop.NOT_STOPPED else None)
        question = in_hand.question if in_hand and in_hand.status != Status.CONSTANT else None

        view = self.picture.view(visit.node, partial(self._box, visit, step, stage))
        left = (Panel(_("Tree so far"), (view,)), self._rows(visit, stage, question))
        if stops_at_once(visit):
            return Frame(said.headline, left, (Panel(_("Working"), said.blocks),), stage)
        above, below = self._candidates(visit, stage, candidate), said.blocks
        if candidate and question and question.threshold is not None:
            cuts = every_cut(visit.data, visit.cases, question.attribute, visit.settings)
            above = (*above, threshold_chart(visit, question, cuts))
            below = (*below, threshold_list(visit, question, cuts))
        return Frame(said.headline, left, (Panel(_("Candidates"), above), Panel(_("Working"), below)), stage)

    def solution(self) -> Iterator[Panel]:
        for step in range(len(self) - 1):
            visit, stage, candidate = self.locate(step)
            said = self._said(visit, stage, candidate)
            blocks = () if stage == STOP and visit.stop in (Stop.NOT_STOPPED, Stop.PURE) else said.blocks
            if stage == CHOOSE:
                table = candidates_table(
                    visit, visit.candidates, len(visit.candidates), lambda row, _c: row, decided=True
                )
                blocks = (table, *blocks)
            if step == self.sections[visit.node]:
                blocks = (
                    (Note(phrases.rows_where(visit.tree, visit.node), "quiet"), *blocks)
                    if visit.tree.depth[visit.node] > 1
                    else blocks
                )
            yield Panel(said.headline, blocks)
        end = self._finished()
        rules = () if self.trace.weighed_pruning else end.right[0].blocks
        yield Panel(end.headline, (printed_view(self.trace.grown), *rules))

    def _openable(self, visit: Visit, stage: int) -> list[Candidate]:
        """The candidates whose working a click opens in place."""
        return self._listed(visit, stage)[:MOST_LISTED] if self.brief else []

    def _listed(self, visit: Visit, stage: int) -> list[Candidate]:
        """In column order; but best first where they are not scored one by one, or do not all fit."""
        if stage >= CHOOSE and (self.brief or len(visit.candidates) > MOST_LISTED):
            return visit.ranked
        return visit.candidates

    def _rows(self, visit: Visit, stage: int, question: Question | None) -> Panel:
        asides = [candidate.question for candidate in self._openable(visit, stage) if candidate.question]
        panel = rows_panel(visit.tree, visit.node, visit.cases, question, asides)
        if visit.node == 0 and (pruning := self.trace.pruning) and pruning.validation:
            held_back = phrases.rows_count(float(pruning.validation.weights.sum()))
            return replace(panel, title=_("All rows but the {rows} held back for pruning", rows=held_back))
        return panel

    def _said(self, visit: Visit, stage: int, candidate: Candidate | None) -> Said:
        if candidate:
            return score_step(visit, candidate)
        return {STOP: stop_step, MEASURE: measure_step, CHOOSE: choose_step, SPLIT: split_step}[stage](visit)

    def _candidates(self, visit: Visit, stage: int, in_hand: Candidate | None) -> tuple[Block, ...]:
        def link(row: Row, candidate: Candidate) -> Row:
            if not self.brief:
                return replace(row, step=self.step_of(visit.node, SCORE, candidate.attribute))
            said = score_step(visit, candidate, aside=True)
            return replace(row, opens=Panel(_("Working"), (Note(said.headline, "key"), *said.blocks)))

        listed, decided = self._listed(visit, stage), stage >= CHOOSE
        scored = listed.index(in_hand) + 1 if in_hand else len(listed) if decided else 0
        first = max(scored - 1, 0) // MOST_LISTED * MOST_LISTED if in_hand else 0
        listed = listed[first : first + MOST_LISTED]
        charted = bool(in_hand and in_hand.question and in_hand.question.threshold is not None)
        table = candidates_table(visit, listed, scored - first, link, stage >= MEASURE, decided, charted)
        if len(listed) == len(visit.candidates):
            return (table,)
        words = _(
            "{shown} of {n} attributes are listed. The trace download has them all.",
            shown=len(listed),
            n=len(visit.candidates),
        )
        return table, Note(words, "quiet")

    def _box(self, visit: Visit, step: int, stage: int, node: int) -> Box | None:
        """A node appears when its parent splits, and shows what it is once its own turn has come."""
        tree, parent = visit.tree, int(visit.tree.parent[node])
        if node and step < self.sections[parent + 1] - 1:
            return None
        on_path = bool(node <= visit.node < tree.ends[node])
        box = replace(
            self.picture.box(node), step=self.sections[node], current=node == visit.node, on_path=on_path
        )
        if node < visit.node or (node == visit.node and (stage >= CHOOSE or stops_at_once(visit))):
            return box
        return replace(box, state="waiting", title="?" if box.current else "⋯", colour=None)

    def _finished(self) -> Frame:
        tree = self.trace.grown
        view = self.picture.view(0, lambda node: replace(self.picture.box(node), step=self.sections[node]))
        if self.trace.weighed_pruning:
            leaves = phrases.leaves_count(int(tree.is_leaf.sum()))
            headline = _("Growing ends with {leaves}. Next, each subtree must earn its place.", leaves=leaves)
            title = _("The grown tree")
        else:
            headline, title = _summary(tree), _("The finished tree")
        return Frame(headline, (Panel(title, (view,)),), (Panel(_("As rules"), rules_blocks(tree)),))


def is_wide(data: Dataset) -> bool:
    return len(data.attributes) > WIDE


def _step_counts(trace: Trace, brief: bool) -> Ints:
    """For each node."""
    counts, stop = np.ones(len(trace.grown), np.intp), trace.grown.stop
    scored = (trace.candidate_rows != NONE) & (stop != Stop.NO_ATTRIBUTE)
    if not brief:
        candidates = trace.contenders.sum(axis=1)[trace.candidate_rows[scored]]
        counts[scored] = 3 + candidates + (stop[scored] == Stop.NOT_STOPPED)
    return counts


def _stages(trace: Trace) -> tuple[Stage, ...]:
    measure, criterion = trace.settings.measure.noun, CRITERIA[trace.settings.criterion].noun
    return (
        Stage(_("Stop?"), _("if there is a reason to stop, return a leaf")),
        Stage(_("Measure"), _("measure the {measure} of the rows S", measure=measure)),
        Stage(_("Score"), _("for each attribute A, work out its {criterion}", criterion=criterion)),
        Stage(_("Choose"), _("choose the A with the highest {criterion}", criterion=criterion)),
        Stage(_("Split"), _("split S by A, and grow a tree on each part")),
    )


def rows_right(tree: Tree) -> float:
    """Of the rows that it was grown on."""
    return float((predict(tree, tree.data.matrix) == tree.data.target.values) @ tree.data.weights)


def _summary(tree: Tree) -> Text:
    size = {"leaves": phrases.leaves_count(int(tree.is_leaf.sum())), "depth": int(tree.depth.max())}
    if tree.data.regression:
        return _(
            "The tree is finished: {leaves}, depth {depth}. Each leaf predicts the mean of its rows.", **size
        )
    return _(
        "The tree is finished: {leaves}, depth {depth}. It gets {right} of the {n} training rows right.",
        right=numbers.count(rows_right(tree)),
        n=numbers.count(float(tree.data.weights.sum())),
        **size,
    )
