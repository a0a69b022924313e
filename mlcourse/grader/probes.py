"""The inputs that a function is tried on."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import numpy as np

Probe = SimpleNamespace  # the value of each role, and the number of rows, m
Formula = Callable[[Probe], Any]
Maker = Callable[[np.random.Generator, int, int, int], dict[str, Any]]

# Rows and features of each probe, smallest first. No table is square, with or without its ones.
SIZES = ((3, 1), (4, 2), (5, 1), (7, 2), (6, 3), (9, 4), (13, 6))


def changed(probe: Probe, **values: Any) -> Probe:
    """A probe with some values replaced. It forgets the answers that were known for the old one."""
    return Probe(**vars(probe) | {"memos": {}, "memo": {}} | values)


def holdsIntegers(k: int) -> bool:
    """Whether the k-th probe's table is of integers, which shows up truncation."""
    return k % 3 == 2


def features(rng: np.random.Generator, m: int, n: int, k: int) -> Any:
    """Short, unequal numbers around 2, with independent columns."""
    while True:
        X = rng.integers(0, 6, (m, n)) if holdsIntegers(k) else rng.integers(0, 41, (m, n)) / 10
        if np.linalg.matrix_rank(X - X.mean(axis=0)) == min(n, m - 1):
            return X


def column(rng: np.random.Generator, m: int, n: int, k: int) -> Any:
    """Distinct positive numbers, one for each row."""
    return rng.permutation(np.arange(5, 60))[:m] / 10


def labels(rng: np.random.Generator, m: int, n: int, k: int) -> Any:
    """Integer labels of both classes, in unequal numbers."""
    return rng.permutation(np.arange(m) % 3 != 0).astype(int)


def digits(rng: np.random.Generator, m: int, n: int, k: int) -> Any:
    """Labels 0, 1 and 2, three for each row."""
    return rng.integers(0, 3, 3 * m)


def cycle(*values: Any) -> Any:
    """A different one of the values on each probe."""
    return lambda rng, m, n, k: values[k % len(values)]


def given(base: Maker | None = None, **makers: Any) -> Maker:
    """A probe maker: each value comes from a function of (rng, rows, features, probe number)."""
    return lambda *a: (base(*a) if base else {}) | {role: f(*a) for role, f in makers.items()}
