"""mlcourse start on an existing folder. version1.tar.xz is what commit 8453f08 wrote."""

import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from mlcourse.book import contents, editions, version1
from mlcourse.book import translations as book
from mlcourse.command.main import main

pytestmark = pytest.mark.filterwarnings("ignore:FigureCanvasAgg is non-interactive")
OLD_PAGES = list(version1.table("stamps.json"))
SOLVED = "def sigmoid(z):\n    return 1 / (1 + np.exp(-z))"


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    folder = tmp_path_factory.mktemp("version1")
    with tarfile.open(Path(__file__).with_name("version1.tar.xz")) as archive:
        archive.extractall(folder, filter="data")
    return folder


@pytest.fixture
def old(released, tmp_path):
    return lambda lang="en", name="book": shutil.copytree(released / lang, tmp_path / name)


@pytest.fixture
def start(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LANGUAGE", "en")

    def start(*args, status=0):
        assert main(["start", *map(str, args), "--no-launch"]) == status
        return "".join(capsys.readouterr())

    return start


def read(path):
    return nbformat.read(path, 4)


def sources(notebook):
    return [cell.source for cell in notebook.cells]


def files(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def edit(path, **changes):
    """Change cells by id, with _ for -: to a text, to None to delete, or to a cell to add below."""
    notebook = read(path)
    for name, change in changes.items():
        at = [cell.id for cell in notebook.cells].index(name.replace("__", "-"))
        if change is None:
            del notebook.cells[at]
        elif isinstance(change, str):
            notebook.cells[at].source = change
        else:
            notebook.cells.insert(at + 1, change)
    nbformat.write(notebook, path)


@pytest.mark.parametrize("lang", ["en", "ja", "zh"])
def test_an_untouched_folder_becomes_a_new_one_in_its_own_language(old, start, lang):
    folder = old(lang)
    (folder / "index.ipynb").unlink()
    ran = read(folder / "02_data.ipynb")  # running a notebook is no edit
    ran.cells[2].execution_count = 7
    ran.cells.append(new_code_cell(""))
    nbformat.write(ran, folder / "02_data.ipynb")
    assert f"({lang}) is in {folder}" in start(folder)
    for page in contents.pages():
        assert sources(read(folder / f"{page}.ipynb")) == sources(editions.learnerCopy(lang, page))
    before = files(folder)
    assert len(before) == len(contents.pages())
    assert "up to date" in start(folder)
    assert files(folder) == before


@pytest.mark.parametrize("page", OLD_PAGES)
def test_a_notebook_edited_throughout_keeps_every_cell_and_runs(old, start, execute, page):
    folder = old()
    path = folder / f"{page}.ipynb"
    notebook = read(path)
    for cell in notebook.cells:
        cell.source += f"\n# my note on {cell.id}"
    notebook.cells.append(new_code_cell("print('my own', np.sqrt(49))"))
    nbformat.write(notebook, path)
    saved = path.read_bytes()
    assert f"{page}.ipynb: " in start(folder)
    upgraded = read(path)
    nbformat.validate(upgraded)
    assert not version1.oldImports(upgraded)
    for cell in notebook.cells:
        if "from mlcourse." in cell.source:
            assert any(cell.source.splitlines()[-1] in text for text in sources(upgraded))
        else:
            assert cell.source in sources(upgraded)
    assert list(files(folder / "backups").values()) == [saved]
    printed = execute(upgraded)
    assert printed.endswith("my own 7.0\n")
    if page in contents.chapters():  # it prints what 0.1.0 printed
        for cell in notebook.cells:
            for output in cell.get("outputs", []):
                for line in output.get("text", "").splitlines():
                    message = line.startswith(("ValueError", "DataWarning", "y is 0 for"))
                    assert line in printed or message
        assert sources(read(path.with_suffix(".new.ipynb"))) == sources(
            editions.learnerCopy("en", page)
        )
    before = files(folder)
    assert "up to date" in start(folder)
    assert files(folder) == before


def test_an_answer_stays_in_place_while_the_text_is_corrected(old, start, execute, monkeypatch):
    folder = old()
    path = folder / "exercises" / "06_logistic_regression.ipynb"
    edit(path, sigmoid__start=new_code_cell(SOLVED), predict__task="My version of the task")
    edit(path, sigmoid__start=None)
    start(folder)
    texts = book.translated("en", "exercises/06_logistic_regression")
    corrections = {"accuracy-task": "A correction", "predict-task": "Another"}
    monkeypatch.setattr(
        editions, "translated", lambda lang, page: book.translated(lang, page) | corrections
    )
    start(folder)
    now = sources(read(path))
    assert now[now.index(texts["sigmoid-task"]) + 1] == SOLVED
    assert now[now.index("Another") + 1] == "My version of the task"
    assert "A correction" in now and texts["accuracy-task"] not in now
    assert "✓ sigmoid" in execute(read(path))


@pytest.fixture
def after_update(start, tmp_path, monkeypatch):
    """The cells of a page that was rearranged, before and after the book has corrected its text."""

    def after_update(rearrange):
        start("book")
        path = tmp_path / "book" / "exercises" / "06_logistic_regression.ipynb"
        notebook = read(path)
        rearrange(notebook.cells, {cell.id: cell for cell in notebook.cells})
        nbformat.write(notebook, path)
        news = {"accuracy-task": "A correction"}
        monkeypatch.setattr(editions, "translated", lambda *key: book.translated(*key) | news)
        start("book")
        assert "A correction" in sources(read(path))
        return [[cell.id for cell in x.cells] for x in (notebook, read(path))]

    return after_update


def test_an_answer_that_was_moved_stays_below_what_it_needs(after_update):
    def rearrange(cells, by_id):
        moved = [by_id["sigmoid-start"], by_id["sigmoid-check"]]
        moved[0].source = SOLVED.replace("1 +", "ONE +")
        cells[:] = [
            *(cell for cell in cells if cell not in moved),
            new_code_cell("ONE = 1"),
            *moved,
        ]

    before, after = after_update(rearrange)
    assert after == before


def test_an_answer_that_was_moved_up_leaves_the_text_beside_its_code(after_update):
    def rearrange(cells, by_id):
        by_id["predict-start"].source = "def predict(theta, X):\n    return X @ theta >= 0"
        cells.remove(by_id["predict-start"])
        cells.insert(3, by_id["predict-start"])

    before, after = after_update(rearrange)
    assert after == before


def test_a_spare_copy_of_a_template_stays_above_the_answer(after_update):
    def rearrange(cells, by_id):
        cells.insert(2, new_code_cell(by_id["sigmoid-start"].source))
        by_id["sigmoid-start"].source = SOLVED

    before, after = after_update(rearrange)
    assert after == before


def test_a_folder_that_may_not_be_entered_is_no_book(start, tmp_path, monkeypatch):
    start("book")
    (tmp_path / "lost+found").mkdir()
    stat = os.stat

    def guarded(path, **options):  # as for anyone but root
        if "lost+found" in Path(path).parent.parts:
            raise PermissionError(13, "Permission denied")
        return stat(path, **options)

    monkeypatch.setattr(os, "stat", guarded)
    assert str(tmp_path / "book") in start()


def test_a_chapter_with_only_notes_gets_the_new_text(old, start):
    path = old() / "03_linear_regression.ipynb"
    edit(path, hypothesis__text=new_markdown_cell("Remember this"))
    start(path.parent)
    now = sources(read(path))
    now.remove("Remember this")
    assert now == sources(editions.learnerCopy("en", "03_linear_regression"))


def test_an_editor_that_drops_ids_loses_nothing(old, start):
    path = old() / "exercises" / "06_logistic_regression.ipynb"
    edit(path, sigmoid__start=SOLVED)
    notebook = read(path)
    notebook.nbformat_minor = 4
    for cell in notebook.cells:
        del cell["id"]
    nbformat.write(notebook, path)
    start(path.parents[1])
    nbformat.validate(read(path))
    assert [text for text in sources(read(path)) if "def sigmoid" in text] == [SOLVED]


def test_a_learners_own_notebook_is_migrated_too(old, start, execute):
    code = """from mlcourse.figures import (  # for pictures
    panels,
    BLUE as blue,
)
from mlcourse.arrays import matrix as table; from_here = 1
from mlcourse.estimators import LinearRegression
if True:
    from mlcourse.training import Training  # fast
print(table([1, 2]).shape, blue, Training([1, 2], [3, 5], False).fit(0).theta.round())"""
    path = old() / "Untitled.ipynb"
    cells = [new_code_cell(code), new_code_cell("def unused():\n from mlcourse.cells import key")]
    nbformat.write(new_notebook(cells=cells), path)
    assert "check by hand what it imports from mlcourse.cells" in start(path.parent)
    assert execute(read(path)) == "(2, 1) #0072B2 [1. 2.]\n"


@pytest.mark.parametrize(
    "text",
    [
        "",
        "mine",
        "[]",
        '{"cells": 3}',
        '{"cells": [{}], "nbformat": 4, "metadata": {}}',
        '{"cells": [{"cell_type": "code", "sou',
        nbformat.writes(new_notebook(cells=[new_code_cell("1 + 1")])),
        nbformat.writes(new_notebook(metadata={"mlcourse": {"format": 99, "lang": "en"}})),
    ],
)
def test_what_is_not_understood_is_left_alone(old, start, text):
    path = old() / "02_data.ipynb"
    path.write_text(text, "utf-8")
    assert "02_data.ipynb: left alone" in start(path.parent)
    assert path.read_text("utf-8") == text


@pytest.mark.parametrize("stop_at", range(1, 8))
def test_an_interruption_loses_nothing(old, start, monkeypatch, stop_at):
    folder, whole = old(), old(name="whole")
    for place in (folder, whole):
        edit(place / "01_matrices.ipynb", shape="X = np.eye(3, 2)")
    start(whole)
    before, writes, fsync = files(folder), iter(range(1, 999)), os.fsync

    def interrupted(file):
        if next(writes) == stop_at:
            raise KeyboardInterrupt
        fsync(file)

    monkeypatch.setattr(os, "fsync", interrupted)
    start(folder, status=130)
    assert all(text in (before.get(p), files(whole)[p]) for p, text in files(folder).items())
    start(folder)
    assert files(folder) == files(whole)


def test_yesterdays_book_is_found(old, start, tmp_path, monkeypatch):
    folder = old("ja", "mlcourse-ja")
    for place in (tmp_path, folder, folder / "exercises"):
        monkeypatch.chdir(place)
        assert f"(ja) is in {folder}\n" in start()
    assert "--lang zh cannot apply" in start("--lang", "zh")
    assert list(tmp_path.rglob("index.ipynb")) == [folder / "index.ipynb"]
    monkeypatch.chdir(tmp_path)
    assert f"(zh) is in {tmp_path / 'mlcourse-zh'}" in start("--lang", "zh")
    assert "several books here: mlcourse-ja (ja), mlcourse-zh (zh)" in start(status=1)
    assert f"is in {folder}\n" in start("--lang", "ja")


def test_the_books_source_is_never_taken_for_a_copy(start, tmp_path):
    source = shutil.copytree(book.BOOK, tmp_path / "nbs")
    before = files(source)
    assert "mlcourse-en" in start()
    assert "source" in start(source, status=1)
    assert files(source) == before


def test_a_learners_random_py_does_not_stop_jupyter(tmp_path):
    pytest.importorskip("jupyterlab")
    folder = tmp_path / "book"
    folder.mkdir()
    (folder / "random.py").write_text("raise SystemExit('shadowed')", "utf-8")
    command = [Path(sys.executable).with_name("mlcourse"), "start", folder]
    env = os.environ | {"BROWSER": "true", "JUPYTER_RUNTIME_DIR": str(tmp_path)}
    with subprocess.Popen(command, env=env, stderr=subprocess.PIPE, text=True) as server:
        started = any("is running at" in line for line in server.stderr)
        server.terminate()
    assert started
