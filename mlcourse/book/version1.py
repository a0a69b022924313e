"""Migrate notebooks of version 1, which carry no record and import the flat modules of 0.1.0."""

import json
import re
import textwrap
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

import mlcourse
from mlcourse import lesson
from mlcourse.book.translations import Notebook, stamp

# A whole statement, with or without brackets. A cell with magics is not Python, so ast cannot help.
IMPORT = re.compile(
    r"^(?P<indent>[ \t]*)from mlcourse\.(?P<module>\w+) import"
    r"\s*(?P<names>\([^)]*\)|(?:[\w ,*]|\\\n)*[\w*])(?P<rest>.*)",
    re.MULTILINE,
)


@cache
def table(name: str) -> dict[str, Any]:
    """One of the two files that describe version 1."""
    text = files(__package__).joinpath(f"version1_{name}").read_text("utf-8")
    return json.loads(text) if name.endswith(".json") else tomllib.loads(text)


def record(notebook: Notebook, page: str) -> dict[str, Any] | None:
    """The record that version 1 would have kept, if the notebook began as that page."""
    present = {stamp(cell.source) for cell in notebook.cells}
    editions = table("stamps.json").get(page, {})
    shared = {lang: present & set(made["markdown"].values()) for lang, made in editions.items()}
    for lang in sorted(shared, key=lambda lang: -len(shared[lang])):
        if shared[lang]:
            return {"format": 1, "lang": lang, **editions[lang]}
    # With all its prose rewritten, only its ids show what it was, and nothing shows its language.
    ids = {cell.get("id") for cell in notebook.cells}
    for made in editions.values():
        if 2 * len(ids & set(made["markdown"])) > len(made["markdown"]):
            return {"format": 1, "lang": None, **made}
    return None


def replacement(found: re.Match[str]) -> str:
    """The statements that bind the same names as one old import."""
    known, module = table("names.toml"), f"mlcourse.{found['module']}"
    if found["module"] not in known["modules"]:
        return found[0]
    imports: dict[str, list[str]] = {"mlcourse": [], "mlcourse.lesson": [], module: []}
    statements = []
    for item in re.findall(r"\*|\w+(?:\s+as\s+\w+)?", re.sub("#.*", "", found["names"])):
        name, alias = item.split()[0], item.split()[-1]
        if name in known["defined"]:
            statements.append(f"\n{known['defined'][name]}")
            if alias != name:
                statements.append(f"{alias} = {name}")
        elif name in known["renamed"]:
            statements.append(f"{alias} = lesson.{known['renamed'][name]}")
        elif name == "*":
            statements += ["from mlcourse import *", "from mlcourse.lesson import *"]
        elif name in mlcourse.__all__:
            imports["mlcourse"].append(item)
        elif name in lesson.__all__:
            imports["mlcourse.lesson"].append(item)
        else:
            imports[module].append(item)
    if statements:
        statements.insert(0, "from mlcourse import lesson")
    elif not (imports["mlcourse"] or imports["mlcourse.lesson"]):
        return found[0]
    lines = [f"from {home} import {', '.join(names)}" for home, names in imports.items() if names]
    return textwrap.indent("\n".join(lines + statements), found["indent"]) + found["rest"]


def migrateImports(notebook: Notebook) -> bool:
    """Rewrite the old imports in every code cell, and say whether there were any."""
    changed = False
    for cell in notebook.cells:
        if (
            cell.cell_type == "code"
            and (new := IMPORT.sub(replacement, cell.source)) != cell.source
        ):
            cell.source, changed = new, True
    return changed


def oldImports(notebook: Notebook) -> list[str]:
    """The modules of 0.1.0 that the code still names."""
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    named = re.findall(r"(?m)^\s*(?:from|import) mlcourse\.(\w+)", code)
    return sorted({f"mlcourse.{name}" for name in named if name in table("names.toml")["modules"]})
