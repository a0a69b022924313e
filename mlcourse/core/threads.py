"""Share work between threads while BLAS is held to one, then put BLAS back as it was."""

# A count of users keeps the setting right when several fits overlap.

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from typing import Any, NamedTuple, TypeVar

import numpy as np

from mlcourse.core.arrays import Array

T = TypeVar("T")
FINDING = threading.Lock()
THREADED_FROM = 2e5  # multiplications in a product; below this, BLAS starts no threads


def product(A: Array, B: Array) -> Array:
    """A @ B, during which other threads can run."""
    # The operator keeps the GIL if its result has under 500 numbers, however long the sums are.
    # np.dot never does, but it copies an array that has gaps in memory.
    return np.dot(A, B) if A.flags.forc and B.flags.forc else A @ B


def folder(library: Any) -> str:
    """The last two folders of a library's path, such as site-packages/scipy.libs."""
    return "/".join(os.path.dirname(library.filepath).split(os.sep)[-2:])


class Blas:
    """The process's BLAS libraries."""

    def __init__(self) -> None:
        import scipy.linalg  # noqa: F401  SciPy has a BLAS of its own, which must be loaded first
        from threadpoolctl import ThreadpoolController

        self.libraries: list[Any] = ThreadpoolController().select(user_api="blas").lib_controllers
        self.lock = threading.Lock()
        self.users, self.saved = [0] * len(self.libraries), [1] * len(self.libraries)

    @contextmanager
    def borrowThreads(self, owner: str) -> Iterator[int]:
        """Hold the libraries under a package's folder to one thread; yield how many they had."""
        held = [k for k, lib in enumerate(self.libraries) if owner in folder(lib)]
        with self.lock:
            for k in held:
                if not self.users[k]:
                    self.saved[k] = self.libraries[k].num_threads
                    self.libraries[k].set_num_threads(1)
                self.users[k] += 1
        try:
            yield min((self.saved[k] for k in held), default=1)
        finally:
            with self.lock:
                for k in held:
                    self.users[k] -= 1
                    if not self.users[k]:
                        self.libraries[k].set_num_threads(self.saved[k])


def borrowThreads(owner: str = "") -> AbstractContextManager[int]:
    """Hold BLAS to one thread, and yield how many it had. `owner` picks one package's own copy."""
    with FINDING:  # two first fits at once must not each make a controller
        return blas().borrowThreads(owner)


@cache
def blas() -> Blas:
    """The one controller: finding the libraries takes milliseconds."""
    return Blas()


class Workers(NamedTuple):
    """The threads that a fit may use."""

    threads: int = 1
    pool: ThreadPoolExecutor | None = None

    def map(self, work: Callable[[Any], T], items: Sequence[Any]) -> list[T]:
        """work(item) for each item, in order."""
        if self.pool and self.threads > 1 and len(items) > 1:
            return list(self.pool.map(work, items))
        return [work(item) for item in items]


@contextmanager
def hireWorkers(multiplications: float) -> Iterator[Workers]:
    """As many threads as BLAS had, if one pass over the data is large enough to gain by them."""
    if multiplications <= THREADED_FROM:
        yield Workers()
        return
    with borrowThreads() as threads, ThreadPoolExecutor(threads) as pool:
        yield Workers(threads, pool)
