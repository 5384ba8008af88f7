"""A tree for a report: what it was learned from and how, its picture and rules, and its honest scores."""

from collections.abc import Iterator

import numpy as np

from ..data.dataset import Dataset
from ..lazy import cached_property
from ..maths import numbers
from ..methods.baselines import ZeroRule
from ..methods.evaluation import Evaluation, evaluate
from ..methods.small_tree import SmallTree
from ..text import Text, Words, _, listing
from ..trees.settings import Settings
from . import phrases
from .evaluation_scores import FEW_TEST_ROWS, ScoresLesson, scope
from .frames import Block, Frame, Lesson, Note, Panel
from .pruning import METHOD_NAMES
from .rules import rules_blocks, titled_view
from .table_summary import table_summary
from .tree_view import finished_view


class Report(Lesson):
    """After a hold-out, `model` is the very tree that was tested. Else it is learned from the whole table."""

    title = _("Decision tree report")
    stages = ()
    sections = (0, 1, 2)
    next_section = _("Next page")

    def __init__(
        self,
        evaluation: Evaluation,
        model: SmallTree,
        settings: Settings,
        name: Words,
        left_out: tuple[str, ...],
        decimals: int = numbers.DECIMALS,
    ) -> None:
        assert evaluation.test is not None
        self.evaluation, self.test, self.data = evaluation, evaluation.test, evaluation.data
        self.model, self.tree, self.settings = model, model.tree, settings
        self.name, self.left_out = name, left_out
        self.scores = ScoresLesson(evaluation, decimals)

    def __len__(self) -> int:
        return len(self.sections)

    def frame(self, step: int) -> Frame:
        right = ((self._result(), self._method()), (self._rules(),), self.scores.summary())[step]
        return Frame(self._headline(), (Panel(self._tree_title(), (finished_view(self.tree),)),), right)

    def solution(self) -> Iterator[Panel]:
        yield self._method()
        yield Panel(self._tree_title(), (titled_view(self.tree), *self._key()))
        yield Panel(_("The result"), (Note(self._headline()), *self._result().blocks))
        yield from (*self.scores.summary(), self._rules())

    def _headline(self) -> Text:
        score = self.test.main(self.scores.decimals)
        return _(
            "With {leaves}, the tree’s {score} is {value} on {rows}.",
            leaves=phrases.leaves_count(int(self.tree.is_leaf.sum())),
            score=score.name.name,
            value=score.digits,
            rows=scope(self.evaluation),
        )

    def _tree_title(self) -> Text:
        if self.evaluation.plan.way == "cv":
            return _("The tree, learned from the whole table")
        return _("The tree learned from the training rows")

    def _key(self) -> list[Block]:
        if self.data.regression:
            return [Note(_("A leaf predicts the mean of its training rows."), "quiet")]
        return [Note(_("A box counts its training rows by class. A leaf predicts its majority."), "quiet")]

    @cached_property
    def baseline(self) -> Evaluation:
        return evaluate(self.data, ZeroRule, self.evaluation.plan)

    def _result(self) -> Panel:
        assert self.baseline.test is not None
        decimals, plain = self.scores.decimals, self.baseline.test.main(self.scores.decimals).digits
        if self.data.regression:
            notes = [_("Always predicting the mean gives {value} on the same rows.", value=plain)]
        else:
            notes = [_("Always predicting the commonest class gives {value} on the same rows.", value=plain)]
        if self.evaluation.plan.way == "cv":
            notes.append(_("The score is that of trees made in the same way, each without one fold."))
        elif not self.data.regression and (self.data.weights == 1).all():
            low, high = (numbers.fixed(end, decimals) for end in self.test.accuracy_interval())
            notes.append(_("The accuracy’s 95% interval (Wilson) is {low} to {high}.", low=low, high=high))
        if len(self.test.rows) < FEW_TEST_ROWS:
            notes.append(_("With so few test rows, the score is a rough guide only."))
        if len(self.tree) == 1 and self.model.capped:
            notes.append(_("No split is left within this limit. Allow more leaves, or choose CART."))
        elif len(self.tree) == 1:
            notes.append(_("No split is left: the rows are too few, or the attributes tell too little."))
        return Panel(_("The result"), tuple(map(Note, notes)))

    def _method(self) -> Panel:
        notes = [table_summary(self.data, self.name)]
        if self.left_out:
            notes.append(_("Left out: {names}.", names=listing(self.left_out, most=12)))
        if gappy := _gaps(self.data):
            notes.append(
                _(
                    "Rows with gaps in {names} are shared among branches, so counts can have decimals.",
                    names=gappy,
                )
            )
        grown = _("It was grown by {method}.", method=phrases.method_name(self.settings))
        notes += [_division(self.evaluation), grown, self._pruning()]
        return Panel(_("Data and method"), tuple(map(Note, notes)))

    def _pruning(self) -> Text:
        model = self.model
        if model.prune == "reduced-error":
            grown_on = phrases.rows_count(float(self.tree.contents.n[0]))
            return _("It grew on {rows}. The other training rows decided what to prune.", rows=grown_on)
        if model.alpha is None:
            return _("{method} was applied.", method=METHOD_NAMES[model.prune])
        alpha = numbers.short(model.alpha, phrases.decimals_at(model.alpha))
        if model.capped:
            return _("Cost-complexity pruning cut it to this size, with α ≈ {alpha}.", alpha=alpha)
        if self.settings.alpha is not None:
            chosen = numbers.plain(model.alpha)
            return _("Cost-complexity pruning used the chosen α of {alpha}.", alpha=chosen)
        return _(
            "Cost-complexity pruning used α ≈ {alpha}, cross-validated on the training rows.", alpha=alpha
        )

    def _rules(self) -> Panel:
        return Panel(_("As rules"), rules_blocks(self.tree))


def _gaps(data: Dataset) -> Words | None:
    names = [column.name for column in data.attributes if np.isnan(column.values).any()]
    return listing(names) if names else None


def _division(evaluation: Evaluation) -> Text:
    plan, first = evaluation.plan, evaluation.rounds[0]
    assert first.test is not None
    if plan.way == "cv":
        return _("It was tested by {k}-fold cross-validation (seed {seed}).", k=plan.folds, seed=plan.seed)
    return _(
        "The tree learned from {training}. Another {test}, drawn at random (seed {seed}), only tested it.",
        training=phrases.rows_count(first.training.n),
        test=phrases.rows_count(first.test.n),
        seed=plan.seed,
    )
