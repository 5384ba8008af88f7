"""The replay of the baselines: 0-R, a random guess, 1R attribute by attribute, and a stump."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from ...data.dataset import Dataset
from ...maths import numbers
from ...maths.expression import Equation, Fraction, Number, Sum, Symbol
from ...maths.measures import CRITERIA, TIE, class_tag, mean_worked
from ...methods.baselines import random_guess, stump, zero_r
from ...methods.evaluation import scored
from ...methods.model import Model, predictions
from ...methods.one_rule import USUAL_BUCKET, one_r
from ...text import Text, Words, _, listing
from ...trees.cases import Cases
from .. import phrases
from ..frames import Block, Cell, Frame, Lesson, Note, Panel, Row, Stage, Table, Working
from ..rows import MOST_ROWS, row_tags, rows_table
from ..tree_view import finished_view
from .baselines_rules import choice_frame, rows_panel, rules_frame
from .row_views import Columns, class_cell, rows_with, strip_chart

ZERO = Stage(_("Zero rule"), _("ignore the attributes, and always give the same answer"))
GUESS = Stage(_("Random guess"), _("name each class at random, as often as the table has it"))
RULES = Stage(_("Rules of 1R"), _("for each attribute, give each value its most frequent class"))
CHOOSE = Stage(_("Choice of 1R"), _("keep the attribute whose rules make the fewest errors"))
STUMP = Stage(_("Stump"), _("grow a tree of one split, with two leaves"))


class BaselinesLesson(Lesson):
    """A numeric target has only 0-R and the stump."""

    def __init__(self, data: Dataset, bucket: int = USUAL_BUCKET, decimals: int = numbers.DECIMALS) -> None:
        self.data, self.decimals = data, decimals
        self.title = _("Baselines for {target}", target=data.target.name)
        self.next_section = _("Next method")
        self.zero, self.stump = zero_r(data), stump(data)
        self.one = None if data.regression else one_r(data, bucket=bucket)
        self._steps: list[tuple[Stage | None, Callable[[], Frame]]] = [(ZERO, self._zero)]
        if self.one:
            self._steps.append((GUESS, self._guess))
            for rules in self.one.candidates:
                self._steps.append((RULES, partial(rules_frame, self.one, rules, 2, decimals)))
            self._steps.append((CHOOSE, partial(choice_frame, self.one, 2, decimals)))
        self._steps += [(STUMP, self._stump), (None, self._summary)]
        stages = [stage for stage, _make in self._steps]
        self.stages = tuple(dict.fromkeys(stage for stage in stages if stage))
        self.sections = [stages.index(stage) for stage in self.stages if stage != CHOOSE]

    def __len__(self) -> int:
        return len(self._steps)

    def frame(self, step: int) -> Frame:
        stage, make = self._steps[step]
        return replace(make(), stage=self.stages.index(stage) if stage else None)

    def _zero(self) -> Frame:
        data, group = self.data, self.zero.group
        if data.regression:
            mean = replace(mean_worked(group), decimals=self.decimals)
            headline = _("0-R ignores the attributes and always predicts the mean, {mean}.", mean=mean.digits)
            working = Working((mean, replace(self._score(self.zero), key=True)))
            return Frame(headline, self._all_rows(), (Panel(_("Working"), (working,)),))
        label = int(predictions(self.zero, data.matrix[:, :1], data)[0])
        right = Number(group.weights[label], colour=label, rows=class_tag("S", label))
        accuracy = Equation(Symbol(_("accuracy")), Fraction(right, group.size()), self.decimals, key=True)
        tied = [name for name, n in zip(data.classes, group.weights, strict=True) if n >= right.value - TIE]
        tie = _("{names} tie, so 0-R takes the first to appear in the table.", names=listing(tied))
        blocks: tuple[Block, ...] = (
            *([Note(tie)] if len(tied) > 1 else []),
            Working((accuracy,)),
            Note(_("A model that cannot beat this has learned nothing from the attributes."), "quiet"),
        )
        headline = _(
            "0-R ignores the attributes and always predicts the most frequent class, {name}.",
            name=data.classes[label],
        )
        return Frame(headline, self._all_rows(self.zero), (self._classes(label), Panel(_("Working"), blocks)))

    def _guess(self) -> Frame:
        expected = replace(random_guess(self.data).expected_accuracy(self.decimals), key=True)
        why = _(
            "A row has a class with chance p, and the guess names that class with chance p: p² "
            "for each class."
        )
        headline = _(
            "Guessing each class as often as the table has it gives an expected accuracy of {value}.",
            value=expected.digits,
        )
        blocks = (Note(why), Working((expected,)), Note(_("This is never better than 0-R."), "quiet"))
        return Frame(headline, self._all_rows(), (self._classes(), Panel(_("Working"), blocks)))

    def _stump(self) -> Frame:
        data, tree = self.data, self.stump.trace.tree
        question, score = tree.questions[0], replace(self._score(self.stump), key=True)
        left: tuple[Panel, ...] = (Panel(_("The stump"), (finished_view(tree),)),)
        working: tuple[Block, ...] = (Working((score,)),)
        if question is None:
            headline = _("No split tells these rows apart, so the stump is a single leaf, like 0-R.")
            return Frame(headline, left, (Panel(_("Working"), working),))
        criterion = CRITERIA[self.stump.trace.settings.criterion].noun
        headline = _(
            "A stump makes one two-way split, the one with the highest {criterion}: {split}.",
            criterion=criterion,
            split=phrases.split_name(data, question),
        )
        predicted = predictions(self.stump, data.matrix, data)
        wrong = predicted != data.target.values
        if question.threshold is None or data.regression:
            says: Columns = {_("Predicted"): lambda row: class_cell(data, predicted[row], wrong[row])}
            rows: Block = rows_with(data, np.arange(len(data)), says, [question.attribute])
        else:
            rows = strip_chart(data, question.attribute, self.stump, [question.threshold], wrong)
        if len(data.classes) > 2:
            limit = _("Two leaves can name at most two of the {n} classes.", n=len(data.classes))
            working += (Note(limit, "quiet"),)
        return Frame(headline, left, (Panel(_("All rows"), (rows,)), Panel(_("Working"), working)))

    def _summary(self) -> Frame:
        data, zero, cut = self.data, self._score(self.zero), self._score(self.stump)
        scores: dict[Words, Equation] = {"0-R": zero}
        notes: list[Text] = []
        if self.one:
            one = self._score(self.one)
            scores |= {_("Random guess (expected)"): random_guess(data).expected_accuracy(), "1R": one}
            headline = _(
                "On the training rows, 1R scores {one}, the stump {stump} and 0-R {zero}.",
                one=one.digits,
                stump=cut.digits,
                zero=zero.digits,
            )
            notes += [
                _(
                    "1R is not a stump. Both ask about one attribute, but 1R has a rule for "
                    "every category or "
                    "interval (here {n}), and a stump has two leaves.",
                    n=int(self.one.best[0].counts.any(axis=1).sum()),
                ),
                _("1R chooses its attribute by counting errors. The stump chooses by the Gini index."),
            ]
        else:
            headline = _(
                "One split takes the RMSE from {zero} to {stump}.", zero=zero.digits, stump=cut.digits
            )
            notes.append(_("1R and the random guess name classes, so a numeric target has neither."))
        scores[_("Stump")] = cut
        highest = (zero.value or 1) if data.regression else 1
        rows = tuple(
            Row(
                (Cell(name), Cell(numbers.fixed(score.value, self.decimals), bar=score.value / highest)),
                step=step,
            )
            for (name, score), step in zip(scores.items(), self.sections, strict=True)
        )
        table = Table((_("Method"), "RMSE" if data.regression else _("Accuracy")), rows, frozenset({1}))
        caution = _("Scores on training rows flatter a model. The Compare page tests on rows held back.")
        left: tuple[Panel, ...] = (Panel(_("The stump"), (finished_view(self.stump.trace.tree),)),)
        if self.one:
            left += (rows_panel(data, self.one.best[0], aspect=2),)
        blocks: tuple[Block, ...] = (table, *map(Note, notes), Note(caution, "quiet"))
        return Frame(headline, left, (Panel(_("Scores on the training rows"), blocks),))

    def _score(self, model: Model) -> Equation:
        """The counts of a confusion matrix that is not shown would puzzle, so their zeros are left out."""
        score = scored(model, self.data, np.arange(len(self.data))).main(self.decimals)
        match score.expression:
            case Fraction(Sum(terms), rows) if not self.data.regression:
                right = tuple(term for term in terms if isinstance(term, Number) and term.value)
                return replace(score, expression=Fraction(Sum(right or terms), rows))
        return score

    def _all_rows(self, model: Model | None = None) -> tuple[Panel, ...]:
        """The first lines of a long table may all be of one class, so it gets a chart too."""
        data = self.data
        if data.regression or len(data) <= MOST_ROWS:
            return (Panel(_("All rows"), (rows_table(data, Cases.at_root(data.weights)),)),)
        chart = strip_chart(data, 0, model, tags=lambda row: row_tags(None, int(data.labels[row])))
        return Panel(chart.description, (chart,)), Panel(
            _("All rows"), (rows_with(data, np.arange(len(data)), {}, most=6),)
        )

    def _classes(self, chosen: int | None = None) -> Panel:
        group = self.zero.group
        rows = tuple(
            Row(
                (
                    Cell(name, label, strong=True),
                    Cell(numbers.count(count)),
                    Cell(numbers.fixed(count / group.n, self.decimals), bar=count / group.n),
                ),
                "chosen" if label == chosen else "plain",
            )
            for label, (name, count) in enumerate(zip(self.data.classes, group.weights, strict=True))
        )
        return Panel(
            _("The classes"), (Table((self.data.target.name, _("Rows"), "p"), rows, frozenset({1, 2})),)
        )
