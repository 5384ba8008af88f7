"""Every attribute's scores at every node that was scored, losers included."""

import math
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from ..arrays import Floats, Ints, Numbers
from ..data.dataset import Dataset
from ..lazy import cached_property
from ..maths.expression import NOISE
from ..maths.measures import nonzero, x_log_x
from .questions import NONE, Questions, Subsets
from .search.ranks import ranks_of
from .settings import Settings


class Status(IntEnum):
    """Whether a candidate may be chosen, and if not, why."""

    VALID = 0
    CONSTANT = 1  # the rows do not differ in it
    SMALL_BRANCHES = 2
    KNOWN_PURE = 3  # the rows that have a value are all alike, so every branch would get the same mix
    CHARGED_AWAY = 4  # C4.5: the charge for trying many thresholds is larger than the gain
    BELOW_AVERAGE = 5  # C4.5: its gain is less than the average gain
    NOT_DRAWN = 6  # a random forest did not offer it at this node
    USED = 7  # a multiway split further up has used it up


@dataclass(frozen=True)
class Candidates:
    """Arrays of scored nodes x attributes, or of a single column where a node's attributes all agree.

    What the choice does not need is worked out when it is first read, for all the levels at once.
    """

    data: Dataset
    settings: Settings
    n: Floats
    unit: Floats  # of the masses: the search scales a numeric target at each node
    unknown: Floats  # rows that have no value
    mass: Floats  # the sum of n × impurity over the branches
    size_logs: Floats  # the sum of n log n over the branches
    gain: Floats  # in C4.5, after the charge for a threshold
    low: Numbers  # the ranks on either side of the threshold; `low` is 0 where there is none
    high: Numbers
    cuts: Numbers  # the thresholds that C4.5 tried
    status: Numbers
    subset: Ints  # ids in `subsets`
    subsets: Subsets

    @cached_property
    def tolerance(self) -> Floats:
        """Scores this close tie. It follows a numeric target's spread, so its unit changes no choice."""
        return self.settings.tolerance * self.unit

    @cached_property
    def known(self) -> Floats:
        return np.broadcast_to(self.n - self.unknown, self.gain.shape)

    @cached_property
    def remainder(self) -> Floats:
        """H(S, A)."""
        return denoised(self.mass / nonzero(self.known)) * self.unit

    @cached_property
    def split_info(self) -> Floats:
        """IV(A). The rows that have no value count as one more branch."""
        bits = denoised((x_log_x(self.n) - self.size_logs - x_log_x(self.unknown)) / self.n)
        return bits / math.log2(self.settings.measure.log_base)

    @classmethod
    def joined(cls, parts: list["Candidates"]) -> "Candidates":
        offsets = np.cumsum([0, *(part.gain.size for part in parts)]).tolist()
        shifted = list(zip(parts, offsets, strict=False))
        names = ("n", "unit", "unknown", "mass", "size_logs", "gain", "low", "high", "cuts", "status")
        return cls(
            parts[0].data,
            parts[0].settings,
            **{name: np.concatenate([getattr(part, name) for part in parts]) for name in names},
            subset=np.concatenate([np.where(p.subset == NONE, NONE, p.subset + by) for p, by in shifted]),
            subsets=Subsets.joined([part.subsets.shifted(by) for part, by in shifted]),
        )

    def splits(self, nodes: Ints, attributes: Ints) -> tuple[Questions, Floats]:
        """The splits of these candidates; an attribute of NONE gives a leaf.

        Each threshold is still the value below the cut, which divides the node's own rows rightly.
        The values above the cuts come second, for `centred`.
        """
        asked = (attributes != NONE).nonzero()[0]
        chosen, table = attributes.take(asked), ranks_of(self.data)
        places = nodes.take(asked), chosen
        values, subset = np.full((2, len(nodes)), np.nan), np.full(len(nodes), NONE)
        values[:, asked] = table.value(chosen, np.array([self.low[places], self.high[places]]))
        subset[asked] = self.subset[places]
        return Questions(attributes, values[0], subset, self.subsets), values[1]


def gain_ratio(gain: Floats, split_info: Floats) -> Floats:
    """With a single branch IV is 0, and the ratio is taken to be 0."""
    ratio: Floats = np.divide(gain, split_info, out=np.zeros_like(gain), where=split_info > 0)
    return ratio


def denoised(values: Floats) -> Floats:
    clean: Floats = values * (np.abs(values) >= NOISE) + 0.0  # adding 0 turns −0 into 0
    return clean
