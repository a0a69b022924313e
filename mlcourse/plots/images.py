"""Rows as little images."""

import math
from collections.abc import Iterable

import numpy as np

from mlcourse.core.arrays import Array


def plotImages(rows: Array, titles: Iterable[object], columns: int = 10) -> None:
    """Each row as a square picture, darker where larger. With negatives, zero is mid-grey."""
    import matplotlib.pyplot as plt

    side, lines, top = math.isqrt(rows.shape[1]), math.ceil(len(rows) / columns), np.abs(rows).max()
    bottom = -top if rows.min() < 0 else 0
    size = (7.5, lines * (7.5 / columns + 0.25))
    figure = plt.figure(figsize=size, dpi=110, layout="constrained")
    axes = figure.subplots(lines, columns, squeeze=False)
    for ax, row, title in zip(axes.flat, rows, titles, strict=False):
        ax.imshow(row.reshape(side, side), "gray_r", vmin=bottom, vmax=top)
        ax.set(title=str(title), xticks=[], yticks=[])
    for ax in axes.flat[len(rows) :]:
        ax.axis("off")
