"""What the lessons import besides the public names. Learners' notebooks rely on every name here."""

from typing import Any

from numpy.typing import ArrayLike

from mlcourse.backprop import backward, layers
from mlcourse.book.worksheet import Worksheet, showProgress
from mlcourse.core import checked
from mlcourse.core.arrays import Array, Integers, Loss, scattered, spareIntercept
from mlcourse.core.fitted import Fitted
from mlcourse.core.ids import codedRatings
from mlcourse.core.model_file import Coded, FileCoding, readRows, savedCoding, writeFields
from mlcourse.core.notices import listed, progress, showProblems, warn
from mlcourse.core.sources import Source, columnNames, newRows, source
from mlcourse.core.stems import stem
from mlcourse.core.storage import FilePath
from mlcourse.core.user_cost import CheckedCost, UserCost
from mlcourse.linear import objective, penalty, squaredLoss
from mlcourse.logistic import logLoss
from mlcourse.network import Activation, forward
from mlcourse.plots.boundary import clipLine, drawLine, shade, window
from mlcourse.plots.confusion import plotConfusion, plotTable
from mlcourse.plots.cost_surface import costGrid, plotContours, plotSurface
from mlcourse.plots.curves import plotErrors
from mlcourse.plots.diagram import plotNetwork
from mlcourse.plots.groups import plotClusters, plotDensity, plotMargin, plotShadows
from mlcourse.plots.images import plotImages
from mlcourse.plots.style import BLUE, GREEN, INK, ORANGE, RED, legendBelow, panels, styled
from mlcourse.reader.digits import loadDigits, loadWeights
from mlcourse.reader.lesson_files import loadArrays, loadList, loadPhoto, loadText
from mlcourse.reader.options import Name, Names
from mlcourse.solver.bfgs import searchMinimum
from mlcourse.solver.clusters import findClusters
from mlcourse.solver.components import findBasis
from mlcourse.solver.cross_validation import sweep
from mlcourse.solver.descent import guardedDescent
from mlcourse.solver.folded import Folded
from mlcourse.solver.least_squares import leastSquares
from mlcourse.solver.machine import trainMachine
from mlcourse.solver.models import LinearModel, LogisticModel, OneVsAllModel
from mlcourse.solver.nearest import nearestCentroids
from mlcourse.solver.optimality import slopes
from mlcourse.solver.polynomial import expand, termNames
from mlcourse.solver.rows import spans
from mlcourse.solver.taste import learnTaste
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
    "Fitted",
    "Folded",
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
    "codedRatings",
    "columnNames",
    "costGrid",
    "drawLine",
    "expand",
    "findBasis",
    "findClusters",
    "forward",
    "guardedDescent",
    "layers",
    "learnTaste",
    "leastSquares",
    "legendBelow",
    "listed",
    "loadArrays",
    "loadDigits",
    "loadList",
    "loadPhoto",
    "loadText",
    "loadWeights",
    "logLoss",
    "nearestCentroids",
    "newRows",
    "objective",
    "panels",
    "penalty",
    "plotClusters",
    "plotConfusion",
    "plotContours",
    "plotDensity",
    "plotErrors",
    "plotImages",
    "plotMargin",
    "plotNetwork",
    "plotShadows",
    "plotSurface",
    "plotTable",
    "progress",
    "readRows",
    "savedCoding",
    "scattered",
    "searchMinimum",
    "shade",
    "showProblems",
    "showProgress",
    "slopes",
    "source",
    "spans",
    "spareIntercept",
    "squaredLoss",
    "stem",
    "styled",
    "sweep",
    "termNames",
    "trainMachine",
    "warn",
    "window",
    "writeFields",
]
