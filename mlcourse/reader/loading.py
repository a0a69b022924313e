"""Read a file into X and y, and say what was read."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mlcourse.core.arrays import Array
from mlcourse.core.notices import listed
from mlcourse.reader.columns import Column, Table
from mlcourse.reader.features import Feature, design, feature, unsuitable, usable
from mlcourse.reader.files import readTable
from mlcourse.reader.labels import chosenClass, positiveClass

FilePath = str | os.PathLike[str]
Name = str | int  # a column's name, or its number from 1
Names = Sequence[Name] | Name


@dataclass(eq=False)
class Data:
    """What readData found in a file.

    `X` and `y` are as from loadData. `names` has a name for each column of X, and `target` is
    y's. `classes[k]` is the label coded as k, or `classes` is None if y is a quantity. `notes`
    lists what was left out or recoded.
    """

    X: Array
    y: Array
    names: list[str]
    target: str
    classes: list[str] | None
    notes: list[str]
    file: str
    features: list[Feature]
    places: list[int] | None  # of the features in a file with no header
    width: int  # of the file


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Put the file's name before any error about its contents."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{path.name}: {error}") from None


def oneClass(y: Array, values: NDArray[Any], names: list[str], one: int) -> tuple[Array, list[str]]:
    """y as 1 for one of its values and 0 for the rest, and the names of 0 and 1."""
    rest = names[1 - one] if len(names) == 2 else f"not {names[one]}"
    return (y == values[one]).astype(float), [rest, names[one]]


def codeTarget(
    table: Table, column: Column, keep: NDArray[np.bool_], positive: object
) -> tuple[Array, list[str] | None]:
    """y, and the labels that its values stand for."""
    spec = feature(column, keep)
    y, names = spec.values(column)[slice(None) if keep.all() else keep], spec.levels
    if names is None:
        low, high = y.min(), y.max()
        two = low < high and ((y == low) | (y == high)).all()
        # Two prices among three rows are still prices.
        if positive is None and not (two and (len(y) > 4 or {low, high} <= set(range(-1, 5)))):
            return y.astype(float), None
        values = np.array([low, high]) if two else np.unique(y)
        names = [f"{value:.15g}" for value in values]
        return oneClass(y, values, names, 1 if positive is None else chosenClass(names, positive))
    counts = np.bincount(y.astype(int))
    if positive is not None:
        one = chosenClass(names, positive)
    elif len(names) == 2:
        one = positiveClass(names, counts.tolist())
    elif len(names) > max(3, len(y) / 2) or len(names) < 2:
        raise ValueError(
            f"The target {column.name!r} is text with {len(names)} different values in {len(y)} "
            "rows, so it holds no classes. Name another column with target= (--target)."
        )
    elif np.count_nonzero(counts > 1) == 2 and len(y) >= 10:
        row = int(np.flatnonzero(keep)[(counts == 1)[y.astype(int)].argmax()])
        raise ValueError(
            f"Line {table.line(row)}, column {column.name!r} is {column.text(row)!r}, a label that "
            "no other row has. Correct it, or name the positive class with positive= (--positive)."
        )
    else:
        return y, names
    return oneClass(y, np.arange(len(names)), names, one)


def choose(table: Table, target: Column, wanted: Names | None) -> list[Column]:
    """The feature columns: those named, or else all that are suitable."""
    if wanted is not None:
        chosen = [table.find(name) for name in ([wanted] if isinstance(wanted, Name) else wanted)]
        if target in chosen or len(set(chosen)) < len(chosen):
            raise ValueError(
                f"The features must differ from each other and from the target, {target.name!r}."
            )
        return chosen
    reasons = {c: unsuitable(c, table) for c in table.columns if c is not target}
    if left := [f"{c.name!r} ({why})" for c, why in reasons.items() if why]:
        table.notes.append(f"Left out {listed(left, 30)}; choose with features= (--features).")
    return [column for column, why in reasons.items() if not why]


def readData(
    path: FilePath,
    target: Name | None = None,
    features: Names | None = None,
    *,
    positive: object = None,
    skip_bad: bool = False,
    encoding: str | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    header: bool | None = None,
) -> Data:
    """Read a .txt, .csv, .tsv, .xlsx or .mat file, with its names, classes and notes.

    `positive` is the label to code as 1, and `skip_bad` leaves out rows with a bad or missing
    cell. `encoding`, `decimal`, `sheet` and `header` override what is detected.
    """
    path = Path(path).expanduser()
    with naming(path):
        table = readTable(path, target, encoding, decimal, sheet, header)
        answer, notes = table.columns[-1] if target is None else table.find(target), table.notes
        columns = choose(table, answer, features)
        if not columns:
            raise ValueError(
                " ".join([f"There is no feature beside the target {answer.name!r}.", *notes])
            )
        keep = usable(table, [(feature(c), c) for c in [*columns, answer]], skip_bad)
        if bad := np.flatnonzero(~keep).tolist():
            lines = listed(table.lines(bad[:8]) + bad[8:])
            notes.append(f"Skipped {len(bad)} rows with a bad or missing cell: lines {lines}.")
        pairs = [(feature(column, keep), column) for column in columns]
        y, classes = codeTarget(table, answer, keep, positive)
        X = design(pairs, keep)
    notes += [
        f"{c.name!r} is in units of {c.reading[1]!r}." for c in [*columns, answer] if c.reading[1]
    ]
    notes += [f"{s.name!r} is one-hot coded against {s.levels[0]!r}." for s, _ in pairs if s.levels]
    if classes and classes != ["0", "1"]:
        coding = listed([f"{k} for {name!r}" for k, name in enumerate(classes)], 20)
        notes.append(f"y is {coding}; choose the 1 with positive= (--positive).")
    names = [name for spec, _ in pairs for name in spec.names()]
    places = None if table.named else [table.columns.index(column) for column in columns]
    return Data(
        X=X,
        y=y,
        names=names,
        target=answer.name,
        classes=classes,
        notes=notes,
        file=path.name,
        features=[spec for spec, _ in pairs],
        places=places,
        width=len(table.columns),
    )
