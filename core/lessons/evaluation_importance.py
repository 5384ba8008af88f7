"""Attribute importance, one attribute a step: its nodes in the tree, and the impurity that they remove."""

from dataclasses import replace

import numpy as np

from ..maths import numbers
from ..maths.expression import Equation, Expression, Fraction, Number, Product, Sum, Symbol, difference
from ..maths.notation import Notation
from ..text import Text, _
from ..trees.importance import drops, importances, removed
from ..trees.settings import Settings
from . import phrases
from .diagram import Box
from .frames import Block, Cell, Frame, Lesson, Note, Panel, Row, Table, Working
from .tree_view import Picture

LISTED = 30  # attributes at a time
MOST_TERMS = 5


class ImportanceLesson(Lesson):
    title = _("Importance")
    stages = ()
    next_section = _("Next attribute")

    def __init__(self, picture: Picture, settings: Settings, decimals: int) -> None:
        self.picture, self.tree, self.measure = picture, picture.tree, settings.measure
        self.decimals = phrases.notation_for(self.tree, Notation(decimals=decimals)).decimals
        self.share_decimals = decimals
        self.drops, self.removed, self.shares = drops(self.tree), removed(self.tree), importances(self.tree)
        self.ranked: list[int] = np.argsort(-self.shares.round(9), kind="stable").tolist()
        self.sections = range(len(self))

    def __len__(self) -> int:
        return len(self.ranked) if self.shares.any() else 1

    def frame(self, step: int) -> Frame:
        tree = self.tree
        if not self.shares.any():
            headline = _("No split of this tree removes any impurity, so no attribute is important to it.")
            advice = Note(_("Loosen the limits under Options, or choose another table."))
            return Frame(headline, (Panel(_("The tree"), (self.picture.view(0),)),), (Panel("", (advice,)),))
        attribute = self.ranked[step]
        name, nodes = (
            tree.data.attributes[attribute].name,
            np.flatnonzero(tree.questions.attribute == attribute),
        )
        nodes = nodes[np.argsort(-(self.drops * tree.contents.n)[nodes], kind="stable")]

        def box_of(node: int) -> Box:
            return replace(self.picture.box(node), current=bool(tree.questions.attribute[node] == attribute))

        if len(nodes):
            headline = _(
                "On the training rows, {name} accounts for {share}% of the {measure} that the tree removes.",
                name=name,
                share=numbers.count(100 * float(self.shares[attribute]), 1),
                measure=self.measure.noun,
            )
            blocks = self._working(attribute, nodes.tolist())
        else:
            headline = _("The tree never asks about {name}, so its importance is 0.", name=name)
            blocks = [Note(_("That does not make it useless: another attribute may tell the tree the same."))]
        weightiest = int(nodes[0]) if len(nodes) else 0
        view = self.picture.along(tree.path(weightiest), weightiest, box_of)
        right = (
            Panel(_("Importance on the training rows"), (self._table(step),)),
            Panel(_("Working"), tuple(blocks)),
        )
        return Frame(headline, (Panel(_("The tree, learned from the whole table"), (view,)),), right)

    def _table(self, step: int) -> Table:
        first, asked = step - step % LISTED, self.tree.questions.attribute
        rows = []
        for at, attribute in list(enumerate(self.ranked))[first : first + LISTED]:
            share, splits = float(self.shares[attribute]), int((asked == attribute).sum())
            cells = (
                Cell(self.tree.data.attributes[attribute].name),
                Cell(str(splits)),
                Cell(numbers.fixed(self.removed[attribute], self.decimals)),
                Cell(numbers.fixed(share, self.share_decimals), strong=True, bar=share / self.shares.max()),
            )
            rows.append(Row(cells, "current" if at == step else "plain" if splits else "faded", step=at))
        header = (_("Attribute"), _("Splits"), _("Removed"), _("Importance"))
        return Table(header, tuple(rows), frozenset({1, 2, 3}))

    def _working(self, attribute: int, nodes: list[int]) -> list[Block]:
        """`nodes` come weightiest first, and the rest of a long sum is given as one number."""
        tree, n = self.tree, self.tree.contents.n
        name, shown, rest = tree.data.attributes[attribute].name, nodes[:MOST_TERMS], nodes[MOST_TERMS:]
        terms: list[Expression] = [
            Product((Fraction(Number(float(n[node])), Number(float(n[0]))), self._drop(node)))
            for node in shown
        ]
        if rest:
            terms.append(self._number(float(np.dot(self.drops[rest], n[rest]) / n[0])))
        own = Equation(Symbol(_("removed"), (name,)), Sum(tuple(terms)), self.decimals)
        amounts = [self._number(float(self.removed[a])) for a in self.ranked if self.removed[a]]
        total = Sum(tuple(amounts)) if len(amounts) <= MOST_TERMS else self._number(float(self.removed.sum()))
        share = Equation(
            Symbol(_("importance"), (name,)), Fraction(own, total), self.share_decimals, key=True
        )
        words = _(
            "A split removes its node’s impurity less its branches’, weighted by the node’s share of rows."
        )
        cautions = [_("The last number of a sum stands for all its smaller terms.")] if rest else []
        return [
            Note(words),
            Working((own,)),
            Working((share,)),
            *(Note(w, "quiet") for w in cautions + self._cautions()),
        ]

    def _drop(self, node: int) -> Expression:
        before = float(self.tree.contents.impurity[node])
        return difference(self._number(before), self._number(before - float(self.drops[node])))

    def _number(self, value: float) -> Number:
        return Number(value, numbers.short(value, self.decimals))

    def _cautions(self) -> list[Text]:
        cautions = [_("This describes the tree, not new rows. It flatters attributes that have many values.")]
        if np.isnan(self.tree.data.matrix).any():
            cautions.append(
                _("Branches include their shares of rows with gaps, so this can differ from the gain.")
            )
        return cautions
