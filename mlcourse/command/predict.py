"""mlcourse predict: score a file of new rows with a saved model."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from mlcourse.command.arguments import addFileOptions, checkOutputs, fileOptions
from mlcourse.command.csv_output import checkCsv, writeCsv
from mlcourse.core.arrays import Array
from mlcourse.core.fitted import Fitted
from mlcourse.core.text import printable
from mlcourse.deep import Network
from mlcourse.reader.cells import filled
from mlcourse.reader.coding import Coding
from mlcourse.reader.columns import Table
from mlcourse.reader.features import Feature
from mlcourse.reader.options import FileOptions
from mlcourse.reader.saved_model import loadModel
from mlcourse.reader.tables import isEmptyRow
from mlcourse.solver.clusters import Clusters
from mlcourse.solver.components import Basis
from mlcourse.solver.machine import SVM
from mlcourse.solver.models import LinearModel, LogisticModel
from mlcourse.solver.taste import Taste


def addOptions(parser: argparse.ArgumentParser) -> None:
    """Declare the verb's arguments."""
    add = parser.add_argument
    add("model", type=Path, metavar="MODEL", help="from mlcourse fit --save")
    add("file", type=Path, metavar="FILE", help="the new rows")
    add("--out", type=Path, metavar="CSV", required=True, help="where the predictions go")
    add("--threshold", type=float, metavar="P", help="for two classes; default: the saved one")
    addFileOptions(parser)


def setThreshold(model: Fitted, threshold: float | None) -> None:
    """Apply --threshold."""
    if threshold is not None:
        if not isinstance(model, LogisticModel):
            raise ValueError("--threshold needs logistic regression, on a target with two classes.")
        model.threshold = threshold


def codingOf(model: Fitted) -> Coding:
    """The model's coding or, if it was saved without its data, one for plain numbers."""
    if isinstance(model.coding, Coding):
        return model.coding
    names = model.names or [f"x{j + 1}" for j in range(model.width)]
    return Coding(
        features=[Feature(name=name) for name in names],
        target=None,
        named=bool(model.names),
        places=list(range(model.width)),
        width=model.width,
    )


def classNames(model: Fitted, known: list[str], count: int) -> list[str]:
    """The name of each of a classifier's classes. `known` are the names of the labels 0, 1, ..."""
    labels = model.classes.tolist() if isinstance(model, Network) else list(range(max(count, 2)))
    if known and all(label in range(len(known)) for label in labels):
        return [known[int(label)] for label in labels]
    return [
        str(label).removesuffix(".0") if isinstance(label, float) else str(label)
        for label in labels
    ]


def written(values: Array) -> list[str]:
    """Numbers, as they go in the file."""
    return [f"{value:.10g}" for value in values.tolist()]


def answers(model: Any, coding: Coding, X: Array) -> dict[str, list[str]]:
    """The columns that we add, by name."""
    target = coding.target
    heading = f"predicted {target.feature.name if target else 'y'}"
    known = coding.classes()
    if isinstance(model, LinearModel):
        return {heading: written(model.predict(X))}
    if isinstance(model, Clusters):
        return {"cluster": [str(k) for k in model.predict(X).tolist()]}
    if isinstance(model, Basis):
        return {f"component {k}": written(z) for k, z in enumerate(model.project(X).T, 1)}
    if isinstance(model, SVM):
        classes, scores = classNames(model, known, 2), model.score(X)
        guesses = [classes[k] for k in model.decide(scores).tolist()]
        return {heading: guesses, f"score for {classes[1]}": written(scores)}
    chances = np.atleast_2d(model.probability(X).T)
    classes = classNames(model, known, len(chances))
    guess = chances.argmax(axis=0) if isinstance(model, Network) else model.predict(X)
    columns = {heading: [classes[k] for k in guess.tolist()]}
    for name, values in zip(classes[-len(chances) :], chances, strict=True):
        columns[f"probability of {name}"] = written(values)
    return columns


def outputRows(table: Table, new: dict[str, list[str]]) -> Iterator[list[str]]:
    """The file's rows with their answers. A row that got none keeps its place."""
    places = [column.place for column in table.columns]
    yield [*(column.name for column in table.columns), *new]
    scored = dict(zip(table.records.tolist(), zip(*new.values(), strict=True), strict=True))
    last = int(table.records[-1])
    for record, row in enumerate(table.sheet.rows(table.start), table.start):
        cells = [row[place] if place < len(row) else "" for place in places]
        if record in scored:
            yield [*cells, *scored[record]]
        elif filled(row) or (record < last and isEmptyRow(table, row)):
            yield cells + [""] * len(new)


def predictFile(model: Fitted, path: Path, out: Path, options: FileOptions) -> list[str]:
    """Write the predictions for a file, and return notes on it."""
    coding = codingOf(model)
    table, X, _ = coding.apply(path, options)
    writeCsv(out, outputRows(table, answers(model, coding, X)))
    notes = [f"{path.name}: {note}" for note in dict.fromkeys(table.notes)]
    return [*notes, f"Wrote {len(X):,} predictions to {out}."]


def run(args: argparse.Namespace) -> int:
    """Run mlcourse predict."""
    checkOutputs([args.model, args.file], [args.out])
    checkCsv(args.out)
    model = loadModel(args.model)
    if isinstance(model, Taste):
        raise ValueError(
            f"{args.model} is a recommender, which takes ids and not rows of features. "
            "In Python, use loadModel(path).predict(users, items)."
        )
    setThreshold(model, args.threshold)
    notes = predictFile(model, args.file, args.out, FileOptions(**fileOptions(args)))
    print("\n".join(map(printable, notes)))
    return 0
