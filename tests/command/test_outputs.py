"""mlcourse fit loses neither a user's file nor its own work."""

import pytest

import mlcourse as ml
from mlcourse.command.main import main


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_plot_replaces_only_an_earlier_plot(tmp_path, capsys):
    (tmp_path / "photo.png").write_bytes(b"mine")
    assert main(["fit", "food_trucks", "--plot", "photo.png"]) == 1
    assert "not as mlcourse left it" in capsys.readouterr().err
    assert (tmp_path / "photo.png").read_bytes() == b"mine"
    assert [main(["fit", "food_trucks", "--plot", "line.png"]) for _ in range(2)] == [0, 0]


def test_a_bad_new_row_does_not_cost_the_fit(tmp_path, capsys):
    (tmp_path / "new.csv").write_text("1,2\n3,4\n5,oops\n6,7\n", "utf-8")
    options = ["--save", "m.json", "--predict", "new.csv", "--out", "out.csv"]
    assert main(["fit", "houses", *options]) == 1
    assert "oops" in capsys.readouterr().err
    assert ml.loadModel("m.json").rows == 47
