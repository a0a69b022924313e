"""check(): find the exercise that a function answers, and the function that is to blame."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from mlcourse.grader.calling import isOurs
from mlcourse.grader.catalogue import catalogue, named, suggested
from mlcourse.grader.exercise import Exercise
from mlcourse.grader.grading import UNSPECIFIC, Fit, Verdict, grade
from mlcourse.grader.inspection import Code, Learner
from mlcourse.grader.report import Finding, Report, Scoreboard

listeners: list[Callable[[Learner, Report], None]] = []  # told of each strict verdict


def bestOf(
    code: Code, exercises: list[Exercise], hint: str, unrelated: bool = False
) -> Verdict | None:
    """The first exercise that the function passes, or else the one that it fits best."""
    verdicts = []
    for exercise in exercises:
        verdicts.append(grade(code, exercise, hint, unrelated))
        if verdicts[-1].fit == Fit.PASSED or isEndless(verdicts[-1]):
            break
    return max(verdicts, key=lambda verdict: verdict.fit, default=None)


def isEndless(verdict: Verdict | None) -> bool:
    """Whether the function had to be stopped. Nobody wants to wait for that twice."""
    return bool(verdict and "endless" in verdict.report.problemKeys())


def plausible(code: Code, exercises: list[Exercise]) -> list[Exercise]:
    """The exercises that the code's own calls do not rule out."""
    return [item for item in exercises if not (item.unless and code.mentions(item.unless))]


def isEvident(verdict: Verdict | None) -> bool:
    """Whether the function's behaviour alone shows what it was meant to be."""
    if not verdict or verdict.fit < Fit.UNDERSTOOD:
        return False
    return not set(verdict.report.problemKeys()) & set(verdict.exercise.conventions.legitimate)


def unchecked(name: str, nearest: list[Verdict]) -> Report:
    """The report on a function that fits no exercise, with what it would lack as the nearest."""
    name = name or "lambda"
    if not nearest:
        names = [item.name for item in catalogue().values() if item.hint]
        return Report(
            name=name, status="unchecked", notes=[Finding("unknown", {"names": ", ".join(names)})]
        )
    verdict = max(nearest, key=lambda verdict: verdict.fit)
    # After a guess at its parameters, an error may be due to nothing but our guess.
    guessed = verdict.fit == Fit.GUESSED and "raised" in verdict.report.problemKeys()
    found = [] if guessed else verdict.report.problems
    notes = [Finding("nearest", {"name": verdict.exercise.name}), *found]
    return Report(name=name, status="unchecked", notes=notes)


def recognise(code: Code, name: str) -> Report:
    """The report on a function whose name is only a hint."""
    own, (hinted, others) = named(name, loosely=True), suggested(name)
    first = bestOf(code, plausible(code, own), name)
    if first and (first.report.status in ("passed", "blank") or isEndless(first)):
        return first.report
    second = bestOf(code, plausible(code, [item for item in hinted if item not in own]), name)
    if second and (second.fit == Fit.PASSED or isEndless(second)):
        return second.report
    if first and first.fit == Fit.UNDERSTOOD:
        return first.report
    if second and (second.fit == Fit.UNDERSTOOD or second.report.status == "blank"):
        return second.report
    third = bestOf(
        code, plausible(code, [item for item in others if item not in own]), name, unrelated=True
    )
    if third and isEvident(third):
        return third.report
    if first and first.fit == Fit.CALLED:
        return first.report
    nearest = [verdict for verdict in (first, second) if verdict]
    return unchecked(name, [third] if third and third.fit == Fit.UNDERSTOOD else nearest)


def assess(code: Code, name: str | None, strict: bool) -> Report:
    """The report on the function itself."""
    meant = named(name or code.name, loosely=False)
    strict = strict or any(not exercise.ours for exercise in meant)
    if strict and meant and isOurs(code.globals):
        borrowed = Finding("borrowed", {"name": code.name})
        return Report(name=meant[0].name, status="failed", problems=[borrowed])
    if strict and meant:
        return grade(code, meant[0].task, meant[0].name).report
    if strict:
        return unchecked(name or code.name, [])
    if not name:
        return recognise(code, code.name)
    meant = meant or suggested(name)[0]
    verdict = bestOf(code, plausible(code, meant) or meant, f"{name} {code.name}")
    return verdict.report if verdict else unchecked(name, [])


def culprit(code: Code, strict: bool) -> Report | None:
    """The report on a helper that is blank or wrong, and so spoils this function's results."""
    for helper in reversed(code.helpers):  # the deepest first, as it spoils those above it
        if not named(helper.name, loosely=True):
            continue
        theirs = assess(helper, None, strict)
        keys = set(theirs.problemKeys())
        # In code from elsewhere, a helper may rightly handle only what its caller gives it.
        sure = strict or not keys & {*UNSPECIFIC, "flattened", "truncated"}
        spoils = keys - {"borrowed", "signature", "changedArgument"}
        if theirs.status == "blank" or (theirs.status == "failed" and sure and spoils):
            return replace(theirs, called=helper.name)
    return None


def check(fun: Learner | None, name: str | None = None, strict: bool = False) -> Report:
    """Grade your own function, offline. `report.passed` is the verdict; `str(report)` explains it.

    The exercise is recognised by what the function does, unless `name` gives it. Other courses'
    conventions pass, with a note. With `strict`, it must be just as the book's task describes.

    Parameters
    ----------
    fun : callable
        Your function.
    name : str, optional
        The exercise to hold it to, such as "costFunctionReg".
    strict : bool
        Accept only the form that the book's task describes.

    Returns
    -------
    Report
        Its `status` is "passed", "failed", "waiting", "blank" or "unchecked".

    Examples
    --------
    >>> def sigmoid(z):
    ...     return 1 / (1 + np.exp(z))
    >>> ml.check(sigmoid).passed
    False
    """
    if not isinstance(name, str | None):
        raise ValueError(f"name must be an exercise's name in quotation marks, not {name!r}.")
    if not callable(fun):
        return Report(name=name or "?", status="unchecked", notes=[Finding("notFunction")])
    code = Code(fun)
    with warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.simplefilter("ignore")  # mistakes are evaluated too, and they overflow
        report = assess(code, name, strict)
        own_fault = {"borrowed", "signature"} & set(report.problemKeys())
        cause = culprit(code, strict) if report.status == "failed" and not own_fault else None
        if cause is not None:
            key = "helperBlank" if cause.status == "blank" else "helperWrong"
            found = [Finding(key, {"name": cause.called}), *cause.problems]
            report = Report(
                name=report.name, status="waiting", problems=found, usable=report.usable
            )
    if not strict:
        report.called = code.name
    exercise = next(iter(named(report.name, loosely=False)), None)
    if (
        exercise
        and not exercise.strict
        and not strict
        and report.status not in ("unchecked", "blank")
    ):
        report.checked_as = exercise.name
    if strict:
        for listener in listeners:
            listener(fun, report)
    return report


def scoreboard(first: Learner, *others: Learner) -> Scoreboard:
    """Check several functions, and show which of them have passed.

    Parameters
    ----------
    first : callable
        One of your functions.
    *others : callables
        Any more.

    Returns
    -------
    Scoreboard
        Print it for one line a function. `reports` holds the full verdicts.

    Examples
    --------
    >>> [report.passed for report in ml.scoreboard(ml.sigmoid, ml.predict).reports]
    [True, True]
    """
    return Scoreboard([check(fun) for fun in (first, *others)])
