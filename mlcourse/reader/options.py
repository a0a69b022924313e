"""What the user may say about a file, where the reader would otherwise have to ask."""

import codecs
from collections.abc import Sequence
from dataclasses import dataclass

from mlcourse.core.options import option, optionName

Name = str | int  # a column's name, or its number from 1
Names = Sequence[Name] | Name


def asList(names: Names | None) -> list[Name]:
    """Some names, however they were given."""
    if names is None:
        return []
    return [names] if isinstance(names, str | int | float) else list(names)


@dataclass(frozen=True, kw_only=True)
class FileOptions:
    """How to read one file. docs/files.md explains each."""

    skip_bad: bool = False
    encoding: str | None = None
    decimal: str | None = None
    sheet: str | None = None
    header: bool | None = None
    totals: str | None = None

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise ValueError(f"{optionName('decimal')} must be '.' or ',', not {self.decimal!r}.")
        if self.totals not in (None, "skip", "keep"):
            raise ValueError(f"{optionName('totals')} must be skip or keep, not {self.totals!r}.")
        try:
            codecs.lookup(self.encoding or "utf-8")
        except LookupError:
            like = f"{option('encoding', 'gbk')}, cp932 or utf-8"
            raise ValueError(f"There is no encoding {self.encoding!r}. Try {like}.") from None
