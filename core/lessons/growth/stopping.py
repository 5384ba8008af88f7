"""The first two steps at a node: stop?, and measure."""

from dataclasses import replace

import numpy as np

from ...maths import numbers
from ...maths.expression import Call, Equation, Fraction, Number, Root, Symbol
from ...maths.measures import LONGEST_SUM, TIE, mean_worked
from ...text import Text, Words, _, listing
from ...trees.tree import Stop
from .. import phrases
from ..frames import Block, Cell, Note, Row, Table, Working
from .visit import Said, Visit


def stop_step(visit: Visit) -> Said:
    if visit.stop == Stop.EMPTY:
        return _empty_branch(visit)
    checks = _checks(visit)
    stopped = (
        [stop for stop, _question, _evidence in checks].index(visit.stop) + 1 if stops_at_once(visit) else 0
    )
    rows = tuple(
        Row(
            (Cell(question), Cell(_("yes") if stop == visit.stop else _("no"), strong=True), Cell(evidence)),
            "current" if stop == visit.stop else "plain",
        )
        for stop, question, evidence in checks[: stopped or None]
    )
    table = Table((_("Reason to stop"), _("Holds?"), _("Here")), rows)
    variation = (Working((_mean(visit), _variation(visit))),) if _checks_variation(visit) else ()
    if stopped:
        return Said(_leaf_headline(visit), (table, *(variation or leaf_blocks(visit))))
    if visit.data.regression:
        headline = _("The target varies among {rows}, so we look for a split.", rows=visit.rows)
    else:
        headline = _(
            "The classes are mixed in {rows} ({counts}), so we look for a split.",
            rows=visit.rows,
            counts=_counts(visit),
        )
    return Said(headline, (table, *variation))


def stops_at_once(visit: Visit) -> bool:
    return Stop.NOT_STOPPED < visit.stop <= Stop.NO_ATTRIBUTE


def measure_step(visit: Visit) -> Said:
    measure = visit.settings.measure
    headline = _(
        "The {measure} of {rows} is {value}.",
        measure=measure.noun,
        rows=visit.rows,
        value=visit.amount(visit.impurity.value),
    )
    lines = (*([_mean(visit)] if visit.data.regression else []), replace(visit.impurity, key=True))
    return Said(headline, (Working(lines), *(Note(words, "quiet") for words in _meaning(visit))))


def leaf_blocks(visit: Visit) -> tuple[Block, ...]:
    """What the leaf predicts, and why."""
    if visit.data.regression:
        return (Note(_("A leaf predicts the mean of its rows.")), Working((replace(_mean(visit), key=True),)))
    counts, chosen = visit.tree.contents.counts[visit.node], phrases.prediction(visit.tree, visit.node)
    tied = [visit.data.classes[c] for c in np.flatnonzero(counts >= counts.max() - TIE * visit.n)]
    if len(tied) > 1:
        words = _(
            "{tied} tie at {rows} each. The leaf takes {chosen}, the first to appear in the table.",
            tied=listing(tied),
            rows=phrases.rows_count(counts.max()),
            chosen=chosen,
        )
        return (Note(words, "key"),)
    if visit.stop == Stop.PURE:
        return (Note(_("There is nothing left to ask: the leaf predicts {chosen}.", chosen=chosen)),)
    return (
        Note(_("The leaf predicts its majority, {chosen} ({counts}).", chosen=chosen, counts=_counts(visit))),
    )


def _checks(visit: Visit) -> list[tuple[Stop, Text, Words]]:
    """In the order in which the engine asks."""
    settings, held = visit.settings, visit.group.values
    if visit.data.regression:
        span = _("from {low} to {high}", low=numbers.plain(min(held)), high=numbers.plain(max(held)))
        checks: list[tuple[Stop, Text, Words]] = [(Stop.PURE, _("All rows have the same target value"), span)]
    else:
        checks = [(Stop.PURE, _("All rows have the same class"), _counts(visit))]
    if settings.max_depth is not None:
        depth = _("depth {depth}", depth=int(visit.tree.depth[visit.node]))
        checks.append((Stop.MAX_DEPTH, _("The depth limit of {n} is reached", n=settings.max_depth), depth))
    if _checks_variation(visit):
        question = _("The coefficient of variation is under {limit}", limit=numbers.count(settings.min_cv))
        checks.append((Stop.MIN_CV, question, _variation(visit).digits))
    # Rows that weigh less than 1 lower the limit, so a node that goes on may seem to be under it.
    if visit.stop == Stop.MIN_SPLIT or 2 < settings.min_split <= visit.n + settings.tolerance:
        question = _("There are fewer than {rows}", rows=phrases.rows_count(settings.min_split))
        checks.append((Stop.MIN_SPLIT, question, phrases.rows_count(visit.n)))
    names = listing(map(visit.name, visit.candidates), most=3)
    if visit.stop != Stop.NO_ATTRIBUTE:
        left = _("left: {names}", names=names)
    else:
        left = _("the rows agree on {names}", names=names) if visit.candidates else _("all are used up")
    return [*checks, (Stop.NO_ATTRIBUTE, _("No attribute tells the rows apart"), left)]


def _leaf_headline(visit: Visit) -> Text:
    rows, leaf = visit.rows, phrases.prediction(visit.tree, visit.node)
    return {
        Stop.PURE: _("There is no mix in {rows}: a leaf, {leaf}.", rows=rows, leaf=leaf),
        Stop.MAX_DEPTH: _("The depth limit stops {rows}: a leaf, {leaf}.", rows=rows, leaf=leaf),
        Stop.MIN_CV: _("The target varies little among {rows}: a leaf, {leaf}.", rows=rows, leaf=leaf),
        Stop.MIN_SPLIT: _("It takes more than {rows} to split: a leaf, {leaf}.", rows=rows, leaf=leaf),
        Stop.NO_ATTRIBUTE: _("No attribute tells {rows} apart: a leaf, {leaf}.", rows=rows, leaf=leaf),
    }[visit.stop]


def _empty_branch(visit: Visit) -> Said:
    where, leaf = phrases.last_condition(visit.tree, visit.node), phrases.prediction(visit.tree, visit.node)
    if visit.data.regression:
        headline = _(
            "No row here has {condition}, so this leaf takes its parent’s mean, {leaf}.",
            condition=where,
            leaf=leaf,
        )
    else:
        headline = _(
            "No row here has {condition}, so this leaf takes its parent’s majority, {leaf}.",
            condition=where,
            leaf=leaf,
        )
    return Said(headline, (Note(_("A new row may still come this way, so the branch needs an answer.")),))


def _meaning(visit: Visit) -> list[Text]:
    measure, classes = visit.settings.measure, len(visit.data.classes)
    if visit.data.regression:
        divisor = (
            _("It divides by n − 1, as for a sample.")
            if visit.settings.sample_sd
            else _("It divides by n, as for a population.")
        )
        long = len(visit.group.values) > LONGEST_SUM
        totals = [_("Long sums are given as their totals.")]
        return [divisor, *(totals if long else [])]
    scale = _(
        "It is 0 when all rows have one class, and {highest} when the {n} classes are equally common.",
        highest=visit.amount(measure.highest(classes)),
        n=classes,
    )
    absent = measure.is_entropy and 0 in visit.group.weights
    return [scale, *([_("A class with no rows adds nothing: 0 log 0 counts as 0.")] if absent else [])]


def _counts(visit: Visit) -> str:
    return phrases.class_counts(visit.data, visit.group.weights, most=3)


def _mean(visit: Visit) -> Equation:
    return replace(mean_worked(visit.group), decimals=visit.notation.decimals)


def _checks_variation(visit: Visit) -> bool:
    early = visit.stop in (Stop.PURE, Stop.MAX_DEPTH)
    return visit.data.regression and visit.settings.min_cv > 0 and not early and _mean(visit).value != 0


def _variation(visit: Visit) -> Equation:
    """SD / |mean|. The SD is worked out at the next step."""
    mean, spread = _mean(visit), replace(visit.impurity, expression=Number(visit.impurity.value))
    sd = spread if visit.settings.measure.power == 1 else Root(spread)
    ratio = Fraction(sd, mean if mean.value > 0 else Call("abs", (mean,)))
    return Equation(Symbol("CV", ("S",)), ratio, visit.notation.decimals, named=True)
