"""A small chart inside a frame, in the data's own coordinates. Marks are drawn in order."""

from dataclasses import dataclass
from typing import Literal

from ..text import Words

Tone = Literal["plain", "faded", "current", "chosen"]


@dataclass(frozen=True)
class Axis:
    title: Words
    low: float
    high: float
    ticks: tuple[tuple[float, Words], ...] | None = None  # by default, round numbers


@dataclass(frozen=True)
class Dot:
    """Each colour has a shape of its own too, so colour is never the only signal."""

    x: float
    y: float
    colour: int | None = None
    size: float = 1  # relative area
    tone: Tone = "plain"
    hollow: bool = False
    tip: Words = ""
    tags: tuple[str, ...] = ()  # lit like the table rows with these tags


@dataclass(frozen=True)
class Line:
    points: tuple[tuple[float, float], ...]
    colour: int | None = None
    tone: Tone = "plain"
    dashed: bool = False
    beads: bool = False  # only its points are drawn: far cheaper on screen than as many Dots
    tags: tuple[str, ...] = ()  # as a Dot's


@dataclass(frozen=True)
class Area:
    """A pale rectangle: a decision region or a bar."""

    x0: float
    y0: float
    x1: float
    y1: float
    colour: int | None = None
    tone: Tone = "plain"


@dataclass(frozen=True)
class Label:
    x: float
    y: float
    words: Words
    tone: Tone = "plain"


Mark = Dot | Line | Area | Label


@dataclass(frozen=True)
class Chart:
    description: Words  # for those who cannot see it
    x: Axis
    y: Axis
    marks: tuple[Mark, ...]
    legend: tuple[Words, ...] = ()  # the name of each colour
    aspect: float = 2.0  # width over height
