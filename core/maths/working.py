"""The arithmetic of one split, written out from its counts. The replay and the exam keys both use it.

H(S)      the impurity of the node's rows
H(S, A)   the remainder: the impurity of each branch, weighted by its share of the rows
IG        the gain: H(S) − H(S, A)
IV        the split information: the entropy of the branch sizes, whatever their classes
GR        the gain ratio: IG / IV
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..lazy import cached_property
from ..text import Words, _
from .expression import (
    Equation,
    Expression,
    Fraction,
    Log,
    Number,
    Product,
    Sum,
    Symbol,
    difference,
    evaluate,
)
from .measures import ENTROPY, Group, Measure, entropy_term
from .notation import Notation, Quantity

MOST_TERMS = 16  # past so many branches, the rest of a sum is given as one number


def impurity(group: Group, measure: Measure = ENTROPY, notation: Notation | None = None) -> Equation:
    notation = notation or Notation()
    name = notation.symbol("impurity", measure, rows=group.name)
    return Equation(name, measure.worked(group), notation.decimals)


def pooled(name: Words, groups: Sequence[Group], tag: str = "S") -> Group:
    """The rows of several groups together."""
    if any(group.values for group in groups):
        weights = tuple(weight for group in groups for weight in group.weights)
        return Group(name, weights, tuple(value for group in groups for value in group.values), tag)
    return Group(name, tuple(np.sum([group.weights for group in groups], axis=0).tolist()), tag=tag)


@dataclass(frozen=True)
class SplitWorking:
    """Each quantity is an `Equation`: read its `value`, or show it."""

    attribute: Words
    branches: tuple[Group, ...]  # the rows whose value of the attribute is known; a branch may be empty
    measure: Measure = ENTROPY
    notation: Notation = Notation()  # noqa: RUF009 (frozen)
    missing: Group | None = None  # the rows with no value
    cuts: int = 0  # C4.5 charges a threshold for the number of cuts that it was picked from
    prefix: str = ""  # of its groups' tags, where one table of rows serves several splits

    @cached_property
    def filled(self) -> tuple[Group, ...]:
        return tuple(branch for branch in self.branches if branch.n > 0)

    @cached_property
    def rows(self) -> Group:
        return pooled("S", (*self.filled, self.missing) if self.missing else self.filled)

    @cached_property
    def known(self) -> Group:
        return pooled(_("known"), self.filled, self.prefix + "known") if self.missing else self.rows

    @cached_property
    def impurity(self) -> Equation:
        return impurity(self.rows, self.measure, self.notation)

    @cached_property
    def known_impurity(self) -> Equation:
        return impurity(self.known, self.measure, self.notation) if self.missing else self.impurity

    @cached_property
    def branch_impurities(self) -> tuple[Equation, ...]:
        """One for each of the `filled` branches."""
        return tuple(impurity(branch, self.measure, self.notation) for branch in self.filled)

    @cached_property
    def remainder(self) -> Equation:
        whole = self.known.size()
        pairs = zip(self.filled, self.branch_impurities, strict=True)
        terms = [Product((Fraction(branch.size(), whole), value)) for branch, value in pairs]
        return self._equation("remainder", _shortened(terms), rows=self.known.name)

    @cached_property
    def plain_gain(self) -> Equation:
        """Missing values take away their share: only the known rows can gain anything."""
        gain: Expression = difference(self.known_impurity, self.remainder)
        if self.missing:
            gain = Product((Fraction(self.known.size(), self.rows.size()), gain))
        return self._equation("gain", gain, named=True)

    @cached_property
    def gain(self) -> Equation:
        if self.cuts < 2:
            return self.plain_gain
        charge = Fraction(Log(Number(self.cuts), self.measure.log_base), self.rows.size())
        name = self.plain_gain.name
        corrected = Symbol(f"{name.name}′", name.arguments)
        return Equation(corrected, difference(self.plain_gain, charge), self.notation.decimals)

    @cached_property
    def split_info(self) -> Equation:
        """The rows with no value count as one more branch."""
        groups = (*self.filled, self.missing) if self.missing else self.filled
        sizes = [(group.size(), 1) for group in groups]
        if len(sizes) > 5:
            sizes = [(Number(n), times) for n, times in Counter(group.n for group in groups).items()]
        whole, base = self.rows.size(), self.measure.log_base
        terms = [entropy_term(Fraction(size, whole), base, times) for size, times in sizes]
        return self._equation("split_info", _shortened(terms))

    @cached_property
    def gain_ratio(self) -> Equation:
        """With a single branch IV is 0, and the ratio is taken to be 0."""
        if self.split_info.value == 0:
            return self._equation("gain_ratio", Number(0))
        return self._equation("gain_ratio", Fraction(self.gain, self.split_info), named=True)

    def _equation(
        self, quantity: Quantity, worked: Expression, rows: Words = "S", named: bool = False
    ) -> Equation:
        name = self.notation.symbol(quantity, self.measure, self.attribute, rows)
        return Equation(name, worked, self.notation.decimals, named)


def from_counts(counts: Sequence[Sequence[float]], measure: Measure = ENTROPY) -> SplitWorking:
    """A split known only by the class counts of its branches, which are named S1, S2, ..."""
    groups = tuple(Group(f"S{b}", tuple(branch), tag=f"b{b}") for b, branch in enumerate(counts, 1))
    return SplitWorking("A", groups, measure)


def _shortened(terms: Sequence[Expression]) -> Sum:
    if len(terms) <= MOST_TERMS:
        return Sum(tuple(terms))
    shown = MOST_TERMS // 2
    return Sum((*terms[:shown], Number(evaluate(Sum(tuple(terms[shown:]))))))
