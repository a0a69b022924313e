"""Networks in learners' styles (all model-written). A case replaces pieces of a right solution."""

import pytest
from edits import edited

from mlcourse import check

HEAD = """import numpy as np
def g(z): return 1 / (1 + np.exp(-z))
def dg(z): return g(z) * (1 - g(z))
def ones(A): return np.c_[np.ones(len(A)), A]
"""
SIZES = "n, hidden_size, num_labels, "
RIGHT = {
    "nnCostFunction": f"""(params, {SIZES}X, y, learning_rate):
    cut, m = hidden_size * (n + 1), len(y)
    T1 = params[:cut].reshape(hidden_size, n + 1, order="C")
    T2 = params[cut:].reshape(num_labels, hidden_size + 1, order="C")
    Y = np.eye(num_labels)[y]
    A1 = ones(X); Z = A1 @ T1.T; A2 = ones(g(Z)); H = g(A2 @ T2.T)
    R1, R2 = T1.copy(), T2.copy(); R1[:, 0] = R2[:, 0] = 0
    J = -np.sum(Y * np.log(H) + (1 - Y) * np.log(1 - H)) / m
    J += learning_rate / (2 * m) * (np.sum(R1**2) + np.sum(R2**2))
    D3 = H - Y
    D2 = D3 @ T2[:, 1:] * dg(Z)
    G1, G2 = (D2.T @ A1 + learning_rate * R1) / m, (D3.T @ A2 + learning_rate * R2) / m
    return J, np.append(G1.ravel(order="C"), G2.ravel(order="C"))""",
    "predict": "(Theta1, Theta2, X):\n"
    "    return (ones(g(ones(X) @ Theta1.T)) @ Theta2.T).argmax(axis=1)",
    "sigmoidGradient": "(z):\n    return g(z) * (1 - g(z))",
    "randInitializeWeights": """(L_in, L_out):
    eps = (6 / (L_in + L_out)) ** (1 / 2)
    return np.random.default_rng(0).random((L_out, L_in + 1)) * 2 * eps - eps""",
    "my_dense": "(a_in, W, b, g):\n    return g(a_in @ W + b)",
    "my_softmax": "(z):\n    return np.exp(z) / np.sum(np.exp(z))",
}
GRADIENT = 'np.append(G1.ravel(order="C"), G2.ravel(order="C"))'
TYPED = (SIZES, "", "    cut", "    n, hidden_size, num_labels = 400, 25, 10\n    cut")
ACCEPTED = [
    ("nnCostFunction", ""),
    ("nnCostFunction", "byColumns", '"C"', '"F"'),
    ("nnCostFunction", "byColumns", GRADIENT, "G1, G2", '"C"', '"F"'),
    ("nnCostFunction", "labelsFromOne", "[y]", "[y.ravel() - 1]"),
    ("nnCostFunction", "oneHotLabels", "np.eye(num_labels)[y]", "y"),
    ("nnCostFunction", "withOnes", "ones(X)", "X"),
    ("nnCostFunction", "partUnchecked", f", {GRADIENT}", ""),
    ("nnCostFunction", "", "return J, ", "return "),
    ("nnCostFunction", "", GRADIENT, "G1, G2", "return", "return 1.0, 0 * G1, 0 * G2,"),
    ("nnCostFunction", "typedSizes", *TYPED),
    ("nnCostFunction", "typedSizes", *TYPED, "len(y)", "5000"),
    (
        "nnCostFunction",
        "",
        "params, " + SIZES,
        "T1, T2, ",
        "    cut, m = hidden_size * (n + 1), len(y)",
        "    m, num_labels = len(y), len(T2)",
        "    T1 = p",
        "    # ",
        "    T2 = p",
        "    # ",
    ),
    ("predict", ""),
    ("predict", "labelsFromOne", "axis=1)", "axis=1)[:, None] + 1"),
    ("predict", "withOnes", "ones(X)", "X"),
    (
        "predict",
        "oneExample",
        "Theta1, Theta2, X):",
        "row, Thetas):\n    (Theta1, Theta2), X = Thetas, [list(row)]",
        "ones(X)",
        "np.array(X, float).reshape(1, len(row))",
    ),
    ("sigmoidGradient", ""),
    ("randInitializeWeights", ""),
    ("randInitializeWeights", "weightsTransposed", "(L_out, L_in + 1)", "(L_in + 1, L_out)"),
    ("my_dense", ""),
    (
        "my_dense",
        "oneExample",
        "g(a_in @ W + b)",
        "np.array([g(W[:, j] @ a_in + b[j]) for j in range(len(b))])",
    ),
    ("my_softmax", "softmaxOverflow"),
]
WRONG = [
    ("nnCostFunction", "noPenalty", " + learning_rate * R1", "", " + learning_rate * R2", ""),
    (
        "nnCostFunction",
        "changedArgument",
        ".copy()",
        "",
        "    D3",
        "    T1 = T2 = np.c_[R2]\n    D3",
    ),
    ("nnCostFunction", "biasPenalised", "R1**2", "T1**2", "R2**2", "T2**2"),
    ("nnCostFunction", "paddedWithOne", "    D3 =", "    R1[:, 0] = R2[:, 0] = 1\n    D3 ="),
    (
        "nnCostFunction",
        "missingClass",
        "np.eye(num_labels)[y]",
        "1.0 * (y[:, None] == np.unique(y))",
    ),
    ("nnCostFunction", "noLabels", "H - Y", "H * (1 - H)"),
    ("nnCostFunction", "unrollOrder", 'ravel(order="C")', 'ravel(order="F")'),
    ("nnCostFunction", "halfTheLoss", " + (1 - Y) * np.log(1 - H)", ""),
    ("nnCostFunction", "slopeOfActivation", "dg(Z)", "dg(g(Z))"),
    ("nnCostFunction", "outputSlope", "H - Y", "(H - Y) * H * (1 - H)"),
    ("nnCostFunction", "meanOverOutputs", "-np.sum", "-m * np.mean"),
    ("nnCostFunction", "penaltyHalf", "(2 * m)", "m"),
    ("nnCostFunction", "oneLayerPenalised", " + np.sum(R2**2)", ""),
    ("nnCostFunction", "noMean", "R1) / m", "R1)", "R2) / m", "R2)"),
    ("nnCostFunction", "biasPenalised", *TYPED, "R1**2", "T1**2", "R2**2", "T2**2"),
    ("nnCostFunction", "exampleSkipped", "    Y =", "    X, y = X[1:], y[1:]\n    Y ="),
    ("predict", "hiddenOnes", "ones(g(", "(g("),
    ("predict", "onesLast", "ones(X)", "np.c_[X, np.ones(len(X))]"),
    ("predict", "noActivation", "(g(", "(("),
    ("predict", "wrongAxis", "axis=1", "axis=0"),
    ("sigmoidGradient", "onActivation", "g(z) * (1 - g(z))", "z * (1 - z)"),
    ("randInitializeWeights", "tooSmall", "(1 / 2)", "1 / 4"),
    ("randInitializeWeights", "noRandom", "2 * eps - eps", "0"),
    ("randInitializeWeights", "onlyPositive", " - eps", ""),
    ("randInitializeWeights", "noBiasColumn", "L_in + 1", "L_in"),
    ("my_dense", "noActivation", "g(a", "(a"),
    ("my_softmax", "sumInExponent", "np.sum(np.exp(z))", "np.exp(np.sum(z))"),
]


def grade(name, edits):
    return check(edited(HEAD, f"def {name}{RIGHT[name]}", edits)[name])


@pytest.mark.parametrize("name, note, edits", [(*case[:2], case[2:]) for case in ACCEPTED])
def test_a_variation_passes(name, note, edits):
    report = grade(name, edits)
    assert report.passed, report
    assert not note or note in [finding.key for finding in report.notes]


@pytest.mark.parametrize("name, key, edits", [(*case[:2], case[2:]) for case in WRONG])
def test_a_mistake_is_named(name, key, edits):
    report = grade(name, edits)
    assert report.status == "failed" and report.problemKeys()[0] == key, report
