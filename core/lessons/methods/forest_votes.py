"""The vote of an ensemble on one row, written out; and the steps in which a forest votes."""

from dataclasses import dataclass, replace

import numpy as np

from ...arrays import Floats, Ints
from ...data.dataset import Dataset
from ...lazy import cached_property
from ...maths import numbers
from ...maths.expression import Equation, Fraction, Number, Sum, Symbol
from ...maths.measures import TIE
from ...methods.forest import Forest
from ...text import Text, _, listing
from ...trees.predict import predict
from ..frames import Block, Cell, Frame, Note, Panel, Row, Table, Working
from .row_views import class_cell, more_row, rows_with, spread_rows

MOST_TERMS = 8  # a longer sum is given as its total
MOST_POLLED = 1000  # rows among which the closest votes are sought
MOST_CLOSE = 12
MOST_VOTERS = 100


@dataclass(frozen=True, eq=False)
class Ballot:
    """What each member predicts for a row, and what its vote counts."""

    data: Dataset
    row: int
    votes: Floats
    says: Floats
    decimals: int

    @cached_property
    def totals(self) -> Floats:
        return np.bincount(self.votes.astype(np.intp), self.says, len(self.data.classes)).astype(float)

    @property
    def leaders(self) -> list[int]:
        """The first of them wins."""
        leaders: list[int] = np.flatnonzero(self.totals >= self.totals.max() - TIE * self.says.sum()).tolist()
        return leaders

    @property
    def verdict(self) -> float:
        return float(self.votes.mean()) if self.data.regression else self.leaders[0]

    @property
    def doubt(self) -> float:
        """Larger where the members disagree more."""
        return float(self.votes.std() if self.data.regression else -self.totals.max())

    def blocks(self) -> tuple[Block, ...]:
        data, number = self.data, int(self.data.row_numbers[self.row])
        actual = data.target.label(data.target.values[self.row])
        if data.regression:
            mean = Fraction(self._added(self.votes), Number(len(self.votes)))
            line = Equation(Symbol(_("mean")), mean, self.decimals, key=True)
            return Working((line,)), Note(
                _("The true value of row {number} is {actual}.", number=number, actual=actual)
            )
        lines = tuple(
            Equation(
                Symbol(_("votes"), (data.classes[label],)),
                self._added(self.says[self.votes == label], label),
                self.decimals,
                key=label == self.verdict,
            )
            for label in np.unique(self.votes).astype(int).tolist()
        )
        names = [data.classes[label] for label in self.leaders]
        words = _(
            "The class {name} wins. The true class of row {number} is {actual}.",
            name=names[0],
            number=number,
            actual=actual,
        )
        tie = _("{names} tie, so the first to appear in the table wins.", names=listing(names))
        return Working(lines), *([Note(tie)] if len(names) > 1 else []), Note(words)

    def panel(self) -> Panel:
        return Panel(
            _("The vote on row {number}", number=int(self.data.row_numbers[self.row])), self.blocks()
        )

    def _added(self, amounts: Floats, label: int | None = None) -> Sum | Number:
        terms = (
            amounts.tolist()
            if len(amounts) <= MOST_TERMS and (amounts != 1).any()
            else [float(amounts.sum())]
        )
        shown = [Number(term, numbers.short(term, self.decimals), label) for term in terms]
        return Sum(tuple(shown)) if len(shown) > 1 else shown[0]


def closest(ballots: list[Ballot]) -> list[Ballot]:
    """Of rows that are alike in their votes and their target, only the first."""
    unlike = {(b.votes.tobytes(), b.data.target.values[b.row]): b for b in reversed(ballots)}
    return sorted(unlike.values(), key=lambda ballot: (-round(ballot.doubt, 9), ballot.row))[:MOST_CLOSE]


def ballots_table(ballots: list[Ballot], in_hand: Ballot) -> Table:
    """A click on a row opens its vote."""
    data, of_row = in_hand.data, {ballot.row: ballot for ballot in ballots}

    def verdict(row: int) -> Cell:
        return class_cell(data, of_row[row].verdict, of_row[row].verdict != data.target.values[row])

    def dress(line: Row, row: int) -> Row:
        return replace(line, state="current" if row == in_hand.row else "plain", opens=of_row[row].panel())

    attributes = range(min(len(data.attributes), 4))
    return rows_with(data, np.array(list(of_row)), {_("Vote"): verdict}, attributes, dress)


class RunningVote:
    """The plain vote of the first `trees`, which only rises. No tree is asked about the same rows twice."""

    def __init__(self, forest: Forest) -> None:
        self.forest, self.trees = forest, 0
        self._counted: dict[bytes, tuple[int, Floats]] = {}

    def outcomes(self, matrix: Floats, /) -> Floats:
        voted, totals = self._counted.get(matrix.tobytes(), (0, np.zeros(1)))
        if newcomers := self.forest.members[voted : self.trees]:
            totals = totals + len(newcomers) * replace(self.forest, members=newcomers).outcomes(matrix)
        self._counted[matrix.tobytes()] = self.trees, totals
        return totals / self.trees


@dataclass(frozen=True, eq=False)
class Poll:
    forest: Forest
    decimals: int

    @cached_property
    def rows(self) -> Ints:
        return spread_rows(np.arange(len(self.forest.data)), MOST_POLLED)

    @cached_property
    def close(self) -> list[Ballot]:
        data, members = self.forest.data, self.forest.members
        votes = np.array([predict(member.tree, data.matrix[:, self.rows]) for member in members]).T
        ones = np.ones(len(members))
        return closest(
            [
                Ballot(data, row, own, ones, self.decimals)
                for row, own in zip(self.rows.tolist(), votes, strict=True)
            ]
        )

    def frame(self, weighted: bool, stage: int) -> Frame:
        says = replace(self.forest, vote="weighted" if weighted else "plain").says
        ballots = [replace(ballot, says=says) for ballot in self.close]
        ballot = ballots[0]
        rows = Panel(
            _("The rows on which the trees disagree most. Click one for its vote."),
            (ballots_table(ballots, ballot),),
        )
        voters = Panel(
            _("Each tree on row {number}", number=int(ballot.data.row_numbers[ballot.row])),
            (self._voters(ballot, weighted),),
        )
        return Frame(self._headline(ballot, weighted), (rows,), (voters, ballot.panel()), stage)

    def _voters(self, ballot: Ballot, weighted: bool) -> Table:
        rows = [
            Row(
                (
                    Cell(str(tree + 1)),
                    Cell(_("yes") if member.times_drawn[ballot.row] else _("no")),
                    class_cell(ballot.data, ballot.votes[tree]),
                    Cell(numbers.short(ballot.says[tree], self.decimals)),
                )
            )
            for tree, member in enumerate(self.forest.members[:MOST_VOTERS])
        ]
        header = (
            _("Tree"),
            _("Drew the row?"),
            _("Predicted"),
            _("Out-of-bag accuracy") if weighted else _("Its vote counts"),
        )
        return Table(header, (*rows, *more_row(len(ballot.votes) - len(rows), 4)), frozenset({3}))

    def _headline(self, ballot: Ballot, weighted: bool) -> Text:
        values = {
            "number": int(ballot.data.row_numbers[ballot.row]),
            "name": class_cell(ballot.data, ballot.verdict).words,
        }
        if ballot.data.regression:
            return _("The prediction is the mean of all the trees: {name} for row {number}.", **values)
        if weighted:
            return _(
                "In a weighted vote each tree counts by its accuracy. Row {number} gets {name}.", **values
            )
        return _("In a plain vote each tree counts once. Row {number} gets {name}.", **values)
