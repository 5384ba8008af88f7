"""The measures of impurity, and the criteria that choose a split by them (CRITERIA, at the end).

Each measure has two forms, side by side, which a property test holds equal.

    n        the number of rows in a group (their total weight)
    totals   for classes: the rows of each class; for a numeric target y: the sums of y and of y²
    mass     n × impurity. Masses add up: H(S, A) is the mass of the branches over the n of their parent.

The array form gives the mass of many groups at once, for the search.
The worked form writes out the impurity of one group, for the student.
"""

import math
import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial, reduce

import numpy as np

from ..arrays import Floats, Numbers
from ..text import Text, Words, _
from . import numbers
from .expression import (
    Call,
    Equation,
    Expression,
    Fraction,
    Log,
    Negative,
    Number,
    Power,
    Product,
    Root,
    Sum,
    Symbol,
    difference,
    evaluate,
)

Totals = Sequence[Numbers] | Numbers

TIE = 1e-9  # scores closer than this are equal
LONGEST_SUM = 16  # a sum over more rows than this is given as its total


@dataclass(frozen=True)
class Group:
    """Some rows, as the arithmetic sees them."""

    name: Words
    weights: tuple[float, ...]  # the rows of each class; or, for a numeric target, of each of the `values`
    values: tuple[float, ...] = ()
    tag: str = "S"  # table rows carry it, and `class_tag` of it, to be lit by the counts

    @property
    def n(self) -> float:
        return math.fsum(self.weights)

    def size(self) -> Number:
        return Number(self.n, rows=self.tag)

    def shares(self) -> list[Fraction]:
        """p = count / n for each class that is present. An absent class adds nothing: 0 log 0 = 0."""
        counts = [Number(w, colour=c, rows=class_tag(self.tag, c)) for c, w in enumerate(self.weights) if w]
        return [Fraction(count, self.size()) for count in counts]


def class_tag(tag: str, label: int) -> str:
    return f"{tag}.{label}"


@dataclass(frozen=True)
class Measure:
    name: str
    mass: Callable[[Totals, Numbers], Floats]
    worked: Callable[[Group], Expression]
    noun: Text  # its name inside a sentence
    meaning: Text  # for the glossary
    recipe: Text  # the hint in an exercise
    symbols: tuple[str, str] | None = None  # of impurity and gain. Entropy's depend on the `Notation`
    log_base: float = 2  # also of the split information, IV
    power: int = 0  # with y twice as large, the impurity is 2 ** power times as large; 0 for classes
    adds_squares: bool = False  # the mass is Σ y² plus something without it, so the search can skip Σ y²

    @property
    def is_entropy(self) -> bool:
        """Only then are there logarithms and bits, and only then is a gain one of information."""
        return self.name == "entropy"

    def highest(self, classes: int) -> float:
        """The impurity of so many equally common classes."""
        return evaluate(self.worked(Group("S", (1,) * classes)))

    def impurity(self, totals: Totals, n: Numbers) -> Floats:
        """The array form, for each row. `totals` has one entry a class; an empty group gives 0."""
        return np.maximum(self.mass(totals, n), 0) / nonzero(n)


@dataclass(frozen=True)
class Termwise:
    """A mass that needs only n and the sum of one term for each class. The search is quickest with these."""

    term: Callable[[Numbers], Floats]  # of a class's count; 0 at 0
    from_sum: Callable[[Floats, Numbers], Floats]  # may overwrite the sum

    def __call__(self, counts: Totals, n: Numbers) -> Floats:
        if isinstance(counts, np.ndarray):
            return self.from_sum(self.term(counts).sum(axis=0), n)
        return self.from_sum(np.asarray(reduce(operator.iadd, map(self.term, counts))), n)


def x_log_x(x: Numbers) -> Floats:
    """x log₂ x, and 0 at 0. For whole counts a table is seven times as fast as the logarithm."""
    if x.dtype.kind == "i":
        try:
            return _x_log_x_table().take(x)
        except IndexError:
            x = x.astype(float)
    product: Floats = x * np.log2(nonzero(x))
    return product


def nonzero(n: Numbers) -> Floats:
    """A divisor that turns 0 / 0 into 0 and changes nothing else."""
    return np.maximum(n, 1e-300)


@cache
def _x_log_x_table() -> Floats:
    return x_log_x(np.arange(2.0**18))


# Entropy: H = −Σ p log p, so n H = n log n − Σ count log count.


def entropy_mass(count_logs: Floats, n: Numbers, base: float = 2) -> Floats:
    bits: Floats = np.subtract(x_log_x(n), count_logs, out=count_logs)
    return bits if base == 2 else bits / math.log2(base)


def entropy_worked(group: Group, base: float = 2) -> Expression:
    return Sum(tuple(entropy_term(p, base) for p in group.shares()))


def entropy_term(p: Expression, base: float, times: int = 1) -> Expression:
    return Negative(Product((*([Number(times)] if times > 1 else []), p, Log(p, base))))


@cache
def entropy(base: float = 2) -> Measure:
    return Measure(
        "entropy",
        Termwise(x_log_x, partial(entropy_mass, base=base)),
        partial(entropy_worked, base=base),
        _("entropy"),
        _("How mixed the classes of the rows S are, −Σ p log p: 0 for one class, greatest for an even mix."),
        _("Find each class’s share p of the rows, then add up −p log p."),
        log_base=base,
    )


ENTROPY = entropy()


# Gini index: 1 − Σ p².


def gini_mass(squares: Floats, n: Numbers) -> Floats:
    squares /= nonzero(n)
    mass: Floats = np.subtract(np.asarray(n, float), squares, out=squares)
    return mass


def gini_worked(group: Group) -> Expression:
    return Sum((Number(1), *(Negative(Power(p, Number(2))) for p in group.shares())))


GINI = Measure(
    "gini",
    Termwise(partial(np.square, dtype=float), gini_mass),
    gini_worked,
    _("Gini index"),
    _("The chance that two rows, drawn at random with replacement, differ in class: 1 − Σ p²."),
    _("Find each class’s share p of the rows, then take the sum of p² from 1."),
    ("Gini", "ΔGini"),
)


# Classification error: 1 − max p.


def error_mass(counts: Totals, n: Numbers) -> Floats:
    return np.asarray(n - reduce(np.maximum, counts), float)


def error_worked(group: Group) -> Expression:
    shares = group.shares()
    return difference(Number(1), Call("max", tuple(shares)) if len(shares) > 1 else shares[0])


ERROR = Measure(
    "error",
    error_mass,
    error_worked,
    _("classification error"),
    _("The share of a node’s rows that are outside its largest class."),
    _("Take the largest class’s share of the rows from 1."),
    ("Error", "ΔError"),
)


# Variance: Σ (y − mean)² / n, and Σ (y − mean)² = Σ y² − (Σ y)² / n. A sample's divides by n − 1.


def variance_mass(sums: Totals, n: Numbers, sample: bool = False) -> Floats:
    y, y_squared = sums
    mass: Floats = y * y
    mass /= nonzero(n)
    np.subtract(np.asarray(y_squared, float), mass, out=mass)
    return np.where(n > 1, mass * n / nonzero(n - 1), 0) if sample else mass


def variance_worked(group: Group, sample: bool = False) -> Expression:
    if sample and group.n <= 1:
        return Number(0)
    mean = mean_worked(group)
    if len(group.values) > LONGEST_SUM:
        squares: Expression = _total(np.dot(group.weights, (np.array(group.values) - mean.value) ** 2))
    else:
        squares = _weighted_sum(group, lambda y: Power(difference(y, mean), Number(2)))
    return Fraction(squares, difference(group.size(), Number(1)) if sample else group.size())


def mean_worked(group: Group) -> Equation:
    long = len(group.values) > LONGEST_SUM
    total = _total(np.dot(group.weights, group.values)) if long else _weighted_sum(group, lambda y: y)
    return Equation(Symbol("mean", (group.name,)), Fraction(total, group.size()))


@cache
def variance(sample: bool = False) -> Measure:
    return Measure(
        "variance",
        partial(variance_mass, sample=sample),
        partial(variance_worked, sample=sample),
        _("variance"),
        _("The average squared distance of numbers from their mean."),
        _("Average the squared distances from the mean."),
        ("Var", "ΔVar"),
        power=2,
        adds_squares=not sample,
    )


# Standard deviation: the square root of the variance.


def sd_mass(sums: Totals, n: Numbers, sample: bool = False) -> Floats:
    mass = variance_mass(sums, n, sample)
    # Equal values leave a variance of float noise, which the root would raise from 1e-16 to 1e-8.
    # The search scales y to an SD of 1 at each node, so what counts as noise does not depend on its unit.
    noise = 1e-13 * (sums[1] / nonzero(n) + 1) * np.maximum(n, 1)
    root: Floats = np.sqrt(np.where(mass > noise, mass, 0) * n)
    return root


def sd_worked(group: Group, sample: bool = False) -> Expression:
    return Root(variance_worked(group, sample))


@cache
def sd(sample: bool = False) -> Measure:
    return Measure(
        "sd",
        partial(sd_mass, sample=sample),
        partial(sd_worked, sample=sample),
        _("standard deviation"),
        _("How far numbers lie from their mean: the square root of the variance."),
        _("Average the squared distances from the mean, then take the square root."),
        ("SD", "SDR"),
        power=1,
    )


def _weighted_sum(group: Group, term: Callable[[Number], Expression]) -> Expression:
    terms = [term(Number(y, numbers.plain(y).replace("-", numbers.MINUS))) for y in group.values]
    pairs = zip(group.weights, terms, strict=True)
    return Sum(tuple(t if weight == 1 else Product((Number(weight), t)) for weight, t in pairs))


def _total(value: float) -> Number:
    return Number(float(value))


@dataclass(frozen=True)
class Criterion:
    """What a split is chosen by: the gain in a measure."""

    noun: Text  # its name inside a sentence
    label: Words  # short, for the head of a column
    measure: Callable[[float, bool], Measure]  # given the base of logarithms, and whether to divide by n − 1
    ratio: bool = False  # the gain is divided by the split information

    @property
    def usual_measure(self) -> Measure:
        return self.measure(2, False)

    @property
    def regression(self) -> bool:
        return self.usual_measure.power > 0


# A line here puts a criterion in the engine, the replay, the pages, the command and the glossary.
CRITERIA = {
    "gain": Criterion(_("information gain"), _("Gain"), lambda base, _sample: entropy(base)),
    "gain-ratio": Criterion(_("gain ratio"), _("Gain ratio"), lambda base, _sample: entropy(base), True),
    "gini": Criterion(_("Gini gain"), _("Gini"), lambda *_conventions: GINI),
    "error": Criterion(_("error reduction"), _("Error"), lambda *_conventions: ERROR),
    "sdr": Criterion(_("standard deviation reduction"), "SDR", lambda _base, sample: sd(sample)),
    "variance": Criterion(_("variance reduction"), _("Variance"), lambda _base, sample: variance(sample)),
}
