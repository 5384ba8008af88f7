"""The replay of bagging and of a random forest: a few trees slowly, the rest in strides, and the vote."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from ...data.dataset import Dataset
from ...lazy import cached_property
from ...maths import numbers
from ...maths.expression import Equation, Fraction, Number, Symbol
from ...methods.forest import Forest, random_forest, scores_error
from ...methods.model import TreeModel
from ...methods.scores import Scores
from ...text import Text, _, listing, ngettext
from .. import phrases
from ..charts import Chart
from ..frames import Block, Frame, Note, Panel, Stage, Working
from ..regions import MOST_DOTS, model_picture
from .forest_trees import GROW, TEST, VOTE, draw_frame, grow_frame
from .forest_votes import Poll, RunningVote
from .row_views import class_cell, error_curve, rows_with, spread_rows
from .script import ScriptedLesson

SLOWLY = 3  # trees
STRIDES = (5, 10, 25, 50, 100, 250, 500)
MOST_PICTURED = 100  # trees


class ForestLesson(ScriptedLesson):
    def __init__(self, forest: Forest, axes: tuple[int, ...] = (), decimals: int = numbers.DECIMALS) -> None:
        """`axes` are the numeric attributes to draw regions over, if any."""
        self.forest, self.data, self.decimals = forest, forest.data, decimals
        self.errors = forest.out_of_bag_errors
        self.pictured = _pictured(forest, axes) if axes else None
        draw, trees, target = forest.settings.attributes_per_node, len(forest.members), self.data.target.name
        self.title = (
            _("A random forest for {target}", target=target)
            if draw
            else _("Bagging for {target}", target=target)
        )
        self.next_section = _("Next tree")
        self.stages = _stages(forest)
        sample = partial(draw_frame, forest, self.pictured, decimals)
        slow = (sample, partial(grow_frame, forest), self._test)
        poll = Poll(forest, decimals)
        votes = [partial(poll.frame, weighted, VOTE) for weighted in (False, True)]
        super().__init__(
            *([partial(make, tree) for make in slow] for tree in range(min(SLOWLY, trees))),
            *([partial(self._stride, n)] for n in sorted({*STRIDES, trees}) if SLOWLY < n <= trees),
            [*(votes[:1] if self.data.regression else votes), self._summary],
        )

    def solution(self) -> Iterator[Panel]:
        for frame in self:
            state = frame.left[0].blocks if frame.stage == GROW else ()
            yield Panel(frame.headline, (*state, *frame.right[-1].blocks))

    def _test(self, tree: int) -> Frame:
        data, own = self.data, self.forest.members[tree].out_of_bag()
        if not own.n:
            headline = _("Tree {k} has drawn every row, so none is left to test it.", k=tree + 1)
            return Frame(headline, self._state(tree + 1), (self._so_far(tree + 1),), TEST)
        says = dict(zip(own.rows.tolist(), own.predicted.tolist(), strict=True))
        wrong = own.predicted != own.actual
        table = rows_with(
            data,
            own.rows
            if data.regression or len(own.rows) < 10
            else own.rows[np.argsort(~wrong, kind="stable")],
            {_("Predicted"): lambda row: class_cell(data, says[row], says[row] != data.target.values[row])},
            range(min(len(data.attributes), 4)),
        )
        values = {"k": tree + 1, "rows": phrases.rows_count(own.n)}
        if data.regression:
            rmse = own.rmse(self.decimals).digits
            headline = _(
                "Tree {k} is tested on the {rows} that it has not seen: RMSE {rmse}.", rmse=rmse, **values
            )
        else:
            errors = numbers.count(own.weights[wrong].sum())
            headline = _(
                "Tree {k} is tested on the {rows} that it has not seen, and gets {errors} wrong.",
                errors=errors,
                **values,
            )
        right = (Panel(_("Out of bag for tree {k}", k=tree + 1), (table,)), self._so_far(tree + 1))
        return Frame(headline, self._state(tree + 1), right, TEST)

    def _stride(self, trees: int) -> Frame:
        error = numbers.short(self.errors[trees - 1], self.decimals)
        headline = _("With {trees}, the out-of-bag error is {error}.", trees=trees_count(trees), error=error)
        right = (self._curve(trees), self._so_far(trees)) if self.pictured else (self._so_far(trees),)
        return Frame(headline, self._state(trees), right, TEST)

    def _summary(self) -> Frame:
        trees = len(self.forest.members)
        alone = [scores_error(own) for member in self.forest.members if (own := member.out_of_bag()).n]
        if not alone:
            return replace(self._test(0), stage=None)
        headline = _(
            "On rows that it has not seen, one tree has an error of {alone} on average. Together they "
            "have {together}.",
            alone=numbers.short(float(np.mean(alone)), self.decimals),
            together=numbers.short(self.errors[-1], self.decimals),
        )
        notes: tuple[Note, ...] = (
            Note(
                _(
                    "A deep tree follows the accidents of its sample. In a vote, accidents that the trees "
                    "do not share cancel out."
                )
            ),
            Note(
                _(
                    "The out-of-bag error needs no test rows, since each row is judged only by trees "
                    "that never saw it."
                )
            ),
        )
        if self.errors[-1] >= np.mean(alone):
            doubt = _(
                "Here the vote gains nothing. With few rows or few trees, these estimates are mostly chance."
            )
            notes = (Note(doubt, "key"), *notes[1:])
        right = (*([self._curve(trees)] if self.pictured else []), Panel(_("What the vote gains"), notes))
        return Frame(headline, self._state(trees), right)

    def _state(self, trees: int) -> tuple[Panel, ...]:
        """The regions, if the table has any; otherwise the curve."""
        if not self.pictured:
            return (self._curve(trees),)
        few, trees = self.pictured.data, min(trees, len(self.pictured.members))
        blocks: list[Block] = [self._pictures[trees]]
        if len(few.attributes) < len(self.data.attributes):
            names = listing(column.name for column in few.attributes)
            blocks.append(
                Note(
                    _("For the picture, the trees are grown again from {names} alone.", names=names), "quiet"
                )
            )
        if len(few) < len(self.data):
            blocks.append(
                Note(
                    _("They learn from {shown} of the {n} rows.", shown=len(few), n=f"{len(self.data):,}"),
                    "quiet",
                )
            )
        return (Panel(_("What {trees} would predict", trees=trees_count(trees)), tuple(blocks)),)

    @cached_property
    def _pictures(self) -> dict[int, Chart]:
        """For each number of trees that a step shows."""
        assert self.pictured
        few, members, vote = self.pictured.data, self.pictured.members, RunningVote(self.pictured)
        pictures = {1: model_picture(TreeModel(members[0].tree), few)}
        for trees in sorted({*range(2, SLOWLY + 1), *STRIDES, len(members)} - {1}):
            if trees <= len(members):
                vote.trees = trees
                pictures[trees] = model_picture(vote, few)
        return pictures

    def _curve(self, trees: int) -> Panel:
        title, measure = (
            _("Out-of-bag error against the number of trees"),
            "RMSE" if self.data.regression else _("error rate"),
        )
        return Panel(title, (error_curve(self.errors, trees, _("Trees"), measure, title),))

    def _so_far(self, trees: int) -> Panel:
        votes = self.forest.first(trees).out_of_bag()
        if not votes.n:
            return Panel(_("Working"), (Note(_("No row has been out of bag yet.")),))
        values = {"rows": phrases.rows_count(votes.n), "trees": trees_count(trees)}
        if self.data.regression:
            how = _("Out of bag so far: {rows}. Each gets the mean of the trees that left it out.", **values)
        else:
            how = _(
                "Out of bag so far: {rows}. Each gets the plain vote of the trees that left it out.", **values
            )
        return Panel(
            _("Working"), (Note(how), Working((replace(out_of_bag_error(votes, self.decimals), key=True),)))
        )


def out_of_bag_error(votes: Scores, decimals: int) -> Equation:
    if votes.data.regression:
        return votes.rmse(decimals)
    wrong = float(votes.weights[votes.predicted != votes.actual].sum())
    return Equation(Symbol(_("out-of-bag error")), Fraction(Number(wrong), Number(votes.n)), decimals)


def trees_count(n: int) -> Text:
    return ngettext("{n} tree", "{n} trees", n)


def _pictured(forest: Forest, axes: tuple[int, ...]) -> Forest:
    """A forest like it, of just the attributes and the rows that are drawn."""
    data, settings = forest.data, forest.settings
    if axes == tuple(range(len(data.attributes))) and len(data) <= MOST_DOTS:
        return forest.first(MOST_PICTURED)
    few: Dataset = data.select(axes).take(spread_rows(np.arange(len(data)), MOST_DOTS))
    return random_forest(
        few,
        trees=min(len(forest.members), MOST_PICTURED),
        attributes_per_node=1 if settings.attributes_per_node else len(axes),
        criterion=settings.criterion,
        max_depth=settings.max_depth,
        seed=settings.seed,
    )


def _stages(forest: Forest) -> tuple[Stage, ...]:
    if draw := forest.settings.attributes_per_node:
        grow = _("grow an unpruned tree, drawing {k} of the attributes at each node", k=draw)
    else:
        grow = _("grow an unpruned tree on the sample")
    vote = _("average the trees’ numbers") if forest.data.regression else _("let all the trees vote")
    return (
        Stage(_("Bootstrap"), _("draw as many rows as the table has, with replacement")),
        Stage(_("Grow"), grow),
        Stage(_("Out of bag"), _("test on the rows that were left out, then go on to the next tree")),
        Stage(_("Vote"), vote),
    )
