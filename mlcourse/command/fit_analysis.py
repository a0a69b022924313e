"""Choose the kind of model and λ, fit, and score."""

import warnings
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from mlcourse.core.arrays import Array
from mlcourse.core.metrics import Scores, classificationScores, regressionScores
from mlcourse.reader.loading import Data
from mlcourse.solver.cross_validation import sweep
from mlcourse.solver.models import LinearModel, Model, classifierFor
from mlcourse.solver.training import Training
from mlcourse.validation import kFolds

GRID = np.array([float(f"{digit}e{power}") for power in range(-4, 5) for digit in (1, 3)])
FOLDS = 5
LEAST_ROWS = 4  # for cross-validation: fewer would leave a line to be fitted to two points


@dataclass
class Analysis:
    """The model for one data set."""

    data: Data
    model: Model
    held_out: Array | None  # each row's scores from the fits that did not see it
    notes: list[str]

    def measures(self, z: Array) -> Scores:
        """How good some scores are."""
        if self.data.classes:
            return classificationScores(self.data.y, self.model.decide(z), len(self.data.classes))
        return regressionScores(self.data.y, z)


def analyse(
    data: Data, lam: float | Literal["auto"] | None, degree: int, standardize: bool
) -> Analysis:
    """Fit. With no lambda given it is 0, unless that has no optimum."""
    y, kind = data.y, classifierFor(len(data.classes)) if data.classes else LinearModel
    training = Training(kind, data.X, y, degree, standardize, data.names)
    enough = len(y) >= LEAST_ROWS and (not data.classes or np.bincount(y.astype(int)).min() >= 2)
    notes = [] if enough else ["Too few rows, or rows of one class, for cross-validation."]

    def fit(lam: float) -> tuple[Model, list[str]]:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            model = training.fit(lam)
        said = (str(item.message).replace("lam ", "--lambda ") for item in caught)
        return model, list(dict.fromkeys(said))

    def validate(lams: Array) -> tuple[float, Array]:
        found = sweep(training, lams, kFolds(y, min(FOLDS, len(y)), kind.classifies))
        return found.lam, found.scores[found.errors.argmin()]

    if lam != "auto":
        model, said = fit(lam or 0)
        if lam is not None or model.converged:
            held_out = validate(np.array([model.lam]))[1] if enough else None
            return Analysis(data=data, model=model, held_out=held_out, notes=notes + said)
        notes.append("The classes are separable, so lambda = 0 has no finite optimum.")
    elif not enough:
        raise ValueError(f"{notes[0]} Give --lambda a number.")
    if enough:
        chosen, held_out = validate(GRID if kind.classifies else np.append(0, GRID))
        notes.append(f"lambda = {chosen:g} was chosen by cross-validation.")
    else:
        chosen, held_out = 1.0, None
        notes.append("lambda = 1 was used instead.")
    model, said = fit(chosen)
    return Analysis(data=data, model=model, held_out=held_out, notes=notes + said)


def summary(analysis: Analysis) -> dict[str, Any]:
    """Everything that the command reports, ready for JSON."""
    data, model, held_out = analysis.data, analysis.model, analysis.held_out
    return {
        "rows": len(data.y),
        "target": data.target,
        "classes": data.classes,
        "features": data.names,
        "model": model.kind,
        "degree": model.degree,
        "lambda": model.lam,
        "terms": ["intercept", *model.terms()],
        "theta": model.theta.tolist(),
        "raw_theta": model.rawTheta().tolist(),
        "cost": np.asarray(model.cost).tolist(),
        "converged": model.converged,
        "training": analysis.measures(model.scores(data.X)),
        "cross_validation": None if held_out is None else analysis.measures(held_out),
        "notes": data.notes + analysis.notes,
    }
