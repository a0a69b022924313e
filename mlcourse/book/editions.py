"""A page of the book in one language, and the copy of it that a learner runs."""

import json
import posixpath
import re
from pathlib import Path

from mlcourse.book.translations import SOURCE, Notebook, pages, source, translated, words


def markdown(cell_id: str, text: str) -> Notebook:
    """A new Markdown cell."""
    return {"cell_type": "markdown", "id": cell_id, "metadata": {}, "source": text}


def title(lang: str, page: str) -> str:
    """A page's title, after its chapter's number."""
    number = re.match(r"\d+", posixpath.basename(page))
    text = translated(lang, page)["title"].removeprefix("# ")
    return f"{int(number[0])}\u2002{text}" if number else text


def link(text: str, page: str, target: str) -> str:
    """A Markdown link from one page to another."""
    return f"[{text}]({posixpath.relpath(target, posixpath.dirname(page) or '.')}.ipynb)"


def chapters() -> list[str]:
    """The chapters' pages, in order."""
    return [page for page in pages() if page[0].isdigit()]


def signposts(lang: str, page: str) -> list[Notebook]:
    """The cell that ends a page: the contents, or the way between lesson and exercises."""
    say, lesson = words(lang), posixpath.basename(page)
    if page == "index":
        lines = [
            f"- {link(title(lang, chapter), page, chapter)}"
            + f" · {link(say['exercises'], page, exercises)}" * (exercises in pages())
            for chapter in chapters()
            for exercises in [f"exercises/{chapter}"]
        ]
        return [markdown("signposts", f"## {say['contents']}\n\n" + "\n".join(lines))]
    if page != lesson:
        return [markdown("signposts", link(say["to_chapter"], page, lesson))]
    if f"exercises/{page}" in pages():
        return [markdown("signposts", link(say["to_exercises"], page, f"exercises/{page}"))]
    return []


def edition(lang: str, page: str) -> Notebook:
    """A page in one language, without directives or hidden cells."""
    notebook, texts, cells = source(page), translated(lang, page), []
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            cell["source"] = (
                f"# {title(lang, page)}" if cell["id"] == "title" else texts[cell["id"]]
            )
        elif re.search(r"^#\| *hide\b", cell["source"], re.MULTILINE):
            continue
        else:
            code = re.sub(r"^#\|.*\n?", "", cell["source"], flags=re.MULTILINE)
            cell["source"] = code.replace(f'useLanguage("{SOURCE}")', f'useLanguage("{lang}")')
            if page.startswith("exercises/"):
                cell["outputs"] = []  # they are the solutions' results
        if cell["source"].strip():
            cells.append(cell)
    return notebook | {"cells": cells + signposts(lang, page)}


def learnerCopy(lang: str, page: str) -> str:
    """The text of a notebook to work in: no solutions, and links to its neighbours."""
    notebook, say, order = edition(lang, page), words(lang), ["index", *chapters()]
    cells = [cell for cell in notebook["cells"] if not cell["id"].endswith("-solution")]
    at = order.index(posixpath.basename(page))
    links = [link(f"← {say['previous']}", page, order[at - 1])] * (at > 1)
    links += [link(say["contents"], page, "index")] * (at > 0)
    links += [link(f"{say['next']} →", page, target) for target in order[at + 1 : at + 2]]
    cells.append(markdown("neighbours", "---\n\n" + " · ".join(links)))
    return json.dumps(notebook | {"cells": cells}, ensure_ascii=False, indent=1) + "\n"


def writeEdition(lang: str, folder: Path) -> tuple[list[Path], list[Path]]:
    """Write the learner's notebooks. Return the paths written, and those that already existed."""
    written, kept = [], []
    for page in pages():
        path, text = folder / f"{page}.ipynb", learnerCopy(lang, page)
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with path.open("x", encoding="utf-8") as file:
                file.write(text)
            written.append(path)
        except FileExistsError:
            kept.append(path)
    return written, kept
