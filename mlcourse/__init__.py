"""A literate companion to Andrew Ng's Machine Learning course."""

__version__ = "0.1.0"

from mlcourse.backprop import fmincg, nnCostFunction, randInitializeWeights, sigmoidGradient
from mlcourse.core.datasets import dataset
from mlcourse.core.notices import ConvergenceWarning, DataWarning
from mlcourse.deep import Network, fitNetwork, softmax
from mlcourse.fitting import fitLinear, fitLogistic
from mlcourse.grader.checking import check, scoreboard
from mlcourse.grader.report import useLanguage
from mlcourse.linear import computeCost, gradientDescent, linearRegCostFunction
from mlcourse.logistic import costFunction, logisticGradientDescent, predict, sigmoid
from mlcourse.matrices import addIntercept, gaussJordanInverse
from mlcourse.multiclass import oneVsAll, predictOneVsAll
from mlcourse.network import predictNetwork
from mlcourse.normal import normalEqn
from mlcourse.optimize import checkGradient, fminunc
from mlcourse.reader.loading import Data, readData
from mlcourse.reader.saved_model import loadModel
from mlcourse.regularization import costFunctionReg, mapFeature, plotDecisionBoundary
from mlcourse.scaling import featureNormalize
from mlcourse.solver.cross_validation import Sweep
from mlcourse.solver.inference import Inference
from mlcourse.solver.models import Model
from mlcourse.training_set import loadData, plotData
from mlcourse.validation import crossValidate, kFolds, learningCurve, polyFeatures, validationCurve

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
    "polyFeatures",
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
    "Inference",
    "loadModel",
    "predictNetwork",
    "sigmoidGradient",
    "randInitializeWeights",
    "nnCostFunction",
    "fmincg",
    "softmax",
    "fitNetwork",
    "Network",
    "check",
    "scoreboard",
    "useLanguage",
    "ConvergenceWarning",
    "DataWarning",
]
