"""Write a CSV that is safe to open in a spreadsheet, and never over someone else's file."""

import csv
import io
import re
from collections.abc import Iterable
from pathlib import Path

from mlcourse.command.receipts import checkOurs, writeOurs
from mlcourse.reader.cells import key

NUMBER = re.compile(r"[-+]?[\d.,]+(?:[eE][-+]?\d+)?")


def inert(text: str) -> str:
    """A cell that no spreadsheet runs: an apostrophe goes before what could begin a formula."""
    if text[:1].isalnum() or NUMBER.fullmatch(text):
        return text
    return "'" + text if key(text)[:1] in tuple("=+-@") or text[:1] in tuple("\t\r") else text


def checkCsv(path: Path) -> None:
    """Refuse a file of another kind, or of someone else's."""
    if path.suffix.lower() != ".csv":
        raise ValueError("--out must end in .csv.")
    checkOurs(path)


def writeCsv(path: Path, rows: Iterable[list[str]]) -> None:
    """Write UTF-8 with the byte-order mark, without which Excel garbles CJK text."""
    text = io.StringIO()
    # Quoting everything keeps a semicolon from starting a new cell in a European Excel.
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(inert, row) for row in rows)
    writeOurs(path, text.getvalue().encode("utf-8-sig"))
