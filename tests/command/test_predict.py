"""Predicting new rows, at once or from a saved model."""

import csv
from pathlib import Path

import pytest
from numpy.testing import assert_allclose

import mlcourse as ml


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
    Path("new.txt").write_text("45,85\n", "utf-8")
    fit(shared / "course" / "ex2data1.txt", "--predict", "new.txt", "--out", "out.csv")
    assert '"45","85","1","0.77629' in Path("out.csv").read_text("utf-8")


def test_no_input_or_other_work_is_overwritten(fit):
    Path("link.csv").symlink_to("h.csv")
    Path("mine.csv").write_text("a,b\n", "utf-8")
    houses = Path("h.csv").read_text("gbk")
    for out, words in [("h.csv", "an input"), ("link.csv", "an input"), ("mine.csv", "exists")]:
        assert words in fit("h.csv", "--predict", "h.csv", "--out", out, status=1)
    assert (Path("h.csv").read_text("gbk"), Path("mine.csv").read_text("utf-8")) == (
        houses,
        "a,b\n",
    )


def rows(name):
    return list(csv.reader(Path(name).read_text("utf-8-sig").splitlines()))


@pytest.mark.parametrize(
    "args",
    [
        ["--target", "body_mass_g", "--degree", 2, "--lambda", 1, "--standardize"],
        ["--target", "species", "--fill"],
        ["--target", "sex", "--threshold", 0.9, "--text", "year"],
    ],
)
def test_a_saved_model_predicts_as_the_fit_did(command, args):
    new = [ml.dataset("penguins"), "--skip-bad", "--out"]
    command("fit", "penguins", *args, "--save", "m.json", "--predict", *new, "a.csv")
    command("predict", "m.json", *new, "b.csv")
    assert rows("a.csv") == rows("b.csv") and len(rows("a.csv")) == 345


def test_the_threshold_is_saved_and_can_be_changed(command):
    Path("new.csv").write_text("exam1,exam2\n45,85\n", "utf-8")  # chapter 6's 0.506
    command("fit", "admissions", "--threshold", 0.6, "--save", "m.json")
    for more, label in [([], "0"), (["--threshold", 0.5], "1")]:
        command("predict", "m.json", "new.csv", "--out", "o.csv", *more)
        assert rows("o.csv")[1][2] == label
    assert "two classes" in command("fit", "houses", "--threshold", 0.6, status=1)


def test_a_model_from_the_library(command):
    ml.fitLinear([[1, 0], [2, 1], [4, 0]], [3, 6, 9]).save("m.json")
    Path("new.csv").write_text("10,1\n", "utf-8")
    command("predict", "m.json", "new.csv", "--out", "o.csv")
    assert_allclose(float(rows("o.csv")[1][2]), 22)


def test_every_row_keeps_its_place(fit):
    Path("new.csv").write_text("面积,城区\ntbd,tbd\n70,西\n,\n\n60,东\ntbd,tbd\n", "utf-8")
    fit("h.csv", "--predict", "new.csv", "--out", "o.csv", "--skip-bad")
    assert [row[-1] for row in rows("o.csv")[1:]] == ["", "210", "", "140", ""]


def test_only_our_own_untouched_output_is_replaced(fit):
    args = ["h.csv", "--predict", "h.csv", "--out", "o.csv"]
    Path("o.csv").write_text('\ufeff"area","predicted demand"\r\n"1","2"\r\n', "utf-8")
    assert "exists" in fit(*args, status=1)
    Path("o.csv").unlink()
    fit(*args)
    Path("o.csv").write_bytes(edited := Path("o.csv").read_bytes().replace(b"120", b"121"))
    assert "exists" in fit(*args, status=1)
    assert Path("o.csv").read_bytes() == edited
