"""Turn an attempt into findings, claiming only what its trials show."""

import re
from typing import Any

import numpy as np

from mlcourse.grader.attempt import Attempt, Trial
from mlcourse.grader.calling import argument
from mlcourse.grader.exercise import changed
from mlcourse.grader.report import Finding

ERRORS = {
    "caret": r"bitwise_xor|for \^",
    "scalarOnly": r"only (length-1|size-1|0-dimensional) arrays|must be real number",
    "ambiguous": r"truth value of an array",
    "removed": r"`np.mat` was removed|has no attribute '(mat|asscalar|float|int|as_matrix)'",
    "undefined": r"^NameError",
    "integers": r"Cannot cast ufunc",
    "shapes": r"broadcast|not aligned|mismatch in its core|cannot reshape",
}


def show(value: Any) -> str:
    """A value, short enough to read."""
    if callable(value):
        return str(value.__doc__)
    with np.printoptions(precision=6, suppress=True, threshold=80, linewidth=90):
        return np.array2string(np.asarray(value), separator=", ")


def inputs(attempt: Attempt, trial: Trial) -> list[tuple[str, str]]:
    """The arguments of a trial, under the learner's own names."""
    split = "b" in attempt.roles
    return [
        (
            f"{role if name[0] == '*' else name} =",
            show(argument(role, trial.probe, attempt.layout, split)),
        )
        for name, role in attempt.binding.items()
    ]


def raised(attempt: Attempt, trial: Trial) -> list[Finding]:
    """The learner's exception, after a hint if its kind is a familiar one."""
    error, n = trial.outcome.error, trial.probe.n
    text = f"{type(error).__name__}: {error}"[:400]
    own = {key: pattern.format(n=n, k=n - 1) for key, pattern in attempt.exercise.errors.items()}
    hints = [Finding(key) for key, pattern in (own | ERRORS).items() if re.search(pattern, text)]
    line = [("@line", source) for source in [trial.outcome.line(attempt.code)] if source]
    return [*hints[:1], Finding("raised", block=[("", text), *line, *inputs(attempt, trial)])]


def differs(attempt: Attempt, name: str, trial: Trial) -> Finding:
    """The smallest input on which an output is wrong, with both values."""
    got, want = trial.got.get(name), attempt.expected(attempt.reading[1], trial.probe)[name]
    values = {"output": name, "want": np.shape(want), "got": np.shape(got)}  # type: ignore[arg-type]
    if name not in trial.got:
        return Finding("absent", values)
    if got is None:
        kind = type(trial.outcome.result).__name__
        return Finding("noReturn" if kind == "NoneType" else "notNumbers", values | {"type": kind})
    key = "differs" if got.squeeze().shape == np.squeeze(want).shape else "shape"
    both = [("@expected", show(want)), ("@actual", show(got))]
    return Finding(key, values, inputs(attempt, trial) + both)


def fixedSize(attempt: Attempt) -> list[Finding]:
    """Evidence that the function is right at one size only."""

    def right(m: int, n: int) -> bool:
        trials = (attempt.run(attempt.exercise.probe(m, n, k)) for k in (0, 1, 3))
        return all(
            any(not attempt.wrong(t, f) for _, f in attempt.exercise.answers()) for t in trials
        )

    if not attempt.roles & {"X", "x1"}:
        return []
    sizes = attempt.code.sizes()
    for n in [1, 2, *(size - k for size in sizes for k in (0, 1) if size < 40)]:
        if right(n + 4, n) and right(n + 7, n) and not right(n + 4, n + 1):
            return [Finding("fixedColumns", {"n": attempt.exercise.probe(n + 4, n, 0).X.shape[1]})]
    for m in sizes:
        if any(right(m, n) and not right(m + 1, n) for n in (1, 2)):
            return [Finding("fixedRows", {"m": m})]
    return []


def idle(attempt: Attempt) -> str:
    """The key for a first output that is always None, zero or the input itself, if it is."""
    name = next(iter(attempt.exercise.outputs))
    tests = {
        "noReturn": lambda t: t.outcome.result is None or t.outcome.result is Ellipsis,
        "zeros": lambda t: t.got[name] is not None and not t.got[name].any(),
        "unchanged": lambda t: any(
            attempt.same(name, t.got[name], getattr(t.probe, role, None)) for role in ("X", "theta")
        ),
    }
    answered = all(trial.got for trial in attempt.trials)
    return next(
        (key for key, test in tests.items() if answered and all(map(test, attempt.trials))), ""
    )


def swapped(attempt: Attempt) -> bool:
    """Whether the outputs are right but for their order."""
    return len(attempt.failures) > 1 and any(
        all(
            any(attempt.same(name, got, want) for got in trial.got.values())
            for trial in attempt.trials
            for name, want in attempt.expected(formula, trial.probe).items()
            if name in attempt.failures
        )
        for _, formula in attempt.exercise.answers()
    )


def problems(attempt: Attempt) -> list[Finding]:
    """Everything that keeps the function from passing."""
    exercise, found = attempt.exercise, []
    written = {role for trial in attempt.trials for role in trial.outcome.changed}
    names = [n for n, role in attempt.binding.items() if role in written - {exercise.may_change}]
    found += [Finding("changedArgument", {"argument": name}) for name in names]
    if not attempt.failures:
        return found
    if key := idle(attempt):
        return [Finding(key), *found]
    if swapped(attempt):
        return [Finding("swapped"), *found]
    # Outputs are compared apart only where a learner computes them apart.
    outputs = list(attempt.failures)[: None if "grad" in exercise.outputs else 1]
    known = {attempt.mistakes[name]: name for name in outputs if name in attempt.mistakes}
    found = [Finding(key, {"output": name}) for key, name in known.items()] + found
    unknown = [name for name in outputs if name not in attempt.mistakes]
    if outside := attempt.code.outsiders():
        found.append(Finding("readsGlobal", {"names": ", ".join(outside)}))
    if not unknown:
        return found
    found += fixedSize(attempt)
    trial = attempt.failures[unknown[0]]
    if trial.outcome.error:
        return found + raised(attempt, trial)
    return found + [
        differs(attempt, name, attempt.failures[name])
        for name in unknown
        if not attempt.failures[name].outcome.error
    ]


def survives(attempt: Attempt, trial: Trial) -> bool:
    """Whether a stress trial gave the right first output, with no warning."""
    name, effect = next(iter(attempt.exercise.outputs)), attempt.exercise.effect
    got, want = trial.got.get(name), attempt.expected(attempt.reading[1], trial.probe)[name]
    if got is None or want is None or got.size != np.size(want) or trial.outcome.warned:
        return False
    if effect:
        got, want = effect(trial.probe, got), effect(trial.probe, want)
    return attempt.same(name, got, want)


def advice(attempt: Attempt) -> list[Finding]:
    """What is worth knowing about a right function."""
    exercise, trial = attempt.exercise, attempt.trials[1]
    name, probe = next(iter(exercise.outputs)), trial.probe
    got, want = trial.got[name], attempt.expected(attempt.reading[1], probe)[name]
    column = got is not None and np.ndim(want) == 1 and got.ndim == 2 and not attempt.layout.note
    notes = {
        attempt.reading[0]: True,
        attempt.layout.note: True,
        "separateBias": "b" in attempt.roles,
        "gradientUnchecked": "grad" in exercise.outputs and "grad" not in trial.got,
        "otherOrder": not attempt.same(name, got, want, tidy=False),
        "columnResult": column,
        "changesStart": any(t.outcome.changed for t in attempt.trials),
    }
    for key, harden in exercise.stress.items():
        notes[key] = not survives(attempt, attempt.run(changed(probe, **harden(probe))))
    return [Finding(key) for key, applies in notes.items() if key and applies]
