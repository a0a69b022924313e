"""The cost function that a user hands to fminunc or checkGradient, checked at every call."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from mlcourse.core import checked
from mlcourse.core.arrays import Array
from mlcourse.core.notices import warn

# It takes theta, and returns J alone or (J, grad), in any vector shape.
UserCost = Callable[[Array], Any]


class CheckedCost:
    """A user's cost function that gets a flat copy of theta, and gives a float and a flat gradient.

    A cost that is not finite counts as infinite, so that line searches back away from it.
    """

    def __init__(self, fun: UserCost, start: Array) -> None:
        self.fun, self.meddles = fun, False
        J, grad = self(start)
        self.has_gradient = grad is not None
        if J == math.inf:
            raise ValueError("The cost or its gradient is NaN or infinite at the starting theta.")

    def __call__(self, theta: Array) -> tuple[float, Any]:
        """The cost, and the gradient or None."""
        if not np.isfinite(theta).all():
            return math.inf, np.zeros(len(theta))
        given = theta.copy()
        J, grad = self.fun(given), None
        if not self.meddles and given.tobytes() != theta.tobytes():
            self.meddles = True
            warn("The cost function changes the theta it is given. It gets a copy each time.")
        if isinstance(J, tuple | list) and len(J) == 2:
            J, grad = J
        if not isinstance(J, float):
            if J is None or np.size(checked.numbers(J, "The cost")) != 1:
                raise ValueError(f"fun must return one number J, or (J, grad), but J is {J!r}.")
            J = np.asarray(J, float).item()
        if grad is not None:
            grad = checked.numbers(grad, "The gradient").flatten()
            if len(grad) != len(theta):
                raise ValueError(f"theta has {len(theta)} entries but grad has {len(grad)}.")
        if not math.isfinite(J) or (grad is not None and not np.isfinite(grad).all()):
            return math.inf, None if grad is None else np.zeros(len(theta))
        return float(J), grad

    def cost(self, theta: Array) -> float:
        """The cost alone."""
        return self(theta)[0]
