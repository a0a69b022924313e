"""Run what mlcourse start writes, from another folder and with nbdev out of reach."""

import json
import sys

import pytest

from mlcourse.book import editions
from mlcourse.book import translations as book
from mlcourse.grader import report

pytestmark = pytest.mark.filterwarnings("ignore:FigureCanvasAgg is non-interactive")


@pytest.fixture
def run(plt, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "nbdev", None)
    monkeypatch.setattr(report, "chosen", [])

    def run(page, path_line=None):
        names = {}
        for cell in json.loads(editions.learnerCopy("en", page))["cells"]:
            code = path_line if cell["id"] == "path" and path_line else cell["source"]
            if cell["cell_type"] == "code":
                exec(f"print({code})" if code.startswith("ml.") else code, names)
                plt.close("all")
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize("page", book.pages())
def test_a_copy_runs_from_top_to_bottom(run, page):
    printed = run(page)
    if page.startswith("exercises/"):
        assert "not written yet" in printed and "✓" not in printed
    else:  # the last printed output is the one that the book shows
        shown = [
            o["text"]
            for c in book.source(page)["cells"]
            for o in c.get("outputs", [])
            if "text" in o
        ]
        assert printed.endswith("".join(shown[-1]) if shown else "")


# The one line to change, and figures that the chapter says its reader will then see.
SWAPS = {
    "02_data": (
        "trucks, exams = C/'ex1data1.txt', C/'ex2data1.txt'",
        "5.03 22.20 -2.68 24.15 (60,",
    ),
    "03_linear_regression": ("path = C/'ex1data1.txt'", "32.073 -3.6303 1.1664 45,342 -3.0712"),
    "04_feature_scaling": ("path = C/'ex1data2.txt'", "2000.68 794.7 334302 100087 3674 293,081"),
    "05_normal_equation": ("path = C/'ex1data2.txt'", "89597.91 139.21 -8738.02 293,081"),
    "06_logistic_regression": ("path = C/'ex2data1.txt'", "-12.0092 -11.2628 0.2035 0.776 89%"),
    "07_fminunc": ("path = C/'ex2data1.txt'", "-25.161 0.206 0.201 0.2035 0.776 89%"),
    "08_regularization": (
        "path = C/'ex2data2.txt'",
        "3.165 0.2193 0.5290 0.6865 88.98% 83.05% 61.02%",
    ),
    "09_verification": ("folder = C", "3.1645 3.2069"),
    "10_choosing_lambda": ("path, chips = C/'ex5data1.mat', C/'ex2data2.txt'", "3: 3.82 3.86"),
    "12_newton": ("path = C/'ex2data1.txt'", "-25.161 0.2035 0.776"),
}


@pytest.mark.parametrize("page", SWAPS)
def test_a_chapter_runs_on_the_courses_own_file(run, shared, page):
    line, figures = SWAPS[page]
    printed = run(page, f"from pathlib import Path; C = Path({str(shared / 'course')!r}); {line}")
    assert [figure for figure in figures.split() if figure not in printed] == []
    assert "agree: False" not in printed
