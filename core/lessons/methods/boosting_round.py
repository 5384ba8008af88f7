"""What the four steps of a round of AdaBoost say."""

import math
from dataclasses import replace

import numpy as np

from ...arrays import Floats
from ...data.dataset import Dataset
from ...maths import numbers
from ...maths.measures import CRITERIA
from ...methods.boosting import Boosting
from ...methods.boosting_working import RoundWorking
from ...text import Text, Words, _, listing
from ...trees.tree import Tree
from .. import phrases
from ..frames import Block, Cell, Note, Row, Table, Working
from .row_views import class_cell

Said = tuple[Text, tuple[Block, ...]]  # a headline and its working


def stump_step(model: Boosting, place: int, working: RoundWorking) -> Said:
    stump, criterion = model.rounds[place].stump, model.settings.criterion
    rows = tuple(
        Row(
            (
                Cell(phrases.last_condition(stump, leaf) or _("All rows")),
                Cell(_class_weights(model.data, working.decimals, stump.contents.counts[leaf])),
                class_cell(model.data, stump.predictions[leaf]),
            )
        )
        for leaf in np.flatnonzero(stump.is_leaf).tolist()
    )
    values = {"k": place + 1, "stump": stump_name(stump)}
    if criterion == "error":
        headline = _("Round {k}: no stump has a lower weighted error than {stump}.", **values)
    else:
        name = CRITERIA[criterion].noun
        headline = _("Round {k}: no stump has a higher {criterion} than {stump}.", criterion=name, **values)
    rule = _(
        "Each leaf predicts its heaviest class. Of equally good stumps, the first column and the "
        "lowest threshold win."
    )
    replay = _("To see every candidate, choose “Stump {k}” in the app’s toolbar.", k=place + 1)
    table = Table((_("Leaf"), _("Weight of each class"), _("Predicted")), rows)
    return headline, (table, Note(rule), Note(replay, "quiet"))


def error_step(_model: Boosting, _place: int, working: RoundWorking) -> Said:
    headline = _(
        "The stump gets {rows} wrong. Its error is their weight, {error}.",
        rows=phrases.rows_count(int(working.wrong.sum())),
        error=working.error.digits,
    )
    note = _("The error adds up weights. It does not count rows.")
    return headline, (Working((replace(working.error, key=True),)), Note(note, "quiet"))


def alpha_step(model: Boosting, place: int, working: RoundWorking) -> Said:
    rule, one = model.rule, model.rounds[place]
    if one.alpha == math.inf:
        why = _(
            "As e nears 0, (1 − e) / e grows without limit, and so does α. No wrong row is left "
            "to make heavier."
        )
        headline = _("With error 0, α is infinite: this stump decides alone, and boosting stops.")
        return headline, (Working((working.error,)), Note(why))
    if one.alpha == 0:
        why = _(
            "Guessing among {n} classes has error {chance}. There α is 0, so no weight would "
            "change, and every "
            "later round would find the same stump.",
            n=rule.classes,
            chance=numbers.short(rule.chance, working.decimals),
        )
        headline = _("This stump is no better than guessing: it gets no say, and boosting stops.")
        return headline, (Working((working.error, working.alpha)), Note(why))
    if rule.classes > 2:
        note = _(
            "With K = {n} classes, SAMME adds ln(K − 1), so that any stump better than guessing has a say.",
            n=rule.classes,
        )
    elif rule.halved:
        note = _(
            "Some courses, and scikit-learn, leave out the ½. Every α is then twice as large, and the "
            "vote is the same."
        )
    else:
        note = _("Many courses put ½ in front. Every α is then half as large, and the vote is the same.")
    headline = _(
        "The lower the error, the more say in the final vote: α = {alpha}.", alpha=working.alpha.digits
    )
    return headline, (Working((replace(working.alpha, key=True),)), Note(note, "quiet"))


def reweight_step(model: Boosting, _place: int, working: RoundWorking) -> Said:
    examples = (int(working.wrong.argmax()), int(working.wrong.argmin()))
    lines = [working.new_weight(row, model.data.row_numbers[row]) for row in examples]
    # As many digits as the table of weights has.
    lines = [
        replace(line, key=True, decimals=min(working.decimals - 1 - math.floor(math.log10(line.value)), 9))
        for line in lines
    ]
    note = _(
        "Row {wrong} was wrong and row {right} was right. Dividing by the total, Z, makes the weights "
        "add up to 1 again.",
        wrong=model.data.row_numbers[examples[0]],
        right=model.data.row_numbers[examples[1]],
    )
    headline = _(
        "The wrong rows get heavier and the others lighter, until the wrong ones hold {share} of the weight.",
        share=f"{working.rule.classes - 1}/{working.rule.classes}",
    )
    return headline, (Working((working.total, *lines)), Note(note, "quiet"))


def stump_name(stump: Tree) -> Words:
    """x ≤ 2.5 → 1, else -1."""
    question = stump.questions[0]
    if question is None:
        return _("“always {name}”", name=phrases.prediction(stump, 0))
    first, second = (phrases.prediction(stump, leaf) for leaf in stump.children(0))
    return _(
        "“{test} → {first}, else {second}”",
        test=phrases.split_name(stump.data, question),
        first=first,
        second=second,
    )


def _class_weights(data: Dataset, decimals: int, weights: Floats) -> Words:
    """The heaviest first."""
    order = np.argsort(-weights, kind="stable")[: np.count_nonzero(weights)].tolist()
    named = (f"w({data.classes[c]}) = {numbers.significant(weights[c], decimals)}" for c in order)
    return listing(named, most=2)
