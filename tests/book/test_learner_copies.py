"""Run what mlcourse start writes, from another folder and with nbdev out of reach."""

import re

import pytest

import mlcourse as ml
from mlcourse.book import contents, editions
from mlcourse.book import translations as book

pytestmark = pytest.mark.filterwarnings("ignore:FigureCanvasAgg is non-interactive")


@pytest.fixture
def run(execute):
    def run(page, path_line=None, names=None):
        notebook = editions.learnerCopy("en", page)
        for cell in notebook.cells:
            if cell.id == "path" and path_line:
                cell.source = path_line
        return execute(notebook, names)

    return run


@pytest.mark.parametrize("page", contents.pages())
def test_a_copy_imports_once_and_only_from_the_stable_homes(page):
    cells = [c for c in editions.learnerCopy("en", page).cells if c.cell_type == "code"]
    # The progress cells import for themselves, so that they work in any state of the kernel.
    rest = [c.source for c in cells[1:] if c.id not in ("sheet", "score")]
    code = "\n".join(c.source for c in cells)
    assert set(re.findall(r"(?:from|import) (mlcourse[\w.]*)", code)) <= {
        "mlcourse",
        "mlcourse.lesson",
    }
    assert not re.findall(r"(?m)^\s*(?:from \S+ )?import .*", "\n".join(rest))


PLAIN = {
    "02_data": "plotData",
    "03_linear_regression": "computeCost gradientDescent linearRegCostFunction",
    "04_feature_scaling": "featureNormalize",
    "05_normal_equation": "normalEqn",
    "06_logistic_regression": "sigmoid costFunction predict",
    "08_regularization": "mapFeature costFunctionReg plotDecisionBoundary",
    "14_networks": "predictNetwork",
    "15_backpropagation": "sigmoidGradient nnCostFunction randInitializeWeights",
    "16_training": "softmax",
}


@pytest.mark.parametrize("page", PLAIN)
def test_the_plain_form_comes_first_and_is_right(run, page):
    names, code = {}, "\n".join(cell.source for cell in book.source(page).cells)
    run(page, names=names)
    for name in PLAIN[page].split():
        assert code.index(f"def {name}_plain(") < code.index(f"def {name}(")
        assert not names[f"{name}_plain"].__annotations__
        assert name.startswith("plot") or ml.check(names[f"{name}_plain"], name).passed


@pytest.mark.parametrize("page", contents.pages())
def test_a_copy_runs_from_top_to_bottom(run, page):
    printed = run(page)
    if page in contents.worksheets():
        assert "not written yet" in printed and re.search(r"0 of \d passed, 0 tried", printed)
    elif page in ("index", contents.COURSE_MAP):
        assert "passed" in printed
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
    "14_networks": ("path, weights = C/'ex4data1.mat', C/'ex4weights.mat'", "10285 agrees:"),
    "17_svm": (
        "groups, waves, overlap = (C/f'ex6data{k}.mat' for k in '123')",
        "1.41 2.13 -10.3 854",
    ),
    "19_kmeans": (
        "path, photo = C/'ex7data2.mat', C/'bird_small.png'",
        "191 0.8889 393,216 65,920",
    ),
    "20_pca": ("path = C/'ex7data1.mat'", "agrees:"),
    "21_anomalies": ("narrow, wide = C/'ex8data1.mat', C/'ex8data2.mat'", "1.38e-18 0.615 0.750"),
    "12_newton": ("path = C/'ex2data1.txt'", "-25.161 0.2035 0.776"),
}


@pytest.mark.parametrize("page", SWAPS)
def test_a_chapter_runs_on_the_courses_own_file(run, shared, page):
    line, figures = SWAPS[page]
    printed = run(page, f"from pathlib import Path; C = Path({str(shared / 'course')!r}); {line}")
    assert [figure for figure in figures.split() if figure not in printed] == []
    assert "False" not in re.sub(
        r"\[.*\]|^False.*|scale=False|(truth|converged): False", "", printed, flags=re.MULTILINE
    )


def test_the_learning_curves_end_inside_their_panels(run, shared):
    course = f"path, chips = {str(shared / 'course' / 'ex5data1.mat')!r}, dataset('microchips')"
    for line in (None, course):
        names = {}
        run("10_choosing_lambda", line, names)
        for ax in names["axes"]:
            assert all(curve.get_ydata()[-1] < ax.get_ylim()[1] for curve in ax.lines)
