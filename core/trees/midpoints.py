"""Where a threshold goes, between two neighbouring values."""

from dataclasses import replace

import numpy as np

from ..arrays import Floats
from ..data.dataset import Dataset
from . import c45
from .questions import Questions
from .settings import Settings

_POWERS_OF_TEN = np.array([float(10**power) for power in range(23)])  # all that a float holds exactly


def centred(questions: Questions, above: Floats, data: Dataset, settings: Settings) -> Questions:
    """With each threshold moved from the value below its cut to its place between that and `above`."""
    middle = midpoints(questions.threshold, above)
    return replace(
        questions, threshold=c45.snapped(middle, questions.attribute, data) if settings.c45 else middle
    )


def midpoints(low: Floats, high: Floats) -> Floats:
    """Halfway, without float noise: a row of 2.45 must pass the test that is shown as ≤ 2.45."""
    middle = low / 2 + high / 2
    size = np.maximum(np.maximum(np.abs(low), np.abs(high)), 1e-300)
    scale = _POWERS_OF_TEN.take(np.fmin(np.fmax(14 - np.log10(size), 0), 22).astype(np.intp))
    tidy = np.rint(middle * scale) / scale
    middle = np.where((np.abs(tidy - middle) < 1e-15 * size) & (low <= tidy), tidy, middle)
    return np.where(middle < high, middle, low)
