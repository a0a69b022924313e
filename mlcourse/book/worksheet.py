"""What a notebook of exercises uses: it keeps their verdicts, and holds back its experiments."""

from pathlib import Path
from types import CodeType
from typing import Any

from mlcourse.book import progress_store
from mlcourse.book.contents import isSource
from mlcourse.book.progress import Progress, progressOf, tasks
from mlcourse.book.progress_store import Statuses
from mlcourse.book.translations import cellTexts
from mlcourse.core.languages import words
from mlcourse.core.notices import warn
from mlcourse.core.text import forConsole
from mlcourse.grader import checking
from mlcourse.grader.calling import isOurs
from mlcourse.grader.inspection import Learner
from mlcourse.grader.report import Finding, Report, language

STARTED_IN = Path.cwd()  # where the notebook is, even if its code moves elsewhere later
unsaved: dict[str, Statuses] = {}  # the verdicts that no folder has taken, by page


def bookFolder(page: str) -> Path | None:
    """The learner's folder that holds this page, if we are in one."""
    for folder in (Path.cwd(), Path.cwd().parent, STARTED_IN, STARTED_IN.parent):
        if (folder / f"{page}.ipynb").is_file():
            return None if isSource(folder) else folder
    return None


def essence(code: Any) -> object:
    """What a function does, wherever and whenever it was compiled."""
    if not isinstance(code, CodeType):
        return code
    return code.co_code, code.co_names, tuple(map(essence, code.co_consts))


class Worksheet:
    """One page of exercises. From now on, its strict checks are recorded in the learner's folder.

    `names` is the notebook's globals(), in which `ready` finds the learner's functions.
    """

    def __init__(self, page: str, names: dict[str, Any]) -> None:
        self.page, self.names = page, names
        self.folder, self.tasks = bookFolder(page), tasks(page)
        self.last: dict[str, Learner] = {}  # the function that each task's check last saw
        checking.listeners[:] = [self.record]

    def isStarter(self, task: str, fun: Learner) -> bool:
        """Whether a function is still the one with a bug in it that the book supplied."""
        cell = compile(cellTexts(self.page)[f"{task}-start"], task, "exec")
        return essence(getattr(fun, "__code__", fun)) in map(essence, cell.co_consts)

    def record(self, fun: Learner, report: Report) -> None:
        """Keep a verdict. Checking an untouched template, or the package's own, changes nothing."""
        if isOurs(getattr(fun, "__globals__", {})):
            return
        task = next((task for task, name in self.tasks.items() if name == report.name), None)
        if not task or report.status in ("blank", "unchecked") or self.isStarter(task, fun):
            return
        if report.status == "failed" and self.last.get(task) is fun:
            report.notes.append(Finding("notRerun"))
        self.last[task] = fun
        status = "passed" if report.passed else "tried"
        unsaved.setdefault(self.page, {})[task] = status
        if self.folder:
            try:
                progress_store.save(self.folder, self.page, task, status)
                del unsaved[self.page][task]
            except (ValueError, OSError) as error:
                warn(f"Your progress was not saved: {error}")

    def ready(self, *needed: str, passed: bool = False) -> bool:
        """Whether an experiment can run on these functions; if not, say which it waits for.

        A function that is wrong but returns the right kind of thing is used, unless it must have
        `passed`.
        """
        say, seen = words(language()), dict(self.last)
        reports = {
            task: checking.check(self.names.get(task), self.tasks[task], strict=True)
            for task in needed
        }
        self.last = seen  # the learner has not seen these reports
        wrong = [task for task, report in reports.items() if not report.passed]
        if missing := [task for task in wrong if passed or not reports[task].usable]:
            print(forConsole(say["waits_for"].format(names=", ".join(missing))))
            return False
        if wrong:
            print(forConsole(say["runs_wrong"].format(names=", ".join(wrong))))
        return True


def showProgress(page: str | None = None, lang: str | None = None) -> Progress:
    """What you have passed, tried and not yet touched, on one page or in the whole book."""
    return progressOf(bookFolder(page or "index"), lang or language(), page, unsaved)
