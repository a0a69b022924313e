"""A literate companion to the regression weeks of Andrew Ng's Machine Learning course."""

__version__ = "0.1.0"

from .boundary import plotDecisionBoundary
from .datasets import dataset
from .linear import computeCost, gradientDescent, linearRegCostFunction
from .loading import loadData
from .logistic import costFunction, logisticGradientDescent, predict, sigmoid
from .matrices import addIntercept, gaussJordanInverse
from .normal import normalEqn
from .notices import ConvergenceWarning, DataWarning
from .optimize import checkGradient, fminunc
from .regularization import costFunctionReg, mapFeature
from .scaling import featureNormalize
from .scatter import plotData

__all__ = [
    "addIntercept",
    "gaussJordanInverse",
    "dataset",
    "loadData",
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
    "ConvergenceWarning",
    "DataWarning",
]
