"""The replay of AdaBoost: each round's stump, error, alpha and new weights, and then the vote."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from ...arrays import Bools, Floats
from ...maths import numbers
from ...maths.expression import Equation, Fraction, Number, Symbol
from ...methods.boosting import Boosting, Round
from ...methods.boosting_working import WRONG, RoundWorking
from ...methods.model import TreeModel
from ...text import Words, _
from ...trees.predict import predict
from ...trees.tree import Tree
from .. import phrases
from ..charts import Chart
from ..frames import Cell, Frame, Note, Panel, Row, Stage, Table, Working
from ..regions import can_picture, model_picture
from ..rows import MOST_ROWS
from .boosting_round import alpha_step, error_step, reweight_step, stump_name, stump_step
from .forest_votes import MOST_POLLED, Ballot, ballots_table, closest
from .row_views import FEW_ROWS, class_cell, error_curve, redrawn, rows_with, spread_rows, strip_chart
from .script import ScriptedLesson, Step

STUMP, ERROR, ALPHA, REWEIGHT, VOTE = range(5)
SLOWLY = 5  # later rounds take one step each
MOST_LISTED = 5  # rounds


class BoostingLesson(ScriptedLesson):
    def __init__(self, model: Boosting, decimals: int = numbers.DECIMALS) -> None:
        self.model, self.data, self.decimals = model, model.data, decimals
        self.errors = model.training_errors
        self.title = _("AdaBoost for {target}", target=self.data.target.name)
        self.next_section = _("Next round")
        self.stages = _stages(model)
        votes = model.rounds[0].alpha > 0 and model.rounds[-1].alpha < math.inf
        super().__init__(
            [self._start],
            *map(self._steps_of, range(len(model.rounds))),
            [self._vote, self._summary] if votes else [self._summary],
        )

    def _steps_of(self, place: int) -> list[Step]:
        stages = range(ALPHA + 1 if self.model.rounds[place].ends else REWEIGHT + 1)
        return [partial(self._round, place, stage) for stage in (stages if place < SLOWLY else stages[-1:])]

    def solution(self) -> Iterator[Panel]:
        for frame in self:
            rows = frame.left[-1].blocks if frame.stage == REWEIGHT and len(self.data) <= FEW_ROWS else ()
            yield Panel(frame.headline, (*frame.right[-1].blocks, *rows))

    def _start(self) -> Frame:
        data, weights = self.data, self.model.weights(0)
        share = Fraction(Number(float(data.weights[0])), Number(float(data.weights.sum())))
        line = Equation(Symbol("w", subscript=str(data.row_numbers[0])), share, self.decimals, key=True)
        if np.ptp(data.weights):
            headline = _("Each row starts with its share of the table’s weight.")
        else:
            headline = _("All {n} rows start with the same weight.", n=len(data))
        idea = _(
            "Each round grows a stump on the weighted rows, and then makes the rows that it got "
            "wrong heavier, "
            "so that the next stump attends to them."
        )
        left = self._state(self.model.rounds[0], weights, shows=None)
        return Frame(headline, left, (Panel(_("Working"), (Working((line,)), Note(idea))),))

    def _round(self, place: int, stage: int) -> Frame:
        one, weights = self.model.rounds[place], self.model.weights(place)
        working = RoundWorking(self.model.rule, weights, one.wrong, str(place + 1), self.decimals)
        say = (stump_step, error_step, alpha_step, reweight_step)[stage]
        headline, blocks = say(self.model, place, working)
        if place >= SLOWLY and not one.ends:
            headline = _(
                "Round {k}: the stump {stump} has error {error}, so α = {alpha}.",
                k=place + 1,
                stump=stump_name(one.stump),
                error=working.error.digits,
                alpha=working.alpha.digits,
            )
            blocks = (Working((working.error, replace(working.alpha, key=True, named=False), working.total)),)
        new = self.model.weights(place + 1) if stage == REWEIGHT else None
        right = (self._rounds(place, stage), Panel(_("Working"), blocks))
        return Frame(headline, self._state(one, weights, stage, new), right, stage)

    def _vote(self) -> Frame:
        data, rounds = self.data, [one for one in self.model.rounds if one.alpha]
        rows, alphas = spread_rows(np.arange(len(data)), MOST_POLLED), np.array([one.alpha for one in rounds])
        votes = np.array([predict(one.stump, data.matrix[:, rows]) for one in rounds]).T
        ballots = [
            Ballot(data, row, own, alphas, self.decimals)
            for row, own in zip(rows.tolist(), votes, strict=True)
        ]
        close = closest(ballots)
        ballot, table = close[0], ballots_table(ballots if len(data) <= FEW_ROWS else close, close[0])
        headline = _(
            "Each stump votes with its α, and the class with the most wins. Row {number} gets "
            "the class {name}.",
            number=int(data.row_numbers[ballot.row]),
            name=data.classes[int(ballot.verdict)],
        )
        left = (Panel(_("Click a row for its vote"), (table,)),)
        return Frame(headline, left, (self._rounds(len(rounds) - 1, VOTE, ballot), ballot.panel()), VOTE)

    def _summary(self) -> Frame:
        data, model = self.data, self.model
        wrong = model.outcomes(data.matrix).argmax(axis=1) != data.labels
        n = float(data.weights.sum())
        values = {"right": numbers.count(n * (1 - self.errors[-1])), "rows": phrases.rows_count(n)}
        if model.rounds[0].alpha == 0:
            headline = _(
                "No stump beats guessing, so the model is 0-R. It gets {right} of the {rows} right.", **values
            )
        else:
            headline = _(
                "Boosting ends after round {k}, with {right} of the {rows} right.",
                k=len(model.rounds),
                **values,
            )
        title = _("Training error against the number of rounds")
        curve = Panel(
            title, (error_curve(self.errors, len(self.errors), _("Rounds"), _("error rate"), title),)
        )
        asked = {int(one.stump.questions.attribute[0]) for one in model.rounds}
        right = (self._rounds(len(model.rounds) - 1, VOTE),)
        if can_picture(data):
            chart = redrawn(model_picture(model, data), data, wrong)
        elif len(asked) == 1 and min(asked) >= 0:
            cuts = sorted({cut for one in model.rounds for cut in _cuts(one.stump)})
            chart = strip_chart(data, min(asked), model, cuts, wrong, self._sizes(model.weights(0)))
        else:
            return Frame(headline, (curve,), right)
        return Frame(headline, (Panel(_("What the vote predicts"), (chart,)),), (curve, *right))

    def _state(
        self, one: Round, weights: Floats, shows: int | None, new: Floats | None = None
    ) -> tuple[Panel, ...]:
        """`shows` is the stage reached: the stump is seen from the first, and its errors from the second."""
        data, attribute = self.data, int(one.stump.questions.attribute[0])
        wrong = one.wrong & bool(shows)
        predicted = predict(one.stump, data.matrix)
        latest = weights if new is None else new
        columns: dict[Words | Symbol, Callable[[int], Cell]] = {
            Symbol("w"): partial(self._weight, weights, new is None)
        }
        if shows is not None:
            columns[_("Predicted")] = lambda row: class_cell(data, predicted[row], wrong[row])
        if new is not None:
            columns[Symbol("w′")] = partial(self._weight, new, True)
        many = len(data) > MOST_ROWS
        table = rows_with(
            replace(data, weights=np.ones(len(data))),
            np.lexsort((~wrong, -latest.round(12))) if many else np.arange(len(data)),
            columns,
            [attribute] if attribute >= 0 else [],
            lambda line, row: replace(line, tags=(WRONG,) if wrong[row] else ()),
            most=8 if many else MOST_ROWS,
        )
        rows = Panel(_("The heaviest rows") if many else _("All rows"), (table,))
        if attribute < 0:
            return (rows,)
        chart = self._chart(one.stump, shows is not None, wrong, self._sizes(latest))
        return Panel(
            _("A dot’s area is its weight. A ring marks an error."), (replace(chart, aspect=2.8),)
        ), rows

    def _chart(self, stump: Tree, shown: bool, wrong: Bools, sizes: Floats) -> Chart:
        model, attribute = TreeModel(stump), int(stump.questions.attribute[0])
        if can_picture(self.data):
            return redrawn(model_picture(model, self.data), self.data, wrong, sizes, not shown)
        return strip_chart(
            self.data,
            attribute,
            model if shown else None,
            _cuts(stump),
            wrong,
            sizes,
            lambda row: (WRONG,) * int(wrong[row]),
        )

    def _sizes(self, weights: Floats) -> Floats:
        usual = 4 if len(weights) <= FEW_ROWS else 1
        return np.clip(usual * len(weights) * weights, 0.15, 30)

    def _weight(self, weights: Floats, barred: bool, row: int) -> Cell:
        bar = float(weights[row] / weights.max()) if barred else None
        return Cell(numbers.significant(weights[row], self.decimals), bar=bar)

    def _rounds(self, place: int, stage: int, ballot: Ballot | None = None) -> Panel:
        """Up to the round in hand, and of that round only what is known."""
        rows = []
        for at in range(0 if stage == VOTE else max(0, place + 1 - MOST_LISTED), place + 1):
            one, reached = self.model.rounds[at], stage if at == place else VOTE
            cells = [
                Cell(str(at + 1)),
                Cell(stump_name(one.stump)),
                Cell(numbers.fixed(one.error, self.decimals) if reached >= ERROR else ""),
                Cell(numbers.fixed(one.alpha, self.decimals) if reached >= ALPHA else "", strong=True),
                *([class_cell(self.data, ballot.votes[at])] if ballot else []),
            ]
            rows.append(
                Row(tuple(cells), "current" if reached < VOTE else "plain", step=self.sections[1 + at])
            )
        header: tuple[Words | Symbol, ...] = (
            _("Round"),
            _("Stump"),
            Symbol("e"),
            Symbol("α"),
            *([_("On row {number}", number=self.data.row_numbers[ballot.row])] if ballot else []),
        )
        return Panel(_("The rounds so far"), (Table(header, tuple(rows), frozenset({2, 3})),))


def _cuts(stump: Tree) -> list[float]:
    question = stump.questions[0]
    return [] if question is None or question.threshold is None else [question.threshold]


def _stages(model: Boosting) -> tuple[Stage, ...]:
    rule = model.rule
    if rule.halved:
        reweight = _("multiply a wrong row by exp(α) and a right one by exp(−α), then normalise")
    else:
        reweight = _("multiply a wrong row by exp(α), then normalise")
    return (
        Stage(_("Stump"), _("grow a stump on the weighted rows")),
        Stage(_("Weighted error"), _("e = the weight of the rows that it gets wrong")),
        Stage(_("Alpha"), f"α = {rule.formula}"),
        Stage(_("Reweight"), reweight),
        Stage(_("Vote"), _("each stump votes with the weight α")),
    )
