"""A table ready to learn from: attributes, a target and a weight for each row."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import numpy as np

from ..arrays import Floats, Ints
from ..lazy import cached_property
from ..maths.numbers import plain
from ..text import Text
from .storage import stacked

UNSEEN = -1  # the code, in new rows, of a category that the training table does not have


@dataclass(frozen=True, eq=False)
class Column:
    """Numbers, or codes into `categories`. NaN marks a missing value in both."""

    name: str
    values: Floats
    categories: tuple[str, ...] | None = None  # in order of first appearance, or as an ARFF file declares
    # How the numbers were written, so that new rows are read in the same way.
    unit: str = ""  # the K of 125K
    decimal: str | None = None

    @property
    def numeric(self) -> bool:
        return self.categories is None

    @cached_property
    def gaps(self) -> int:
        """How many values are missing."""
        return len(self.values) - int(np.count_nonzero(np.isfinite(self.values)))

    def label(self, value: float) -> str:
        """One value as a person reads it."""
        if math.isnan(value):
            return "?"
        return plain(value) if self.categories is None else self.categories[int(value)]

    def listed(self, values: Floats) -> list[str] | list[float]:
        """Known values as a program wants them: numbers, or the names of categories."""
        named = values if self.numeric else np.array(self.categories, object).take(values.astype(np.intp))
        listed: list[str] | list[float] = named.tolist()
        return listed

    def take(self, rows: Ints) -> "Column":
        return self.with_values(self.values[rows])

    def with_values(self, values: Floats) -> "Column":
        return Column(self.name, values, self.categories, self.unit, self.decimal)


@dataclass(frozen=True, eq=False)
class Dataset:
    """Every row has a target value and a positive weight; attributes may have gaps."""

    attributes: tuple[Column, ...]
    target: Column  # numeric for regression
    weights: Floats
    row_numbers: Ints  # each row's place in the user's table, from 1
    name: str = ""
    notes: tuple[Text, ...] = ()  # what the reader assumed, merged or left out
    # Attribute values (attributes x rows) of the rows left out for having no target. J48 counts them.
    unlabelled: Floats = field(default_factory=lambda: np.empty((0, 0)))

    def __len__(self) -> int:
        return len(self.weights)

    @property
    def classes(self) -> tuple[str, ...]:
        """Empty for regression."""
        return self.target.categories or ()

    @property
    def regression(self) -> bool:
        return self.target.numeric

    @cached_property
    def matrix(self) -> Floats:
        """All attribute values, as attributes x rows. New rows to predict take the same form."""
        return np.ascontiguousarray(stacked([column.values for column in self.attributes], len(self)))

    @cached_property
    def labels(self) -> Ints:
        """Each row's index into `classes`."""
        return self.target.values.astype(np.intp)

    def index(self, attribute: str) -> int:
        return [column.name for column in self.attributes].index(attribute)

    def take(self, rows: Ints) -> "Dataset":
        """Some of the rows, with the same categories and classes."""
        return Dataset(
            tuple(column.take(rows) for column in self.attributes),
            self.target.take(rows),
            self.weights[rows],
            self.row_numbers[rows],
            self.name,
        )

    def select(self, attributes: Iterable[int]) -> "Dataset":
        """Some of the attributes."""
        chosen = list(attributes)
        unlabelled = self.unlabelled[chosen] if self.unlabelled.size else self.unlabelled
        return replace(self, attributes=tuple(self.attributes[a] for a in chosen), unlabelled=unlabelled)
