"""Text files, spreadsheets and MATLAB files, each as a table."""

import codecs
import csv
import io
import math
import warnings
import zipfile
from itertools import filterfalse, islice
from pathlib import Path

import numpy as np

from mlcourse.core.notices import listed
from mlcourse.reader.columns import MAX_COLUMNS, Column, Table
from mlcourse.reader.tables import Text, parseTable

MAX_BYTES = 2 * 10**9  # of a file, or of its contents when unpacked
MAX_SHEET_CELLS = 30_000_000
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-32", "gb18030", "cp932", "big5", "cp1252"]


def refuseLarge(size: int) -> None:
    """Stop before reading too much."""
    if size > MAX_BYTES:
        raise ValueError(
            f"The data take {size / 1e9:.1f} GB; the limit is {MAX_BYTES / 1e9:g} GB. "
            "For more, pass an np.memmap to fitLinear or fitLogistic."
        )


def readText(path: Path, encoding: str | None) -> Text:
    """A text file's contents."""
    import chardet

    # Rows of ASCII say nothing about the encoding, and would drown out a short header.
    telling: list[bytes] = []
    binary = False
    for chunk in Text(path).chunks():
        binary = binary or b"\0" in chunk
        if len(telling) < 200 and not chunk.isascii():
            telling += islice(filterfalse(bytes.isascii, chunk.splitlines(True)), 200)
    sample = b"".join(telling).translate(None, b"0123456789.,")
    encoding = (
        encoding or chardet.detect(sample, include_encodings=ENCODINGS)["encoding"] or "utf-8"
    )
    text = Text(path if encoding == "utf-8" else path.read_bytes().decode(encoding).encode())
    if binary and text.has("\0"):
        raise UnicodeError("it has NUL bytes")
    return text


def readSheet(path: Path, sheet: str | None) -> tuple[Text, list[str]]:
    """One sheet as comma-separated text, a row a line: the named one, or else the fullest."""
    import openpyxl

    sheets: dict[str, tuple[int, str]] = {}
    with path.open("rb") as file, warnings.catch_warnings(action="ignore"):  # about styles
        refuseLarge(sum(item.file_size for item in zipfile.ZipFile(file).infolist()))
        book, seen = openpyxl.load_workbook(file, read_only=True, data_only=True), 0
        for page in book.worksheets:
            if sheet is None or page.title.strip().casefold() == sheet.strip().casefold():
                page.reset_dimensions()  # the stored ones may be wrong
                text, count = io.StringIO(), 0
                writer = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_ALL)
                for row in page.iter_rows(values_only=True):
                    if (seen := seen + len(row) + 1) > MAX_SHEET_CELLS:
                        raise ValueError(f"The limit is {MAX_SHEET_CELLS:,} cells. Save it as CSV.")
                    count += len(row) - row.count(None)
                    writer.writerow("" if v is None else " ".join(str(v).splitlines()) for v in row)
                sheets[page.title] = count, text.getvalue()
    if not sheets:
        raise ValueError(f"There is no sheet {sheet!r}. The sheets are {listed(book.sheetnames)}.")
    best = max(sheets, key=lambda title: sheets[title][0])
    others = [repr(title) for title in sheets if title != best and sheets[title][0]]
    note = f"Read the sheet {best!r}, not {listed(others)}; choose with sheet= (--sheet)."
    return Text(sheets[best][1].encode()), [note] * bool(others)


def readMat(path: Path, target: str | int | None) -> Table:
    """The variables that go with the target: X with y, Xval with yval, or all of its length."""
    from scipy.io import loadmat, whosmat

    refuseLarge(sum(8 * math.prod(shape) for _, shape, _ in whosmat(path)))
    found = {
        name: value.T if len(value) == 1 else value
        for name, value in loadmat(path).items()
        if isinstance(value, np.ndarray) and value.dtype.kind in "fiub" and value.ndim == 2
    }
    if not found:
        raise ValueError("The file has no matrix of numbers.")
    byCase = {name.casefold(): name for name in found}
    last = byCase.get(str(target).strip().casefold()) or byCase.get("y") or list(found)[-1]
    partner = byCase.get("x" + last[1:].casefold())
    names = [name for name in found if len(found[name]) == len(found[last]) and name != last]
    names = [partner, last] if partner in names and partner else [*names, last]
    if sum(found[name].shape[1] for name in names) > MAX_COLUMNS:
        raise ValueError(f"The limit is {MAX_COLUMNS:,} columns.")
    columns = [
        Column(name + f"{j + 1}" * (found[name].shape[1] > 1), [], values.astype(float))
        for name in names
        for j, values in enumerate(found[name].T)
    ]
    others = [name for name in found if name not in names]
    notes = [f"Left out the variables {listed(others)}."] * bool(others and target is None)
    return Table(columns, notes, True, lambda rows: [row + 1 for row in rows])


def readTable(
    path: Path,
    target: str | int | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    header: bool | None = None,
    as_text: bool = False,
) -> Table:
    """The table in a file of any supported kind. With `as_text`, cells stay as they were typed."""
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', but it is {decimal!r}.")
    try:
        codecs.lookup(encoding or "utf-8")
    except LookupError:
        raise ValueError(
            f"There is no encoding {encoding!r}. Try 'utf-8', 'gbk' or 'cp932'."
        ) from None
    refuseLarge(path.stat().st_size)
    if not path.is_file():
        raise ValueError("It is a folder or a device, not a file.")
    kind = path.suffix.lower()
    if kind in (".xls", ".ods", ".numbers", ".xlsb"):
        raise ValueError(f"{kind} files are not supported. Save it as .xlsx or CSV.")
    if kind not in (".mat", ".xlsx", ".xlsm"):
        try:
            return parseTable(readText(path, encoding), decimal, header, as_text)
        except UnicodeError as error:
            raise ValueError(
                f"The file is not readable as text: {error}. Save it as UTF-8 CSV or .xlsx, "
                "or name its encoding with encoding= (--encoding)."
            ) from None
    try:
        if kind == ".mat":
            return readMat(path, target)
        text, notes = readSheet(path, sheet)
    except (ValueError, PermissionError, MemoryError):
        raise
    except Exception as error:  # the readers raise many kinds on a damaged file
        raise ValueError(f"It cannot be read as a {kind} file: {error}") from error
    table = parseTable(text, decimal, header, as_text)
    table.notes[:0] = notes
    return table
