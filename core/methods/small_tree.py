"""A tree that is pruned, and small enough to print."""

from dataclasses import dataclass, replace

import numpy as np

from ..data.dataset import Dataset
from ..trees.grow import grow
from ..trees.prune.cost_complexity import alpha_path
from ..trees.prune.methods import grow_and_prune, pruned
from ..trees.settings import Settings
from .model import TreeModel

MOST_LEAVES = 10  # by default: about what fits across a page


@dataclass(frozen=True)
class SmallTree(TreeModel):
    prune: str  # the method that gave it
    alpha: float | None  # of cost-complexity pruning
    capped: bool  # the limit on leaves chose alpha, and not cross-validation


def small_tree(data: Dataset, settings: Settings, most_leaves: int = MOST_LEAVES) -> SmallTree:
    """Pruned as the settings say, or else by cost-complexity. If that leaves too much, alpha is raised."""
    if settings.prune == "none":
        settings = replace(settings, prune="cost-complexity")
    trace = grow_and_prune(data, settings)
    capped = bool(trace.tree.is_leaf.sum() > most_leaves)
    if capped:
        if settings.prune == "reduced-error":  # the rows that it held back are no longer needed for that
            trace = grow(data, settings)
        path = alpha_path(trace.grown)
        # An alpha of 0 cuts nothing, not even the splits that save nothing.
        alpha = max(float(path.alphas[np.argmax(path.leaves <= most_leaves)]), np.finfo(float).tiny)
        trace = pruned(replace(trace, settings=replace(settings, prune="cost-complexity", alpha=alpha)))
    chosen = trace.pruning.alpha if trace.pruning and trace.settings.prune == "cost-complexity" else None
    return SmallTree(trace.tree, trace.settings.prune, chosen, capped)
