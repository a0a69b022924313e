"""Code from elsewhere (all model-written): what it is checked as, and what is said about it."""

import time

import numpy as np
import pytest

from mlcourse import check
from mlcourse.grader import calling

HEAD = """import numpy as np
from scipy.optimize import minimize
def squash(s): return 1 / (1 + np.exp(-s))
def ridge(X, y, lam):
    L = np.diag([0] + [1] * (X.shape[1] - 1))
    return np.linalg.pinv(X.T @ X + lam * L) @ X.T @ y
def J(X, y, t, lam=0): return (np.sum((X @ t - y) ** 2) + lam * t[1:] @ t[1:]) / (2 * len(y))
def fit(X, y, lam):
    cost = lambda t: np.sum(np.logaddexp(0, X @ t) - y * (X @ t)) + lam * t[1:] @ t[1:] / 2
    return minimize(cost, np.zeros(X.shape[1])).x
"""
LOG_LOSS = "np.mean(np.logaddexp(0, X @ w + b) - y * (X @ w + b))"
HANDED = """gradient_descent(X, y, w, b, cost_fn, grad_fn, alpha, num_iters, lambda_):
    log, path = [], []
    for i in range(num_iters):
        dw, db = grad_fn(X, y, w, b, lambda_)
        w, b = w - alpha * dw, b - alpha * db
        log.append(cost_fn(X, y, w, b, lambda_)); path.append(w)
    return w, b, log, path"""
DESCENT = """gradientDescent(X, y, theta, alpha, num_iters):
    log = np.zeros(num_iters)
    for i in range(num_iters):
        theta = theta - alpha * (X @ theta - y) @ X / y.size
        log[i] = J(X, y, theta)
    return theta, log"""
LOOP = """compute_cost(X, y, w, b):
    m, n = X.shape
    total = 0
    for i in range(m):
        z = 0
        for j in range(n):
            z += w[j] * X[i, j]
        z += b
        total += np.logaddexp(0, z) - y[i] * z
    return total / m"""
LEARNING = """learningCurve(X, y, Xval, yval, lam):
    fits = {i: ridge(X[:i], y[:i], lam) for i in range(1, len(y) + 1)}
    train = [J(X[:i], y[:i], t) for i, t in fits.items()]
    return train, [J(Xval, yval, t) for i, t in fits.items()]"""
VALIDATION = """validationCurve(X, y, Xval, yval):
    lams = [0, 0.5, 2, 8]
    fits = {lam: ridge(X, y, lam) for lam in lams}
    train = [J(X, y, t) for lam, t in fits.items()]
    return lams, train, [J(Xval, yval, t) for lam, t in fits.items()]"""
ALL = """oneVsAll(X, y, num_labels, lam):
    X = np.c_[np.ones(len(X)), X]
    return np.array([fit(X, y == k, lam) for k in range(num_labels)])"""


def checked(source, name=None, **options):
    names = {}
    exec(f"{HEAD}def {source}", names)
    return check(names[source.partition("(")[0]], name, **options)


RIGHT = [
    ("linearGradient", "gradient(theta, X, y): return (X @ theta - y) @ X / y.size"),
    *(
        ("linearGradient", f"compute_gradient(x, y, w, b):\n e = w * x + b - y\n return {pair}")
        for pair in ("np.mean(e * x), e.mean()", "e.mean(), np.mean(e * x)")
    ),
    ("computeCost", "compute_cost(x, y, w, b): return np.mean((w * x + b - y) ** 2) / 2"),
    ("computeCost", "f(x, y, theta0, theta1): return np.mean((theta0 + theta1 * x - y) ** 2) / 2"),
    ("computeCost", "f(x, y, theta): return np.mean((theta[0] + theta[1] * x - y) ** 2) / 2"),
    ("computeCost", "regularized_cost(theta, X, y, lam): return J(X, y, theta, lam)"),
    ("computeCostMulti", "computeCostMulti(X, y, theta): return J(X, y, theta)"),
    ("costFunction", f"compute_cost(X, y, w, b): return {LOG_LOSS}"),
    ("costFunction", f"compute_cost(X, y, w, b, lambda_=1): return {LOG_LOSS}"),
    ("costFunction", f"compute_cost(X, y, w, b, *argv): return {LOG_LOSS}"),
    ("costFunction", f"代价(X, y, w, b): return {LOG_LOSS}"),
    ("costFunction", LOOP),
    (
        "costFunction",
        "propagate(w, b, X, y):\n z = w.T @ X + b; e = squash(z) - y; m = X.shape[1]\n"
        " return {'dw': X @ e.T / m, 'db': e.mean()}, np.mean(np.logaddexp(0, z) - y * z)",
    ),
    ("gradient", "anything(theta_1d, X, y): return (squash(X @ theta_1d) - y) @ X / y.size"),
    (
        "gradient",
        "compute_gradient(X, y, w, b, lambda_=None):\n e = squash(X @ w + b) - y\n"
        " return e.mean(), e @ X / y.size",
    ),
    ("gradientDescent", HANDED),
    ("gradientDescent", HANDED.replace("dw, db =", "db, dw =")),
    (
        "gradientDescent",
        DESCENT.replace("    return", "        i % (num_iters // 100)\n    return"),
    ),
    (
        "gradientDescent",
        "run(X, y, alpha, steps):\n w, b = np.zeros(X.shape[1]), 0\n for _ in range(steps):\n"
        "  e = X @ w + b - y; w, b = w - alpha * e @ X / y.size, b - alpha * e.mean()\n"
        " return w, b",
    ),
    ("sigmoid", "sigmoid(z): return squash(z).reshape(z.shape)"),
    ("predict", "predict(X, w, b): return squash(X @ w + b) >= 0.5"),
    ("linearPrediction", "predict(x, w, b): return np.dot(x, w) + b"),
    ("predictOneVsAll", "predict(all_theta, X): return (X @ all_theta.T).argmax(1) + 1"),
    (
        "mapFeature",
        "mapFeature(X1, X2):\n t = [X1 ** (i - j) * X2**j for i in range(7) for j in range(i + 1)]"
        "\n return np.concatenate(t, axis=1)",
    ),
    (
        "map_feature",
        "map_feature(a, b):\n t = [a ** (i - j) * b**j for i in range(1, 7) for j in range(i + 1)]"
        "\n return np.stack(t, axis=1)",
    ),
    ("computeCost", "cost(X, y, theta): return (X.dot(theta) - y).pow(2).mean() / 2"),
    ("gradientDescent", DESCENT.replace("theta, log", "theta, list(enumerate(log))")),
    (
        "featureNormalize",
        "scale(X):\n Z = X[:, 1:]; mu, sd = Z.mean(0), Z.std(0)\n"
        " return np.c_[X[:, 0], (Z - mu) / sd], mu, sd",
    ),
    ("polyFeatures", "powers(X, p): return np.hstack([X**k for k in range(1, p + 1)])"),
    ("learningCurve", LEARNING),
    ("learningCurve", LEARNING.replace(", lam):", "):\n    lam = 0")),
    ("validationCurve", VALIDATION),
    ("oneVsAll", ALL),
    ("oneVsAll", ALL.replace("y == k", "y == k + 1")),
    ("oneVsAll", ALL.replace("y == k", "y == (k or 10)")),
]
WRONG = [
    (
        "changedArgument",
        "computeCost(X, y, theta):\n y.shape = -1, 1\n return J(X, y[:, 0], theta)",
    ),
    ("noPenalty", f"compute_cost_reg(X, y, w, b, lambda_=1): return {LOG_LOSS}"),
    ("noPenalty", "cost(theta, X, y, lam): return J(X, y, theta)"),
    ("noMean", "computeCost(X, y, theta): return J(X, y, theta), X.T @ (X @ theta - y)"),
    ("noHalf", "gradient(theta, X, y): return 2 * J(X, y, theta), (X @ theta - y) @ X / y.size"),
    ("noHalf", "compute_cost(x, y, w, b): return np.mean((w * x + b - y) ** 2)"),
    (
        "broadcast",
        "compute_cost(X, y, W, b):\n y, A = y.reshape(-1), squash(X @ W.reshape(-1, 1) + b)\n"
        " return -np.sum(y * np.log(A) + (1 - y) * np.log(1 - A)) / len(X)",
    ),
    ("factor", "computeCost(X, y, theta): return 3 * J(X, y, theta)"),
    ("onlyPenalty", "linearRegCostFunction(X, y, theta, lam): return J(X, y, theta, lam**2)"),
    ("penaltyScale", "costReg(theta, X, y, lam): return J(X, y, theta, lam / (2 * y.size))"),
    (
        "costPenalisesIntercept",
        "foo(theta, X, y, lam):\n return J(X, y, theta) + lam * theta @ theta / (2 * y.size)",
    ),
    ("exponentSign", "gradient(theta, X, y): return (squash(-X @ theta) - y) @ X / y.size"),
    ("noSigmoid", "logisticGradient(theta, X, y): return (X @ theta - y) @ X / y.size"),
    (
        "fixedColumns",
        "compute_gradient(X, y, w, b):\n e = np.dot(X, w) + b - y\n"
        " return e.mean(), np.sum(np.dot(e, X)) / y.size",
    ),
    ("lastExampleOnly", LOOP.replace("total +=", "total =")),
    ("firstExampleOnly", LOOP.replace("    return", "        return")),
    ("biasRepeated", LOOP.replace("z += b", "    z += b")),
    ("scoreNotReset", LOOP.replace("        z = 0\n", "").replace("total = 0", "total = z = 0")),
    ("uphill", HANDED.replace("- alpha", "+ alpha")),
    ("historySlotUnset", DESCENT.replace("zeros(num_iters", "zeros(num_iters + 1")),
    ("oneStepOnly", DESCENT.replace("    return", "        return")),
    ("integerTotal", DESCENT.replace("(X @ theta - y) @ X", "((X @ theta - y) @ X).astype(int)")),
    (
        "oneElement",
        DESCENT.replace("- y) @ X", "- y.reshape(-1, 1)).T.dot(X).T")
        .replace("J(X, y, theta)", "theta[0]")
        .replace("theta = theta -", "theta -="),
    ),
    (
        "fixedRows",
        "computeCost(X, y, theta): return np.mean((X @ theta - y.reshape(97, 1)) ** 2) / 2",
    ),
    ("wholeArray", "featureNormalize(X): return (X - np.average(X)) / np.ptp(X)"),
    ("powersFromZero", "polyFeatures(x, p): return np.column_stack([x**k for k in range(p)])"),
    ("errorWithPenalty", LEARNING.replace(", t)", ", t, lam)")),
    ("scoresSubset", LEARNING.replace("J(Xval, yval", "J(Xval[:i], yval[:i]")),
    ("scoresAllRows", LEARNING.replace("J(X[:i], y[:i]", "J(X, y")),
    ("trainsUnpenalised", LEARNING.replace("y[:i], lam", "y[:i], 0 * lam")),
    ("errorWithPenalty", VALIDATION.replace(", t)", ", t, lam)")),
    ("trainsOnHeldOut", VALIDATION.replace("ridge(X, y", "ridge(Xval, yval")),
    ("unusedArgument", ALL.replace("y == k, lam", "y == k, 7")),
    ("inverted", ALL.replace("y == k", "y != k")),
]
OTHER = [
    "softplus(z): return np.logaddexp(0, z)",
    "column_ranges(X): return X.min(axis=0), X.max(axis=0)",
    "predict(model, X): return model.predict(X)",
    "mse(X, y, theta): return np.mean((X @ theta - y) ** 2)",
    "hinge_loss(theta, X, y): return np.maximum(0, 1 - y * (X @ theta)).mean()",
    "centre(X): return X - X.mean(axis=0)",
    "greet(name): return f'Hello, {name}'",
]


@pytest.mark.parametrize("exercise, source", RIGHT)
def test_a_right_function_passes_as_what_it_computes(exercise, source):
    report = checked(source)
    assert (report.status, report.name) == ("passed", exercise), report
    assert f"Checked as `{exercise}`" in str(report)


@pytest.mark.parametrize("key, source", WRONG)
def test_a_bug_is_named(key, source):
    if key == "oneElement" and np.lib.NumpyVersion(np.__version__) < "2.4.0":
        pytest.skip("an older NumPy stores a one-element array in a cell without an error")
    report = checked(source)
    assert report.status == "failed" and report.problemKeys()[0] == key, report


@pytest.mark.parametrize("source", OTHER)
def test_what_fits_nothing_is_not_checked(source):
    report = checked(source)
    assert not report.passed
    assert "not checked" in str(report) and "not right" not in str(report)


@pytest.mark.parametrize(
    "source",
    [
        "sigmoid(z): return answer",
        "predict(X, w, b):\n score = None\n score += None\n return score",
        "compute_cost(x, y, w, b):\n m = x.shape[0]\n total_cost = 0\n return total_cost",
    ],
)
def test_a_courses_template_is_not_written_yet(source):
    assert checked(source).status == "blank"


def test_a_name_that_is_given_is_held_to():
    linear = "f(theta, X, y): return (X @ theta - y) @ X / y.size"
    assert checked(linear, "gradient").name == "linearGradient"
    assert checked(linear, "gradient", strict=True).problemKeys() == ["noSigmoid"]
    assert checked("f(theta, X): return X @ theta", "predict").problemKeys() == ["scoresReturned"]


def test_a_wrong_helper_takes_the_blame():
    report = checked(
        "costFunction(theta, X, y):\n h = sigmoid(X @ theta)\n"
        " return -np.mean(y * np.log(h) + (1 - y) * np.log(1 - h))\n"
        "def sigmoid(z): return squash(-z)"
    )
    assert report.status == "waiting" and report.problemKeys() == ["helperWrong", "exponentSign"]


def test_slow_is_not_endless(monkeypatch):
    monkeypatch.setattr(calling, "PATIENCE", 0.01)
    assert check(lambda z: time.sleep(0.02) or 1 / (1 + 2.718281828**-z), "sigmoid").passed
    assert checked("sigmoid(z):\n while True: z = z").problemKeys() == ["endless"]


def test_a_function_that_plots_leaves_no_figure(plt):
    before = plt.show
    source = DESCENT.replace(
        "    return", "    import matplotlib.pyplot as p; p.plot(log); p.show()\n    return"
    )
    assert checked(source).passed
    assert plt.get_fignums() == [] and plt.show is before
