"""A tree as a picture: whole, or a readable window on it with the rest folded away."""

from collections.abc import Callable
from dataclasses import replace

from ..lazy import cached_property
from ..maths import numbers
from ..text import Words, _
from ..trees.tree import Tree
from . import phrases
from .diagram import Box, Outline, Place, TreeView
from .tree_window import (
    ABOVE,
    COLUMN,
    EARLIER,
    LATER,
    MOST_BRANCHES,
    PAPER,
    Room,
    Window,
    letters_across,
    opened,
)

ROOMY = 6  # leaves
MOST_COUNTED = 4  # classes that a box counts one by one
LONGEST_LEGEND = 60  # letters
LONGEST_DETAIL = 26  # letters. More would be cut short, in the middle of a count
MOST_LINES = 33  # nodes of a tree that is printed whole
LONGEST_WAY = 16


class Picture:
    """The boxes of one tree. Each lesson decides which of them a frame shows, and in what state."""

    def __init__(self, tree: Tree, room: Room = COLUMN) -> None:
        self.tree, self.room = tree, room
        self._windows: dict[tuple[int, int], Window] = {}

    @cached_property
    def legend(self) -> tuple[str, ...]:
        """Class names go in the boxes if they are few and short and there is room, or else in a legend."""
        classes = self.tree.data.classes
        if len(classes) > MOST_COUNTED and sum(map(len, classes)) > LONGEST_LEGEND:
            return ()  # it would not fit, and each leaf names its class
        crowded = self.tree.is_leaf.sum() > ROOMY
        numerals = any(name[:1].isdigit() for name in classes)  # "419 × 0" would read as a product
        return classes if crowded or numerals or len(classes) > 3 or sum(map(len, classes)) > 8 else ()

    def box(self, node: int) -> Box:
        """The node as it is in the finished tree."""
        tree, counts = self.tree, self.tree.contents.counts[node]
        n, question = float(tree.contents.n[node]), tree.questions[node]
        shares = tuple((counts / n).tolist()) if n else ()
        if question:
            return Box(
                node, "split", tree.data.attributes[question.attribute].name, self.detail(node), shares
            )
        return self.as_leaf(Box(node, "leaf", "", self.detail(node), shares))

    def as_leaf(self, box: Box) -> Box:
        colour = None if self.tree.data.regression else int(self.tree.predictions[box.node])
        return replace(box, state="leaf", title=phrases.prediction(self.tree, box.node), colour=colour)

    def detail(self, node: int) -> Words:
        data, counts = self.tree.data, self.tree.contents.counts[node].tolist()
        if not data.regression and len(counts) <= MOST_COUNTED and any(counts):
            named = (phrases.counted(c, name, 2) for c, name in zip(counts, data.classes, strict=True))
            words = " · ".join((numbers.count(count, 2) for count in counts) if self.legend else named)
            if len(words) <= LONGEST_DETAIL:
                return words
        return phrases.rows_count(numbers.rounded(float(self.tree.contents.n[node]), 2))

    def place(self, node: int, parent: int | None, *more: Words) -> Place:
        box = self.box(node)
        return Place(node, parent, phrases.edge(self.tree, node), (box.title, box.detail, *more))

    def view(self, node: int, box_of: Callable[[int], Box | None] | None = None) -> TreeView:
        """The window that has the node and its branches. `box_of` gives None for a hidden node."""
        window = self._kept(0, 0)
        for above in self.tree.path(node):
            if above not in window.nodes:  # one of very many branches
                page = self.tree.children(window.top).index(above) // self._page_size(window.top)
                window = self._kept(window.top, page)
            if above in window.folded:
                window = self._kept(above, 0)
        return TreeView(window.outline, tuple(window.boxes(box_of or self.box)), self.legend)

    def along(self, way: list[int], focus: int, box_of: Callable[[int], Box]) -> TreeView:
        """The nodes of the way, parents first, have all their branches. Failing that, the focus has."""
        if not way or len(way) > LONGEST_WAY or max(len(self.tree.children(n)) for n in way) > MOST_BRANCHES:
            return self.view(focus, box_of)
        window = self._window(way, [child for node in way for child in self.tree.children(node)], {})
        return TreeView(window.outline, tuple(window.boxes(box_of)), self.legend)

    def _width(self, node: int) -> int:
        place = self.place(node, None)
        return letters_across((place.branch, *place.words))

    def _page_size(self, top: int) -> int:
        """How many of its branches a node shows at a time."""
        branches = self.tree.children(top)
        if len(branches) <= MOST_BRANCHES:
            return MOST_BRANCHES
        return max(self.room.letters // max(map(self._width, branches[:MOST_BRANCHES])) - 2, 3)

    def _kept(self, top: int, page: int) -> Window:
        """Frames share a window, so that it is laid out once and nothing in it moves."""
        if window := self._windows.get((top, page)):
            return window
        branches, size = self.tree.children(top), self._page_size(top)
        first, last = page * size, (page + 1) * size
        outside: dict[int, tuple[int, Words]] = {}
        if first:
            outside[EARLIER] = branches[first - 1], _("{n} more", n=first)
        if last < len(branches):
            outside[LATER] = branches[last], _("{n} more", n=len(branches) - last)
        if len(self._windows) > 500:
            self._windows = {}
        self._windows[top, page] = window = self._window([top], branches[first:last], outside)
        return window

    def _window(self, way: list[int], branches: list[int], outside: dict[int, tuple[int, Words]]) -> Window:
        tree, top = self.tree, way[0]
        if top:
            outside = outside | {ABOVE: (int(tree.parent[top]), self.box(int(tree.parent[top])).title)}
        ends = [node for node in branches if node not in way or tree.is_leaf[node]]
        more, closed = opened(tree, top, sorted(ends, key=lambda n: -tree.depth[n]), self.room, self._width)
        folded: dict[int, Words] = {node: phrases.nodes_count(int(tree.ends[node]) - node) for node in closed}

        def stand_in(place: int, parent: int | None) -> list[Place]:
            return [Place(place, parent, "", (outside[place][1],))] if place in outside else []

        nodes = sorted([*branches, *more])
        below = [self.place(node, int(tree.parent[node]), folded.get(node, "")) for node in nodes]
        head = [*stand_in(ABOVE, None), self.place(top, ABOVE if top else None), *stand_in(EARLIER, top)]
        outline = Outline((*head, *below, *stand_in(LATER, top)))
        return Window(top, outline, frozenset([top, *nodes]), folded, outside)


def finished_view(tree: Tree, room: Room = COLUMN) -> TreeView:
    """As much of the tree as fits, from the root down: for a page."""
    return Picture(tree, room).view(0)


def printed_view(tree: Tree) -> TreeView:
    """For a worked solution, on paper or in the terminal."""
    return whole_view(tree) if len(tree) <= MOST_LINES else finished_view(tree, PAPER)


def whole_view(tree: Tree) -> TreeView:
    """Every node, however many: for a file."""
    picture, nodes = Picture(tree), range(len(tree))
    places = (picture.place(node, int(tree.parent[node]) if node else None) for node in nodes)
    return TreeView(Outline(tuple(places)), tuple(map(picture.box, nodes)), picture.legend)
