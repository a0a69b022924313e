"""Score a file of new rows, and write a CSV that is safe to open in a spreadsheet."""

import csv
import re
from pathlib import Path
from typing import Any

import numpy as np

from mlcourse.command.fit_analysis import Analysis
from mlcourse.reader.cells import key
from mlcourse.reader.columns import Column, Table
from mlcourse.reader.features import design, usable
from mlcourse.reader.files import readTable
from mlcourse.reader.loading import Data, naming

PREDICTED = "predicted "  # begins the name of the column that we add


def inert(text: str) -> str:
    """A cell that no spreadsheet runs: an apostrophe goes before what could begin a formula."""
    if text[:1].isalnum() or re.fullmatch(r"[-+]?[\d.,]+([eE][-+]?\d+)?", text):
        return text
    return "'" + text if key(text)[:1] in tuple("=+-@") or text[:1] in tuple("\t\r") else text


def matching(table: Table, data: Data) -> list[Column]:
    """The new table's column for each feature: by name, or by place if a header is lacking."""
    if table.named and data.places is None:
        return [table.find(feature.name) for feature in data.features]
    if len(table.columns) == len(data.features) and (data.places or []) == sorted(
        data.places or []
    ):
        return table.columns
    if data.places and len(table.columns) == data.width:
        return [table.columns[place] for place in data.places]
    raise ValueError(
        f"Without a header in both files, columns are matched by place, so it needs the "
        f"{len(data.features)} features alone. It has {len(table.columns)} columns."
    )


def predictFile(
    analysis: Analysis, path: Path, skip_bad: bool, **options: Any
) -> tuple[list[list[str]], list[str]]:
    """The output's columns, each with its name first, and notes on the reading."""
    data = analysis.data
    with naming(path):
        table = readTable(path, as_text=True, **options)
        pairs = list(zip(data.features, matching(table, data), strict=True))
        keep = usable(table, pairs, skip_bad)
        X = design(pairs, keep)
        guess = analysis.model.predict(X)
    new: dict[str, Any] = {
        PREDICTED + data.target: np.array(data.classes)[guess] if data.classes else guess
    }
    if data.classes:
        chances = np.atleast_2d(analysis.model.probability(X).T)
        names = [f"probability of {name}" for name in data.classes[-len(chances) :]]
        new |= dict(zip(names, chances, strict=True))
    columns = [[c.name, *map(c.spelt, c.cells.tolist())] for c in table.columns]
    for name, values in new.items():
        cells = np.full(len(keep), "", object)  # a skipped row keeps its place
        cells[keep] = [v if isinstance(v, str) else f"{v:.10g}" for v in values.tolist()]
        columns.append([name, *cells])
    notes = table.notes + [f"{np.count_nonzero(~keep)} rows got no prediction."] * (not keep.all())
    return columns, [f"{path.name}: {note}" for note in notes]


def writeCsv(columns: list[list[str]], path: Path) -> None:
    """Write UTF-8 with the byte-order mark, without which Excel garbles CJK text."""
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        # Quoting everything keeps a semicolon from starting a new cell in a European Excel.
        csv.writer(file, quoting=csv.QUOTE_ALL).writerows(
            zip(*(map(inert, c) for c in columns), strict=True)
        )


def isOurs(path: Path) -> bool:
    """Whether a file begins as one from writeCsv does, and has not been saved over since."""
    with path.open("rb") as file:
        line = file.readline(2**20)
    return not line or (line.startswith(b'\xef\xbb\xbf"') and f',"{PREDICTED}'.encode() in line)
