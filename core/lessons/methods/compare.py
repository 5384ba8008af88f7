"""A comparison in words, as a table, and as a picture for each learner."""

from dataclasses import replace
from functools import cache

import numpy as np

from ...data.dataset import Dataset
from ...maths import numbers
from ...maths.measures import TIE
from ...methods.catalogue import LEARNERS, Setup, learner
from ...methods.comparison import Comparison, Result
from ...methods.evaluation import Plan
from ...text import InputError, Text, Words, _, listing
from .. import phrases
from ..frames import Block, Cell, Note, Panel, Row, Table
from ..regions import MOST_DOTS, model_picture, picture_notes
from .row_views import spread_rows

MOST_PICTURED = 5 * MOST_DOTS  # rows that a picture's model learns from


def verdict(comparison: Comparison) -> Text:
    best = _best(comparison)
    names, score = listing((LEARNERS[result.model].title for result in best), 3), _score(best[0])
    values = {"names": names, "score": numbers.short(score)}
    if comparison.data.regression:
        if comparison.plan.way == "train":
            return _(
                "Lowest RMSE on the training rows, which reward memorising: {names} ({score}).", **values
            )
        return _("Lowest RMSE on rows not seen in training: {names} ({score}).", **values)
    if comparison.plan.way == "train":
        return _("Most accurate on the training rows, which reward memorising: {names} ({score}).", **values)
    return _("Most accurate on rows not seen in training: {names} ({score}).", **values)


def scores_panel(comparison: Comparison, decimals: int = numbers.DECIMALS) -> Panel:
    data, tested, best = comparison.data, comparison.plan.way != "train", _best(comparison)
    scored = [result for result in comparison.results if not result.reason]
    highest = max(max(result.train or 0, result.test or 0) for result in scored) if data.regression else 1

    def cell(score: float | None, strong: bool) -> Cell:
        return (
            Cell("–")
            if score is None
            else Cell(numbers.fixed(score, decimals), None, strong, score / (highest or 1))
        )

    rows = tuple(
        Row(
            (
                Cell(LEARNERS[result.model].title),
                cell(result.train, not tested),
                *[cell(result.test, True)] * tested,
            ),
            "chosen" if result in best else "faded" if result.reason else "plain",
        )
        for result in comparison.results
    )
    table = Table((_("Method"), _("Training rows"), *[_("Test rows")] * tested), rows, frozenset({1, 2}))
    return Panel("RMSE" if data.regression else _("Accuracy"), (table,))


def remarks(comparison: Comparison) -> list[Note]:
    """How the learners were tried, and why any could not be."""
    reasons = [_named(LEARNERS[r.model].title, r.reason) for r in comparison.results if r.reason]
    return [Note(words, "quiet") for words in (*_conditions(comparison), *reasons)]


class Pictures:
    """Each learner trained on the axes alone. Cross-validation has no one model, so it gets all rows."""

    def __init__(self, data: Dataset, axes: tuple[int, ...], plan: Plan, setup: Setup) -> None:
        self.data = data.select(axes).take(spread_rows(np.arange(len(data)), MOST_PICTURED))
        self.training, self.test = (plan if plan.way == "holdout" else Plan("train")).divisions(self.data)[0]
        self.setup = setup
        self.of = cache(self._drawn)

    @property
    def notes(self) -> list[Text]:
        names = listing(column.name for column in self.data.attributes)
        alone = _(
            "For the pictures, each learns from {names} alone ({rows}).",
            names=names,
            rows=phrases.rows_count(len(self.training)),
        )
        return [alone, *picture_notes(self.data, tested=len(self.test) > 0)]

    def _drawn(self, name: str) -> Block:
        try:
            model = learner(name, self.setup)(self.data.take(self.training))
            return replace(model_picture(model, self.data, self.test), aspect=1.9)
        except InputError as refusal:
            return Note(refusal.text, "quiet")


def _named(title: Words, reason: Text) -> Text:
    says_who = str(title).casefold() in str(reason).casefold()
    return reason if says_who else _("{name}: {reason}", name=title, reason=reason)


def _conditions(comparison: Comparison) -> list[Words]:
    data, plan, setup = comparison.data, comparison.plan, comparison.setup
    notes: list[Words] = []
    if plan.way == "holdout":
        training, test = plan.divisions(data)[0]
        sizes = {"training": len(training), "test": len(test)}
        doubt = _("Another seed may change the order.")
        if not data.regression and not np.ptp(data.weights):
            worth = numbers.short(1 / len(test))
            doubt = _("One row is worth {worth}, so another seed may change the order.", worth=worth)
        rows = _("All learn from the same {training} rows and are tested on the other {test}.", **sizes)
        notes.append(_("{rows} {doubt}", rows=rows, doubt=doubt))
    elif plan.way == "cv":
        notes.append(_("All use the same {k} folds, so every row is tested once.", k=plan.folds))
    if setup.scale == "none":
        notes.append(_("Each ensemble has {n} members. k-NN takes the numbers unscaled.", n=setup.members))
    else:
        notes.append(
            _("Each ensemble has {n} members. k-NN is scaled by the training rows alone.", n=setup.members)
        )
    return notes


def _best(comparison: Comparison) -> list[Result]:
    scored = [result for result in comparison.results if not result.reason]
    top = (min if comparison.data.regression else max)(map(_score, scored))
    return [result for result in scored if abs(_score(result) - top) <= TIE * top]


def _score(result: Result) -> float:
    return (result.train or 0) if result.test is None else result.test
