"""The types of arrays and of losses, and two small rules that every part follows."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Integers = NDArray[np.int64]
Mask = NDArray[np.bool_]
# From scores and targets: the summed loss, and its slope with respect to each score.
Loss = Callable[[Array, Array], tuple[float, Array]]
GOLDEN = (5**0.5 - 1) / 2  # its multiples fall evenly between whole numbers, in no cycle


def scattered(m: int, most: int) -> Integers:
    """Up to `most` rows from all over a table. Every k-th could miss groups that take turns."""
    if m <= most:
        return np.arange(m)
    k = np.arange(most)
    starts, ends = k * m // most, (k + 1) * m // most
    return starts + (k * GOLDEN % 1 * (ends - starts)).astype(np.int64)


def spareIntercept(values: Array) -> Array:
    """A copy with 0 in the intercept's place, since theta[0] is never penalised."""
    spared = values.copy()
    spared[0] = 0
    return spared
