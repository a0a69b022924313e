"""Text from a file or from a learner's code, made safe to print."""

import re
import sys
import unicodedata

# Control characters, and the marks that reverse the direction of the text that follows.
STEERING = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
SIGNS = {"✓": "OK", "✗": "X", "○": "o", "−": "-", "ᵀ": "'", "·": "*", "×": "x"}


def printable(line: str) -> str:
    """One line, without the codes that steer a terminal."""
    return STEERING.sub("?", line)


def encodable(text: str) -> bool:
    """Whether standard output can take a text. On Windows, when redirected, it is not UTF-8."""
    try:
        text.encode(getattr(sys.stdout, "encoding", None) or "utf-8")
    except UnicodeEncodeError:
        return False
    return True


def spelt(character: str) -> str:
    """A character as the nearest thing that standard output can take."""
    name = unicodedata.name(character, "")
    greek = name.split()[-1].lower().replace("lamda", "lambda") if "GREEK" in name else ""
    for form in (character, SIGNS.get(character), unicodedata.normalize("NFKC", character), greek):
        if form and encodable(form):
            return form
    return character.encode("ascii", "backslashreplace").decode()


def forConsole(text: str) -> str:
    """A text that can be printed without an error."""
    return text if encodable(text) else "".join(map(spelt, text))


def aligned(rows: list[list[str]]) -> str:
    """A table: names to the left, values to the right, whatever the script."""
    from wcwidth import wcswidth  # a slow import

    rows = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(wcswidth, column)) for column in zip(*rows, strict=True)]
    lines = []
    for name, *values in rows:
        line = name + " " * (widths[0] - wcswidth(name))
        for width, value in zip(widths[1:], values, strict=True):
            line += " " * (2 + width - wcswidth(value)) + value
        lines.append(line)
    return "\n".join(lines)
