import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def shared():
    """Other people's data, which is read in place and never copied."""
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        stop = pytest.fail if os.environ.get("MLCOURSE_STRICT") else pytest.skip
        stop("../shared/data is absent: the course's, NIST's and other outside files are not ours")
    return folder


@pytest.fixture
def plt():
    import matplotlib.pyplot as plt

    plt.switch_backend("agg")
    yield plt
    plt.close("all")


@pytest.fixture(scope="session")
def nist(shared):
    """A reader of NIST sets: features without ones, y, and the certified coefficients."""
    import numpy as np

    def read(name):
        lines = (shared / "nist" / f"{name}.dat").read_text("utf-8").splitlines()
        words = [line.split() for line in lines[:60]]
        certified = [float(w[1]) for w in words if w and w[0][0] == "B" and w[0][1:].isdigit()]
        data = np.loadtxt(lines[60:])
        X = data[:, 1:] if data.shape[1] > 2 else data[:, 1:] ** np.arange(1, len(certified))
        return X, data[:, 0], np.array(certified)

    return read
