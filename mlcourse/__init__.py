"""A literate companion to Andrew Ng's Machine Learning course."""

__version__ = "0.1.0"

from mlcourse.anomalies import estimateGaussian, logDensity, multivariateGaussian, selectThreshold
from mlcourse.backprop import fmincg, nnCostFunction, randInitializeWeights, sigmoidGradient
from mlcourse.core.datasets import dataset
from mlcourse.core.notices import ConvergenceWarning, DataWarning
from mlcourse.deep import Network, fitNetwork, softmax
from mlcourse.fitting import fitLinear, fitLogistic
from mlcourse.grader.checking import check, scoreboard
from mlcourse.grader.declaring import exercise
from mlcourse.grader.report import useLanguage
from mlcourse.kmeans import (
    computeCentroids,
    findClosestCentroids,
    fitKMeans,
    kMeansInitCentroids,
    runkMeans,
)
from mlcourse.linear import computeCost, gradientDescent, linearRegCostFunction
from mlcourse.logistic import costFunction, logisticGradientDescent, predict, sigmoid
from mlcourse.matrices import addIntercept, gaussJordanInverse
from mlcourse.multiclass import oneVsAll, predictOneVsAll
from mlcourse.network import predictNetwork
from mlcourse.normal import normalEqn
from mlcourse.optimize import checkGradient, fminunc
from mlcourse.ratings import cofiCostFunc, fitRatings, normalizeRatings
from mlcourse.reader.loading import Data, readData
from mlcourse.reader.saved_model import loadModel
from mlcourse.reduction import fitPCA, pca, projectData, recoverData
from mlcourse.regularization import costFunctionReg, mapFeature, plotDecisionBoundary
from mlcourse.scaling import featureNormalize
from mlcourse.solver.clusters import Clusters
from mlcourse.solver.components import Basis
from mlcourse.solver.cross_validation import Sweep
from mlcourse.solver.inference import Inference
from mlcourse.solver.machine import SVM
from mlcourse.solver.models import Model
from mlcourse.solver.taste import Taste
from mlcourse.spam import emailFeatures, emailTokens, makeVocabulary, processEmail
from mlcourse.svm import dataset3Params, gaussianKernel, svmPredict, svmTrain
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
    "gaussianKernel",
    "svmTrain",
    "svmPredict",
    "dataset3Params",
    "SVM",
    "emailTokens",
    "makeVocabulary",
    "processEmail",
    "emailFeatures",
    "findClosestCentroids",
    "computeCentroids",
    "runkMeans",
    "kMeansInitCentroids",
    "fitKMeans",
    "Clusters",
    "pca",
    "projectData",
    "recoverData",
    "fitPCA",
    "Basis",
    "estimateGaussian",
    "selectThreshold",
    "logDensity",
    "multivariateGaussian",
    "cofiCostFunc",
    "normalizeRatings",
    "fitRatings",
    "Taste",
    "check",
    "scoreboard",
    "exercise",
    "useLanguage",
    "ConvergenceWarning",
    "DataWarning",
]
