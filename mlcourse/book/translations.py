"""The book's notebooks, and the Markdown files that carry their prose into other languages."""

# Each cell's text follows a line `<!-- cell: ID STAMP -->`. The stamp is a hash of the source cell
# at the time it was translated, so a later change to the source shows.

import hashlib
import re
from pathlib import Path
from typing import Any, NamedTuple

import nbformat

from mlcourse.core.languages import BOOK, SOURCE

Notebook = Any  # an nbformat.NotebookNode: a notebook, or one of its cells
MARKER = re.compile(r"^<!-- cell: (\S+)(?: (\w+))? -->\n", re.MULTILINE)


class Entry(NamedTuple):
    """One translated cell."""

    stamp: str
    text: str


def pages() -> list[str]:
    """The front page, the chapters and the exercises, as paths without a suffix."""
    paths = [*sorted(BOOK.glob("[0-9]*.ipynb")), *sorted(BOOK.glob("exercises/*.ipynb"))]
    return ["index", *(path.relative_to(BOOK).with_suffix("").as_posix() for path in paths)]


def solverPages() -> list[str]:
    """The appendix on the solvers. It is in English only, and no part of a learner's folder."""
    return [f"solver/{path.stem}" for path in sorted(BOOK.glob("solver/*.ipynb"))]


def source(page: str) -> Notebook:
    """A notebook as it is stored, with each cell's source as one string."""
    return nbformat.v4.reads((BOOK / f"{page}.ipynb").read_text("utf-8"))


def prose(page: str) -> dict[str, str]:
    """The source text of each Markdown cell, by id."""
    cells = source(page)["cells"]
    texts = {cell["id"]: cell["source"] for cell in cells if cell["cell_type"] == "markdown"}
    # The rest of the title cell is the exported module's docstring, which readers do not need.
    return texts | {"title": texts["title"].splitlines()[0]}


def stamp(text: str) -> str:
    """A short hash of a source cell."""
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def translationPath(lang: str, page: str) -> Path:
    """Where a page's translation is kept."""
    return BOOK / "translations" / lang / f"{page}.md"


def entries(lang: str, page: str) -> dict[str, Entry]:
    """The translated cells of a page, by id."""
    path = translationPath(lang, page)
    parts = MARKER.split(path.read_text("utf-8") if path.exists() else "")
    if len(set(parts[1::3])) < len(parts[1::3]):
        raise ValueError(f"{lang}/{page}.md has two entries for one cell.")
    found = zip(parts[1::3], parts[2::3], parts[3::3], strict=True)
    return {cell: Entry(mark or "", text.strip()) for cell, mark, text in found}


def translated(lang: str, page: str) -> dict[str, str]:
    """The text of each Markdown cell in one language."""
    texts = prose(page)
    if lang == SOURCE:
        return texts
    found = entries(lang, page)
    if missing := [cell for cell in texts if cell not in found]:
        raise ValueError(f"{lang}/{page}.md lacks the cells {', '.join(missing)}.")
    return {cell: found[cell].text for cell in texts}


def faults(lang: str, page: str) -> list[str]:
    """Each cell that is missing, orphaned or stale, or whose display formulas differ."""
    texts, found = prose(page), entries(lang, page)
    formulas = re.compile(r"\$\$(.+?)\$\$", re.DOTALL).findall
    problems = [f"{cell}: orphaned" for cell in found if cell not in texts]
    for cell, text in texts.items():
        if cell not in found or not found[cell].text:
            problems.append(f"{cell}: missing")
        elif found[cell].stamp != stamp(text):
            problems.append(f"{cell}: stale")
        elif formulas(found[cell].text) != formulas(text):
            problems.append(f"{cell}: display formulas differ")
    return problems
