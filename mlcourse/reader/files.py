"""The table in a file of any supported kind."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mlcourse.reader.columns import Table
from mlcourse.reader.delimited import textSheet
from mlcourse.reader.encoding import decoded
from mlcourse.reader.matlab import OCTAVE_TEXT, binaryVariables, matrixTable, octaveVariables
from mlcourse.reader.options import FileOptions, Name
from mlcourse.reader.tables import findTable
from mlcourse.reader.text import Text
from mlcourse.reader.workbook import readSheet, unpackedSize

MAX_BYTES = 2 * 10**9  # of a file, or of its contents when unpacked
HEADING = 1024  # bytes, within which a file says what format it has


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Put the file's name before any error about its contents."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{path.name}: {error}") from None


@contextmanager
def readingAs(kind: str) -> Iterator[None]:
    """Other people's readers raise many kinds of error on a damaged file."""
    try:
        yield
    except (ValueError, PermissionError, MemoryError):
        raise
    except Exception as error:
        raise ValueError(f"It cannot be read as {kind}: {error}") from error


def refuseLarge(size: int) -> None:
    """Stop before reading too much."""
    if size > MAX_BYTES:
        raise ValueError(f"The data take {size / 1e9:.1f} GB; the limit is {MAX_BYTES / 1e9:g} GB.")


def readTable(
    path: Path, options: FileOptions, target: Name | None, known: frozenset[str] = frozenset()
) -> Table:
    """The table in a file. `known` holds the keys of the header cells that an earlier file had."""
    refuseLarge(path.stat().st_size)
    if not path.is_file():
        raise ValueError("It is a folder or a device, not a file.")
    kind = path.suffix.lower()
    if kind in (".xls", ".ods", ".numbers", ".xlsb"):
        raise ValueError(f"{kind} files are not supported. Save it as .xlsx or CSV.")
    if kind in (".xlsx", ".xlsm"):
        with readingAs("a workbook"):
            refuseLarge(unpackedSize(path))
            sheet, notes = readSheet(path, options.sheet)
        return findTable(sheet, options, known, notes)
    text = Text(path)
    if kind == ".mat" and text.holding[b"\0"]:  # save -ascii writes plain text under the same name
        if text.read(HEADING).startswith((b"Octave-1-", b"\x89HDF", b"\x1f\x8b", b"MATLAB 7.3")):
            raise ValueError("This binary format is not supported. Save it again with save -v7.")
        with readingAs("a .mat file"):
            return matrixTable(binaryVariables(path), target)
    with decoded(text, options.encoding) as text:
        if OCTAVE_TEXT.match(text.read(HEADING)):
            with readingAs("Octave's text format"):
                return matrixTable(octaveVariables(text.read().decode().replace("\r", "")), target)
        return findTable(textSheet(text), options, known, [])
