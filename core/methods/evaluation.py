"""Trying a learner on its own training rows, on rows held back, or by cross-validation.

The learner is handed a table of the training rows and nothing else, so whatever it prunes, scales or tunes,
it cannot have used a test row.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..arrays import Ints
from ..data.dataset import Dataset
from ..lazy import cached_property
from ..trees.sampling import folds, holdout
from .model import Learner, Model, predictions
from .scores import Scores

Way = Literal["train", "holdout", "cv"]
Progress = Callable[[int, int], object]  # called with the rounds done and the rounds in all


@dataclass(frozen=True)
class Plan:
    """Which rows are tested. It does not depend on the learner, so several can meet the same rows."""

    way: Way = "holdout"
    share: float = 0.3  # held back
    folds: int = 10
    seed: int = 0

    def divisions(self, data: Dataset) -> list[tuple[Ints, Ints]]:
        """The training rows and the test rows of each round."""
        if self.way == "train":
            return [(np.arange(len(data)), np.arange(0))]
        if self.way == "holdout":
            return [holdout(data, self.share, self.seed)]
        return folds(data, self.folds, self.seed)


@dataclass(frozen=True)
class Round:
    training: Scores
    test: Scores | None


@dataclass(frozen=True, eq=False)
class Evaluation:
    data: Dataset
    plan: Plan
    rounds: tuple[Round, ...]
    model: Model | None  # None after cross-validation, which makes one for each round

    @cached_property
    def training(self) -> Scores:
        """Each model on the rows that it learned from, all rounds together."""
        return Scores.pooled([one.training for one in self.rounds], "" if self.test else "training")

    @cached_property
    def test(self) -> Scores | None:
        """Each test row once. Cross-validation pools its rounds, as Weka does, and does not average them."""
        tested = [one.test for one in self.rounds if one.test]
        return Scores.pooled(tested, "test") if tested else None


def evaluate(data: Dataset, learner: Learner, plan: Plan, progress: Progress | None = None) -> Evaluation:
    divisions, rounds = plan.divisions(data), list[Round]()
    for training, test in divisions:
        if progress:
            progress(len(rounds), len(divisions))
        model = learner(data.take(training) if len(test) else data)
        rounds.append(Round(scored(model, data, training), scored(model, data, test) if len(test) else None))
    if progress:
        progress(len(rounds), len(divisions))
    return Evaluation(data, plan, tuple(rounds), model if len(rounds) == 1 else None)


def scored(model: Model, data: Dataset, rows: Ints) -> Scores:
    return Scores(data, rows, predictions(model, data.matrix.take(rows, axis=1), data))
