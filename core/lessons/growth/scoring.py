"""The step that scores one attribute, and the table of candidates that those steps fill in."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ...maths import numbers
from ...maths.expression import Equation, Number, Symbol, evaluate_as_shown
from ...maths.measures import LONGEST_SUM, mean_worked
from ...maths.notation import QUANTITIES, Quantity
from ...maths.working import MOST_TERMS, SplitWorking
from ...text import Text, Words, _
from ...trees import c45
from ...trees.candidates import Status
from ...trees.search.categories import MOST_EXHAUSTIVE
from ...trees.trace import Candidate
from .. import phrases
from ..frames import Block, Cell, Folded, Note, Row, Table, Working
from ..rows import aside_prefix
from .visit import Said, Visit

MOST_BRANCH_LINES = 4  # the impurities of more branches are folded away


def score_step(visit: Visit, candidate: Candidate, aside: bool = False) -> Said:
    """`aside` is for working that is opened beside rows which are grouped by something else."""
    if candidate.status == Status.CONSTANT or candidate.question is None:
        headline = _("{name} cannot split {rows}.", name=visit.name(candidate), rows=visit.rows)
        return Said(headline, (Note(objection(visit, candidate)),))
    worked = visit.working(candidate, aside_prefix(candidate.attribute) if aside else "")
    by_ratio = visit.settings.by_ratio
    values = {"rows": visit.rows, "split": visit.split_name(candidate)}
    if by_ratio:
        ratio = numbers.short(candidate.gain_ratio, visit.notation.decimals)
        headline = _("Among {rows}, splitting on {split} has a gain ratio of {ratio}.", ratio=ratio, **values)
    elif visit.settings.measure.is_entropy:
        headline = _(
            "Among {rows}, splitting on {split} would gain {gain}.",
            gain=visit.amount(candidate.gain),
            **values,
        )
    else:
        measure, gain = visit.settings.measure.noun, visit.amount(candidate.gain)
        headline = _(
            "Among {rows}, splitting on {split} would lower the {measure} by {gain}.",
            measure=measure,
            gain=gain,
            **values,
        )

    is_out = candidate.status not in (Status.VALID, Status.BELOW_AVERAGE)
    blocks: list[Block] = [
        Working((worked.remainder, *_gains(worked, key=not by_ratio))),
    ]
    ratio_lines = Working((worked.split_info, replace(worked.gain_ratio, key=by_ratio)))
    blocks += [ratio_lines] if by_ratio else []
    if is_out:
        blocks.append(Note(objection(visit, candidate), "key"))
    branches = _branches(visit, worked)
    remarks = [Note(words, "quiet") for words in _remarks(visit, candidate, worked)]
    if candidate.cuts > 1 and (is_out or worked.missing):  # C4.5's longest steps must still fit the window
        lines = (*([worked.known_impurity] if worked.missing else []), *worked.branch_impurities)
        more = Folded(_("The working for each branch, and notes"), (*branches, *remarks))
        blocks = [Working(tuple(map(_result_only, lines))), *blocks, more]
    else:
        blocks = [*branches, *blocks, *remarks]
    if visit.settings.measure.is_entropy and not by_ratio:
        iv, gr = (str(visit.heading(quantity).name) for quantity in QUANTITIES[3:])
        meaning = Note(_("{iv} ignores the classes: it is the entropy of the branch sizes.", iv=iv), "quiet")
        blocks.append(
            Folded(
                _("{iv} and {gr} for {name}", iv=iv, gr=gr, name=visit.name(candidate)),
                (ratio_lines, meaning),
            )
        )
    return Said(headline, tuple(blocks))


def objection(visit: Visit, candidate: Candidate) -> Text:
    """Why a candidate may not be chosen."""
    name, least = visit.name(candidate), visit.settings.min_leaf
    if candidate.status == Status.CONSTANT:
        return _("{name} does not have two different values here.", name=name)
    if candidate.status == Status.KNOWN_PURE:
        return _(
            "{name} is out: the rows that have a value are all alike, so each branch would get the same mix.",
            name=name,
        )
    if candidate.status == Status.CHARGED_AWAY:
        return _("{name} is out: after the charge for trying many thresholds, no gain is left.", name=name)
    if visit.data.attributes[candidate.attribute].numeric and visit.settings.c45:
        least = float(c45.least_side(np.array(candidate.known), visit.data, visit.settings))
    rows = phrases.rows_count(least)
    if candidate.question is None:
        return _("{name} is out: no cut leaves at least {rows} on each side.", name=name, rows=rows)
    if visit.settings.c45:
        return _("{name} is out: C4.5 needs two branches with at least {rows} each.", name=name, rows=rows)
    return _("{name} is out: a branch would have fewer than {rows}.", name=name, rows=rows)


def candidates_table(
    visit: Visit,
    listed: list[Candidate],
    scored: int,
    link: Callable[[Row, Candidate], Row],
    measured: bool = True,
    decided: bool = False,
    narrow: bool = False,
) -> Table:
    """The first `scored` candidates have their numbers. `link` says what a click on a row does.

    A `narrow` table stands beside a chart. If it needs a column for gaps, it goes without the impurity.
    """
    with_ratio = visit.settings.measure.is_entropy or visit.settings.by_ratio
    quantities = QUANTITIES if with_ratio else QUANTITIES[:3]
    key: Quantity = "gain_ratio" if visit.settings.by_ratio else "gain"
    gaps = any(candidate.known < visit.n for candidate in listed)
    quantities = quantities[1:] if narrow and gaps else quantities
    impurity = float(visit.tree.contents.impurity[visit.node])

    def cell(candidate: Candidate, quantity: Quantity, has_numbers: bool) -> Cell:
        if quantity == "impurity" and candidate.known < visit.n:
            known = _known_impurity(visit, candidate)
            return Cell(numbers.fixed(known, visit.notation.decimals) if has_numbers else "·")
        if quantity == "impurity":
            return Cell(numbers.fixed(impurity, visit.notation.decimals) if measured else "·")
        if not has_numbers:
            return Cell("·", bar=0.0 if quantity == key else None)
        value = getattr(candidate, quantity)
        # A bar is measured against the most there is to gain, so it does not give away later scores.
        bar = min(max(value / (1 if visit.settings.by_ratio else impurity or 1), 0), 1)
        return Cell(
            numbers.fixed(value, visit.notation.decimals),
            strong=quantity == key,
            bar=bar if quantity == key else None,
        )

    rows = []
    for place, candidate in enumerate(listed):
        done = place < scored
        name = Cell(
            visit.split_name(candidate) if done else visit.name(candidate),
            strong=done and decided and candidate.best,
        )
        known = [Cell(f"{numbers.count(candidate.known, 2)}/{numbers.count(visit.n, 2)}")] if gaps else []
        row = Row((name, *known, *(cell(candidate, quantity, done) for quantity in quantities)))
        if decided and candidate.best and not visit.tree.is_leaf[visit.node]:
            row = replace(row, state="chosen" if candidate is visit.best[0] else "current")
        elif not decided and place == scored - 1:
            row = replace(row, state="current")
        elif not done or candidate.status not in (Status.VALID, *([] if decided else [Status.BELOW_AVERAGE])):
            row = replace(row, state="faded")
        rows.append(link(row, candidate))
    header: tuple[Words | Symbol, ...] = (
        _("Attribute A"),
        *([_("Known")] if gaps else []),
        *(_heading(visit, quantity, listed) for quantity in quantities),
    )
    return Table(header, tuple(rows), numeric=frozenset(range(1, len(header))))


def _heading(visit: Visit, quantity: Quantity, listed: list[Candidate]) -> Symbol:
    """Columns are named for what they hold: with gaps, the known rows; and IG′ after C4.5's charge."""
    if quantity in ("impurity", "remainder") and any(candidate.known < visit.n for candidate in listed):
        return visit.notation.symbol(quantity, visit.settings.measure, rows=_("known"))
    charged = quantity == "gain" and any(candidate.cuts > 1 for candidate in listed)
    return Symbol(f"{visit.heading(quantity).name}′") if charged else visit.heading(quantity)


def _known_impurity(visit: Visit, candidate: Candidate) -> float:
    charge = float(c45.charge(np.array(candidate.cuts), np.array(visit.n), visit.settings))
    return candidate.remainder + (candidate.gain + charge) * visit.n / (candidate.known or 1)


def _branches(visit: Visit, worked: SplitWorking) -> list[Block]:
    """The impurity of each branch."""
    known = (worked.known_impurity,) if worked.missing else ()
    lines = worked.branch_impurities[:MOST_TERMS]
    if visit.data.regression:
        means = (replace(mean_worked(branch), decimals=visit.notation.decimals) for branch in worked.filled)
        full = tuple(line for pair in zip(means, lines, strict=False) for line in pair)
        long = any(len(branch.values) > LONGEST_SUM for branch in worked.filled)
        totals = [Note(_("Long sums are given as their totals."), "quiet")] if long else []
        results = Working(tuple(map(_result_only, (*known, *lines[: 2 * MOST_BRANCH_LINES]))))
        return [results, Folded(_("The working for each branch"), (Working((*known, *full)), *totals))]
    if len(lines) <= MOST_BRANCH_LINES:
        return [Working((*known, *lines))]
    rest = Folded(_("More branches"), (Working(lines[MOST_BRANCH_LINES - 1 :]),))
    return [Working((*known, *lines[: MOST_BRANCH_LINES - 1])), rest]


def _gains(worked: SplitWorking, key: bool) -> tuple[Equation, ...]:
    before_charge = () if worked.gain is worked.plain_gain else (replace(worked.plain_gain, named=False),)
    return (*before_charge, replace(worked.gain, key=key))


def _remarks(visit: Visit, candidate: Candidate, worked: SplitWorking) -> list[Text]:
    remarks = []
    result = worked.gain_ratio if visit.settings.by_ratio else worked.gain
    by_hand = numbers.fixed(evaluate_as_shown(result.expression), result.decimals)
    if by_hand != numbers.fixed(result.value, result.decimals):
        remarks.append(
            _(
                "The rounded numbers give {by_hand}; the unrounded ones give {exact}.",
                by_hand=by_hand,
                exact=result.digits,
            )
        )
    if worked.missing:
        remarks.append(
            _(
                "{name} is missing in {rows}, so the known rows’ gain is scaled by their share.",
                name=visit.name(candidate),
                rows=phrases.rows_count(worked.missing.n),
            )
        )
    if candidate.cuts > 1 and candidate.status != Status.CHARGED_AWAY:
        remarks.append(_("C4.5 charges the gain for being the best of {n} thresholds.", n=candidate.cuts))
    if len(worked.filled) > MOST_TERMS:
        remarks.append(
            _(
                "Of {n} branches, those not written out are the last number of the sum.",
                n=len(worked.filled),
            )
        )
    if candidate.question and candidate.question.subsets:
        remarks += _subsets_remark(sum(map(len, candidate.question.subsets)))
    return remarks


def _subsets_remark(values: int) -> list[Text]:
    if values > MOST_EXHAUSTIVE:
        return [
            _("The {n} values were sorted by their target, and this is the best cut in that order.", n=values)
        ]
    ways = 2 ** (values - 1) - 1
    return (
        [_("This is the best of the {ways} ways to make two groups of {n} values.", ways=ways, n=values)]
        if ways > 1
        else []
    )


def _result_only(equation: Equation) -> Equation:
    return replace(equation, expression=Number(equation.value, equation.digits))
