"""A lesson's frames as the player takes them: whole if the lesson is small, else a batch at a time.

A page does not wait for that: it opens with a sliver of a few frames, and the player asks for the rest.
In a batch, equal pieces of HTML and equal panels are stored once, and frames refer to them by index.
"""

import time
from bisect import bisect_right
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain
from threading import Lock
from typing import TypedDict
from weakref import WeakKeyDictionary

from ..lessons.frames import Lesson, Panel
from .html import panel_pieces
from .terms import Explainer

SMALL_LESSON = 120  # steps
BATCHES_KEPT = 6  # for each lesson and language
SLIVERS_KEPT = 24  # likewise
INDEX_BYTES = 5  # about what an index takes in JSON


@dataclass(frozen=True)
class Budget:
    """A batch ends with the frame that uses up either."""

    size: int  # bytes
    seconds: float  # of this thread's work, so that a busy server does not send less


WHOLE = Budget(800_000, 1.0)
PART = Budget(200_000, 0.12)
SLIVER = Budget(30_000, 0.012)  # for a page that is waiting to be drawn, or a server that a class waits for


class PackedFrame(TypedDict):
    headline: str  # HTML
    left: list[int]  # indexes of panels
    right: list[int]
    stage: int | None
    asks: bool
    section: int | None  # the step that starts the next section


class Batch(TypedDict):
    pieces: list[str]
    panels: list[tuple[int, ...]]  # indexes of pieces
    frames: dict[int, PackedFrame]  # by step
    sliver: bool  # cut short for haste


def packed(lesson: Lesson, lang: str, steps: Iterable[int], budget: Budget) -> Batch:
    """As many of the steps as the budget allows, and at least one."""
    pool = _Pool(lang)
    frames: dict[int, PackedFrame] = {}
    deadline = time.thread_time() + budget.seconds
    for step in steps:
        frame = lesson.frame(step)
        section = bisect_right(lesson.sections, step)
        frames[step] = {
            "headline": Explainer(lang).words(frame.headline),
            "left": [pool.panel(panel) for panel in frame.left],
            "right": [pool.panel(panel) for panel in frame.right],
            "stage": frame.stage,
            "asks": frame.asks,
            "section": int(lesson.sections[section]) if section < len(lesson.sections) else None,
        }
        pool.size += len(str(frames[step]).encode())
        if pool.size > budget.size or time.thread_time() > deadline:
            break
    sliver = budget is SLIVER and len(frames) < len(lesson)
    return {"pieces": list(pool.pieces), "panels": list(pool.panels), "frames": frames, "sliver": sliver}


@dataclass
class _Pool:
    lang: str
    pieces: dict[str, int] = field(default_factory=dict)
    panels: dict[tuple[int, ...], int] = field(default_factory=dict)
    size: int = 0

    def panel(self, panel: Panel) -> int:
        indexes = tuple(map(self.piece, panel_pieces(panel, self.lang)))
        if indexes not in self.panels:
            self.size += INDEX_BYTES * len(indexes)
        return self.panels.setdefault(indexes, len(self.panels))

    def piece(self, piece: str) -> int:
        if piece not in self.pieces:
            self.size += len(piece.encode()) + piece.count('"')  # JSON escapes each quote
        return self.pieces.setdefault(piece, len(self.pieces))


@dataclass
class _Shelf:
    batches: deque[Batch]
    lock: Lock = field(default_factory=Lock)  # a class that arrives together waits for one rendering


_shelves: WeakKeyDictionary[Lesson, dict[tuple[str, bool], _Shelf]] = WeakKeyDictionary()


def batch_at(lesson: Lesson, lang: str, step: int, backwards: bool = False, hurried: bool = False) -> Batch:
    """This step and those that the viewer is heading for. Visitors share a batch: do not change it.

    Slivers have a shelf of their own, so that a hurried caller never waits for a large batch, or carries one.
    """
    empty = _Shelf(deque(maxlen=SLIVERS_KEPT if hurried else BATCHES_KEPT))
    shelf = _shelves.setdefault(lesson, {}).setdefault((lang, hurried), empty)
    with shelf.lock:
        for batch in shelf.batches:
            if step in batch["frames"]:
                return batch
        later, earlier = range(step + 1, len(lesson)), range(step - 1, -1, -1)
        ahead, behind = (earlier, later) if backwards else (later, earlier)
        # The first batch tries for all of a small lesson. If that fails, the lesson is not small.
        budget = WHOLE if len(lesson) <= SMALL_LESSON and not shelf.batches else PART
        batch = packed(lesson, lang, chain([step], ahead, behind), SLIVER if hurried else budget)
        shelf.batches.append(batch)
        return batch
