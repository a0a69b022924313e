"""cofiCostFunc, its gradient on its own, and normalizeRatings."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from mlcourse.core.arrays import Array
from mlcourse.grader.conventions import Binding, Layout, Parts
from mlcourse.grader.exercise import Exercise, Mistakes
from mlcourse.grader.inspection import Code
from mlcourse.grader.later.conventions import Later
from mlcourse.grader.probes import Formula, Probe, changed
from mlcourse.grader.regression.costs import COST, GRADIENT

SIZES = "num_users? num_movies? num_features?"
BY_COLUMNS = Layout(note="byColumns", needs="params")


def table(rng: np.random.Generator, m: int, n: int, k: int) -> dict[str, Any]:
    """A table of m films, most of it rated, whose three sizes all differ."""
    users = m - 1
    R = (np.add.outer(range(m), 2 * np.arange(users)) % 4 > 0).astype(int)
    X, Theta, b = (rng.integers(-9, 16, shape) / 10 for shape in [(m, n), (users, n), (1, users)])
    sizes = {"num_users": users, "num_movies": m, "num_features": n, "lam": (1.5, 3.0, 0.5)[k % 3]}
    return {
        "Y": rng.integers(1, 6, R.shape) * 1.0 * R,
        "R": R,
        "X": X,
        "Theta": Theta,
        "b": b,
    } | sizes


def unrolled(X: Array, Theta: Array, order: Any = "C") -> Array:
    """Two matrices as one vector."""
    return np.append(X.ravel(order), Theta.ravel(order))


def rolled(params: Array, p: Probe, order: Any = "C") -> dict[str, Array]:
    """The two matrices again."""
    first, second = np.split(params.ravel(), [p.X.size])
    return {
        "X": first.reshape(p.X.shape, order=order),
        "Theta": second.reshape(p.Theta.shape, order=order),
    }


def errors(p: Probe) -> Array:
    """The errors where there are ratings."""
    return (p.X @ p.Theta.T + p.b - p.Y) * p.R


def loss(p: Probe) -> Any:
    """The cost without its penalty."""
    return np.sum(errors(p) ** 2) / 2


def penalty(p: Probe, kept: Any = 1) -> Any:
    """The penalty, on the parameters that `kept` marks."""
    return p.lam / 2 * np.sum(kept * unrolled(p.X, p.Theta) ** 2)


def cost(p: Probe) -> Any:
    """The whole cost."""
    return loss(p) + penalty(p)


def gradient(p: Probe, kept: Any = 1) -> Array:
    """The gradient, with the penalty's part multiplied by `kept`."""
    return unrolled(errors(p) @ p.Theta, errors(p).T @ p.X) + p.lam * kept * unrolled(p.X, p.Theta)


def butFirst(p: Probe) -> Any:
    """Marks for all but the first column of each matrix."""
    return np.arange(p.X.size + p.Theta.size) % p.num_features > 0


def oneSide(p: Probe, films: bool) -> Array:
    """Marks for one of the matrices."""
    return (np.arange(p.X.size + p.Theta.size) < p.X.size) == films


def usersFirst(p: Probe) -> Probe:
    """The problem that comes of cutting Theta from the front of the vector."""
    return changed(p, **rolled(np.roll(unrolled(p.X, p.Theta), -p.Theta.size), p))


def shared(formula: Formula) -> Mistakes:
    """What goes wrong in the same way in the cost and in the gradient."""
    counts = [
        lambda p: p.num_movies,
        lambda p: p.num_users,
        lambda p: p.R.sum(),
        lambda p: p.R.size,
    ]
    return {
        "noPenalty": lambda p: formula(changed(p, lam=0)),
        "noMask": lambda p: formula(changed(p, R=1 + 0 * p.R)),
        "ratingsAveraged": [
            form
            for count in counts
            for form in (
                lambda p, count=count: formula(p) / count(p),
                lambda p, count=count: formula(changed(p, lam=p.lam * count(p))) / count(p),
                lambda p, count=count: formula(changed(p, lam=p.lam / count(p))),
            )
        ],
    }


class Ratings(Later):
    """X and Theta as one vector, in either order, or apart with a bias for each user."""

    def settle(self, binding: Binding, named: Binding, code: Code, hint: str) -> Binding | None:
        """Any cost of three arguments could be called so. The mask must show in some name."""
        return binding if "R" in named.values() or re.search("(?i)cofi|rating", hint) else None

    def defaults(self, probe: Probe) -> dict[str, Any]:
        """No penalty, and no bias."""
        return {"lam": 0, "b": 0}

    def value(self, role: str, probe: Probe, roles: set[str], layout: Layout) -> Any:
        """The parameters as one vector."""
        if role == "params":
            return unrolled(probe.X, probe.Theta, "F" if layout is BY_COLUMNS else "C")
        return super().value(role, probe, roles, layout)

    def groupings(
        self, parts: Parts, probe: Probe, binding: Binding, layout: Layout
    ) -> Iterator[Parts]:
        """A gradient in two matrices, or unrolled by columns, as one vector unrolled by rows."""
        shapes = probe.X.shape, probe.Theta.shape
        for at, (one, two) in enumerate(pairwise(parts)):
            if one is not None and two is not None and (one.shape, two.shape) == shapes:
                yield [*parts[:at], np.append(one, two), *parts[at + 2 :]]
        size, order = probe.X.size + probe.Theta.size, "F" if layout is BY_COLUMNS else "C"
        yield [
            x if x is None or x.size != size else unrolled(**rolled(x, probe, order)) for x in parts
        ]


def filmMeans(p: Probe) -> Array:
    """Each film's mean over its ratings."""
    return p.Y.sum(axis=1) / p.R.sum(axis=1)


def less(p: Probe, means: Array) -> Array:
    """The ratings less a number for each film."""
    return (p.Y - means[:, None]) * p.R


def withZeroRating(rng: np.random.Generator, m: int, n: int, k: int) -> dict[str, Any]:
    """A table in which the last probe has a real rating of 0."""
    made = table(rng, m, n, k)
    if k == 2:
        made["Y"][1, 0] = 0
    return made


GRADIENTS: Mistakes = shared(gradient) | {
    "penaltyPerRating": lambda p: gradient(
        p, np.append(p.R.sum(axis=1), p.R.sum(axis=0)).repeat(p.num_features)
    ),
    "zeroOutput": lambda p: 0 * gradient(p),
    "gradientHalf": lambda p: gradient(p, 0.5),
    "firstFeatureSpared": lambda p: gradient(p, butFirst(p)),
    "oneSidePenalised": [lambda p, s=s: gradient(p, oneSide(p, s)) for s in (True, False)],
    "usersFirst": lambda p: np.roll(gradient(p), p.Theta.size),
    "unrollOrder": [
        lambda p: unrolled(**rolled(gradient(p), p), order="F"),
        lambda p: unrolled(**rolled(gradient(p), p, "F")),
    ],
    "sign": lambda p: -gradient(p, -1),
}
COFI = Exercise(
    name="cofiCostFunc",
    signature=f"params Y R {SIZES} lam? | X Theta b? Y R {SIZES} lam?",
    make=table,
    reference=lambda p: (cost(p), gradient(p)),
    outputs={
        "cost": shared(cost)
        | {
            "ratingsNoHalf": [lambda p: 2 * cost(p), lambda p: cost(p) + loss(p)],
            "penaltyHalf": lambda p: cost(p) + penalty(p),
            "firstFeatureSpared": [
                lambda p, s=s: loss(p) + penalty(p, butFirst(p) | (s and oneSide(p, True)))
                for s in (False, True)
            ],
            "oneSidePenalised": [
                lambda p, s=s: loss(p) + penalty(p, oneSide(p, s)) for s in (True, False)
            ],
            "usersFirst": lambda p: cost(usersFirst(p)),
            "userBiasPenalised": lambda p: cost(p) + p.lam / 2 * np.sum(p.b**2),
            "biasOutsideMask": lambda p: cost(p) + np.sum((1 - p.R) * p.b**2) / 2,
            "userBiasLost": lambda p: cost(changed(p, b=0)),
        },
        "grad": GRADIENTS,
    },
    conventions=Ratings(Layout(), BY_COLUMNS),
    sizes=((4, 2), (5, 3), (6, 2)),
    aliases="cofiCostFunction",
    hint=f"cofi|collab|{COST}|{GRADIENT}",
    optional="grad",
    surplus=True,
    apart=True,
    errors={
        "sizesSwapped": r"\({m},{num_users}\) \({num_users},{m}\)"
        r"|\({num_users},{m}\) \({m},{num_users}\)"
    },
    stress={"maskOnPrediction": lambda p: {"Y": np.where(p.R, p.Y, -3)}},
    strictly={"signature": f"params Y R {SIZES.replace('?', '')} lam"},
)
EXERCISES = [
    COFI,
    replace(
        COFI,
        name="cofiGradient",
        reference=gradient,
        outputs={"grad": GRADIENTS},
        aliases="cofiGrad",
        hint=GRADIENT,
        optional="",
        surplus=False,
    ),
    Exercise(
        name="normalizeRatings",
        signature="Y R",
        make=withZeroRating,
        reference=lambda p: (less(p, filmMeans(p)), filmMeans(p)),
        outputs={
            "Ynorm": {
                "blanksShifted": lambda p: p.Y - filmMeans(p)[:, None],
                "blanksCounted": [
                    lambda p: less(p, p.Y.mean(axis=1)),
                    lambda p: p.Y - p.Y.mean(axis=1, keepdims=True),
                ],
                "zeroIsRating": [
                    lambda p: less(q := changed(p, R=p.Y > 0), filmMeans(q)),
                    lambda p: less(p, filmMeans(changed(p, R=p.Y > 0))),
                ],
                "wrongAxis": lambda p: (p.Y - p.Y.sum(axis=0) / p.R.sum(axis=0)) * p.R,
            },
            "Ymean": {},
        },
        conventions=Later(),
        sizes=COFI.sizes,
        clues={"numbersAsMask": lambda p: {"R": p.R == 1}},
        hint="norm.*rating|mean.*norm",
    ),
]
