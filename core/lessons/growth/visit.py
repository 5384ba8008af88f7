"""One node, with everything that its steps show."""

from dataclasses import dataclass

from ...data.dataset import Dataset
from ...lazy import cached_property
from ...maths import working
from ...maths.expression import Equation, Symbol
from ...maths.measures import Group
from ...maths.notation import Notation, Quantity
from ...maths.working import SplitWorking
from ...text import Text, Words
from ...trees.candidates import Status
from ...trees.cases import Cases
from ...trees.looks import group_of, split_working
from ...trees.settings import Settings
from ...trees.trace import Candidate, Trace
from ...trees.tree import Stop, Tree
from .. import phrases
from ..frames import Block


@dataclass(frozen=True)
class Said:
    """What one step has to say: a sentence, and the working behind it."""

    headline: Words
    blocks: tuple[Block, ...]


@dataclass(frozen=True)
class Visit:
    trace: Trace
    node: int
    notation: Notation

    @property
    def tree(self) -> Tree:
        return self.trace.grown

    @property
    def data(self) -> Dataset:
        return self.trace.data

    @property
    def settings(self) -> Settings:
        return self.trace.settings

    @property
    def n(self) -> float:
        return float(self.tree.contents.n[self.node])

    @property
    def stop(self) -> Stop:
        return Stop(self.tree.stop[self.node])

    @property
    def rows(self) -> Text:
        return phrases.rows_of(self.tree, self.node)

    @cached_property
    def cases(self) -> Cases:
        return self.trace.cases_at(self.node)

    @cached_property
    def group(self) -> Group:
        return group_of(self.data, self.cases)

    @cached_property
    def impurity(self) -> Equation:
        return working.impurity(self.group, self.settings.measure, self.notation)

    @cached_property
    def candidates(self) -> list[Candidate]:
        return self.trace.candidates_at(self.node)

    @property
    def best(self) -> list[Candidate]:
        """In column order: the first is the winner, unless the node is a leaf after all."""
        return [candidate for candidate in self.candidates if candidate.best]

    @cached_property
    def ranked(self) -> list[Candidate]:
        """The best first, then the other valid ones by their score."""
        others = [candidate for candidate in self.candidates if not candidate.best]
        return self.best + sorted(others, key=lambda c: (c.status != Status.VALID, -self.score(c)))

    def score(self, candidate: Candidate) -> float:
        return candidate.gain_ratio if self.settings.by_ratio else candidate.gain

    def name(self, candidate: Candidate) -> str:
        return self.data.attributes[candidate.attribute].name

    def split_name(self, candidate: Candidate) -> str:
        return (
            phrases.split_name(self.data, candidate.question) if candidate.question else self.name(candidate)
        )

    def working(self, candidate: Candidate, prefix: str = "") -> SplitWorking:
        assert candidate.question is not None
        return split_working(
            self.data, self.cases, candidate.question, self.settings, self.notation, candidate.cuts, prefix
        )

    def heading(self, quantity: Quantity) -> Symbol:
        return self.notation.heading(quantity, self.settings.measure)

    def amount(self, value: float) -> Words:
        return phrases.amount(value, self.settings.measure, self.notation.decimals)
