"""One round of AdaBoost, written out: for the replay and for exercises."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Floats
from ..lazy import cached_property
from ..maths import numbers
from ..maths.expression import (
    Call,
    Equation,
    Expression,
    Fraction,
    Negative,
    Number,
    Product,
    Sum,
    Symbol,
    difference,
)
from .boosting import Rule

WRONG = "wrong"  # the tag of the rows that the stump gets wrong
MOST_TERMS = 6


@dataclass(frozen=True, eq=False)
class RoundWorking:
    rule: Rule
    weights: Floats  # before the round
    wrong: Bools
    label: str = ""  # the round's number, as a subscript
    decimals: int = numbers.DECIMALS

    @cached_property
    def error(self) -> Equation:
        """Many rows are grouped by their weight, and many groups are given as their total."""
        weights = self.weights[self.wrong]
        if len(weights) <= MOST_TERMS:
            terms: list[Expression] = [self.weight(w, WRONG) for w in weights.tolist()]
        else:
            _keys, firsts, groups = np.unique(
                np.log(weights).round(9), return_index=True, return_inverse=True
            )
            pairs = zip(np.bincount(groups).tolist(), weights[firsts].tolist(), strict=True)
            terms = [Product((Number(n, rows=WRONG), self.weight(w))) for n, w in pairs]
        total = Sum(tuple(terms)) if 0 < len(terms) <= MOST_TERMS else self.weight(weights.sum(), WRONG)
        return Equation(Symbol("e", subscript=self.label), total, self.decimals)

    @cached_property
    def alpha(self) -> Equation:
        name = Symbol("α", subscript=self.label)
        return Equation(name, self.rule.alpha(self.error), self.decimals, named=True)

    @cached_property
    def total(self) -> Equation:
        """Of the weights once they are multiplied: the wrong rows weigh e, and the others 1 − e."""
        right = difference(Number(1), self.error)
        terms = (self.multiplied(self.error, wrong=True), self.multiplied(right, wrong=False))
        return Equation(Symbol("Z", subscript=self.label), Sum(terms), self.decimals)

    def multiplied(self, weight: Expression, wrong: bool) -> Expression:
        if not (wrong or self.rule.halved):
            return weight
        return Product((weight, Call("exp", (self.alpha if wrong else Negative(self.alpha),))))

    def new_weight(self, row: int, number: int) -> Equation:
        """`number` is the row's number in the table."""
        old = float(self.weights[row])
        share = Fraction(self.multiplied(self.weight(old), bool(self.wrong[row])), self.total)
        return Equation(Symbol("w′", subscript=str(number)), share, self.decimals)

    def weight(self, value: float, tag: str = "") -> Number:
        """By significant digits: in a table of 150 rows, 0.007 would be too coarse to calculate with."""
        return Number(float(value), numbers.significant(value, self.decimals), rows=tag)
