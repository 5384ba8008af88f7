"""What a lesson is made of, in no output format and no language.

A lesson is a numbered run of frames. A frame is a headline and two columns of panels, and a panel
holds blocks: a tree, a table, a calculation, a chart or a note. Every method yields these, so there
is one player, and one writer for each output format.

A `colour` is the index of a class (or of a cluster), which has that one colour everywhere.
A `step` is the index of the frame that a click leads to.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from ..maths.expression import Equation, Symbol
from ..text import Words
from .charts import Chart
from .diagram import TreeView


@dataclass(frozen=True)
class Note:
    words: Words
    tone: Literal["plain", "quiet", "key"] = "plain"


@dataclass(frozen=True)
class Working:
    """Lines of arithmetic. Short ones may share a line on the page."""

    equations: tuple[Equation, ...]


@dataclass(frozen=True)
class Cell:
    words: Words | Symbol = ""
    colour: int | None = None
    strong: bool = False
    bar: float | None = None  # from 0 to 1, drawn after the words


@dataclass(frozen=True)
class Row:
    cells: tuple[Cell, ...]
    state: Literal["plain", "current", "chosen", "faded"] = "plain"
    starts_group: bool = False  # drawn under a rule
    tags: tuple[str, ...] = ()  # the `rows` tags of the numbers that count this row; no spaces
    step: int | None = None
    # Where the row has no step of its own, a click shows these in place of the frame's last panel.
    opens: "Panel | None" = None


@dataclass(frozen=True)
class Table:
    header: tuple[Words | Symbol, ...]
    rows: tuple[Row, ...]
    numeric: frozenset[int] = frozenset()  # the columns to align right
    focus: int | None = None  # the column in hand


@dataclass(frozen=True)
class Folded:
    """More detail, closed on the page until it is asked for, and written out in full on paper."""

    summary: Words
    blocks: tuple["Block", ...]


Block = Note | Working | Table | Folded | TreeView | Chart


@dataclass(frozen=True)
class Panel:
    title: Words
    blocks: tuple[Block, ...]


@dataclass(frozen=True)
class Frame:
    headline: Words
    left: tuple[Panel, ...]  # the state of things: the tree so far, the rows
    right: tuple[Panel, ...]  # the reasoning: the candidates, the working
    stage: int | None = None  # index into the lesson's `stages`
    asks: bool = False  # Play stops here, and a number key picks one of the rows that open


@dataclass(frozen=True)
class Stage:
    """One line of the algorithm."""

    name: Words  # a word or two
    line: Words  # the line itself


class Lesson(ABC):
    """Frames are made on demand, since a large tree has tens of thousands and few are looked at."""

    title: Words
    stages: tuple[Stage, ...]
    sections: Sequence[int]  # the first step of each node, round or pass, ascending
    next_section: Words  # the name of the button that goes to the next of those: "Next node"

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def frame(self, step: int) -> Frame: ...

    def __iter__(self) -> Iterator[Frame]:
        return map(self.frame, range(len(self)))

    def solution(self) -> Iterator[Panel]:
        """For paper and the terminal: each step's sentence and working, without the panels that repeat."""
        return (Panel(frame.headline, frame.right[-1].blocks if frame.right else ()) for frame in self)
