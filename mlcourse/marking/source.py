"""A submission's top-level statements: as many as can be saved from a damaged file."""

import ast
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mlcourse.book.contents import worksheets
from mlcourse.reader.encoding import readText

PYTHON_MAGICS = re.compile(r"\s*%%(time|timeit|capture|prun)\b.*")  # their cells are still Python
# A line that only IPython understands: a magic, a shell command or a request for help.
MAGIC = re.compile(r"^(\s*)(?:(?:\w+\s*=\s*)?[%!?].*|[\w.]+\?+\s*|(?:pip|conda|cd|ls) .*)$")
PYLAB = "from pylab import *; import numpy as np, matplotlib.pyplot as plt"
TOP_LEVEL = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")
MOST_PIECES = 30  # that one statement may seem to be, as a string with unindented lines does


@dataclass(kw_only=True)
class Statement:
    """One top-level statement, or a stretch of text that is not Python."""

    cell: str  # such as "cell 3", or the file's suffix if it is a script
    text: str  # of the whole cell, which tracebacks quote
    line: int
    node: ast.stmt | None = None
    error: str = ""
    meant: frozenset[str] = frozenset()  # the names that faulty text seems to define

    @property
    def place(self) -> str:
        """Where a person would look for it."""
        return f"{self.cell}, line {self.line}"


def wholeCells(text: str) -> Iterator[Any]:
    """The cells of a torn notebook, up to the tear."""
    opening = re.search(r'"cells"\s*:\s*\[', text)
    at = opening.end() if opening else len(text)
    while (at := text.find("{", at)) >= 0:
        try:
            cell, at = json.JSONDecoder().raw_decode(text, at)
        except ValueError:
            return
        yield cell


def codeCells(path: Path) -> tuple[dict[str, str], str]:
    """Each cell's code, and what is wrong with the file, if anything."""
    if path.suffix.lower() == ".py":
        return {"script": readText(path)}, ""
    data = path.read_bytes()
    try:
        cells, damage = list(json.loads(data)["cells"]), ""
    except (ValueError, LookupError, TypeError) as error:
        cells, damage = list(wholeCells(data.decode(errors="replace"))), repr(error)[:120]
    return {
        f"cell {k}": "".join(map(str, cell.get("source") or ""))
        for k, cell in enumerate(cells, 1)
        if isinstance(cell, dict) and cell.get("cell_type") == "code"
    }, damage


def pageOf(path: Path) -> str | None:
    """The page of tasks that a notebook began as, if it says."""
    try:
        page = json.loads(path.read_bytes())["metadata"]["mlcourse"]["page"]
    except (ValueError, LookupError, TypeError):
        return None
    return str(page) if page in worksheets() else None


def parsed(lines: list[str], first: int) -> list[ast.stmt]:
    """The statements in some lines. A magic is dropped only where Python cannot read it."""
    lines = [""] * first + lines
    while True:
        try:
            return ast.parse("\n".join(lines)).body
        except SyntaxError as error:
            at = min(error.lineno or 1, len(lines)) - 1
            if not MAGIC.match(lines[at]):
                raise
            lines[at] = MAGIC.sub(r"\1pass", lines[at])


def exportedMagic(node: ast.stmt) -> str:
    """The cell that nbconvert turned into this call of run_cell_magic, if it is one."""
    match node:
        case ast.Expr(
            ast.Call(
                func=ast.Attribute(attr="run_cell_magic"),
                args=[ast.Constant(str(magic)), _, ast.Constant(str(body))],
            )
        ):
            return f"%%{magic}\n{body}"
    return ""


def statements(cell: str, text: str) -> Iterator[Statement]:
    """A cell's statements. One that cannot be read costs none of the others."""
    if magic := PYTHON_MAGICS.match(text):
        text = text[magic.end() :]
    elif text.lstrip().startswith("%%"):
        return
    lines = re.split(r"\r\n?|\n", re.sub(r"(?m)^%pylab\b.*", PYLAB, text))
    first = next(filter(str.strip, lines), "")
    indent = first[: len(first) - len(first.lstrip())]
    lines = [line.removeprefix(indent) for line in lines]  # as IPython does for pasted code
    cuts = sorted({0, len(lines), *(k for k, line in enumerate(lines) if TOP_LEVEL.match(line))})
    while len(cuts) > 1:
        fault = ""
        for end in [cuts[-1], *cuts[1:MOST_PIECES]]:  # all the rest, or else as little as will do
            try:
                nodes = parsed(lines[cuts[0] : end], cuts[0])
            except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
                fault = f"{type(error).__name__}: {error}" if end == cuts[1] else fault
                continue
            for node in nodes:
                if inner := exportedMagic(node):
                    yield from statements(f"{cell}, magic on line {node.lineno}", inner)
                else:
                    yield Statement(cell=cell, text=text, line=node.lineno, node=node)
            break
        else:
            end, piece = cuts[1], "\n".join(lines[cuts[0] : cuts[1]])
            meant = frozenset(re.findall(r"(?m)(?:def\s+|^(?=\w+\s*=))(\w+)", piece))
            yield Statement(cell=cell, text=text, line=cuts[0] + 1, error=fault, meant=meant)
        cuts = cuts[cuts.index(end) :]
