"""A workbook's sheet, with its cells' types kept."""

import warnings
import zipfile
from pathlib import Path
from typing import Any

from mlcourse.core.notices import listed
from mlcourse.core.options import option
from mlcourse.reader.cells import Stored, filled, key, stored
from mlcourse.reader.grid import Grid

MAX_CELLS = 30_000_000


def shown(cell: Any) -> str:
    """A cell as the reader takes it: a percentage is the number on the screen, as in a CSV."""
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value).removesuffix(" 00:00:00")  # a date is stored with a time
    # A sign that is quoted or escaped is only a label, and scales nothing.
    scaling = "".join(cell.number_format.replace("\\%", "").split('"')[::2])
    if "%" in scaling:
        return Stored(f"{100 * value:.15g}%")
    return Stored(f"{value}%") if "%" in cell.number_format else stored(value)


def unpackedSize(path: Path) -> int:
    """The bytes that a workbook holds."""
    with zipfile.ZipFile(path) as archive:
        return sum(item.file_size for item in archive.infolist())


def readSheet(path: Path, sheet: str | None) -> tuple[Grid, list[str]]:
    """The named sheet, or else the fullest; and a note on the others."""
    import openpyxl

    sheets: dict[str, list[list[str]]] = {}
    with path.open("rb") as file, warnings.catch_warnings(action="ignore"):  # about styles
        book, seen = openpyxl.load_workbook(file, read_only=True, data_only=True), 0
        for page in book.worksheets:
            if sheet is None or key(page.title) == key(str(sheet)):
                page.reset_dimensions()  # the stored ones may be wrong
                rows = sheets[page.title] = []
                for row in page.iter_rows():
                    if (seen := seen + len(row) + 1) > MAX_CELLS:
                        raise ValueError(f"The limit is {MAX_CELLS:,} cells. Save it as CSV.")
                    rows.append(list(map(shown, row)))
    if not sheets:
        raise ValueError(f"There is no sheet {sheet!r}. The sheets are {listed(book.sheetnames)}.")
    sizes = {title: sum(len(filled(row)) for row in rows) for title, rows in sheets.items()}
    best, notes = max(sizes, key=lambda title: sizes[title]), []
    if others := [repr(title) for title in sheets if title != best and sizes[title]]:
        notes.append(
            f"Read the sheet {best!r}, not {listed(others)}; choose with {option('sheet')}."
        )
    width = max(map(len, sheets[best]), default=0)
    if width * len(sheets[best]) > MAX_CELLS:
        raise ValueError(
            f"The limit is {MAX_CELLS:,} cells. Is there a stray one, far from the rest?"
        )
    records = [row + [""] * (width - len(row)) for row in sheets[best]]
    return Grid(records=records, starts=list(range(1, len(records) + 1))), notes
