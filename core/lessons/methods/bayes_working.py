"""The arithmetic of naive Bayes for one new row. The lesson and the exercises both use it."""

import math
from dataclasses import dataclass, replace

import numpy as np

from ...data.columns import shortened
from ...data.dataset import Dataset
from ...lazy import cached_property
from ...maths import numbers
from ...maths.expression import (
    Call,
    Equation,
    Expression,
    Fraction,
    Log,
    Negative,
    Number,
    Power,
    Product,
    Sum,
    Symbol,
    difference,
    evaluate,
)
from ...maths.measures import Group, class_tag, mean_worked, sd_worked
from ...methods.bayes import BORROWED, Bell, Counted, Evidence, NaiveBayes
from ...text import Words, _
from ...trees.looks import branch_tag
from .distances import MOST_TERMS, figure, shortened_sum
from .queries import Typed

LEAST_LOG = -300  # e to this is about 1e-130. A float ends near 1e-308, and a calculator near 1e-99
ROOT_TWO_PI = Number(math.sqrt(2 * math.pi))


def decimals_for(value: float) -> int:
    """Enough for three digits of a small chance: 0.00529. A tiny one finds its own."""
    if not 1e-6 < value < 1:
        return numbers.DECIMALS
    return max(numbers.DECIMALS, 2 - math.floor(math.log10(value)))


def chance_digits(value: float) -> str:
    return numbers.short(float(value), decimals_for(value))


def _chance(name: Symbol, worked: Expression) -> Equation:
    line = Equation(name, worked)
    return replace(line, decimals=decimals_for(line.value))


@dataclass(frozen=True)
class Reckoning:
    """`a` is an attribute and `c` a class."""

    model: NaiveBayes
    evidence: Evidence
    typed: Typed

    @property
    def data(self) -> Dataset:
        return self.model.data

    @cached_property
    def used(self) -> list[int]:
        used: list[int] = np.flatnonzero(self.evidence.used).tolist()
        return used

    @cached_property
    def possible(self) -> list[int]:
        """The classes that no zero count rules out."""
        classes: list[int] = np.flatnonzero(np.isfinite(self.evidence.log_scores)).tolist()
        return classes

    @cached_property
    def in_logs(self) -> bool:
        """Whether the product is too long to write, or too small to hold."""
        logs = self.evidence.log_likelihoods
        least = np.where(np.isfinite(logs), -np.abs(logs), 0).sum(axis=0).min()
        return len(self.used) > MOST_TERMS or bool(least < LEAST_LOG)

    def value(self, a: int) -> str:
        """The new row's value, spelled as the table has it."""
        known = self.evidence.used[a]
        return shortened(self.data.attributes[a].label(self.evidence.query[a]) if known else self.typed[a])

    def prior(self, c: int) -> Equation:
        counts = self.model.class_counts.tolist()
        share = Fraction(Number(counts[c], colour=c, rows=class_tag("S", c)), Number(sum(counts), rows="S"))
        return _chance(Symbol("P", (self.data.classes[c],)), share)

    def share(self, a: int, c: int, code: int) -> Fraction:
        """P(category | class), from the counts."""
        table = self.model.tables[a]
        assert isinstance(table, Counted)
        kinds, n = Number(int(table.seen.sum())), float(table.counts[:, c].sum())
        top = Number(float(table.counts[code, c]), colour=c, rows=class_tag(branch_tag(code), c))
        bottom = Number(n, rows=class_tag("known", c))
        if not table.smoothing:
            return Fraction(top, bottom) if n else Fraction(Number(1), kinds)
        added = figure(table.smoothing)
        in_all = kinds if table.smoothing == 1 else Product((added, kinds))
        return Fraction(Sum((top, added)), Sum((bottom, in_all)))

    def likelihood(self, a: int, c: int) -> Equation:
        """A chance, or a density. Where logarithms are needed, a density is given as its logarithm."""
        given, table = f"{self.value(a)} | {self.data.classes[c]}", self.model.tables[a]
        if isinstance(table, Counted):
            return _chance(Symbol("P", (given,)), self.share(a, c, int(self.evidence.query[a])))
        sd, mean = figure(float(table.sd[c])), figure(float(table.mean[c]), c)
        if sd.value < 1:
            sd = Number(sd.value, chance_digits(sd.value))
        square = Power(difference(figure(float(self.evidence.query[a])), mean), Number(2))
        fall = Negative(Fraction(square, Product((Number(2), Power(sd, Number(2))))))
        width = Product((sd, ROOT_TWO_PI))
        if self.in_logs:
            return Equation(Symbol("ln f", (given,)), difference(fall, Log(width, math.e)))
        return _chance(Symbol("f", (given,)), Product((Fraction(Number(1), width), Call("exp", (fall,)))))

    def spread(self, a: int, c: int) -> tuple[Equation, ...]:
        """The mean and the SD of a class that has values of a numeric attribute."""
        data, bell = self.data, self.model.tables[a]
        assert isinstance(bell, Bell)
        rows = (data.labels == c) & ~np.isnan(data.matrix[a])
        group = Group(
            data.classes[c], tuple(data.weights[rows].tolist()), tuple(data.matrix[a, rows].tolist())
        )
        sd = sd_worked(group, sample=bool(bell.divisor[c] < bell.n[c]))
        if bell.borrowed[c]:
            sd = Product((figure(BORROWED), figure(float(bell.sd[c]) / BORROWED)))
        return mean_worked(group), _chance(Symbol("SD", (group.name,)), sd)

    def score(self, c: int) -> Equation:
        """The prior times the likelihoods; or, for a `possible` class, the sum of their logarithms."""
        name = (self.data.classes[c],)
        if self.in_logs:
            logs = [math.log(self.model.priors[c]), *self.evidence.log_likelihoods[self.used, c].tolist()]
            return Equation(Symbol("L", name), shortened_sum([Number(log) for log in logs]))
        lines = [self.prior(c), *(self.likelihood(a, c) for a in self.used)]
        return _chance(Symbol(_("score"), name), Product(tuple(map(_factor, lines))))

    def posterior(self, c: int) -> Equation:
        """Some class must be `possible`."""
        name = Symbol("P", (f"{self.data.classes[c]} | x",))
        if c not in self.possible and self.in_logs:
            return Equation(name, Number(0))
        terms = self._terms
        return _chance(name, Fraction(terms[c], shortened_sum(list(terms.values()), 4)))

    @cached_property
    def _terms(self) -> dict[int, Expression]:
        if not self.in_logs:
            return {c: self.score(c) for c in range(len(self.data.classes))}
        logs = self.evidence.log_scores
        return {c: Call("exp", (Number(float(logs[c] - logs.max())),)) for c in self.possible}

    def symbol(self, a: int) -> Words:
        return f"{self.data.attributes[a].name} = {self.value(a)}"


def _factor(line: Equation) -> Expression:
    """A chance as the fraction that it comes to, and a density as its result."""
    if not isinstance(line.expression, Fraction):
        return line
    top, bottom = line.expression.top, line.expression.bottom
    if isinstance(top, Sum):
        top, bottom = Number(evaluate(top)), Number(evaluate(bottom))
    # The table is grouped by one attribute at a time, so here the counts point at no rows.
    assert isinstance(top, Number) and isinstance(bottom, Number)
    return Fraction(replace(top, rows=""), replace(bottom, rows=""))
