"""Share work between threads while BLAS is held to one, then put BLAS back as it was."""

# A count of users keeps the setting right when several fits overlap.

import os
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from typing import Any

FINDING = threading.Lock()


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
