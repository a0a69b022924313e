"""Run a learner's function once: in silence, watched, and stopped if it would never end."""

import contextlib
import importlib
import io
import sys
import time
import traceback
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

import numpy as np

from mlcourse.grader.inspection import Code

# Loops over every number, for thousands of steps, take about a second on the largest probe.
PATIENCE = 5  # seconds, for code that is busy looping
BUSY_LINES = 100_000  # code that has run fewer is waiting for something slow, not looping
LONGEST = 60  # seconds, for any code
PLOTTING = r"matplotlib|pylab|\b(plt|plot|scatter)\b"  # among the names that code uses
GRADER = "mlcourse.grader"  # stands for any of its own formulas among the borrowed functions
ANSWERS = tuple(
    f"mlcourse.{x}" for x in ("grader.regression", "grader.networks", "grader.later", "exercises")
)


class Endless(BaseException):
    """Ends a loop that would not end. `except Exception` in the learner's code lets it pass."""


@dataclass
class Outcome:
    """What one call did."""

    result: Any = None
    error: BaseException | None = None
    changed: list[str] = field(default_factory=list)  # parameters whose argument was written to
    warned: bool = False
    reached: set[tuple[str, int]] = field(default_factory=set)  # the learner's lines that ran
    borrowed: set[str] = field(default_factory=set)  # the package's functions that it called
    shown: bool = False  # whether it called plt.show
    seen: list[Any] = field(default_factory=list)  # what the exercise's spy noted

    def message(self) -> str:
        """The start of the error's message, if there was one."""
        return f"{type(self.error).__name__}: {self.error}"[:400] if self.error else ""

    def line(self, code: Code) -> str:
        """The learner's last line before the error."""
        frames = list(traceback.walk_tb(self.error.__traceback__ if self.error else None))
        own = [(frame, n) for frame, n in frames if frame.f_globals is code.globals]
        return next((s.line or "" for s in traceback.StackSummary.extract(own[-1:])), "")


def isOurs(names: dict[str, Any]) -> bool:
    """Whether some globals are those of a module of the package."""
    return str(names.get("__name__")).startswith("mlcourse.")


@contextlib.contextmanager
def watched(code: Code, outcome: Outcome, spy: Any, handed: set[Any]) -> Iterator[None]:
    """Note the lines that run and the calls into the package, and raise Endless in due time."""
    start, before, lines = time.monotonic(), sys.gettrace(), 0

    def onLine(frame: FrameType, event: str, _: object) -> Any:
        nonlocal lines
        lines += 1
        outcome.reached.add((frame.f_code.co_name, frame.f_lineno))
        if time.monotonic() - start > (PATIENCE if lines > BUSY_LINES else LONGEST):
            raise Endless
        return onLine

    def onCall(frame: FrameType, event: str, _: object) -> Any:
        if isOurs(frame.f_globals):
            if frame.f_back and not isOurs(frame.f_back.f_globals):
                outcome.borrowed.add(frame.f_code.co_name)
                if frame.f_code not in handed and frame.f_globals["__name__"].startswith(ANSWERS):
                    outcome.borrowed.add(GRADER)
            return None
        if spy and (noted := spy(frame)) is not None:
            outcome.seen.append(noted)
        return onLine if frame.f_globals is code.globals else None

    sys.settrace(onCall)
    try:
        yield
    finally:
        sys.settrace(before)
        code.seconds += time.monotonic() - start


@contextlib.contextmanager
def unseenFigures(code: Code, outcome: Outcome, wanted: bool) -> Iterator[list[Any]]:
    """Keep whatever is drawn off the screen. Afterwards the list holds the new figures."""
    plots = code.mentions(PLOTTING)
    if plots:  # it may import pyplot itself, too late for us to watch
        with contextlib.suppress(ImportError):  # which its own import will report
            importlib.import_module("matplotlib.pyplot")
    plt: Any = sys.modules.get("matplotlib.pyplot")  # other code need not wait for the import
    figures: list[Any] = []
    if not plt:
        yield figures
        return
    old, show = plt.get_fignums(), plt.show
    plt.show = lambda *args, **options: setattr(outcome, "shown", True)
    try:
        if wanted or (old and plots):  # or it would draw on the learner's figure
            plt.figure()
        yield figures
    finally:
        plt.show = show
        figures += [plt.figure(number) for number in plt.get_fignums() if number not in old]
        for figure in figures:
            plt.close(figure)


def snapshot(value: Any) -> object:
    """What a change to an argument would alter."""
    if hasattr(value, "__array__"):
        return np.shape(value), np.asarray(value).tobytes()
    return repr(value) if isinstance(value, list) else None


def call(code: Code, given: dict[str, Any], draws: Any = None, spy: Any = None) -> Outcome:
    """Run the function. With `draws`, its result is what that finds in its figures."""
    outcome, before = Outcome(), {name: snapshot(value) for name, value in given.items()}
    # By position where no parameter is skipped, since some functions take no keywords.
    positional = [p.name for p in code.parameters if p.kind != p.KEYWORD_ONLY]
    in_order = positional[: len(given)] == [name for name in given if name[0] != "*"]
    with (
        contextlib.redirect_stdout(io.StringIO()),
        contextlib.redirect_stderr(io.StringIO()),
        warnings.catch_warnings(record=True) as caught,
        np.errstate(all="warn", under="ignore"),
        unseenFigures(code, outcome, wanted=bool(draws)) as figures,
    ):
        warnings.simplefilter("always")
        try:
            with watched(
                code, outcome, spy, {getattr(x, "__code__", None) for x in given.values()}
            ):
                outcome.result = code.fun(*given.values()) if in_order else code.fun(**given)
        except (Exception, SystemExit) as error:
            outcome.error = error
    if draws:
        outcome.result = draws(figures)
    outcome.warned = any(issubclass(item.category, RuntimeWarning) for item in caught)
    outcome.changed = [name for name, value in given.items() if snapshot(value) != before[name]]
    return outcome
