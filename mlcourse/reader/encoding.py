"""Turn a file's bytes into UTF-8."""

from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mlcourse.core.options import option
from mlcourse.reader.text import Text

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-32", "gb18030", "cp932", "big5", "cp1252"]
PIECES = 16  # of a file, which show its encoding
BETWEEN_WORDS = b'-,;".0123456789'
AS_SPACES = bytes.maketrans(BETWEEN_WORDS, b" " * len(BETWEEN_WORDS))


def sample(text: Text) -> bytes:
    """Different words from all over a text. ASCII says nothing, and repeats mislead chardet."""
    words: dict[bytes, None] = {}
    for piece in text.pieces(text.beyond_ascii[:: len(text.beyond_ascii) // PIECES + 1]):
        words |= dict.fromkeys(piece.translate(AS_SPACES).split())
    return b" ".join(word for word in words if not word.isascii())


@contextmanager
def decoded(text: Text, encoding: str | None) -> Iterator[Text]:
    """The text in UTF-8. If it is that already, a bad byte shows only when the caller meets it."""
    import chardet

    encoding = encoding or chardet.detect(sample(text), include_encodings=ENCODINGS)["encoding"]
    try:
        if encoding not in (None, "utf-8") or text.read(len(BOM_UTF8)) == BOM_UTF8:
            text = Text(text.read().decode(encoding or "utf-8").removeprefix("\ufeff").encode())
        if text.holding[b"\0"]:
            raise UnicodeError("it has NUL bytes")
        yield text
    except UnicodeError as error:
        cause = f"it is not {error.encoding}" if isinstance(error, UnicodeDecodeError) else error
        raise ValueError(
            f"The file is not readable as text: {cause}. Save it as UTF-8 CSV or .xlsx, "
            f"or name its encoding with {option('encoding')}."
        ) from None


def readText(path: Path) -> str:
    """All the text of a file."""
    with decoded(Text(path), None) as text:
        return text.read().decode()
