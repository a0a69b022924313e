"""Mark one submission, in a process of its own: python -m mlcourse.marking.worker JOB."""

# It appends a line of JSON to a file before and after each step. If it dies or is stopped, the
# supervisor sees which step was to blame, and starts it again without that one.

import json
import linecache
import os
import sys
import threading
from dataclasses import replace
from pathlib import Path
from typing import Any

from mlcourse.book.progress import tasks
from mlcourse.core.languages import words
from mlcourse.grader.calling import isOurs
from mlcourse.grader.checking import check
from mlcourse.grader.report import Finding, Report
from mlcourse.marking.assignment import handouts, tasksOf
from mlcourse.marking.needs import Needs, compiled
from mlcourse.marking.source import Statement, codeCells, pageOf, statements

LONGEST_REASON = 300  # characters
# Reports that make no sense without what follows them, and the words that stand for them in a row.
SHORTENED = {"differs": "wrong_result", "helperWrong": "calls_wrong", "helperBlank": "calls_wrong"}


def endWithSupervisor() -> None:
    """Standard input is a pipe that closes when the supervisor ends, however it does."""
    lifeline = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # so that input() fails at once

    def wait() -> None:
        os.read(lifeline, 1)
        import psutil

        from mlcourse.marking.processes import killAll

        killAll(psutil.Process(), os.environ["MLCOURSE_RUN"])

    threading.Thread(target=wait, daemon=True).start()


class Marker:
    """One run over what is left to do."""

    def __init__(self, job: dict[str, Any]) -> None:
        self.job, self.say = job, words(job["lang"])
        self.names: dict[str, Any] = {"__name__": "submission"}  # a script's main part stays out
        self.names["display"] = print  # Jupyter needs no import for it
        self.tasks = tasksOf(job["assignment"])
        sys.modules.update(handouts)
        self.failed: dict[int, str] = {}
        self.earlier: dict[str, dict[str, Any]] = {}  # by task: the variables as it first saw them

    def tell(self, **event: Any) -> None:
        """Report to the supervisor."""
        with open(self.job["events"], "a", encoding="utf-8") as file:
            file.write(json.dumps(event) + "\n")

    def isAnswered(self, task: str) -> bool:
        """Whether a task's name now stands for a function that is not the package's."""
        fun = self.names.get(task)
        return callable(fun) and not isOurs(getattr(fun, "__globals__", {}))

    def run(self, k: int, statement: Statement) -> None:
        """Run one statement, unless an earlier attempt at it had to be stopped."""
        reason = self.job["stopped"].get(str(k)) or statement.error
        if not reason:
            self.tell(step=str(k))
            lines = statement.text.splitlines(True)
            linecache.cache[statement.cell] = (len(statement.text), None, lines, statement.cell)
            answers = {task: self.names[task] for task in self.tasks if self.isAnswered(task)}
            try:
                exec(compiled(statement), self.names)
            except BaseException as error:
                reason = f"{type(error).__name__}: {error}"
            # A scratch cell may reuse the name for a result, or import ours to compare.
            self.names |= {task: fun for task, fun in answers.items() if not self.isAnswered(task)}
            for task in filter(self.isAnswered, self.tasks):
                kept = self.earlier[task] if answers.get(task) is self.names[task] else {}
                self.earlier[task] = self.names | kept
        if reason:
            self.failed[k] = f"{statement.place}: {reason[:LONGEST_REASON]}"

    def verdict(self, task: str, exercise: str) -> Report:
        """The report on one function."""
        fun = self.names.get(task)
        if not callable(fun):
            return Report(
                name=task, status="failed", problems=[Finding("notDefined", {"name": task})]
            )
        try:
            return check(fun, exercise, strict=True)
        except BaseException as error:  # such as a KeyboardInterrupt of the student's own
            block = [("", f"{type(error).__name__}: {error}"[:LONGEST_REASON])]
            return Report(name=task, status="failed", problems=[Finding("cannotRun", block=block)])

    def fairVerdict(self, task: str) -> Report:
        """As verdict, but a later cell that reuses a variable's name does not spoil a function."""
        report, final = self.verdict(task, self.tasks[task]), dict(self.names)
        variables = {k: x for k, x in self.earlier.get(task, {}).items() if not callable(x)}
        if report.passed or all(final.get(k) is x for k, x in variables.items()):
            return report
        self.names |= variables
        again = self.verdict(task, self.tasks[task])
        self.names |= final
        return again if again.passed else report

    def mistake(self, report: Report) -> str:
        """What is wrong with a function, in one paragraph."""
        if report.problems and (first := report.problems[0]).key in SHORTENED:
            return self.say[SHORTENED[first.key]].format_map(first.values or {})
        return next(iter(report.paragraphs()), (self.say["blank"], ""))[0]

    def mark(self) -> None:
        """Run what the functions need, and check each."""
        self.tell(step="reading")
        try:
            cells, damage = codeCells(Path(self.job["file"]))
        except ValueError as error:
            cells, damage = {}, str(error)
        if damage:
            self.tell(note=self.say["damaged"].format(error=damage))
        page = pageOf(Path(self.job["file"]))
        if page and not self.tasks.items() <= tasks(page).items():
            self.tell(note=self.say["other_page"].format(page=page))
        every = [statement for cell, text in cells.items() for statement in statements(cell, text)]
        needs = Needs(every)
        resting = {task: needs.of(task) for task in self.job["tasks"]}
        for k in sorted(set().union(*resting.values())):
            self.run(k, every[k])
        for task, places in resting.items():
            self.tell(step=f"task {task}")
            report = replace(self.fairVerdict(task), lang=self.job["lang"])
            causes = [self.failed[k] for k in sorted(places) if k in self.failed and not report]
            raised = {"raised", "cannotRun"} & set(report.problemKeys())
            errors = [dict(x.block or [])[""] for x in report.problems if x.key in raised]
            self.tell(
                task=task,
                passed=report.passed,
                mistake="" if report.passed else self.mistake(report),
                telling=bool(report.problems) and not report.problems[0].key.startswith("helper"),
                causes=[*causes, *errors][:3],
                feedback="\n".join([report.text(), *(f"- {cause}" for cause in causes)]),
            )


if __name__ == "__main__":
    endWithSupervisor()
    leave = os._exit  # without waiting for threads or exit handlers that the submission left
    Marker(json.loads(Path(sys.argv[1]).read_bytes())).mark()
    leave(0)
