"""softmax and fitNetwork, and a network's file."""

import json
import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import special
from sklearn.datasets import load_iris, load_wine
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

import mlcourse as ml
from mlcourse.command.main import main

X, Y = load_iris(return_X_y=True)
SAVED = Path(__file__).with_name("version1.json")


def test_softmax_agrees_with_scipy():
    Z = np.random.default_rng(0).normal(0, 500, (3, 4, 5))
    assert_allclose(ml.softmax(Z), special.softmax(Z, axis=-1))
    assert_allclose(ml.softmax(np.array([3, 200], np.uint8)), special.softmax([3, 200]))
    with pytest.raises(ValueError, match="NaN"):
        ml.softmax([1, np.nan])


@pytest.mark.filterwarnings("ignore:Stochastic Optimizer")
def test_raw_pixels_do_as_well_as_scikit_learn_on_scaled_ones():
    pixels, digit = ml.loadData(ml.dataset("digits"))
    fold, ours, theirs = ml.kFolds(digit, 5, stratify=True), 0, 0
    for k in range(3):
        held, peer = fold == k, MLPClassifier((25,), max_iter=20, random_state=k)
        peer.fit(pixels[~held] / 255, digit[~held])
        net = ml.fitNetwork(pixels[~held].astype(np.uint8), digit[~held], seed=k)
        ours += np.sum(net.predict(pixels[held]) == digit[held])
        theirs += np.sum(peer.predict(pixels[held] / 255) == digit[held])
    assert ours >= theirs > 2600


def test_with_no_hidden_layer_it_is_penalised_softmax_regression():
    net = ml.fitNetwork(X, Y, hidden=(), lam=2, epochs=3000, alpha=0.1)
    scaled = (X - X.mean(axis=0)) / np.sqrt(X.std(axis=0) * np.ptp(X, axis=0))
    peer = LogisticRegression(C=1 / 2, tol=1e-10).fit(scaled, Y)
    assert_allclose(net.probability(X), peer.predict_proba(scaled), atol=1e-3)


@pytest.mark.parametrize("load", [load_iris, load_wine])
@pytest.mark.parametrize("hidden", [10, (25,), (30, 20, 10)])
def test_a_small_raw_table_works_by_default(load, hidden):
    rows, labels = load(return_X_y=True)
    assert np.mean(ml.fitNetwork(rows, labels, hidden).predict(rows) == labels) > 0.9


def test_units_origins_and_constant_columns_do_not_matter():
    other = X * [1e-20, 1e20, 1, 60] + [0, 0, -5, 1.8e9]
    assert_allclose(
        ml.fitNetwork(other, Y).probability(other), ml.fitNetwork(X, Y).probability(X), atol=1e-3
    )
    noise = np.zeros((150, 2))
    noise[::50, 1] = 1e-18  # as resizing an image leaves behind
    net = ml.fitNetwork(np.c_[X, noise], Y)
    assert_array_equal(
        net.probability(np.c_[X, noise + np.array([9, 0])]), net.probability(np.c_[X, noise])
    )
    assert np.mean(net.predict(np.c_[X, noise + 1]) == Y) > 0.6  # one wild column does not decide


@pytest.mark.parametrize(
    "names", [["b", "山", "a"], [10, -1, 7], [0.5, 2.5, 1.5], [True, False, False]]
)
@pytest.mark.parametrize("form", [np.array, list, pd.Series, pd.Categorical])
def test_any_labels_come_back_and_survive_saving(tmp_path, names, form):
    labels = [names[k] for k in Y]
    net = ml.fitNetwork(X, form(labels))
    assert np.mean(net.predict(X) == np.array(labels)) > 0.9
    net.save(tmp_path / "net.json")
    saved = ml.loadModel(tmp_path / "net.json")
    assert_array_equal(saved.probability(X), net.probability(X))
    assert saved.predict(X).dtype == net.predict(X).dtype == np.array(labels).dtype


def test_it_is_seeded_and_changes_nothing():
    rows, labels = X.astype(np.float32), Y.copy()
    rows.flags.writeable = labels.flags.writeable = False
    first, again, other = (ml.fitNetwork(rows, labels, batch=32, seed=seed) for seed in (1, 1, 2))
    assert_array_equal(first.history, again.history)
    assert len(first.history) == 20 and first.history[-1] != other.history[-1]


def test_one_absurd_value_does_not_flatten_its_column():
    rows = np.random.default_rng(0).normal(size=(3000, 4))
    labels, rows[0, 0], rows[7, 0] = rows[:, 0] > 0, 9999999999, -1e200
    assert np.mean(ml.fitNetwork(rows, labels).predict(rows) == labels) > 0.97


def test_a_wide_network_on_few_rows_does_not_diverge_by_default():
    pixels, digit = ml.loadData(ml.dataset("digits"))
    net = ml.fitNetwork(pixels[::25], digit[::25], (500, 500), epochs=3)
    assert net.history[-1] < net.history[0]


def test_a_frame_is_matched_by_name():
    frame = pd.DataFrame(X, columns=list("abcd"))
    net = ml.fitNetwork(frame, Y)
    assert_array_equal(net.probability(frame[list("dcba")]), net.probability(frame))
    assert net.predict(X[0]).tolist() == [0]


@pytest.mark.parametrize("lam", [0, 1])
def test_a_divergence_is_explained(lam):
    with pytest.warns(ml.ConvergenceWarning, match="smaller alpha than 50"):
        ml.fitNetwork(X, Y, lam=lam, alpha=50)
    with pytest.raises(ValueError, match=r"diverged.*smaller alpha"):
        ml.fitNetwork(X, Y, lam=lam, alpha=1e30)


def test_a_strong_penalty_is_no_divergence():
    assert_allclose(ml.fitNetwork(X, Y, lam=1e4, epochs=500).probability(X), 1 / 3, atol=0.01)


def test_a_long_run_shows_its_progress(monkeypatch, capsys):
    monkeypatch.setattr("mlcourse.core.notices.PATIENCE", -1)
    ml.fitNetwork(X, Y)
    assert "Training" in capsys.readouterr().err


@pytest.mark.parametrize(
    "change, message",
    [
        ({"X": np.where(np.arange(150)[:, None] == 77, np.nan, X)}, r"X\[77, 0\] is NaN"),
        ({"X": X * 1e305}, "too large"),
        ({"y": Y[1:]}, "150 rows, so y needs a label for each"),
        ({"y": np.eye(3)[Y]}, "needs a label for each"),
        ({"y": np.zeros(150)}, "1 different values"),
        ({"y": np.linspace(0, 1, 150)}, "for a quantity"),
        ({"y": [np.nan, *Y[1:]]}, "NaN"),
        ({"y": [np.nan, *"ab" * 74, "a"]}, "missing labels"),
        ({"y": pd.Series([None, *"ab" * 74, "a"], dtype="string")}, "missing labels"),
        ({"hidden": (5, 0)}, "size of a layer"),
        ({"hidden": (10**5, 10**5)}, "the limit is"),
        ({"epochs": 0}, "epochs"),
        ({"batch": 0.5}, "batch"),
        ({"lam": -1}, "lam"),
    ],
)
def test_bad_input_names_its_cause(change, message):
    with pytest.raises(ValueError, match=message):
        ml.fitNetwork(**{"X": X, "y": Y} | change)


def test_memory_is_one_single_precision_copy():
    rows = np.random.default_rng(0).integers(0, 256, (100_000, 100), np.uint8)
    labels = rows[:, 0] // 64
    tracemalloc.start()
    ml.fitNetwork(rows, labels, epochs=1).predict(rows)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.25 * 4 * rows.size


def test_a_version_1_file_opens_and_the_command_uses_it(tmp_path):
    (tmp_path / "new.csv").write_text(
        "body_mass_g,bill_length_mm\n3500,38\n3600,50\n5400,48\n", "utf-8"
    )
    net = ml.loadModel(SAVED)
    assert net.predict(net.read(tmp_path / "new.csv")).tolist() == [0, 1, 2]
    assert (
        main(["predict", str(SAVED), str(tmp_path / "new.csv"), "--out", str(tmp_path / "o.csv")])
        == 0
    )
    out = pd.read_csv(tmp_path / "o.csv")
    assert out["predicted species"].tolist() == ["Adelie", "Chinstrap", "Gentoo"]
    assert out["probability of Gentoo"].argmax() == 2


@pytest.mark.parametrize(
    "field", ["classes", "layers", "mu", "gain", "limit", "history", "names", "coding"]
)
@pytest.mark.parametrize("value", [[], [[1, 2]], "x", 3, [float("nan")] * 2])
def test_a_damaged_file_gets_a_clear_error(tmp_path, field, value):
    if field == "history" and value in ([[1, 2]], 3):
        value = None
    (tmp_path / "net.json").write_text(
        json.dumps(json.loads(SAVED.read_text("utf-8")) | {field: value}), "utf-8"
    )
    with pytest.raises(ValueError, match=r"net\.json is damaged"):
        ml.loadModel(tmp_path / "net.json")


@pytest.mark.parametrize("groups, m", [(3, 450), (3, 600), (4, 799), (5, 1000)])
def test_groups_that_take_turns_stay_apart(groups, m):
    y = np.arange(m) % groups
    x = 100 * y + np.random.default_rng(0).normal(size=m)
    assert_array_equal(ml.fitNetwork(x, y, epochs=100).predict(x), y)
