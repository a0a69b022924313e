"""Turn a file's bytes into UTF-8."""

import re

from mlcourse.core.options import option
from mlcourse.reader.columns import MAX_LINE

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-32", "gb18030", "cp932", "big5", "cp1252"]
CHUNK, CHUNKS = 2**16, 32  # bytes, and how many such pieces of a file show its encoding


def decoded(data: bytes, encoding: str | None) -> bytes:
    """The text in UTF-8: the same object, if it is that already."""
    import chardet

    # Rows of ASCII say nothing about the encoding, and repeated words mislead chardet.
    chunks = (data[at : at + CHUNK + 4] for at in range(0, len(data), CHUNK))
    telling = [at for at, chunk in enumerate(chunks) if not chunk.isascii()]
    cells: dict[bytes, None] = {}
    for at in telling[:: len(telling) // CHUNKS + 1]:
        start, end = data.rfind(b"\n", 0, at * CHUNK) + 1, (at + 1) * CHUNK
        lines = data[max(start, at * CHUNK - MAX_LINE) : max(data.find(b"\n", end), end)]
        cells |= dict.fromkeys(re.split(rb'[-\s,;".\d]+', lines))
    sample = b" ".join(cell for cell in cells if not cell.isascii())
    encoding = encoding or chardet.detect(sample, include_encodings=ENCODINGS)["encoding"]
    try:
        if encoding not in (None, "utf-8"):
            data = data.decode(encoding).removeprefix("\ufeff").encode()
        elif telling:
            data.decode()  # only to see that it can be
        if b"\0" in data:
            raise UnicodeError("it has NUL bytes")
    except UnicodeError as error:
        raise ValueError(
            f"The file is not readable as text: {error}. Save it as UTF-8 CSV or .xlsx, "
            f"or name its encoding with {option('encoding')}."
        ) from None
    return data
