"""Tables of counts as pictures, such as the confusion matrix."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from mlcourse.core.metrics import confusion
from mlcourse.plots.style import styled

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_LABELLED = 25  # classes; with more, no count would be legible
MOST_WITH_ZEROS = 4  # classes; with more, the zeros would hide the few mistakes
LEVEL_LETTERS = 30  # in all the names, before they must be slanted to fit


def plotTable(
    table: ArrayLike,
    rows: Iterable[object],
    columns: Iterable[object],
    ax: "Axes",
    zeros: bool = True,
) -> None:
    """Counts, darker where larger, and written in if there is room."""
    counts, across = np.asarray(table), [str(name) for name in columns]
    size = max(counts.shape)
    ax.imshow(np.sqrt(counts), "Blues", vmin=0, vmax=2 * np.sqrt(counts.max()))
    if size <= MOST_LABELLED:
        font = min(12, 110 / size, 200 / size / len(str(counts.max())))
        for (i, j), count in np.ndenumerate(counts):
            if count or zeros:
                ax.text(j, i, str(count), ha="center", va="center", size=font)
        turn = 30 if sum(map(len, across)) > LEVEL_LETTERS else 0
        ax.set_xticks(range(len(across)), across, parse_math=False, rotation=turn)
        ax.set_yticks(range(len(counts)), [str(name) for name in rows], parse_math=False)
    ax.grid(False)


def plotConfusion(actual: ArrayLike, predicted: ArrayLike, names: Iterable[object]) -> "Axes":
    """The confusion matrix, with its counts written in."""
    labels, ax = list(names), styled()
    plotTable(
        confusion(actual, predicted, len(labels)),
        labels,
        labels,
        ax,
        len(labels) <= MOST_WITH_ZEROS,
    )
    ax.set(xlabel="Predicted", ylabel="Actual")
    return ax
