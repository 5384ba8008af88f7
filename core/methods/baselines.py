"""The models that any other must beat: 0-R, a random guess, and a tree of one split."""

from dataclasses import dataclass
from typing import Unpack

import numpy as np

from ..arrays import Floats
from ..data import load
from ..data.options import Keywords
from ..lazy import cached_property
from ..maths.expression import Equation, Number, Power, Sum, Symbol
from ..maths.measures import Group, mean_worked
from ..maths.numbers import DECIMALS
from ..text import _
from ..trees import predict
from ..trees.cases import Cases
from ..trees.grow import grow
from ..trees.looks import group_of
from ..trees.settings import settings_for
from ..trees.trace import Trace
from .fitted import Fitted, Table, require_classes, require_whole


@dataclass(frozen=True, eq=False, repr=False)
class ZeroRule(Fitted):
    """It looks at no attribute, and predicts the most frequent class or the mean."""

    @cached_property
    def group(self) -> Group:
        return group_of(self.data, Cases.at_root(self.data.weights))

    def outcomes(self, matrix: Floats) -> Floats:
        group = self.group
        outcome = [mean_worked(group).value] if self.data.regression else np.divide(group.weights, group.n)
        return np.tile(outcome, (matrix.shape[1], 1))


@dataclass(frozen=True, eq=False, repr=False)
class RandomGuess(ZeroRule):
    """It names each class as often as the table does, but at random."""

    seed: int

    def outcomes(self, matrix: Floats) -> Floats:
        shares = np.divide(self.group.weights, self.group.n)
        # Each fold of a cross-validation must guess afresh, so the training rows are part of the seed.
        random = np.random.default_rng([self.seed, matrix.shape[1], *self.data.row_numbers[:200].tolist()])
        return random.multinomial(1, shares, matrix.shape[1]).astype(float)

    def expected_accuracy(self, decimals: int = DECIMALS) -> Equation:
        """A row is of a class with chance p, and the guess names that class with chance p."""
        squares = Sum(tuple(Power(share, Number(2)) for share in self.group.shares()))
        return Equation(Symbol(_("expected accuracy")), squares, decimals)


@dataclass(frozen=True, eq=False, repr=False)
class Stump(Fitted):
    trace: Trace

    def outcomes(self, matrix: Floats) -> Floats:
        return predict.outcomes(self.trace.tree, matrix)


def zero_r(source: Table, **reading: Unpack[Keywords]) -> ZeroRule:
    return ZeroRule(load(source, **reading))


def random_guess(source: Table, *, seed: int = 0, **reading: Unpack[Keywords]) -> RandomGuess:
    data = load(source, **reading)
    require_classes(data, _("A random guess"))
    require_whole("seed", seed, 0, 2**32)
    return RandomGuess(data, seed)


def stump(source: Table, *, criterion: str | None = None, **reading: Unpack[Keywords]) -> Stump:
    """The first split of CART: two branches, also for categories."""
    data = load(source, **reading)
    return Stump(data, grow(data, settings_for(data, "cart", criterion=criterion, max_depth=1)))
