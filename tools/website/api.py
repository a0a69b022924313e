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


INTERNAL = {"columns", "decide", "refilled"}  # methods that only the command calls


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
    parameters = inspect.signature(function).parameters.values()
    shown = [str(p.replace(annotation=p.empty)) for p in parameters if p.name != "self"]
    return f"{name}({', '.join(shown)})"


def describe(name: str, item: Any) -> str:
    """A signature and a description; for a class, those of its methods too."""
    call = signature(name, item) if inspect.isfunction(item) else f"class {name}"
    text = f"::: signature\n```python\n{call}\n```\n:::\n\n"
    text += f'::: {{lang="en"}}\n{inspect.getdoc(item)}\n\n'
    for member, value in vars(item).items() if inspect.isclass(item) else []:
        if not member.startswith("_") and member not in INTERNAL and inspect.isfunction(value):
            text += f"- `{signature(member, value)}`: {inspect.getdoc(value)}\n"
    return text + ":::"


def page(lang: str) -> list[Notebook]:
    """Every public name, with a link to the place that teaches it."""
    say = words(lang)
    cells = [markdown("title", f"# {say['api']}"), markdown("intro", say["api_intro"])]
    for name, (home, _) in homes().items():
        link = f"{say['taught_in']}[{translations.title(lang, home)}]({home}.ipynb#{name})"
        text = describe(name, getattr(mlcourse, name))
        cells.append(markdown(name, f"## {name} {{#{name}}}\n\n{text}\n\n{link}"))
    return cells
