"""The API page, generated from the package."""

import inspect
import re
from functools import cache
from typing import Any

import mlcourse
from mlcourse.book import contents, translations
from mlcourse.book.editions import markdown
from mlcourse.book.translations import Notebook
from mlcourse.core.languages import words


def shownIn(cell: Notebook) -> str:
    """A cell's source, and what it prints."""
    printed = [output.get("text", "") for output in cell.get("outputs", [])]
    return "\n".join([cell["source"], *printed])


INTERNAL = {"columns", "decide", "refilled", "unfilled", "blocks", "stored", "gather"}
# The name with which each topic starts in mlcourse.__all__. Its title is in words.toml.
TOPICS = {
    "addIntercept": "api_data",
    "computeCost": "api_linear",
    "sigmoid": "api_logistic",
    "polyFeatures": "api_validation",
    "oneVsAll": "api_models",
    "predictNetwork": "api_networks",
    "gaussianKernel": "api_svm",
    "findClosestCentroids": "api_unlabelled",
    "estimateGaussian": "api_anomalies",
    "check": "api_grader",
}


@cache
def homes() -> dict[str, tuple[str, str]]:
    """The page and cell that teach each public name: where it is defined, else first named."""
    cells = [
        (page, cell)
        for page in [*contents.chapters(), "index"]
        for cell in translations.source(page)["cells"]
    ]
    found = {}
    for name in mlcourse.__all__:
        places = [
            (page, cell["id"])
            for pattern in (rf"def {name}(_plain)?\(", rf"`{name}[`(]", rf"\b{name}: ")
            for page, cell in cells
            if re.search(pattern, shownIn(cell))
        ]
        if not places:
            raise ValueError(f"No chapter teaches the public name {name}.")
        found[name] = places[0]
    return found


def signature(name: str, function: Any) -> str:
    """How to call a function, without annotations."""
    whole = inspect.signature(function)
    bare = [p.replace(annotation=p.empty) for p in whole.parameters.values() if p.name != "self"]
    return f"{name}{whole.replace(parameters=bare, return_annotation=whole.empty)}"


def escaped(text: str) -> str:
    """A docstring's words, which are no Markdown except for their backticks."""
    return re.sub(r"(`[^`]*`)|([*^@<\[_$])", lambda m: m[1] or f"\\{m[2]}", text)


def entries(text: str) -> str:
    """A docstring's parameters or results, as a list."""
    lines = []
    for head, body in re.findall(r"(?m)^(\S.*)\n((?:    .*\n?)+)", text):
        name, colon, kind = head.partition(" : ")
        lead = f"`{name}` *{kind}*" if colon else f"`{name}`" if name[0] == "*" else f"*{name}*"
        lines.append(f"- {lead}: {escaped(' '.join(body.split()))}")
    return "\n".join(lines)


def methods(item: type) -> str:
    """A class's own public methods, and those that it inherits from our classes."""
    return "\n".join(
        f"- `{signature(name, value)}`: {escaped(inspect.getdoc(value) or '')}"
        for name, value in inspect.getmembers(item, inspect.isfunction)
        if not name.startswith("_") and name not in INTERNAL
    )


def describe(name: str, item: Any, say: dict[str, Any]) -> str:
    """A signature, and the docstring that help() shows."""
    call = signature(name, item) if inspect.isfunction(item) else f"class {name}"
    summary, *rest = re.split(r"\n\n(\w+)\n-+\n", inspect.getdoc(item) or "")
    parts = {"": escaped(summary)}
    for title, text in zip(rest[::2], rest[1::2], strict=True):
        parts[title] = f"```python\n{text}\n```" if title == "Examples" else entries(text)
    if inspect.isclass(item) and (listed := methods(item)):
        parts["Methods"] = listed
    blocks = [f"::: signature\n```python\n{call}\n```\n:::"]
    for title, text in parts.items():
        if title:
            blocks.append(f"[{say[f'api_{title.lower()}']}]{{.part}}")
        blocks.append(f'::: {{lang="en"}}\n{text}\n:::')
    return "\n\n".join(blocks)


def page(lang: str) -> list[Notebook]:
    """Every public name by topic, with a link to the place that teaches it."""
    say = words(lang)
    cells = [markdown("title", f"# {say['api']}"), markdown("intro", say["api_intro"])]
    for name, (home, _) in homes().items():
        if topic := TOPICS.get(name):
            cells.append(markdown(topic, f"## {say[topic]} {{#{topic}}}"))
        link = f"{say['taught_in']}[{translations.title(lang, home)}]({home}.ipynb#{name})"
        text = describe(name, getattr(mlcourse, name), say)
        cells.append(markdown(name, f"### {name} {{#{name}}}\n\n{text}\n\n{link}"))
    return cells
