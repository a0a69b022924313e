"""Warnings and progress bars: what the package tells its user while it works."""

# A warning points at the user's own line, however deep in the package it arose.
#
# Lessons break things on purpose. `showProblems` prints the complaint without a traceback or a file
# path, so the notebook runs on and its output is the same on every machine.

import sys
import time
import warnings
from collections.abc import Iterable, Iterator, Sequence, Sized
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")


class ConvergenceWarning(UserWarning):
    """An optimiser stopped somewhere other than a minimum."""


class DataWarning(UserWarning):
    """The result is valid, but the input has something that its owner should know about."""


def isInternal(package: str) -> bool:
    """Whether code in this package is ours, or NumPy's errstate wrapper around ours."""
    return package.partition(".")[0] == "mlcourse" or package == "numpy._core"


def warn(message: str, category: type[Warning] = DataWarning) -> None:
    """Warn from the first caller outside the package."""
    frame, level = sys._getframe(), 1
    while frame.f_back and isInternal(frame.f_globals.get("__package__") or ""):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)


def listed(items: Sequence[object], most: int = 8) -> str:
    """The first few items, for a message."""
    more = f" and {len(items) - most} more" if len(items) > most else ""
    return ", ".join(map(str, items[:most])) + more


@contextmanager
def showProblems() -> Iterator[None]:
    """Print warnings and a ValueError as plain lines instead of raising them."""
    with warnings.catch_warnings():
        warnings.simplefilter("always")
        warnings.showwarning = lambda text, kind, *_, **__: print(f"{kind.__name__}: {text}")
        try:
            yield
        except ValueError as error:
            print(f"{type(error).__name__}: {error}")


PATIENCE = 2.0  # seconds


def progress(items: Iterable[T], label: str) -> Iterator[T]:
    """Yield the items, with a bar or a count once the loop turns out to be long."""
    total = len(items) if isinstance(items, Sized) else None
    deadline, rest = time.monotonic() + PATIENCE, iter(items)
    for done, item in enumerate(rest, 1):
        yield item
        if time.monotonic() > deadline and done != total:
            from tqdm import tqdm  # short loops do not pay for the import

            yield from tqdm(rest, label, total=total, initial=done, leave=False)
