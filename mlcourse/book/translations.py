"""The book's notebooks, and the Markdown files that carry their prose into other languages."""

# Each cell's text follows a line `<!-- cell: ID STAMP -->`. The stamp is a hash of the source cell
# at the time it was translated, so a later change to the source shows.

import hashlib
import json
import re
from pathlib import Path
from typing import Any, NamedTuple

from mlcourse.core.languages import BOOK, SOURCE

Notebook = Any  # an nbformat.NotebookNode: a notebook, or one of its cells
MARKER = re.compile(r"^<!-- cell: (\S+)(?: (\w+))? -->\n", re.MULTILINE)


class Entry(NamedTuple):
    """One translated cell."""

    stamp: str
    text: str


def source(page: str) -> Notebook:
    """A notebook as it is stored, with each cell's source as one string."""
    import nbformat  # slow, and a learner's notebook needs only cellTexts

    return nbformat.v4.reads((BOOK / f"{page}.ipynb").read_text("utf-8"))


def cellTexts(page: str, kind: str = "code") -> dict[str, str]:
    """The source of each cell of one type, by id."""
    cells = json.loads((BOOK / f"{page}.ipynb").read_bytes())["cells"]
    return {cell["id"]: "".join(cell["source"]) for cell in cells if cell["cell_type"] == kind}


def prose(page: str) -> dict[str, str]:
    """The source text of each Markdown cell, by id."""
    texts = cellTexts(page, "markdown")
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


def title(lang: str, page: str) -> str:
    """A page's title, after its chapter's number."""
    number = re.match(r"\d+", page.rpartition("/")[2])
    text = translated(lang, page)["title"].removeprefix("# ")
    return f"{int(number[0])}\u2002{text}" if number else text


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
