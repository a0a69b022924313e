"""Turn a file's bytes into UTF-8."""

import re
from codecs import BOM_UTF8
from pathlib import Path

from mlcourse.core.options import option
from mlcourse.reader.text import Text

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-32", "gb18030", "cp932", "big5", "cp1252"]
PIECES = 16  # of a file, which show its encoding
LINES = 30_000  # of each: all, unless it is a whole file whose lines end as on old Macs


def sample(text: Text) -> bytes:
    """Different words from all over a text. ASCII says nothing, and repeats mislead chardet."""
    words: dict[bytes, None] = {}
    for piece in text.pieces(text.beyond_ascii[:: len(text.beyond_ascii) // PIECES + 1]):
        lines = [line for line in piece.splitlines() if not line.isascii()]
        some = b" ".join(lines[:: len(lines) // LINES + 1])
        words |= dict.fromkeys(re.split(rb'[-\s,;".\d]+', some))
    return b" ".join(word for word in words if not word.isascii())


def decoded(text: Text, encoding: str | None) -> Text:
    """The text in UTF-8: the same object, if it is that already."""
    import chardet

    encoding = encoding or chardet.detect(sample(text), include_encodings=ENCODINGS)["encoding"]
    try:
        if encoding not in (None, "utf-8") or text.read(len(BOM_UTF8)) == BOM_UTF8:
            text = Text(text.read().decode(encoding or "utf-8").removeprefix("\ufeff").encode())
        else:
            for piece in text.pieces(text.beyond_ascii):
                piece.decode()  # only to see that it can be
        if text.holding[b"\0"]:
            raise UnicodeError("it has NUL bytes")
    except UnicodeError as error:
        cause = f"it is not {error.encoding}" if isinstance(error, UnicodeDecodeError) else error
        raise ValueError(
            f"The file is not readable as text: {cause}. Save it as UTF-8 CSV or .xlsx, "
            f"or name its encoding with {option('encoding')}."
        ) from None
    return text


def readText(path: Path) -> str:
    """All the text of a file."""
    return decoded(Text(path), None).read().decode()
