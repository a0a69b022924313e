"""The matrices in a MATLAB or Octave file, as a table."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from mlcourse.core.arrays import Array
from mlcourse.core.notices import listed
from mlcourse.core.options import option
from mlcourse.reader.cells import key
from mlcourse.reader.columns import Column, Table, refuseWide
from mlcourse.reader.options import Name

MAX_ENTRIES = 250_000_000  # 2 GB, with the zeros of a sparse matrix written out
OCTAVE_TEXT = re.compile(rb"(# Created by Octave.*\n)?# name: \w+\r?\n# type: ")
# A variable is a name, some "# key: value" lines and its numbers. Those inside a cell array or a
# struct follow its heading, and are counted there.
VARIABLE = re.compile(r"^# name: (.*)\n(?s:(.*?))(?=^# name: |\Z)", re.MULTILINE)


def refuseLargeMatrices(shapes: list[tuple[int, ...]]) -> None:
    """Stop before making too many numbers."""
    if sum(map(math.prod, shapes)) > MAX_ENTRIES:
        raise ValueError(f"The matrices are too large; the limit is {MAX_ENTRIES:,} numbers.")


def binaryVariables(path: Path) -> dict[str, Any]:
    """The variables in MATLAB's format. Any that is no matrix of real numbers is None."""
    from scipy.io import loadmat, whosmat

    refuseLargeMatrices([shape for _, shape, _ in whosmat(path)])
    found = {}
    for name, value in loadmat(path, spmatrix=False).items():
        if not name.startswith("__"):
            value = value.toarray() if hasattr(value, "toarray") else np.asarray(value)
            found[name] = value if value.dtype.kind in "fiub" and value.ndim == 2 else None
    return found


def octaveMatrix(heading: dict[str, str], body: str) -> Array | None:
    """One variable in Octave's text format, if it is a matrix of real numbers."""
    kind = heading["type"].removeprefix("global ")
    if not re.fullmatch(r"(u?int\d+ |float |bool |sparse |diagonal )*matrix|(double_)?range", kind):
        return None
    numbers = np.array(body.replace("NA", "NaN").split(), float)
    if kind.endswith("range"):
        first, last, step = numbers[:3]
        count = math.floor((last - first) / step * (1 + 1e-14)) + 1  # 0:0.1:0.3 has four
        refuseLargeMatrices([(count,)])
        return first + step * np.arange(count)[:, None]
    if "ndims" in heading:  # the shape comes first, and the numbers go down the columns
        two = heading["ndims"] == "2"
        return numbers[2:].reshape(numbers[:2].astype(int), order="F") if two else None
    shape = int(heading["rows"]), int(heading["columns"])
    refuseLargeMatrices([shape])
    if "sparse" not in kind and "diagonal" not in kind:
        return numbers.reshape(shape)
    matrix = np.zeros(shape)
    if "diagonal" in kind:
        np.fill_diagonal(matrix, numbers)
    else:
        rows, columns, values = numbers.reshape(int(heading["nnz"]), 3).T
        matrix[rows.astype(int) - 1, columns.astype(int) - 1] = values
    return matrix


def octaveVariables(text: str) -> dict[str, Any]:
    """The variables that Octave's save writes by default, as binaryVariables gives them."""
    found: dict[str, Any] = {}
    inner = 0  # how many of the coming variables are parts of another
    for name, block in VARIABLE.findall(text):
        heading, body = dict(re.findall(r"# (\w+): (.*)", block)), re.sub("#.*", "", block)
        if inner:
            inner -= 1
        else:
            found[name] = octaveMatrix(heading, body)
            refuseLargeMatrices([value.shape for value in found.values() if value is not None])
        if heading["type"].endswith(("cell", "struct")):
            cells = int(heading.get("rows", 0)) * int(heading.get("columns", 0))
            inner += int(heading.get("length", cells))
    return found


@dataclass
class Matrices:
    """Columns of numbers as a sheet. Its "lines" are their rows."""

    values: list[Any]
    separator: str = ","

    def rows(self, start: int = 0) -> Iterator[list[str]]:
        """The rows from one on."""
        return map(self.row, range(start, len(self.values[0])))

    def row(self, record: int) -> list[str]:
        """One row."""
        return [str(column[record]).removesuffix(".0") for column in self.values]

    def line(self, record: int) -> int:
        """A row's number, from 1."""
        return record + 1


def together(found: dict[str, Array], asked: str) -> tuple[list[str], str | None]:
    """The features' variables and the target's: X with y, Xval with yval, or all that fit."""
    by_key = {key(name): name for name in found}
    owner = by_key.get(asked) or by_key.get(asked.rstrip("0123456789"), "")  # Y3 is a column of Y
    is_part = asked not in by_key and not asked.startswith("y")
    answer = by_key.get("y") if not owner or is_part else owner
    partner = by_key.get("x" + key(answer or "")[1:])
    if answer and partner and key(answer)[0] == "y":
        if len(found[partner]) != len(found[answer]):
            shapes = f"{found[partner].shape} but {answer} has {found[answer].shape}"
            raise ValueError(f"{partner} has the shape {shapes}. Each row must be one example.")
        return [partner], answer
    main = answer or max(found, key=lambda name: found[name].size)
    rest = [name for name in found if name != main and len(found[name]) == len(found[main])]
    return (rest, answer) if answer and rest else ([main, *rest], None)


def columnsOf(name: str, matrix: Array) -> dict[str, Any]:
    """A matrix's columns, by name."""
    if matrix.shape[1] == 1:
        return {name: matrix[:, 0].astype(float)}
    return {f"{name}{j + 1}": values for j, values in enumerate(matrix.T.astype(float))}


def answerOf(name: str, matrix: Array, asked: str) -> dict[str, Any]:
    """The one column of the target. No other column of its matrix may become a feature."""
    columns = columnsOf(name, matrix)
    if len(columns) == 1:
        return columns
    if chosen := {part: values for part, values in columns.items() if key(part) == asked}:
        return chosen
    if np.isin(matrix, (0, 1)).all() and (matrix.sum(axis=1) == 1).all():
        classes = [f"{name}{j + 1:0{len(str(len(columns)))}}" for j in range(len(columns))]
        return {name: np.array(classes, object)[matrix.argmax(axis=1)]}
    ask = f"Choose one, as in {option('target', name + '1')}."
    raise ValueError(f"The target {name} has {len(columns)} columns. {ask}")


def matrixTable(variables: dict[str, Any], target: Name | None) -> Table:
    """The table that some variables make, with the target last."""
    found = {name: value for name, value in variables.items() if value is not None and value.size}
    if not found:
        raise ValueError("The file has no matrix of numbers.")
    if target is not False:  # in training data, a row vector stands for a column
        found = {name: value.T if len(value) == 1 else value for name, value in found.items()}
    asked = key(str(target))
    names, answer = together(found, asked)
    refuseWide(sum(found[name].shape[1] for name in [*names, answer] if name))
    parts = [part for name in names for part in columnsOf(name, found[name]).items()]
    if answer and target is not False:
        parts += answerOf(answer, found[answer], asked).items()
    notes = []
    if (others := [name for name in variables if name not in (*names, answer)]) and not target:
        notes.append(f"Left out the variables {listed(others)}.")
    return Table(
        sheet=Matrices([values for _, values in parts]),
        columns=[Column(values, place, name) for place, (name, values) in enumerate(parts)],
        start=0,
        records=np.arange(len(parts[0][1])),
        named=True,
        notes=notes,
    )
