"""The book's notebooks, and the Markdown files that carry their prose into other languages."""

# A language is a folder in `nbs/translations`.
#
# Each cell's text follows a line `<!-- cell: ID STAMP -->`. The stamp is a hash of the source cell
# at the time it was translated, so a later change to the source shows.

import hashlib
import json
import locale
import os
import re
import sys
import tomllib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from mlcourse.core.datasets import bundled

Notebook = dict[str, Any]
BOOK = bundled("nbs")
SOURCE = "zh"  # the language of the notebooks themselves


def languages() -> list[str]:
    """The codes of all editions."""
    return sorted(path.parent.name for path in BOOK.glob("translations/*/words.toml"))


def systemLanguage() -> str:
    """The edition for the user's own language, else English."""
    names = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    setting = next(filter(None, map(os.environ.get, names)), "")
    if sys.platform == "win32" and not setting:
        import ctypes

        setting = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    codes = (re.split("[-_.@]", part)[0].lower() for part in setting.split(":"))
    return next((code for code in codes if code in languages()), "en")


@cache
def words(lang: str, file: str = "words") -> dict[str, Any]:
    """One of a language's TOML files."""
    if lang not in languages():
        raise ValueError(f"There is no {lang!r} edition. Choose from {', '.join(languages())}.")
    return tomllib.loads((BOOK / "translations" / lang / f"{file}.toml").read_text("utf-8"))


MARKER = re.compile(r"^<!-- cell: (\S+)(?: (\w+))? -->\n", re.MULTILINE)


class Entry(NamedTuple):
    """One translated cell."""

    stamp: str
    text: str


def pages() -> list[str]:
    """The front page, the chapters and the exercises, as paths without a suffix."""
    paths = [*sorted(BOOK.glob("[0-9]*.ipynb")), *sorted(BOOK.glob("exercises/*.ipynb"))]
    return ["index", *(path.relative_to(BOOK).with_suffix("").as_posix() for path in paths)]


def source(page: str) -> Notebook:
    """A notebook as it is stored, with each cell's source as one string."""
    notebook = json.loads((BOOK / f"{page}.ipynb").read_text("utf-8"))
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"])
    return notebook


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
