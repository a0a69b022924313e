"""The types of arrays and of losses, and the one rule about theta that every penalty follows."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Integers = NDArray[np.int64]
Mask = NDArray[np.bool_]
# From scores and targets: the summed loss, and its slope with respect to each score.
Loss = Callable[[Array, Array], tuple[float, Array]]


def spareIntercept(values: Array) -> Array:
    """A copy with 0 in the intercept's place, since theta[0] is never penalised."""
    spared = values.copy()
    spared[0] = 0
    return spared
