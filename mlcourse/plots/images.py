"""Rows as little images, and confusion matrices."""

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from mlcourse.core.arrays import Array, Integers
from mlcourse.plots.style import styled

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def plotImages(rows: Array, titles: Iterable[object], columns: int = 10) -> None:
    """Each row as a square picture, darker where larger. With negatives, zero is mid-grey."""
    import matplotlib.pyplot as plt

    side, lines, top = math.isqrt(rows.shape[1]), -(-len(rows) // columns), np.abs(rows).max()
    size = (7.5, lines * (7.5 / columns + 0.25))
    figure = plt.figure(figsize=size, dpi=110, layout="constrained")
    axes = figure.subplots(lines, columns, squeeze=False)
    for ax, row, title in zip(axes.flat, rows, titles, strict=False):
        ax.imshow(row.reshape(side, side), "gray_r", vmin=-top * (rows.min() < 0), vmax=top)
        ax.set(title=str(title), xticks=[], yticks=[])
    for ax in axes.flat[len(rows) :]:
        ax.axis("off")


def confusion(actual: ArrayLike, predicted: ArrayLike, size: int) -> Integers:
    """How many examples of each true label (row) got each prediction (column)."""
    pairs = np.asarray(actual, int) * size + np.asarray(predicted, int)
    return np.bincount(pairs, minlength=size**2).reshape(size, size)


def plotConfusion(actual: ArrayLike, predicted: ArrayLike, names: Iterable[object]) -> "Axes":
    """The confusion matrix, with its counts written in."""
    names = [str(name) for name in names]
    counts, ax = confusion(actual, predicted, len(names)), styled()
    ax.imshow(np.sqrt(counts), "Blues", vmin=0, vmax=2 * np.sqrt(counts.max()))
    if len(names) <= 25:  # more would not be legible
        for i, j in zip(*np.nonzero(counts + (len(names) < 5)), strict=True):
            ax.text(
                j, i, str(counts[i, j]), ha="center", va="center", size=min(12, 110 / len(names))
            )
        turn = 30 * (sum(map(len, names)) > 30)
        ax.set_xticks(range(len(names)), names, parse_math=False, rotation=turn)
        ax.set_yticks(range(len(names)), names, parse_math=False)
    ax.set(xlabel="Predicted", ylabel="Actual")
    ax.grid(False)
    return ax
