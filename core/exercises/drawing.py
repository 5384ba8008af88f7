"""What a kind is, and where its tables come from: a theme, or the rows of a given table."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from ..data.dataset import Column, Dataset
from ..lazy import cached_property
from ..methods.clusters import to_cluster
from ..text import Text, _
from .model import NO_TARGET, Conventions, Exercise, Task, Wishes
from .samples import Sample
from .themes import made_up

FEWEST_ROWS = 4
MOST_ROWS = 17  # a given table up to this size can be used whole; Zhou's watermelons are 17
MOST_ATTRIBUTES = 6
MOST_VALUES = 6  # an attribute with more categories is too much work by hand
MOST_CLASSES = 4
POOL = 500  # the rows of a large table that subsets are drawn from


@dataclass(frozen=True)
class Kind:
    """To add one, write a module in `kinds` and name it in the table there."""

    name: str
    title: Text
    draw: Callable[["Draw"], Task | None]  # one cheap try; None if it shows no promise
    pose: Callable[[Task, Conventions], Exercise]  # raises InputError if the task turns out not to suit
    wishes: frozenset[str] = frozenset()  # the fields of Wishes that it can grant
    regression: bool = False
    attributes: int = 1  # how many a given table must have
    numbers: int = 0  # and how many of those must be numeric
    categories: int = 0  # or categorical, in which case the numeric ones are left out
    target: bool = True  # clustering predicts nothing


@dataclass(frozen=True)
class Pool:
    """What of a given table can be worked by hand."""

    heads: list[Column]
    rows: list[tuple[float, ...]]
    name: str

    @classmethod
    def of(cls, data: Dataset, random: Random) -> "Pool":
        heads = [*usable(data), data.target]
        weights = data.weights
        if len(data.classes) > MOST_CLASSES and len(data) > MOST_ROWS:
            common = np.argsort(-np.bincount(data.labels, weights), kind="stable")[:MOST_CLASSES]
            weights = weights * np.isin(data.labels, common)
        # A row that stands for several is listed so many times.
        ends = np.cumsum(np.ceil(weights)).astype(np.int64)
        total = int(ends[-1])
        places = range(total) if total <= POOL else sorted(random.sample(range(total), POOL))
        rows = np.searchsorted(ends, places, "right")
        return cls(heads, list(zip(*(head.values[rows].tolist() for head in heads), strict=True)), data.name)

    @cached_property
    def gappy(self) -> set[int]:
        return {a for row in self.rows for a, value in enumerate(row) if value != value}


@dataclass(frozen=True)
class Draw:
    """The chance and the circumstances that a kind draws its task from."""

    random: Random
    lang: str
    conventions: Conventions
    wishes: Wishes
    kind: Kind
    many: int = 1  # the variants wanted, which should all be the same amount of work
    pool: Pool | None = None
    whole: bool = False  # the given table as it is, not some of its rows
    picky: bool = True  # screen for fairness; wishes are screened for in any case

    @property
    def gap(self) -> float:
        """About two tolerances, in bits: values nearer than this cannot be told apart."""
        return 0.04 if self.conventions.decimals < 3 else 0.012

    def task(self, sample: Sample, *picks: int, gist: Hashable = None) -> Task:
        return Task(sample.dataset(), picks, self.wishes, gist)

    def sample(
        self,
        rows: tuple[int, int],
        attributes: int,
        *,
        classes: int = 2,
        numbers: int = 0,
        gaps: bool = False,
    ) -> Sample | None:
        """Between so many rows. A made-up table has `numbers` numeric attributes, or as the kind needs.

        A given table keeps its own classes and kinds of attribute.
        Its rows with missing values are left out unless `gaps`.
        """
        size, numbers = self.random.randint(*rows), max(numbers, self.kind.numbers)
        if self.pool is None:
            classes = 0 if self.kind.regression else classes
            return made_up(self.random, self.lang, size, attributes - numbers, numbers, classes)
        pool, columns = self.pool, self._columns(self.pool, attributes)
        needed = [] if gaps else [a for a in columns if a in pool.gappy]
        full = [row for row in pool.rows if all(row[a] == row[a] for a in needed)] if needed else pool.rows
        if self.whole and len(full) < len(pool.rows):
            return None
        if not self.whole:
            size = min(size, len(full) - self.random.randint(0, 3))
            if size < FEWEST_ROWS:
                return None
            full = [full[row] for row in sorted(self.random.sample(range(len(full)), size))]
        cells = [[row[a] for row in full] for a in (*columns, -1)]
        varied = len(set(cells[-1])) > 1 or not self.kind.target
        return Sample([pool.heads[a] for a in (*columns, -1)], cells, pool.name) if varied else None

    def _columns(self, pool: Pool, wanted: int) -> list[int]:
        columns = [a for a, head in enumerate(pool.heads[:-1]) if _is_narrow(head)]
        if self.whole or len(columns) < max(self.kind.attributes, 1):
            columns = list(range(len(pool.heads) - 1))
        if self.whole and wanted > 2:
            wanted = MOST_ATTRIBUTES
        self.random.shuffle(columns)
        if self.kind.categories:
            return sorted([a for a in columns if not pool.heads[a].numeric][:wanted])
        numeric = [a for a in columns if pool.heads[a].numeric][: self.kind.numbers]
        return sorted([*numeric, *(a for a in columns if a not in numeric)][:wanted])


def table_for(kind: Kind, data: Dataset) -> Dataset:
    """A kind that predicts nothing may measure the last column too, as in a table of x and y."""
    if kind.target:
        return data
    return replace(to_cluster(data), target=Column(NO_TARGET, np.zeros(len(data)), (NO_TARGET,)))


def usable(data: Dataset) -> list[Column]:
    """A small table may keep an attribute with many values, such as a row label."""
    return [
        c
        for c in data.attributes
        if len(c.categories or ()) != 1 and (_is_narrow(c) or len(data) <= MOST_ROWS)
    ]


def _is_narrow(column: Column) -> bool:
    return len(column.categories or ()) <= MOST_VALUES


def suits(kind: Kind, data: Dataset) -> bool:
    return objection(kind, data) is None


def objection(kind: Kind, data: Dataset) -> Text | None:
    """Why no exercise of this kind can come from the table."""
    names = {"kind": kind.title, "target": data.target.name}
    data = table_for(kind, data)
    columns = usable(data)
    if data.regression and not kind.regression:
        fault = _(
            "“{kind}” needs classes, but {target} is a number. Choose another table or target.", **names
        )
    elif kind.regression and not data.regression:
        fault = _(
            "“{kind}” needs a numeric target, but {target} holds classes. Choose another table or target.",
            **names,
        )
    elif not kind.target and len(data) < FEWEST_ROWS:
        fault = _("An exercise needs at least {n} rows.", n=FEWEST_ROWS)
    elif kind.target and (np.ceil(data.weights).sum() < FEWEST_ROWS or np.ptp(data.target.values) == 0):
        fault = _(
            "An exercise needs at least {n} rows, which do not all agree on {target}.", n=FEWEST_ROWS, **names
        )
    elif sum(not column.numeric for column in columns) < kind.categories:
        fault = _(
            "“{kind}” counts categories, so it needs {n} or more attributes with 2 to {most} named values. "
            "Choose another table.",
            n=kind.categories,
            most=MOST_VALUES,
            **names,
        )
    elif len(columns) < kind.attributes:
        fault = _(
            "“{kind}” needs {n} or more attributes that are numbers or have 2 to {most} values. "
            "Choose another table.",
            n=kind.attributes,
            most=MOST_VALUES,
            **names,
        )
    elif sum(column.numeric for column in columns) < kind.numbers:
        fault = _(
            "“{kind}” needs {n} or more numeric attributes. Choose another table.", n=kind.numbers, **names
        )
    else:
        return None
    return fault
