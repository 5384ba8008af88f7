"""What every method's record has in common.

A method is a function like `induce`. It takes a DataFrame, a path, a built-in name or a Dataset, then its
own options, then the options for reading, and returns a frozen record of facts:

    def one_r(source: Table, *, bucket: int = 6, **reading: Unpack[Keywords]) -> OneRule:
        data = load(source, **reading)

So with its options filled in, it is a `Learner`, and its record is a `Model`.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from numbers import Integral
from typing import TypeAlias

from ..arrays import Floats
from ..data import Dataset, Source, new_rows
from ..text import InputError, Words, _
from .model import predictions

Table: TypeAlias = "Source | Dataset"


@dataclass(frozen=True, eq=False, repr=False)
class Fitted(ABC):
    data: Dataset  # the rows that it learned from

    @abstractmethod
    def outcomes(self, matrix: Floats, /) -> Floats:
        """Rows x class shares, or the predicted number as one column. `matrix` is attributes x rows."""

    def predict(self, rows: Source) -> list[str] | list[float]:
        """The class or the number for each row of a DataFrame, an array, a file or a list of dicts."""
        return self.data.target.listed(predictions(self, new_rows(self.data, rows).matrix, self.data))

    def __repr__(self) -> str:
        return f"<{type(self).__name__} for {self.data.target.name!r}, from {len(self.data)} rows>"


def require_classes(data: Dataset, method: Words) -> None:
    if data.regression:
        raise InputError(
            _(
                "{method} predicts classes, but {target} is a number. Choose a target that has classes.",
                method=method,
                target=data.target.name,
            )
        )


def require_whole(name: str, value: object, low: int, high: int) -> None:
    if not (isinstance(value, Integral) and low <= int(value) <= high):
        raise InputError(
            _(
                "{name} must be a whole number from {low} to {high}, not {value}.",
                name=name,
                low=low,
                high=f"{high:,}",
                value=value,
            )
        )
