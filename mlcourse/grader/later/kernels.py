"""gaussianKernel and dataset3Params."""

from types import FrameType
from typing import Any

import numpy as np

from mlcourse.core.arrays import Array
from mlcourse.grader.conventions import Layout, Parts
from mlcourse.grader.exercise import Exercise
from mlcourse.grader.later.conventions import Later, numbersIn, squaredDistances
from mlcourse.grader.probes import Formula, Probe
from mlcourse.grader.regression.conventions import column, layout, row

MOST_STEPS = 20_000  # the probes need a few hundred, but a learner's C may be absurd
BY_GAMMA = Layout(note="returnsGamma", evidence=r"(?i)^(?!.*sig).*gamma")


def points(rng: np.random.Generator, m: int, n: int, k: int) -> dict[str, Any]:
    """Two points about sigma apart. No sigma is 1 or 2, where the usual slips vanish."""
    sigma, x1 = (3.0, 1.5, 0.7, 5.0)[k % 4], rng.integers(-4, 9, n + 1) / 2
    gap = sigma * rng.uniform(0.3, 1.1, n + 1) * (-1) ** np.arange(n + 1)
    return {"x1": x1, "x2": (x1 + gap).round(1), "sigma": sigma}


def square(p: Probe) -> Any:
    """The squared distance."""
    return np.sum((p.x1 - p.x2) ** 2)


def over(width: Any, top: Formula = square) -> Formula:
    """The kernel with another denominator, a function of sigma, or another numerator."""
    return lambda p: np.exp(-top(p) / width(p.sigma))


def stripes(rng: np.random.Generator, m: int, n: int, k: int) -> dict[str, Any]:
    """Seven clumps of alternate classes in a line, which only a sigma near `scale` gets right.

    A narrower kernel does not reach the validation rows beside them, and a wider one blurs them.
    One training label is wrong, so that fitting the training set is no way to succeed.
    """
    scale, sites, labels = (0.1, 1.0)[k % 2], np.outer(range(7), [2.2, 0]), np.arange(7) % 2
    around = np.array([[-0.2, 0], [0.2, 0], [0, 0.2], [0, -0.2]])
    beside = np.array([[0, 1.3], [0, -1.3], [0.1, 0]])
    return {
        "X": scale * np.vstack([*(sites + around[:, None]), sites[1] + 0.06]),
        "y": np.append(np.tile(labels, 4), 0),
        "Xval": scale * np.vstack(sites + beside[:, None]),
        "yval": np.tile(labels, 3),
        "scale": scale,
    }


def validationErrors(p: Probe, C: float, sigma: float) -> int:
    """How many validation rows the machine for this pair gets wrong, by chapter 17's plain SMO."""
    t, K = 2.0 * p.y - 1, np.exp(-squaredDistances(p.X, p.X) / (2 * sigma**2))
    low, high, beta = np.minimum(C * t, 0), np.maximum(C * t, 0), np.zeros(len(t))
    for _ in range(MOST_STEPS):
        r = t - K @ beta
        i, j = np.where(beta < high, r, -np.inf).argmax(), np.where(beta > low, r, np.inf).argmin()
        if r[i] - r[j] < 1e-3:
            break
        step = min((r[i] - r[j]) / (2 - 2 * K[i, j]), high[i] - beta[i], beta[j] - low[j])
        beta[[i, j]] += step, -step
    scores = np.exp(-squaredDistances(p.Xval, p.X) / (2 * sigma**2)) @ beta + (r[i] + r[j]) / 2
    return int(np.sum((scores >= 0) != p.yval))


def gammaOf(frame: FrameType) -> float | None:
    """The gamma of a scikit-learn model that is about to be fitted."""
    if frame.f_code.co_name != "fit":
        return None
    gamma = getattr(frame.f_locals.get("self"), "gamma", None)
    return float(gamma) if isinstance(gamma, int | float) else None


def judgePair(p: Probe, parts: Parts) -> dict[str, Any]:
    """The pair that was returned, and what is wrong with it, if anything."""
    pair = numbersIn(parts)[:2]
    if len(pair) < 2 or not 0 < min(pair) <= max(pair) < np.inf:
        return {}
    C, sigma = pair[0], (2 * pair[1]) ** -0.5 if p.layout is BY_GAMMA else pair[1]
    fault = ""
    if p.seen and not np.isclose(p.seen, 1 / (2 * sigma**2)).any():
        fault = "gammaFromSigma"
    elif validationErrors(p, C, sigma):
        fault = "pairTooNarrow" if sigma < p.scale else "pairTooSmooth"
    return {"pair": pair, "fault": fault}


def bestPair(p: Probe) -> Array:
    """The returned pair if it makes no error, and otherwise one that makes none."""
    if getattr(p, "fault", None) == "":
        return np.array(p.pair)
    return np.array([3 if getattr(p, "pair", [0])[0] == 1 else 1, p.scale])  # never theirs


def faulty(key: str) -> Formula:
    """A mistake that matches wherever the pair is right, or wrong in this way."""
    return lambda p: p.pair if getattr(p, "fault", None) in ("", key) else None


class Pairs(Later):
    """C and sigma, as one output."""

    def groupings(self, parts: Parts, *_: Any) -> Any:
        """The first two numbers."""
        yield [np.array(numbersIn(parts)[:2])] if len(parts) > 1 else parts


EXERCISES = [
    Exercise(
        name="gaussianKernel",
        signature="x1 x2 sigma",
        make=points,
        reference=over(lambda s: 2 * s**2),
        outputs={
            "result": {
                "sigmaNotSquared": [over(lambda s: 2 * s), over(lambda s: 4 * s)],
                "kernelTwo": [over(lambda s: s**2), over(lambda s: 4 * s**2), over(lambda s: s**3)],
                "kernelBrackets": [
                    over(lambda s: 2 / s**2),
                    lambda p: np.exp(-square(p)) / (2 * p.sigma**2),
                ],
                "noMinus": over(lambda s: -2 * s**2),
                "distanceNotSquared": [
                    over(lambda s: 2 * s**2, lambda p: square(p) ** 0.5),
                    over(lambda s: 2 * s**2, lambda p: np.abs(p.x1 - p.x2).sum()),
                ],
                "totalOverwritten": over(lambda s: 2 * s**2, lambda p: (p.x1 - p.x2)[-1] ** 2),
                "summedFirst": over(lambda s: 2 * s**2, lambda p: np.sum(p.x1 - p.x2) ** 2),
                "kernelNotSummed": [
                    over(lambda s: 2 * s**2, lambda p: (p.x1 - p.x2) ** 2),
                    lambda p: np.exp(-((p.x1 - p.x2) ** 2) / (2 * p.sigma**2)).sum(),
                ],
            }
        },
        conventions=Later(
            Layout(),
            Layout(note="columns", forms={"x1": column, "x2": column}, unusual=True),
            Layout(note="pointsAsRows", forms={"x1": row, "x2": row}, unusual=True),
        ),
        aliases="gaussKernel",
        hint="kernel|rbf",
    ),
    Exercise(
        name="dataset3Params",
        signature="X y Xval yval",
        make=stripes,
        reference=bestPair,
        outputs={
            "pair": {
                key: faulty(key) for key in ("gammaFromSigma", "pairTooNarrow", "pairTooSmooth")
            }
        },
        conventions=Pairs(Layout(), BY_GAMMA, layout("columns", y=column)),
        sizes=((29, 2), (29, 2)),
        adapt=judgePair,
        spy=gammaOf,
        hint="dataset3|gridsearch|(best|find|choose|select|tune).*(params|sigma)",
    ),
]
