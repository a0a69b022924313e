"""How everything in the benchmark is timed."""

import math
import time
from collections.abc import Callable
from typing import NamedTuple


class Result(NamedTuple):
    """One row of a table: our time and the time it is compared with, in seconds."""

    case: str
    ours: float
    rival: str
    theirs: float
    bound: float | None = None


def best_time(run: Callable[[], object], budget: float = 0.6) -> float:
    """The fastest of at least three runs, or two for a slow one."""
    time.sleep(0.15)  # idle BLAS and OpenMP threads spin for a while, and would slow the next
    best, total, runs = math.inf, 0.0, 0
    while total < budget or runs < (2 if total > 4 else 3):
        start = time.perf_counter()
        run()
        taken = time.perf_counter() - start
        best, total, runs = min(best, taken), total + taken, runs + 1
    return best


def duration(seconds: float) -> str:
    """A time to three digits."""
    unit, size = ("µs", 1e-6) if seconds < 1e-3 else ("ms", 1e-3) if seconds < 1 else ("s", 1)
    return f"{float(f'{seconds / size:.3g}'):g} {unit}"
