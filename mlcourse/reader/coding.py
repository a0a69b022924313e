"""How a table became X and y, kept so that new rows are coded in the same way."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from mlcourse.core.arrays import Array, Mask
from mlcourse.core.notices import listed, warn
from mlcourse.core.options import option
from mlcourse.core.storage import FilePath
from mlcourse.reader.cells import key
from mlcourse.reader.columns import Column, Table, anyOf, onColumns
from mlcourse.reader.features import Feature, Values
from mlcourse.reader.files import naming, readTable
from mlcourse.reader.learning import Learner
from mlcourse.reader.marks import Marks
from mlcourse.reader.options import FileOptions
from mlcourse.reader.selection import unsuitable
from mlcourse.reader.stretches import stretches
from mlcourse.reader.target import Target
from mlcourse.reader.totals import totalRows

MAX_NUMBERS = 500_000_000  # in X


class Reading(NamedTuple):
    """One column, read as one feature."""

    feature: Feature
    column: Column
    values: Values

    def unusable(self, filling: bool) -> Mask:
        """The rows that have no value, even after any filling."""
        bad = ~np.isfinite(self.values.numbers)
        return bad & ~self.values.missing() if filling else bad


def readColumns(features: list[Feature], columns: list[Column], marks: Marks) -> list[Reading]:
    """Each column as its feature."""
    return [Reading(f, c, f.values(c, marks)) for f, c in zip(features, columns, strict=True)]


def describeBad(table: Table, readings: list[Reading], bad: list[Mask]) -> tuple[str, Reading, int]:
    """The first unusable cell, and a count of them by column; with that cell's column and row."""
    rows = anyOf(bad)
    row = int(rows.argmax())
    first = next(reading for reading, mask in zip(readings, bad, strict=True) if mask[row])
    text = table.cell(row, first.column)
    if not text.strip():
        what = "empty"
    elif first.values.missing()[row]:
        what = f"{text[:60]!r}, a missing value"
    else:
        what = f"{text[:60]!r}, not {first.feature.expected()}"
    counts = [
        (np.count_nonzero(mask), r.column.name) for r, mask in zip(readings, bad, strict=True)
    ]
    worst = [f"{n} in {name!r}" for n, name in sorted(counts, key=lambda pair: -pair[0]) if n]
    message = (
        f"Line {table.line(row)}, column {first.column.name!r} is {what}. "
        f"Rows with a bad or missing cell: {np.count_nonzero(rows)} ({listed(worst, 20)})."
    )
    return message, first, row


def refuseMany(m: int, n: int) -> None:
    """Stop before making too large an X."""
    if m * n > MAX_NUMBERS:
        raise ValueError(f"X would be {m:,} by {n:,}; the limit is {MAX_NUMBERS:,} numbers.")


def design(features: list[Feature], columns: list[Array]) -> Array:
    """X, from each feature's values."""
    m, n = len(columns[0]), sum(len(feature.names()) for feature in features)
    refuseMany(m, n)
    X = np.empty((m, n), order="F")
    slots: list[tuple[Array, int | None]] = []
    for feature, values in zip(features, columns, strict=True):
        if feature.fill is not None:
            values = np.where(np.isnan(values), feature.fill, values)
        if feature.levels is None:
            slots.append((values, None))
        else:
            slots += [(values, level) for level in range(1, len(feature.levels))]

    def fill(j: int) -> None:
        values, level = slots[j]
        X[:, j] = values if level is None else values == level

    onColumns(fill, range(n), m)
    return X


class NewRows(NamedTuple):
    """A file of new rows: the rows that could be coded, and their X, and y if it was asked for."""

    table: Table
    X: Array
    y: Array | None


@dataclass(frozen=True, kw_only=True)
class Coding:
    """The features and the target of a file."""

    features: list[Feature]
    target: Target | None
    named: bool  # whether the file had a header
    places: list[int]  # of the features and then the target, among its columns
    width: int  # how many columns it had

    def names(self) -> list[str]:
        """The name of each column of X."""
        return [name for feature in self.features for name in feature.names()]

    def classes(self) -> list[str]:
        """The name of each class; none if the target is a quantity."""
        return (self.target and self.target.classes) or []

    def fields(self) -> dict[str, Any]:
        """The coding as plain values, for JSON."""
        return asdict(self)

    def byPlace(self, table: Table, marks: Marks, count: int) -> list[int]:
        """Where the first `count` of our columns stand in a table, going by their order."""
        places, learner, kept = self.places[:count], Learner(marks, missing=[]), []
        for at, column in enumerate(table.columns):
            counting = False
            if column.parsed and table.named:
                plain = learner.feature(column)
                counting = unsuitable(plain, column, table, column.cells) == "row numbers"
            if not counting:
                kept.append(at)
        first = table.columns[0]
        counts_up = len(first.cells) > 1 and np.array_equal(
            first.cells, np.arange(len(first.cells)) + 1
        )
        if len(kept) == count and places == sorted(places):
            return kept
        shifted = 0 in places and (0 not in kept or counts_up)
        if len(table.columns) == self.width and not shifted and set(places) <= set(kept):
            return places
        raise ValueError(
            "Without a header in both files, columns are matched by place, so it needs the "
            f"{count} columns that the model uses, alone and in order. It has {len(table.columns)}"
            f"{', and the first counts the rows' if shifted else ''}."
        )

    def match(self, table: Table, marks: Marks, features: list[Feature]) -> list[int]:
        """Where each feature's column stands in a new table."""
        if table.named and self.named:
            return [table.find(feature.name, by_number=False) for feature in features]
        places = self.byPlace(table, marks, len(features))
        if table.named or self.named or len(table.columns) > len(features):
            pairs = [
                f"{table.columns[at].name!r} as {f.name!r}"
                for at, f in zip(places, features, strict=True)
            ]
            table.notes.append(f"Matched by place: {listed(pairs)}.")
        return places

    def apply(self, path: Path, options: FileOptions, with_target: bool = False) -> NewRows:
        """Code the rows of a file."""
        target = self.target if with_target else None
        features = [*self.features, target.feature] if target else self.features
        known = frozenset(
            key(name) for f in features for name in (f.name, *f.aliases) if self.named
        )
        with naming(path):
            table = readTable(path, options, target.feature.name if target else False, known)
            marks = Marks(table, options.decimal)
            places = self.match(table, marks, features)
            readings = readColumns(features, [table.columns[at] for at in places], marks)
            amounts = [r.values.numbers for r in readings if r.feature.levels is None]
            if totals := totalRows(table, stretches(amounts), options.totals):
                table = table.without(totals)
                columns = [table.columns[at] for at in places]
                readings = readColumns(features, columns, Marks(table, options.decimal))
            bad = [r.unusable(filling=r.feature.fill is not None) for r in readings]
            y = None
            if target:
                y = target.code(readings[-1].values.numbers)
                bad[-1] = ~np.isfinite(y)
            keep = ~anyOf(bad)
            if not keep.all() and not (options.skip_bad and keep.any()):
                remedy = f"Correct them, or leave them out with {option('skip_bad', True)}."
                remedy = remedy if keep.any() else "No row is complete."
                raise ValueError(f"{describeBad(table, readings, bad)[0]} {remedy}")
            values = [r.values.numbers[keep] for r in readings[: len(self.features)]]
            if filled := [
                f.name for f, v in zip(self.features, values, strict=True) if np.isnan(v).any()
            ]:
                table.notes.append(
                    f"Filled the missing cells of {listed(list(map(repr, filled)))}."
                )
            X = design(self.features, values)
        return NewRows(table=withoutBad(table, keep), X=X, y=None if y is None else y[keep])

    def read(self, path: FilePath, **options: Any) -> Array:
        """X for the rows of a file. Whatever is left out comes as a DataWarning."""
        path = Path(path).expanduser()
        table, X, _ = self.apply(path, FileOptions(**options))
        if table.notes:
            warn(f"{path.name}: {' '.join(dict.fromkeys(table.notes))}")
        return X


def withoutBad(table: Table, keep: Mask) -> Table:
    """The rows that are kept, with a note on the others."""
    if bad := np.flatnonzero(~keep).tolist():
        table.notes.append(
            f"Skipped {len(bad)} rows with a bad or missing cell: lines {table.lines(bad)}."
        )
    return table.without(bad)
