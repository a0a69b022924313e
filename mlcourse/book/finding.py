"""Find a learner's folder of notebooks, and tell its language."""

import json
import os
from pathlib import Path
from typing import Any

from mlcourse.book.contents import isSource, pages
from mlcourse.book.translations import Notebook


def readNotebook(path: Path) -> Notebook | None:
    """A notebook, or None if the file cannot be understood."""
    import nbformat  # it takes a second, which mlcourse progress need not spend

    try:
        notebook = nbformat.v4.reads(path.read_text("utf-8-sig"))
        cells_whole = all(
            cell.cell_type and isinstance(cell.source, str) for cell in notebook.cells
        )
        return notebook if notebook.nbformat == 4 and cells_whole else None
    except (OSError, ValueError, AttributeError, TypeError, RecursionError):
        return None


def recordOf(notebook: Notebook, page: str) -> dict[str, Any] | None:
    """The format, language and cells that this notebook began with, if it is the book's."""
    if record := notebook.metadata.get("mlcourse"):
        return record if record.get("page") == page else None
    from mlcourse.book import version1  # it imports nbformat

    return version1.record(notebook, page)


def languageOf(path: Path, page: str) -> str | None:
    """The language of one page of the book. Only one from format 1 has to be read whole."""
    try:
        record = json.loads(path.read_bytes())["metadata"]["mlcourse"]
        return record["lang"] if record["page"] == page else None
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        notebook = readNotebook(path)
        record = recordOf(notebook, page) if notebook else None
        return record["lang"] if record else None


def folderLanguage(folder: Path) -> str | None:
    """The language of the book in a folder, or None if there is no book."""
    for page in pages():
        path = folder / f"{page}.ipynb"  # Path.is_file raises in a folder that we may not enter
        if os.path.isfile(path) and (lang := languageOf(path, page)):
            return None if isSource(folder) else lang
    return None


def findBook(here: Path, lang: str | None) -> Path | None:
    """The book that we are inside, or else the one beside us, in this language if one is given."""
    for folder in (here, here.parent):
        if folderLanguage(folder):
            return folder
    books = {folder: folderLanguage(folder) for folder in sorted(here.glob("[!.]*/"))}
    found = [folder for folder, has in books.items() if has and lang in (None, has)]
    if here / f"mlcourse-{lang}" in found:
        return here / f"mlcourse-{lang}"
    if len(found) > 1:
        names = ", ".join(f"{folder.name} ({books[folder]})" for folder in found)
        raise ValueError(f"There are several books here: {names}. Name the folder that you want.")
    return found[0] if found else None
