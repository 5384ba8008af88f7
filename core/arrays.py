"""Names for the kinds of array that the core passes around."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]
Numbers = NDArray[Any]  # whole counts where every row weighs 1, floats otherwise


def every(conditions: Bools) -> bool:
    """As `conditions.all()`, which takes three times as long on the small arrays of a deep tree."""
    return bool(np.count_nonzero(conditions) == conditions.size)
