"""The summary of a fit, in columns that line up whatever the script."""

from typing import Any

from wcwidth import wcswidth

from mlcourse.core.text import printable

MEASURES = {"rmse": "root mean squared error", "r2": "R squared"}


def aligned(rows: list[list[str]]) -> list[str]:
    """A table's lines: names to the left, values to the right."""
    rows = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(wcswidth, column)) for column in zip(*rows, strict=True)]
    lines = []
    for name, *values in rows:
        gaps = [" " * (w - wcswidth(c)) for w, c in zip(widths, [name, *values], strict=True)]
        lines.append(
            name + gaps[0] + "".join(f"   {g}{v}" for g, v in zip(gaps[1:], values, strict=True))
        )
    return lines


def measure(name: str, value: float | None) -> str:
    """One score."""
    if value is None:
        return "-"
    return f"{value:.6g}" if name == "rmse" else f"{value:.4f}" if name == "r2" else f"{value:.2%}"


def describe(result: dict[str, Any]) -> str:
    """What was read, the coefficients and the scores."""
    classes, target = result["classes"], result["target"]
    if result["model"] == "one-vs-all":
        columns, costs = dict(zip(classes, result["theta"], strict=True)), result["cost"]
    else:
        columns, costs = {"coefficient": result["theta"]}, [result["cost"]]
        if result["raw_theta"] != result["theta"]:
            columns = {"standardised": result["theta"], "in own units": result["raw_theta"]}
    kind = result["model"].replace("one-vs-all", "one-vs-all logistic")
    head = [
        f"Rows:      {result['rows']:,}",
        f"Target:    {target}" + (f" ({', '.join(classes)})" if classes else ""),
        f"Features:  {', '.join(result['features'])}",
        f"Model:     {kind} regression, degree {result['degree']}, lambda {result['lambda']:g}"
        + ", standardised" * (result["raw_theta"] != result["theta"]),
        f"Cost:      {', '.join(f'{J:.6g}' for J in costs)}"
        + " (not converged)" * (not result["converged"]),
        *(f"Note:      {note}" for note in result["notes"]),
    ]
    terms = [
        [name, *(f"{theta[j]:.6g}" for theta in columns.values())]
        for j, name in enumerate(result["terms"])
    ]
    held = result["cross_validation"] or {}
    scores = [
        [MEASURES.get(name, name), measure(name, value), measure(name, held.get(name))]
        for name, value in result["training"].items()
    ]
    tables = [
        aligned([["term", *columns], *terms]),
        aligned([["score", "training", "cross-validated"], *scores]),
    ]
    return "\n\n".join("\n".join(lines) for lines in [list(map(printable, head)), *tables])
