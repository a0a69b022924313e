"""Wherever new rows meet an earlier fit, a DataFrame's columns are matched by name."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import mlcourse as ml

X = np.random.default_rng(0).normal(size=(30, 2)) * [1, 5]
Y = X @ [10, 1]
USES = {
    "linear": lambda old, new: ml.fitLinear(old, Y).predict(new),
    "network": lambda old, new: ml.fitNetwork(old, Y > 0, epochs=2).probability(new),
    "svm": lambda old, new: ml.svmTrain(old, Y > 0, 1).score(new),
    "components": lambda old, new: ml.fitPCA(old, 1).project(new),
    "curve": lambda old, new: ml.validationCurve(old, Y, new, Y, [5])[2],
    "density": lambda old, new: ml.logDensity(new, old.mean(), [1, 25]),
}
pytestmark = pytest.mark.filterwarnings("ignore::mlcourse.DataWarning")  # the curve has no ones


@pytest.mark.parametrize("use", USES.values(), ids=USES)
@pytest.mark.parametrize("names", [["a", "b"], ["area", 2020], [2020, 2021], ["1", "0"]])
def test_order_and_other_columns_make_no_difference(use, names):
    old = pd.DataFrame(X, columns=names)
    assert_allclose(use(old, old[names[::-1]]), use(old, X))
    assert_allclose(use(old, old.assign(note="text")[["note", *names[::-1]]]), use(old, X))


@pytest.mark.parametrize("use", USES.values(), ids=USES)
def test_a_missing_or_repeated_name_is_refused(use):
    old = pd.DataFrame(X, columns=["a", "b"])
    for names in (["b", 7], ["b", "b"]):
        with pytest.raises(ValueError, match="lacks the columns a"):
            use(old, old.set_axis(names, axis=1))
    with pytest.raises(ValueError, match="several columns called a"):
        use(old, old[["a", "b", "a"]])
    assert_allclose(use(old, pd.DataFrame(X)), use(old, X))  # pandas' 0, 1, 2 name nothing


@pytest.mark.parametrize("names", [["a", "b"], ["area", 2020], [2020, 2021], ["3", "0"]])
def test_a_series_is_a_row_or_a_column(names):
    frame = pd.DataFrame(X, columns=names)
    assert_allclose(ml.fitLinear(frame, Y).predict(frame.iloc[3].iloc[::-1]), Y[[3]])
    one = ml.fitLinear(frame[names[1:]], 2 * X[:, 1])
    assert_allclose(one.predict(frame[names[1]]), 2 * X[:, 1])


def test_places_left_by_slicing_are_no_names():
    sliced = pd.DataFrame(np.c_[Y, X]).iloc[:, 1:]
    assert ml.fitLinear(sliced, Y).terms() == ["x1", "x2"]


def test_a_row_of_data_is_no_header_of_numbers(tmp_path):
    (tmp_path / "old.csv").write_text("400,500,y\n1.5,2,3\n4,7,9\n8,3,1\n")
    (tmp_path / "new.csv").write_text("1,2\n500,400\n3,4\n")
    data = ml.readData(tmp_path / "old.csv", header=True)
    with pytest.warns(ml.DataWarning, match="Matched by place"):
        assert data.read(tmp_path / "new.csv").tolist() == [[1, 2], [500, 400], [3, 4]]
