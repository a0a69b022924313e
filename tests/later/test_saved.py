"""Saving and loading the later chapters' models. version1/ holds a file of each kind."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import mlcourse as ml
from mlcourse.command.main import main

STORED = Path(__file__).parent / "version1"
X, Y = pd.DataFrame({"a": [0.0, 2, 0, 2], "b": [0.0, 0, 1, 1]}), [0, 1, 0, 1]
NEW = pd.DataFrame({"b": [0.5, 0.5], "a": [0.0, 3]})
KERNELS = np.exp(-np.array([[0.25, 4.25], [9.25, 1.25]]) / 2)
# How each is fitted and used, and the answer by algebra.
KINDS = {
    "linear_svm": (lambda: ml.svmTrain(X, Y, 10), lambda m: m.score(NEW), [-1, 2]),
    "gaussian_svm": (
        lambda: ml.svmTrain(X, Y, 0.1, 1),
        lambda m: m.score(NEW),
        KERNELS @ [-0.2, 0.2],
    ),
    "clusters": (lambda: ml.fitKMeans(X, 2), lambda m: m.centroids[m.predict(NEW), 0], [0, 2]),
    "components": (lambda: ml.fitPCA(X, 1), lambda m: m.project(NEW)[:, 0], [-1, 2]),
    "ratings": (
        lambda: ml.fitRatings(["甲", "甲", 7, 7], ["a", "b", "a", "b"], [1, 5, 5, 1], lam=1),
        lambda m: m.predict(["甲", 7, "new"], "a"),
        [1.5, 4.5, 3],  # the table's one singular value, 4, is lowered by lam
    ),
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_model_comes_back_whole_and_version_1_opens(tmp_path, kind):
    fit, use, want = KINDS[kind]
    (model := fit()).save(tmp_path / "one.json")
    (loaded := ml.loadModel(tmp_path / "one.json")).save(tmp_path / "two.json")
    assert (tmp_path / "one.json").read_bytes() == (tmp_path / "two.json").read_bytes()
    assert_array_equal(use(loaded), use(model))
    assert repr(loaded) == repr(model)
    for each in (model, ml.loadModel(STORED / f"{kind}.json")):
        assert_allclose(use(each), want, atol=0.01)


@pytest.mark.parametrize("junk", ["text", [[[1], [2]]], {"a": 1}, float("nan")])
@pytest.mark.parametrize("kind", KINDS)
def test_every_damaged_field_is_refused(tmp_path, kind, junk):
    fields = json.loads((STORED / f"{kind}.json").read_text("utf-8"))
    for name in (name for name, value in fields.items() if value is not None):
        (tmp_path / "m.json").write_text(json.dumps(fields | {name: junk}), "utf-8")
        with pytest.raises(ValueError, match=r"m\.json"):
            ml.loadModel(tmp_path / "m.json")


def test_ids_that_json_would_change_are_refused(tmp_path):
    taste = ml.fitRatings([(1,), (1,), (2,), (2,)], [0, 1, 0, 1], [1, 5, 5, 1], lam=1)
    with pytest.raises(ValueError, match="tuple"):
        taste.save(tmp_path / "m.json")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "kind, column, want",
    [
        ("linear_svm", "predicted y", [0, 1]),
        ("components", "component 1", [-1, 2]),
        ("clusters", "cluster", None),
    ],
)
def test_the_command_predicts_with_them(tmp_path, kind, column, want):
    NEW.to_csv(tmp_path / "new.csv", index=False)
    model, out = STORED / f"{kind}.json", tmp_path / "out.csv"
    assert main(["predict", str(model), str(tmp_path / "new.csv"), "--out", str(out)]) == 0
    assert_allclose(pd.read_csv(out)[column], want or ml.loadModel(model).predict(NEW))


def test_the_command_explains_a_recommender(tmp_path, capsys):
    args = [STORED / "ratings.json", ml.dataset("houses"), "--out", tmp_path / "out.csv"]
    assert main(["predict", *map(str, args)]) == 1 and "recommender" in capsys.readouterr().err


@pytest.mark.parametrize(
    "fit", [lambda X, y: ml.svmTrain(X, y, 1), lambda X, y: ml.fitLogistic(X, y, lam=1)]
)
def test_a_model_is_not_saved_under_other_classes_than_its_own(tmp_path, fit):
    rows = "".join(f"{k + row / 7},{name}\n" for row in range(9) for k, name in enumerate("abc"))
    (tmp_path / "three.csv").write_text("size,kind\n" + rows, "utf-8")
    data, path = ml.readData(tmp_path / "three.csv"), tmp_path / "model.json"
    model = fit(data.X, data.y == 2)
    model.save(path)
    before = path.read_bytes()
    with pytest.raises(ValueError, match="2 classes, but the data has 3"):
        model.save(path, data)
    with pytest.raises(ValueError, match="what readData returned"):
        model.save(path, data.X)
    assert path.read_bytes() == before
    model.save(path, ml.readData(tmp_path / "three.csv", positive="c"))
    assert ml.loadModel(path).coding.classes() == ["not c", "c"]
