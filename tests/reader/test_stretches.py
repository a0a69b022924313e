"""Passing over stretches of rows loses no row that a plain search would find."""

import numpy as np
import pytest

from mlcourse.reader import columns, stretches
from mlcourse.reader.coincidence import ROUNDING


def plainly(V, start):
    found = set()
    for column in np.nan_to_num(V):
        total = largest = 0
        for row in range(start, len(column)):
            size = abs(column[row])
            if abs(column[row] - total) <= ROUNDING * size and size > largest:
                found.add(row)
            total, largest = total + column[row], max(largest, size)
    return sorted(found)


@pytest.mark.parametrize("length", [1, 3, 16, 1024])
@pytest.mark.parametrize("seed", range(6))
def test_candidates_are_those_of_a_plain_search(monkeypatch, length, seed):
    monkeypatch.setattr(stretches, "STRETCH", length)
    monkeypatch.setattr(stretches, "TOGETHER", 100)
    monkeypatch.setattr(columns, "THREADED_FROM", 0)
    rng, m = np.random.default_rng(seed), 96 + seed % 2
    V = rng.integers([[1], [-9], [-3]], [[9], [0], [5]], size=(3, m)).astype(float)
    V[rng.random(V.shape) < 0.1] = np.nan
    for j, row in enumerate(rng.integers(20, m, 3)):
        V[j, row] = np.nansum(V[j, :row])
    forwards = stretches.stretches(list(V))
    backwards = stretches.stretches(list(V[:, ::-1])).backwards()
    assert plainly(V, 0)
    for start in range(m):
        assert list(forwards.candidates(start)) == plainly(V, start)
        assert list(backwards.candidates(start)) == plainly(V, start)


@pytest.mark.parametrize("above", [False, True])
@pytest.mark.parametrize("run", [1023, 1024, 2500])
def test_subtotals_of_long_runs_are_left_out(read, run, above):
    groups = np.random.default_rng(run).integers(1, 1000, size=(3, run, 2))
    rows = np.vstack([np.vstack([group, group.sum(axis=0)]) for group in groups])
    step = -1 if above else 1
    data = read("a,b\n" + "".join(f"{a},{b}\n" for a, b in rows[::step]))
    assert np.array_equal(np.column_stack([data.X, data.y]), np.vstack(groups)[::step])
