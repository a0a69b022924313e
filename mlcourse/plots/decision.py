"""The course's plotDecisionBoundary, on the data's own range."""

import math
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from mlcourse.core import checked
from mlcourse.plots.boundary import clipLine, shade, window
from mlcourse.plots.style import BLUE
from mlcourse.solver.polynomial import expand
from mlcourse.training_set import plotData

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def plotDecisionBoundary(
    theta: ArrayLike, X: ArrayLike, y: ArrayLike, ax: "Axes | None" = None
) -> "Axes":
    """Draw the data, the boundary and the probability, for X from addIntercept or mapFeature."""
    X, y, weights, _ = checked.problem(X, y, theta, 0, binary=True)
    degree = (math.isqrt(8 * X.shape[1] + 1) - 3) // 2  # columns = (d + 1)(d + 2) / 2
    some = X[:: len(X) // 200 + 1]
    mapped = expand(some[:, 1:3], degree) if degree else None
    if mapped is None or mapped.shape != some.shape or not np.allclose(mapped, some, 1e-4, 1e-9):
        raise ValueError(
            f"The {X.shape[1]} columns of X are not [1, x1, x2] or mapFeature(x1, x2, degree), "
            "so there is no plane to draw. If you scale the features, do it before mapFeature."
        )
    ax, view = plotData(X[:, 1:3], y, ax), window(X[:, 1:3])
    if degree == 1 and len(ends := clipLine(weights, view)):
        ax.plot(*ends.T, "-", color=BLUE, lw=1.8, label="boundary")
    shade(lambda points: expand(points, degree) @ weights, view, ax, contour=degree > 1)
    return ax
