"""The envelope of a saved model: versioned JSON. docs/models.md describes the format."""

import json
from pathlib import Path
from typing import Any, Protocol

from mlcourse.core.arrays import Array
from mlcourse.core.storage import FilePath, writeAtomically

FORMAT, VERSION = "mlcourse-model", 1
MAX_BYTES = 500_000_000  # 1,000 classes of 20,000 weights take 400 MB


class FileCoding(Protocol):
    """How a table's columns became a model's features. The reader provides it."""

    def names(self) -> list[str]: ...
    def classes(self) -> list[str]: ...
    def fields(self) -> dict[str, Any]: ...
    def read(self, path: FilePath, **options: Any) -> Array: ...


class Coded(Protocol):
    """Data that knows its coding, as what readData returns does."""

    @property
    def coding(self) -> FileCoding: ...


def savedCoding(
    data: Coded | None,
    coding: FileCoding | None,
    names: list[str] | None,
    width: int,
    num_classes: int | None = None,
) -> dict[str, Any]:
    """The fields for a model's columns: those of `data` if it is given, or else its own."""
    if data is not None:
        if not hasattr(data, "coding"):
            raise ValueError(f"data must be what readData returned, not {type(data).__name__}.")
        coding = data.coding
    if coding and num_classes and len(classes := coding.classes()) not in (0, num_classes):
        raise ValueError(
            f"The model has {num_classes} classes, but the data has {len(classes)}, so it would "
            "misname them. Fit it to the data's own y; readData's positive= picks out one class."
        )
    found = coding.names() if coding else names
    if found and (len(found) != width or names not in (None, found)):
        raise ValueError("The model was not fitted to this data's columns.")
    return {"names": found, "coding": coding.fields() if coding else None}


def readRows(coding: FileCoding | None, path: FilePath, options: dict[str, Any]) -> Array:
    """X for the new rows in a file."""
    if not coding:
        raise ValueError("This model has no coding. Use data.read, or save it with its data.")
    return coding.read(path, **options)


def readFields(path: Path) -> dict[str, Any]:
    """The contents of a model's file, if this version can understand them."""
    if not path.is_file():
        raise ValueError(f"There is no file {path}.")
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(f"{path} is over {MAX_BYTES // 10**6} MB, the limit for a model.")
    try:
        fields = json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{path} is damaged, or is not a saved model: {error}") from None
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise ValueError(f"{path} is not a saved model.")
    if fields.get("version") != VERSION:
        raise ValueError(
            f"{path} has format version {fields.get('version')!r}, and this mlcourse reads "
            f"version {VERSION}. If a newer mlcourse saved it, upgrade."
        )
    return fields


def checkDestination(path: Path) -> None:
    """Refuse to replace anything but an earlier model."""
    if not path.parent.is_dir():
        raise ValueError(f"The folder {path.parent} does not exist.")
    if path.exists() and path.stat().st_size:
        try:
            readFields(path)
        except ValueError:
            raise ValueError(
                f"{path} exists and is not an earlier model. Choose another name."
            ) from None


def writeFields(path: FilePath, fields: dict[str, Any]) -> None:
    """Save a model's fields, one a line."""
    path = Path(path).expanduser()
    checkDestination(path)
    lines = [
        f' "{name}": {json.dumps(value, ensure_ascii=False, allow_nan=False)}'
        for name, value in {"format": FORMAT, "version": VERSION, **fields}.items()
    ]
    data = ("{\n" + ",\n".join(lines) + "\n}\n").encode()
    if len(data) > MAX_BYTES:
        raise ValueError(
            f"The model would take over {MAX_BYTES // 10**6} MB, the limit for a file."
        )
    writeAtomically(path, data)
