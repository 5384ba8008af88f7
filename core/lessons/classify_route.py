"""One new row's way down a tree: where it goes, in words, and how its answer is worked out."""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats
from ..data.dataset import UNSEEN
from ..lazy import cached_property
from ..maths import numbers
from ..maths.expression import Equation, Expression, Fraction, Number, Product, Sum, Symbol
from ..maths.measures import TIE
from ..text import Text, _, listing
from ..trees.cases import Cases
from ..trees.predict import descend, outcomes
from ..trees.tree import Tree, verdicts
from . import phrases
from .diagram import Box, TreeView
from .frames import Block, Folded, Note, Working
from .tree_view import Picture

MOST_TERMS = 6  # of a mix; the lightest are given as one number
MOST_CLASSES = 3  # whose shares are worked out
MOST_SHARES = 3  # more are folded away
MOST_SENTENCES = 7


@dataclass(frozen=True, eq=False)
class Route:
    picture: Picture
    values: Floats  # one for each attribute, as in a column of `NewRows.matrix`
    written: tuple[str, ...]  # the same, as the user wrote them
    decimals: int = numbers.DECIMALS

    @property
    def tree(self) -> Tree:
        return self.picture.tree

    @cached_property
    def _levels(self) -> list[tuple[Cases, Cases]]:
        return list(descend(self.tree, self.values[:, None], Cases.at_root(np.ones(1))))

    @cached_property
    def shares(self) -> dict[int, float]:
        """The part of the row that comes to each node on its way, depth first."""
        return _by_node([there for there, _ended in self._levels])

    @cached_property
    def ends(self) -> dict[int, float]:
        """The leaves that it reaches, and the nodes that have no branch for its value."""
        return _by_node([ended for _there, ended in self._levels])

    @cached_property
    def asked(self) -> list[int]:
        return [node for node in self.shares if not self.tree.is_leaf[node]]

    @cached_property
    def outcome(self) -> Floats:
        mixed: Floats = outcomes(self.tree, self.values[:, None])[0]
        return mixed

    @cached_property
    def prediction(self) -> str:
        data = self.tree.data
        value = float(verdicts(self.outcome[None], data)[0])
        return numbers.count(value, self.decimals) if data.regression else data.classes[int(value)]

    def view(self, at: int | None = None) -> TreeView:
        """The path is lit as far as the branches that leave `at`, or to its ends."""

        def box_of(node: int) -> Box:
            lit = node in self.shares and (at is None or self.tree.parent[node] <= at)
            return replace(
                self.picture.box(node),
                on_path=bool(lit),
                current=node in self.ends if at is None else node == at,
            )

        heaviest = max(self.ends, key=self.ends.__getitem__)
        return self.picture.along(self.asked, heaviest if at is None else at, box_of)

    def sentences(self, at: int | None = None) -> list[Block]:
        """The questions up to and including `at`, or all. Of a long way, only the last few."""
        nodes = [node for node in self.asked if at is None or node <= at]
        notes: list[Block] = [
            Note(_("{number}. {sentence}", number=place, sentence=self.sentence(node)))
            for place, node in list(enumerate(nodes, 1))[-MOST_SENTENCES:]
        ]
        return [Note("⋮", "quiet"), *notes] if len(nodes) > MOST_SENTENCES else notes

    def sentence(self, node: int) -> Text:
        """Once the row is in parts, it says which part it is about."""
        if not self._divisions(node):
            return self._asking(node)
        condition = phrases.last_condition(self.tree, node)
        return _("Under {condition}: {sentence}", condition=condition, sentence=self._asking(node))

    def _asking(self, node: int) -> Text:
        attribute = int(self.tree.questions.attribute[node])
        name, value = self.tree.data.attributes[attribute].name, self.written[attribute]
        if self._is_missing(node):
            return _("{name} is missing, so the row goes down every branch, in shares.", name=name)
        if node not in self.ends:
            branch = phrases.edge(self.tree, self._taken(node)[0])
            if branch == value:
                return _("{name} is {value}, so the row takes that branch.", name=name, value=value)
            return _(
                "{name} is {value}, so the row takes the branch {branch}.",
                name=name,
                value=value,
                branch=branch,
            )
        if self.values[attribute] == UNSEEN:
            return _(
                "{name} is {value}, which no training row has, so the row stops here.", name=name, value=value
            )
        return _(
            "{name} is {value}, which no training row at this node has, so the row stops here.",
            name=name,
            value=value,
        )

    def working_at(self, node: int) -> list[Block]:
        if not self._is_missing(node):
            return self._single_end(node) if node in self.ends else []
        taken = self._taken(node)
        return [
            Note(_("Each branch gets the share that it has of this node’s training rows.")),
            Working(tuple(map(self._share, taken[: 2 * MOST_TERMS]))),
        ]

    def answer(self) -> list[Block]:
        if len(self.ends) == 1:
            return [*self._single_end(next(iter(self.ends))), *self._tie()]
        ends = sorted(sorted(self.ends, key=self.ends.__getitem__, reverse=True)[:MOST_TERMS])
        if self.tree.data.regression:
            words = _(
                "The row ends in {n} places. Each mean counts by the share that gets there.", n=len(self.ends)
            )
            mixes = [self._mix(Symbol(_("prediction")), 0, ends)]
        else:
            words = _(
                "The row ends in {n} places. Each one’s classes count by the share that gets there.",
                n=len(self.ends),
            )
            labels = sorted(np.argsort(-self.outcome.round(9), kind="stable")[:MOST_CLASSES].tolist())
            mixes = [
                self._mix(Symbol("P", (self.tree.data.classes[label],)), label, ends) for label in labels
            ]
        keyed = (replace(mix, key=mix.name.arguments in ((), (self.prediction,))) for mix in mixes)
        shares = Working(tuple(map(self._share, ends)))
        parts = shares if len(ends) <= MOST_SHARES else Folded(_("The shares"), (shares,))
        rest = [Note(_("The last number of a sum stands for all its smaller terms."), "quiet")]
        return [Note(words), parts, Working(tuple(keyed)), *rest * (len(ends) < len(self.ends)), *self._tie()]

    def _is_missing(self, node: int) -> bool:
        return bool(np.isnan(self.values[self.tree.questions.attribute[node]]))

    def _taken(self, node: int) -> list[int]:
        return [child for child in self.tree.children(node) if child in self.shares]

    def _divisions(self, node: int) -> list[int]:
        """The nodes on the way to this one that the row entered only in part."""
        return [below for below in self.tree.path(node)[1:] if self._is_missing(int(self.tree.parent[below]))]

    def _fractions(self, node: int) -> list[Expression]:
        n = self.tree.contents.n
        return [
            Fraction(Number(float(n[below])), Number(float(n[self.tree.parent[below]])))
            for below in self._divisions(node)
        ]

    def _share(self, node: int) -> Equation:
        way = [phrases.edge(self.tree, below) for below in self.tree.path(node)[1:]]
        name = Symbol(_("share"), tuple(way if len(way) <= 2 else ["…", *way[-2:]]))
        return Equation(name, Product(tuple(self._fractions(node))), self.decimals)

    def _mix(self, name: Symbol, column: int, shown: list[int]) -> Equation:
        terms: list[Expression] = []
        for end in shown:
            fractions = self._fractions(end)
            share = fractions[0] if len(fractions) == 1 else self._share(end)
            terms.append(Product((share, self._held(end, column))))
        rest = [
            self.tree.outcomes[end, column] * share for end, share in self.ends.items() if end not in shown
        ]
        if rest:
            terms.append(Number(float(sum(rest))))
        return Equation(name, Sum(tuple(terms)), self.decimals)

    def _held(self, node: int, column: int) -> Expression:
        held, node = self.tree.contents, self._source(node)
        if self.tree.data.regression:
            return Number(float(held.mean[node]), numbers.count(float(held.mean[node]), self.decimals))
        return Fraction(Number(float(held.counts[node, column]), colour=column), Number(float(held.n[node])))

    def _source(self, node: int) -> int:
        """An empty leaf answers for the nearest node above it that has rows."""
        return next(above for above in reversed(self.tree.path(node)) if self.tree.contents.n[above] > 0)

    def _single_end(self, node: int) -> list[Block]:
        tree, source = self.tree, self._source(node)
        rows = phrases.rows_count(float(tree.contents.n[source]))
        if tree.data.regression:
            mean = numbers.count(float(tree.contents.mean[source]), self.decimals)
            answer = _("the mean of its {rows}, {mean}", rows=rows, mean=mean)
        else:
            label, part = (
                phrases.prediction(tree, node),
                numbers.count(float(tree.contents.counts[source].max())),
            )
            answer = _("its majority, {label} ({part} of {rows})", label=label, part=part, rows=rows)
        if not tree.is_leaf[node]:
            words = _("With no branch to take, the node itself answers with {answer}.", answer=answer)
        elif source != node:
            words = _(
                "No training row came to this leaf, so its parent answers with {answer}.", answer=answer
            )
        else:
            words = _("The leaf answers with {answer}.", answer=answer)
        return [Note(words, "key")]

    def _tie(self) -> list[Block]:
        tied = np.flatnonzero(self.outcome >= self.outcome.max() - TIE).tolist()
        if len(tied) < 2:
            return []
        names = listing(self.tree.data.classes[label] for label in tied)
        return [Note(_("{names} tie. The first to appear in the table wins.", names=names), "key")]


def _by_node(parts: list[Cases]) -> dict[int, float]:
    cases = Cases.joined(parts)
    return dict(sorted(zip(cases.nodes.tolist(), cases.weights.tolist(), strict=True)))
