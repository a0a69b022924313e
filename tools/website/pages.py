"""Turn an edition's notebooks into the ones that Quarto renders."""

import html
import itertools
import json
import re
from pathlib import Path
from typing import Any

from mlcourse.book import contents, editions, translations
from mlcourse.book.editions import markdown
from mlcourse.book.progress import tasks as exercises
from mlcourse.book.translations import Notebook
from mlcourse.core.languages import words

from . import api, downloads, play, tasks

TOKENS = re.compile(r"(?s)```.*?```|\$\$.*?\$\$|(`[^`]+`|\$[^$]+\$)[，。、；：）？,.;:)?]*")
WATCH_OUT = re.compile(r"^> \*\*(.+?)\*\*[:：] ?(.)(.*)$", re.MULTILINE)


def address(page: str) -> str:
    """A page's HTML file. nbdev drops the chapter's number, so links survive renumbering."""
    return re.sub(r"\b\d+_", "", page) + ".html"


def raw_html(text: str) -> str:
    """Markdown that passes HTML through untouched."""
    return f"```{{=html}}\n{text}\n```"


def folded(name: str, label: str, code: str) -> Notebook:
    """Code that the reader may open."""
    block = f"```python\n{code}\n```"
    return markdown(name, f"<details><summary>{label}</summary>\n\n{block}\n\n</details>")


def unbroken(token: re.Match[str]) -> str:
    """Keep short code or maths on one line, and any maths with the punctuation that follows it."""
    if token[1] and len(token[0]) < 28:
        return f"[{token[0]}]{{.unbroken}}"
    if token[1] and token[1].startswith("$") and token[0] != token[1]:
        return f"[{token[0]}]{{.tied}}"
    return token[0]


def callout(found: re.Match[str]) -> str:
    """A "watch out" box. In English its text now opens a sentence; p值 must keep its small p."""
    title, initial, rest = found.groups()
    initial = initial.upper() if title.isascii() else initial
    return f'::: {{.callout-warning title="{title}"}}\n{initial}{rest}\n:::'


def prose(cell: Notebook) -> str:
    """A cell's text with callouts, and heading ids that are the same in every language."""
    text = TOKENS.sub(unbroken, WATCH_OUT.sub(callout, cell["source"]))
    number = itertools.count(1)
    return re.sub(r"(?m)^##+ .*", lambda m: f"{m[0]} {{#{cell['id']}-{next(number)}}}", text)


def attributes(**values: str) -> str:
    """Data attributes. Line ends are escaped too, so that Markdown leaves them alone."""
    escaped = {name: html.escape(x).replace("\n", "&#10;") for name, x in values.items()}
    return " ".join(f'data-{name}="{value}"' for name, value in escaped.items())


def note(name: str, text: str) -> Notebook:
    """A small note from the site, which is no part of the lesson."""
    return markdown(name, f"::: site-note\n{text}\n:::")


def worksheet(page: str, say: dict[str, Any]) -> Notebook:
    """The box that opens a page of exercises. The script adds its button."""
    data = attributes(page=page, prelude=tasks.prelude(page))
    return markdown(
        "worksheet", raw_html(f'<div class="worksheet" {data}><p>{say["worksheet"]}</p></div>')
    )


def starter(page: str, cell: Notebook, say: dict[str, Any]) -> list[Notebook]:
    """A task's editor, which is plain code until the script runs; or why it has none."""
    task, code = cell["id"].removesuffix("-start"), cell["source"]
    if task not in tasks.offered()[page]:
        return [cell | {"id": f"code-{cell['id']}"}, note(f"{task}-note", say["needs_notebook"])]
    data = attributes(task=task, name=exercises(page)[task], starter=code)
    return [
        markdown(
            cell["id"],
            raw_html(f'<div class="exercise" {data}><pre>{html.escape(code)}</pre></div>'),
        )
    ]


def installing(lang: str, assets: Path) -> Notebook:
    """How a reader who has only the site gets the package and the notebooks."""
    wheel, folder = next(assets.glob("*.whl")).name, downloads.archive_name(lang)
    links = {"wheel": f"../assets/{wheel}", "archive": f"notebooks/{folder}.zip"}
    anchors = {
        key: f'<a href="{url}" download>{url.rpartition("/")[2]}</a>' for key, url in links.items()
    }
    commands = f'```sh\npip install "./{wheel}[lab]"\nmlcourse start {folder}\n```'
    say = words(lang)
    text = say["install_text"].format(**anchors)
    return markdown(
        "install",
        f"## {say['install']} {{#install}}\n\n{text}\n\n{commands}",
    )


def lesson(lang: str, page: str, names: dict[str, str], assets: Path) -> Notebook:
    """A chapter, an exercise page or the front page."""
    notebook, say, cells = editions.edition(lang, page), words(lang), []
    captions = {c["id"]: c["source"] for c in notebook["cells"] if c["id"].endswith("-caption")}
    for cell in notebook["cells"]:
        name = cell["id"]
        if anchors := [item for item, place in api.homes().items() if place == (page, name)]:
            cells.append(
                markdown(f"{name}-anchor", "".join(f"[]{{#{a} .anchor}}" for a in anchors))
            )
        if name in captions or name in ("sheet", "score", "score-text"):  # of a learner's folder
            continue
        if name.endswith("-check") and name.removesuffix("-check") in tasks.offered().get(page, []):
            continue
        if cell["cell_type"] == "markdown":
            cells.append(markdown(name, prose(cell)))
        elif name.endswith("-start") and page in tasks.offered():
            cells += starter(page, cell, say)
        elif name.endswith("-solution"):
            cells.append(folded(name, say["solution"], cell["source"]))
        elif name in ("imports", "setup"):
            cells.append(folded(name, say["imports"], cell["source"]))
        else:
            if "sheet.ready" in cell["source"]:
                cells.append(
                    note(
                        f"{name}-note",
                        say["shown_with_solution" if cell["outputs"] else "runs_in_notebook"],
                    )
                )
            if caption := captions.get(f"{name}-caption"):
                text = json.dumps(caption, ensure_ascii=False)
                cell["source"] = f"#| fig-cap: {text}\n#| fig-alt: {text}\n{cell['source']}"
            # Quarto would take an id that starts with fig- for a numbered cross-reference.
            cells.append(cell | {"id": f"code-{name}"})
        if toy := play.TOYS.get((page, name)):
            cells.append(markdown(f"{name}-toy", raw_html(play.box(toy, say, assets / "toys"))))
        if name == "intro" and tasks.offered().get(page):
            cells.append(worksheet(page, say))
        if (page, name) == ("index", "needs"):
            cells.append(installing(lang, assets))
    if page in contents.FOLLOWS:  # the sidebar's next page is an assignment from further on
        cells.append(editions.neighbours(lang, page))
    return finish(cells, lang, page, names)


def manual(text: str) -> list[Notebook]:
    """The cells of a page from docs/, which is English in every edition."""
    title, body = text.split("\n", 1)
    body = TOKENS.sub(unbroken, body.replace("../README.md", "../index.ipynb"))
    body = re.sub(r"\]\(([\w-]+)\.md", r"](\1.ipynb", body)
    return [markdown("title", title), markdown("body", f'::: {{lang="en"}}\n{body}\n:::')]


def appendix(page: str) -> list[Notebook]:
    """The cells of a page from nbs/solver, which is English in every edition."""
    title, *rest = translations.source(page)["cells"]
    cells = [markdown("title", title["source"].splitlines()[0])]
    for cell in rest:
        name, text = cell["id"], editions.withoutDirectives(cell["source"])
        if cell["cell_type"] == "markdown":
            cells.append(markdown(name, prose(cell)))
        elif name == "imports":
            cells.append(folded(name, words("en")["imports"], text))
        elif text:
            cells.append(cell | {"id": f"code-{name}", "source": text})
    return cells


def toolbar(lang: str, page: str, names: dict[str, str]) -> str:
    """The language switch and the download button."""
    say, up = words(lang), "../" * page.count("/")
    links = "".join(
        f'<a href="{up}../{code}/{address(page)}" hreflang="{code}" lang="{code}"'
        + (' aria-current="page"' if code == lang else "")
        + f">{html.escape(name)}</a>"
        for code, name in names.items()
    )
    bar = f'<nav class="languages" aria-label="{say["language"]}">{links}</nav>'
    if page in contents.pages():
        name, whole = downloads.file_name(page), f"{up}notebooks/{downloads.archive_name(lang)}.zip"
        bar += (
            f'<a class="download" href="{up}notebooks/{name}" download="{name}" '
            f'data-archive="{whole}" '
            f'data-archive-label="{say["download_all"]}">{say["download"]}</a> '
            f'<a class="install" href="{up}index.html#install">{say["install"]}</a>'
        )
    return raw_html(f'<div class="toolbar">{bar}</div>')


def finish(cells: list[Notebook], lang: str, page: str, names: dict[str, str]) -> Notebook:
    """A whole notebook from cells whose first is the title."""
    title = json.dumps(cells[0]["source"].removeprefix("# "), ensure_ascii=False)
    front = markdown("front", f"---\ntitle: {title}\n---") | {"cell_type": "raw"}
    bar = markdown("toolbar", toolbar(lang, page, names))
    return translations.source("index") | {"cells": [front, bar, *cells[1:]]}
