"""Choose the kind of model and λ, fit, and score."""

import warnings
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from mlcourse.core.arrays import Array
from mlcourse.reader.loading import Data
from mlcourse.solver.cross_validation import sweep
from mlcourse.solver.models import Model
from mlcourse.solver.training import Training
from mlcourse.validation import kFolds

GRID = np.array([float(f"{digit}e{power}") for power in range(-4, 5) for digit in (1, 3)])


@dataclass
class Analysis:
    """The models for one data set: one, or one for each class."""

    data: Data
    models: list[Model]
    held_out: Array | None  # each row's scores from the fits that did not see it
    notes: list[str]

    def scores(self, X: Array) -> Array:
        """A column of scores for each model."""
        return np.column_stack([model.scores(X) for model in self.models])

    def predictions(self, z: Array) -> NDArray[Any]:
        """Values, or class numbers, from scores."""
        if not self.data.classes:
            return z[:, 0]
        return z.argmax(axis=1) if z.shape[1] > 1 else (z[:, 0] >= 0).astype(int)

    def measures(self, z: Array) -> dict[str, float | None]:
        """How good some scores are. A ratio with nothing to divide by is None."""
        y, guess = self.data.y, self.predictions(z)

        def ratio(top: float, bottom: float) -> float | None:
            return float(top / bottom) if bottom else None

        if not self.data.classes:
            error = float(np.mean((guess - y) ** 2))
            return {"rmse": error**0.5, "r2": ratio(y.var() - error, y.var())}
        found: dict[str, float | None] = {"accuracy": float(np.mean(guess == y))}
        if z.shape[1] == 1:
            found |= {
                "precision": ratio(guess @ y, guess.sum()),
                "recall": ratio(guess @ y, y.sum()),
            }
        return found


def analyse(
    data: Data, lam: float | Literal["auto"] | None, degree: int, standardize: bool
) -> Analysis:
    """Fit. With no lambda given it is 0, unless that has no optimum."""
    X, y, logistic = data.X, data.y, bool(data.classes)
    ys = (
        [(y == k) * 1.0 for k in range(len(data.classes))]
        if data.classes and len(data.classes) > 2
        else [y]
    )
    enough = len(y) >= 4 and (not logistic or np.bincount(y.astype(int)).min() >= 2)
    notes = [] if enough else ["Too few rows, or rows of one class, for cross-validation."]

    def fit(lam: float) -> tuple[list[Model], list[str]]:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            models = [
                Training(X, y, logistic, degree, standardize, data.names).fit(lam) for y in ys
            ]
        return models, list(
            dict.fromkeys(str(item.message).replace("lam ", "--lambda ") for item in caught)
        )

    def validate(lams: Array) -> tuple[float, Array]:
        fold = kFolds(y, min(5, len(y)), logistic)
        sweeps = [sweep(X, one, lams, fold, logistic, degree, standardize) for one in ys]
        best = np.argmin(sum(s.errors for s in sweeps))
        return float(lams[best]), np.column_stack([s.scores[best] for s in sweeps])

    if lam != "auto":
        models, said = fit(lam or 0)
        if lam is not None or all(model.converged for model in models):
            held_out = validate(np.array([models[0].lam]))[1] if enough else None
            return Analysis(data, models, held_out, notes + said)
        notes.append("The classes are separable, so lambda = 0 has no finite optimum.")
    elif not enough:
        raise ValueError(f"{notes[0]} Give --lambda a number.")
    chosen, held_out = validate(GRID if logistic else np.append(0, GRID)) if enough else (1.0, None)
    notes.append(
        f"lambda = {chosen:g} was " + ("chosen by cross-validation." if enough else "used instead.")
    )
    models, said = fit(chosen)
    return Analysis(data, models, held_out, notes + said)


def summary(analysis: Analysis) -> dict[str, Any]:
    """Everything that the command reports, ready for JSON."""
    data, models = analysis.data, analysis.models
    several = len(models) > 1

    def each(values: list[Any]) -> Any:
        return values if several else values[0]

    return {
        "rows": len(data.y),
        "target": data.target,
        "classes": data.classes,
        "features": data.names,
        "model": "one-vs-all" if several else "logistic" if data.classes else "linear",
        "degree": models[0].degree,
        "lambda": models[0].lam,
        "terms": ["intercept", *models[0].terms()],
        "theta": each([model.theta.tolist() for model in models]),
        "raw_theta": each([model.rawTheta().tolist() for model in models]),
        "cost": each([model.cost for model in models]),
        "converged": all(model.converged for model in models),
        "training": analysis.measures(analysis.scores(data.X)),
        "cross_validation": None
        if analysis.held_out is None
        else analysis.measures(analysis.held_out),
        "notes": data.notes + analysis.notes,
    }
