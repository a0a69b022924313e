"""check() finds the convention that a function follows, and reports on it."""

import warnings
from dataclasses import replace
from functools import cache

import numpy as np

from mlcourse.grader.attempt import Attempt
from mlcourse.grader.calling import Code, Endless, Learner, bindings, layouts, plain
from mlcourse.grader.diagnosis import advice, idle, problems
from mlcourse.grader.exercise import Exercise
from mlcourse.grader.report import Finding, Report, Scoreboard


@cache
def catalogue() -> dict[str, Exercise]:
    """Every exercise, by name. The declarations load on first use."""
    from mlcourse.grader.cost_exercises import COSTS
    from mlcourse.grader.course_exercises import COURSE
    from mlcourse.grader.descent_exercises import DESCENTS
    from mlcourse.grader.drills import DRILLS

    return {exercise.name: exercise for exercise in [*COSTS, *DESCENTS, *COURSE, *DRILLS]}


def bestAttempt(
    fun: Learner, exercise: Exercise, ways: list[dict[str, str]]
) -> tuple[Attempt, bool]:
    """The first attempt that is right, or else the likeliest; and whether flat input misleads."""
    code, probes = Code(fun), exercise.probes()
    attempts: list[Attempt] = []
    for rank, binding in enumerate(ways):
        # An unlikely order of arguments is tried in the two common layouts, and must fit at once.
        for layout in layouts(code, set(binding.values()), probes[0])[: 2 if rank > 1 else None]:
            attempt = Attempt(exercise, fun, code, binding, layout)
            first = attempt.run(probes[0])
            if rank > 5 and next(iter(exercise.outputs)) in attempt.wrong(
                first, exercise.reference
            ):
                continue
            attempt.trials = [first, attempt.run(probes[1])]
            if not attempts or any(trial.got for trial in attempt.trials):
                attempts.append(attempt)
                if not attempt.failures and not attempt.finish(probes).failures:
                    return attempt, "broadcast" in attempts[0].finish(probes).mistakes.values()
    # Two probes are enough to drop most conventions; the rest are run in full.
    likely = [attempts[0], *sorted(attempts[1:], key=Attempt.merit, reverse=True)[:3]]
    return max((attempt.finish(probes) for attempt in likely), key=Attempt.merit), False


def grade(fun: Learner, exercise: Exercise) -> Report:
    """The report on a function as an answer to one exercise."""
    if not (ways := bindings(fun, exercise.signature)):
        wanted = ", ".join(
            role for role in exercise.signature.split("|")[0].split() if "?" not in role
        )
        found = [Finding("signature", {"call": f"{exercise.name}({wanted})"})]
        code = Code(fun)
        if outside := code.outsiders():
            found.append(Finding("readsGlobal", {"names": ", ".join(outside)}))
        if {"b", "b_in"} & set(code.parameters):
            found.append(Finding("separateBias"))
        return Report(exercise.name, "failed", found)
    attempt, misleads = bestAttempt(fun, exercise, ways)
    if exercise.larger and isinstance(attempt.trials[0].outcome.error, ZeroDivisionError):
        return grade(fun, replace(exercise, make=exercise.larger, larger=None))
    if not (found := problems(attempt)):
        notes = [Finding("silentBroadcast")] if misleads else []
        return Report(exercise.name, "passed", notes=notes + advice(attempt))
    unwritten = isinstance(attempt.trials[0].outcome.error, NotImplementedError)
    if unwritten or (idle(attempt) and not attempt.code.computes()):
        return Report(exercise.name, "blank")
    right = [name for name in attempt.trials[0].got if name not in attempt.failures]
    named = found[0].key in attempt.mistakes.values() and "grad" in exercise.outputs
    report = Report(exercise.name, "failed", found, right=right[0] if right and named else "")
    report.notes = [Finding(attempt.layout.note)] if attempt.layout.X != "plain" else []
    if "b" in attempt.roles:
        report.notes.append(Finding("separateBias"))
    return report


def check(fun: Learner, name: str | None = None) -> Report:
    """Grade your own function, offline. `name` is the exercise, by default the function's name.

    `report.passed` is the verdict and `str(report)` explains it.
    """
    if not callable(fun):
        return Report(name or "?", "failed", [Finding("notFunction")])
    asked = name or getattr(fun, "__name__", "?")
    known = {plain(n): e for e in catalogue().values() for n in [e.name, *e.aliases.split()]}
    if not (exercise := known.get(plain(asked))):
        return Report(asked, "failed", [Finding("unknown", {"names": ", ".join(catalogue())})])
    with warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.simplefilter("ignore")  # mistakes are evaluated too, and they overflow
        try:
            report = grade(fun, exercise)
            if not report and not name and exercise.rival:
                other = grade(fun, catalogue()[exercise.rival])
                other.notes.insert(0, Finding("rival", {"name": other.name}))
                return other or report
            return report
        except Endless:
            return Report(exercise.name, "failed", [Finding("endless")])


def scoreboard(first: Learner, *others: Learner) -> Scoreboard:
    """Check several functions, and show which of them have passed."""
    return Scoreboard([check(fun, getattr(fun, "__name__", None)) for fun in (first, *others)])
