"""What one cell of a table says: a number, nothing, or text."""

import math
import re
import unicodedata
from typing import NamedTuple

MISSING = re.compile(
    r"|n/?a|nan|null|\?+|[-–—―]+|\.+|#(n/a|[a-z/0]+[!?]|#+)|err:\d+|缺失|欠損|欠測"
)
DATE = re.compile(
    r"(\d{1,4}[-/年]\d{1,2}[-/月]\d{1,4}|\d{1,4}\.\d{1,2}\.\d{2,4}"
    r"|\d{4}[-/年]\d{1,2}|\d{1,2}/\d{1,2})[月日]?([ t]\d+:.*)?"  # but not a range, such as 18-24
)
NUMBER = re.compile(
    r"(?P<sign>[-+]?)(?P<currency>[$€£¥]?) ?"
    r"(?P<digits>[-+]?(?:[1-9]\d{0,2}(?:[, ']\d{3})+|\d*)(?:\.\d*)?(?:[eE][-+]?\d+)?)"
    r" ?(?P<unit>(?![-+.,)/])\D{1,12}[23]?)?"
)
PLAIN = re.compile(r"-?\d{1,20}([.,]\d+)?")  # most numbers, which need no further look
WORD = re.compile("[A-Za-z]")  # with which most names begin, and no number
SWAP_MARKS = str.maketrans(".,", ",.")
SIGNS = ("", "%", "$", "€", "£", "¥")  # units that could not be a column's name


class Stored(str):
    """A number that its file stores as a number. It is spelt with a point, in any locale."""

    __slots__ = ()


def stored(value: float) -> Stored:
    """The shortest spelling of a stored number."""
    return Stored(repr(value).removesuffix(".0"))


class Quantity(NamedTuple):
    """A cell's number, and its unit or currency sign."""

    value: float
    unit: str


def tidy(text: str) -> str:
    """Text without its differences of width and spacing. 10³ and 1½ keep their meaning."""
    if not text.isascii():
        forms = (
            c if unicodedata.category(c) == "No" else unicodedata.normalize("NFKC", c) for c in text
        )
        text = unicodedata.normalize("NFC", "".join(forms)).replace("−", "-").replace("\ufeff", "")
    return " ".join(text.split())


def key(text: str) -> str:
    """Text without what people vary freely: width, letter case and spaces."""
    return unicodedata.normalize("NFKC", tidy(text)).casefold()


def isMark(text: str) -> bool:
    """Whether a cell is empty, or one of the usual marks for a gap or a spreadsheet error."""
    return not PLAIN.fullmatch(text) and bool(MISSING.fullmatch(key(text)))


def withPoint(text: str, mark: str) -> str:
    """A number that was written with this decimal mark, as it is written with a point."""
    return text if mark == "." or isinstance(text, Stored) else tidy(text).translate(SWAP_MARKS)


def quantity(text: str, mark: str) -> Quantity | None:
    """What a cell holds if it is a number with this decimal mark."""
    if WORD.match(text):
        return None
    found = NUMBER.fullmatch(tidy(withPoint(text, mark)).lstrip("'"))
    if not found or (found["unit"] and unicodedata.category(found["unit"][0]) == "No"):
        return None
    try:
        value = float(found["sign"] + re.sub("[, ']", "", found["digits"]))
    except ValueError:
        return None
    unit = unicodedata.normalize("NFKC", withPoint(found["unit"] or "", mark))
    mega = re.match("M.", unit)  # which is not milli
    unit = "M" + unit[1:].casefold() if mega else unit.casefold()
    return Quantity(value, found["currency"] + unit) if math.isfinite(value) else None


def isAmount(text: str) -> bool:
    """Whether a cell is a number, with either decimal mark and any unit."""
    return bool(PLAIN.fullmatch(text) or quantity(text, ".") or quantity(text, ","))


def isNumber(text: str) -> bool:
    """Whether a cell is a number, with either decimal mark and no unit but % or a currency."""
    if PLAIN.fullmatch(text):
        return True
    found = quantity(text, ".") or quantity(text, ",")
    return found is not None and found.unit in SIGNS


def filled(row: list[str]) -> list[str]:
    """The cells that hold something."""
    return list(filter(str.strip, row))
