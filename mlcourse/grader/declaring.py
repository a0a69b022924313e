"""exercise(): how the book declares its drills, and a teacher exercises of their own."""

from __future__ import annotations

import copy
import inspect
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from mlcourse.grader.calling import isOurs
from mlcourse.grader.exercise import Exercise, forms, makeProbe
from mlcourse.grader.matching import FLOOR, asArray
from mlcourse.grader.probes import SIZES, Formula, Maker, Probe
from mlcourse.grader.report import Verbatim

declared: list[Exercise] = []  # in order; check() prefers the latest that is not the book's
references: list[Callable[..., Any]] = []  # as they were given
WHOLE = 1e-12  # the tolerance for whole numbers, which may have been worked out in floats
UNDER_ONE = 0.4  # but however large they are, one more or less must not pass


def role(name: str) -> str:
    """An input's name, kept apart from the fields that the grader puts in a probe."""
    return f"{name}_" if name in ("roles", "memo", "memos", "seen", "layout") else name


def maker(name: str, inputs: Any, names: list[str]) -> Maker:
    """Cases, listed or drawn, as a maker of probes."""
    taken = inspect.signature(inputs).parameters.values() if callable(inputs) else []
    count = None if any(p.kind == p.VAR_POSITIONAL for p in taken) else len(taken)

    def make(rng: np.random.Generator, m: int, n: int, k: int) -> dict[str, Any]:
        case = inputs(*(rng, m, n, k)[:count]) if callable(inputs) else inputs[k % len(inputs)]
        if len(names) == 1 and not isinstance(case, tuple | dict):
            case = (case,)
        if isinstance(case, tuple) and len(case) == len(names):
            case = dict(zip(names, case, strict=True))
        if not isinstance(case, dict) or not set(names) <= set(case):
            raise ValueError(
                f"{name}: each case of inputs must be a tuple or a dict of the arguments: "
                f"({', '.join(names)},)."
            )
        return {role(key): value for key, value in case.items()}

    return make


def onInputs(function: Callable[..., Any], names: list[str]) -> Formula:
    """An ordinary function as a formula. It gets copies, so it cannot spoil a case."""
    return lambda p: function(*(copy.deepcopy(getattr(p, role(name))) for name in names))


def slip(formula: Formula, part: int | None) -> Formula:
    """One output of a mistake. Where it fails or gives no numbers, it matches nothing."""

    def output(p: Probe) -> Any:
        try:
            value = formula(p) if part is None else formula(p)[part]
        except Exception:
            return None
        return value if isinstance(value, np.ma.MaskedArray) else asArray(value)

    return output


def calibrated(task: Exercise) -> Exercise:
    """An exercise with tolerances that suit its results, once every case has been seen to work."""
    results = [task.reference(probe) for probe in task.probes()]
    if len(task.outputs) == 1:
        results = [(result,) for result in results]
    if not all(isinstance(x, tuple) and len(x) == len(task.outputs) for x in results):
        raise ValueError(f"{task.name}: the reference must always return as many values.")
    floors, tolerance = {}, {}
    for output, values in zip(task.outputs, zip(*results, strict=True), strict=True):
        arrays = [array for value in values if (array := asArray(value)) is not None]
        if len(arrays) < len(values):
            raise ValueError(f"{task.name}: the reference must return numbers in every case.")
        largest = max(np.abs(x[np.isfinite(x)]).max(initial=0) for x in arrays)
        if 0 < largest < 1:
            floors[output] = FLOOR * largest
        if all(np.asarray(value).dtype.kind in "iu" for value in values):
            tolerance[output] = min(WHOLE, UNDER_ONE / max(largest, 1))
    return replace(task, floors=floors, tolerance=tolerance)


def exercise(
    name: str,
    inputs: Sequence[Any] | Callable[..., Any],
    reference: Callable[..., Any],
    mistakes: Mapping[str, Any] | None = None,
    *,
    arguments: str | None = None,
) -> Exercise:
    """Declare an exercise of your own, for `check` and `mlcourse mark`.

    Parameters
    ----------
    name : str
        What the student's function must be called.
    inputs : list or callable
        Cases, each a tuple of the arguments or a dict of them. Or a function that draws one case
        from `(rng, m, n, k)`, or from the first few of those: a seeded NumPy generator, numbers of
        rows and columns to use, and the case's number. It is called for seven sizes.
    reference : callable
        A right answer. It returns a number, an array or a tuple of those.
    mistakes : dict, optional
        For each message, in any language, a function that makes that mistake, or a list of them.
    arguments : str, optional
        The names of the inputs that the student's function gets, parted by spaces. With it, a case
        may hold more, and the reference and the mistakes take one object with all as attributes.

    Returns
    -------
    Exercise
        It is known to `check` from now on, and is always marked strictly.

    Examples
    --------
    >>> def spread(x):
    ...     return max(x) - min(x)
    >>> task = ml.exercise("spread", [([3, 1, 7],)], spread, {"Subtract the least.": max})
    >>> print(ml.check(lambda x: max(x), "spread").paragraphs()[0][0])
    Subtract the least.
    """
    if not isinstance(name, str) or not name.isidentifier():
        raise ValueError(f"An exercise's name is that of a Python function, not {name!r}.")
    ours = isOurs(sys._getframe(1).f_globals)  # the book's messages are keys, to be translated
    known = {x if ours else Verbatim(x): forms(slips) for x, slips in (mistakes or {}).items()}
    if not all(map(callable, [reference, *(x for slips in known.values() for x in slips)])):
        raise ValueError(
            f"{name}: the reference, and the value for each mistake, must be a function."
        )
    if not callable(inputs) and not (isinstance(inputs, list | tuple) and inputs):
        raise ValueError(f"{name}: inputs must be a list of cases, or a function that draws one.")
    names = (arguments or "").split()
    references.append(reference)
    if arguments is None:
        names = list(inspect.signature(reference).parameters)
        reference = onInputs(reference, names)
        known = {message: [onInputs(x, names) for x in slips] for message, slips in known.items()}
    make = maker(name, inputs, names)
    first = reference(makeProbe(make, *SIZES[0], 0))
    parts = range(len(first)) if isinstance(first, tuple) and len(first) > 1 else [None]
    if any(asArray(first if k is None else first[k]) is None for k in parts):
        raise ValueError(f"{name}: the reference must return numbers, but it returned {first!r}.")
    outputs = {
        "result" if k is None else f"result[{k}]": {
            message: [slip(x, k) for x in slips] for message, slips in known.items()
        }
        for k in parts
    }
    sizes = SIZES if callable(inputs) else SIZES[:1] * max(len(inputs), 2)
    task = Exercise(
        name=name,
        signature=" ".join(map(role, names)),
        make=make,
        reference=reference,
        outputs=outputs,
        sizes=sizes,
        strict=True,
        ours=ours,
    )
    declared.append(task if task.ours else calibrated(task))  # the tests try the book's own
    return declared[-1]
