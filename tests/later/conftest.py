import tracemalloc

import pytest
from scipy.io import loadmat


@pytest.fixture
def course(shared):
    """The course's matrices exactly as loadmat gives them: uint8, with vectors as columns."""

    def load(name, variables="X y"):
        found = loadmat(shared / "course" / f"{name}.mat")
        return [found[variable] for variable in variables.split()]

    return load


@pytest.fixture
def peak():
    """The most memory that a call takes, in megabytes."""

    def measure(run):
        tracemalloc.start()
        try:
            run()
            return tracemalloc.get_traced_memory()[1] / 1e6
        finally:
            tracemalloc.stop()

    return measure
