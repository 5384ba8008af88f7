"""The last two steps at a node: choose, and split."""

import numpy as np

from ...maths import numbers
from ...maths.expression import Equation, Fraction, Number, Sum, Symbol
from ...maths.measures import CRITERIA
from ...maths.working import MOST_TERMS
from ...text import Text, Words, _, listing
from ...trees import c45
from ...trees.candidates import Status
from ...trees.looks import every_cut, threshold_label
from ...trees.trace import Candidate
from ...trees.tree import Stop
from .. import phrases
from ..frames import Block, Cell, Note, Row, Table, Working
from .scoring import objection
from .stopping import leaf_blocks
from .visit import Said, Visit

MOST_BRANCHES = 8  # rows of the table of a split, which must not scroll


def choose_step(visit: Visit) -> Said:
    reasons = [*_average_rule(visit), *_objections(visit)]
    if visit.stop != Stop.NOT_STOPPED:
        return Said(_leaf_headline(visit), (*reasons, *leaf_blocks(visit)))
    winner, *tied = visit.best
    name, score = visit.split_name(winner), numbers.short(visit.score(winner), visit.notation.decimals)
    criterion = CRITERIA[visit.settings.criterion].noun
    passed_over = [
        c for c in visit.candidates if c.status == Status.BELOW_AVERAGE and c.gain_ratio > winner.gain_ratio
    ]
    if passed_over:
        loser = visit.name(max(passed_over, key=visit.score))
        headline = _(
            "{loser} has the best ratio but less than average gain, so {name} is chosen.",
            loser=loser,
            name=name,
        )
    elif winner.gain == 0:
        headline = _(
            "The best gain here is 0, but {name} does divide the rows, so we go on with it.", name=name
        )
    elif tied:
        names = listing(map(visit.name, visit.best), most=3)
        headline = _(
            "{names} tie at {score}. The first column wins: {name}.", names=names, score=score, name=name
        )
    else:
        headline = _(
            "{name} has the highest {criterion}, {score}, so it is chosen.",
            name=name,
            criterion=criterion,
            score=score,
        )
    return Said(headline, (Note(_ranking(visit), "key"), *reasons, *map(Note, _remarks(visit))))


def split_step(visit: Visit) -> Said:
    tree, winner = visit.tree, visit.best[0]
    children, missing = tree.children(visit.node), visit.n - winner.known
    headline = _(
        "Splitting on {split} sends {rows} down {n} branches.",
        split=visit.split_name(winner),
        rows=visit.rows,
        n=len(children),
    )
    header: tuple[Words | Symbol, ...] = (
        _("Branch"),
        *([_("Share"), _("Known + shared")] if missing else [_("Rows")]),
        _("Mean") if visit.data.regression else _("Classes"),
        visit.heading("impurity"),
    )
    listed = len(children) if len(children) <= MOST_BRANCHES else MOST_BRANCHES - 2
    rows = tuple(_branch_row(visit, child, winner.known) for child in children[:listed])
    blocks: list[Block] = [Table(header, rows, numeric=frozenset({len(header) - 1}))]
    if len(children) > listed:
        blocks.append(Note(_("There are {n} more branches.", n=len(children) - listed), "quiet"))
    if missing:
        words = _(
            "{name} is missing in {rows}. Such a row goes down every branch, in these shares.",
            name=visit.name(winner),
            rows=phrases.rows_count(missing),
        )
        blocks.append(Note(words, "key"))
    return Said(headline, (*blocks, *(Note(words, "quiet") for words in _after_the_split(visit, winner))))


def _branch_row(visit: Visit, child: int, known: float) -> Row:
    tree, held = visit.tree, visit.tree.contents
    n = float(held.n[child])
    sizes = [numbers.count(n)]
    if known < visit.n:
        own = n * known / visit.n
        share = f"{numbers.count(own)}/{numbers.count(known)}"
        sizes = [share, f"{numbers.count(own)} + {numbers.count(n - own)}"]
    holds = (
        phrases.prediction(tree, child)
        if visit.data.regression
        else phrases.class_counts(visit.data, held.counts[child])
    )
    impurity = numbers.fixed(float(held.impurity[child]), visit.notation.decimals)
    words = (*sizes, *((holds, impurity) if n else ("–", "–")))
    return Row((Cell(phrases.edge(tree, child), strong=True), *map(Cell, words)))


def _after_the_split(visit: Visit, winner: Candidate) -> list[Text]:
    question, name = winner.question, visit.name(winner)
    assert question is not None
    if question.threshold is None and not question.subsets:
        return [_("Each branch now starts again with its own rows. {name} is used up below here.", name=name)]
    again = [_("Each branch now starts again with its own rows. {name} may be asked again below.", name=name)]
    if question.threshold is None or not visit.settings.c45:
        return again
    cuts = every_cut(visit.data, visit.cases, question.attribute, visit.settings)
    middle = float(cuts.thresholds[cuts.place_of(question.threshold)])
    snapped = _(
        "The midpoint is {middle}. C4.5 takes the table’s largest value not above it: {threshold}.",
        middle=threshold_label(visit.data, question.attribute, middle),
        threshold=threshold_label(visit.data, question.attribute, question.threshold),
    )
    return [snapped, *again]


def _ranking(visit: Visit) -> str:
    """Outlook 0.247 > Humidity 0.152 > ..., with more decimals where fewer would look like a tie."""
    valid = [candidate for candidate in visit.ranked if candidate.status == Status.VALID]
    ranked = valid[:5]
    scores, decimals = [visit.score(candidate) for candidate in ranked], visit.notation.decimals
    rivals = [score for candidate, score in zip(ranked, scores, strict=True) if not candidate.best]
    while (
        rivals and decimals < 12 and numbers.fixed(rivals[0], decimals) == numbers.fixed(scores[0], decimals)
    ):
        decimals += 1
    words = f"{visit.name(ranked[0])} {numbers.fixed(scores[0], decimals)}"
    for candidate, before, score in zip(ranked[1:], scores, scores[1:], strict=False):
        equal = candidate.best or np.isclose(before, score, rtol=1e-9, atol=0)
        words += f"  {'=' if equal else '>'}  {visit.name(candidate)} {numbers.fixed(score, decimals)}"
    return words + ("  …" if len(valid) > len(ranked) else "")


def _remarks(visit: Visit) -> list[Text]:
    winner, remarks = visit.best[0], []
    if len(visit.best) > 1:
        remarks.append(
            _(
                "Any of the tied attributes is a right answer. "
                "Another program may pick another, and grow a different tree."
            )
        )
    if winner.gain == 0:
        remarks.append(_("A split that gains nothing can open the way for one that does, as in XOR."))
    if not visit.settings.measure.is_entropy or winner.gain == 0:
        return remarks
    valid = [candidate for candidate in visit.candidates if candidate.status == Status.VALID]
    by_gain, by_ratio = max(valid, key=lambda c: c.gain), max(valid, key=lambda c: c.gain_ratio)
    if by_gain.gain > winner.gain + visit.settings.tolerance:
        remarks.append(_("Information gain alone would have chosen {name}.", name=visit.name(by_gain)))
    # C4.5 would weigh ratios only among the gains that reach the average, so this one might not win.
    if by_ratio.gain_ratio > winner.gain_ratio + visit.settings.tolerance and not visit.settings.c45:
        remarks.append(_("Gain ratio would have chosen {name}.", name=visit.name(by_ratio)))
    branches = visit.tree.children(visit.node)
    if (
        len(branches) >= 5
        and len(set(visit.cases.rows)) == len(branches)
        and not visit.tree.contents.impurity[branches].any()
    ):
        remarks.append(
            _(
                "{name} gives each row a branch of its own. "
                "Every branch is pure, but the tree learns nothing about new rows.",
                name=visit.name(winner),
            )
        )
        if visit.settings.by_ratio:
            remarks.append(_("Gain ratio lowers the score of such a row label, but here not by enough."))
    return remarks


def _objections(visit: Visit) -> list[Block]:
    out = [
        c for c in visit.candidates if c.status not in (Status.VALID, Status.BELOW_AVERAGE, Status.CONSTANT)
    ]
    return [Note(objection(visit, candidate), "quiet") for candidate in out[:3]]


def _average_rule(visit: Visit) -> list[Block]:
    """C4.5 compares ratios only among the attributes with at least average gain."""
    if not (visit.settings.c45 and visit.settings.by_ratio):
        return []
    valid = [c for c in visit.candidates if c.status in (Status.VALID, Status.BELOW_AVERAGE)]
    averaged, decimals = c45.averaged(visit.data), visit.notation.decimals
    blocks: list[Block] = []
    if many := [visit.name(c) for c in valid if not averaged[c.attribute]]:
        words = _(
            "Left out of the average for having many values (at least 3 for every 10 rows): {names}.",
            names=listing(many),
        )
        blocks.append(Note(words, "quiet"))
    gains = tuple(Number(c.gain, numbers.short(c.gain, decimals)) for c in valid if averaged[c.attribute])
    if not gains:
        return [*blocks, Note(_("With no gain to average, C4.5 chooses nothing."))] if valid else []
    if len(valid) > 1:
        total = Sum(gains) if len(gains) <= MOST_TERMS else Number(sum(gain.value for gain in gains))
        blocks.append(
            Working((Equation(Symbol(_("average gain")), Fraction(total, Number(len(gains))), decimals),))
        )
    if below := [visit.name(c) for c in valid if c.status == Status.BELOW_AVERAGE]:
        blocks.append(Note(_("Out for having less than average gain: {names}.", names=listing(below))))
    return blocks


def _leaf_headline(visit: Visit) -> Text:
    rows, leaf = visit.rows, phrases.prediction(visit.tree, visit.node)
    if visit.stop == Stop.NO_VALID_SPLIT:
        return _("No attribute has an allowed split of {rows}: a leaf, {leaf}.", rows=rows, leaf=leaf)
    if visit.stop == Stop.ZERO_GAIN:
        return _("No split gains anything for {rows}: a leaf, {leaf}.", rows=rows, leaf=leaf)
    if visit.data.regression and visit.settings.sample_sd and visit.best[0].gain < 0:
        measure = visit.settings.measure.noun
        return _(
            "Dividing by n − 1, every split would raise the {measure}: a leaf, {leaf}.",
            measure=measure,
            leaf=leaf,
        )
    return _(
        "The winner, {name}, gains only {gain}, less than the minimum of {least}: a leaf, {leaf}.",
        name=visit.name(visit.best[0]),
        gain=visit.amount(visit.best[0].gain),
        least=numbers.plain(visit.settings.min_gain),
        leaf=leaf,
    )
