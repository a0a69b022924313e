"""Turn an attempt into findings, claiming only what its trials show."""

import re
import reprlib
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from mlcourse.core.arrays import Array
from mlcourse.grader.attempt import Attempt, Trial
from mlcourse.grader.matching import asArray, same
from mlcourse.grader.probes import changed, holdsIntegers
from mlcourse.grader.report import Finding

ERRORS = {
    "leftRaise": r"^NotImplementedError",
    "caret": r"bitwise_xor|for \^",
    "oneElement": r"setting an array element with a sequence\.$",
    "scalarOnly": r"only (length-1|size-1|0-dimensional) arrays|must be real number",
    "ambiguous": r"truth value of an array",
    "removed": r"`np.\w+` was removed|has no attribute '(mat|asscalar|float|int|as_matrix|ix)'"
    r"|'(Series|DataFrame)' object has no attribute 'append'",
    "integers": r"Cannot cast ufunc",
    "unpacking": r"values to unpack|cannot unpack",
    "outOfRange": r"^IndexError.*out of (bounds|range)",
    "shapes": r"broadcast|not aligned|mismatch in its core|cannot reshape|must have same number of",
}
MOST_COLUMNS = 40  # a typed-in number of columns that is worth a probe
PROBES_A_SIZE = 4  # of which three hold decimals
FACTOR_TOLERANCE = 1e-4


def show(value: Any) -> str:
    """A value, short enough to read."""
    if callable(value):
        return str(value.__doc__)
    try:
        if isinstance(value, list) and value and np.ndim(value[0]) > 1:  # matrices, of any shapes
            return ",\n".join(map(show, value))
        array = np.asarray(value)
    except ValueError:  # lists of unequal lengths
        return reprlib.repr(value)
    with np.printoptions(precision=6, suppress=True, threshold=80, linewidth=90):
        return np.array2string(array, separator=", ")


def inputs(attempt: Attempt, trial: Trial) -> list[tuple[str, str]]:
    """The arguments of a trial, under the learner's own names."""
    return [
        (f"{attempt.binding[name] if name[0] == '*' else name} =", show(value))
        for name, value in attempt.arguments(trial.probe).items()
    ]


def familiar(trial: Trial, patterns: Mapping[str, str]) -> list[Finding]:
    """The hints whose patterns match a trial's exception."""
    text, sizes = trial.outcome.message(), vars(trial.probe)
    return [Finding(key) for key, x in patterns.items() if re.search(x.format_map(sizes), text)]


def raised(attempt: Attempt, trial: Trial, explained: bool) -> list[Finding]:
    """The learner's exception, after a hint if its kind is familiar and still unexplained."""
    error, line = trial.outcome.error, trial.outcome.line(attempt.code)
    hints = familiar(trial, {**attempt.exercise.errors, **ERRORS})
    if isinstance(error, NameError) and (name := re.search(r"'(\w+)'", str(error))):
        key = "needsNumpy" if name[1] in np.__all__ and len(name[1]) > 1 else "undefined"
        if isinstance(error, UnboundLocalError):
            key = "unassigned"
        hints = [Finding(key, {"name": name[1]})]
    block = [("", trial.outcome.message()), *([("@line", line)] if line else [])]
    report = Finding("raised", block=[*block, *inputs(attempt, trial)])
    return [report] if explained else [*hints[:1], report]


def commonFactor(attempt: Attempt, name: str) -> float | None:
    """The one number by which an output is always out, if there is one."""
    got: list[float] = []
    want: list[float] = []
    for trial in attempt.trials:
        ours = np.ravel(attempt.expected(attempt.reading[1], trial.probe)[name])
        if (theirs := trial.got.get(name)) is None or theirs.size != ours.size:
            return None
        got, want = [*got, *theirs.ravel()], [*want, *ours]
    factor = float(np.dot(got, want) / np.dot(want, want))
    scaled = np.allclose(got, factor * np.array(want), FACTOR_TOLERANCE)
    return factor if scaled and min(abs(factor), abs(factor - 1)) > 10 * FACTOR_TOLERANCE else None


def misshapen(got: Array, want: Any) -> str:
    """The key for a result of the wrong shape."""
    if np.ndim(want) == 0:
        return "wantNumber"
    if np.ndim(want) == 1 and got.shape == (len(want), 1):
        return "wantFlat"
    return "oneEntry" if np.ndim(want) == 1 and got.shape == (1,) else "shape"


def differs(attempt: Attempt, name: str, trial: Trial, with_inputs: bool) -> Finding:
    """The smallest input on which an output is wrong, with both values."""
    got, want = trial.got.get(name), attempt.expected(attempt.reading[1], trial.probe)[name]
    values: dict[str, Any] = {"output": name}
    if name not in trial.got:
        return Finding("absent", values)
    if got is None:
        return Finding("noReturn" if trial.outcome.result is None else "notNumbers", values)
    block = inputs(attempt, trial) if with_inputs else []
    if attempt.exercise.draws:  # the table that stands for a picture would only confuse
        return Finding("wrongPoints", {"got": len(got), "want": len(want)}, block)
    block += [("@expected", show(want)), ("@actual", show(got))]
    fits = got.squeeze().shape == np.squeeze(want).shape
    if not fits or (attempt.exercise.strict and got.shape != np.shape(want)):
        return Finding(
            misshapen(got, want), values | {"want": np.shape(want), "got": got.shape}, block
        )
    if factor := commonFactor(attempt, name):
        return Finding("factor", values | {"factor": f"{factor:.4g}"}, block)
    return Finding("differs", values, block)


def fixedSize(attempt: Attempt) -> list[Finding]:
    """Evidence that the function is right at one size only."""

    def right(m: int, n: int) -> bool:
        decimals = (k for k in range(PROBES_A_SIZE) if not holdsIntegers(k))
        return all(attempt.isRight(attempt.exercise.probe(m, n, k)) for k in decimals)

    if not attempt.family.resizable:
        return []
    sizes, only = attempt.code.sizes(), attempt.layout.features
    widths = [1, 2, *(size - k for size in sizes for k in (0, 1) if size < MOST_COLUMNS)]
    for n in [] if only else widths:
        if right(n + 4, n) and right(n + 7, n) and not right(n + 4, n + 1):
            return [Finding("fixedColumns", {"n": n})]
    for m in sizes:
        if any(right(m, n) and not right(m + 1, n) for n in ([only] if only else [1, 2])):
            return [Finding("fixedRows", {"m": m})]
    return []


def withOneFeature(attempt: Attempt) -> dict[str, str]:
    """The known mistakes of code that was only ever meant for one feature."""
    if (
        attempt.layout.features
        or not attempt.family.resizable
        or not attempt.wrong(attempt.trials[0])
    ):
        return {}
    if any(familiar(trial, attempt.exercise.errors) for trial in attempt.trials):
        return {}  # with one feature, such an error would turn into broadcasting
    narrow = replace(attempt.layout, features=1)
    return Attempt(attempt.exercise, attempt.code, attempt.binding, narrow).advance().mistakes


def clue(attempt: Attempt) -> list[Finding]:
    """A simpler case that the function gets right, which shows where the fault lies."""
    for key, simplify in attempt.exercise.clues.items():
        probes = [changed(probe, **simplify(probe)) for probe in attempt.probes]
        if set(simplify(probes[0])) <= attempt.roles and all(map(attempt.isRight, probes)):
            return [Finding(key)]
    return []


def idle(attempt: Attempt) -> str:
    """The key for a first output that is always None, zero or an input, if it is."""
    name, trials = next(iter(attempt.exercise.outputs)), attempt.trials
    if any(trial.outcome.error for trial in trials) or name not in attempt.failures:
        return ""
    if all(t.outcome.result is None or t.outcome.result is Ellipsis for t in trials):
        return "noReturn"
    answers = [trial.got.get(name) for trial in trials]
    if all(got is not None and got.size and not got.any() for got in answers):
        return "zeros"
    for role in attempt.roles:
        given = [getattr(trial.probe, role, None) for trial in trials]
        numeric = all(asArray(value) is not None for value in given)
        if numeric and all(map(attempt.same, [name] * len(trials), answers, given)):
            return "unchanged"
    return ""


def swapped(attempt: Attempt) -> bool:
    """Whether the outputs are right but for their order."""
    return len(attempt.failures) > 1 and any(
        all(
            any(attempt.same(name, got, want) for at, got in trial.got.items() if at != name)
            for trial in attempt.trials
            for name, want in attempt.expected(formula, trial.probe).items()
            if name in attempt.failures
        )
        for _, formula in attempt.exercise.answers()
    )


def suspects(attempt: Attempt, rivals: list[Attempt]) -> list[Finding]:
    """What in the code itself could explain a fault that is no known mistake."""
    code, found = attempt.code, []
    if outside := attempt.family.outsiders(code):
        found.append(Finding("readsGlobal", {"names": ", ".join(outside)}))
    if code.hasCaret():
        found.append(Finding("caret"))
    # A drill may offer an argument as a decoy.
    needed = attempt.exercise.task.signature.split() if attempt.family.names else []
    for name, role in attempt.binding.items():
        if name[0] != "*" and role in needed and not code.reads(name):
            found.append(Finding("unusedArgument", {"argument": name}))
    return found + next(filter(None, map(fixedSize, [attempt, *rivals])), [])


def wrongOutputs(attempt: Attempt, rivals: list[Attempt]) -> list[Finding]:
    """What is wrong with the values. `rivals` are the other likely ways of calling."""
    if key := idle(attempt):
        return [Finding(key)]
    if fault := next((t.match.fault for t in attempt.trials if t.match.fault), ""):
        return [Finding(fault, {"count": len(attempt.exercise.outputs)})]
    if swapped(attempt):
        return [Finding("swapped")]
    outputs = list(attempt.failures)[: None if attempt.exercise.apart else 1]
    mistakes = attempt.mistakes or withOneFeature(attempt)
    found = [Finding(mistakes[name], {"output": name}) for name in outputs if name in mistakes]
    unknown = [name for name in outputs if name not in mistakes]
    if not unknown:
        return found
    causes = suspects(attempt, rivals)
    found += causes if found or causes else clue(attempt)
    if (first := attempt.failures[unknown[0]]).outcome.error:
        return found + raised(attempt, first, explained=bool(causes))
    for k, name in enumerate(unknown):
        trial = attempt.failures[name]
        if not trial.outcome.error:
            found.append(differs(attempt, name, trial, with_inputs=k == 0 or trial is not first))
    return found


def lostShape(attempt: Attempt) -> list[Finding]:
    """A wrong shape on an input for which any values, or an error, would earn only advice."""
    name, probe = next(iter(attempt.exercise.outputs)), attempt.probes[1]
    for key, harden in attempt.exercise.keeps_shape.items():
        if set(harden(probe)) <= attempt.roles:
            trial = attempt.run(changed(probe, **harden(probe)))
            want = attempt.expected(attempt.reading[1], trial.probe)[name]
            if (got := trial.got.get(name)) is not None and got.size != np.size(want):
                return [Finding(key)]
    return []


def problems(attempt: Attempt, rivals: list[Attempt]) -> list[Finding]:
    """Everything that keeps the function from passing."""
    exercise, outcomes = attempt.exercise, [trial.outcome for trial in attempt.trials]
    found = wrongOutputs(attempt, rivals) if attempt.failures else []
    for name, role in attempt.binding.items():
        if role != exercise.may_change and any(name in outcome.changed for outcome in outcomes):
            found.append(Finding("changedArgument", {"argument": name}))
    if not found:
        found += lostShape(attempt)
    if exercise.strict and exercise.draws and any(outcome.shown for outcome in outcomes):
        found.append(Finding("showsFigure"))
    return found


def survives(attempt: Attempt, trial: Trial) -> bool:
    """Whether a stress trial gave the right first output, with no warning."""
    name, effect = next(iter(attempt.exercise.outputs)), attempt.exercise.effect
    got, want = trial.got.get(name), attempt.expected(attempt.reading[1], trial.probe)[name]
    if got is None or want is None or got.size != np.size(want):
        return False
    if trial.outcome.warned and not attempt.exercise.on_warning:
        return False
    if effect:
        got, want = effect(trial.probe, got), effect(trial.probe, want)
    return attempt.same(name, got, want)


def advice(attempt: Attempt) -> list[Finding]:
    """What is worth knowing about a right function."""
    exercise, trial = attempt.exercise, attempt.trials[1]
    name, probe = next(iter(trial.got)), trial.probe
    got, want = trial.got[name], attempt.expected(attempt.reading[1], probe)[name]
    keys = [attempt.reading[0], *attempt.layout.note.split(), *attempt.family.notes(attempt.roles)]
    if all(t.match.reordered for t in attempt.trials):
        keys.append("otherReturnOrder")
    if not same(exercise, name, got, want, tidy=False):
        keys.append("otherOrder")
    if got is not None and np.ndim(want) == 1 and got.ndim == 2 and not attempt.layout.note:
        keys.append("columnResult")
    if any(t.outcome.changed for t in attempt.trials):
        keys.append("changesStart")
    if any(t.outcome.warned for t in attempt.trials):
        keys.append(exercise.on_warning)
    if exercise.positions and getattr(trial.outcome.result, "dtype", None) == np.float64:
        keys.append("floatPositions")
    for key, harden in exercise.stress.items():
        if not survives(attempt, attempt.run(changed(probe, **harden(probe)))):
            keys.append(key)
    found = [Finding(key) for key in keys if key]
    if exercise.apart and exercise.outputs.keys() > trial.got.keys():
        found.append(Finding("partUnchecked", {"output": name}))
    return found
