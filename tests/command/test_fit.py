"""mlcourse fit, as a user runs it."""

import csv
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression
from wcwidth import wcswidth

import mlcourse as ml
from mlcourse.command.fit_analysis import GRID
from mlcourse.command.main import main

HOUSES = "编号,面积,城区,价格\n1,50,东,120\n2,80,西,230\n3,65,东,150\n4,100,西,270\n5,90,东,200\n"


@pytest.fixture
def fit(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("h.csv").write_text(HOUSES, "gbk")

    def fit(*args, status=0):
        try:
            assert main(["fit", *map(str, args)]) == status
        except SystemExit as stop:
            assert stop.code == status
        out, err = capsys.readouterr()
        assert (err.count("\n"), bool(out)) == ((1, False) if status else (0, True))
        return json.loads(out) if "--json" in args else out or err

    return fit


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
    best = ml.crossValidate(*ml.loadData(ml.dataset("microchips")), GRID, True, 6).lam
    assert 0.001 < best < 10
    assert fit("microchips", "--degree", 6, "--lambda", "auto", "--json")["lambda"] == best


def test_separable_classes_get_a_lambda_unless_zero_is_asked_for(fit):
    args = ["penguins", "--target", "SPECIES", "--skip-bad", "--json"]
    result = fit(*args)
    assert (result["model"], len(result["theta"]), result["converged"]) == ("one-vs-all", 3, True)
    assert result["lambda"] > 0 and result["cross_validation"]["accuracy"] > 0.97
    assert not fit(*args, "--lambda", 0)["converged"]


def test_predictions_match_columns_by_name_and_stay_text(fit):
    new = 'id,=备注,城区 ,面积\n007,"=HYPERLINK(""x"")",西,70\n8,"a;@b",东,-5\n9,＋1,东,60\n'
    Path("new.csv").write_text(new, "utf-16")
    for _ in range(2):  # an earlier prediction may be replaced
        fit("h.csv", "--predict", "new.csv", "--out", "out.csv")
    assert Path("out.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(Path("out.csv").read_text("utf-8-sig").splitlines())) == [
        ["id", "'=备注", "城区", "面积", "predicted 价格"],
        ["007", '\'=HYPERLINK("x")', "西", "70", "210"],
        ["8", "a;@b", "东", "-5", "10"],
        ["9", "'＋1", "东", "60", "140"],
    ]


def test_a_row_that_cannot_be_predicted(fit):
    Path("new.csv").write_text("面积,城区\n70,南\n60,东\n", "utf-8")
    args = ["h.csv", "--predict", "new.csv", "--out", "out.csv"]
    assert "Line 2, column '城区' is '南', not one of 东, 西" in fit(*args, status=1)
    assert not Path("out.csv").exists()
    fit(*args, "--skip-bad")
    assert [row[-1] for row in csv.reader(Path("out.csv").read_text("utf-8").splitlines())][1:] == [
        "",
        "140",
    ]


def test_predicting_classes_without_headers(fit, shared):
    Path("new.txt").write_text("45,85\n")
    fit(shared / "course" / "ex2data1.txt", "--predict", "new.txt", "--out", "out.csv")
    assert '"45","85","1","0.77629' in Path("out.csv").read_text("utf-8")


def test_no_input_or_other_work_is_overwritten(fit):
    Path("link.csv").symlink_to("h.csv")
    Path("mine.csv").write_text("a,b\n")
    for out, words in [("h.csv", "an input"), ("link.csv", "an input"), ("mine.csv", "exists")]:
        assert words in fit("h.csv", "--predict", "h.csv", "--out", out, status=1)
    assert (Path("h.csv").read_text("gbk"), Path("mine.csv").read_text()) == (HOUSES, "a,b\n")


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
    Path("odd.csv").write_text("$\\frac$,b\x1b[2J,$y_$\n1,2,$a^$\n2,1,b\n3,5,$a^$\n4,1,b\n2,4,b\n")
    assert "\x1b" not in fit("odd.csv", "--lambda", 1, "--plot", "p.png")


def test_the_installed_command_on_an_ascii_console(fit):
    command = [Path(sys.executable).with_name("mlcourse"), "fit", "h.csv"]
    env = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert b"intercept" in subprocess.check_output(command, env=env)
