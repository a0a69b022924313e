"""Turn an edition's notebooks into the ones that Quarto renders."""

import html
import itertools
import json
import re

from mlcourse.book import contents, editions, translations
from mlcourse.book.editions import markdown
from mlcourse.book.translations import Notebook
from mlcourse.core.languages import words

from . import api, play

# A toy follows the cell with this id on this page.
TOYS = {
    ("03_linear_regression", "fig-surface"): play.descent,
    ("08_regularization", "fig-lambdas"): play.boundary,
}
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
    """Keep short code or maths on one line, with the punctuation that follows it."""
    return f"[{token[0]}]{{.unbroken}}" if token[1] and len(token[0]) < 28 else token[0]


def prose(cell: Notebook) -> str:
    """A cell's text with callouts, and heading ids that are the same in every language."""
    text = WATCH_OUT.sub(
        lambda m: f'::: {{.callout-warning title="{m[1]}"}}\n{m[2].upper()}{m[3]}\n:::',
        cell["source"],
    )
    text = TOKENS.sub(unbroken, text)
    number = itertools.count(1)
    return re.sub(r"(?m)^##+ .*", lambda m: f"{m[0]} {{#{cell['id']}-{next(number)}}}", text)


def lesson(lang: str, page: str, names: dict[str, str]) -> Notebook:
    """A chapter, an exercise page or the front page."""
    notebook, say, cells = editions.edition(lang, page), words(lang), []
    captions = {c["id"]: c["source"] for c in notebook["cells"] if c["id"].endswith("-caption")}
    for cell in notebook["cells"]:
        name = cell["id"]
        if anchors := [item for item, place in api.homes().items() if place == (page, name)]:
            cells.append(markdown(f"{name}-anchor", "".join(f"[]{{#{a}}}" for a in anchors)))
        if name in captions or name in ("sheet", "score", "score-text"):  # of a learner's folder
            continue
        if cell["cell_type"] == "markdown":
            cells.append(markdown(name, prose(cell)))
        elif name.endswith("-solution"):
            cells.append(folded(name, say["solution"], cell["source"]))
        elif name == "imports":
            cells.append(folded(name, say["imports"], cell["source"]))
        else:
            if caption := captions.get(f"{name}-caption"):
                text = json.dumps(caption, ensure_ascii=False)
                cell["source"] = f"#| fig-cap: {text}\n#| fig-alt: {text}\n{cell['source']}"
            # Quarto would take an id that starts with fig- for a numbered cross-reference.
            cells.append(cell | {"id": f"code-{name}"})
        if toy := TOYS.get((page, name)):
            cells.append(markdown(f"{name}-toy", raw_html(toy(say))))
    return finish(cells, lang, page, names)


def manual(text: str) -> list[Notebook]:
    """The cells of a page from docs/, which is English in every edition."""
    title, body = text.split("\n", 1)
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
        bar += (
            f'<a class="download" href="{up}notebooks/{page}.ipynb" download>{say["download"]}</a>'
        )
    return raw_html(f'<div class="toolbar">{bar}</div>')


def finish(cells: list[Notebook], lang: str, page: str, names: dict[str, str]) -> Notebook:
    """A whole notebook from cells whose first is the title."""
    title = json.dumps(cells[0]["source"].removeprefix("# "), ensure_ascii=False)
    front = markdown("front", f"---\ntitle: {title}\n---") | {"cell_type": "raw"}
    bar = markdown("toolbar", toolbar(lang, page, names))
    return translations.source("index") | {"cells": [front, bar, *cells[1:]]}
