"""mlcourse fit, as a user runs it."""

import ast
import inspect
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from sklearn import metrics
from sklearn.datasets import load_iris
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from wcwidth import wcswidth

import mlcourse as ml
from mlcourse.command.fit_analysis import GRID
from mlcourse.reader.options import FileOptions


def test_the_courses_figures(fit, shared):
    text = fit(shared / "course" / "ex2data1.txt")
    assert re.search(r"-25\.161.*0\.206.*0\.201.*accuracy +89\.00%", text, re.DOTALL)
    text = fit(shared / "course" / "ex2data2.txt", "--degree", 6, "--lambda", 1, "--plot", "b.png")
    assert "83.05%" in text and "0.529003" in text
    assert Path("b.png").read_bytes().startswith(b"\x89PNG")


def test_text_features_and_aligned_names(fit):
    result = fit("h.csv", "--json")
    assert result["terms"] == ["intercept", "面积", "城区=西"]
    assert_allclose(result["theta"], [20, 2, 50])
    text = fit("h.csv")
    assert "Left out '编号'" in text
    assert len({wcswidth(line) for line in text.split("\n\n")[1].splitlines()}) == 1


def test_the_cross_validated_score(fit):
    X, y = ml.loadData(ml.dataset("houses"))
    fold, errors = ml.kFolds(y), []
    for k in range(5):
        errors += [
            *LinearRegression().fit(X[fold != k], y[fold != k]).predict(X[fold == k]) - y[fold == k]
        ]
    assert_allclose(
        fit("houses", "--json")["cross_validation"]["rmse"], np.sqrt(np.mean(np.square(errors)))
    )


def test_lambda_auto(fit):
    best = ml.crossValidate(*ml.loadData(ml.dataset("microchips")), GRID, True, 6, True).lam
    assert 0.001 < best < 10
    assert fit("microchips", "--degree", 6, "--lambda", "auto", "--json")["lambda"] == best


def test_separable_classes_get_a_lambda_unless_zero_is_asked_for(fit):
    args = ["penguins", "--target", "SPECIES", "--skip-bad", "--json"]
    result = fit(*args)
    assert (result["model"], len(result["theta"]), result["converged"]) == ("one-vs-all", 3, True)
    assert result["lambda"] > 0 and result["cross_validation"]["accuracy"] > 0.97
    assert not fit(*args, "--lambda", 0)["converged"]


@pytest.mark.parametrize(
    "args, status, words",
    [
        (["none.csv"], 1, "no file none.csv"),
        (["."], 1, "folder"),
        (["houses", "--target", "cost"], 1, "no column 'cost'.*'price'"),
        (["houses", "--features", "area,price"], 1, "must differ"),
        (["houses", "--lambda", "-1"], 1, "negative"),
        (["houses", "--lambda", "big"], 2, "number or auto"),
        (["houses", "--degree", "999"], 1, "500,500 columns"),
        (["houses", "--predict", "h.csv"], 1, "--out"),
        (["houses", "--predict", "h.csv", "--out", "o.csv"], 1, "h.csv: There is no column 'area'"),
        (["houses", "--plot", "no/p.png"], 1, "does not exist"),
    ],
)
def test_an_error_is_one_line(fit, args, status, words):
    assert re.search(words, fit(*args, status=status))


def test_names_are_no_formulas_or_terminal_codes(fit):
    Path("odd.csv").write_text(
        "$\\frac$,b\x1b[2J,$y_$\n1,2,$a^$\n2,1,b\n3,5,$a^$\n4,1,b\n2,4,b\n", "utf-8"
    )
    assert "\x1b" not in fit("odd.csv", "--lambda", 1, "--plot", "p.png")


def test_the_installed_command_on_an_ascii_console(fit):
    command = [Path(sys.executable).with_name("mlcourse"), "fit", "h.csv"]
    env = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert b"intercept" in subprocess.check_output(command, env=env)


def test_numbered_classes_are_asked_about(fit):
    load_iris(as_frame=True).frame.to_csv("iris.csv", index=False)
    assert "--model classes or --model linear" in fit("iris.csv", status=1)
    assert fit("iris.csv", "--model", "classes", "--json")["classes"] == ["0", "1", "2"]
    assert fit("iris.csv", "--model", "linear", "--json")["model"] == "linear"
    assert fit("iris.csv", "--positive", 2, "--json")["classes"] == ["not 2", "2"]
    assert fit("admissions", "--model", "linear", "--json")["model"] == "linear"


@pytest.mark.parametrize("rare", ["a", "z"])
@pytest.mark.parametrize("more", [[], ["--lambda", "auto"]])
def test_an_automatic_lambda_ignores_units_and_names_its_cause(fit, rare, more):
    rng = np.random.default_rng(0)
    x, site = rng.normal(size=400), rng.choice(["m", "n"], 400)
    y = (rng.random(400) < ml.sigmoid(4 * x)).astype(int)
    site[:3], y[:3] = rare, 1
    results = []
    for unit in (1e-4, 1e3):
        pd.DataFrame({"conc": (5 + x) * unit, "site": site, "y": y}).to_csv("t.csv", index=False)
        results.append(fit("t.csv", "--json", *more))
    assert results[0]["lambda"] == results[1]["lambda"] > 0
    assert results[0]["training"] == results[1]["training"]
    assert results[0]["training"]["accuracy"] > 0.85
    assert results[0]["theta"] == results[0]["raw_theta"]
    assert more or f"separable by 'site={rare}'," in " ".join(results[0]["notes"])


def test_scores_baselines_and_errors_agree_with_other_libraries(fit):
    X, y = ml.loadData(ml.dataset("admissions"))
    peer = sm.Logit(y, sm.add_constant(X)).fit(disp=0)
    result, said = fit("admissions", "--threshold", 0.8, "--json"), peer.predict() >= 0.8
    expected = [
        metrics.accuracy_score(y, said),
        metrics.precision_score(y, said),
        metrics.recall_score(y, said),
        metrics.roc_auc_score(y, peer.predict()),
    ]
    assert_allclose(list(result["training"].values()), expected)
    assert result["baseline"] == {"accuracy": 0.6, "precision": 0.6, "recall": 1, "auc": 0.5}
    assert_allclose(result["inference"]["p"], peer.pvalues, 1e-6)
    assert f"{peer.bse[1]:.6g}" in fit("admissions")
    result = fit("admissions", "--lambda", 1, "--json")
    assert result["inference"] is None and "penalty" in result["notes"][-1]


def test_gaps_are_filled_inside_each_fold(fit):
    X, y = ml.loadData(ml.dataset("houses"))
    X[::4, 0] = np.nan
    pd.DataFrame({"a": X[:, 0], "b": X[:, 1], "y": y}).to_csv("t.csv", index=False)
    peer = make_pipeline(SimpleImputer(strategy="median"), LinearRegression())
    held_out = cross_val_predict(peer, X, y, cv=PredefinedSplit(ml.kFolds(y)))
    result = fit("t.csv", "--fill", "--json")
    assert_allclose(
        result["cross_validation"]["rmse"], metrics.root_mean_squared_error(y, held_out)
    )
    assert result["inference"] is None


def test_no_score_is_made_up(fit):
    Path("k.csv").write_text("x,y\n" + "".join(f"{i + 2},0.1\n" for i in range(12)), "utf-8")
    result = fit("k.csv", "--json")
    assert [result[part]["r2"] for part in ("training", "cross_validation", "baseline")] == [
        None
    ] * 3
    Path("b.csv").write_text("x,y\n" + "".join(f"{i * i},{i}e200\n" for i in range(12)), "utf-8")
    assert "overflow" in fit("b.csv", status=1)


def test_messages_name_only_the_commands_options(fit, root):
    assert "--skip-bad" in fit("penguins", "--target", "species", status=1)
    assert "=True" not in fit("penguins", "--target", "species", "--skip-bad")
    arguments = [*inspect.signature(ml.readData).parameters, *vars(FileOptions()), "standardize"]
    for path in [*root.glob("mlcourse/reader/*.py"), *root.glob("mlcourse/solver/*.py")]:
        tree = ast.parse(path.read_text("utf-8"))
        texts = [node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)]
        for text in (text for text in texts if isinstance(text, str) and "\n" not in text):
            assert not any(f"{name}=" in text for name in arguments if name != "like"), text
