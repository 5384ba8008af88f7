"""Categorical attributes: one branch for each category, or the best two subsets of them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from ...arrays import Floats, Ints, Numbers
from ...maths.measures import Totals, x_log_x
from .level import Found, Level

MOST_EXHAUSTIVE = 10  # up to so many categories at a node, every division into two subsets is tried


@dataclass(frozen=True)
class Tally:
    """One entry for each category that has rows, sorted by slot. A slot is an attribute at a node."""

    shape: tuple[int, int]  # of the slots: block x nodes
    slots: Ints
    categories: Ints
    sizes: Numbers
    totals: Totals

    def by_slot(self, amounts: Numbers) -> Floats:
        return (
            np.bincount(self.slots, amounts, self.shape[0] * self.shape[1]).astype(float).reshape(self.shape)
        )


def tally(level: Level, block: Ints) -> Tally:
    values = int(level.table.counts[block].max())
    if len(level) * values <= 4 * len(level.cases):
        keys = np.arange(len(block) * len(level) * values)
        sizes, totals = level.tally(partial(level.cells, block, values), len(keys))
    else:  # most nodes lack most categories, so count only the pairs that occur
        keys, cells = np.unique(level.cells(block, values), return_inverse=True)
        sizes, totals = level.tally(partial(np.add, cells), len(keys))
    filled = np.flatnonzero(sizes)
    slots, ranks = np.divmod(keys[filled], values)
    filled, slots, ranks = filled[ranks > 0], slots[ranks > 0], ranks[ranks > 0]
    rows = level.in_rows(sizes[filled], totals.take(filled, axis=1), lambda: level.tick[slots % len(level)])
    return Tally((len(block), len(level)), slots, ranks - 1, *rows)


def multiway(level: Level, counted: Tally) -> Found:
    settings, by_slot = level.settings, counted.by_slot
    known, branches = by_slot(counted.sizes), by_slot(counted.sizes > 0)
    large = by_slot(counted.sizes > settings.min_leaf - settings.tolerance)
    enough = large >= 2 if settings.c45 else (large == branches) | (settings.min_leaf <= 1)
    return Found(
        known=known,
        known_mass=settings.measure.mass([by_slot(total) for total in counted.totals], known),
        mass=by_slot(settings.measure.mass(counted.totals, counted.sizes)),
        size_logs=by_slot(x_log_x(counted.sizes)),
        separates=branches >= 2,
        valid=(branches >= 2) & enough,
    )


def best_subsets(level: Level, counted: Tally) -> tuple[Found, Ints]:
    """Also the side of each entry of the tally. The first category is on side 0."""
    settings, whole = level.settings, multiway(level, counted)
    mass, size_logs = whole.known_mass.copy(), x_log_x(whole.known)
    valid, sides = np.zeros(counted.shape, bool), np.zeros(len(counted.slots), np.intp)
    for slots, entries in _equally_wide(counted):
        entries = _in_order(level, counted, entries)
        left, right = _divisions(counted.sizes[entries])
        totals = [_divisions(total[entries]) for total in counted.totals]
        masses = settings.measure.mass([pair[0] for pair in totals], left)
        masses += settings.measure.mass([pair[1] for pair in totals], right)
        if settings.min_leaf > 1:
            masses[np.minimum(left, right) < settings.min_leaf - settings.tolerance] = np.inf
        least = masses.min(axis=1)
        near = least + settings.tolerance * level.contents.n[slots % len(level)]
        best = (masses <= near[:, None]).argmax(axis=1)
        found = np.flatnonzero(np.isfinite(least))
        chosen = found, best[found]
        valid.put(slots[found], True)
        mass.put(slots[found], masses[chosen])
        size_logs.put(slots[found], x_log_x(left[chosen]) + x_log_x(right[chosen]))
        on_left = _members(best, entries.shape[1])
        sides[entries] = on_left != np.take_along_axis(on_left, entries.argmin(axis=1)[:, None], axis=1)
    return Found(whole.known, whole.known_mass, mass, size_logs, whole.separates, valid), sides


def _equally_wide(counted: Tally) -> Iterator[tuple[Ints, Ints]]:
    """Slots with the same number of categories, a few at a time, and their entries (slots x categories)."""
    widths = np.bincount(counted.slots)
    starts = np.cumsum(widths) - widths
    for width in np.unique(widths[widths >= 2]):
        slots = np.flatnonzero(widths == width)
        divisions = 2 ** (width - 1) if width <= MOST_EXHAUSTIVE else width
        for some in np.array_split(slots, min(len(slots), 1 + len(slots) * divisions // 100_000)):
            yield some, starts[some, None] + np.arange(width)


def _in_order(level: Level, counted: Tally, entries: Ints) -> Ints:
    """Too many categories to try every subset are sorted, and only cuts in that order are tried.

    The order is by the mean, or by the share of the node's most frequent class. For two classes and for
    variance this still finds the best division (Breiman et al. 1984); otherwise it is a good guess.
    """
    if entries.shape[1] <= MOST_EXHAUSTIVE:
        return entries
    totals = np.array([total[entries] for total in counted.totals])
    leading = 0 if level.data.regression else totals.sum(axis=2).argmax(axis=0)
    key = totals[leading, np.arange(len(entries))] / counted.sizes[entries]
    return np.take_along_axis(entries, np.argsort(key, axis=1, kind="stable"), axis=1)


def _divisions(amounts: Numbers) -> tuple[Numbers, Numbers]:
    """The sums on each side of each division that is tried: slots x divisions."""
    width = amounts.shape[1]
    if width > MOST_EXHAUSTIVE:
        left = np.cumsum(amounts, axis=1)[:, :-1]
    else:
        left = amounts @ _members(np.arange(2 ** (width - 1) - 1), width).T.astype(amounts.dtype)
    return left, amounts.sum(axis=1, keepdims=True) - left


def _members(divisions: Ints, width: int) -> Numbers:
    """Which categories each division puts on the left: divisions x categories."""
    if width > MOST_EXHAUSTIVE:
        return np.arange(width) <= divisions[:, None]
    bits: Ints = (2 * divisions[:, None] + 1) >> np.arange(width)  # odd, so the first is always on the left
    return (bits & 1).astype(bool)
