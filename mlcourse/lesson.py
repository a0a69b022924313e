"""What the lessons import besides the public names. Learners' notebooks rely on every name here."""

from typing import Any

from numpy.typing import ArrayLike

from mlcourse.backprop import backward, layers
from mlcourse.book.worksheet import Worksheet, showProgress
from mlcourse.core import checked
from mlcourse.core.arrays import Array, Integers, Loss, spareIntercept
from mlcourse.core.model_file import Coded, FileCoding, readRows, savedCoding, writeFields
from mlcourse.core.notices import listed, progress, showProblems, warn
from mlcourse.core.sources import Source, columnNames, newRows, source
from mlcourse.core.storage import FilePath
from mlcourse.core.user_cost import CheckedCost, UserCost
from mlcourse.linear import objective, penalty, squaredLoss
from mlcourse.logistic import logLoss
from mlcourse.network import Activation, forward
from mlcourse.plots.boundary import clipLine, drawLine, shade, window
from mlcourse.plots.confusion import plotConfusion
from mlcourse.plots.cost_surface import costGrid, plotContours, plotSurface
from mlcourse.plots.curves import plotErrors
from mlcourse.plots.diagram import plotNetwork
from mlcourse.plots.images import plotImages
from mlcourse.plots.style import BLUE, GREEN, INK, ORANGE, RED, legendBelow, panels, styled
from mlcourse.reader.digits import loadDigits, loadWeights
from mlcourse.reader.options import Name, Names
from mlcourse.solver.bfgs import searchMinimum
from mlcourse.solver.cross_validation import sweep
from mlcourse.solver.descent import guardedDescent
from mlcourse.solver.least_squares import leastSquares
from mlcourse.solver.models import LinearModel, LogisticModel, OneVsAllModel
from mlcourse.solver.optimality import slopes
from mlcourse.solver.polynomial import expand, termNames
from mlcourse.solver.rows import spans
from mlcourse.solver.training import Training

__all__ = [
    "BLUE",
    "GREEN",
    "INK",
    "ORANGE",
    "RED",
    "Activation",
    "Any",
    "Array",
    "ArrayLike",
    "CheckedCost",
    "Coded",
    "FileCoding",
    "FilePath",
    "Integers",
    "LinearModel",
    "LogisticModel",
    "Loss",
    "Name",
    "Names",
    "OneVsAllModel",
    "Source",
    "Training",
    "UserCost",
    "Worksheet",
    "backward",
    "checked",
    "clipLine",
    "columnNames",
    "costGrid",
    "drawLine",
    "expand",
    "forward",
    "guardedDescent",
    "layers",
    "leastSquares",
    "legendBelow",
    "listed",
    "loadDigits",
    "loadWeights",
    "logLoss",
    "newRows",
    "objective",
    "panels",
    "penalty",
    "plotConfusion",
    "plotContours",
    "plotErrors",
    "plotImages",
    "plotNetwork",
    "plotSurface",
    "progress",
    "readRows",
    "savedCoding",
    "searchMinimum",
    "shade",
    "showProblems",
    "showProgress",
    "slopes",
    "source",
    "spans",
    "spareIntercept",
    "squaredLoss",
    "styled",
    "sweep",
    "termNames",
    "warn",
    "window",
    "writeFields",
]
