"""Numeric attributes: try a cut between every two neighbouring values, and keep the best."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Bools, Floats, Ints, Numbers
from ...maths.measures import x_log_x
from .. import c45
from .level import Found
from .lineup import Liner, Lineup


@dataclass(frozen=True)
class Sweep:
    """The cut after every position of a lineup."""

    line: Lineup
    mass: Floats  # of the two sides together
    is_cut: Bools  # the next value is a larger one
    allowed: Bools  # and both sides are large enough
    known: Numbers  # block x nodes, as is `known_mass`
    known_mass: Floats


def sweep(liner: Liner, block: Ints) -> Sweep:
    level, line = liner.level, liner.line_up(block)
    mass = np.add(line.mass[0], line.mass[1], out=line.mass[0])
    known, known_mass = line.n[0].take(line.runs.lasts, axis=1), mass.take(line.runs.lasts, axis=1)

    is_cut = np.zeros(line.ranks.shape, bool)
    np.not_equal(line.ranks[:, :-1], line.ranks[:, 1:], out=is_cut[:, :-1])
    smaller = np.minimum(line.n[0], line.n[1])
    is_cut &= smaller > 0
    allowed = is_cut
    if level.settings.c45:
        least = line.runs.each(c45.least_side(known, level.data, level.settings) - c45.TOLERANCE)
        values = level.table.value(block if block.shape[1] == 1 else line.runs.each(block), line.ranks)
        allowed = is_cut & (smaller > least) & c45.far_apart(values)
    elif level.settings.min_leaf > 1:
        allowed = is_cut & (smaller > level.settings.min_leaf - level.settings.tolerance)
    return Sweep(line, mass, is_cut, allowed, known, known_mass)


def best_thresholds(liner: Liner, block: Ints) -> tuple[Found, Numbers, Numbers, Ints | int]:
    """The lowest of the best cuts; also the ranks on either side of it, and how many cuts C4.5 tried."""
    level, cuts = liner.level, sweep(liner, block)
    line, mass, starts = cuts.line, cuts.mass, cuts.line.runs.starts
    np.putmask(mass, ~cuts.allowed, np.inf)
    least = np.minimum.reduceat(mass, starts, axis=1)
    tied = (mass <= line.runs.each(least + level.settings.tolerance * level.contents.n)).ravel().nonzero()[0]
    row_starts = np.arange(0, mass.size, mass.shape[1])[:, None]
    no_ties = len(tied) == least.size
    best = tied.reshape(least.shape) if no_ties else tied.take(tied.searchsorted(row_starts + starts))

    valid = least < np.inf
    left = line.n[0].take(best if len(line.n[0]) > 1 else best - row_starts) * valid
    same = cuts.allowed is cuts.is_cut
    found = Found(
        known=cuts.known,
        known_mass=cuts.known_mass,
        mass=np.where(valid, mass.take(best), cuts.known_mass),
        size_logs=x_log_x(left) + x_log_x(cuts.known - left),
        separates=valid if same else np.logical_or.reduceat(cuts.is_cut, starts, axis=1),
        valid=valid,
    )
    tried = np.add.reduceat(cuts.allowed, starts, axis=1) if level.settings.c45 else 0
    return found, line.ranks.take(best), line.ranks.take(best + valid), tried
