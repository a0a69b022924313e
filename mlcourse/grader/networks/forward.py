"""A network's predictions, and the Specialization's dense layer and softmax."""

from typing import Any

import numpy as np

from mlcourse.core.arrays import Array
from mlcourse.grader.conventions import Layout
from mlcourse.grader.exercise import Exercise, Mistakes
from mlcourse.grader.networks.conventions import Networks
from mlcourse.grader.networks.references import COURSE_SIZES, Pass, problem, weights
from mlcourse.grader.probes import Probe, changed
from mlcourse.grader.regression.conventions import row
from mlcourse.grader.regression.references import addIntercept, sigmoid

CLASSES = 4


def varied(rng: np.random.Generator, m: int, n: int, k: int) -> dict[str, Any]:
    """A network whose answer depends on the row, and not on its biases alone."""
    found = problem(rng, m, (n + 1, n + 4, CLASSES), np.zeros(m, int))
    found["Theta2"] *= 3
    found["Theta2"][:, 0] = -(found["Theta2"][:, 1:].sum(axis=1) / 2).round(2)
    return found


def labels(p: Probe) -> Array:
    """The right answer, from 0."""
    return Pass(p).H.argmax(axis=1)


def eitherBase(*forms: Any) -> list[Any]:
    """Some mistakes, with labels from 0 and from 1."""
    return [lambda p, form=form, k=k: form(p) + k for form in forms for k in (0, 1)]


def onesLast(p: Probe, first: bool, second: bool) -> Array:
    """The answer if the ones go last, in either layer."""
    Theta1 = np.roll(p.Theta1, 1, axis=1) if first else p.Theta1
    Theta2 = np.roll(p.Theta2, 1, axis=1) if second else p.Theta2
    return labels(changed(p, Theta1=Theta1, Theta2=Theta2))


PREDICTIONS: Mistakes = {
    "labelsPlusOne": lambda p: labels(p) + 1,
    "onesLast": eitherBase(
        lambda p: onesLast(p, first=True, second=True),
        lambda p: onesLast(p, first=True, second=False),
        lambda p: onesLast(p, first=False, second=True),
    ),
    "noBiases": eitherBase(
        lambda p: labels(changed(p, Theta1=weights(p)[0])),
        lambda p: labels(changed(p, Theta2=weights(p)[1])),
        lambda p: labels(changed(p, Theta1=weights(p)[0], Theta2=weights(p)[1])),
    ),
    "noActivation": eitherBase(lambda p: (addIntercept(Pass(p).Z2) @ p.Theta2.T).argmax(axis=1)),
    "onesSquashed": eitherBase(
        lambda p: (sigmoid(addIntercept(Pass(p).Z2)) @ p.Theta2.T).argmax(1)
    ),
    "wrongAxis": eitherBase(lambda p: Pass(p).H.argmax(axis=0), lambda p: Pass(p).H.argmax()),
    "bestScore": lambda p: Pass(p).H.max(axis=1),
}


def layer(rng: np.random.Generator, m: int, n: int, k: int) -> dict[str, Any]:
    """The Specialization's layer: W has a column for each unit."""
    A, W = rng.normal(size=(m, n + 1)).round(1), rng.normal(size=(n + 1, n + 3)).round(1)
    activation = np.tanh if k % 2 else sigmoid
    return {"A": A, "W": W, "b": rng.normal(size=n + 3).round(1), "g": activation, "usual": sigmoid}


def softmax(Z: Array, axis: int | None = -1) -> Array:
    """Probabilities along an axis."""
    E = np.exp(Z - Z.max(axis, keepdims=True))
    return E / E.sum(axis, keepdims=True)


def scores(rng: np.random.Generator, m: int, n: int, k: int) -> dict[str, Any]:
    """A row of scores for each example."""
    return {"Z": rng.normal(0, 2, (m, n + 1 if n + 1 != m else n + 2)).round(1)}


def largeScores(rng: np.random.Generator, m: int, n: int, k: int) -> dict[str, Any]:
    """As `scores`, but on the last probe the rows lie thousands apart."""
    Z = scores(rng, m, n, k)["Z"]
    return {"Z": Z + 1000 * np.arange(-1, m - 1)[:, None] if k == 6 else Z}


SOFTMAX: Mistakes = {
    "wholeTable": [
        lambda p: softmax(p.Z, None),
        lambda p: np.exp(p.Z) / np.exp(p.Z).sum(),
        lambda p: (E := np.exp(p.Z - p.Z.max(-1, keepdims=True))) / E.sum(),
    ],
    "wrongAxis": lambda p: softmax(p.Z, 0),
    "noExponent": [
        lambda p: np.exp(p.Z) / p.Z.sum(-1, keepdims=True),
        lambda p: p.Z / p.Z.sum(-1, keepdims=True),
        lambda p: p.Z / np.exp(p.Z).sum(-1, keepdims=True),
    ],
    "notNormalised": [lambda p: np.exp(p.Z), lambda p: np.exp(p.Z - p.Z.max(-1, keepdims=True))],
    "sumInExponent": lambda p: np.exp(p.Z) / np.exp(p.Z.sum(-1, keepdims=True)),
    "softmaxOverflow": [
        lambda p: np.exp(p.Z) / np.exp(p.Z).sum(-1, keepdims=True),
        lambda p: np.exp(p.Z - p.Z.max()) / np.exp(p.Z - p.Z.max()).sum(-1, keepdims=True),
    ],
}

EXERCISES = [
    Exercise(
        name="predictNetwork",
        signature="Theta1 Theta2 X | Thetas X | params X",
        make=varied,
        reference=labels,
        outputs={"result": PREDICTIONS},
        conventions=Networks(
            Layout(),
            Layout(note="withOnes", forms={"X": addIntercept}),
            Layout(note="oneExample", forms={"X": lambda X: X[0]}, rows=1),
            Layout(note="oneExample withOnes", forms={"X": lambda X: np.append(1, X)}, rows=1),
        ),
        sizes=((6, 1), (7, 2), (9, 1), (11, 2), (8, 3), (13, 4), (17, 6)),
        aliases="predict",
        hint="predict|forward",
        surplus=True,
        readings=[("labelsFromOne", lambda p: labels(p) + 1)],
        typed=COURSE_SIZES,
        errors={"hiddenOnes": r"mismatch in its core|not aligned"},
        borrowed="forward",
    ),
    Exercise(
        name="dense",
        signature="A W b g?",
        make=layer,
        reference=lambda p: p.g(p.A @ p.W + p.b),
        outputs={
            "result": {
                "noActivation": lambda p: p.A @ p.W + p.b,
                "noBiases": lambda p: p.g(p.A @ p.W),
                "biasOutside": lambda p: p.g(p.A @ p.W) + p.b,
            }
        },
        conventions=Networks(
            Layout(),
            Layout(forms={"b": row}),
            Layout(note="oneExample", forms={"A": lambda A: A[0]}, rows=1),
        ),
        aliases="my_dense my_dense_v",
        hint="dense|layer",
    ),
    Exercise(
        name="softmax",
        signature="Z",
        make=scores,
        reference=lambda p: softmax(p.Z),
        outputs={
            "result": {
                key: SOFTMAX[key] for key in ("noExponent", "notNormalised", "sumInExponent")
            }
        },
        conventions=Networks(
            Layout(),
            Layout(note="oneExample", forms={"Z": lambda Z: Z[0]}, rows=1),
        ),
        aliases="my_softmax",
        hint="softmax",
        stress={"softmaxOverflow": lambda p: {"Z": p.Z + 1000}},
        strictly={
            "make": largeScores,
            "outputs": {"result": SOFTMAX},
            "errors": {"keepColumn": "broadcast"},
        },
        borrowed="logSoftmax",
    ),
]
