"""Write a CSV that is safe to open in a spreadsheet, and never over someone else's file."""

import csv
import hashlib
import io
import re
from collections.abc import Iterable
from pathlib import Path

from mlcourse.core.storage import writeAtomically
from mlcourse.reader.cells import key


def inert(text: str) -> str:
    """A cell that no spreadsheet runs: an apostrophe goes before what could begin a formula."""
    if text[:1].isalnum() or re.fullmatch(r"[-+]?[\d.,]+([eE][-+]?\d+)?", text):
        return text
    return "'" + text if key(text)[:1] in tuple("=+-@") or text[:1] in tuple("\t\r") else text


def receipt(path: Path) -> Path:
    """The hidden file with the hash of what we wrote. Nothing inside a CSV could prove it ours."""
    return path.with_name(f".{path.name}.mlcourse")


def checkCsv(path: Path) -> None:
    """Refuse to replace any file but one that we wrote and that has not been changed since."""
    if path.suffix.lower() != ".csv":
        raise ValueError("--out must end in .csv.")
    if path.exists() and path.stat().st_size:
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest().encode()
        if not receipt(path).is_file() or receipt(path).read_bytes() != digest:
            raise ValueError(f"{path} exists and is not as mlcourse left it. Choose another name.")


def writeCsv(path: Path, rows: Iterable[list[str]]) -> None:
    """Write UTF-8 with the byte-order mark, without which Excel garbles CJK text."""
    text = io.StringIO()
    # Quoting everything keeps a semicolon from starting a new cell in a European Excel.
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(inert, row) for row in rows)
    content = text.getvalue().encode("utf-8-sig")
    writeAtomically(path, content)
    receipt(path).unlink(missing_ok=True)  # were it a link, we would write through it
    writeAtomically(receipt(path), hashlib.sha256(content).hexdigest().encode())
