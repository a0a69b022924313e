"""A network as circles and lines, with the shapes of its matrices."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from mlcourse.core.arrays import Array
from mlcourse.plots.style import BLUE, INK, ORANGE, panels

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_DRAWN = 6  # units of a layer; a larger one is shown by its ends
BIAS_HEIGHT = 3.9


def heights(size: int) -> Array:
    """Where a layer's drawn units stand. A large layer has a gap in its middle."""
    if size <= MOST_DRAWN:
        return np.linspace(1, -1, size) * min(size - 1, 2.6) if size > 1 else np.zeros(1)
    return np.array([2.7, 1.8, 0.9, -0.9, -1.8, -2.7])


def plotNetwork(sizes: Sequence[int], names: Sequence[str]) -> "Axes":
    """Draw a network with so many units in each layer. `names` are those of the layers' outputs."""
    ax = panels(xlim=(-0.35, len(sizes) - 0.65), ylim=(-4.9, 5.3))
    ax.axis("off")
    for k, (before, after) in enumerate(pairwise(sizes)):
        for end in heights(after):
            ax.plot([k, k + 1], [BIAS_HEIGHT, end], color=ORANGE, ls="--", lw=0.7)
            for start in heights(before):
                ax.plot([k, k + 1], [start, end], color=BLUE, ls="-", lw=0.7, alpha=0.6)
        ax.plot(k, BIAS_HEIGHT, "s", ms=17, mfc="white", mec=ORANGE)
        ax.text(k, BIAS_HEIGHT, "1", ha="center", va="center")
        ax.text(k + 0.5, 4.9, f"Theta{k + 1}: ({after}, {before + 1})", ha="center", color=BLUE)
    for k, (size, name) in enumerate(zip(sizes, names, strict=True)):
        units = heights(size)
        ax.plot(np.full(len(units), k), units, "o", ls="", ms=18, mfc="white", mec=INK)
        if size > MOST_DRAWN:
            ax.plot([k] * 3, [-0.25, 0, 0.25], ".", ls="", ms=3, color=INK)
        ax.text(k, -3.5, f"{name}\n(m, {size})", ha="center", va="top")
    return ax
