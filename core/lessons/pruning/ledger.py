"""What every method shows: the cost of each leaf of the subtree, their sum, and one leaf in its place."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from ...arrays import Floats, Ints
from ...lazy import cached_property
from ...maths import numbers
from ...maths.expression import Equation, Expression, Number, Sum, Symbol
from ...text import Words, _
from ...trees.prune.decisions import Verdict
from ...trees.tree import Tree
from .. import phrases
from ..frames import Block, Cell, Folded, Note, Panel, Row, Table, Working
from ..rows import rows_table
from .names import LEAF, SUBTREE
from .scene import Scene

MOST_LINES = 5  # a subtree with more leaves is listed by its branches


@dataclass(frozen=True)
class Said:
    """One decision."""

    headline: Words
    left: tuple[Panel, ...]  # under the tree; not needed on paper
    right: tuple[Panel, ...]  # over the working
    working: tuple[Block, ...]


@dataclass(frozen=True)
class Ledger:
    scene: Scene
    header: tuple[Words | Symbol, ...]  # of the figures, and last of the cost
    figures: Callable[[int], tuple[str, ...]]  # what a node's cost as a leaf is worked out from
    costs: Floats  # of each node as a leaf
    worked: Callable[[int], Equation] | None = None  # None where the cost is only counted
    decimals: int = numbers.DECIMALS
    stranded: float = 0  # the cost of rows that stop short of a leaf, since their value has no branch

    @cached_property
    def lines(self) -> list[tuple[Words, Ints]]:
        """A name, and the leaves that it stands for."""
        scene, leaves = self.scene, self.scene.leaves_below(self.scene.node)
        tops = leaves.tolist() if len(leaves) <= MOST_LINES else scene.tree.children(scene.node)
        shown = tops if len(tops) <= MOST_LINES else tops[: MOST_LINES - 1]
        lines: list[tuple[Words, Ints]] = [(self._way_to(top), scene.leaves_below(top)) for top in shown]
        if rest := tops[len(shown) :]:
            lines.append((_("{n} more", n=len(rest)), leaves[leaves >= rest[0]]))
        return lines

    @cached_property
    def as_leaf(self) -> Equation:
        return Equation(LEAF, self._term(np.array([self.scene.node])), self.decimals, named=True)

    @cached_property
    def as_tree(self) -> Equation:
        terms = [self._term(leaves) for _name, leaves in self.lines]
        terms += [self._number(self.stranded)] * bool(self.stranded)
        named = len(terms) <= 4 and all(isinstance(term, Equation) for term in terms)
        return Equation(SUBTREE, Sum(tuple(terms)), self.decimals, named)

    def table(self, *more: Row) -> Table:
        scene = self.scene
        rows = [self._row(name, leaves) for name, leaves in self.lines]
        if self.stranded:
            rows.append(self.line(_("no branch for the value"), self.stranded))
        size = phrases.leaves_count(len(scene.leaves_below(scene.node)))
        rows.append(
            self.total(
                self.line(_("As a subtree of {leaves}", leaves=size), self.as_tree.value),
                scene.verdict == Verdict.KEEP,
            )
        )
        rows.append(self.total(self._row(_("As one leaf"), np.array([scene.node])), scene.becomes_leaf))
        header = (_("Leaf"), _("Predicts"), *self.header)
        return Table(header, (*rows, *more), numeric=frozenset(range(2, len(header))))

    def each_leaf(self, *more: Equation, lead: tuple[Block, ...] = ()) -> Folded:
        """The arithmetic behind the lines of the table, each different one once."""
        terms = [*(self._term(leaves) for _name, leaves in self.lines), *more]
        if not any(isinstance(term, Equation) for term in terms):  # it lists whole branches: take some leaves
            terms = [self._term(leaf) for leaf in self.scene.leaves_below(self.scene.node)[:MOST_LINES, None]]
        worked = dict.fromkeys(term for term in terms if isinstance(term, Equation))
        return Folded(_("The arithmetic of each leaf"), (*lead, Working(tuple(worked))))

    def line(self, name: Words, cost: float, predicts: Words = "") -> Row:
        return Row((Cell(name), Cell(predicts), *[Cell()] * (len(self.header) - 1), Cell(self.shown(cost))))

    def total(self, row: Row, wins: bool) -> Row:
        name, *middle, cost = row.cells
        cells = (replace(name, strong=True), *middle, replace(cost, strong=True))
        return replace(row, cells=cells, state="chosen" if wins else "plain", starts_group=True)

    def shown(self, cost: float) -> str:
        return (numbers.fixed if self.worked else numbers.count)(float(cost), self.decimals)

    def _row(self, name: Words, leaves: Ints) -> Row:
        if len(leaves) > 1:
            return self.line(name, self.costs[leaves].sum(), phrases.leaves_count(len(leaves)))
        node = int(leaves[0])
        figures = (*self.figures(node), self.shown(self.costs[node]))
        opens = Panel(_("Working"), (Working((self.worked(node),)),)) if self.worked else None
        return Row((Cell(name), predicts(self.scene.tree, node), *map(Cell, figures)), opens=opens)

    def _term(self, leaves: Ints) -> Expression:
        if len(leaves) == 1 and self.worked:
            return self.worked(int(leaves[0]))
        return self._number(float(self.costs[leaves].sum()))

    def _number(self, cost: float) -> Number:
        return Number(cost, (numbers.short if self.worked else numbers.count)(cost, self.decimals))

    def _way_to(self, node: int) -> str:
        """The last branch in full, after dots if other tests lie between it and the node in hand."""
        tree = self.scene.tree
        return "… " * int(tree.depth[node] > tree.depth[self.scene.node] + 1) + phrases.last_condition(
            tree, node
        )


def predicts(tree: Tree, node: int) -> Cell:
    colour = None if tree.data.regression else int(tree.predictions[node])
    return Cell(phrases.prediction(tree, node), colour, strong=True)


def training_rows(scene: Scene) -> Panel:
    question = scene.tree.questions[scene.node]
    rows = rows_table(scene.tree.data, scene.cases, question) if len(scene.cases) else Note(_("No rows."))
    return Panel(_("Training rows at this node"), (rows,))


def decimals_for(least: int, *values: float) -> int:
    """As many as it takes for values that differ to look different."""
    distinct = len({numbers.significant(value, 9) for value in values})
    return next(
        (d for d in range(least, 12) if len({numbers.fixed(v, d) for v in values}) >= distinct), least
    )
