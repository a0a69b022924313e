"""The confusion matrix as a picture."""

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


def plotConfusion(actual: ArrayLike, predicted: ArrayLike, names: Iterable[object]) -> "Axes":
    """The confusion matrix, with its counts written in."""
    labels = [str(name) for name in names]
    size = len(labels)
    counts, ax = confusion(actual, predicted, size), styled()
    ax.imshow(np.sqrt(counts), "Blues", vmin=0, vmax=2 * np.sqrt(counts.max()))
    if size <= MOST_LABELLED:
        for (i, j), count in np.ndenumerate(counts):
            if count or size <= MOST_WITH_ZEROS:
                ax.text(j, i, str(count), ha="center", va="center", size=min(12, 110 / size))
        turn = 30 if sum(map(len, labels)) > LEVEL_LETTERS else 0
        ax.set_xticks(range(size), labels, parse_math=False, rotation=turn)
        ax.set_yticks(range(size), labels, parse_math=False)
    ax.set(xlabel="Predicted", ylabel="Actual")
    ax.grid(False)
    return ax
