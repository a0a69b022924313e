"""The costs and their gradients."""

from dataclasses import replace
from typing import Any

from mlcourse.grader.exercise import Exercise
from mlcourse.grader.regression.conventions import MODEL
from mlcourse.grader.regression.cost_mistakes import (
    ENTROPY,
    LINEAR_GRADIENT,
    LOGISTIC_GRADIENT,
    SQUARED,
)
from mlcourse.grader.regression.probes import classification, regression
from mlcourse.grader.regression.references import linearCost, logisticCost

CALLS_SIGMOID = r"(?i)sigmoid|\b(expit|exp|tanh|logaddexp)\b"
NOT_LOGISTIC, NOT_LINEAR = "^(?!.*log|.*entropy)", "^(?!.*lin)"
COST, GRADIENT = r".*(cost|objective)|^j$", r"(?!.*desc).*(grad|deriv|partial)"
LOG_SLACK = 5e-4  # room for a small constant inside the logs
SHARED: dict[str, Any] = {
    "conventions": MODEL,
    "errors": {
        "penaltyShape": r"broadcast.*(\({n},1?\).*\({w},1?\)|\({w},1?\).*\({n},1?\))",
        "onesAgain": r"size {n} is different from {more}\)|{more} \(dim 1\) != {n} \(dim 0",
    },
    "clues": {"onlyPenalty": lambda p: {"lam": 0}},
}

LINEAR = Exercise(
    name="computeCost",
    signature="X y theta lam? | X y theta b lam?",
    make=regression,
    reference=lambda p: linearCost(p.X, p.y, p.theta, p.lam),
    outputs={"cost": SQUARED, "grad": LINEAR_GRADIENT},
    aliases="compute_cost compute_cost_linear_reg",
    hint=NOT_LOGISTIC + f"({COST}|{GRADIENT})",
    unless=CALLS_SIGMOID,
    optional="grad",
    apart=True,
    strictly={
        "reference": lambda p: linearCost(p.X, p.y, p.theta, p.lam)[0],
        "outputs": {"cost": SQUARED},
    },
    borrowed="computeCost linearRegCostFunction objective",
    **SHARED,
)
LOGISTIC = Exercise(
    name="costFunction",
    signature="theta X y lam? | X y theta b lam?",
    make=classification,
    reference=lambda p: logisticCost(p.X, p.y, p.theta, p.lam),
    outputs={"cost": ENTROPY, "grad": LOGISTIC_GRADIENT},
    tolerance={"cost": LOG_SLACK},
    aliases="compute_cost compute_cost_logistic",
    hint=NOT_LINEAR + f"({COST}|{GRADIENT}|.*entropy|.*logloss)",
    optional="grad",
    apart=True,
    stress={"saturates": lambda p: {"theta": p.theta * 900, "lam": 0}},
    borrowed="costFunctionReg objective",
    **SHARED,
)
PENALISED = replace(
    LOGISTIC,
    name="costFunctionReg",
    signature="theta X y lam | X y theta b lam",
    aliases="costReg computeCostReg regularizedCost compute_cost_logistic_reg",
    hint="",
)

EXERCISES = [
    LINEAR,
    replace(LINEAR, name="computeCostMulti", aliases="", hint=""),
    replace(
        LINEAR,
        name="linearRegCostFunction",
        signature="X y theta lam | X y theta b lam",
        aliases="",
        hint="",
        strictly={},
        borrowed="objective",
    ),
    LOGISTIC,
    PENALISED,
    replace(PENALISED, name="lrCostFunction", aliases=""),
    Exercise(
        name="linearGradient",
        signature="theta X y lam? | X y theta b lam?",
        make=regression,
        reference=lambda p: linearCost(p.X, p.y, p.theta, p.lam)[1],
        outputs={"grad": LINEAR_GRADIENT},
        aliases="gradient gradientReg compute_gradient compute_gradient_linear_reg",
        hint=NOT_LOGISTIC + GRADIENT,
        unless=CALLS_SIGMOID,
        borrowed="linearRegCostFunction objective",
        **SHARED,
    ),
    Exercise(
        name="gradient",
        signature="theta X y lam? | X y theta b lam?",
        make=classification,
        reference=lambda p: logisticCost(p.X, p.y, p.theta, p.lam)[1],
        outputs={"grad": LOGISTIC_GRADIENT},
        aliases="gradientReg regularizedGradient compute_gradient compute_gradient_reg"
        " compute_gradient_logistic compute_gradient_logistic_reg",
        hint=NOT_LINEAR + GRADIENT,
        borrowed="costFunction costFunctionReg objective",
        **SHARED,
    ),
]
