"""Read back what a learner's function drew, from matplotlib's own objects."""

from typing import Any, NamedTuple

import numpy as np


class Mark(NamedTuple):
    """One point of a figure."""

    x: float
    y: float
    style: str  # equal for points that look alike
    joined: bool  # to its neighbours, by a line


def marks(figures: list[Any]) -> list[Mark]:
    """Every point that plot or scatter put in some figures, from left to right."""
    found = []
    for figure in figures:
        for ax in figure.axes:
            if ax.get_label() == "<colorbar>":
                continue
            for line in ax.lines:
                style = f"{line.get_marker()} {line.get_markerfacecolor()} {line.get_color()}"
                joined = line.get_linestyle() != "None"
                found += [Mark(x, y, style, joined) for x, y in line.get_xydata().tolist()]
            for dots in ax.collections:
                dots.update_scalarmappable()  # turns c=y into colours
                points, shape = np.asarray(dots.get_offsets()), dots.get_paths()[0].vertices
                colours = np.resize(dots.get_facecolor(), (len(points), 4))
                for (x, y), colour in zip(points.tolist(), colours, strict=True):
                    found.append(Mark(x, y, f"{shape} {colour} {dots.get_edgecolor()[:1]}", False))
    return sorted(found)
