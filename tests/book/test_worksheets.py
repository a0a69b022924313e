"""Exercises and assignments as a learner runs them, and the progress that they leave behind."""

import json
import os
import re

import numpy as np
import pytest

import mlcourse as ml
from mlcourse.book import contents, editions, worksheet
from mlcourse.book.folder import updateFolder
from mlcourse.book.progress import tasks
from mlcourse.book.progress_store import storePath
from mlcourse.book.translations import cellTexts, translated
from mlcourse.command.main import main
from mlcourse.core.languages import languages

pytestmark = pytest.mark.filterwarnings("ignore:FigureCanvasAgg is non-interactive")
EX1, EX2, EX3, EX4, EX5, EX6, EX7, EX8 = contents.FOLLOWS
DATA = "exercises/02_data"


def answered(page, only=None, **replaced):
    """A learner's copy with the solutions typed in, and with some cells replaced."""
    notebook, cells = editions.learnerCopy("en", page), cellTexts(page)
    for cell in notebook.cells:
        task = cell.id.removesuffix("-start")
        if task != cell.id and (only is None or task in only):
            cell.source = cells[f"{task}-solution"]
        cell.source = replaced.get(task, cell.source)
    return notebook


COURSE_FILES = {
    EX1: "ex1data1.txt ex1data2.txt",
    EX2: "ex2data1.txt ex2data2.txt",
    EX3: "ex4data1.mat ex4weights.mat",
    EX4: "ex4data1.mat ex4weights.mat",
    EX5: "ex5data1.mat",
    EX6: "ex6data2.mat ex6data3.mat spamTrain.mat spamTest.mat vocab.txt emailSample1.txt "
    "spamSample1.txt",
    EX7: "ex7data1.mat ex7data2.mat bird_small.png",
    EX8: "ex8data1.mat ex8data2.mat ex8_movies.mat ex8_movieParams.mat movie_ids.txt",
}
PAIR = re.compile(r"(-?\d[\d,.]*%?) ?[（(](-?\d[\d,.]*%?)[）)]")


@pytest.mark.parametrize("course", [False, True])
@pytest.mark.parametrize("page", contents.FOLLOWS)
def test_an_assignment_prints_the_values_that_its_text_promises(
    execute, shared, tmp_path, page, course
):
    replaced = {}
    if course:  # exactly as the text says
        replaced["path"] = re.search(r"`(\w[\w, ]* = .+?)`", translated("en", page)["path-text"])[1]
        for name in COURSE_FILES[page].split():
            # ex3's files are the same as ex4's.
            (tmp_path / name.replace("ex4", page[-3:])).symlink_to(shared / "course" / name)
    printed = execute(answered(page, **replaced))
    assert "waiting" not in printed and "You have passed them all" in printed
    promises = [PAIR.findall(" ".join(translated(lang, page).values())) for lang in languages()]
    assert promises[0] == promises[1] == promises[2] and promises[0]
    assert [pair for pair in promises[0] if pair[course] not in printed] == []


@pytest.mark.parametrize("page", contents.FOLLOWS)
def test_each_experiment_of_a_blank_assignment_says_what_it_waits_for(execute, page):
    notebook = answered(page, only=[])
    experiments = [cell.source for cell in notebook.cells if "sheet.ready" in cell.source]
    needs = [
        ", ".join(re.findall(r'"(\w+)"', re.search(r"ready\(.*\)", x)[0])) for x in experiments
    ]
    assert re.findall(r"waiting for: (.*?)\.", execute(notebook)) == needs
    assert not any(cell.get("outputs") for cell in notebook.cells)


RIGHT_RESULTS = {}
SLIPS = [
    (EX1, "computeCost", "(2 * len(y))", "len(y)"),
    (EX1, "gradientDescent", " / len(y)", ""),
    (EX1, "featureNormalize", "X.std", "X.var"),
    (EX1, "gradientDescentMulti", "theta - alpha", "theta + alpha"),
    (EX1, "normalEqn", "(X, y)[0]", "(X, y + 1)[0]"),
    (EX2, "sigmoid", "np.asarray(z)", "-np.asarray(z)"),
    (EX2, "costFunction", "np.mean", "np.sum"),
    (EX2, "predict", "sigmoid(X @ theta)", "X @ theta"),
    (EX2, "mapFeature", "(i - j)", "i"),
    (EX2, "costFunctionReg", "np.append(0, theta[1:])", "theta"),
    (EX3, "predictNetwork", "ml.sigmoid(", "("),
    (EX4, "nnCostFunction", "np.sum(W1**2)", "np.sum(Theta1**2)"),
    (EX5, "linearRegCostFunction", "np.append(0, theta[1:])", "theta"),
    (EX5, "learningCurve", "theta, 0)", "theta, lam)"),
    (EX5, "polyFeatures", "x**k", "x*k"),
    (EX5, "validationCurve", "(X, y, lam)", "(X, y, 1)"),
    (EX6, "gaussianKernel", "(2 * sigma**2)", "sigma**2"),
    (EX6, "dataset3Params", "Xval) != yval", "X) != y"),
    (EX6, "processEmail", "index(token)", "index(token) + 1"),
    (EX6, "emailFeatures", "x[indices] = 1", "np.add.at(x, indices, 1)"),
    (EX7, "findClosestCentroids", "(X - centroid) ** 2", "abs(X - centroid)"),
    (EX7, "computeCentroids", "mean(axis=0)", "sum(axis=0) / len(X)"),
    (EX7, "pca", " / len(X)", ""),
    (EX7, "projectData", "U[:, :K]", "U[:, -K:]"),
    (EX7, "recoverData", "Z @", "-Z @"),
    (EX8, "estimateGaussian", "X.var", "X.std"),
    (EX8, "multivariateGaussian", "(2 * sigma2)", "sigma2"),
    (EX8, "selectThreshold", "F1 = 2 *", "F1 ="),
    (EX8, "cofiCostFunc", "lam / 2", "lam"),
    (EX8, "normalizeRatings", "np.sum(R, axis=1)", "R.shape[1]"),
]


@pytest.mark.filterwarnings("ignore")  # wrong code overflows, and upsets fminunc
@pytest.mark.parametrize("page, task, old, new", SLIPS)
def test_a_wrong_function_changes_what_follows(execute, page, task, old, new):
    printed = execute(
        answered(page, **{task: cellTexts(page)[f"{task}-solution"].replace(old, new)})
    )
    assert re.search(f"Not passed yet: .*{task}", printed)
    results = re.compile(
        r"(?m)^(?:theta|lam|price|cost|accuracy|mu|with|best|every|proba|The message|x has"
        r"|cluster sizes|variances|first row|\d+ features).*"
    ).findall
    if page not in RIGHT_RESULTS:
        RIGHT_RESULTS[page] = results(execute(answered(page)))
    assert len(results(printed)) == len(RIGHT_RESULTS[page])
    assert results(printed) != RIGHT_RESULTS[page]


@pytest.mark.filterwarnings("ignore")
def test_the_learners_gradient_trains_the_network_of_ex4(execute):
    source = cellTexts(EX4)["nnCostFunction-solution"].replace(
        "(grad1, grad2)", "(0 * grad1, grad2)"
    )
    seeded = cellTexts(EX4)["randInitializeWeights-solution"].replace("rng()", "rng(L_in)")
    for replaced, learns in [({}, True), ({"nnCostFunction": source}, False)]:
        names = {}
        execute(answered(EX4, randInitializeWeights=seeded, **replaced), names)
        guess = ml.predictNetwork(*names["nets"][1], names["X_test"])
        assert (np.mean(guess == names["y_test"]) > 0.88) == learns


def test_checking_an_unchanged_function_again_says_so(execute):
    names = {}
    execute(answered(DATA, only=[]), names)
    exec("def positiveShare(answers): return sum(answers)", names)
    first, second = (ml.check(names["positiveShare"], strict=True) for _ in range(2))
    assert "same function" not in str(first) and "same function" in str(second)


def test_the_last_picture_of_ex2_is_drawn_by_the_learners_predict(execute, plt):
    def boundary(threshold):
        names = {}
        source = cellTexts(EX2)["predict-solution"].replace("0.5", threshold)
        execute(answered(EX2, predict=source), names)
        return names["axes"][1].collections[1].get_paths()[0].vertices

    assert np.ptp(boundary("0.6")[:, 0]) < np.ptp(boundary("0.5")[:, 0]) - 0.1


AS_LISTS = """
def plainly(fun):
    def plain(value):
        if isinstance(value, tuple):
            return tuple(map(plain, value))
        return np.asarray(value).tolist() if value is not None and np.ndim(value) < 2 else value

    def answer(*args):
        assert {name!r} in LISTS or not any(isinstance(value, list) for value in args)
        return plain(fun(*args))

    answer.__name__ = fun.__name__
    return answer
LISTS = "bestAlpha slopePath countWeights messageScore processEmail emailFeatures".split()
{name} = plainly({name})
"""


@pytest.mark.parametrize("page", contents.worksheets())
def test_an_answer_that_passes_works_in_the_cells_that_follow(execute, page):
    cells = cellTexts(page)
    plain = {task: cells[f"{task}-solution"] + AS_LISTS.format(name=task) for task in tasks(page)}
    plain.pop("sigmoid", None)  # it must return arrays, to pass on a table
    assert "You have passed them all" in execute(answered(page, **plain))


@pytest.fixture
def book(tmp_path, monkeypatch, execute):
    updateFolder(tmp_path / "book", "en")
    monkeypatch.chdir(tmp_path / "book" / "exercises")
    return tmp_path / "book"


@pytest.fixture
def progress(book, capsys):
    def progress():
        capsys.readouterr()
        assert main(["progress", str(book), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return progress


def statuses(progress, page):
    return next(item["tasks"] for item in progress["pages"] if item["page"] == f"{page}.ipynb")


def test_progress_survives_a_restart_an_upgrade_and_a_move(book, execute, progress, capsys):
    start = progress()
    assert (start["untouched"], start["total"]) == (111, 111)
    assert start["next"] == {"page": "exercises/01_matrices.ipynb", "task": "addIntercept"}
    execute(answered("exercises/01_matrices"))
    execute(
        answered(
            DATA, only=["positiveShare"], bestCutAccuracy="def bestCutAccuracy(a, b): return a[0]"
        )
    )
    expected = {"positiveShare": "passed", "positiveRows": "untouched", "bestCutAccuracy": "tried"}
    assert statuses(progress(), DATA) == expected and not any(worksheet.unsaved.values())
    execute(answered(DATA, only=[]))  # running the templates again undoes nothing
    (book / f"{DATA}.ipynb").unlink()
    updateFolder(book, "en")
    assert progress()["next"] == {"page": f"{DATA}.ipynb", "task": "positiveRows"}
    os.chdir(book.rename(book.with_name("moved")))
    for page, counts in [(DATA, "1 of 3 passed, 1 tried"), ("index", "5 of 111 passed, 1 tried")]:
        notebook = editions.learnerCopy("en", page)
        notebook.cells = [cell for cell in notebook.cells if cell.id == "score"]  # a fresh kernel
        assert counts in execute(notebook)
    assert main(["progress"]) == 0 and "Next: positiveRows" in capsys.readouterr().out


def test_the_same_function_counts_apart_on_each_page(book, execute, progress):
    execute(answered(EX1, only=["computeCost", "normalEqn"]))
    assert statuses(progress(), EX1)["normalEqn"] == "passed"
    assert statuses(progress(), "exercises/03_linear_regression")["computeCost"] == "untouched"


def store(book, text):
    path = storePath(book, DATA)
    path.parent.mkdir(parents=True)
    path.write_text(text, "utf-8")
    return path


def test_version_1_opens_and_keeps_tasks_that_the_book_has_dropped(book, execute, progress):
    record = {"format": "mlcourse-progress", "version": 1}
    path = store(book, json.dumps(record | {"tasks": {"positiveRows": "passed", "gone": "tried"}}))
    execute(answered(DATA, only=["positiveShare"]))
    assert progress()["passed"] == 2 and "gone" in path.read_text("utf-8")


@pytest.mark.parametrize("text", ["", '{"format": "mlc', "[]", '{"format": 1, "tasks": {"a": 2}}'])
def test_a_damaged_record_is_reported_and_then_set_aside(book, execute, progress, text):
    path = store(book, text)
    assert "is damaged" in progress()["notes"][0]
    execute(answered(DATA))
    assert progress()["passed"] == 3
    assert [copy.read_text("utf-8") for copy in path.parent.glob("*.damaged")] == [text]


def test_a_newer_record_is_left_alone(book, execute):
    path = store(book, text := '{"format": "mlcourse-progress", "version": 2}')
    with pytest.warns(UserWarning, match="not saved.*newer"):
        assert "3 of 3 passed" in execute(answered(DATA))
    assert path.read_text("utf-8") == text


def test_outside_a_book_nothing_is_written(execute, tmp_path, capsys):
    assert "3 of 3 passed" in execute(answered(DATA))
    assert list(tmp_path.iterdir()) == []
    assert main(["progress"]) == 1 and "There is no book" in capsys.readouterr().err


def test_the_name_of_a_course_file_explains_how_to_use_it():
    with pytest.raises(ValueError, match=r'food_trucks.*same folder.*"ex1data1.txt"'):
        ml.dataset("ex1data1.txt")


def test_checking_the_packages_function_erases_no_pass(tmp_path, monkeypatch):
    page = "exercises/06_logistic_regression"
    updateFolder(tmp_path, "en")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(worksheet.checking, "listeners", [])
    worksheet.Worksheet(page, {})
    ml.check(lambda z: 1 / (1 + np.exp(-z)), "sigmoid", strict=True)
    ml.check(ml.sigmoid, strict=True)
    assert json.loads(storePath(tmp_path, page).read_text())["tasks"] == {"sigmoid": "passed"}
