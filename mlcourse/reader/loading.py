"""Read a file into X and y, and say what was read."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from mlcourse.core.arrays import Array, Mask
from mlcourse.core.notices import listed
from mlcourse.core.options import option
from mlcourse.core.storage import FilePath
from mlcourse.reader.coding import Coding, Reading, describeBad, design, refuseMany, withoutBad
from mlcourse.reader.columns import Table, anyOf
from mlcourse.reader.features import Feature, Values
from mlcourse.reader.files import naming, readTable
from mlcourse.reader.learning import MAX_LEVELS, Learner
from mlcourse.reader.marks import Marks
from mlcourse.reader.options import FileOptions, Name, Names, asList
from mlcourse.reader.selection import unsuitable
from mlcourse.reader.stretches import stretches
from mlcourse.reader.target import learnTarget
from mlcourse.reader.totals import totalRows


@dataclass(eq=False, kw_only=True)
class Data:
    """What readData found in a file.

    `X` and `y` are as from loadData. `names` has a name for each column of X, and `target` is
    y's; with no target, it and `y` are None. `classes[k]` is the label coded as k, or `classes`
    is None if y is a quantity. `notes` lists what was left out or recoded.
    """

    X: Array
    y: Any
    notes: list[str]
    file: str
    coding: Coding = field(repr=False)
    unfilled: list[Array] | None = field(default=None, repr=False)  # by feature, if any was filled

    @property
    def names(self) -> list[str]:
        return self.coding.names()

    @property
    def target(self) -> str | None:
        return self.coding.target.feature.name if self.coding.target else None

    @property
    def classes(self) -> list[str] | None:
        return self.coding.classes() or None

    def read(self, path: FilePath, **options: Any) -> Array:
        """X for the new rows in a file, coded as this data was. The options are readData's."""
        return self.coding.read(path, **options)

    def refilled(self, training: Mask) -> Array:
        """X with its missing cells filled from these rows alone, for cross-validation."""
        if self.unfilled is None:
            return self.X
        pairs = zip(self.coding.features, self.unfilled, strict=True)
        return design([replace(f, fill=f.typical(v[training])) for f, v in pairs], self.unfilled)


@dataclass(frozen=True, kw_only=True)
class Roles:
    """Where the columns that the user has named stand."""

    target: int | None
    features: list[int]
    text: set[int]
    asked: set[int]  # for by name, and so never left out


def findRoles(
    table: Table,
    target: Name | None,
    features: Names | None,
    text: Names | None,
    exclude: Names | None,
) -> Roles:
    """The places of the columns, from their names."""
    answer: int | None = len(table.columns) - 1
    named, texts, excluded = (
        [table.find(x) for x in asList(names)] for names in (features, text, exclude)
    )
    if target is False:
        answer = None
    elif target is not None:
        answer = table.find(target)
    elif rest := [at for at in range(len(table.columns)) if at not in excluded]:
        answer = rest[-1]
    if answer is not None and (answer in named + excluded or len(set(named)) < len(named)):
        name = table.columns[answer].name
        raise ValueError(f"The features must differ from each other and from the target, {name!r}.")
    chosen = list(range(len(table.columns))) if features is None else named
    asked = {*named, *texts} if target is None else {*named, *texts, answer}
    left_out = {answer, *excluded}
    return Roles(
        target=answer,
        features=[at for at in chosen if at not in left_out],
        text=set(texts),
        asked={at for at in asked if at is not None},
    )


def learnColumns(
    table: Table, roles: Roles, learner: Learner
) -> dict[int, tuple[Feature, Values | None]]:
    """Each used column's feature, and its values if they are amounts."""
    found: dict[int, tuple[Feature, Values | None]] = {}
    for at in [*roles.features, *([] if roles.target is None else [roles.target])]:
        column = table.columns[at]
        if column.prose and at not in roles.asked and at != roles.target:
            found[at] = Feature(name=column.name, levels=[]), None  # it is about to be left out
            continue
        feature = learner.feature(column, as_text=at in roles.text, is_target=at == roles.target)
        found[at] = (
            feature,
            (feature.values(column, learner.marks) if feature.levels is None else None),
        )
    return found


def suitableColumns(
    table: Table, roles: Roles, options: FileOptions, missing: list[str]
) -> tuple[Table, dict[int, Reading], Array | None]:
    """The table without its totals, and the reading of each column that will be used.

    Last come the features as a matrix, if the search for totals has copied just them into one.
    """
    learner = Learner(Marks(table, options.decimal), missing)
    learnt = learnColumns(table, roles, learner)
    amounts = {at: values.numbers for at, (_, values) in learnt.items() if values}
    refuseMany(len(table.records), len(amounts.keys() - {roles.target}))
    numbers = stretches(list(amounts.values()))
    if totals := totalRows(table, numbers, options.totals):  # their labels are no levels
        table = table.without(totals)
        learner = Learner(Marks(table, options.decimal), missing)
        learnt = learnColumns(table, roles, learner)
    readings, left_out = {}, []
    for at, (feature, values) in learnt.items():
        column = table.columns[at]
        why = (
            ""
            if at in roles.asked
            else unsuitable(feature, column, table, values.numbers if values else None)
        )
        if at == roles.target and why in ("row numbers", "dates"):
            raise ValueError(
                f"The last column, {column.name!r}, holds {why}. "
                f"Name the target with {option('target')}."
            )
        if why and at != roles.target:
            left_out.append(f"{column.name!r} ({why})")
        elif len(feature.levels or []) > MAX_LEVELS:
            raise ValueError(
                f"Column {column.name!r} has over {MAX_LEVELS:,} different texts, the limit."
            )
        else:
            readings[at] = Reading(feature, column, values or feature.values(column, learner.marks))
            table.notes += learner.notes[column.name]
    if left_out:
        table.notes.append(f"Left out {listed(left_out, 30)}; choose with {option('features')}.")
    used = [at for at in readings if at != roles.target]
    if not used:
        raise ValueError(" ".join(["There is no feature beside the target.", *table.notes]))
    ready = not totals and used == list(amounts)[: len(used)]
    return table, readings, numbers.V[: len(used)].T if ready else None


def usableRows(
    table: Table, readings: dict[int, Reading], target: int | None, skip: bool, fill: bool
) -> Mask:
    """The rows with a value in every column. Unless they may be skipped, others are an error."""
    bad = [reading.unusable(filling=fill and at != target) for at, reading in readings.items()]
    keep = ~anyOf(bad)
    if keep.all() or (skip and keep.any()):
        return keep
    message, first, row = describeBad(table, list(readings.values()), bad)
    name, text = first.column.name, table.cell(row, first.column).strip()
    is_target = target is not None and first is readings[target]
    remedies, is_gap = [], first.values.missing()[row]
    if text and (first.feature.levels is not None or not is_gap):
        remedies.append(f"read the column as categories with {option('text', name)}")
    if not is_gap:
        remedies.append(f"call it missing with {option('missing', text[:60])}")
    elif not is_target:
        remedies.append(f"fill the gaps with {option('fill', True)}")
    if not is_target:
        remedies.append(f"drop columns with {option('exclude')}")
    if keep.any():
        remedies.append(f"leave the rows out with {option('skip_bad', True)}")
    raise ValueError(
        f"{message} Correct the file, or {', or '.join(remedies) or 'name another target'}."
    )


def keptRows(reading: Reading, keep: Mask) -> tuple[Any, Any]:
    """A feature and its values, as they are for some of the rows: a level may have gone."""
    feature, numbers = reading.feature, reading.values.numbers
    if keep.all():
        return feature, numbers
    numbers = numbers[keep]
    if feature.levels is None:
        return feature, numbers
    left = np.unique(numbers[np.isfinite(numbers)])
    places = np.where(np.isnan(numbers), np.nan, np.searchsorted(left, numbers))
    return replace(feature, levels=[feature.spelt(place) for place in left]), places


def codingNotes(coding: Coding, filled: dict[str, int]) -> list[str]:
    """What was recoded."""
    features, target, notes = coding.features, coding.target, []
    for feature in [*features, target.feature] if target else features:
        if feature.unit:
            notes.append(f"{feature.name!r} is in units of {feature.unit!r}.")
    if filled:
        counts = listed([f"{count} in {name!r}" for name, count in filled.items()], 20)
        notes.append(f"Filled missing cells with the median or the commonest level: {counts}.")
    if baselines := [
        f"{f.name!r} is one-hot coded against {f.levels[0]!r}" for f in features if f.levels
    ]:
        notes.append(f"{listed(baselines)}.")
    if target and target.classes and target.classes != ["0", "1"]:
        labels = listed([f"{k} for {name!r}" for k, name in enumerate(target.classes)], 20)
        notes.append(f"y is {labels}; choose the 1 with {option('positive')}.")
    return notes


def readData(
    path: FilePath,
    target: Name | None = None,
    features: Names | None = None,
    *,
    positive: object = None,
    classes: bool | None = None,
    text: Names | None = None,
    exclude: Names | None = None,
    missing: Names | None = None,
    fill: bool = False,
    like: Data | None = None,
    **options: Any,
) -> Data:
    """Read a .txt, .csv, .tsv, .xlsx or .mat file, with its names, classes and notes.

    Parameters
    ----------
    path : str or Path
        A .csv, .tsv, .txt, .xlsx or .mat file.
    target : str, int or False, optional
        The column to predict, by name or by number from 1; False if there is none. The default is
        the last that is not excluded.
    features : list, optional
        The columns to use. The default is all but row numbers, names and dates.
    positive : optional
        The label to code as 1.
    classes : bool, optional
        Whether a target of numbers holds classes.
    text : list, optional
        Columns of categories, to be taken as they are typed.
    exclude : list, optional
        Columns to leave out.
    missing : list, optional
        Further marks for a missing value, such as -999.
    fill : bool
        Fill missing cells with the median or the commonest value.
    like : Data, optional
        Code this file exactly as that data was.
    **options
        `skip_bad=True` leaves out rows with a bad or missing cell. `encoding`, `decimal`, `sheet`,
        `header` and `totals` override what is detected.

    Returns
    -------
    Data
        The arrays, with their names and notes.

    Examples
    --------
    >>> data = ml.readData(ml.dataset("penguins"), "species", ["body_mass_g"], skip_bad=True)
    >>> data.X.shape, data.classes
    ((342, 1), ['Adelie', 'Chinstrap', 'Gentoo'])
    """
    path, settings = Path(path).expanduser(), FileOptions(**options)
    if like:
        if fill or any(
            x is not None
            for x in (features, positive, classes, text, exclude, missing, target or None)
        ):
            raise ValueError(
                "With like=, the columns and their coding are those of the other data."
            )
        coding = replace(like.coding, target=None) if target is False else like.coding
        table, X, y = coding.apply(path, settings, with_target=True)
        return Data(X=X, y=y, notes=list(dict.fromkeys(table.notes)), file=path.name, coding=coding)
    with naming(path):
        table = readTable(path, settings, target)
        roles = findRoles(table, target, features, text, exclude)
        gap_marks = list(map(str, asList(missing)))
        table, readings, copied = suitableColumns(table, roles, settings, gap_marks)
        keep = usableRows(table, readings, roles.target, settings.skip_bad, fill)
        table = withoutBad(table, keep)
        coded, values = map(
            list, zip(*(keptRows(reading, keep) for reading in readings.values()), strict=True)
        )
        answer, y = None, None
        if roles.target is not None:
            column, labels = table.columns[roles.target], values.pop()
            answer = learnTarget(table, column, coded.pop(), labels, positive, classes)
            y = answer.code(labels)
        filled = {}
        if fill:
            coded = [replace(f, fill=f.typical(v)) for f, v in zip(coded, values, strict=True)]
            filled = {
                f.name: n
                for f, v in zip(coded, values, strict=True)
                if (n := int(np.isnan(v).sum()))
            }
        coding = Coding(
            features=coded,
            target=answer,
            named=table.named,
            places=list(readings),
            width=len(table.columns),
        )
        X = design(coded, values) if copied is None or filled or not keep.all() else copied
    notes = list(dict.fromkeys(table.notes + codingNotes(coding, filled)))
    return Data(
        X=X, y=y, notes=notes, file=path.name, coding=coding, unfilled=values if filled else None
    )
