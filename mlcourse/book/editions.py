"""A page of the book in one language, and the copy of it that a learner runs."""

import posixpath
import re

import nbformat

from mlcourse.book.contents import COURSE_MAP, FOLLOWS, assignmentsAfter, chapters, pages, parts
from mlcourse.book.translations import Notebook, source, stamp, title, translated
from mlcourse.core.languages import SOURCE, words

FORMAT = 2  # of a learner's folder; docs/command.md describes it


def markdown(cell_id: str, text: str) -> Notebook:
    """A new Markdown cell."""
    return nbformat.v4.new_markdown_cell(text, id=cell_id)


def link(text: str, page: str, target: str) -> str:
    """A Markdown link from one page to another."""
    return f"[{text}]({posixpath.relpath(target, posixpath.dirname(page) or '.')}.ipynb)"


def contentsList(lang: str) -> str:
    """The table of contents."""
    say = words(lang)
    lines = [f"## {say['contents']}"]
    for part, members in parts().items():
        lines += ["", f"### {say[part]}", ""]
        for chapter in members:
            links = [link(title(lang, chapter), "index", chapter)]
            if f"exercises/{chapter}" in pages():
                links.append(link(say["exercises"], "index", f"exercises/{chapter}"))
            lines.append("- " + " · ".join(links))
            lines += [f"- {link(title(lang, x), 'index', x)}" for x in assignmentsAfter(chapter)]
    return "\n".join([*lines, "", link(title(lang, COURSE_MAP), "index", COURSE_MAP)])


def signposts(lang: str, page: str) -> list[Notebook]:
    """The cell that ends a page: the contents, or the way on from a lesson or its exercises."""
    say, lesson, links = words(lang), posixpath.basename(page), []
    if page == "index":
        return [markdown("signposts", contentsList(lang))]
    if page.startswith("exercises/"):
        links.append(link(say["to_chapter"], page, lesson))
    elif f"exercises/{page}" in pages():
        links.append(link(say["to_exercises"], page, f"exercises/{page}"))
    for target in assignmentsAfter(lesson):
        links.append(link(say["to_assignment"].format(title=title(lang, target)), page, target))
    return [markdown("signposts", " · ".join(links))] if links else []


def withoutDirectives(code: str) -> str:
    """Code without the lines that are meant for nbdev."""
    return re.sub(r"^#\|.*\n?", "", code, flags=re.MULTILINE)


def withoutReference(code: str) -> str:
    """Code whose docstrings stop before their parameters, which the lesson itself explains."""
    code = re.sub(r'(?s)\n\n    Parameters\n    -+\n.*?\n    """', '\n    """', code)
    return re.sub(r'(?m)^(    """.+)\n    """$', r'\1"""', code)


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
            code = withoutReference(withoutDirectives(cell["source"]))
            cell["source"] = re.sub(rf'(useLanguage\(|lang=)"{SOURCE}"', rf'\1"{lang}"', code)
            # These are the solutions' results, or the grader's words in the source's language.
            graded = page not in chapters() and cell["id"].endswith(("check", "score"))
            if page.startswith("exercises/") or graded:
                cell["outputs"] = []
        if cell["source"].strip():
            cells.append(cell)
    notebook.cells = cells + signposts(lang, page)
    return notebook


def neighbours(lang: str, page: str) -> Notebook:
    """The links to the chapter before, the contents and the chapter after."""
    say, order, links = words(lang), ["index", *chapters()], []
    if page == COURSE_MAP:
        return markdown("neighbours", "---\n\n" + link(say["contents"], page, "index"))
    at = order.index(FOLLOWS.get(page, posixpath.basename(page)))
    if at > 1:
        links.append(link(f"← {say['previous']}", page, FOLLOWS.get(page, order[at - 1])))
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
    for cell in notebook.cells:
        if page in FOLLOWS and cell.cell_type == "code":
            cell.outputs = []  # the learner's own functions are to produce them
    notebook.cells.append(neighbours(lang, page))
    # Without this, a notebook that has never been run is exported as .txt, not as a script.
    notebook.metadata.language_info = {"name": "python", "file_extension": ".py"}
    notebook.metadata.mlcourse = {"format": FORMAT, "page": page, "lang": lang, **stamps(notebook)}
    return notebook
