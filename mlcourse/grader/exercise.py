"""What the grader needs to know about one function."""

# A probe is a namespace of argument values, and every formula in a declaration takes one. A mistake
# is the formula of what a learner who made it would return; it is named only if it matches on every
# probe. Its key is also the key of its message in each language's `grader.toml`.

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Any

import numpy as np

from mlcourse.core.arrays import Array

Probe = SimpleNamespace
Formula = Callable[[Probe], Any]
Mistakes = dict[str, Any]  # key -> a formula, or a list of forms that the one mistake takes
Maker = Callable[[np.random.Generator, int, int, int], dict[str, Any]]

# Rows and features of each probe, smallest first. No X is square, with or without its ones.
SIZES = [(3, 1), (4, 2), (5, 1), (7, 2), (6, 3), (9, 4), (13, 6)]


@dataclass
class Exercise:
    """One function that check() can grade."""

    name: str
    signature: str  # roles in order; "?" marks optional ones and "|" separates alternatives
    make: Maker  # (rng, rows, features, probe number) -> the value of each role
    reference: Formula  # a tuple if there are several outputs
    outputs: Mapping[str, Mistakes]  # in the order they are returned
    required: int = 1  # outputs after these may be left out
    aliases: str = ""  # other names that learners give the function
    rival: str = ""  # another exercise that learners call by this one's name
    readings: Sequence[tuple[str, Any]] = ()  # (note, formula of another right answer)
    stress: Mapping[str, Callable[[Probe], dict[str, Any]]] = field(default_factory=dict)
    errors: Mapping[str, str] = field(default_factory=dict)  # mistake -> pattern of its exception
    tolerance: Mapping[str, float] = field(default_factory=dict)
    tidy: Callable[[Array], Array] | None = None  # takes out differences that only earn a note
    effect: Callable[[Probe, Array], Array] | None = None  # what a stress test compares
    may_change: str = ""  # an argument whose change earns advice, not failure
    larger: Maker | None = None  # probes for code that divides by zero on the small ones
    any_order: bool = False  # of the outputs

    def probe(self, m: int, n: int, k: int) -> Probe:
        """The k-th probe at one size; the same every time."""
        return Probe(
            **{"m": m, "n": n + 1, "memos": {}}
            | self.make(np.random.default_rng([m, n, k]), m, n, k)
        )

    def answers(self) -> list[tuple[str, Formula]]:
        """Every right answer with its note, the reference first."""
        return [("", self.reference), *self.readings]

    def probes(self) -> list[Probe]:
        """The probes that decide the verdict."""
        return [self.probe(m, n, k) for k, (m, n) in enumerate(SIZES)]


def forms(mistake: Formula | list[Formula]) -> list[Formula]:
    """The formulas of one mistake."""
    return mistake if isinstance(mistake, list) else [mistake]


def changed(probe: Probe, **values: Any) -> Probe:
    """A probe with some values replaced."""
    return Probe(**vars(probe) | {"memos": {}} | values)


def features(rng: np.random.Generator, m: int, n: int, k: int) -> Any:
    """Short, unequal numbers around 2, with independent columns; integers on every third probe."""
    while True:
        X = rng.integers(0, 6, (m, n)) if k % 3 == 2 else rng.integers(0, 41, (m, n)) / 10
        if np.linalg.matrix_rank(X - X.mean(axis=0)) == min(n, m - 1):
            return X


def regression(rng: np.random.Generator, m: int, n: int, k: int) -> dict[str, Any]:
    """X with its ones, y, lam, and a theta with a large theta[0] that keeps scores moderate."""
    X = features(rng, m, n, k)
    slopes = rng.permutation(np.arange(3, n + 9))[:n] / (10 * (n + 1) // 2)
    slopes[0] = 1.1
    X[:, 0] += 3  # far enough from zero to need a large intercept
    theta = np.round([0.3 - X.mean(axis=0) @ slopes, *slopes], 2) * (-1) ** k
    return {
        "X": np.column_stack([np.ones(m, X.dtype), X]),
        "y": rng.integers(-20, 60, m) / 10,
        "theta": theta,
        "lam": [3.0, 0.5, 10, 0, 1, 2.5, 100][k % 7],
    }


def classification(rng: np.random.Generator, m: int, n: int, k: int) -> dict[str, Any]:
    """As `regression`, with labels of both classes in unequal numbers."""
    y = rng.permutation(np.arange(m) % 3 != 0).astype(float)
    return regression(rng, m, n, k) | {"y": y}
