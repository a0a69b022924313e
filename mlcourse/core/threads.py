"""Share work between threads while BLAS is held to one, then put BLAS back as it was."""

# A count of users keeps the setting right when several fits overlap.

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from typing import Any

FINDING = threading.Lock()


class Blas:
    """The process's BLAS libraries."""

    def __init__(self) -> None:
        import scipy.linalg  # noqa: F401  SciPy has a BLAS of its own, which must be loaded first
        from threadpoolctl import ThreadpoolController

        self.libraries: list[Any] = ThreadpoolController().select(user_api="blas").lib_controllers
        self.lock, self.users = threading.Lock(), 0
        self.saved: list[int] = []

    @contextmanager
    def borrowThreads(self) -> Iterator[int]:
        """Hold BLAS to one thread, and yield how many it had."""
        with self.lock:
            if not self.users:
                self.saved = [library.num_threads for library in self.libraries]
                for library in self.libraries:
                    library.set_num_threads(1)
            self.users += 1
        try:
            yield min(self.saved, default=1)
        finally:
            with self.lock:
                self.users -= 1
                if not self.users:
                    for library, threads in zip(self.libraries, self.saved, strict=True):
                        library.set_num_threads(threads)


def borrowThreads() -> AbstractContextManager[int]:
    """Hold BLAS to one thread, and yield how many it had."""
    with FINDING:  # two first fits at once must not each make a controller
        return blas().borrowThreads()


@cache
def blas() -> Blas:
    """The one controller: finding the libraries takes milliseconds."""
    return Blas()
