"""The lessons' other files, the book's or the course's: matrices, texts, lists and photographs."""

import re
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mlcourse.core import checked
from mlcourse.core.arrays import Array
from mlcourse.core.storage import FilePath
from mlcourse.reader.encoding import readText
from mlcourse.reader.files import naming, readingAs, refuseLarge
from mlcourse.reader.matlab import binaryVariables

MOST_PIXELS = 60_000_000  # more than a camera gives

NUMBERED = re.compile(r'(?P<quote>"?)(?P<number>\d{1,9})(?P=quote)(?P<sign>[\s,;])\s*(?P<entry>.+)')
QUOTED = re.compile(r'"((?:[^"]|"")*)"')


def existing(path: FilePath) -> Path:
    """The path of a file that is there, and not too large."""
    path = Path(path).expanduser()
    if not path.is_file():
        raise ValueError(f"There is no such file in {path.resolve().parent}.")
    refuseLarge(path.stat().st_size)
    return path


def variables(path: FilePath, *names: str) -> dict[str, Array]:
    """The matrices in a .mat file, which must include these."""
    with readingAs("a .mat file"):
        found = {name: x for name, x in binaryVariables(existing(path)).items() if x is not None}
    if missing := [name for name in names if name not in found]:
        raise ValueError(f"It has no matrix called {' or '.join(missing)}.")
    return found


def loadArrays(path: FilePath, *names: str) -> list[Array]:
    """The named matrices of a .mat file, as floats. One with a single column comes flat."""
    with naming(Path(path)):
        found = variables(path, *names)
    arrays = [np.array(found[name], float, order="C") for name in names]
    return [x[:, 0] if x.shape[1] == 1 else x for x in arrays]


def loadText(path: FilePath) -> str:
    """The text of a file."""
    with naming(Path(path)):
        return readText(existing(path)).replace("\r\n", "\n")


def unquoted(cell: str) -> str:
    """A cell without the quotation marks that a spreadsheet may have put round it."""
    quoted = QUOTED.fullmatch(cell)
    return quoted[1].replace('""', '"') if quoted else cell


def loadList(path: FilePath) -> list[str]:
    """The entries of a file whose lines are numbered from 1, such as the course's vocab.txt."""
    entries: list[str] = []
    for line in filter(str.strip, re.split("[\r\n]", loadText(path))):
        found = NUMBERED.fullmatch(unquoted(line.strip()))
        if not found or int(found["number"]) != len(entries) + 1:
            raise ValueError(
                f"{Path(path).name}: expected the number {len(entries) + 1}, a space and an "
                f"entry, but the line is {line[:60]!r}."
            )
        entries.append(found["entry"] if found["sign"] == " " else unquoted(found["entry"]))
    return entries


def loadPhoto(path: FilePath) -> NDArray[Any]:
    """A picture's red, green and blue, from 0 to 255, in an array of (height, width, 3)."""
    from PIL import Image, ImageOps

    with naming(Path(path)), readingAs("a picture"), Image.open(existing(path)) as image:
        checked.atMost(image.width * image.height, MOST_PIXELS, "pixels")
        return np.array(ImageOps.exif_transpose(image).convert("RGB"))
