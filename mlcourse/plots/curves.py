"""Training and validation errors, side by side."""

from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from mlcourse.core.arrays import Array

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def plotErrors(x: ArrayLike, train: Array, val: Array, ax: "Axes") -> None:
    """Both errors against x."""
    ax.plot(x, train, "o-", ms=3, label="training")
    ax.plot(x, val, "s--", ms=3, label="validation")
