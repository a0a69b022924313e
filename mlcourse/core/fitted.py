"""What the fitted models share: new rows, saving and reading."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from mlcourse.core import checked
from mlcourse.core.arrays import Array
from mlcourse.core.model_file import Coded, FileCoding, readRows, savedCoding, writeFields
from mlcourse.core.sources import newRows
from mlcourse.core.storage import FilePath

AT_ONCE = 2**20  # numbers in the widest array that a block of new rows leads to
SAVED_AS = {"Thetas": "layers"}  # where the file's name for a field is not the model's


def plain(value: Any) -> Any:
    """A number, an array or a list of arrays, in Python's own types."""
    return [plain(x) for x in value] if isinstance(value, list) else np.asarray(value).tolist()


@dataclass(eq=False, repr=False, kw_only=True)
class Fitted:
    """A model that takes rows of features."""

    kind: ClassVar[str]  # its name in a saved file
    names: list[str] | None = None
    coding: FileCoding | None = None

    @property
    def width(self) -> int:
        """The number of features."""
        raise NotImplementedError

    @property
    def num_classes(self) -> int | None:
        """How many classes it has, if it knows them only by their numbers."""
        return None

    def blocks(self, X: ArrayLike, widest: int) -> Iterator[Array]:
        """Checked rows as floats, few enough at a time for work on `widest` numbers each."""
        rows = newRows(X, self.width, self.names)
        height = max(AT_ONCE // max(self.width, widest), 1)
        for start in range(0, rows.shape[0], height):
            yield checked.finite(rows[start : start + height].astype(float, copy=False), "X", start)

    def stored(self) -> dict[str, Any]:
        """What a saved file holds, besides the names and the coding."""
        own = [item.name for item in fields(self) if item.name not in ("names", "coding")]
        return {SAVED_AS.get(name, name): plain(getattr(self, name)) for name in own}

    def save(self, path: FilePath, data: Coded | None = None) -> None:
        """Write the model as JSON. Give readData's result too, so that it can read new files."""
        coding = savedCoding(data, self.coding, self.names, self.width, self.num_classes)
        writeFields(path, {"kind": self.kind, **coding, **self.stored()})

    def read(self, path: FilePath, **options: Any) -> Array:
        """X for the new rows in a file, for a model that was saved with its data."""
        return readRows(self.coding, path, options)
