"""Long columns, held without a Python object for each cell and without needless copies."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, pairwise
from typing import Any

import numpy as np

from ..arrays import Floats, Ints

BETWEEN = "\0"  # no file's cell holds it


@dataclass(frozen=True)
class Joined(Sequence[str]):
    """A file's column as one string, which takes a tenth of the memory. Read it whole or in slices."""

    text: str
    size: int

    def __len__(self) -> int:
        return self.size

    def __iter__(self) -> Iterator[str]:
        return iter(self.text.split(BETWEEN))

    def __getitem__(self, rows: Any) -> Any:
        stop = rows.stop if isinstance(rows, slice) else rows + 1
        return self.text.split(BETWEEN, stop if stop and stop > 0 else -1)[rows]


@dataclass(frozen=True, eq=False)
class Coded(Sequence[str]):
    """A column as its different cells, in order of first appearance, and each row's place among them."""

    values: Sequence[str]
    places: Ints

    def __len__(self) -> int:
        return len(self.places)

    def __iter__(self) -> Iterator[str]:
        return map(self.values.__getitem__, self.places.tolist())

    def __getitem__(self, rows: Any) -> Any:
        if isinstance(rows, slice):
            return list(Coded(self.values, self.places[rows]))
        return self.values[self.places[rows]]

    def counts(self) -> dict[str, int]:
        return dict(
            zip(self.values, np.bincount(self.places, minlength=len(self.values)).tolist(), strict=True)
        )

    def spread(self, numbers: Sequence[float]) -> Floats:
        """From a number for each different cell, a number for each row."""
        return np.array(numbers, np.float64).take(self.places)

    def first(self, cell: str) -> int:
        return int(np.argmax(self.places == self.values.index(cell)))


def coded(cells: Sequence[str]) -> Coded:
    if isinstance(cells, Coded):
        return cells
    place = defaultdict[str, int](count().__next__)
    places = np.fromiter(map(place.__getitem__, cells), np.intp, len(cells))
    return Coded(list(place), places)


def joined(cells: Sequence[str]) -> str:
    return cells.text if isinstance(cells, Joined) else BETWEEN.join(cells)


def stacked(columns: Sequence[Floats], rows: int) -> Floats:
    """Columns x rows. Columns that stand evenly spaced in one array already are not copied."""
    if len(columns) > 1 and (first := columns[0]).base is not None:
        alike = all(column.base is first.base and column.strides == first.strides for column in columns)
        if alike and len(steps := {b - a for a, b in pairwise(c.ctypes.data for c in columns)}) == 1:
            shape, strides = (len(columns), rows), (steps.pop(), *first.strides)
            return np.lib.stride_tricks.as_strided(first, shape, strides, writeable=False)
    return np.array(columns).reshape(len(columns), rows)
