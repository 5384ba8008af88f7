"""How a tree is grown and pruned. Each algorithm is a set of defaults over the one engine."""

import math
from collections.abc import Collection
from dataclasses import dataclass, fields
from numbers import Real
from typing import Any

from ..data.dataset import Dataset
from ..maths.measures import CRITERIA, TIE, Measure
from ..maths.numbers import plain
from ..text import InputError, _

ALGORITHMS: dict[str, dict[str, Any]] = {
    "id3": {},
    "c45": {
        "criterion": "gain-ratio",
        "prune": "pessimistic",
        "min_split": 4,
        "min_leaf": 2,
        "zero_gain": False,
    },
    "cart": {"criterion": "gini", "categories": "subsets"},
}
REGRESSION_DEFAULTS: dict[str, dict[str, Any]] = {
    "id3": {"criterion": "sdr", "min_cv": 0.1, "min_split": 4},
    "cart": {"criterion": "variance"},
}
PRUNINGS = ("none", "pessimistic", "reduced-error", "cost-complexity")
CATEGORY_SPLITS = ("multiway", "subsets")


@dataclass(frozen=True)
class Settings:
    """Make these with `settings_for`. Numbers of rows are sums of row weights."""

    algorithm: str = "id3"
    criterion: str = "gain"
    categories: str = "multiway"

    max_depth: int | None = None
    min_split: float = 2  # rows that a node needs to be split
    min_leaf: float = 1  # rows that each branch needs (in C4.5, two of the branches)
    min_gain: float = 0
    min_cv: float = 0  # regression stops where SD / |mean| is below this
    zero_gain: bool = True  # split although nothing is gained, as XOR needs

    log_base: float = 2
    sample_sd: bool = False

    prune: str = "none"
    confidence: float = 0.25  # pessimistic pruning
    raising: bool = True  # pessimistic pruning may put a node's largest branch in its place
    alpha: float | None = None  # cost-complexity pruning; None leaves it to cross-validation
    validation: float = 1 / 3  # the share of the rows that reduced-error pruning holds back

    attributes_per_node: int | None = None  # a random forest draws so many at each node
    seed: int = 0

    @property
    def measure(self) -> Measure:
        return CRITERIA[self.criterion].measure(self.log_base, self.sample_sd)

    @property
    def by_ratio(self) -> bool:
        return CRITERIA[self.criterion].ratio

    @property
    def c45(self) -> bool:
        return self.algorithm == "c45"

    @property
    def tolerance(self) -> float:
        """Scores closer than this tie. C4.5 takes Weka's figure, so that its trees are Weka's."""
        return 1e-6 if self.c45 else TIE


def algorithms_for(data: Dataset) -> tuple[str, ...]:
    return tuple(REGRESSION_DEFAULTS if data.regression else ALGORITHMS)


def criteria_for(data: Dataset, algorithm: str) -> tuple[str, ...]:
    if algorithm == "c45":
        return ("gain-ratio", "gain")
    return tuple(name for name, criterion in CRITERIA.items() if criterion.regression == data.regression)


def prunings_for(data: Dataset) -> tuple[str, ...]:
    return tuple(name for name in PRUNINGS if name != "pessimistic" or not data.regression)


def settings_for(data: Dataset, algorithm: str | None = None, **options: Any) -> Settings:
    """The algorithm's defaults for this table, then the options that are not None."""
    algorithm = algorithm or "id3"
    require_one_of("algorithm", algorithm, tuple(ALGORITHMS))
    if algorithm not in algorithms_for(data):
        raise InputError(
            _("C4.5 predicts classes, but {target} is a number. Use ID3 or CART.", target=data.target.name)
        )
    for name in options:
        require_one_of("option", name, tuple(field.name for field in fields(Settings)))
    defaults = ALGORITHMS[algorithm] | (REGRESSION_DEFAULTS[algorithm] if data.regression else {})
    given = {name: value for name, value in options.items() if value is not None}
    if algorithm == "c45":
        defaults["min_split"] = 2 * given.get("min_leaf", defaults["min_leaf"])
    settings = Settings(algorithm, **(defaults | given))
    _check(settings, data)
    return settings


def _check(settings: Settings, data: Dataset) -> None:
    require_one_of("criterion", settings.criterion, criteria_for(data, settings.algorithm))
    require_one_of("categories", settings.categories, CATEGORY_SPLITS)
    require_one_of("prune", settings.prune, PRUNINGS)
    if settings.prune not in prunings_for(data):
        raise InputError(
            _(
                "Pessimistic pruning counts wrong classes, but {target} is a number. "
                "Use reduced-error or cost-complexity pruning.",
                target=data.target.name,
            )
        )
    ranges = {
        "max_depth": (0, math.inf),
        "min_split": (0, math.inf),
        "min_leaf": (0, math.inf),
        "min_gain": (0, math.inf),
        "min_cv": (0, math.inf),
        "log_base": (2, 100),
        "confidence": (0.001, 0.5),
        "alpha": (0, math.inf),
        "validation": (0.05, 0.9),
        "attributes_per_node": (1, math.inf),
        "seed": (0, math.inf),
    }
    for name, (low, high) in ranges.items():
        value = getattr(settings, name)
        if value is not None and not (isinstance(value, Real) and low <= float(value) <= high):
            raise InputError(
                _(
                    "{name} must be a number from {low} to {high}, not {value}.",
                    name=name,
                    low=low,
                    high=plain(high),
                    value=value,
                )
            )


def require_one_of(name: str, value: object, allowed: Collection[str]) -> None:
    if value not in allowed:
        raise InputError(
            _(
                "The {name} “{value}” does not apply here. Choose one of: {allowed}.",
                name=name,
                value=value,
                allowed=", ".join(allowed),
            )
        )
