"""A literate companion to Andrew Ng's Machine Learning course."""

from importlib import import_module

__version__ = "0.1.0"

# Each public name's module, in the order of the book. A module is imported when one of its names
# is first used, so that a program pays only for what it uses.
_HOMES = {
    "addIntercept": "matrices",
    "gaussJordanInverse": "matrices",
    "dataset": "core.datasets",
    "loadData": "training_set",
    "readData": "reader.loading",
    "Data": "reader.loading",
    "plotData": "training_set",
    "computeCost": "linear",
    "linearRegCostFunction": "linear",
    "gradientDescent": "linear",
    "featureNormalize": "scaling",
    "normalEqn": "normal",
    "sigmoid": "logistic",
    "costFunction": "logistic",
    "logisticGradientDescent": "logistic",
    "predict": "logistic",
    "fminunc": "optimize",
    "checkGradient": "optimize",
    "mapFeature": "regularization",
    "costFunctionReg": "regularization",
    "plotDecisionBoundary": "regularization",
    "polyFeatures": "validation",
    "learningCurve": "validation",
    "validationCurve": "validation",
    "kFolds": "validation",
    "crossValidate": "validation",
    "Sweep": "solver.cross_validation",
    "oneVsAll": "multiclass",
    "predictOneVsAll": "multiclass",
    "fitLinear": "fitting",
    "fitLogistic": "fitting",
    "Model": "solver.models",
    "Inference": "solver.inference",
    "loadModel": "reader.saved_model",
    "predictNetwork": "network",
    "sigmoidGradient": "backprop",
    "randInitializeWeights": "backprop",
    "nnCostFunction": "backprop",
    "fmincg": "backprop",
    "softmax": "deep",
    "fitNetwork": "deep",
    "Network": "deep",
    "gaussianKernel": "svm",
    "svmTrain": "svm",
    "svmPredict": "svm",
    "dataset3Params": "svm",
    "SVM": "solver.machine",
    "emailTokens": "spam",
    "makeVocabulary": "spam",
    "processEmail": "spam",
    "emailFeatures": "spam",
    "findClosestCentroids": "kmeans",
    "computeCentroids": "kmeans",
    "runkMeans": "kmeans",
    "kMeansInitCentroids": "kmeans",
    "fitKMeans": "kmeans",
    "Clusters": "solver.clusters",
    "pca": "reduction",
    "projectData": "reduction",
    "recoverData": "reduction",
    "fitPCA": "reduction",
    "Basis": "solver.components",
    "estimateGaussian": "anomalies",
    "selectThreshold": "anomalies",
    "logDensity": "anomalies",
    "multivariateGaussian": "anomalies",
    "cofiCostFunc": "ratings",
    "normalizeRatings": "ratings",
    "fitRatings": "ratings",
    "Taste": "solver.taste",
    "check": "grader.checking",
    "scoreboard": "grader.checking",
    "exercise": "grader.declaring",
    "useLanguage": "grader.report",
    "ConvergenceWarning": "core.notices",
    "DataWarning": "core.notices",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'mlcourse' has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"mlcourse.{_HOMES[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return sorted({*globals(), *_HOMES})
