"""A model's scores, one a step, each with its arithmetic and the rows that it is measured on."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from ..lazy import cached_property
from ..maths import numbers
from ..maths.expression import Equation, Symbol
from ..maths.measures import LONGEST_SUM
from ..methods.evaluation import Evaluation
from ..methods.model import TreeModel
from ..methods.scores import Scores
from ..text import Text, Words, _, ngettext
from . import phrases
from .evaluation_tables import MOST_ROWS, confusion_table, folds_table, predictions_table
from .frames import Block, Cell, Frame, Lesson, Note, Panel, Row, Table, Working
from .tree_view import finished_view

LISTED = 41  # scores at a time: accuracy and twenty classes
FEW_TEST_ROWS = 30
LINES = 14  # for the classes of the matrix and the rows under it
MEANINGS = {
    "accuracy": _("Of all the rows, the share that is predicted rightly: the diagonal of the matrix."),
    "precision": _("Of the rows predicted to be of this class, the share that really are: down its column."),
    "recall": _("Of the rows that really are of this class, the share that is found: along its row."),
    "rmse": _("The root of the mean squared error, actual less predicted. Large errors weigh most."),
    "mae": _("The mean absolute error, actual less predicted. Every error weighs by its size."),
}


@dataclass(frozen=True)
class Figure:
    kind: str  # a key of MEANINGS
    name: Words
    of: Callable[[Scores], Equation | None]
    label: int | None = None


def scope(evaluation: Evaluation) -> Text:
    """The rows that the scores are quoted on, for the middle of a sentence."""
    rows = numbers.rounded((evaluation.test or evaluation.training).n)
    n = int(rows) if rows.is_integer() else rows
    if evaluation.test is None:
        return ngettext("the {n} training row", "the {n} training rows", n)
    if evaluation.plan.way == "holdout":
        return ngettext("the {n} test row", "the {n} test rows", n)
    return _("the {n} test rows of {k} folds", n=n, k=len(evaluation.rounds))


class ScoresLesson(Lesson):
    """Step 0 shows how the rows are divided."""

    title = _("Scores")
    stages = ()

    def __init__(self, evaluation: Evaluation, decimals: int = numbers.DECIMALS) -> None:
        self.evaluation, self.data = evaluation, evaluation.data
        self.decimals = phrases.target_decimals(self.data, decimals)
        self.scores = evaluation.test or evaluation.training
        self.figures = self._figures()
        self.next_section = _("Next score") if self.data.regression else _("Next class")
        self.sections = [step for step, figure in enumerate(self.figures, 1) if figure.kind != "recall"]

    def __len__(self) -> int:
        return 1 + len(self.figures)

    def frame(self, step: int) -> Frame:
        if step == 0:
            return self._division()
        figure = self.figures[step - 1]
        left = [self._rows()] if self.data.regression else self._matrix_and_rows(figure)
        right = Panel(_("Scores"), (self._table(step),)), Panel(_("Working"), self._working(figure))
        return Frame(self._headline(figure), tuple(left), right)

    def solution(self) -> Iterator[Panel]:
        yield from super().solution()
        yield from self.summary()

    def summary(self) -> tuple[Panel, ...]:
        """The table of scores, and the matrix that they are counted from."""
        scores = Panel(_("Scores"), (self._table(0),))
        return (scores,) if self.data.regression else (scores, self._matrix())

    def _figures(self) -> list[Figure]:
        if self.data.regression:
            return [
                Figure("rmse", "RMSE", partial(Scores.rmse, decimals=self.decimals)),
                Figure("mae", "MAE", partial(Scores.mae, decimals=self.decimals)),
            ]
        figures = [Figure("accuracy", _("Accuracy"), partial(Scores.accuracy, decimals=self.decimals))]
        for label, name in enumerate(self.data.classes):
            precision, recall = (
                partial(of, label=label, decimals=self.decimals) for of in (Scores.precision, Scores.recall)
            )
            figures.append(Figure("precision", _("Precision for {name}", name=name), precision, label))
            figures.append(Figure("recall", _("Recall for {name}", name=name), recall, label))
        return figures

    @cached_property
    def _sides(self) -> dict[str, Scores]:
        test = self.evaluation.test
        return ({"test": test} if test else {}) | {"training": self.evaluation.training}

    @cached_property
    def _values(self) -> list[tuple[Cell, ...]]:
        def cell(score: Equation | None, strong: bool) -> Cell:
            return (
                Cell(numbers.fixed(score.value, self.decimals), strong=strong)
                if score
                else Cell(_("undefined"))
            )

        return [
            tuple(cell(figure.of(side), side is self.scores) for side in self._sides.values())
            for figure in self.figures
        ]

    def _rows(self, most: int = MOST_ROWS) -> Panel:
        title = _("Predictions for {rows}", rows=scope(self.evaluation))
        return Panel(title, predictions_table(self.scores, self.decimals, most))

    def _matrix(self, row: int | None = None, column: int | None = None) -> Panel:
        title = _("Confusion matrix on {rows}", rows=scope(self.evaluation))
        return Panel(title, confusion_table(self.scores, row, column))

    def _matrix_and_rows(self, figure: Figure) -> list[Panel]:
        """The rows get only the lines that the matrix leaves, so that none of the matrix is scrolled away."""
        row, column = (figure.label if figure.kind == kind else None for kind in ("recall", "precision"))
        matrix, spare = self._matrix(row, column), LINES - len(self.data.classes)
        return [matrix, self._rows(spare)] if spare > 3 else [matrix]

    def _table(self, step: int) -> Table:
        """At step 0 no score is marked, and no row leads to its own."""
        first = max(0, step - LISTED // 2) if len(self.figures) > LISTED else 0
        rows = tuple(
            Row(
                (Cell(figure.name, figure.label), *self._values[at - 1]),
                "current" if at == step else "plain",
                starts_group=figure.kind == "precision",
                step=at if step else None,
            )
            for at, figure in list(enumerate(self.figures, 1))[first : first + LISTED]
        )
        names = {"test": _("On test rows"), "training": _("On training rows")}
        return Table(("", *(names[side] for side in self._sides)), rows, frozenset({1, 2}))

    def _headline(self, figure: Figure) -> Text:
        score, rows = figure.of(self.scores), scope(self.evaluation)
        if score is None:
            return _("{score} is undefined on {rows}.", score=figure.name, rows=rows)
        if self.evaluation.test is None or figure.label is not None:
            return _("{score} is {value} on {rows}.", score=figure.name, value=score.digits, rows=rows)
        training = figure.of(self.evaluation.training)
        assert training is not None
        return _(
            "{score} is {value} on {rows}, and {training} on the training rows.",
            score=figure.name,
            value=score.digits,
            rows=rows,
            training=training.digits,
        )

    def _working(self, figure: Figure) -> tuple[Block, ...]:
        blocks: list[Block] = [Note(MEANINGS[figure.kind])]
        for name, side in self._sides.items():
            if score := figure.of(side):
                subscript = _("test") if name == "test" else _("training")
                symbol = Symbol(score.name.name, score.name.arguments, subscript)
                blocks.append(Working((replace(score, name=symbol, key=side is self.scores),)))
            elif side is self.scores:
                blocks.append(Note(self._why_undefined(figure), "key"))
        if self.data.regression and any(len(side.rows) > LONGEST_SUM for side in self._sides.values()):
            blocks.append(Note(_("Long sums are given as their totals."), "quiet"))
        return (*blocks, *(Note(words, "quiet") for words in self._cautions()))

    def _why_undefined(self, figure: Figure) -> Text:
        name = self.data.classes[figure.label or 0]
        if figure.kind == "precision":
            return _("None of these rows is predicted to be {name}. 0 / 0 is undefined, not 0.", name=name)
        return _("None of these rows is {name}. 0 / 0 is undefined, not 0.", name=name)

    def _cautions(self) -> list[Text]:
        if self.evaluation.test is None:
            return [_("The model has seen these very rows, so expect worse scores on new ones.")]
        if self.evaluation.plan.way == "cv":
            return [_("The folds are added up, not averaged. A row is a training row in all folds but one.")]
        if len(self.scores.rows) < FEW_TEST_ROWS:
            return [
                _("With so few test rows, a score is mostly luck. Try another seed, or cross-validation.")
            ]
        return []

    def _division(self) -> Frame:
        evaluation, first = self.evaluation, self.evaluation.rounds[0]
        if first.test is None:
            headline = _("The model learns from every row, so no row is left to test it fairly.")
            return Frame(headline, self._learned(), (self._rows(),))
        if self.data.regression:
            notes = [_("The test rows are drawn at random, spread over the range of the target.")]
        else:
            notes = [_("The test rows are drawn at random, each class in proportion (stratified).")]
        notes.append(_("Growing and pruning see the training rows only. The same seed gives the same rows."))
        if (self.data.weights != 1).any():
            notes.append(
                _("A row that stands for several is not divided: it is tested with its whole weight.")
            )
        how = Panel(_("How the rows are divided"), tuple(map(Note, notes)))
        if evaluation.plan.way == "cv":
            headline = _(
                "Each of {k} folds is tested once, by a model that learned from the other folds.",
                k=len(evaluation.rounds),
            )
            return Frame(headline, (Panel(_("The folds"), folds_table(evaluation, self.decimals)),), (how,))
        headline = _(
            "The model learns from {training}, and is tested on {test} that it has not seen.",
            training=phrases.rows_count(first.training.n),
            test=phrases.rows_count(first.test.n),
        )
        return Frame(headline, self._learned(), (how, self._rows()))

    def _learned(self) -> tuple[Panel, ...]:
        model = self.evaluation.model
        if not isinstance(model, TreeModel):
            return ()
        return (Panel(_("The tree learned from the training rows"), (finished_view(model.tree),)),)
