"""MATLAB's and Octave's files. Those in octave/ were written by Octave itself."""

from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.io import savemat
from scipy.sparse import csr_array

import mlcourse as ml

OCTAVE = Path(__file__).with_name("octave")
VALUES = np.array([[1.5, 2, 10], [3, -4, 20], [5, 6e-3, 30], [7, 8, 45], [0, 1, 50]])


def test_mat_files(tmp_path):
    savemat(tmp_path / "a.mat", {"y": VALUES[:, 2], "X": VALUES[:, :2]})
    savemat(tmp_path / "b.mat", {"table": VALUES})
    for name in "ab":
        assert_array_equal(np.column_stack(ml.loadData(tmp_path / f"{name}.mat")), VALUES)


@pytest.mark.parametrize("name", ["default", "ascii", "mixed"])
def test_what_octave_saves(name):
    data = ml.readData(OCTAVE / f"{name}.mat")
    assert_array_equal(np.c_[data.X, data.y], VALUES)
    assert data.notes == (["Left out the variables note, cells, s, m."] if name == "mixed" else [])


def test_a_range_and_a_logical_vector():
    X, y = ml.loadData(OCTAVE / "range.mat")
    assert_allclose(np.c_[X, y], [[0, 0], [0.1, 1], [0.2, 1], [0.3, 0], [0.4, 1]])


def test_no_column_of_the_answer_becomes_a_feature(tmp_path):
    data = ml.readData(OCTAVE / "one_hot.mat")
    assert (data.names, data.y.tolist()) == (["X1", "X2"], [0, 2, 1, 0, 1])
    savemat(path := tmp_path / "a.mat", {"X": VALUES[:, :1], "Y": VALUES[:, 1:]})
    with pytest.raises(ValueError, match=r"Y has 2 columns.*target='Y1'"):
        ml.readData(path)
    assert_array_equal(np.column_stack(ml.loadData(path, "Y1")), VALUES[:, :2])


def test_a_sparse_x_is_read(tmp_path):
    X, y = csr_array(VALUES[:, :2]), VALUES[:, 2:]
    savemat(tmp_path / "a.mat", {"X": X, "w": y + 1, "y": y})
    data = ml.readData(tmp_path / "a.mat")
    assert_array_equal(data.X, VALUES[:, :2])
    savemat(tmp_path / "new.mat", {"X": VALUES[:1, :2]})
    assert_array_equal(data.read(tmp_path / "new.mat"), VALUES[:1, :2])


def test_what_cannot_be_read_names_the_cause(tmp_path):
    with pytest.raises(ValueError, match="save -v7"):
        ml.readData(OCTAVE / "binary.mat")
    savemat(path := tmp_path / "a.mat", {"X": VALUES.T, "y": VALUES[:, 2]})
    with pytest.raises(ValueError, match="Each row must be one example"):
        ml.readData(path)
    savemat(path, {"X": csr_array((10**5, 10**5))})
    with pytest.raises(ValueError, match="limit"):
        ml.readData(path)
    path.write_text((OCTAVE / "default.mat").read_text("utf-8")[:-12], "utf-8")
    with pytest.raises(ValueError, match=r"a.mat"):
        ml.readData(path)
