"""Mark an answer that was typed on the site. This runs in the reader's browser, on NumPy alone."""

import ast
import contextlib
import io
import json
import linecache
import traceback
from collections.abc import Callable
from functools import partial
from typing import Any

from mlcourse.grader.catalogue import catalogue
from mlcourse.grader.checking import check
from mlcourse.grader.report import Finding, Report, useLanguage

MOST_PRINTED = 3000  # characters; the grader calls a function many times


class Printed(io.StringIO):
    """The start of what the reader's code prints."""

    def write(self, text: str) -> int:
        super().write(text[: max(MOST_PRINTED - self.tell(), 0)])
        return len(text)


def run(name: str, code: str, names: dict[str, Any]) -> Report | None:
    """Run one editor's code. If that fails, return a report with the error."""
    linecache.cache[name] = (len(code), None, code.splitlines(True), name)  # for quoting a line
    try:
        exec(compile(code, name, "exec"), names)
    except (Exception, SystemExit) as error:
        own = [x for x in traceback.extract_tb(error.__traceback__) if x.filename == name]
        lines = [*traceback.format_list(own[-1:]), *traceback.format_exception_only(error)]
        block = [("", "".join(lines).strip()[:MOST_PRINTED])]
        return Report(name=name, status="failed", problems=[Finding("cannotRun", block=block)])
    return None


def namesIn(code: str) -> set[str]:
    """The variables that some code mentions; none if it cannot run anyway."""
    try:
        return {node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)}
    except (SyntaxError, ValueError, RecursionError):
        return set()


def needed(code: str, answers: dict[str, str]) -> list[str]:
    """The page's other answers that some code uses, directly or not, in the page's order."""
    texts, found = [code], set[str]()
    for text in texts:
        for task in namesIn(text) & answers.keys() - found:
            found.add(task)
            texts.append(answers[task])
    return [task for task in answers if task in found]


def verdict(request: dict[str, Any], names: dict[str, Any]) -> Report:
    """The strict report on one task."""
    task = request["task"]
    for other in needed(request["code"], request["answers"]):
        if (broken := run(other, request["answers"][other], names)) is not None:
            return broken
    if (broken := run(task, request["code"], names)) is not None:
        return broken
    if not callable(names.get(task)):
        return Report(name=task, status="failed", problems=[Finding("notDefined", {"name": task})])
    return check(names[task], request["name"], strict=True)


def markAnswer(message: str) -> str:
    """The verdict on a request, both in JSON. The page shows all of it as plain text."""
    request, printed = json.loads(message), Printed()
    useLanguage(request["lang"])
    # The grader silences standard output, so the reader gets a print that writes to ours.
    names: dict[str, Any] = {"__name__": "answer", "print": partial(print, file=printed)}
    exec(request["prelude"], names)
    with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
        report = verdict(request, names)
    if "ModuleNotFoundError" in str(report.problems):
        report.notes.append(Finding("onlyNumpy"))
    shown = {"heading": report.heading(), "paragraphs": report.paragraphs()}
    return json.dumps({"status": report.status, **shown, "printed": printed.getvalue()})


def prepare() -> Callable[[str], str]:
    """markAnswer, with the slow loading done, so that it does not count as the reader's time."""
    catalogue()
    return markAnswer
