"""The tree as it stands at one decision, and its picture.

Cuts only hide boxes, so nothing moves. Raising rebuilds the tree, and so begins a new `Layout`.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from ...arrays import Bools, Floats, Ints
from ...lazy import cached_property
from ...maths.notation import Notation
from ...text import Words
from ...trees.cases import Cases
from ...trees.prune.decisions import Decisions, Verdict
from ...trees.prune.shape import Shape, below
from ...trees.questions import NONE
from ...trees.trace import Trace, cases_at
from ...trees.tree import Tree
from .. import phrases
from ..diagram import Box, Place, TreeView
from ..tree_view import Picture


class Layout(Picture):
    """Any node may become a leaf, so each box has room for its prediction."""

    def __init__(self, tree: Tree, origin: Ints) -> None:
        super().__init__(tree)
        self.origin = origin  # each node's number in the grown tree

    def place(self, node: int, parent: int | None, *more: Words) -> Place:
        return super().place(node, parent, phrases.prediction(self.tree, node), *more)

    def node_of(self, grown_node: int) -> int:
        return int(np.flatnonzero(self.origin == grown_node)[0])


@dataclass(frozen=True)
class Scene:
    """Just before decision `index`. Nodes are numbered as in `tree`."""

    trace: Trace
    notation: Notation
    decisions: Decisions
    index: int
    layout: Layout

    @property
    def tree(self) -> Tree:
        return self.layout.tree

    @cached_property
    def node(self) -> int:
        return self.layout.node_of(self.decisions.node[self.index])

    @cached_property
    def heir(self) -> int | None:
        heir = self.decisions.heir[self.index]
        return None if heir == NONE else self.layout.node_of(heir)

    @property
    def verdict(self) -> Verdict:
        return Verdict(self.decisions.verdict[self.index])

    @property
    def becomes_leaf(self) -> bool:
        return self.verdict in (Verdict.PRUNE, Verdict.COLLAPSE)

    @cached_property
    def shape(self) -> Shape:
        return Shape.of(self.trace.grown).after(self.decisions.take(slice(self.index)))

    @cached_property
    def is_leaf(self) -> Bools:
        return self.shape.is_leaf[self.layout.origin]

    @cached_property
    def present(self) -> Bools:
        return ~below(self.tree, self.is_leaf)

    @cached_property
    def cases(self) -> Cases:
        return cases_at(self.tree, self.tree.data.matrix, self.trace.root, self.node)

    @cached_property
    def raised(self) -> Tree:
        """The heir's subtree with all this node's rows in it."""
        heir = int(self.decisions.heir[self.index])
        return self.shape.refilled(heir, self.cases, self.trace.settings.measure)[0]

    def nodes_below(self, node: int) -> Ints:
        """What is left of its subtree, itself included."""
        return node + np.flatnonzero(self.present[node : self.tree.ends[node]])

    def leaves_below(self, node: int) -> Ints:
        nodes = self.nodes_below(node)
        return nodes[self.is_leaf[nodes]]

    def leaf_sums(self, values: Floats) -> Floats:
        """For each node, the sum over the leaves that are left below it."""
        return self.tree.subtree_sums(values * (self.present & self.is_leaf))

    def name(self, node: int) -> str:
        """The test at the node."""
        question = self.tree.questions[node]
        assert question is not None
        return phrases.split_name(self.tree.data, question)

    def view(self, step_of: Callable[[int], int | None]) -> TreeView:
        """With the verdict carried out. What it removes is a ghost, for this step only."""
        view = self.layout.view(self.node, lambda node: self._box(node, step_of))
        return replace(view, boxes=tuple(map(self._with_present_size, view.boxes)))

    def _box(self, node: int, step_of: Callable[[int], int | None]) -> Box | None:
        if not self.present[node]:
            return None
        box = replace(
            self.layout.box(node),
            current=node == self.node,
            on_path=self._holds(node, self.node),
            step=step_of(self.layout.origin[node]),
        )
        cut_now = box.current and self.becomes_leaf
        if self.is_leaf[node] or cut_now:
            box = self.layout.as_leaf(box)
        if self.verdict == Verdict.RAISE and self.heir is not None and self._holds(self.heir, node):
            return replace(box, on_path=node == self.heir)
        goes = self.verdict != Verdict.KEEP and self._holds(self.node, node) and not cut_now
        return replace(box, state="cut") if goes else box

    def _with_present_size(self, box: Box) -> Box:
        if box.state != "folded" or box.node < 0:
            return box
        return replace(box, detail=phrases.nodes_count(len(self.nodes_below(box.node))))

    def _holds(self, top: int, node: int) -> bool:
        return bool(top <= node < self.tree.ends[top])
