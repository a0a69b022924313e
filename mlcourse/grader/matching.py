"""Match the values that a function returned to an exercise's outputs, and compare them."""

import itertools
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from mlcourse.core.arrays import Array
from mlcourse.grader.conventions import Parts
from mlcourse.grader.exercise import Exercise

TOLERANCE = 1e-6  # relative; far above rounding, and far below any mistake
FLOOR = 0.1  # a value smaller than this is held to the same absolute error as this one
MOST_PARTS = 6  # a longer sequence is one output


class Match(NamedTuple):
    """A function's answer for each output that it gave."""

    got: dict[str, Array | None]
    fault: str = ""  # the key of a message on the form of the result
    reordered: bool = False


def asArray(value: Any) -> Array | None:
    """A result as floats, or None if it is not made of numbers."""
    try:
        array = np.asarray(value)
        if value is None or array.dtype.kind in "USc" or (array.dtype == object and None in array):
            return None
        return array.astype(float)
    except Exception:  # a learner's object can fail in any way
        return None


def same(exercise: Exercise, name: str, got: Array | None, want: Any, tidy: bool = True) -> bool:
    """Whether two values agree, whatever axes of length one they have."""
    if got is None or want is None:
        return False
    free = np.ma.getmaskarray(want).squeeze() if isinstance(want, np.ma.MaskedArray) else False
    got, want = got.squeeze(), np.asarray(want, float).squeeze()
    if got.shape != want.shape:
        return False
    if tidy and exercise.tidy:
        got, want = exercise.tidy(got), exercise.tidy(want)
    slack = exercise.tolerance.get(name, TOLERANCE) * (
        np.abs(want) + exercise.floors.get(name, FLOOR)
    )
    near = (np.abs(got - want) <= slack) & np.isfinite(want)
    return bool((near | (got == want) | (np.isnan(got) & np.isnan(want)) | free).all())


def partsOf(result: Any) -> Iterator[Parts]:
    """A result as several values or as one, the likelier first."""
    if isinstance(result, dict):
        result = tuple(result.values())
    whole = [asArray(result)]
    short = isinstance(result, tuple | list) and 0 < len(result) <= MOST_PARTS
    if not short or all(isinstance(part, str) for part in result):
        yield whole
        return
    several = [x for part in result for x in (part.values() if isinstance(part, dict) else [part])]
    if isinstance(result, list) and whole[0] is not None:
        yield whole
    yield list(map(asArray, several))
    if isinstance(result, tuple) and whole[0] is not None and whole[0].ndim == 1:
        yield whole


def matchTask(exercise: Exercise, result: Any, wants: dict[str, Any]) -> Match:
    """The outputs in the order that the book's task gives."""
    whole, values = asArray(result), [result]
    vector = whole is not None and whole.ndim == 1 and np.ndim(next(iter(wants.values()))) == 1
    if isinstance(result, tuple | list) and len(result) and not vector:
        several = len(wants) > 1 or isinstance(result, tuple)
        values = list(result) if several else values
    fault = "tooMany" if len(values) > len(wants) else ""
    for value, want in zip(values, wants.values(), strict=False):
        table = isinstance(want, np.ndarray) and want.ndim > 1
        if table and type(value) is not np.ndarray and asArray(value) is not None:
            fault = fault or "wantArray"
    # If some are missing, they need not be the last.
    parts, options = (
        list(map(asArray, values)),
        itertools.combinations(wants, min(len(values), len(wants))),
    )
    choices = [dict(zip(names, parts, strict=False)) for names in options]
    got = max(choices, key=lambda got: sum(same(exercise, k, x, wants[k]) for k, x in got.items()))
    return Match(got=got, fault=fault)


def pairings(exercise: Exercise, count: int) -> Iterator[dict[str, int]]:
    """Each way to take the outputs from so many values, the usual one first."""
    required = set(exercise.outputs) - set(exercise.optional.split())
    size = min(count, len(exercise.outputs))
    for names in itertools.combinations(exercise.outputs, size):
        if required <= set(names) or set(names) <= required:
            for places in itertools.permutations(range(count), size):
                pairing = dict(zip(names, places, strict=True))
                alike = [pairing[name] for name in exercise.ordered.split() if name in pairing]
                if alike == sorted(alike):
                    yield pairing


def likeness(exercise: Exercise, name: str, part: Array | None, want: Any) -> int:
    """3 for the right value, 1 for the right shape: one value outweighs two shapes."""
    if same(exercise, name, part, want):
        return 3
    return 1 if part is not None and part.squeeze().shape == np.squeeze(want).shape else 0


def matchBest(exercise: Exercise, groupings: Iterable[Parts], wants: dict[str, Any]) -> Match:
    """The outputs in whichever order makes most sense of them."""
    best, top = Match(got={}), (False, -1)
    for parts in groupings:
        fits = exercise.surplus or len(parts) <= len(wants)
        table = {name: [likeness(exercise, name, x, wants[name]) for x in parts] for name in wants}
        for pairing in pairings(exercise, len(parts)):
            merit = fits, sum(table[name][at] for name, at in pairing.items())
            if merit > top:
                top, places = merit, list(pairing.values())
                best = Match(
                    got={name: parts[at] for name, at in pairing.items()},
                    fault="" if fits else "tooMany",
                    reordered=places != sorted(places),
                )
    return best
