"""Solutions in learners' styles (all model-written), each with the findings it must get.

A case is one of the right solutions below with a piece of its text replaced.
"""

import pytest
from edits import edited

from mlcourse import check

HEAD = "import math\nimport numpy as np\ndef g(z): return 1 / (1 + np.exp(-z))\n"
RIGHT = {
    "featureNormalize": """def f(X):
    mu = X.mean(axis=0)
    sigma = X.std(axis=0, ddof=1)
    Z = (X - mu) / sigma
    return Z, mu, sigma""",
    "computeCost": """def f(X, y, theta):
    m = len(y)
    e = X @ theta - y
    return np.sum(e ** 2) / (2 * m)""",
    "gradientDescent": """def f(X, y, theta, alpha, num_iters, lam):
    m, log = len(y), []
    mask = np.arange(len(theta)) > 0
    def d(t): return (X.T @ (X @ t - y) + lam * mask * t) / m
    for i in range(num_iters):
        theta = theta - alpha * d(theta)
        log.append((np.sum((X @ theta - y) ** 2) + lam * np.sum(theta[1:] ** 2)) / (2 * m))
    return theta, log""",
    "normalEqn": """def f(X, y, lam):
    L = np.eye(X.shape[1]); L[0, 0] = 0
    return np.linalg.pinv(X.T @ X + lam * L) @ X.T @ y""",
    "sigmoid": "def f(z):\n    return 1 / (1 + np.exp(-z))",
    "costFunction": """def f(theta, X, y):
    m, h = len(y), g(X @ theta)
    J = -np.sum(y * np.log(h) + (1 - y) * np.log(1 - h)) / m
    grad = X.T @ (h - y) / m
    return J, grad""",
    "costFunctionReg": """def f(theta, X, y, lambda_):
    m, h = len(y), g(X @ theta)
    t = theta.copy(); t[0] = 0
    J = -np.mean(y * np.log(h) + (1 - y) * np.log(1 - h)) + lambda_ / (2 * m) * np.sum(t ** 2)
    grad = X.T @ (h - y) / m + lambda_ / m * t
    return J, grad""",
    "mapFeature": """def f(x1, x2, degree):
    out = [np.ones(len(x1))]
    for i in range(1, degree + 1):
        for j in range(i + 1):
            out.append(x1 ** (i - j) * x2 ** j)
    return np.stack(out, axis=1)""",
    "predict": "def f(theta, X):\n    return g(X @ theta) >= 0.5",
}
STEP = "theta = theta - alpha * d(theta)"
WRONG = {
    "featureNormalize": [
        ("wholeArray", "axis=0)", ")", "axis=0, ", ""),
        ("rowWise", "axis=0", "axis=1, keepdims=True"),
        ("truncated", "Z = (", "Z = X.copy(); Z[:] = ("),
        ("unchanged", "return Z", "return X"),
        ("variance", "X.std", "X.var"),
        ("brackets", "(X - mu)", "X - mu"),
        ("notScaled", " / sigma", ""),
        ("changedArgument", "    return", "    X[:] = Z\n    return"),
        ("swapped", "Z, mu, sigma", "Z, sigma, mu"),
    ],
    "computeCost": [
        ("broadcast", "X @ theta - y", "np.ravel(X @ theta) - y.reshape(-1, 1)"),
        ("fixedColumns differs", "X @ theta", "theta[0] + theta[1] * X[:, 1]"),
        ("fixedRows differs", "len(y)", "97"),
        ("timesM", "(2 * m)", "2 * m"),
        ("elementwise", "X @ theta", "X * theta"),
        ("shapes raised", "X @ theta", "X.T @ theta.T.T.ravel()[:, None].T"),
        ("zeros", "np.sum(e ** 2) / (2 * m)", "1 // (2 * m) * np.sum(e ** 2)"),
        ("noHalf", "(2 * m)", "m"),
        ("noMean", "(2 * m)", "2"),
        ("squaredSum", "(e ** 2)", "(e) ** 2"),
        ("errorNotSquared", " ** 2", ""),
        ("caret raised", "**", "^"),
        ("exampleSkipped", "e ** 2", "[e[i] ** 2 for i in range(1, m)]"),
        ("wantNumber", "np.sum", ""),
        ("noReturn", "return", "J ="),
        ("notNumbers", "return np.sum(e ** 2) / (2 * m)", "return 'J = %f' % (e @ e)"),
        ("readsGlobal differs", "    m = len(y)\n", "", "def f", "m = 47\ndef f"),
        ("undefined raised", "    m = len(y)\n", ""),
    ],
    "gradientDescent": [
        ("sequential", STEP, "for j in range(len(theta)): theta[j] -= alpha * d(theta)[j]"),
        ("stepCount", "range(num_iters)", "range(1, num_iters)"),
        ("fixedColumns differs", STEP, "theta = theta - alpha * d(theta) * (np.cumsum(mask) < 2)"),
        ("wrongColumn", "alpha * d(theta)", "alpha * d(theta)[0]"),
        ("interceptTwice", "alpha * d(theta)", "alpha * d(theta) * (2 - mask)"),
        ("noMean", "* t) / m", "* t)"),
        ("uphill", "theta - alpha", "theta + alpha"),
        ("staleError", "    for", "    s = d(theta)\n    for", "alpha * d(theta)", "alpha * s"),
        ("penaltySign", "+ lam * mask", "- lam * mask"),
        ("gradPenalisesIntercept", "mask * t", "t"),
        ("historyNoPenalty", " + lam * np.sum(theta[1:] ** 2)", ""),
        ("ignoresStart", "    mask", "    theta = np.zeros(len(theta))\n    mask"),
        ("endless", "for i in range(num_iters)", "while num_iters"),
    ],
    "normalEqn": [
        ("reciprocal", "np.linalg.pinv", "1 / "),
        ("fixedRows raised", "@ y", "@ y.reshape(47, 1)"),
        ("onesForgotten", "np.linalg.pinv(X.T @ X + lam * L) @ X.T @ y",
         "np.linalg.pinv(X[:, 1:]) @ y"),
        ("productOrder raised", "np.linalg.pinv(X.T @ X + lam * L) @ X.T",
         "X.T @ np.linalg.pinv(X.T @ X + lam * L)"),
        ("penalisesIntercept", "L[0, 0] = 0", "pass"),
        ("noPenalty", " + lam * L", ""),
    ],
    "sigmoid": [
        ("scalarOnly raised", "np.exp", "math.exp"),
        ("denominator", "(1 + np.exp(-z))", "1 + np.exp(-z)"),
        ("exponentSign", "-z", "z"),
        ("flattened", "-z", "-np.reshape(z, (-1, 1))"),
        ("truncated", "return 1 / (1 + np.exp(-z))",
         "out = np.zeros_like(z); out[...] = g(z); return out"),
        ("ambiguous raised", "return", "if z < 0: return g(z)\n    return"),
    ],
    "costFunction": [
        ("broadcast", "g(X @ theta)", "g(X @ theta).reshape(-1, 1)",
         "    J", "    y = y.ravel()\n    J"),
        ("fixedColumns shape", "(h - y) / m", "(h - y) / m; grad = np.resize(grad, 3)"),
        ("logBase", "np.log", "np.log10"),
        ("noSigmoid", "(h - y)", "(X @ theta - y)"),
        ("noMean", "(h - y) / m", "(h - y)"),
        ("sign", "-np.sum", "np.sum"),
        ("labelsSwapped", "log(h)", "log(1-h)", "log(1 - h)", "log(h)"),
        ("termSign", "+ (1 - y)", "- (1 - y)"),
        ("squaredError", "J = -", "J = np.mean((h - y) ** 2) / 2 # "),
        ("logBase noMean", "np.log", "np.log10", "(h - y) / m", "(h - y)"),
    ],
    "costFunctionReg": [
        ("costPenalisesIntercept", "(t ** 2)", "(theta ** 2)"),
        ("costPenalisesIntercept", "np.sum(t ** 2)", "(theta[0] + t @ t)"),
        ("penaltyScale", "(2 * m)", "(2 * m) / m"),
        ("penaltyScale", "(2 * m)", "2 * m"),
        ("penaltyScale", "lambda_ / m * t", "lambda_ * t"),
        ("penaltyShape raised", "m * t", "m * theta[1:]"),
        ("penaltySummed", "m * t", "m * t.sum()"),
        ("zeroOutput", "J, grad", "J, np.zeros(len(t))"),
        ("changedArgument", "theta.copy()", "theta"),
        ("zeroedTheta changedArgument", "    m, h", "    theta[0] = 0\n    m, h"),
        ("octaveIndex", "t[0]", "t[1]"),
        ("notSquared", "np.sum(t ** 2)", "np.linalg.norm(t)"),
        ("interceptGradientZero", "    return J", "    grad[0] = 0\n    return J"),
        ("noLambda", "lambda_ / m", "1 / m"),
        ("noPenalty", " + lambda_ / m * t", ""),
        ("penaltyHalf", "(2 * m)", "m"),
        ("gradientHalf", "lambda_ / m", "lambda_ / (2 * m)"),
        ("gradPenalisesIntercept", "m * t", "m * theta"),
        ("costPenalisesIntercept penaltyScale", "(t ** 2)", "(theta ** 2)", "/ m * t", "* t"),
        ("costPenalisesIntercept differs", "(t ** 2)", "(theta ** 2)", "m * t", "m * t ** 3"),
        ("signature", ", lambda_)", ")"),
    ],
    "mapFeature": [
        ("loopBounds", "degree + 1", "degree"),
        ("loopBounds", "range(i + 1)", "range(i)"),
        ("onesMissing", "[np.ones(len(x1))]", "[]"),
        ("onesDoubled", "range(1, ", "range("),
        ("fullGrid", "[np.ones(len(x1))]", "[]", "range(1, ", "range(", "(i + 1)", "(degree + 1)",
         "(i - j)", "i"),
        ("changedArgument", "x1, x2, degree):",
         "df, degree):\n    x1, x2 = df.values.T; df['F'] = 1"),
    ],
    "predict": [
        ("ties", ">=", ">"),
        ("ties", "g(X @ theta) >= 0.5", "np.round(g(X @ theta))"),
        ("rawScore", "g(X @ theta)", "X @ theta"),
        ("probabilities", " >= 0.5", ""),
        ("inverted", ">=", "<"),
        ("zeros", "0.5", "5"),
        ("wholeTheta", "X @ theta", "X.sum(axis=1) * theta.sum()"),
        ("differs", "0.5", "0.51"),
    ],
}  # fmt: skip
# Each passes, with at least this note.
ACCEPTED = {
    "featureNormalize": [
        ("constantColumn",),
        ("ddofZero", ", ddof=1", ""),
        ("", "Z, mu, sigma", "Z"),
        ("", "Z, mu, sigma", "Z, list(mu), sigma[None]"),
        ("", "f(X)", "f(X, y)", "Z, mu, sigma", "Z, y / y.max(), mu, sigma"),
        ("rangeScaling", "X.std(axis=0, ddof=1)", "X.max(0) - X.min(0)"),
        ("frames", "axis=0)", ")", "axis=0, ddof=1", "", "X", "data"),
    ],
    "computeCost": [
        ("", "X, y, theta", "theta, X, y"),
        ("", "f(X, y, theta):", "f(p, q, r):\n    y, theta, X = p, q, r"),
        ("", "f(X, y, theta):", "f(*args):\n    X, y, theta = args"),
        ("", "theta):\n    m = len(y)", "theta, m):"),
        ("", "np.sum(e ** 2)", "np.linalg.norm(e) ** 2"),
        ("columns", "np.sum(e ** 2)", "(e.T @ e)[0, 0]"),
        ("silentBroadcast", "- y", "- y.reshape(-1, 1)"),
        ("matrices", "X @ theta", "X * theta.T", "e ** 2", "np.power(e, 2)"),
        ("transposed", "X @ theta", "theta.T @ X"),
        ("separateBias", "X, y, theta", "X, y, w, b", "X @ theta", "X @ w + b"),
    ],
    "gradientDescent": [
        ("changesStart", "theta = theta -", "theta -="),
        ("integerStart", "theta = theta -", "theta -="),
        ("", "theta, log", "theta"),
        ("", "theta, log", "np.array(log)[:, None], theta"),
        ("", f"        {STEP}\n", "", "    return theta", f"        {STEP}\n    return theta"),
        ("", "alpha, num_iters, lam", "alpha=0.01, num_iters=1500, lam=0"),
        ("", "theta, alpha, num_iters, lam):", "alpha, lam, num_iters):\n    theta = 0.0 * X[0]"),
        ("", "log.append", "if i % 100 == 0: log.append"),
        ("", STEP, f"{STEP}\n        if i % (num_iters // 10) == 0: print(i)"),
    ],
    "normalEqn": [
        ("singular", "pinv", "inv"),
        ("columnResult", "@ y", "@ y.reshape(-1, 1)"),
        ("", "y, lam):", "y):\n    return np.linalg.lstsq(X, y)[0]"),
        ("noOnes", "lam):", "lam):\n    X = np.c_[np.ones(len(X)), X]"),
    ],
    "sigmoid": [
        ("overflow",),
        ("lists",),
        ("", "1 / (1 + np.exp(-z))", "(1 + np.tanh(np.atleast_1d(z) / 2)) / 2"),
        ("", "np.exp(-z))", "math.e ** -np.array(z, float))", "return ", "return (", "float))",
         "float))).tolist()"),
        ("", "def f(z):", "from scipy.special import expit as f\ndef unused(z):"),
        ("", "def f", "@np.vectorize\ndef f", "np.exp(-z))\n", "math.exp(-z))\n"),
    ],
    "costFunction": [
        ("saturates",),
        ("partUnchecked", "J, grad", "J"),
        ("", "y):", "y, return_grad=False):", "J, grad", "(J, grad) if return_grad else J"),
        ("", "log(h)", "log(h + 1e-5)", "1 - h)", "1 - h + 1e-5)"),
        ("", "theta, X, y", "X, y, theta", "J, grad", "[np.array([[J]]), grad[:, None]]"),
        ("separateBias", "theta, X, y", "X, y, w, b", "X @ theta", "X @ w + b", "J, grad",
         "J, np.mean(h - y), grad"),
    ],
    "costFunctionReg": [
        *(("", "lambda_", name) for name in ["Lambda", "lmd", "l", "xlambda", "learningRate", "q"]),
        ("", "np.sum(t ** 2)", "(theta @ theta - theta[0] ** 2)"),
        ("", "theta, X, y, lambda_", "X, y, theta, *, lambda_=1"),
    ],
    "mapFeature": [
        ("singlePoint",),
        ("integerOverflow",),
        ("otherOrder", "(i - j) * x2 ** j", "j * x2 ** (i - j)"),
        ("", ", degree):", "):\n    degree = 6"),
        ("", "x1, x2, degree):", "X, degree=6):\n    x1, x2 = X.T"),
        ("", "return np.stack(out, axis=1)", "import pandas; return pandas.DataFrame(out).T"),
    ],
    "predict": [
        ("", "g(X @ theta) >= 0.5", "[1 if s >= 0 else 0 for s in X @ theta]"),
        ("", "theta, X", "X, theta, threshold=0.5", ">= 0.5", ">= threshold"),
        ("columnResult", ">= 0.5", "[:, None] >= 0.5"),
    ],
}  # fmt: skip


def grade(name, edits):
    return check(edited(HEAD, RIGHT[name] + "\n", edits)["f"], name)


def cases(table):
    return [
        pytest.param(name, keys, edits, id=f"{name}-{keys}")
        for name in table
        for keys, *edits in table[name]
    ]


@pytest.mark.parametrize("name, keys, edits", cases(WRONG))
def test_a_mistake_gets_its_own_diagnosis_and_no_other(name, keys, edits):
    report = grade(name, edits)
    assert report.status == "failed"
    assert report.problemKeys() == keys.split()


@pytest.mark.parametrize("name, note, edits", cases(ACCEPTED))
def test_a_variation_passes(name, note, edits):
    report = grade(name, edits)
    assert report.passed, report.problems
    assert not note or note in [finding.key for finding in report.notes]
