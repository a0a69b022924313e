"""The picture that suits the data."""

import io
import math
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from mlcourse.command.fit_analysis import Analysis
from mlcourse.command.receipts import writeOurs
from mlcourse.core.arrays import Integers
from mlcourse.core.text import printable
from mlcourse.plots.boundary import shade, window
from mlcourse.plots.confusion import plotConfusion
from mlcourse.plots.regions import REGIONS, plotRegions
from mlcourse.plots.style import INK, legendBelow
from mlcourse.reader.loading import Data
from mlcourse.solver.models import Model
from mlcourse.training_set import plotData

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MAX_POINTS = 5000  # more would only be a blot
CURVE_POINTS = 300


def literal(text: str | None) -> str:
    """A name from a file as a label, never as a formula."""
    return printable((text or "")[:60]).replace("$", r"\$")


def drawCurve(data: Data, model: Model, some: Integers) -> "Axes":
    """The model over one feature."""
    ax, target = plotData(data.X[some], data.y[some]), literal(data.target)
    x = np.linspace(window(data.X)[0], window(data.X)[1], CURVE_POINTS)
    ax.plot(x, model.probability(x) if data.classes else model.predict(x), "-", color=INK)
    ylabel = f"P({target} = {literal(data.classes[1])})" if data.classes else target
    ax.set(xlabel=literal(data.names[0]), ylabel=ylabel, title="Fitted curve: training rows")
    return ax


def drawClasses(data: Data, model: Model, some: Integers) -> "Axes":
    """The classes over two features."""
    X, y, view = data.X[some], data.y[some], window(data.X)
    # A leading _ would hide a label.
    labels = [f" {literal(data.target)} = {literal(name)}" for name in data.classes or []]
    if len(labels) == 2:
        ax, title = plotData(X, y), "Decision boundary"
        for line, label in zip(ax.lines, labels[::-1], strict=True):
            line.set_label(label)
        cut = math.log(model.threshold / (1 - model.threshold))
        shade(lambda points: model.scores(points) - cut, view, ax)
    else:
        ax, title = plotRegions(model.predict, X, y, labels, view), "Decision regions"
    ax.set(xlabel=literal(data.names[0]), ylabel=literal(data.names[1]))
    ax.set_title(f"{title}: training rows")
    legendBelow(ax)
    return ax


def drawPredictions(analysis: Analysis, some: Integers) -> "Axes":
    """Predicted against actual: a scatter plot, or a confusion matrix."""
    data, model, target = analysis.data, analysis.model, literal(analysis.data.target)
    z, which = analysis.held_out, "held-out predictions"
    if z is None:
        z, which = model.scores(data.X), "training predictions"
    if data.classes:
        ax = plotConfusion(data.y, model.decide(z), [printable(name[:30]) for name in data.classes])
    else:
        ax = plotData(data.y[some], z[some])
        ax.axline((data.y[0], data.y[0]), slope=1, color=INK, lw=1)
        ax.set(xlabel=f"Actual {target}", ylabel=f"Predicted {target}")
    ax.set_title(f"{target}: {which}")
    return ax


def draw(analysis: Analysis) -> "Axes":
    """The picture that suits the data."""
    data, num_classes = analysis.data, len(analysis.data.classes or [])
    some = np.random.default_rng(0).permutation(len(data.y))[:MAX_POINTS]
    if not any(feature.levels for feature in data.coding.features):
        if len(data.names) == 1 and num_classes <= 2:
            return drawCurve(data, analysis.model, some)
        if len(data.names) == 2 and 2 <= num_classes <= len(REGIONS):
            return drawClasses(data, analysis.model, some)
    return drawPredictions(analysis, some)


def savePlot(analysis: Analysis, path: Path) -> None:
    """Draw without a window, and save."""
    import matplotlib.pyplot as plt

    plt.switch_backend("agg")
    draw(analysis)
    picture = io.BytesIO()
    plt.savefig(picture, format=path.suffix[1:].lower(), dpi=150, bbox_inches="tight")
    plt.close()
    writeOurs(path, picture.getvalue())
