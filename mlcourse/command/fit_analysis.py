"""Choose the kind of model and λ, fit, and score."""

import warnings
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from mlcourse.core.arrays import Array
from mlcourse.core.metrics import Scores, auc, classificationScores, regressionScores
from mlcourse.core.notices import listed
from mlcourse.reader.loading import Data
from mlcourse.solver.cross_validation import sweep
from mlcourse.solver.inference import Inference
from mlcourse.solver.models import LinearModel, Model, classifierFor
from mlcourse.solver.newton import SEPARABLE
from mlcourse.solver.training import Training, report
from mlcourse.validation import kFolds

GRID = np.array([float(f"{digit}e{power}") for power in range(-4, 5) for digit in (1, 3)])
FOLDS = 5
LEAST_ROWS = 4  # for cross-validation: fewer would leave a line to be fitted to two points
TOO_FEW = "Too few rows, or rows of one class, for cross-validation."


@dataclass(kw_only=True)
class Analysis:
    """The model for one data set."""

    data: Data
    model: Model
    standardized: bool  # whether lambda applies to standardised terms
    held_out: Array | None  # each row's scores from the fits that did not see it
    inference: Inference | None
    notes: list[str]

    def measures(self, z: Array) -> Scores:
        """How good some scores are."""
        y, classes = self.data.y, self.data.classes
        if not classes:
            return regressionScores(y, z)
        found = classificationScores(y, self.model.decide(z), len(classes))
        return found | {"auc": auc(y, z)} if len(classes) == 2 else found

    def baseline(self) -> Scores:
        """How good it is always to guess the mean, or the commonest class."""
        y, classes = self.data.y, self.data.classes
        if not classes:
            return {"rmse": float(y.std()), "r2": 0.0 if np.ptp(y) else None}
        commonest = np.full(len(y), np.bincount(y.astype(int)).argmax(), float)
        found = classificationScores(y, commonest, len(classes))
        return found | {"auc": auc(y, commonest)} if len(classes) == 2 else found


def splits(values: Array, is_class: Array) -> bool:
    """Whether some threshold has only one class on one side and only the other beyond it."""
    inside, outside = values[is_class == 1], values[is_class == 0]
    return bool(np.ptp(values) and (inside.min() >= outside.max() or inside.max() <= outside.min()))


def separators(data: Data, kind: type[Model]) -> list[str]:
    """The columns and levels that each settle some rows' class by themselves."""
    columns, at = {}, 0
    for feature in data.coding.features:
        names = feature.names()
        block, at = data.X[:, at : at + len(names)], at + len(names)
        if feature.levels and len(feature.levels) > 2:  # the first level has no column of its own
            columns[f"{feature.name}={feature.levels[0]}"] = 1 - block.sum(axis=1)
        columns |= dict(zip(names, block.T, strict=True))
    questions = list(kind.questions(data.y))
    return [name for name, x in columns.items() if any(splits(x, y) for y in questions)]


def fit(data: Data, training: Training, lam: float) -> tuple[Model, list[str], bool]:
    """A model, notes on it, and whether the classes are separable."""
    [(model, fits)] = training.path([lam])
    if any(found.trouble == SEPARABLE for found in fits):
        columns = listed([repr(name) for name in separators(data, training.kind)])
        culprit = f"The classes are separable by {columns or 'several columns together'}"
        return model, [f"{culprit}, so lambda = 0 has no finite optimum."], True
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        for found in fits:
            report(found, model)
    return model, list(dict.fromkeys(str(item.message) for item in caught)), False


def validate(data: Data, training: Training, lams: Array) -> tuple[float, Array] | None:
    """The best of some lambdas and its held-out scores, if there are rows enough."""
    y = data.y
    if len(y) < LEAST_ROWS or (data.classes and np.bincount(y.astype(int)).min() < 2):
        return None
    fold = kFolds(y, min(FOLDS, len(y)), stratify=training.kind.classifies)
    found = sweep(training, lams, fold, refill=data.refilled if data.unfilled else None)
    return found.lam, found.scores[lams.tolist().index(found.lam)]


def explain(data: Data, model: Model, notes: list[str]) -> Inference | None:
    """The standard errors, or else a note on why there are none."""
    if data.unfilled:
        notes.append("No standard errors: they would count the filled cells as measured.")
        return None
    try:
        return model.inference(data.X, data.y)
    except ValueError as error:
        notes.append(str(error))
        return None


def analyse(
    data: Data, lam: float | Literal["auto"] | None, degree: int, standardize: bool
) -> Analysis:
    """Fit. With no lambda given it is 0, unless that has no optimum."""
    kind = classifierFor(len(data.classes)) if data.classes else LinearModel
    training = Training(kind, data.X, data.y, degree, standardize, data.names)
    notes: list[str] = []
    automatic = lam == "auto"
    if lam != "auto":
        model, notes, separable = fit(data, training, lam or 0)
        automatic = separable and lam is None
    if automatic:
        # Only on standardised terms does a penalty mean the same whatever the columns' units.
        training.standardize = True
        best = validate(data, training, GRID if kind.classifies else np.append(0, GRID))
        if not best and lam == "auto":
            raise ValueError(f"{TOO_FEW} Give --lambda a number.")
        model, said, _ = fit(data, training, best[0] if best else 1)
        how = "chosen by cross-validation" if best else "used instead"
        notes += [f"lambda = {model.lam:g} was {how}. It applies to standardised terms.", *said]
        if not standardize:
            model = replace(model, mu=np.zeros_like(model.mu), sigma=np.ones_like(model.sigma))
    else:
        best = validate(data, training, np.array([model.lam]))
    if not best:
        notes.append(TOO_FEW)
    model.coding = data.coding
    return Analysis(
        data=data,
        model=model,
        standardized=training.standardize,
        held_out=best[1] if best else None,
        inference=explain(data, model, notes),
        notes=notes,
    )
