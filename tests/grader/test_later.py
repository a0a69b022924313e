"""ex6 to ex8 in learners' styles (model-written). A case replaces pieces of a right solution."""

import numpy as np
import pytest
from edits import edited
from sklearn.svm import SVC

from mlcourse import check
from mlcourse.grader.catalogue import catalogue
from mlcourse.grader.later.kernels import validationErrors

HEAD = "import re\nimport numpy as np\nfrom sklearn.svm import SVC\n"
RIGHT = {
    "gaussianKernel": "(x1, x2, s):\n    return np.exp(-np.sum((x1 - x2) ** 2) / (2 * s**2))",
    "dataset3Params": """(X, y, Xval, yval):
    grid, best = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30], 2
    for C in grid:
        for sigma in grid:
            error = 1 - SVC(C=C, gamma=1 / (2 * sigma**2)).fit(X, y).score(Xval, yval)
            if error < best: best, pair = error, (C, sigma)
    return pair""",
    "processEmail": """(mail, vocab):
    found = []
    for at, word in enumerate(re.split("[ \\n]+", re.sub("<[^<>]+>", " ", mail))):
        if word in vocab: found.append(vocab.index(word))
    return found""",
    "emailFeatures": """(indices, n):
    x = np.zeros(n)
    for k in indices: x[k] = 1
    return x""",
    "find_closest_centroids": """(X, centroids):
    idx = np.zeros(len(X), int)
    for i in range(len(X)):
        least = np.inf
        for k in range(len(centroids)):
            d = np.sum((X[i] - centroids[k]) ** 2)
            if d < least: least, idx[i] = d, k
    return idx""",
    "compute_centroids": "(X, idx, K):\n"
    "    return np.array([X[idx.ravel() == k].mean(axis=0) for k in range(K)])",
    "kMeansInitCentroids": "(X, K):\n"
    "    return X[np.random.default_rng(len(X)).choice(len(X), K, replace=False)]",
    "run_kMeans": """(X, start, max_iters=10, plot=False):
    c, history = start, []
    for _ in range(max_iters):
        idx = ((X[:, None] - c) ** 2).sum(axis=2).argmin(axis=1)
        c = np.array([X[idx == k].mean(axis=0) for k in range(len(c))]); history.append(c)
    return c, idx""",
    "pca": "(X):\n    U, S, V = np.linalg.svd(X.T @ X / len(X))\n    return U, S",
    "projectData": "(X, U, K):\n    return X @ U[:, :K]",
    "recoverData": "(Z, U, K):\n    return Z @ U[:, :K].T",
    "estimate_gaussian": "(X):\n    return X.mean(axis=0), X.var(axis=0)",
    "multivariateGaussian": """(X, mu, var):
    top = np.exp(-np.sum((X - mu) ** 2 / var, axis=1) / 2)
    return top / (2 * np.pi) ** (len(mu) / 2) / np.sqrt(np.prod(var))""",
    "select_threshold": """(y_val, p_val):
    best, top = 0, 0
    for e in np.linspace(p_val.min(), p_val.max(), 1001):
        flag = p_val < e
        tp, fp, fn = (np.sum((flag == a) & (y_val == b)) for a, b in [(1, 1), (1, 0), (0, 1)])
        P, R = tp / (tp + fp), tp / (tp + fn)
        F1 = 2 * P * R / (P + R)
        if F1 > top: best, top = e, F1
    return best, top""",
    "cofiCostFunc": """(params, Y, R, num_users, num_movies, n, lam):
    X = params[: num_movies * n].reshape(num_movies, n, order="C")
    T = params[num_movies * n :].reshape(num_users, n, order="C")
    E = (X @ T.T - Y) * R
    J = np.sum(E**2) / 2 + lam / 2 * (np.sum(X**2) + np.sum(T**2))
    GX, GT = E @ T + lam * X, E.T @ X + lam * T
    return J, np.append(GX.ravel(order="C"), GT.ravel(order="C"))""",
    "cofi_cost_func": """(X, W, b, Y, R, lambda_):
    E = (X @ W.T + b - Y) * R
    return (np.sum(E**2) + lambda_ * (np.sum(X**2) + np.sum(W**2))) / 2""",
    "normalizeRatings": """(Y, R):
    mean = Y.sum(axis=1) / R.sum(axis=1)
    return (Y - mean[:, None]) * R, mean""",
}
CLOSEST, THRESHOLD, COFI = "find_closest_centroids", "select_threshold", "cofiCostFunc"
GAMMA, GRID = "1 / (2 * sigma**2)", "np.linspace(p_val.min(), p_val.max(), 1001)"
SVD, SIZES = "np.linalg.svd(X.T @ X / len(X))", "num_users, num_movies, n, lam):"
ACCEPTED = [
    *((name, "") for name in RIGHT),
    ("gaussianKernel", "", "np.sum((x1 - x2) ** 2)", "np.array([[(x1 - x2) @ (x1 - x2)]])"),
    ("dataset3Params", "", "error < best", "error <= best"),
    ("dataset3Params", "", "0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30", "0.01, 0.1, 1, 10, 100"),
    ("dataset3Params", "returnsGamma", GAMMA, "gamma", "sigma", "gamma"),
    ("processEmail", "numbersFromOne", "index(word)", "index(word) + 1"),
    ("processEmail", "vocabularyDictionary", "vocab.index(word)", "vocab[word]"),
    (
        "processEmail", "", "(mail, vocab):",
        "(mail):\n    vocab = 'a big but click cost font host know list much send web'.split()",
    ),
    ("emailFeatures", "indicesFromOne", "x[k]", "x[k - 1]", ", n)", ")", "(n)", "((1899, 1))"),
    ("emailFeatures", "spareSlot", ", n)", ")", "(n)", "(1900)"),
    ("emailFeatures", "", ", n)", ", vocab)", "(n)", "(len(vocab))"),
    ("processEmail", "", "(mail, vocab):", "(mail):\n    vocab = 'cost much send web'.split()"),
    (CLOSEST, "", "return idx", "return idx, idx * 0.5"),
    (CLOSEST, "clustersFromOne", "d, k", "d, k + 1"),
    (CLOSEST, "floatPositions", ", int)", ")"),
    (CLOSEST, "bytesWrap", "d < least", "d**0.5 <= least**0.5"),
    ("compute_centroids", "emptyCluster"),
    ("compute_centroids", "clustersFromOne", "== k", "== k + 1"),
    ("compute_centroids", "", ", K)", ")", "range(K)", "np.unique(idx)"),
    ("run_kMeans", "otherReturnOrder", "c, idx", "idx, c"),
    ("run_kMeans", "", "c, idx", "idx, history"),
    ("pca", "", "return U, S", "return U * (-1) ** np.arange(len(S)), np.diag(S), V"),
    ("pca", "sampleCovariance", "X.T @ X / len(X)", "np.cov(X.T)"),
    ("pca", "scalesInside", "    U, S", "    X = (X - X.mean(0)) / X.std(0)\n    U, S"),
    ("recoverData", "", ", K)", ")", ":K", ": Z.shape[1]"),
    ("estimate_gaussian", "", "X.var(axis=0)", "X.var(axis=0)[:, None]", "(X):", "(X, full):"),
    (THRESHOLD, "coarseGrid"),
    (THRESHOLD, "zeroOverZero", "(y_val, p_val)", "(p_val, y_val)"),
    (THRESHOLD, "otherReturnOrder", "return best, top", "return top, best"),
    (THRESHOLD, "", GRID, "p_val", "< e", "<= e"),
    (THRESHOLD, "", "p_val.min(), p_val.max(), 1001", "1.01 * p_val.min(), p_val.max(), 1000"),
    (
        THRESHOLD, "", "(y_val, p_val):",
        "(X, Xval, y_val):\n    v = X.var(0, ddof=1)\n"
        "    p_val = (np.exp(-((Xval - X.mean(0)) ** 2) / v / 2) / (2 * np.pi * v) ** 0.5).prod(1)",
    ),
    (COFI, "byColumns", '"C"', '"F"'),
    (COFI, "maskOnPrediction", "(X @ T.T - Y) * R", "X @ T.T * R - Y"),
    (COFI, "", SIZES, "n, lam):\n    num_movies, num_users = Y.shape"),
    (COFI, "", "return J, np.append", "return 1.0, 0 * params, J, np.append"),
    (COFI, "", "return J, ", "return "),
]  # fmt: skip
WRONG = [
    ("gaussianKernel", "sigmaNotSquared", "s**2", "s"),
    ("gaussianKernel", "kernelTwo", "2 * s**2", "s**3"),
    ("gaussianKernel", "kernelBrackets", "(2 * s**2)", "2 * s**2"),
    ("gaussianKernel", "noMinus", "-np", "np"),
    ("gaussianKernel", "distanceNotSquared", "np.sum((x1 - x2) ** 2)", "np.linalg.norm(x1 - x2)"),
    ("gaussianKernel", "kernelNotSummed", "np.sum", ""),
    *(("dataset3Params", "gammaFromSigma", GAMMA, x) for x in ["sigma**-2", "1 / sigma", "sigma"]),
    ("dataset3Params", "pairTooNarrow", "score(Xval, yval)", "score(X, y)"),
    ("dataset3Params", "pairTooNarrow", "score(Xval, yval)", "score(X, y)", "< best", "<= best"),
    ("dataset3Params", "pairTooNarrow", "    grid,", "    return 1, 0.1\n    grid,"),
    ("dataset3Params", "pairTooSmooth", "return pair", "return C, sigma"),
    ("processEmail", "linesFused", "[ \\n]+", " +"),
    ("processEmail", "tagsKept", "[^<>]+", "[^<>]"),
    ("processEmail", "placeInMessage", "vocab.index(word)", "at"),
    ("processEmail", "notNumbers", "vocab.index(word)", "word"),
    ("processEmail", "unknownWord", "if word in vocab:", "if word:"),
    ("emailFeatures", "countsForOnes", "= 1", "+= 1"),
    ("emailFeatures", "firstWordSkipped", "in indices", "in indices[1:]"),
    ("run_kMeans", "roundCount", "range(max_iters)", "range(1, max_iters)"),
    (CLOSEST, "finiteInfinity", "np.inf", "9999999"),
    (CLOSEST, "twoColumns", "X[i] - centroids[k]", "X[i, :2] - centroids[k, :2]"),
    (CLOSEST, "firstRowSkipped", "range(len(X))", "range(1, len(X))"),
    (CLOSEST, "absoluteDistance", "((X[i] - centroids[k]) ** 2)", "(abs(X[i] - centroids[k]))"),
    (CLOSEST, "summedFirst", "((X[i] - centroids[k]) ** 2)", "(X[i] - centroids[k]) ** 2"),
    ("compute_centroids", "centroidLost", "range(K)", "np.unique(idx)"),
    ("compute_centroids", "meanOfAll", "axis=0", ""),
    ("compute_centroids", "dividedByAll", "mean(axis=0)", "sum(axis=0) / len(X)"),
    ("kMeansInitCentroids", "rowsRepeated", "False", "True"),
    ("kMeansInitCentroids", "rowPastEnd", "choice(len(X)", "choice(len(X) + 1"),
    ("kMeansInitCentroids", "firstRows", "return X[", "return X[:K] # "),
    ("run_kMeans", "startReused", "None] - c)", "None] - start)"),
    ("pca", "wholeArray", "    U, S", "    X = (X - X.mean()) / X.std()\n    U, S"),
    ("pca", "covarianceNotMean", " / len(X)", ""),
    ("pca", "directionsInRows", "return U,", "return V,"),
    ("pca", "notSorted", f"U, S, V = {SVD}", "S, U = np.linalg.eig(X.T @ X / len(X))"),
    ("pca", "examplesByExamples", "X.T @ X", "X @ X.T"),
    ("projectData", "directionsInRows", "U[:, :K]", "U[:K].T"),
    ("projectData", "oneDirection", ":K", "K - 1"),
    ("recoverData", "directionsInRows", "U[:, :K].T", "U[:K]"),
    ("estimate_gaussian", "deviationReturned", "X.var", "X.std"),
    ("estimate_gaussian", "sampleVariance", "var(", "var(ddof=1, "),
    ("estimate_gaussian", "fullCovariance", "X.var(axis=0)", "np.cov(X.T)"),
    ("multivariateGaussian", "noExponential", "np.exp", ""),
    ("multivariateGaussian", "normaliserPower", "len(mu) / 2", "len(mu) // 2"),
    (THRESHOLD, "nothingFlagged", "np.sum(", "np.count_nonzero(", "(tp + fp)", "int(tp + fp)",
        "R = tp /", "R = int(tp) /"),
    (THRESHOLD, "flagsAbove", "p_val < e", "p_val > e"),
    (THRESHOLD, "accuracyMaximised", "2 * P * R / (P + R)", "np.mean(flag == y_val)"),
    (THRESHOLD, "wrongRatio", "(1, 0), (0, 1)", "(0, 0), (0, 1)"),
    (THRESHOLD, "f1Half", "2 * P", "P"),
    (COFI, "noPenalty", "lam / 2", "0", "lam * ", "0 * "),
    (COFI, "noMask", " * R", ""),
    (COFI, "ratingsNoHalf", "E**2) / 2", "E**2)"),
    (COFI, "ratingsAveraged", "return J", "return J / len(Y)"),
    (COFI, "firstFeatureSpared", "X**2", "X[:, 1:]**2", "T**2", "T[:, 1:]**2"),
    (COFI, "usersFirst", "    X =", "    params = np.roll(params, -num_users * n)\n    X ="),
    (COFI, "unrollOrder", 'ravel(order="C")', 'ravel(order="F")'),
    ("cofi_cost_func", "userBiasLost", " + b", ""),
    ("normalizeRatings", "blanksShifted", " * R", ""),
    ("normalizeRatings", "blanksCounted", "R.sum(axis=1)", "R.shape[1]"),
    ("normalizeRatings", "zeroIsRating", "R.sum", "(Y > 0).sum"),
]  # fmt: skip


def grade(name, edits, **options):
    return check(edited(HEAD, f"def {name}{RIGHT[name]}", edits)[name], **options)


@pytest.mark.parametrize("name, note, edits", [(*case[:2], case[2:]) for case in ACCEPTED])
def test_a_variation_passes(name, note, edits):
    report = grade(name, edits)
    assert report.passed, report
    assert not note or note in [finding.key for finding in report.notes]


@pytest.mark.parametrize("name, key, edits", [(*case[:2], case[2:]) for case in WRONG])
def test_a_mistake_is_named(name, key, edits):
    report = grade(name, edits)
    assert report.status == "failed" and report.problemKeys()[0] == key, report


def test_a_slow_function_is_not_tried_as_everything(monkeypatch):
    monkeypatch.setattr("mlcourse.grader.grading.GUESSING", 0)
    calls = []
    assert check(lambda a, b, c, d: calls.append(1)).status == "unchecked"
    assert len(calls) < 10


def test_the_books_own_task_does_not_settle_for_the_grid():
    assert grade(THRESHOLD, (), strict=True).problemKeys() == ["gridMisses"]
    assert grade(THRESHOLD, (GRID, "p_val"), strict=True).passed


@pytest.mark.parametrize("C, sigma", [(1, 1), (30, 1), (0.1, 1), (1, 0.3), (30, 3), (30, 0.01)])
def test_the_graders_own_machine_agrees_with_libsvm(C, sigma):
    p = catalogue()["dataset3Params"].probes()[1]
    peer = SVC(C=C, gamma=0.5 / sigma**2).fit(p.X, p.y)
    assert validationErrors(p, C, sigma) == sum(peer.predict(p.Xval) != p.yval)


def test_a_threshold_that_flags_its_own_value_is_named():
    def selectThreshold(yval, pval):
        F1 = [2 * yval[pval <= x].sum() / (np.sum(pval <= x) + yval.sum()) for x in pval]
        return pval[np.argmax(F1)], max(F1)

    assert check(selectThreshold, strict=True).problemKeys() == ["flagsEqual"]
    assert check(selectThreshold).passed
