"""estimateGaussian, multivariateGaussian and selectThreshold."""

from collections.abc import Callable
from typing import Any

import numpy as np

from mlcourse.core.arrays import Array
from mlcourse.grader.conventions import Layout, Parts
from mlcourse.grader.exercise import Exercise
from mlcourse.grader.later.conventions import Later, anything, numbersIn, theirs
from mlcourse.grader.probes import Probe, changed, features, given
from mlcourse.grader.regression.conventions import column, row

# From the least density up. F1, accuracy, precision and recall each peak at a different cut.
ANOMALIES = ["1101001010000100", "1010011001000000", "0110010011000010"]
SPREAD_PROBE = 2  # the book's own task has densities of many sizes here
Score = Callable[[Any, Any, Any, Any], Any]  # of the true and false alarms, misses and the rest


def bells(rng: np.random.Generator, m: int, n: int, k: int) -> dict[str, Any]:
    """Rows near the mean, so that their densities are not tiny."""
    mu, sigma2 = rng.integers(1, 9, n) / 2, rng.permutation([0.2, 0.3, 0.5, 0.6, 1.5])[:n]
    return {"X": (mu + rng.uniform(-0.8, 0.8, (m, n))).round(1), "mu": mu, "sigma2": sigma2}


def bell(p: Probe, sigma2: Any = None, half: float = 0.5) -> Array:
    """Each feature's own density."""
    sigma2 = p.sigma2 if sigma2 is None else sigma2
    return np.exp(-half * (p.X - p.mu) ** 2 / sigma2) / np.sqrt(2 * np.pi * sigma2)


def density(p: Probe, **slips: Any) -> Array:
    """Their product."""
    return bell(p, **slips).prod(axis=1)


def peak(p: Probe) -> Any:
    """The density at the mean."""
    return np.prod(2 * np.pi * p.sigma2) ** -0.5


def validation(spread: bool) -> Any:
    """Labelled rows with chosen densities, under the Gaussian of a training set with variance 1."""

    def make(rng: np.random.Generator, m: int, n: int, k: int) -> dict[str, Any]:
        order, y = rng.permutation(m), np.array([*ANOMALIES[k]], int)
        p = 0.009 * np.arange(1, m + 1)
        if spread and k == SPREAD_PROBE:
            p[:-1] /= 1000
        radius = np.sqrt(-2 * np.log(2 * np.pi * p))
        X = np.tile([[1.0, 1], [1, -1], [-1, 1], [-1, -1]], (500, 1))
        return {
            "yval": y[order],
            "pval": p[order],
            "X": X,
            "Xval": np.outer(radius, [0.6, 0.8])[order],
        }

    return make


def f1(tp: Any, fp: Any, fn: Any, tn: Any) -> Any:
    """The F1 score."""
    return 2 * tp / (2 * tp + fp + fn)


def scoreAt(p: Probe, flagged: Any, score: Score = f1) -> Any:
    """A score of each row of flags."""
    counts = [
        np.sum((flagged == a) & (p.yval == b), axis=-1) for a, b in [(1, 1), (1, 0), (0, 1), (0, 0)]
    ]
    return np.nan_to_num(score(*counts), nan=-1)


def best(p: Probe, score: Score = f1, sign: int = 1) -> tuple[float, float]:
    """The best threshold for a score, which is the function's own if that is as good."""
    ordered = np.sort(p.pval)
    cuts = np.append(ordered, ordered[-1] * 1.01)
    cuts = np.append(theirs(p, []), cuts)
    scores = scoreAt(p, sign * p.pval < sign * cuts[:, None], score)
    if getattr(p, "inclusive", False):
        scores = np.maximum(scores, scoreAt(p, sign * p.pval <= sign * cuts[:, None], score))
    return cuts[scores.argmax()], scores.max()


def byScore(*scores: Score) -> dict[int, list[Any]]:
    """The forms of each output, for a function that maximises something else."""
    return {at: [lambda p, s=s, at=at: best(p, s)[at] for s in scores] for at in (0, 1)}


def onGrid(p: Probe) -> tuple[float, float]:
    """What the course's grid gives, or else the function's own threshold if that is as good."""
    grid = np.linspace(p.pval.min(), p.pval.max(), 1001)
    reached = scoreAt(p, p.pval < grid[:, None]).max()
    matching = [x for x in theirs(p, []) if scoreAt(p, p.pval < x) == reached]
    return matching[0] if matching else np.nan, reached


def ownThreshold(inclusive: bool) -> Callable[[Probe, Parts], dict[str, Any]]:
    """Any returned number may be the threshold. Elsewhere it may flag its own value too."""
    return lambda p, parts: {"theirs": numbersIn(parts), "inclusive": inclusive}


def spreadOut(p: Probe) -> dict[str, Any]:
    """Densities of which all but one lie within the first step of a grid."""
    return validation(spread=True)(np.random.default_rng(0), p.m, 2, SPREAD_PROBE)


SLIPS: dict[str, Any] = {
    "accuracyMaximised": byScore(lambda tp, fp, fn, tn: (tp + tn) / (tp + fp + fn + tn)),
    "wrongRatio": byScore(
        lambda tp, fp, fn, tn: f1(tp, tn, fn, fp),
        lambda tp, fp, fn, tn: f1(tp, fp, tn, fn),
        lambda tp, fp, fn, tn: tp / (tp + fp),
        lambda tp, fp, fn, tn: tp / (tp + fn),
        lambda tp, fp, fn, tn: (tp / (tp + fp) + tp / (tp + fn)) / 2,
    ),
    "lastScore": {0: [], 1: [lambda p: scoreAt(p, p.pval < p.pval.max())]},
    "f1Half": {0: [], 1: [lambda p: best(p)[1] / 2]},
    "flagsAbove": {at: [lambda p, at=at: best(p, sign=-1)[at]] for at in (0, 1)},
}
STRICT_SLIPS = {
    "gridMisses": {at: [lambda p, at=at: onGrid(p)[at]] for at in (0, 1)},
    "flagsEqual": {0: [lambda p: best(changed(p, inclusive=True))[0]], 1: []},
}


def outputs(slips: dict[str, Any]) -> dict[str, Any]:
    """Each output's forms of the mistakes."""
    names = enumerate(["epsilon", "F1"])
    return {name: {key: forms[at] for key, forms in slips.items()} for at, name in names}


EXERCISES = [
    Exercise(
        name="estimateGaussian",
        signature="X full?",
        make=given(X=features, full=lambda *_: False),
        reference=lambda p: (p.X.mean(axis=0), p.X.var(axis=0)),
        outputs={
            "mu": {
                "wholeArray": lambda p: p.X.mean(),
                "wrongAxis": lambda p: p.X.mean(axis=1),
                "noMean": lambda p: p.X.sum(axis=0),
            },
            "sigma2": {
                "deviationReturned": [lambda p, d=d: p.X.std(axis=0, ddof=d) for d in (0, 1)],
                "sampleVariance": lambda p: p.X.var(axis=0, ddof=1),
                "fullCovariance": [lambda p, d=d: np.cov(p.X.T, ddof=d) for d in (0, 1)],
                "examplesByExamples": lambda p: anything(p.m),
                "noMean": lambda p: p.X.var(axis=0) * p.m,
                "wholeArray": lambda p: p.X.var(),
                "summedFirst": lambda p: 0 * p.X[0],
                "varianceNotCentred": lambda p: np.mean(p.X**2, axis=0),
            },
        },
        conventions=Later(),
        sizes=((3, 2), (4, 2), (5, 3), (7, 4)),
        aliases="getGaussianParams",
        hint="(estim|fit).*gauss|gauss.*param",
        ordered="mu sigma2",
    ),
    Exercise(
        name="multivariateGaussian",
        signature="X mu sigma2",
        make=bells,
        reference=density,
        outputs={
            "result": {
                "perFeature": [bell, lambda p: bell(p, p.sigma2**2)],
                "densitiesAdded": lambda p: bell(p).sum(axis=1),
                "varianceSquared": lambda p: density(p, sigma2=p.sigma2**2),
                "noExponential": lambda p: peak(p) * np.log(density(p) / peak(p)),
                "noNormaliser": lambda p: density(p) / peak(p),
                "normaliserPower": [
                    lambda p: density(p) * (2 * np.pi) ** (len(p.mu) % 2 / 2),
                    lambda p: density(p) * (2 * np.pi) ** ((len(p.mu) - 1) / 2),
                    lambda p: density(p) * (2 * np.pi) ** ((len(p.mu) - p.m) / 2),
                    lambda p: density(p) * np.prod(p.sigma2) ** -0.5,
                ],
                "kernelTwo": lambda p: density(p, half=1),
                "noMinus": lambda p: density(p, half=-0.5),
                "wrongAxis": lambda p: bell(p).prod(axis=0),
            }
        },
        conventions=Later(
            Layout(),
            Layout(note="covarianceMatrix", forms={"sigma2": np.diag}),
            Layout(note="columns", forms={"mu": column, "sigma2": column}, unusual=True),
            Layout(note="pointsAsRows", forms={"mu": row, "sigma2": row}, unusual=True),
        ),
        sizes=((3, 2), (4, 3), (5, 2), (7, 5)),
        hint="multivar|density|pdf|gaus(?!.*kernel)",
        borrowed="logDensity",
    ),
    Exercise(
        name="selectThreshold",
        signature="yval pval | X Xval yval",
        make=validation(spread=False),
        reference=best,
        outputs=outputs(SLIPS),
        conventions=Later(
            Layout(),
            Layout(note="columns", forms={"yval": column, "pval": column}),
            Layout(note="columns", forms={"yval": column}, unusual=True),
        ),
        sizes=[(len(labels), 2) for labels in ANOMALIES],
        adapt=ownThreshold(inclusive=True),
        hint="threshold|epsilon",
        surplus=True,
        errors={"nothingFlagged": "ZeroDivisionError"},
        stress={"coarseGrid": spreadOut},
        on_warning="zeroOverZero",
        strictly={
            "make": validation(spread=True),
            "adapt": ownThreshold(False),
            "stress": {},
            "outputs": outputs(SLIPS | STRICT_SLIPS),
        },
    ),
]
