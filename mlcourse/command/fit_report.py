"""The summary of a fit, as text and for JSON."""

import math
from typing import Any

import numpy as np

from mlcourse.command.fit_analysis import Analysis
from mlcourse.core.notices import listed
from mlcourse.core.text import aligned, printable
from mlcourse.solver.inference import Inference
from mlcourse.solver.models import LogisticModel, OneVsAllModel

# The name and the format of each score. The others are shares.
MEASURES = {
    "rmse": ("root mean squared error", ".6g"),
    "r2": ("R squared", ".4f"),
    "auc": ("AUC", ".4f"),
}
FEATURES_LISTED = 30  # the table below lists them all


def inferenceFields(inference: Inference) -> dict[str, list[float | None]]:
    """The table's columns. An odds ratio can overflow, and JSON has no infinity."""
    columns = {name: v for name, v in vars(inference).items() if name != "terms" and v is not None}
    return {
        name: [x if math.isfinite(x) else None for x in v.tolist()] for name, v in columns.items()
    }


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
        "standardized": analysis.standardized,
        "threshold": model.threshold if isinstance(model, LogisticModel) else None,
        "terms": ["intercept", *model.terms()],
        "theta": model.theta.tolist(),
        "raw_theta": model.rawTheta().tolist(),
        "cost": np.asarray(model.cost).tolist(),
        "converged": model.converged,
        "inference": inferenceFields(analysis.inference) if analysis.inference else None,
        "training": analysis.measures(model.scores(data.X)),
        "cross_validation": None if held_out is None else analysis.measures(held_out),
        "baseline": analysis.baseline(),
        "notes": data.notes + analysis.notes,
    }


def heading(result: dict[str, Any]) -> str:
    """What was read and fitted."""
    target = result["target"]
    if result["classes"]:
        target += f" ({', '.join(result['classes'])})"
    kind = result["model"].replace("one-vs-all", "one-vs-all logistic")
    model = [f"{kind} regression", f"degree {result['degree']}", f"lambda {result['lambda']:g}"]
    if result["standardized"]:
        model.append("standardised")
    if result["threshold"] not in (None, 0.5):
        model.append(f"threshold {result['threshold']:g}")
    cost = ", ".join(f"{J:.6g}" for J in np.atleast_1d(result["cost"]))
    lines = [
        f"Rows:      {result['rows']:,}",
        f"Target:    {target}",
        f"Features:  {listed(result['features'], FEATURES_LISTED)}",
        f"Model:     {', '.join(model)}",
        f"Cost:      {cost}" if result["converged"] else f"Cost:      {cost} (not converged)",
        *(f"Note:      {note}" for note in result["notes"]),
    ]
    return "\n".join(map(printable, lines))


def coefficients(analysis: Analysis, terms: list[str]) -> str:
    """A row for each term."""
    model = analysis.model
    thetas = {"coefficient": model.rawTheta()}
    if isinstance(model, OneVsAllModel):
        thetas = dict(zip(analysis.data.classes or [], model.theta, strict=True))
    elif (model.theta != model.rawTheta()).any():
        thetas = {"standardised": model.theta, "in own units": model.rawTheta()}
    columns = {name: [f"{value:z.6g}" for value in theta] for name, theta in thetas.items()}
    if analysis.inference:
        more = analysis.inference.columns()
        columns[list(columns)[-1]] = more.pop("coefficient")
        columns |= more
    return aligned([["term", *columns], *map(list, zip(terms, *columns.values(), strict=True))])


def scores(result: dict[str, Any]) -> str:
    """A row for each score."""
    guess = "commonest class" if result["classes"] else "mean"
    rows = [["score", "training", "cross-validated", f"always the {guess}"]]
    for name in result["training"]:
        label, style = MEASURES.get(name, (name, ".2%"))
        parts = ("training", "cross_validation", "baseline")
        values = [(result[part] or {}).get(name) for part in parts]
        rows.append([label, *("-" if value is None else format(value, style) for value in values)])
    return aligned(rows)


def describe(analysis: Analysis) -> str:
    """What was read, the coefficients and the scores."""
    result = summary(analysis)
    return "\n\n".join([heading(result), coefficients(analysis, result["terms"]), scores(result)])
