"""The two decisions at a node: whether to stop, and which candidate wins."""

import numpy as np

from ..arrays import Bools, Floats, Ints, every
from ..data.dataset import Dataset
from . import c45
from .candidates import Candidates, Status, gain_ratio
from .contents import Contents
from .questions import NONE
from .settings import Settings
from .tree import Stop


def reasons_to_stop(contents: Contents, depth: int, data: Dataset, settings: Settings) -> Ints:
    """The first reason that holds at each node, before any attribute is scored."""
    n = contents.n
    if data.regression:
        pure = contents.sd == 0
    elif settings.c45:
        pure = n - contents.counts.max(axis=1) < c45.TOLERANCE
    else:
        pure = contents.classes == 1
    reasons = {Stop.EMPTY: n == 0, Stop.PURE: pure}
    if settings.max_depth is not None:
        reasons[Stop.MAX_DEPTH] = np.full(len(n), depth >= settings.max_depth)
    if settings.min_cv:
        reasons[Stop.MIN_CV] = spread(contents, settings) < settings.min_cv * np.abs(contents.mean)
    reasons[Stop.MIN_SPLIT] = n < (settings.min_split - settings.tolerance) * _lightest_row(data, settings)
    return _first_reason(reasons)


def spread(contents: Contents, settings: Settings) -> Floats:
    """The SD of a numeric target, by the convention in use."""
    return contents.impurity ** (1 / max(settings.measure.power, 1))


def best_candidates(candidates: Candidates, rows: Ints | slice = slice(None)) -> Bools:
    """Nodes x attributes: the valid candidates with the highest score. More than one is a tie."""
    gain, valid = candidates.gain[rows], candidates.status[rows] == Status.VALID.value
    scores = gain_ratio(gain, candidates.split_info[rows]) if candidates.settings.by_ratio else gain
    highest = np.where(valid, scores, -np.inf).max(axis=1, keepdims=True)
    best: Bools = valid & (scores >= highest - candidates.tolerance[rows])
    return best


def choose(candidates: Candidates) -> tuple[Ints, Ints]:
    """The winning attribute at each node (the first column, in a tie); or NONE, and the reason."""
    settings, status = candidates.settings, candidates.status
    if not status.size:
        return np.full(len(status), NONE), np.full(len(status), Stop.NO_ATTRIBUTE)
    if settings.c45 and settings.by_ratio:
        valid = status == Status.VALID.value
        average = c45.average_gain(candidates.gain, valid, candidates.data)
        status[valid & (candidates.gain < average[:, None] - c45.AVERAGE_SLACK)] = Status.BELOW_AVERAGE.value

    best = best_candidates(candidates)
    winner = best.argmax(axis=1)
    winners = np.arange(len(winner)), winner
    reasons = {}
    if not every(found := best[winners]):
        reasons[Stop.NO_ATTRIBUTE] = (status == Status.CONSTANT.value).all(axis=1)
        reasons[Stop.NO_VALID_SPLIT] = ~found
    gain, tolerance = candidates.gain[winners], candidates.tolerance[:, 0]
    if not settings.zero_gain:
        by_ratio = settings.c45 and settings.by_ratio
        score = gain_ratio(gain, candidates.split_info[winners]) if by_ratio else gain
        reasons[Stop.ZERO_GAIN] = score <= tolerance
    reasons[Stop.MIN_GAIN] = gain < settings.min_gain - tolerance
    stop = _first_reason(reasons)
    return np.where(stop, NONE, winner), stop


def _lightest_row(data: Dataset, settings: Settings) -> float:
    """Weights that add up to 1, as in boosting, must not make a whole table look like a single row."""
    return 1.0 if settings.c45 else min(1.0, float(data.weights.min()))


def _first_reason(reasons: dict[Stop, Bools]) -> Ints:
    stop = np.zeros(len(next(iter(reasons.values()))), np.intp)
    for reason, holds in reversed(reasons.items()):
        stop[holds] = reason.value
    return stop
