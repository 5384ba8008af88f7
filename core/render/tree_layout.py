"""Where each place of an outline stands. Graphviz is given sizes only, never anyone's text."""

from dataclasses import dataclass
from itertools import pairwise
from threading import Lock
from weakref import WeakKeyDictionary

from ..lessons.diagram import Outline, Place
from ..text import say
from .svg import cut, ems

TITLE_SIZE, DETAIL_SIZE, BRANCH_SIZE = 14.5, 13, 13
MOST_EMS = 13  # longer text is cut
BOX_HEIGHT, LEAST_WIDTH, PADDING = 42, 58, 6
BETWEEN, MARGIN = 6, 4
ROOMY_PLACES, ROOMY_BETWEEN = 10, 16  # a small tree can afford more space between its boxes
ROOMY_LEVELS, ROOMY_GAP, TIGHT_GAP = 4, 38, 25  # a deep tree has its levels closer together
LABEL_HEIGHT = 16
WIDE_FAN = 10  # so many siblings at the foot of a tree take two rows, as a row label's do
POINTS = 72  # in an inch


@dataclass(frozen=True)
class Spot:
    x: int  # of the middle
    top: int
    width: int
    level: int
    parent: int | None
    branch: str


@dataclass(frozen=True)
class Layout:
    spots: dict[int, Spot]  # by node
    width: int
    height: int
    gap: int  # between one level and the next
    crowded: frozenset[int]  # levels where the lines across of two families would run into each other


_layouts: WeakKeyDictionary[Outline, dict[str, Layout]] = WeakKeyDictionary()
_graphviz = Lock()  # its C library keeps global state


def layout(outline: Outline, lang: str) -> Layout:
    known = _layouts.setdefault(outline, {})
    if lang not in known:
        known[lang] = _laid_out(outline.places, lang)
    return known[lang]


def _laid_out(places: tuple[Place, ...], lang: str) -> Layout:
    widths = {place.node: _box_width(place, lang) for place in places}
    branches = {place.node: say(place.branch, lang) for place in places}
    # An edge's label stands over the child, in room kept for it, so that labels cannot collide.
    rooms = {node: max(widths[node], ems(cut(branches[node], MOST_EMS)) * BRANCH_SIZE) for node in widths}
    levels: dict[int, int] = {}
    for place in places:
        levels[place.node] = 0 if place.parent is None else levels[place.parent] + 1
    deepest = max(levels.values(), default=0)
    fan = _fan([place for place in places if levels[place.node] == deepest])
    # The line to a box of the lower row passes between two of the upper one.
    widest = max((rooms[node] for node in fan), default=0)
    middles = _middles(places, rooms | dict.fromkeys(fan, widest / 2))
    left = min((middles[node] - rooms[node] / 2 for node in rooms), default=0) - MARGIN
    right = max((middles[node] + rooms[node] / 2 for node in rooms), default=0) + MARGIN

    gap = ROOMY_GAP if deepest < ROOMY_LEVELS else TIGHT_GAP
    drops = dict.fromkeys(fan[1::2], BOX_HEIGHT + LABEL_HEIGHT)
    spots = {
        place.node: Spot(
            x=round(middles[place.node] - left),
            top=MARGIN + levels[place.node] * (BOX_HEIGHT + gap) + drops.get(place.node, 0),
            width=widths[place.node],
            level=levels[place.node],
            parent=place.parent,
            branch=branches[place.node],
        )
        for place in places
    }
    height = max((spot.top for spot in spots.values()), default=MARGIN) + BOX_HEIGHT + MARGIN
    return Layout(spots, round(right - left), height, gap, _crowded(spots))


def _fan(lowest: list[Place]) -> list[int]:
    is_fan = len(lowest) >= WIDE_FAN and len({place.parent for place in lowest}) == 1
    return [place.node for place in lowest] if is_fan else []


def _crowded(spots: dict[int, Spot]) -> frozenset[int]:
    edges = sorted(
        (spot.level, spot.x, spots[spot.parent].x) for spot in spots.values() if spot.parent is not None
    )
    return frozenset(
        level
        for (level, child, parent), (next_level, next_child, next_parent) in pairwise(edges)
        if level == next_level
        and parent != next_parent
        and max(child, parent) + BETWEEN > min(next_child, next_parent)
    )


def _box_width(place: Place, lang: str) -> int:
    text = max((ems(cut(say(words, lang), MOST_EMS)) for words in place.words), default=0)
    return 2 * round(max(LEAST_WIDTH, text * TITLE_SIZE + 2 * PADDING) / 2)


def _middles(places: tuple[Place, ...], rooms: dict[int, float]) -> dict[int, float]:
    import pygraphviz  # only those who draw a tree wait for it

    between = ROOMY_BETWEEN if len(places) <= ROOMY_PLACES else BETWEEN
    lines = [f"ordering=out; nodesep={between / POINTS:.3f}; splines=none;"]
    lines.append('node [shape=box, fixedsize=true, label=""];')
    lines += [f"{node} [width={room / POINTS:.3f}];" for node, room in rooms.items()]
    lines += [f"{place.parent} -> {place.node};" for place in places if place.parent is not None]
    with _graphviz:
        graph = pygraphviz.AGraph(string="digraph {" + "\n".join(lines) + "}")
        try:
            graph.layout("dot")
            return {int(node): float(node.attr["pos"].split(",")[0]) for node in graph}
        finally:
            graph.close()
