"""The wrong ways to work out each quantity of a split, and what to tell a student who took one.

No sentence here may hold the value of a part: it points at the table, and leaves the sum to the student.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..maths import numbers
from ..maths.expression import (
    Equation,
    Expression,
    Fraction,
    Negative,
    Number,
    Product,
    Root,
    Sum,
    difference,
    evaluate,
)
from ..maths.measures import ENTROPY, GINI, Group, Measure, sd, variance
from ..maths.working import SplitWorking
from ..text import Text, _, listing
from .sheet import Slip, spelled

LOG_BASES = {"log2": 2, "log10": 10, "ln": math.e}


def base_name(base: float) -> str:
    return "e" if base == math.e else numbers.plain(base)


def impurity_slips(result: Equation, group: Group, measure: Measure, sample_sd: bool) -> Iterator[Slip]:
    if result.value == 0:
        yield _pure_slip(Number(1))
    elif measure.is_entropy:
        yield from _entropy_slips(result, group, measure)
    elif measure.name == "gini":
        yield from _gini_slips(result, group)
    for name, other, title, explanation in _other_spreads(measure, sample_sd):
        yield Slip(name, Number(evaluate(other.worked(group))), title, explanation)


def remainder_slips(split: SplitWorking, sample_sd: bool, root: Group | None = None) -> Iterator[Slip]:
    """`root` is the whole table, if the split is further down."""
    yield from _weighting_slips(split, root)
    if split.remainder.value == 0:
        return
    yield from _log_slips(split.remainder, split.measure)
    yield Slip(
        "gain-as-remainder",
        split.plain_gain,
        _("That is the gain."),
        _(
            "{name} is the impurity left in the branches. Nothing is subtracted yet.",
            name=_name(split.remainder),
        ),
    )
    if split.measure.name == "gini":
        yield _own_values_slip(split)
        yield _purity_slip(difference(Number(1), split.remainder))
    for name, other, title, explanation in _other_spreads(split.measure, sample_sd):
        yield Slip(name, Number(replace(split, measure=other).remainder.value), title, explanation)


def gain_slips(split: SplitWorking, sample_sd: bool, root: Group | None = None) -> Iterator[Slip]:
    whole, left = split.known_impurity, split.remainder
    names = {"whole": _name(whole), "left": _name(left)}
    for slip in _weighting_slips(split, root):
        yield Slip(slip.name, _gain(split, whole, slip.worked), slip.title, slip.explanation)
    yield from _log_slips(split.gain, split.measure)
    subtract = _("The gain is what the split takes away: {whole} − {left}.", **names)
    yield Slip("remainder-as-gain", left, _("That is the impurity left after the split."), subtract)
    yield Slip("subtracted-backwards", Negative(split.gain), _("Subtracted the wrong way round."), subtract)
    if left.value:
        yield Slip("added", _gain(split, whole, Negative(left)), _("Added instead of subtracted."), subtract)
    if split.measure.is_entropy:
        why = _(
            "{whole} is 1 only for two equally common classes, in bits. Work it out from the counts.", **names
        )
        yield Slip(
            "impurity-as-one", _gain(split, Number(1), left), _("The node’s entropy was taken as 1."), why
        )
    if split.measure.name in ("entropy", "gini"):
        yield _own_values_slip(split)
    if root:
        yield Slip(
            "root-impurity-reused",
            _gain(split, Number(evaluate(split.measure.worked(root))), left),
            _("The root’s impurity was used again."),
            _(
                "Here S is only this node’s rows ({n}), so {whole} must be worked out afresh.",
                n=_n(split.rows),
                **names,
            ),
        )
    for name, other, title, explanation in _other_spreads(split.measure, sample_sd):
        yield Slip(name, Number(replace(split, measure=other).gain.value), title, explanation)
    if split.missing:
        yield from _missing_slips(split, split.missing)
    if split.cuts > 1:
        why = _("C4.5 takes log({cuts}) / n off the gain for trying {cuts} thresholds.", cuts=split.cuts)
        yield Slip("not-charged", split.plain_gain, _("That is the gain before C4.5’s charge."), why)


def split_info_slips(split: SplitWorking) -> Iterator[Slip]:
    why = _(
        "{name} ignores the class column: it is the entropy of the branch sizes. "
        "How many rows have each value of {attribute}?",
        name=_name(split.split_info),
        attribute=split.attribute,
    )
    yield Slip(
        "remainder-as-split-info", split.remainder, _("That is the impurity left after the split."), why
    )
    yield Slip("impurity-as-split-info", split.impurity, _("That is the entropy of the classes."), why)
    yield from _log_slips(split.split_info, split.measure)
    yield _sign_slip(split.split_info)
    if len({branch.n for branch in split.filled}) > 1:
        even = Number(math.log(len(split.filled), split.measure.log_base))
        yield Slip("branches-taken-as-equal", even, _("The branches were taken to be equally large."), why)


def ratio_slips(split: SplitWorking) -> Iterator[Slip]:
    gain, info = split.gain, split.split_info
    names = {"gain": _name(gain), "info": _name(info), "attribute": split.attribute}
    why = _("Divide {gain} by {info}, the entropy of the sizes of the branches of {attribute}.", **names)
    yield Slip(
        "divided-by-remainder",
        Fraction(gain, split.remainder),
        _("Divided by the impurity left after the split."),
        _(
            "You divided by {left}, as some lecture notes do. "
            "The divisor is {info}, which ignores the classes: "
            "it is the entropy of the sizes of the branches of {attribute}.",
            left=_name(split.remainder),
            **names,
        ),
    )
    yield Slip(
        "divided-by-impurity", Fraction(gain, split.impurity), _("Divided by the node’s entropy."), why
    )
    branches = Number(len(split.filled))
    yield Slip("divided-by-branches", Fraction(gain, branches), _("Divided by the number of branches."), why)
    yield Slip("inverted", Fraction(info, gain), _("The fraction is upside down."), why)
    yield Slip("not-divided", gain, _("That is the gain."), why)
    if split.remainder.value:
        top = Fraction(split.remainder, info)
        yield Slip("remainder-on-top", top, _("The impurity left was used as the gain."), why)
    other = 2 if split.measure.log_base == 10 else 10
    yield Slip(
        "mixed-log-bases",
        Fraction(gain, Number(info.value * math.log(split.measure.log_base, other))),
        _("Two different logarithms were mixed."),
        _("You have {info} in base {other}, but not {gain}. Use one base for both.", other=other, **names),
    )


def _entropy_slips(result: Equation, group: Group, measure: Measure) -> Iterator[Slip]:
    shares, base = [evaluate(share) for share in group.shares()], measure.log_base
    yield from _log_slips(result, measure)
    yield _sign_slip(result)
    why = _("Add one term, −p log p, for each of the {k} classes.", k=len(shares))
    for name, p in {"one-class-only": max(shares), "smallest-class-only": min(shares)}.items():
        yield Slip(name, Number(-p * math.log(p, base)), _("Only one class was counted."), why)
    yield Slip(
        "logs-not-weighted",
        Number(-sum(math.log(p, base) for p in shares)),
        _("The logarithms were not weighted."),
        _(
            "Multiply each log p by its own p, the class’s share of the rows ({n}), before adding.",
            n=_n(group),
        ),
    )
    if len(shares) not in (2, base):
        yield Slip(
            "base-is-classes",
            Number(result.value / math.log(len(shares), base)),
            _("The number of classes was used as the base."),
            _(
                "The base stays {base} with {k} classes, so entropy can pass 1.",
                base=base_name(base),
                k=len(shares),
            ),
        )
    why = _("1 − Σ p² is the Gini index. Entropy is −Σ p log p.")
    yield Slip("gini-for-entropy", Number(evaluate(GINI.worked(group))), _("That is the Gini index."), why)


def _gini_slips(result: Equation, group: Group) -> Iterator[Slip]:
    shares = [evaluate(share) for share in group.shares()]
    yield _purity_slip(Number(1 - result.value))
    why = _("Square the share of each of the {k} classes, and take all the squares from 1.", k=len(shares))
    if len(shares) == 2:
        yield Slip("half-of-gini", Number(math.prod(shares)), _("That is p(1 − p) for one class alone."), why)
    yield Slip("one-class-only", Number(1 - max(shares) ** 2), _("Only one class was counted."), why)
    why = _("−Σ p log p is entropy. The Gini index is 1 − Σ p², with no logarithm.")
    yield Slip("entropy-for-gini", Number(evaluate(ENTROPY.worked(group))), _("That is the entropy."), why)


def _weighting_slips(split: SplitWorking, root: Group | None) -> Iterator[Slip]:
    """Wrong remainders, which make wrong gains too."""
    values, sizes = split.branch_impurities, [branch.n for branch in split.filled]
    pure = [branch for branch, value in zip(split.filled, values, strict=True) if value.value == 0]
    if pure and split.measure.is_entropy:
        share = Number(sum(branch.n for branch in pure) / split.known.n)
        yield _pure_slip(Sum((split.remainder, share)), pure)
    if len(pure) == len(values):
        return
    why = _(
        "The branches of {attribute} hold {sizes} of the {n} rows. Weight each by that share.",
        attribute=split.attribute,
        sizes=listing(map(numbers.count, sizes)),
        n=_n(split.known),
    )
    yield Slip("branches-not-weighted", Sum(values), _("The branches were added without weights."), why)
    average = Fraction(Sum(values), Number(len(values)))
    yield Slip("branches-averaged", average, _("The branches were averaged as if equally large."), why)
    counted = Product((Number(split.known.n), split.remainder))
    yield Slip("counts-as-weights", counted, _("Counts were used as weights, not shares."), why)
    if root:
        thinned = Product((Number(split.known.n / root.n), split.remainder))
        yield Slip("root-count-reused", thinned, _("The weights were taken from the whole table."), why)
    if split.measure.name == "sd":
        yield Slip(
            "root-of-weighted-variance",
            Root(Number(sum(n * v.value**2 for n, v in zip(sizes, values, strict=True)) / split.known.n)),
            _("The square root was taken after weighting."),
            _("Take the root in each branch of {attribute} first, then weight.", attribute=split.attribute),
        )


def _missing_slips(split: SplitWorking, missing: Group) -> Iterator[Slip]:
    why = _(
        "Work with the {known} rows that have a value of {attribute}, then multiply their gain by "
        "{known}/{n}.",
        known=_n(split.known),
        attribute=split.attribute,
        n=_n(split.rows),
    )
    unscaled = difference(split.known_impurity, split.remainder)
    yield Slip("not-scaled", unscaled, _("The gain was not scaled by the known share."), why)
    mixed = _gain(split, split.impurity, split.remainder)
    yield Slip("all-rows-impurity", mixed, _("The rows with no value were counted in the impurity."), why)
    apart = replace(split, branches=(*split.branches, missing), missing=None).gain.value
    yield Slip("missing-as-a-value", Number(apart), _("“?” was given a branch of its own."), why)


def _log_slips(result: Equation, measure: Measure) -> Iterator[Slip]:
    base = measure.log_base
    for name, other in LOG_BASES.items() if measure.is_entropy and result.value else ():
        if other != base:
            yield Slip(
                name,
                Number(result.value * math.log(base, other)),
                _("The logarithms are to base {base}.", base=base_name(other)),
                _("Use base {base}. On a calculator, divide ln x by ln {base}.", base=base_name(base)),
            )


def _other_spreads(measure: Measure, sample: bool) -> Iterator[tuple[str, Measure, Text, Text]]:
    """The measures that get taken for this one."""
    if not measure.power:
        return
    own, other = (sd, variance) if measure.name == "sd" else (variance, sd)
    if sample:
        yield "population-sd", own(False), _("Divided by n."), _("Here the squares are divided by n − 1.")
    else:
        why = _("Here the squares are divided by n. On a calculator that is σ, not s.")
        yield "sample-sd", own(True), _("Divided by n − 1."), why
    why = _("The standard deviation is the square root of the variance.")
    name = "variance-for-sd" if measure.name == "sd" else "sd-for-variance"
    yield name, other(sample), _("Variance and standard deviation were mixed up."), why


def _own_values_slip(split: SplitWorking) -> Slip:
    sizes = Group("S", tuple(branch.n for branch in split.filled))
    return Slip(
        "attribute-impurity",
        Number(evaluate(split.measure.worked(sizes))),
        _("The attribute’s own values were measured."),
        _(
            "That measures how the rows spread over the values of {attribute}. "
            "Count the classes within each value instead.",
            attribute=split.attribute,
        ),
    )


def _pure_slip(worked: Expression, branches: Sequence[Group] = ()) -> Slip:
    why = _("Rows that all agree have no impurity at all.")
    if branches:
        why = _("All the rows under {branch} have one class, and log 1 = 0.", branch=branches[0].name)
    return Slip("pure-not-zero", worked, _("A pure group was counted as 1."), why)


def _purity_slip(worked: Expression) -> Slip:
    why = _("The sum of the squared shares measures purity. The Gini index is 1 minus that sum.")
    return Slip("one-minus-left-out", worked, _("The “1 −” was left out."), why)


def _sign_slip(result: Equation) -> Slip:
    why = _("The logarithm of a share is negative, so the minus in front makes each term positive.")
    return Slip("sign-lost", Number(-result.value), _("The minus sign was lost."), why)


def _gain(split: SplitWorking, whole: Expression, left: Expression) -> Expression:
    gain = difference(whole, left)
    return Product((Number(split.known.n / split.rows.n), gain)) if split.missing else gain


def _name(result: Equation) -> Text:
    return spelled(result.name)


def _n(group: Group) -> str:
    return numbers.count(group.n)
