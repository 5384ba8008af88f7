"""One prediction by the nearest neighbours: as a table, as a map, and as arithmetic."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np

from ...data.columns import shortened
from ...data.dataset import Dataset
from ...lazy import cached_property
from ...maths import numbers
from ...maths.expression import Equation, Expression, Fraction, Number, Product, Symbol
from ...maths.measures import TIE
from ...methods.distances import ties_with
from ...methods.neighbours import Neighbours, Poll
from ...text import Words, _
from ...trees.tree import verdicts
from ..charts import Axis, Chart, Dot, Line, Mark, Tone
from ..frames import Cell, Row, Table
from ..regions import MOST_DOTS, can_picture
from .distances import (
    ASPECT,
    column_name,
    distance_worked,
    figure,
    label_above,
    map_axes,
    placed_label,
    row_name,
    shortened_sum,
)
from .queries import Typed
from .row_views import more_row, spread_rows

WHOLE = 17  # a table of up to so many rows is measured row by row
NEAREST = 10  # of a larger one, only the nearest are shown
MOST_COLUMNS = 5
MOST_CLASSES = 6


@dataclass(frozen=True)
class Asking:
    model: Neighbours
    poll: Poll
    typed: Typed

    @property
    def data(self) -> Dataset:
        return self.model.data

    @cached_property
    def listed(self) -> list[int]:
        """The rows that the table shows, nearest first."""
        rows: list[int] = self.poll.order[: WHOLE if len(self.data) <= WHOLE else NEAREST].tolist()
        return rows

    @cached_property
    def votes(self) -> dict[int, float]:
        return dict(zip(self.poll.neighbours.tolist(), self.poll.votes.tolist(), strict=True))

    @property
    def reach(self) -> float:
        return float(self.poll.distances[self.poll.neighbours].max())

    @cached_property
    def level_with_last(self) -> list[int]:
        """The rows that are as far as the last neighbour, in the table's order."""
        rows: list[int] = np.flatnonzero(ties_with(self.poll.distances, self.reach)).tolist()
        return rows

    @property
    def answer(self) -> str:
        value = float(verdicts(self.poll.outcome[None], self.data)[0])
        return numbers.short(value) if self.data.regression else self.data.classes[int(value)]

    @property
    def winners(self) -> list[int]:
        shares = self.poll.outcome
        return [] if self.data.regression else np.flatnonzero(shares >= shares.max() - TIE).tolist()

    def distance(self, row: int) -> Equation:
        space, points = self.model.space, self.model.points
        return distance_worked(space, self.poll.placed, points[:, row], row_name(self.data, row))

    def vote(self, row: int) -> Expression:
        weight = Number(float(self.data.weights[row]), colour=self._colour(row), rows=f"r{row}")
        if self.model.vote == "plain" or self.poll.distances[row] == 0:
            return weight
        d = float(self.poll.distances[row])
        return Fraction(weight, Number(d, numbers.significant(d, 4), rows=f"r{row}"))

    def tally(self) -> tuple[Equation, ...]:
        """Each class's votes, the most first; or the mean of the neighbours' numbers."""
        voters, data = [row for row, vote in self.votes.items() if vote > 0], self.data
        if not data.regression:
            ranked = np.argsort(-self.poll.outcome, kind="stable")[:MOST_CLASSES].tolist()
            return tuple(
                Equation(
                    Symbol(_("votes"), (data.classes[c],)),
                    shortened_sum([self.vote(row) for row in voters if data.labels[row] == c]),
                    key=c == self.winners[0],
                )
                for c in ranked
            )
        values: list[Expression] = [replace(figure(data.target.values[r]), rows=f"r{r}") for r in voters]
        total: Expression = Number(len(voters))
        if any(self.votes[row] != 1 for row in voters):
            values = [Product((self.vote(row), value)) for row, value in zip(voters, values, strict=True)]
            total = shortened_sum([self.vote(row) for row in voters], 6)
        return (Equation(Symbol(data.target.name), Fraction(shortened_sum(values, 6), total), key=True),)

    def table(
        self,
        rows: list[int],
        measured: Collection[int] = (),
        current: int | None = None,
        *,
        placed: bool = True,
        chosen: bool = False,
        steps: dict[int, int] | None = None,
    ) -> Table:
        """The new row, then these. With `placed`, the values are those that the distances use."""
        data, columns = self.data, range(min(len(self.data.attributes), MOST_COLUMNS))
        names = [
            column_name(data, self.model.space, a) if placed else data.attributes[a].name for a in columns
        ]
        weighted = bool((data.weights != 1).any())
        header: tuple[Words, ...] = ("#", *names, *[_("Weight")] * weighted, "d", data.target.name)
        own = [
            placed_label(data, a, self.poll.placed[a])
            if placed and data.attributes[a].numeric
            else shortened(self.typed[a])
            for a in columns
        ]
        first: list[Words] = [_("New"), *own, *[""] * weighted, "", "?"]
        lines = [Row(tuple(Cell(words, strong=True) for words in first))]
        for row in rows:
            values = (self.model.points if placed else data.matrix)[:, row]
            cells = (
                Cell(str(data.row_numbers[row])),
                *(Cell("?" if np.isnan(values[a]) else placed_label(data, a, values[a])) for a in columns),
                *[Cell(numbers.count(float(data.weights[row])))] * weighted,
                Cell(numbers.fixed(self.poll.distances[row]) if row in measured else "·"),
                Cell(data.target.label(data.target.values[row]), self._colour(row), strong=True),
            )
            state = self._tone(row, current, chosen)
            lines.append(Row(cells, state, len(lines) == 1, (f"r{row}",), (steps or {}).get(row)))
        lines += more_row(len(data) - len(rows), len(header))
        numeric = {1 + a for a in columns if data.attributes[a].numeric} | {0, len(header) - 2}
        return Table(header, tuple(lines), frozenset(numeric))

    def chart(self, current: int | None = None, chosen: bool = False, placed: bool = True) -> Chart | None:
        """The rows around the new one. With a single attribute, the target runs upwards."""
        data, space = self.data, self.model.space
        if not can_picture(data):
            return None
        points, query = self.model.points, self.poll.placed
        names = [column_name(data, space, a) if placed else c.name for a, c in enumerate(data.attributes)]
        if not placed:
            points, query = (points.T * space.unit + space.origin).T, query * space.unit + space.origin
        marks: list[Mark] = []
        if len(points) == 1:
            points, names = np.vstack([points, data.target.values]), [*names, data.target.name]
            x, y = map_axes(names, np.column_stack([points, [query[0], points[1, 0]]]))
            spot = float(query[0]), float(self.poll.outcome[0]) if chosen else y.low
            marks.append(Line(((spot[0], y.low), (spot[0], y.high)), dashed=True))
        else:
            x, y = map_axes(names, np.column_stack([points, query]))
            spot = float(query[0]), float(query[1])
            if chosen:
                ring = np.clip(self._ring(), (x.low, y.low), (x.high, y.high))
                marks.append(Line(tuple(map(tuple, ring.tolist())), tone="chosen", dashed=True))
        joined = list(self.votes)[:WHOLE] if chosen else [] if current is None else [current]
        for row in joined:
            end = float(points[0, row]), float(points[1, row])
            corner = [(end[0], spot[1])] if space.p == 1 else []
            ends = ((spot[0], end[1]), end) if len(query) == 1 else (spot, *corner, end)
            marks.append(Line(ends, tone="chosen" if chosen else "current"))
        for row in self._drawn:
            across, up = points[:, row].tolist()
            tone = self._tone(row, current, chosen)
            tip = f"{row_name(data, row)}: {data.target.label(data.target.values[row])}"
            size, look = 2 if len(data) <= WHOLE else 1, "plain" if tone == "faded" else tone
            marks.append(Dot(across, up, self._colour(row), size, look, tip=tip, tags=(f"r{row}",)))
            if len(data) <= WHOLE:
                marks.append(label_above(y, across, up, str(data.row_numbers[row])))
        marks += query_marks(y, *spot)
        return Chart(_("The new row among the table’s rows"), x, y, tuple(marks), data.classes, ASPECT)

    @cached_property
    def _drawn(self) -> list[int]:
        """Of a large table, the nearest rows and an even spread of the others."""
        spread = spread_rows(np.arange(len(self.data)), MOST_DOTS)
        return list(dict.fromkeys([*self.poll.order[:WHOLE].tolist(), *spread.tolist()]))[::-1]

    def _ring(self) -> list[list[float]]:
        """The points that are as far as the last neighbour: a circle for p = 2, and a diamond for p = 1."""
        angles = np.linspace(0, 2 * np.pi, 97)
        ways = np.array([np.cos(angles), np.sin(angles)])
        ways /= self.model.space.distance(ways, np.zeros((2, 1)))
        ring: list[list[float]] = (self.poll.placed + self.reach * ways.T).tolist()
        return ring

    def _tone(self, row: int, current: int | None, chosen: bool) -> Tone:
        if chosen:
            return "chosen" if row in self.votes else "faded"
        return "current" if row == current else "plain"

    def _colour(self, row: int) -> int | None:
        return None if self.data.regression else int(self.data.labels[row])


def query_marks(y: Axis, across: float, up: float) -> list[Mark]:
    return [
        Dot(across, up, size=2, tone="current", hollow=True),
        label_above(y, across, up, _("New"), "current"),
    ]
