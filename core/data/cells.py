"""A table as its author wrote it, before anything is decided about what the columns mean."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from ..arrays import Floats, Ints
from ..maths.numbers import plain
from ..text import Text, _, listing
from .spelling import cleaned
from .storage import Coded

Raw = Sequence[str] | Floats  # one column: text, or numbers where the source itself says they are numbers
Line = tuple[int, list[str]]  # a line's number in the file or sheet, from 1, and its cells


@dataclass(frozen=True)
class File:
    """An upload or a paste. It is held in memory and never written to disk."""

    name: str
    content: bytes = field(repr=False)


@dataclass(frozen=True)
class Layout:
    """How a file was read. What does not apply to its format is None."""

    encoding: str | None = None
    separator: str | None = None
    header: int | None = None  # the line with the column names; 0 if there is none
    sheet: str | None = None
    sheets: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Cells:
    header: tuple[str, ...]  # all different, none empty
    columns: tuple[Raw, ...]
    lines: Ints  # where each row stands in the file
    name: str = ""
    notes: tuple[Text, ...] = ()
    layout: Layout = field(default_factory=Layout)
    # The kinds that an ARFF file declares: a column's categories in order, or None for numbers.
    declared: Mapping[str, tuple[str, ...] | None] = field(default_factory=dict)
    categorical: frozenset[str] = frozenset()  # a DataFrame's columns of dtype category

    def __len__(self) -> int:
        return len(self.lines)

    def column(self, name: str) -> Raw:
        return self.columns[self.header.index(name)]

    def rows(self) -> Iterator[tuple[str, ...]]:
        return zip(*map(texts, self.columns), strict=True)


def texts(raw: Raw) -> Sequence[str]:
    if not isinstance(raw, np.ndarray):
        return raw
    numbers, places = np.unique(raw, return_inverse=True)
    return list(Coded(["" if np.isnan(number) else plain(number) for number in numbers], places))


def plain_name(place: int) -> str:
    return f"Column {place + 1}"


def column_names(written: Iterable[str]) -> tuple[tuple[str, ...], list[Text]]:
    """A different name for every column, with a note if some were repeated."""
    wanted = [cleaned(name) or plain_name(place) for place, name in enumerate(written)]
    taken, names, renamed = set(wanted), dict[str, None](), []
    for name in wanted:
        if name in names:
            name = next(new for n in range(2, len(wanted) + 2) if (new := f"{name} ({n})") not in taken)
            taken.add(name)
            renamed.append(name)
        names[name] = None
    note = _("Some column names are repeated, so the later ones became {names}.", names=listing(renamed))
    return tuple(names), [note] if renamed else []
