"""Grade a function as the answer to one exercise, in the convention that it follows."""

from dataclasses import replace
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from mlcourse.grader.attempt import Attempt
from mlcourse.grader.binding import Way, ways
from mlcourse.grader.calling import GRADER, PATIENCE, Endless
from mlcourse.grader.diagnosis import advice, idle, problems
from mlcourse.grader.exercise import Exercise
from mlcourse.grader.inspection import Code
from mlcourse.grader.report import Finding, Report

FIRST_LOOK = 2  # probes, which are enough to drop most conventions
RIVALS = 3  # conventions, besides the usual one, that are run in full when none is right
USUAL_LAYOUTS = 2  # an unlikely way is tried only in so many of the likeliest layouts
USUAL_WAYS = 2  # orders of the arguments that are tried in every layout
GUESSING = 3  # seconds of running a slow function, after which only its names are trusted
# These say where a function went wrong, but not that it was ever meant as this exercise.
MISSHAPEN = {"shape", "wantNumber", "wantFlat", "oneEntry", "absent", "notNumbers", "tooMany"}
UNSPECIFIC = {"raised", "differs", *MISSHAPEN}
UNUSABLE = {"raised", "wantArray", "swapped", "noReturn", "leftRaise", *MISSHAPEN}


class Fit(IntEnum):
    """How sure it is that a function was meant as an exercise."""

    NONE = 0  # it cannot be called so
    GUESSED = 1  # only by guessing what its parameters mean
    CALLED = 2  # its parameters have the right names, or its result has the right shape
    UNDERSTOOD = 3  # an output is right, or wrong in a known way
    PASSED = 4


class Verdict(NamedTuple):
    """A report, and how well the function fits the exercise."""

    exercise: Exercise
    report: Report
    fit: Fit


def bestAttempts(code: Code, exercise: Exercise, found: list[Way]) -> list[Attempt]:
    """The attempt that is right, or else the likeliest; then the usual one, and other rivals."""
    attempts: list[Attempt] = []
    for rank, way in enumerate(found):
        layouts = exercise.conventions.layouts(code, set(way.binding.values()))
        if exercise.strict:
            layouts = layouts[:1]
        elif rank >= USUAL_WAYS:
            layouts = layouts[:USUAL_LAYOUTS]
        for layout in layouts:
            if attempts and way.guessed and code.seconds > GUESSING:
                break
            if layout.features and handlesTables(code, attempts):
                continue
            if layout.unusual and not layout.evidence and broadcasts(attempts):
                continue
            attempt = Attempt(exercise, code, way.binding, layout).advance(1)
            if rank >= USUAL_WAYS and attempt.failures and not attempt.understood():
                continue
            attempts.append(attempt.advance(FIRST_LOOK))
            if not attempt.failures and not attempt.advance().failures:
                return [attempt, attempts[0]]
    likely = [attempts[0], *sorted(attempts[1:], key=Attempt.merit, reverse=True)[:RIVALS]]
    return sorted((attempt.advance() for attempt in likely), key=Attempt.merit, reverse=True)


def handlesTables(code: Code, attempts: list[Attempt]) -> bool:
    """Whether the code is written for any number of columns, whose bugs one column would hide."""
    if not code.mentions(r"\b(dot|matmul)\b"):
        return False
    return any(
        attempt.understood() or not attempt.wrong(attempt.trials[0])
        for attempt in attempts
        if not attempt.layout.features and not any(t.outcome.error for t in attempt.trials)
    )


def broadcasts(attempts: list[Attempt]) -> bool:
    """Whether flat vectors are known to mislead the code. A strange layout could hide that."""
    return bool(attempts) and "broadcast" in attempts[0].mistakes.values()


def isBlank(attempt: Attempt) -> bool:
    """Whether the function is a template that nobody has filled in."""
    code, error = attempt.code, attempt.trials[0].outcome.error
    if code.isEmpty() and (
        isinstance(error, NotImplementedError)
        or idle(attempt)
        or (attempt.exercise.draws and not error)
    ):
        return True
    if attempt.exercise.strict:  # the book's templates are empty
        return False
    if isinstance(error, TypeError) and "NoneType" in str(error):
        return code.hasGaps()
    unfinished = isinstance(error, NameError | NotImplementedError)
    return not code.computes() and (unfinished or idle(attempt) in ("zeros", "unchanged"))


def uncallable(code: Code, exercise: Exercise) -> Report:
    """The report on a function whose parameters are not the exercise's."""
    found = [
        Finding(
            "signature", {"call": f"{exercise.title}({', '.join(exercise.task.signature.split())})"}
        )
    ]
    if outside := exercise.conventions.outsiders(code):
        found.append(Finding("readsGlobal", {"names": ", ".join(outside)}))
    return Report(name=exercise.name, status="failed", problems=found)


def failure(attempt: Attempt, found: list[Finding], guessed: int) -> Verdict:
    """The verdict on a function with these problems."""
    exercise, keys = attempt.exercise, {finding.key for finding in found}
    report = Report(name=exercise.name, status="failed", problems=found)
    right = [name for name in attempt.trials[0].got if name not in attempt.failures]
    if right and exercise.apart and found[0].key in attempt.mistakes.values():
        report.right = right[0]
    notes = attempt.family.notes(attempt.roles)
    if attempt.layout.unusual or (attempt.layout.note and keys & UNSPECIFIC):
        notes[:0] = attempt.layout.note.split()
    report.notes = list(map(Finding, notes))
    finite = all(
        np.isfinite(x).all() for t in attempt.trials for x in t.got.values() if x is not None
    )
    report.usable = attempt.shapely() == 1 and finite and not keys & UNUSABLE
    if exercise.strict and guessed:  # someone else's `accuracy` need not be the book's
        return Verdict(exercise, report, Fit.GUESSED)
    if attempt.understood() or keys & {"fixedRows", "fixedColumns", *exercise.clues}:
        return Verdict(exercise, report, Fit.UNDERSTOOD)
    return Verdict(exercise, report, Fit.CALLED if report.usable or not guessed else Fit.GUESSED)


def judge(code: Code, exercise: Exercise, found: list[Way]) -> Verdict:
    """The verdict on a function that can be called in these ways."""
    attempt, *rivals = bestAttempts(code, exercise, found)
    if exercise.larger and any(
        isinstance(t.outcome.error, ZeroDivisionError) for t in attempt.trials
    ):
        make, *larger = exercise.larger
        return judge(code, replace(exercise, make=make, larger=larger), found)
    if isBlank(attempt):
        return Verdict(exercise, Report(name=exercise.name, status="blank"), Fit.CALLED)
    called = {name for trial in attempt.trials for name in trial.outcome.borrowed}
    if exercise.strict and (taken := called & {exercise.title, GRADER, *exercise.borrowed.split()}):
        return failure(attempt, [Finding("borrowed", {"name": min(taken)})], guessed=0)
    if faults := problems(attempt, rivals):
        return failure(attempt, faults, found[0].guessed)
    report = Report(name=exercise.name, status="passed", notes=advice(attempt), usable=True)
    if "broadcast" in rivals[0].advance().mistakes.values():
        report.notes.insert(0, Finding("silentBroadcast"))
    return Verdict(exercise, report, Fit.PASSED)


def grade(code: Code, exercise: Exercise, hint: str, unrelated: bool = False) -> Verdict:
    """The verdict on a function called `hint`, as an answer to a perhaps `unrelated` exercise."""
    found = ways(code, exercise, hint)
    if not found or (unrelated and found[0].guessed and code.seconds > GUESSING):
        return Verdict(exercise, uncallable(code, exercise), Fit.NONE)
    try:
        verdict = judge(code, exercise, found)
        sized = [make for size, make in exercise.typed.items() if code.assumes(size)]
        if verdict.fit < Fit.PASSED and sized and not exercise.strict:
            again = judge(code, replace(exercise, make=sized[-1]), found)
            again.report.notes.append(Finding("typedSizes"))
            return again if again.fit > verdict.fit else verdict
        return verdict
    except Endless:
        endless = Finding("endless", {"seconds": PATIENCE})
        return Verdict(
            exercise, Report(name=exercise.name, status="failed", problems=[endless]), Fit.CALLED
        )
