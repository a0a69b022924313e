"""A page of the book in one language, and the copy of it that a learner runs."""

import posixpath
import re

import nbformat

from mlcourse.book.translations import Notebook, pages, source, stamp, translated
from mlcourse.core.languages import SOURCE, words

FORMAT = 2  # of a learner's folder; docs/command.md describes it


def markdown(cell_id: str, text: str) -> Notebook:
    """A new Markdown cell."""
    return nbformat.v4.new_markdown_cell(text, id=cell_id)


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
        lines = []
        for chapter in chapters():
            links = [link(title(lang, chapter), page, chapter)]
            if f"exercises/{chapter}" in pages():
                links.append(link(say["exercises"], page, f"exercises/{chapter}"))
            lines.append("- " + " · ".join(links))
        return [markdown("signposts", f"## {say['contents']}\n\n" + "\n".join(lines))]
    if page != lesson:
        return [markdown("signposts", link(say["to_chapter"], page, lesson))]
    if f"exercises/{page}" in pages():
        return [markdown("signposts", link(say["to_exercises"], page, f"exercises/{page}"))]
    return []


def withoutDirectives(code: str) -> str:
    """Code without the lines that are meant for nbdev."""
    return re.sub(r"^#\|.*\n?", "", code, flags=re.MULTILINE)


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
            code = withoutDirectives(cell["source"])
            cell["source"] = code.replace(f'useLanguage("{SOURCE}")', f'useLanguage("{lang}")')
            if page.startswith("exercises/"):
                cell["outputs"] = []  # they are the solutions' results
        if cell["source"].strip():
            cells.append(cell)
    notebook.cells = cells + signposts(lang, page)
    return notebook


def neighbours(lang: str, page: str) -> Notebook:
    """The links to the chapter before, the contents and the chapter after."""
    say, order, links = words(lang), ["index", *chapters()], []
    at = order.index(posixpath.basename(page))
    if at > 1:
        links.append(link(f"← {say['previous']}", page, order[at - 1]))
    if at > 0:
        links.append(link(say["contents"], page, "index"))
    if at + 1 < len(order):
        links.append(link(f"{say['next']} →", page, order[at + 1]))
    return markdown("neighbours", "---\n\n" + " · ".join(links))


def stamps(notebook: Notebook) -> dict[str, dict[str, str]]:
    """A hash of each cell, by its type and id."""
    return {
        kind: {cell.id: stamp(cell.source) for cell in notebook.cells if cell.cell_type == kind}
        for kind in ("code", "markdown")
    }


def learnerCopy(lang: str, page: str) -> Notebook:
    """A notebook to work in: no solutions, and a record of what the book put in it."""
    notebook = edition(lang, page)
    notebook.cells = [cell for cell in notebook.cells if not cell.id.endswith("-solution")]
    notebook.cells.append(neighbours(lang, page))
    notebook.metadata.mlcourse = {"format": FORMAT, "page": page, "lang": lang, **stamps(notebook)}
    return notebook
