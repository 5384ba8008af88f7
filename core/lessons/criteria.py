"""One table's trees under several criteria: which of them are the same, and where they first part."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from ..data.dataset import Dataset
from ..lazy import cached_property
from ..maths.measures import CRITERIA
from ..maths.notation import Notation
from ..text import Listing, Text, Words, _, listing
from ..trees.questions import Question
from ..trees.settings import Settings, criteria_for, settings_for
from ..trees.trace import Trace
from ..trees.tree import Stop
from . import phrases
from .diagram import Box, TreeView
from .growth.visit import Visit
from .tree_view import Picture
from .tree_window import Room

LETTERS, LEVELS = 180, 5  # the room for all the trees, across and down
DEEPEST = 100  # on a large table, error peels off a few rows at a time for thousands of levels


def criteria_of(data: Dataset) -> tuple[str, ...]:
    return criteria_for(data, "id3")


def traces_by_criterion(
    data: Dataset, learn: Callable[[Dataset, Settings], Trace], categories: str, conventions: Settings
) -> dict[str, Trace]:
    """ID3's rules and no pruning, so that the criterion is the only difference."""
    shared = {"categories": categories, "log_base": conventions.log_base, "sample_sd": conventions.sample_sd}
    return {
        name: learn(data, settings_for(data, "id3", criterion=name, max_depth=DEEPEST, **shared))
        for name in criteria_of(data)
    }


def names_of(criteria: Iterable[str]) -> Listing:
    return listing(CRITERIA[name].label for name in criteria)


@dataclass(frozen=True, eq=False)
class Comparison:
    traces: dict[str, Trace]
    notation: Notation

    @cached_property
    def data(self) -> Dataset:
        return next(iter(self.traces.values())).data

    @cached_property
    def parting(self) -> dict[str, int] | None:
        """The node, by its number in each tree."""
        nodes = first_parting(list(self.traces.values()))
        return None if nodes is None else dict(zip(self.traces, nodes, strict=True))

    @cached_property
    def visits(self) -> dict[str, Visit]:
        """Each criterion at the node where they part, or else at the root. The rows there are the same."""
        nodes = self.parting or dict.fromkeys(self.traces, 0)
        return {
            name: Visit(trace, nodes[name], phrases.notation_for(trace.grown, self.notation))
            for name, trace in self.traces.items()
        }

    @cached_property
    def choices(self) -> dict[str, Question | None]:
        return {name: visit.tree.questions[visit.node] for name, visit in self.visits.items()}

    @cached_property
    def groups(self) -> list[list[str]]:
        """The criteria that grow the very same tree."""
        groups: list[list[str]] = []
        for name, trace in self.traces.items():
            same = (group for group in groups if first_parting([self.traces[group[0]], trace]) is None)
            if group := next(same, None):
                group.append(name)
            else:
                groups.append([name])
        return groups

    def choice_name(self, question: Question | None) -> Words:
        return phrases.split_name(self.data, question) if question else _("a leaf")

    def headline(self) -> Text:
        if self.parting is None:
            return _("On this table, {names} grow the very same tree.", names=names_of(self.traces))
        choices = listing(map(self.choice_name, dict.fromkeys(self.choices.values())))
        visit = next(iter(self.visits.values()))
        if visit.node == 0:
            return _("The trees part at the root, between {choices}.", choices=choices)
        depth = int(visit.tree.depth[visit.node])
        return _("The trees first part at depth {depth}, between {choices}.", depth=depth, choices=choices)

    def title(self, group: list[str]) -> Text:
        tree = self.traces[group[0]].grown
        if (tree.stop == Stop.MAX_DEPTH).any():
            return _("{names}: stopped at depth {depth}", names=names_of(group), depth=DEEPEST)
        return _(
            "{names}: {leaves}, depth {depth}",
            names=names_of(group),
            leaves=phrases.leaves_count(int(tree.is_leaf.sum())),
            depth=int(tree.depth.max()),
        )

    @cached_property
    def views(self) -> list[TreeView]:
        """One for each group, with the way to the parting lit."""
        return [self._view(self.visits[group[0]]) for group in self.groups]

    def _view(self, visit: Visit) -> TreeView:
        picture = Picture(visit.tree, Room(LETTERS // len(self.groups), LEVELS))
        path = visit.tree.path(visit.node)

        def box_of(node: int) -> Box:
            marked = self.parting is not None and node == visit.node
            return replace(picture.box(node), current=marked, on_path=node in path)

        way = path if len(path) < LEVELS else path[2 - LEVELS :]
        return picture.along(way, visit.node, box_of)


def first_parting(traces: list[Trace]) -> tuple[int, ...] | None:
    """The node nearest the root, and then furthest left, at which the trees do not all ask the same."""
    trees = [trace.grown for trace in traces]
    waiting = deque([(0,) * len(trees)])
    while waiting:
        nodes = waiting.popleft()
        if len({tree.questions[node] for tree, node in zip(trees, nodes, strict=True)}) > 1:
            return nodes
        waiting += zip(*(tree.children(node) for tree, node in zip(trees, nodes, strict=True)), strict=True)
    return None
