"""The part of the plane that a classifier gives to each of several classes."""

from typing import TYPE_CHECKING

from mlcourse.core.arrays import Array
from mlcourse.plots.boundary import Surface, onGrid
from mlcourse.plots.style import BLUE, GREEN, INK, ORANGE, RED, styled

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# A colour and a marker for each class. The colours are Okabe and Ito's, with a darker
# yellow, and two more.
COLOURS = [
    BLUE,
    ORANGE,
    GREEN,
    RED,
    "#CC79A7",
    "#56B4E9",
    "#A39A00",
    "#777777",
    "#7B3F00",
    "#6A3D9A",
]
REGIONS = list(zip(COLOURS, "os^DvP<X>*", strict=True))
GRID = 400  # points along each side


def plotRegions(predict: Surface, X: Array, y: Array, labels: list[str], view: Array) -> "Axes":
    """The examples of each class, over the region in which it is predicted."""
    from matplotlib.colors import ListedColormap

    ax = styled()
    guess = onGrid(predict, view, GRID)[2]
    (left, bottom), (right, top) = view
    ax.imshow(
        guess, ListedColormap(COLOURS), vmin=-0.5, vmax=len(COLOURS) - 0.5, alpha=0.22,
        extent=(left, right, bottom, top), origin="lower", aspect="auto", interpolation="nearest",
    )  # fmt: skip
    for k, (label, (colour, marker)) in enumerate(zip(labels, REGIONS, strict=False)):
        ax.plot(*X[y == k].T, marker, mfc=colour, mec=INK, ms=5, mew=0.5, label=label)
    ax.grid(False)
    return ax
