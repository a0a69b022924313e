"""The picture that suits the data."""

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from mlcourse.command.fit_analysis import Analysis
from mlcourse.core.text import printable
from mlcourse.plots.boundary import shade, window
from mlcourse.plots.confusion import plotConfusion
from mlcourse.plots.style import INK, legendBelow
from mlcourse.training_set import plotData

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MAX_POINTS = 5000  # more would only be a blot


def literal(text: str) -> str:
    """A name from a file as a label, never as a formula."""
    return printable(text[:60]).replace("$", r"\$")


def draw(analysis: Analysis) -> "Axes":
    """A fitted curve, a boundary, predicted against actual, or a confusion matrix."""
    data, model = analysis.data, analysis.model
    some = np.random.default_rng(0).permutation(len(data.y))[:MAX_POINTS]
    X, y, classes = data.X[some], data.y[some], data.classes or []
    names, target = [literal(name) for name in data.names], literal(data.target)
    width = X.shape[1] if len(classes) <= 2 and not any(f.levels for f in data.features) else 0
    if width == 1:
        ax, x = plotData(X, y), np.linspace(window(data.X)[0], window(data.X)[1], 300)
        ax.plot(x, model.probability(x) if classes else model.predict(x), "-", color=INK)
        ylabel = f"P({target} = {literal(classes[1])})" if classes else target
        ax.set(xlabel=names[0], ylabel=ylabel, title="Fitted curve")
    elif width == 2 and classes:
        ax = plotData(X, y)
        for line, label in zip(ax.lines, classes[::-1], strict=True):
            line.set_label(f" {target} = {literal(label)}")  # a leading _ would hide it
        shade(model.scores, window(data.X), ax)
        ax.set(xlabel=names[0], ylabel=names[1], title="Decision boundary")
        legendBelow(ax)
    elif classes:
        z = model.scores(data.X) if analysis.held_out is None else analysis.held_out
        ax = plotConfusion(data.y, model.decide(z), [printable(c[:30]) for c in classes])
        ax.set_title(f"{target}: {'training' if analysis.held_out is None else 'cross-validated'}")
    else:
        ax = plotData(y, model.predict(X))
        ax.axline((y[0], y[0]), slope=1, color=INK, lw=1)
        ax.set(
            xlabel=f"Actual {target}",
            ylabel=f"Predicted {target}",
            title="Predicted against actual",
        )
    return ax


def savePlot(analysis: Analysis, path: Path) -> None:
    """Draw without a window, and save."""
    import matplotlib.pyplot as plt

    plt.switch_backend("agg")
    draw(analysis)
    plt.savefig(path, dpi=150, bbox_inches="tight")
    plt.close()
