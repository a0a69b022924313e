"""Decision boundaries, and the probabilities on either side, behind a scatter plot."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from mlcourse.core.arrays import Array
from mlcourse.logistic import sigmoid
from mlcourse.plots.style import BLUE

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Surface = Callable[[Array], Any]  # from rows of two features to a value for each


def onGrid(surface: Surface, view: Array, size: int) -> tuple[Array, Array, Array]:
    """A grid over a view, and a function's value at each of its points."""
    x1, x2 = np.meshgrid(*np.linspace(view[0], view[1], size).T)
    return x1, x2, np.reshape(surface(np.column_stack([x1.ravel(), x2.ravel()])), x1.shape)


def window(points: Array) -> Array:
    """The low and the high corner of a view that holds the points, with a margin."""
    low, high = points.min(axis=0), points.max(axis=0)
    margin = np.where(high > low, 0.06 * (high - low), 0.5 + 0.01 * np.abs(low))
    return np.array([low - margin, high + margin])


def clipLine(theta: Array, view: Array) -> Array:
    """The ends of the part of theta @ [1, x1, x2] = 0 in the view; no rows if it misses."""
    corners = np.array([view[0], (view[1, 0], view[0, 1]), view[1], (view[0, 0], view[1, 1])])
    z = theta[0] + corners @ theta[1:]
    ends = [
        corners[k] + (corners[k - 1] - corners[k]) * z[k] / (z[k] - z[k - 1])
        for k in range(4)
        if (z[k] >= 0) != (z[k - 1] >= 0)
    ]
    return np.reshape(ends, (-1, 2))


def shade(score: Surface, view: Array, ax: "Axes", contour: bool = True) -> None:
    """Shade the view by sigmoid(score), darker where class 1 is likelier."""
    from matplotlib.colors import LinearSegmentedColormap

    x1, x2, z = onGrid(score, view, 200)
    (left, bottom), (right, top) = view
    colours = LinearSegmentedColormap.from_list("probability", ["#ffffff", "#9ccbe8"])
    ax.imshow(
        sigmoid(z),
        colours,
        vmin=0,
        vmax=1,
        extent=(left, right, bottom, top),
        origin="lower",
        aspect="auto",
        interpolation="bilinear",
        interpolation_stage="data",
    )
    if contour and z.min() < 0 < z.max():
        ax.contour(x1, x2, z, [0], colors=BLUE, linewidths=1.8)
        ax.plot([], [], "-", color=BLUE, lw=1.8, label="boundary")  # for the legend
    ax.set(xlim=(left, right), ylim=(bottom, top))
    ax.grid(False)


def drawLine(theta: Array, view: Array, ax: "Axes") -> None:
    """The straight boundary theta @ [1, x1, x2] = 0, if it crosses the view."""
    if len(ends := clipLine(theta, view)):
        ax.plot(*ends.T, "-", color=BLUE, lw=1.8, label="boundary")
