"""The rules that C4.5 adds to growing, with the figures of Weka's J48."""

import numpy as np

from ..arrays import Bools, Floats, Ints, Numbers
from ..data.dataset import Dataset
from .search.ranks import ranks_of
from .settings import Settings

TOLERANCE = 1e-6
AVERAGE_SLACK = 0.001  # a gain this much below the average still counts as average
LEAST_GAP = 1e-5  # closer values are not cut apart
MANY_VALUES = 0.3  # categories for each row of the table


def least_side(known: Numbers, data: Dataset, settings: Settings) -> Floats:
    """The rows that each side of a threshold needs: a tenth of an average class, from min_leaf up to 25."""
    tenth = 0.1 * known / len(data.classes)
    return np.where(tenth < settings.min_leaf + TOLERANCE, settings.min_leaf, np.minimum(tenth, 25))


def far_apart(values: Floats) -> Bools:
    """Whether each value of a lineup is clearly below the next."""
    apart = np.zeros(values.shape, bool)
    apart[:, :-1] = values[:, :-1] + LEAST_GAP < values[:, 1:]
    return apart


def charge(cuts: Numbers, n: Floats, settings: Settings) -> Floats:
    """The best of many thresholds gains something by luck alone: log(cuts) / n is taken off its gain."""
    charge: Floats = np.log2(np.maximum(cuts, 1)) / np.log2(settings.log_base) / n
    return charge


def snapped(midpoints: Floats, attributes: Ints, data: Dataset) -> Floats:
    """Each threshold is the largest value in the whole table that is not above its midpoint."""
    thresholds, numeric = midpoints.copy(), ~np.isnan(midpoints)
    for attribute in set(attributes[numeric].tolist()):
        cut, values = numeric & (attributes == attribute), ranks_of(data).distinct(attribute)
        if data.unlabelled.size:
            values = np.union1d(values, data.unlabelled[attribute])
        thresholds[cut] = values[values.searchsorted(midpoints[cut] + TOLERANCE, "right") - 1]
    return thresholds


def averaged(data: Dataset) -> Bools:
    """The attributes whose gains make the average. Many-valued ones would raise it, unless all are such."""
    rows = np.maximum(data.weights, 1).sum() + data.unlabelled.shape[1]  # a row may stand for several
    counts = np.array([len(column.categories or ()) for column in data.attributes])
    few: Bools = counts < MANY_VALUES * rows - TOLERANCE
    return few if few.any() else ~few


def average_gain(gain: Floats, valid: Bools, data: Dataset) -> Floats:
    """For each node. Infinite where there is nothing to average, so that no candidate reaches it."""
    counted = valid & averaged(data)
    total, count = (gain * counted).sum(axis=1), counted.sum(axis=1)
    average: Floats = np.divide(total, count, out=np.full(len(gain), np.inf), where=count > 0)
    return average
