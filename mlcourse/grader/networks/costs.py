"""nnCostFunction, and its gradient on its own."""

from dataclasses import replace
from typing import Any

import numpy as np

from mlcourse.core.arrays import Array
from mlcourse.grader.exercise import Exercise, Mistakes
from mlcourse.grader.networks.conventions import Networks, unrollings
from mlcourse.grader.networks.references import (
    COURSE_SIZES,
    Pass,
    cost,
    gradient,
    penalty,
    pull,
    rolled,
    sigmoidGradient,
    small,
    unrolled,
    weights,
)
from mlcourse.grader.probes import Probe, changed
from mlcourse.grader.regression.costs import COST, GRADIENT, LOG_SLACK, NOT_LINEAR
from mlcourse.grader.regression.references import sigmoid

SIZES = "input_layer_size? hidden_layer_size? num_labels?"


def oneLayer(p: Probe, kept: int) -> list[Array]:
    """The weights of one layer, and zeros for the other."""
    return [W if k == kept else 0 * W for k, W in enumerate(weights(p))]


def wrongAxis(p: Probe) -> list[Array]:
    """The weights without their first rows, rather than their first columns."""
    return [np.insert(Theta[1:], 0, 0, axis=0) for Theta in (p.Theta1, p.Theta2)]


def scrambled(p: Probe) -> Probe:
    """The network that comes of unrolling by rows and reshaping by columns."""
    Theta1, Theta2 = rolled(unrolled([p.Theta1, p.Theta2]), p, "F")
    return changed(p, Theta1=Theta1, Theta2=Theta2)


def slip(**steps: Any) -> Any:
    """The gradient with some steps of backpropagation, each a function of the Pass, replaced."""

    def formula(p: Probe) -> Array:
        done = Pass(p)
        return unrolled(done.grads(**{name: step(done) for name, step in steps.items()})) + pull(p)

    return formula


def withPull(extra: Any) -> Any:
    """The gradient with another penalty term."""
    return lambda p: gradient(p) - pull(p) + extra(p)


def withPenalty(extra: Any) -> Any:
    """The cost with another penalty."""
    return lambda p: Pass(p).loss() + extra(p)


def withoutBiases(p: Probe) -> Array:
    """The gradient with zeros for the biases."""
    matrices = rolled(gradient(p), p)
    return unrolled([np.insert(matrix[:, 1:], 0, 0, axis=1) for matrix in matrices])


def onRows(p: Probe, rows: slice) -> Probe:
    """The probe with only some rows, though its sums are still divided by m."""
    return changed(p, X=p.X[rows], y=p.y[rows])


def lastOnly(p: Probe, *layers: int) -> Array:
    """The gradient if some layers' totals are overwritten by each example."""
    whole, last = Pass(p).grads(), Pass(onRows(p, slice(-1, None))).grads()
    return unrolled([last[k] if k in layers else whole[k] for k in (0, 1)]) + pull(p)


def shiftedErrors(p: Probe) -> Array:
    """The gradient if the last hidden error is dropped, in place of the bias's."""
    done = Pass(p)
    Delta2 = ((done.H - done.Y) @ p.Theta2 * done.A2 * (1 - done.A2))[:, :-1]
    return unrolled([Delta2.T @ done.A1 / p.m, done.grads()[1]]) + pull(p)


SKIPPING = [slice(1, None), slice(-1)]
COSTS: Mistakes = {
    "exampleSkipped": [lambda p, rows=rows: cost(onRows(p, rows)) for rows in SKIPPING],
    "lastExampleOnly": lambda p: cost(onRows(p, slice(-1, None))),
    "biasPenalised": withPenalty(lambda p: penalty(p, [p.Theta1, p.Theta2])),
    "noPenalty": withPenalty(lambda p: 0),
    "penaltyHalf": withPenalty(lambda p: 2 * penalty(p)),
    "penaltyScale": [withPenalty(lambda p, s=s: penalty(p) * p.m**s) for s in (-1, 1, 2)],
    "oneLayerPenalised": [withPenalty(lambda p, k=k: penalty(p, oneLayer(p, k))) for k in (0, 1)],
    "firstRowSpared": withPenalty(lambda p: penalty(p, wrongAxis(p))),
    "halfTheLoss": lambda p: penalty(p) - np.sum(Pass(p).Y * np.log(Pass(p).H)) / p.m,
    "meanOverOutputs": lambda p: penalty(p) + Pass(p).loss() / p.num_labels,
    "noMean": lambda p: penalty(p) + Pass(p).loss() * p.m,
    "sign": [lambda p: penalty(p) - Pass(p).loss(), lambda p: -cost(p)],
    "unrollOrder": lambda p: cost(scrambled(p)),
    "labelsShifted": lambda p: cost(changed(p, y=p.y - 1)),
}
GRADIENTS: Mistakes = {
    "zeroOutput": lambda p: 0 * pull(p),
    "noPenalty": withPull(lambda p: 0),
    "biasPenalised": withPull(lambda p: pull(p, [p.Theta1, p.Theta2])),
    "paddedWithOne": withPull(lambda p: pull(p, weights(p, bias=1))),
    "gradientHalf": withPull(lambda p: pull(p) / 2),
    "penaltyScale": [withPull(lambda p, s=s: pull(p) * p.m**s) for s in (-1, 1)],
    "oneLayerPenalised": [withPull(lambda p, k=k: pull(p, oneLayer(p, k))) for k in (0, 1)],
    "firstRowSpared": withPull(lambda p: pull(p, wrongAxis(p))),
    "noMean": [lambda p: gradient(p) * p.m, lambda p: unrolled(Pass(p).grads()) * p.m + pull(p)],
    "sign": slip(Delta3=lambda s: s.Y - s.H),
    "slopeOfActivation": slip(slope=lambda s: sigmoidGradient(sigmoid(s.Z2))),
    "onActivation": slip(slope=lambda s: s.Z2 * (1 - s.Z2)),
    "sigmoidItself": slip(slope=lambda s: sigmoid(s.Z2)),
    "noSlope": slip(slope=lambda s: 1),
    "outputSlope": slip(Delta3=lambda s: (s.H - s.Y) * s.H * (1 - s.H)),
    "noLabels": [
        slip(Delta3=lambda s: s.H * (1 - s.H)),
        lambda p: np.ma.masked_array(
            slip(Delta3=lambda s: s.H * (1 - s.H))(p), unrolled(weights(p, bias=np.inf)) == np.inf
        ),
    ],
    "lastColumnDropped": [slip(kept=lambda s: slice(-1)), shiftedErrors],
    "exampleSkipped": [lambda p, rows=rows: gradient(onRows(p, rows)) for rows in SKIPPING],
    "lastExampleOnly": [lambda p, ks=ks: lastOnly(p, *ks) for ks in [(0,), (1,), (0, 1)]],
    "biasGradientZero": withoutBiases,
    "unrollOrder": [
        lambda p: unrolled(rolled(gradient(p), p), "F"),
        lambda p: unrolled(rolled(gradient(p), p, "F")),
        lambda p: gradient(scrambled(p)),
    ],
    "layersSwapped": lambda p: unrolled(rolled(gradient(p), p)[::-1]),
    "labelsShifted": lambda p: gradient(changed(p, y=p.y - 1)),
}

NETWORK = Exercise(
    name="nnCostFunction",
    signature=f"params {SIZES} X y lam? | Theta1 Theta2 {SIZES} X y lam?",
    make=small,
    reference=lambda p: (cost(p), gradient(p)),
    outputs={"cost": COSTS, "grad": GRADIENTS},
    conventions=Networks(*unrollings()),
    sizes=((5, 2), (7, 2), (9, 3), (8, 3)),
    tolerance={"cost": LOG_SLACK},
    hint=NOT_LINEAR + f"({COST}|{GRADIENT}|.*backprop|nn)",
    optional="grad",
    surplus=True,
    typed=COURSE_SIZES,
    apart=True,
    clues={
        "missingClass": lambda p: {"y": np.arange(p.m) % p.num_labels},
        "onlyPenalty": lambda p: {"lam": 0},
    },
    strictly={"signature": f"params {SIZES.replace('?', '')} X y lam"},
    borrowed="backward",
)
EXERCISES = [
    NETWORK,
    replace(
        NETWORK,
        name="nnGradient",
        reference=gradient,
        outputs={"grad": GRADIENTS},
        hint=NOT_LINEAR + f"({GRADIENT}|.*backprop)",
        optional="",
        surplus=False,
    ),
]
