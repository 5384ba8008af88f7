"""Every attribute's best split at every node of a level, gathered into its candidates."""

from collections.abc import Iterator

import numpy as np

from ...arrays import Bools, Ints
from ...maths.expression import NOISE
from .. import c45
from ..candidates import Candidates, Status, denoised
from ..questions import NONE, Subsets
from .categories import best_subsets, multiway, tally
from .level import BLOCK, Found, Level
from .lineup import Liner
from .thresholds import best_thresholds


def score_attributes(level: Level, offered: Bools | None = None) -> Candidates:
    """`offered` (nodes x attributes) is a random forest's draw."""
    search = _Search(level)
    for part, nodes in _similar_nodes(level):
        liner, drawn = Liner(part), None if offered is None else offered[nodes]
        for block in _blocks(part, level.table.numbers, drawn):
            search.numbers(liner, block, nodes)
        for block in _blocks(part, level.table.categories, drawn):
            search.categories(part, block, nodes)
    return search.candidates(offered)


class _Search:
    """Gathers what is found block by block into arrays of attributes x nodes."""

    def __init__(self, level: Level) -> None:
        shape = (len(level.data.attributes), len(level))
        self.level = level
        known, known_mass, mass, size_logs = (np.zeros(shape) for _array in range(4))
        self.found = Found(known, known_mass, mass, size_logs, np.zeros(shape, bool), np.zeros(shape, bool))
        self.low, self.high, self.cuts = (np.zeros(shape, np.int32) for _array in range(3))
        self.subset = np.full(shape, NONE)
        self.subsets: list[Subsets] = []

    def numbers(self, liner: Liner, block: Ints, nodes: Ints) -> None:
        found, low, high, cuts = best_thresholds(liner, block)
        places = self._keep(found, block, nodes)
        self.low.ravel()[places], self.high.ravel()[places] = low * found.valid, high
        if self.level.settings.c45:
            self.cuts.ravel()[places] = cuts

    def categories(self, part: Level, block: Ints, nodes: Ints) -> None:
        counted = tally(part, block)
        if part.settings.categories == "multiway":
            self._keep(multiway(part, counted), block, nodes)
            return
        found, sides = best_subsets(part, counted)
        places = self._keep(found, block, nodes)
        self.subset.flat[places] = np.where(found.valid, places, NONE)
        self.subsets.append(Subsets.of(places.take(counted.slots), counted.categories, sides))

    def candidates(self, offered: Bools | None) -> Candidates:
        level, found, settings = self.level, self.found, self.level.settings
        n = level.contents.n
        gain = denoised((found.known_mass - found.mass) / n)
        unknown = denoised(1 - found.known / n) * n if level.table.any_gaps else np.zeros((1, len(n)))

        status = ~found.valid * np.int8(Status.SMALL_BRANCHES.value)
        if settings.c45:
            gain -= c45.charge(self.cuts, n, settings)
            status[(self.low > 0) & (gain < c45.TOLERANCE)] = Status.CHARGED_AWAY.value
        elif level.table.any_gaps:
            status[(unknown > 0) & (found.known_mass < NOISE * found.known)] = Status.KNOWN_PURE.value
        np.putmask(status, ~found.separates, Status.CONSTANT.value)
        if offered is not None:
            status[~offered.T] = Status.NOT_DRAWN.value
        unit = level.contents.sd**settings.measure.power
        return Candidates(
            level.data,
            settings,
            n=n[:, None],
            unit=unit[:, None],
            unknown=unknown.T,
            mass=found.mass.T,
            size_logs=found.size_logs.T,
            gain=(gain * unit if level.data.regression else gain).T,
            low=self.low.T,
            high=self.high.T,
            cuts=self.cuts.T,
            status=status.T,
            subset=self.subset.T,
            subsets=Subsets.joined(self.subsets),
        )

    def _keep(self, found: Found, block: Ints, nodes: Ints) -> Ints:
        places = block * len(self.level) + nodes
        for kept, values in zip(vars(self.found).values(), vars(found).values(), strict=True):
            kept.ravel()[places] = values
        return places


def _similar_nodes(level: Level) -> Iterator[tuple[Level, Ints]]:
    """More classes are more work, so in a large level nodes with few are searched apart from the others."""
    if not len(level):
        return
    if level.classes == 2 or len(level.cases) * len(level.data.attributes) * level.classes < 5 * BLOCK:
        yield level, np.arange(len(level))
        return
    groups = np.searchsorted([2, 12], level.contents.classes)
    for group in np.bincount(groups).nonzero()[0]:
        yield level.part(groups == group), (groups == group).nonzero()[0]


def _blocks(level: Level, attributes: Ints, offered: Bools | None) -> Iterator[Ints]:
    """With a draw, a block has a column for each node: what it was offered, filled up with others."""
    wanted = attributes[:, None]
    if offered is not None:
        among = offered[:, attributes]
        wanted = attributes[np.argsort(~among, axis=1, kind="stable")[:, : among.sum(axis=1).max()].T]
    if wanted.size:
        yield from level.blocks(wanted)
