"""Saved models. models/ keeps a file of each format version, and none of them may ever change."""

import json
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import mlcourse as ml

VERSION_1 = Path(__file__).with_name("models") / "version1.json"
PENGUIN = "sex,bill_length_mm,flipper_length_mm\nmale,49,195\nfemale,,190\n"


def test_version_1_still_opens(new):
    model, saved = ml.loadModel(VERSION_1), json.loads(VERSION_1.read_text("utf-8"))
    with pytest.warns(ml.DataWarning, match="Filled"):
        X = model.read(new(PENGUIN))
    assert X.tolist() == [[49, 195, 1], [44.45, 190, 0]]
    terms = [[1, *(np.prod(row[term]) for term in saved["terms"])] for row in X]
    assert_allclose(model.probability(X), 1 / (1 + np.exp(-np.dot(terms, saved["raw_theta"]))))
    assert (model.threshold, model.coding.target.classes[1]) == (0.2, "Chinstrap")


@pytest.mark.parametrize("fit", [ml.fitLinear, ml.fitLogistic])
def test_a_model_comes_back_bit_for_bit(tmp_path, fit):
    X, y = ml.loadData(ml.dataset("admissions"))
    X = np.c_[X[:, 0] + 1.7e9, X[:, 1] > 60]
    model = fit(X, y, lam=1, degree=3, standardize=True)
    for _ in range(2):  # an earlier model may be replaced
        model.save(tmp_path / "m.json")
    back = ml.loadModel(tmp_path / "m.json")
    assert repr(back) == repr(model) and back.terms() == model.terms()
    assert_array_equal(back.scores(X), model.scores(X))
    assert [path.name for path in tmp_path.iterdir()] == ["m.json"]


def test_nothing_else_is_replaced_and_other_data_is_refused(tmp_path):
    model, path = ml.fitLinear([1, 2], [3, 5]), tmp_path / "mine.json"
    path.write_text('{"mine": 1}', "utf-8")
    with pytest.raises(ValueError, match="not an earlier model"):
        model.save(path)
    assert path.read_text("utf-8") == '{"mine": 1}'
    with pytest.raises(ValueError, match="not fitted to this data"):
        model.save(tmp_path / "m.json", ml.readData(ml.dataset("houses")))


@pytest.mark.parametrize(
    "change, words",
    [
        (lambda text: text[:300], "damaged"),
        (lambda text: "[1]", "not a saved model"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "version 2.*upgrade"),
        (lambda text: text.replace('"raw_theta": [', '"raw_theta": [1, '), "raw_theta"),
        (lambda text: text.replace('"mu": [', '"mu": [NaN, '), "mu"),
        (lambda text: text.replace("[0, 0]", "[0, 7]"), "terms"),
        (lambda text: text.replace('"female", ', ""), "damaged"),
    ],
)
def test_a_damaged_or_newer_file(tmp_path, change, words):
    (tmp_path / "m.json").write_text(change(VERSION_1.read_text("utf-8")), "utf-8")
    with pytest.raises(ValueError, match=words):
        ml.loadModel(tmp_path / "m.json")


def places(value):
    for name in value if isinstance(value, dict) else range(len(value)):
        yield value, name
        if isinstance(value[name], dict | list):
            yield from places(value[name])


@pytest.mark.filterwarnings("ignore::mlcourse.DataWarning")
@pytest.mark.parametrize("junk", [None, "x", -1, [], {}, [[1]], 1e308])
def test_any_wrong_field_gives_a_message_or_a_working_model(tmp_path, new, junk):
    fields, refused = json.loads(VERSION_1.read_text("utf-8")), 0
    for owner, name in list(places(fields)):
        owner[name], good = junk, owner[name]
        (tmp_path / "m.json").write_text(json.dumps(fields), "utf-8")
        owner[name] = good
        try:
            model = ml.loadModel(tmp_path / "m.json")
            assert len(model.predict(model.read(new(PENGUIN)))) == 2
        except ValueError:
            refused += 1
    assert refused > 40
