"""What one cell of a table says: a number, nothing, or text."""

import math
import re
import unicodedata

MISSING = re.compile(
    r"|n/?a|nan|null|\?+|[-–—―]+|\.+|#(n/a|[a-z/0]+[!?]|#+)|err:\d+|缺失|欠損|欠測"
)
DATE = re.compile(r"\d{1,4}([-/年]\d{1,2}([-/月]\d{1,4})?|\.\d{1,2}\.\d{2,4})[月日]?([ t]\d+:.*)?")
NUMBER = {
    point: re.compile(
        rf"([-+]?)([$€£¥]?) ?([-+]?(?:[1-9]\d{{0,2}}(?:[{group} ']\d{{3}})+|\d*)(?:[{point}]\d*)?"
        r"(?:e[-+]?\d+)?) ?(\D{0,12}[23]?)"
    )
    for point, group in (".,", ",.")
}


def key(text: str) -> str:
    """Text without what people vary freely: width, letter case and surrounding spaces."""
    text = unicodedata.normalize("NFKC", text).replace("−", "-").replace("\ufeff", "")
    return " ".join(text.casefold().split())


def isMissing(text: str) -> bool:
    """Whether a cell is empty, or one of the usual marks for a gap or a spreadsheet error."""
    return bool(MISSING.fullmatch(key(text)))


def quantity(text: str, point: str) -> tuple[float, str] | None:
    """A cell's number and its unit or currency sign, if it is a number."""
    found = NUMBER[point].fullmatch(key(text).lstrip("'"))
    if not found or re.match(r"[-+.,)/]|\d", found[4]):
        return None
    digits = re.sub(r"[., ']", lambda mark: "." * (mark[0] == point), found[3])
    try:
        value = float(found[1] + digits)
    except ValueError:
        return None
    return (value, found[2] + found[4]) if math.isfinite(value) else None


def isNumber(text: str) -> bool:
    """Whether a cell is a number, with either decimal mark and no unit but % or a currency."""
    found = quantity(text, ".") or quantity(text, ",")
    return found is not None and found[1] in "%$€£¥"


def decimalMark(cells: list[str], separator: str) -> str:
    """The decimal mark, from the cells that can be read in only one way."""
    if separator != ";" and not any("," in cell for cell in cells):
        return "."
    votes, doubtful = {".": 0, ",": 0}, ""
    for cell in cells:
        dot, comma = quantity(cell, "."), quantity(cell, ",")
        if dot and comma and dot != comma:
            # 1.234 is suspect only among semicolons, and "1,234" never among commas.
            if separator == ";" or ("," in cell and separator != ","):
                doubtful = doubtful or cell.strip()
        elif bool(dot) != bool(comma) and not DATE.fullmatch(key(cell)):
            votes["." if dot else ","] += 1
    if doubtful and not any(votes.values()):
        raise ValueError(
            f"The value {doubtful!r} is ambiguous: its mark may be a decimal mark or separate "
            "thousands. Name the decimal mark with decimal='.' or decimal=',' (--decimal)."
        )
    return max(votes, key=lambda mark: votes[mark])
