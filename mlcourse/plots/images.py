"""Rows as little images."""

import math
from collections.abc import Iterable
from itertools import chain, repeat

import numpy as np

from mlcourse.core.arrays import Array
from mlcourse.plots.style import styled


def plotImages(rows: Array, titles: Iterable[object], columns: int = 10) -> None:
    """Each row as a square picture, darker where larger. With negatives, zero is mid-grey."""
    import matplotlib.pyplot as plt

    side, lines, top = math.isqrt(rows.shape[1]), math.ceil(len(rows) / columns), np.abs(rows).max()
    if side**2 != rows.shape[1]:
        raise ValueError(f"A row of {rows.shape[1]} numbers makes no square picture.")
    bottom = -top if rows.min() < 0 else 0
    size = (7.5, lines * (7.5 / columns + 0.25))
    figure = plt.figure(figsize=size, dpi=110, layout="constrained")
    axes = figure.subplots(lines, columns, squeeze=False)
    for ax, row, title in zip(axes.flat, rows, chain(titles, repeat("")), strict=False):
        ax.imshow(row.reshape(side, side), "gray_r", vmin=bottom, vmax=top)
        ax.set_title(str(title), parse_math=False)
        styled(ax).set(xticks=[], yticks=[])
    for ax in axes.flat[len(rows) :]:
        ax.axis("off")
