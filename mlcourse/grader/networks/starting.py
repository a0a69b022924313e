"""sigmoidGradient and randInitializeWeights."""

from enum import IntEnum
from typing import Any

import numpy as np

from mlcourse.core.arrays import Array
from mlcourse.grader.exercise import Exercise
from mlcourse.grader.networks.conventions import Networks
from mlcourse.grader.networks.references import sigmoidGradient
from mlcourse.grader.probes import Probe
from mlcourse.grader.regression.hypotheses import scores
from mlcourse.grader.regression.references import sigmoid

LEAST_REACH = 0.008  # just under the 0.01 that some courses use
MOST_SPREAD = 0.7  # with 400 inputs, larger weights put most scores on the sigmoid's flat ends
OFF_CENTRE = 0.2  # standard deviations; chance gives 0.01 for so many weights


class Start(IntEnum):
    """What some starting weights are like. Each name but the first is also a message's key."""

    fine = 1
    weightsTransposed = 2
    noBiasColumn = 3
    weightShape = 4
    noRandom = 5
    onlyPositive = 6
    tooSmall = 7
    tooLarge = 8


def describe(W: Array, p: Probe) -> Start:
    """The first thing that is wrong with some starting weights."""
    right = (p.size,) if "size" in p.roles else (p.L_out, p.L_in + 1)
    if W.shape in [(p.L_out, p.L_in), (p.L_in, p.L_out)]:
        return Start.noBiasColumn
    if W.shape not in (right, right[::-1]):
        return Start.weightShape
    if len(np.unique(W)) < W.size / 2:
        return Start.noRandom
    if abs(W.mean()) > OFF_CENTRE * W.std():
        return Start.onlyPositive
    if np.abs(W).max() < LEAST_REACH:
        return Start.tooSmall
    if W.std() > MOST_SPREAD:
        return Start.tooLarge
    return Start.fine if W.shape == right else Start.weightsTransposed


def layer(rng: np.random.Generator, m: int, n: int, k: int) -> dict[str, Any]:
    """A layer about as large as the course's first."""
    return {"L_in": m, "L_out": n, "size": n * (m + 1)}


EXERCISES = [
    Exercise(
        name="sigmoidGradient",
        signature="z",
        make=scores(np.float64),
        reference=lambda p: sigmoidGradient(p.z),
        outputs={
            "result": {
                "onActivation": [lambda p: p.z * (1 - p.z), lambda p: sigmoid(p.z) * (1 - p.z)],
                "sigmoidItself": lambda p: sigmoid(p.z),
                "slopeBrackets": [lambda p: 0 * p.z, lambda p: sigmoid(p.z) * sigmoid(1 - p.z)],
                "flattened": lambda p: np.ravel(sigmoidGradient(p.z)),
            }
        },
        conventions=Networks(),
        tolerance={"result": 1e-5},
        hint="sigm.*(grad|deriv|prime)|d(eriv.*)?sigm|gprime",
        strictly={"make": scores(lambda value: value)},
    ),
    Exercise(
        name="randInitializeWeights",
        signature="L_in L_out | size",
        make=layer,
        reference=lambda p: Start.fine,
        outputs={"result": {kind.name: lambda p, kind=kind: kind for kind in list(Start)[1:]}},
        conventions=Networks(),
        sizes=((400, 25), (350, 40)),
        observe=describe,
        aliases="random_init randInitializeWeight initializeWeights",
        hint="rand.*(init|weight)|init.*weight",
        readings=[("weightsTransposed", lambda p: Start.weightsTransposed)],
    ),
]
