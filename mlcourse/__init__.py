"""A literate companion to the regression weeks of Andrew Ng's Machine Learning course."""

__version__ = "0.1.0"

from .boundary import plotDecisionBoundary
from .datasets import dataset
from .fitting import fitLinear, fitLogistic
from .grading import check, scoreboard
from .linear import computeCost, gradientDescent, linearRegCostFunction
from .loading import Data, loadData, readData
from .logistic import costFunction, logisticGradientDescent, predict, sigmoid
from .matrices import addIntercept, gaussJordanInverse
from .models import Model
from .multiclass import oneVsAll, predictOneVsAll
from .normal import normalEqn
from .notices import ConvergenceWarning, DataWarning
from .optimize import checkGradient, fminunc
from .regularization import costFunctionReg, mapFeature
from .report import useLanguage
from .scaling import featureNormalize
from .scatter import plotData
from .selection import Sweep, crossValidate
from .validation import kFolds, learningCurve, validationCurve

__all__ = [
    "addIntercept",
    "gaussJordanInverse",
    "dataset",
    "loadData",
    "readData",
    "Data",
    "plotData",
    "computeCost",
    "linearRegCostFunction",
    "gradientDescent",
    "featureNormalize",
    "normalEqn",
    "sigmoid",
    "costFunction",
    "logisticGradientDescent",
    "predict",
    "fminunc",
    "checkGradient",
    "mapFeature",
    "costFunctionReg",
    "plotDecisionBoundary",
    "learningCurve",
    "validationCurve",
    "kFolds",
    "crossValidate",
    "Sweep",
    "oneVsAll",
    "predictOneVsAll",
    "fitLinear",
    "fitLogistic",
    "Model",
    "check",
    "scoreboard",
    "useLanguage",
    "ConvergenceWarning",
    "DataWarning",
]
