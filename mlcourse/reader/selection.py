"""Which columns hold nothing that a model should learn from, unless it is asked to."""

import re

import numpy as np

from mlcourse.core.arrays import Array
from mlcourse.reader.cells import DATE, key
from mlcourse.reader.columns import Column, Table
from mlcourse.reader.features import Feature

IDENTIFIER = re.compile(r"(.*[^a-z])?id|.*(编号|編號|序号|学号|行号|番号|連番|通番)")
NUMBERING = re.compile(
    r"(.*[ _.-])?(no\.?|nr|index|idx|#)|row.*|unnamed: 0|n°|number|obs|case|serial.*"
)
# A count from 0 or 1 under one of these is a time or a dose, not a row's number.
QUANTITY = re.compile(r"[xt]\d*|.*(time|day|week|month|year|hour|age|dose|[时時年月日天周週]).*")
DATE_NAME = re.compile("date|日期|日付|年月日?")  # a spreadsheet may store dates as numbers
MOST_LEVELS = 100  # more are names or free text
FEWEST_ROWS = 10  # in which counting up, or never repeating, is no coincidence
LEVELS_TRIED = 50


def numbersRows(column: Column, table: Table, numbers: Array) -> bool:
    """Whether a column of numbers only tells the rows apart."""
    name, first = key(column.name), column is table.columns[0]
    identifier = IDENTIFIER.fullmatch(name) or re.search("[a-z](Id|ID)$", column.name)
    numbering = NUMBERING.fullmatch(name) or (first and table.named and name.startswith("column "))
    leads = (
        first and numbers[0] in (0, 1) and len(table.columns) > 2 and not QUANTITY.fullmatch(name)
    )
    if not (identifier or numbering or leads or name.endswith("id")):
        return False
    given = numbers[np.isfinite(numbers)]
    if (given % 1 != 0).any():
        return False
    if identifier or numbering:
        different = len(np.unique(given))
        return different == len(given) or bool(
            identifier and different > min(FEWEST_ROWS, len(given) / 2)
        )
    return len(given) >= FEWEST_ROWS and bool((np.diff(given) == 1).all())


def unsuitable(feature: Feature, column: Column, table: Table, numbers: Array | None) -> str:
    """Why a column is left out; empty if it is not. `numbers` are its values, if it is no text."""
    if DATE_NAME.fullmatch(key(column.name)):
        return "dates"
    if numbers is not None:
        if np.isnan(numbers[0]) and np.isnan(numbers).all():
            return "empty"
        return "row numbers" if numbersRows(column, table, numbers) else ""
    levels = column.spread if column.prose else feature.levels or []
    some = levels[:LEVELS_TRIED]
    if 2 * sum(bool(DATE.fullmatch(key(level))) for level in some) > len(some):
        return "dates"
    rows = len(column.cells) if column.prose else int(np.count_nonzero(column.distinct.codes >= 0))
    most = min(rows / 2, MOST_LEVELS) if rows >= FEWEST_ROWS else max(rows - 1, 2)
    if len(levels) > most:
        return "names, codes or free text"
    return "one value" if len(levels) < 2 else ""
