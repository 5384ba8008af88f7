"""The part of a table that is clustered. Clustering predicts nothing, so it has no use for a target."""

from dataclasses import replace

import numpy as np

from ..arrays import Ints
from ..data.dataset import Column, Dataset
from ..text import InputError, _


def to_cluster(data: Dataset, categories: bool = True, with_target: bool = True) -> Dataset:
    """A table of x and y is read with y as its target, so a numeric target counts as one more attribute.

    A target of classes never does: the clusters can be held against it afterwards.
    """
    last = target_as_coordinate(data) if with_target else None
    columns = [*data.attributes, *([last] if last else [])]
    kept = tuple(column for column in columns if categories or column.numeric)
    if not kept:
        raise InputError(_("This table has no numeric column to cluster. Choose a table that has one."))
    return replace(data, attributes=kept, target=last or data.target)


def target_as_coordinate(data: Dataset) -> Column | None:
    """A y of a few whole numbers is read as classes. Beside a lone x, it is a coordinate all the same.

    Two values, such as −1 and 1, do stay classes.
    """
    lone = len(data.attributes) == 1 and data.attributes[0].numeric and len(data.classes) > 2
    return target_as_numbers(data) if data.regression or lone else None


def target_as_numbers(data: Dataset) -> Column | None:
    """None if some class is not a whole number."""
    if data.regression:
        return data.target
    if not all(name.removeprefix("-").isdecimal() for name in data.classes):
        return None
    return Column(data.target.name, np.array(list(map(float, data.classes)))[data.labels])


def with_numeric_target(data: Dataset) -> Dataset:
    return replace(data, target=target_as_numbers(data) or data.target)


def sample_of(data: Dataset, size: int) -> Dataset:
    """At most so many rows, drawn at random, in the table's order and with their own numbers."""
    if len(data) <= size:
        return data
    return data.take(np.sort(np.random.default_rng(0).choice(len(data), size, replace=False)))


def members_of(labels: Ints) -> list[Ints]:
    """The rows of each cluster."""
    return [np.flatnonzero(labels == cluster) for cluster in range(int(labels.max()) + 1)]
