"""The book's tasks, checked strictly. A case is a solution with a piece of its text replaced."""

import pytest

import mlcourse as ml
from mlcourse.book import contents
from mlcourse.book.progress import tasks
from mlcourse.book.translations import cellTexts, prose

pytestmark = pytest.mark.usefixtures("plt")


def solved(page):
    names = {}
    for cell, text in cellTexts(page).items():
        if cell in ("setup", "train") or cell.endswith("-solution"):
            exec(text, names)
    ml.useLanguage("en")
    return names


def verdict(prefix, task, *edits, blank=None):
    page = next(page for page in contents.worksheets() if f"/{prefix}" in page)
    names, cells = solved(page), cellTexts(page)
    source = cells[f"{task}-solution"]
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old is None or old in source
        source = new if old is None else source.replace(old, new)
    exec(source, names)
    if blank:
        exec(cells[f"{blank}-start"], names)
    return ml.check(names[task], tasks(page)[task], strict=True)


@pytest.mark.parametrize("page", contents.worksheets())
def test_solutions_pass_and_starters_do_not(page):
    names, cells = solved(page), cellTexts(page)
    for task, exercise in tasks(page).items():
        assert "strict=True" in cells[f"{task}-check"]
        assert "<details>" in prose(page)[f"{task}-task"]
        exec(cells[f"{task}-start"], names)
        report, blank = (
            ml.check(names[task], exercise, strict=True),
            "NotImpl" in cells[f"{task}-start"],
        )
        assert report.status == ("blank" if blank else "failed")
        assert blank or report.problemKeys()[0] not in ("differs", "raised", "signature")
        exec(cells[f"{task}-solution"], names)
        assert ml.check(names[task], exercise, strict=True).passed
    assert len(tasks(page)) >= 3


APPEND = "        J_history.append(computeCost(X, y, theta))\n"
WRONG = [
    (
        "wantFlat",
        "01",
        "differences",
        "predicted - actual.ravel()",
        "(predicted - actual.ravel())[:, None]",
    ),
    ("wantArray", "01", "addIntercept", "data])", "data]).tolist()"),
    ("noReturn", "02", "positiveRows", "return", "rows ="),
    ("shapes", "03", "computeCost", "X @ theta", "theta @ X"),
    ("onesAgain", "03", "computeCost", "X @ theta", "ml.addIntercept(X) @ theta"),
    ("signature", "03", "computeCost", "X, y, theta", "theta, X, y"),
    ("wantNumber", "03", "computeCost", "error @ error", "np.array([error @ error])"),
    ("leftRaise", "03", "computeCost", "return", "raise NotImplementedError\n    return"),
    ("historyEmpty", "03", "gradientDescent", APPEND, ""),
    ("historyLastOnly", "03", "gradientDescent", APPEND, APPEND[4:]),
    (
        "historyBefore",
        "03",
        "gradientDescent",
        APPEND,
        "",
        "        theta =",
        APPEND + "        theta =",
    ),
    ("absent", "03", "gradientDescent", "theta, J_history", "theta"),
    ("swapped", "03", "gradientDescent", "theta, J_history", "J_history, theta"),
    ("absent", "03", "linearRegCostFunction", "return J,", "return J #"),
    ("absent", "04", "featureNormalize", "sigma, mu, sigma", "sigma"),
    ("rangeScaling", "04", "featureNormalize", "X.std(axis=0, ddof=1)", "np.ptp(X, axis=0)"),
    ("tooMany", "05", "normalEqn", "y)[0]", "y)"),
    ("noPenalty", "05", "normalEqn", "lam *", "0 *"),
    ("signature", "05", "normalEqn", "y, lam", "y", "lam *", "0 *"),
    ("absent", "06", "costFunction", "return J,", "return J #"),
    ("oneSided", "07", "numericalGradient", "cost(point - s)) / 2e-6", "cost(point)) / 1e-6"),
    ("noAbsolute", "07", "slopeError", "abs", ""),
    ("differs", "08", "mapFeature", "(terms)", "(terms[::-1])"),
    ("labelsPlusOne", "11", "predictOneVsAll", "axis=1)", "axis=1) + 1"),
    ("noAbsolute", "12", "newtonError", "abs", ""),
    ("otherTie", "13", "cheapestThreshold", "np.sort(probability)", "np.sort(probability)[::-1]"),
    (
        "wholeTable",
        "16",
        "softmax",
        "E.sum(axis=1, keepdims=True)",
        "E.sum()",
        "axis=1, keepdims=True",
        "",
    ),
    ("softmaxOverflow", "16", "softmax", " - Z.max(axis=1, keepdims=True)", ""),
    ("zeroOutput", "ex4", "nnCostFunction", "np.append(grad1, grad2)", "0 * nn_params"),
    ("labelsShifted", "ex4", "nnCostFunction", "[y]", "[y - 1]"),
    ("needsNumpy", "ex1", "warmUpExercise", "np.", ""),
    ("oneEntry", "ex5", "learningCurve", "    return", "        return"),
    ("allOnes", "ex1", "warmUpExercise", "eye(5)", "ones((5, 5))"),
    ("noReturn", "ex1", "warmUpExercise", "return", ""),
    ("pointsJoined", "ex1", "plotData", ', "x"', ""),
    ("axesSwapped", "ex1", "plotData", "plot(x, y", "plot(y, x"),
    ("showsFigure", "ex1", "plotData", '"x")', '"x"); plt.show()'),
    ("oneStyle", "ex2", "plotData", None, "def plotData(X, y): plt.scatter(*X.T)"),
    ("oneClassOnly", "ex2", "plotData", "plt.plot(X[y == 0", "dict(X=X[y == 0, 0]) # "),
    ("subsetSize", "ex5", "learningCurve", "range(1, len(y) + 1)", "range(len(y))"),
    ("errorWithPenalty", "ex5", "learningCurve", "theta, 0)", "theta, lam)"),
    (
        "swapped",
        "ex5",
        "learningCurve",
        "return error_train, error_val",
        "return error_val, error_train",
    ),
]
RIGHT = [
    ("04", "featureNormalize", ", ddof=1", ""),
    ("ex1", "plotData", 'plot(x, y, "x")', "figure(); plt.scatter(x, y)"),
    ("ex1", "computeCostMulti", None, "computeCostMulti = computeCost"),
    ("ex2", "plotData", None, "def plotData(X, y): plt.scatter(*X.T, c=y)"),
    ("ex2", "mapFeature", "(i - j) * x2**j", "j * x2 ** (i - j)"),
    (
        "03",
        "stepsToReach",
        None,
        """def stepsToReach(X, y, alpha, target):
    theta, costs = np.zeros(X.shape[1]), []
    for step in range(5000):
        h = X @ theta
        error = h - y
        grad = X.T @ error / len(y)
        theta = theta - alpha * grad
        J = computeCost(X, y, theta)
        costs.append(J)
    return next(k for k, J in enumerate(costs, 1) if J <= target)""",
    ),
]


@pytest.mark.parametrize("key, page, task, edits", [(*case[:3], case[3:]) for case in WRONG])
def test_what_the_task_does_not_ask_for_fails(key, page, task, edits):
    report = verdict(page, task, *edits)
    assert report.status == "failed" and report.problemKeys()[0] == key, report


@pytest.mark.parametrize("page, task, edits", [(*case[:2], case[2:]) for case in RIGHT])
def test_another_right_answer_passes(page, task, edits):
    assert verdict(page, task, *edits).passed


def test_the_output_that_is_really_missing_is_named():
    report = verdict("ex5", "validationCurve", "return lambda_vec,", "return")
    assert report.problems == [("absent", {"output": "lams"}, None)]


def test_a_mistake_in_both_outputs_is_said_of_both():
    text = str(verdict("ex5", "learningCurve", "theta, 0)", "theta, lam)"))
    assert "training error includes" in text and "validation error includes" in text


BORROWED = [
    (page, task) for page in contents.worksheets() for task in tasks(page) if task in ml.__all__
]


@pytest.mark.parametrize("page, task", BORROWED)
def test_the_packages_own_function_is_no_answer(page, task):
    source = f"from mlcourse import {task} as theirs\ndef {task}(*args): return theirs(*args)"
    assert verdict(page.split("/")[1], task, None, source).problemKeys() == ["borrowed"]


@pytest.mark.parametrize(
    "page, task, helper, key",
    [
        ("03", "gradientDescent", "computeCost", "helperBlank"),
        ("03", "stepsToReach", "computeCost", "helperBlank"),
        ("05", "normalEqn", "penaltyMatrix", "helperWrong"),
        ("06", "costFunction", "sigmoid", "helperBlank"),
        ("ex2", "costFunctionReg", "sigmoid", "helperBlank"),
        ("ex5", "learningCurve", "linearRegCostFunction", "helperBlank"),
    ],
)
def test_the_function_that_is_really_blank_or_wrong_is_blamed(page, task, helper, key):
    report = verdict(page, task, blank=helper)
    assert report.status == "waiting" and report.problems[0] == (key, {"name": helper}, None)
