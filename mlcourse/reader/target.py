"""How the target's column becomes y: as a quantity, or as the numbers of classes."""

from dataclasses import dataclass

import numpy as np

from mlcourse.core.arrays import Array
from mlcourse.core.notices import listed
from mlcourse.core.options import option
from mlcourse.reader.cells import quantity
from mlcourse.reader.columns import Column, Table
from mlcourse.reader.features import Feature
from mlcourse.reader.labels import positiveClass
from mlcourse.reader.learning import MAX_LEVELS

CODES = range(-1, 5)  # two of these are labels even in a few rows, where two prices are prices
FEW_ROWS = 4
TYPO_FROM = 10  # rows, among which a label that occurs once beside two others is a slip


@dataclass(frozen=True, kw_only=True)
class Target:
    """The target. If it has `classes`, the feature's value `labels[i]` is coded as `codes[i]`."""

    feature: Feature
    classes: list[str] | None = None
    labels: list[float] | None = None  # in rising order
    codes: list[int] | None = None

    def code(self, numbers: Array) -> Array:
        """y, with NaN for a label that is not known."""
        if self.labels is None or self.codes is None:
            return numbers.astype(float)
        if sorted(self.codes) == [0, 1]:  # the usual case, at a tenth of the time
            one = numbers == self.labels[self.codes.index(1)]
            y, known = one.astype(float), one | (numbers == self.labels[self.codes.index(0)])
        else:
            at = np.searchsorted(self.labels[:-1], numbers)
            y, known = np.take(np.array(self.codes, float), at), np.take(self.labels, at) == numbers
        y[~known] = np.nan
        return y


def oneAgainstRest(feature: Feature, labels: list[float], one: int) -> Target:
    """A target that is 1 for one of its labels."""
    name = feature.spelt(labels[one])
    rest = feature.spelt(labels[1 - one]) if len(labels) == 2 else f"not {name}"
    codes = [1 if k == one else 0 for k in range(len(labels))]
    return Target(feature=feature, classes=[rest, name], labels=labels, codes=codes)


def chosenLabel(feature: Feature, labels: list[float], positive: object) -> int:
    """Where the label that the user named stands."""
    if feature.levels is None:
        found = quantity(str(positive), ".")
        value = found.value if found else np.nan
    else:
        value = feature.places([str(positive)])[0]
    if value not in labels:
        names = listed([feature.spelt(label) for label in labels])
        raise ValueError(f"No row has the label {positive!r}. The labels are {names}.")
    return labels.index(value)


def hasTwoLabels(y: Array) -> bool:
    """Whether a column of numbers holds two classes."""
    low, high = y.min(), y.max()
    if low == high or not ((y == low) | (y == high)).all():
        return False
    return len(y) > FEW_ROWS or (low in CODES and high in CODES)


def learnTarget(
    table: Table, column: Column, feature: Feature, y: Array, positive: object, classes: bool | None
) -> Target:
    """The coding for the values of a table's target. `classes` says whether it holds classes."""
    text = feature.levels is not None
    if classes is False and (text or positive is not None):
        raise ValueError(f"The target {column.name!r} holds labels, so it is no quantity to fit.")
    if not text and classes is not False and hasTwoLabels(y):
        labels = [float(y.min()), float(y.max())]
        return oneAgainstRest(
            feature, labels, 1 if positive is None else chosenLabel(feature, labels, positive)
        )
    if not (text or classes or positive is not None):
        return Target(feature=feature)
    counts = np.bincount(y.astype(int)) if text else np.unique(y, return_counts=True)[1]
    labels = (np.arange(len(counts)) if text else np.unique(y)).astype(float).tolist()
    names = [feature.spelt(label) for label in labels]
    if positive is not None:
        return oneAgainstRest(feature, labels, chosenLabel(feature, labels, positive))
    if len(labels) == 2:
        return oneAgainstRest(feature, labels, positiveClass(names, counts.tolist()) if text else 1)
    if not 2 < len(labels) <= min(max(3, len(y) / 2), MAX_LEVELS):
        raise ValueError(
            f"The target {column.name!r} has {len(labels)} different values in {len(y)} rows, "
            f"so it holds no classes. Name another column with {option('target')}."
        )
    if np.count_nonzero(counts > 1) == 2 and len(y) >= TYPO_FROM and not classes:
        row = int((y == labels[counts.argmin()]).argmax())
        raise ValueError(
            f"Line {table.line(row)}, column {column.name!r} is {table.cell(row, column)!r}, "
            "a label that no other row has. Correct it, or name the positive class with "
            f"{option('positive')}."
        )
    return Target(feature=feature, classes=names, labels=labels, codes=list(range(len(labels))))
