"""How learners name the arguments of ex6 to ex8, and what the declarations share."""

from collections.abc import Callable
from typing import Any

import numpy as np

from mlcourse.grader.conventions import Conventions
from mlcourse.grader.probes import Formula, Probe
from mlcourse.grader.regression import conventions as regression

NAMES = {
    **{role: regression.NAMES[role] for role in ("y", "Xval", "yval")},
    "X": regression.NAMES["X"] + "|data|points|pixels|samples",
    "x1": r"(my)?(x|v|vec|p)(1|i)?|a|u",
    "x2": r"(my)?(x|v|vec|p)(2|j)|y|b|v|l|landmark",
    "sigma": r".*sig.*|s|σ|bandwidth",
    "text": r".*(e?mail|text|content|message|msg|raw).*|tokens|words",
    "vocabulary": r".*(vocab|dict).*",
    "indices": r".*(ind|idx).*",
    "n": r"n|size|length|(n|num)(words|features)|vocab.*(size|len.*)",
    "centroids": r"(?!n(um)?).*(centr|center).*|mus?|means",
    "idx": r"(my)?idxs?|.*(ind(ex|ices)|label|assign).*|c",
    "K": r"(my)?k|(n|num)(clusters?|centroids|components|dims?)",
    "max_iters": regression.NAMES["num_iters"],
    "U": r"(my)?u(reduced?)?|.*(vectors|vecs|components)",
    "Z": r"(my)?z",
    "mu": r"(my)?(mu|means?)",
    "sigma2": r".*(sig|var|cov).*",
    "pval": rf"(my)?p(rob.*|s)?{regression.HELD_OUT}?s?|densit.*",
    "params": r".*param.*",
    "Y": r"(my)?y(norm)?|ratings",
    "R": r"(my)?r|mask|rated",
    "Theta": r"(my)?(theta|w)",
    "b": regression.NAMES["b"],
    "num_users": r".*users?|(my)?nu",
    "num_movies": r".*(movie|item|film)s?|(my)?nm",
    "num_features": r".*feat.*|(my)?nf|n|k",
    "lam": regression.NAMES["lam"] + "|learningrate",
    "full": r".*(multi|full|cov).*",
}


class Later(Conventions):
    """The names that the whole family uses, with any layouts."""

    names = NAMES
    # These describe a result and not a formula, so any function might match them.
    vague = ("zeroOutput", "centroidShape", "notRows")
    legitimate = (
        *("pairTooNarrow", "pairTooSmooth"),
        *("noMinus", "distanceNotSquared", "kernelNotSummed", "countsForOnes", "oneDirection"),
        *("meanOfAll", "deviationReturned", "sampleVariance", "fullCovariance", "farthest"),
        *("perFeature", "noExponential", "noNormaliser", "firstRows"),
    )


def each(scale: Callable[[Any], Any], mistakes: dict[str, Formula]) -> dict[str, Any]:
    """Each mistake, both as it is and after a change that would be no mistake by itself."""
    return {key: [slip, lambda p, slip=slip: scale(slip(p))] for key, slip in mistakes.items()}


def numbersIn(parts: list[Any]) -> list[float]:
    """The single numbers among some returned values."""
    return [part.item() for part in parts if part is not None and part.size == 1]


def squaredDistances(A: Any, B: Any) -> Any:
    """From each row of A to each row of B."""
    return np.sum((np.asarray(A, float)[:, None] - B) ** 2, axis=2)


def theirs(p: Probe, otherwise: Any = None) -> Any:
    """What the function chose, where several answers are right."""
    return getattr(p, "theirs", otherwise)


def anything(size: int) -> Any:
    """A square matrix of which only the shape matters."""
    return np.ma.masked_array(np.zeros((size, size)), True)
