"""AdaBoost on stumps (Freund and Schapire 1997), and SAMME for more than two classes (Zhu et al. 2009).

    w        a row's weight. The weights add up to 1
    e        a stump's error: the weight of the rows that it gets wrong
    alpha    its say in the final vote
    K        the number of classes that have rows

    convention   alpha                           a wrong row's w   a right row's w
    half         ½ ln((1 − e) / e)               × exp(alpha)      × exp(−alpha)
    whole        ln((1 − e) / e)                 × exp(alpha)      unchanged
    K > 2        ln((1 − e) / e) + ln(K − 1)     × exp(alpha)      unchanged

Once the weights are divided by their sum, half and whole give the same weights and the same predictions.
"""

import math
from dataclasses import dataclass, replace
from typing import Literal, Unpack, get_args

import numpy as np

from ..arrays import Bools, Floats
from ..data import Dataset, load
from ..data.options import Keywords
from ..lazy import cached_property
from ..maths.expression import Expression, Fraction, Log, Number, Product, Sum, difference, evaluate
from ..maths.measures import TIE
from ..trees.cases import Cases
from ..trees.grow import grow
from ..trees.predict import predict
from ..trees.settings import Settings, require_one_of, settings_for
from ..trees.trace import Trace
from ..trees.tree import Tree, verdicts
from .baselines import ZeroRule
from .evaluation import Progress
from .fitted import Fitted, Table, require_classes, require_whole
from .forest import ballots

Convention = Literal["half", "whole"]

MOST_ROUNDS = 500
LIGHTEST = 1e-200  # a weight must not underflow to 0, from which it could never rise


@dataclass(frozen=True)
class Rule:
    """How an error becomes an alpha, and an alpha new weights."""

    convention: Convention
    classes: int

    @property
    def halved(self) -> bool:
        return self.convention == "half" and self.classes <= 2

    @property
    def chance(self) -> float:
        """The error of guessing."""
        return 1 - 1 / self.classes

    @property
    def formula(self) -> str:
        return "½ " * self.halved + "ln((1 − e) / e)" + " + ln(K − 1)" * (self.classes > 2)

    def alpha(self, error: Expression) -> Expression:
        odds = Log(Fraction(difference(Number(1), error), error), math.e)
        if self.classes > 2:
            return Sum((odds, Log(difference(Number(self.classes), Number(1)), math.e)))
        return Product((Fraction(Number(1), Number(2)), odds)) if self.halved else odds

    def reweighted(self, weights: Floats, wrong: Bools, alpha: float) -> Floats:
        raised = weights * np.exp(np.where(wrong, alpha, -alpha if self.halved else 0))
        shares: Floats = np.maximum(raised / raised.sum(), LIGHTEST)
        return shares


@dataclass(frozen=True, eq=False)
class Round:
    stump: Tree
    wrong: Bools
    error: float
    alpha: float  # infinite at error 0, and 0 at the error of guessing or worse. Either ends the boosting.

    @property
    def ends(self) -> bool:
        return self.alpha in (0, math.inf)


@dataclass(frozen=True, eq=False, repr=False)
class Boosting(Fitted):
    settings: Settings  # of the stumps
    rule: Rule
    rounds: tuple[Round, ...]

    def outcomes(self, matrix: Floats) -> Floats:
        """Each class's share of the alphas. With no stump better than guessing, the classes' own shares."""
        if self.rounds[0].alpha == 0:
            return ZeroRule(self.data).outcomes(matrix)
        if self.rounds[-1].alpha == math.inf:
            return ballots(predict(self.rounds[-1].stump, matrix), self.data)
        votes = np.zeros((matrix.shape[1], len(self.data.classes)))
        for one in self.rounds:
            votes += one.alpha * ballots(predict(one.stump, matrix), self.data)
        shares: Floats = votes / sum(one.alpha for one in self.rounds)
        return shares

    def first(self, rounds: int) -> "Boosting":
        return replace(self, rounds=self.rounds[:rounds])

    def weights(self, after: int) -> Floats:
        """After so many rounds. They are worked out again, not stored."""
        weights = first_weights(self.data)
        for one in self.rounds[:after]:
            weights = weights if one.ends else self.rule.reweighted(weights, one.wrong, one.alpha)
        return weights

    @cached_property
    def training_errors(self) -> Floats:
        """For 1, 2, ... rounds: the share of the rows that the vote gets wrong."""
        data, errors = self.data, []
        votes = np.zeros((len(data), len(data.classes)))
        for done, one in enumerate(self.rounds, 1):
            if one.ends:
                votes = self.first(done).outcomes(data.matrix)
            else:
                votes += one.alpha * ballots(predict(one.stump, data.matrix), data)
            errors.append(first_weights(data) @ (verdicts(votes, data) != data.target.values))
        return np.array(errors)

    def trace(self, round: int) -> Trace:
        """One stump grown again, with all its working. The weights are scaled to add up to the rows."""
        return grow(replace(self.data, weights=self.weights(round) * len(self.data)), self.settings)


def adaboost(
    source: Table,
    *,
    rounds: int = 50,
    alpha: Convention = "half",
    criterion: str = "error",
    progress: Progress | None = None,
    **reading: Unpack[Keywords],
) -> Boosting:
    """Each stump has the least weighted error, as in the textbooks; scikit-learn's `criterion` is gini."""
    data = load(source, **reading)
    require_classes(data, "AdaBoost")
    require_whole("rounds", rounds, 1, MOST_ROUNDS)
    require_one_of("alpha", alpha, get_args(Convention))
    settings = settings_for(data, "cart", criterion=criterion, max_depth=1, min_split=0)
    rule, weights = Rule(alpha, len(np.unique(data.labels))), first_weights(data)
    done: list[Round] = []
    while len(done) < rounds:
        done.append(one := _round(data, settings, rule, weights))
        if one.ends:
            break
        weights = rule.reweighted(weights, one.wrong, one.alpha)
        if progress:
            progress(len(done), rounds)
    return Boosting(data, settings, rule, tuple(done))


def first_weights(data: Dataset) -> Floats:
    weights: Floats = data.weights / data.weights.sum()
    return weights


def _round(data: Dataset, settings: Settings, rule: Rule, weights: Floats) -> Round:
    stump = grow(data, settings, Cases.at_root(weights)).tree
    wrong = predict(stump, data.matrix) != data.target.values
    error = float(weights[wrong].sum())
    if error == 0:
        return Round(stump, wrong, error, math.inf)
    if error >= rule.chance - TIE:
        return Round(stump, wrong, error, 0)
    return Round(stump, wrong, error, evaluate(rule.alpha(Number(error))))
