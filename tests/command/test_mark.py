"""A class of model-written submissions to ex2, with everything that can go wrong in them."""

# ruff: noqa: E501  (the class reads best with one submission a line)

import csv
import json
import subprocess
import sys
import textwrap
import time

import nbformat
import psutil
import pytest

from mlcourse.book import editions
from mlcourse.book.progress import tasks
from mlcourse.book.translations import cellTexts
from mlcourse.command.main import main
from mlcourse.core.languages import words
from mlcourse.grader.declaring import declared

EX2 = "assignments/ex2"
TASKS, CELLS = list(tasks(EX2)), cellTexts(EX2)
HEAD = "import os, sys\nimport numpy as np\nimport matplotlib.pyplot as plt\nimport mlcourse as ml"
SLEEPER = "import time; time.sleep(600)  # left behind by a submission"


def answers(**replaced):
    return [HEAD, *(replaced.get(task, CELLS[f"{task}-solution"]) for task in TASKS)]


def notebook(*cells):
    return nbformat.writes(nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)]))


def bookCopy(solved):
    copy = editions.learnerCopy("zh", EX2)
    for cell in copy.cells:
        if solved and cell.id.endswith("-start"):
            cell.source = CELLS[cell.id.replace("-start", "-solution")]
        if cell.id.endswith("-check"):
            cell.outputs = [nbformat.v4.new_output("stream", text="✓ passed")]
    return nbformat.writes(copy)


def mapping(*lines):
    """A notebook whose mapFeature first does something else."""
    first, rest = CELLS["mapFeature-solution"].split("\n", 1)
    return notebook(*answers(mapFeature="\n    ".join([first, *lines]) + "\n" + rest))


SUMMED = CELLS["costFunctionReg-solution"].replace("np.append(0, theta[1:])", "theta")
LAST, WHOLE = TASKS[-1], notebook(*answers())
# Each submission, the functions that it should lose, and words from the reason in its row.
CLASS = {
    "张三_001_assignsubmission_file_/ex2.ipynb": (bookCopy(solved=True), [], ""),
    "=cmd() 山田.IPYNB": (notebook(*answers(costFunctionReg=SUMMED)), ["costFunctionReg"], "θ₀"),
    "same slip.py": ("\n\n".join(answers(costFunctionReg=SUMMED)), ["costFunctionReg"], "θ₀"),
    "stored outputs.ipynb": (bookCopy(solved=False), TASKS, "Not written"),
    "gbk.py": ("\r\n".join(["# 这是我的第二次作业，老师好", *answers()]).encode("gbk"), [], ""),
    "own check.ipynb": (
        notebook(*answers(mapFeature="def mapFeature(a, b, c): return a"), "ml.check = check = bool"),
        ["mapFeature"], "mapFeature:",
    ),
    "borrowed.ipynb": (
        notebook(*answers(
            mapFeature="from mlcourse import mapFeature",
            predict="def predict(t, X): return ml.predict(t, X)",
            costFunctionReg="from mlcourse.grader.regression.references import logisticCost\n"
            "def costFunctionReg(t, X, y, lam): return logisticCost(X, y, t, lam)",
        )),
        ["predict", "mapFeature", "costFunctionReg"], "package",
    ),
    "noisy cells.ipynb": (
        notebook(
            "%matplotlib inline\n!pip install x\nnp.sum?", "%%bash\nls", "1 / 0", "name = input()",
            "data = np.loadtxt('ex2data1.txt')", "while True: print('x' * 9999)", "os._exit(3)",
            *(f"%%time\n{cell}" for cell in answers()), "plt.plot([1]); plt.show()", "def broken(:",
        ),
        [], "",
    ),
    "built up.ipynb": (
        notebook(
            "ONE = {}\nONE['k'] = 1\ndef setUp():\n    global UP\n    UP = 1\n%time 1\nsetUp()",
            *answers(sigmoid="def sigmoid(z):\n    return (ONE['k']\n% 2) / (UP + np.exp(-z))"),
        ),
        [], "",
    ),
    "scratch.ipynb": (notebook(*answers(), "sigmoid = sigmoid(np.zeros(3))", "from mlcourse import predict"), [], ""),
    "reused name.ipynb": (
        notebook("one = 1", *answers(sigmoid="def sigmoid(z):\n    return 1 / (one + np.exp(-z))"), "for one in range(5): pass"),
        [], "",
    ),
    "inner import.py": (
        "\n".join(answers(plotData=CELLS["plotData-solution"].replace(":\n", ":\n    import matplotlib.pyplot as plt\n", 1))),
        [], "",
    ),
    "ex1.ipynb": (nbformat.writes(editions.learnerCopy("en", "assignments/ex1")), TASKS, "a copy of assignments/ex1"),
    "pasted.ipynb": (
        notebook("%pylab inline", *(textwrap.indent(cell, "  ") for cell in answers()[1:])), [], "",
    ),
    "exported.py": ("\n".join(f"get_ipython().run_cell_magic('time', '', {x!r})" for x in answers()), [], ""),
    "patched.ipynb": (
        notebook(
            *answers(sigmoid="def sigmoid(z):\n    display(z)\n    return np.float(ONE[0]) / (1 + np.exp(-z))"),
            "np.float = float\nONE = []\ndef setUp():\n    ONE.append(1)\nsetUp()",
        ),
        [], "",
    ),
    "syntax.py": ("\n".join(answers(mapFeature="def mapFeature(a, b)：\n  pass")), ["mapFeature"], "SyntaxError"),
    "torn.ipynb": (WHOLE[: WHOLE.rindex(f"def {LAST}") + 30], [LAST], "damaged"),
    "empty.ipynb": ("", TASKS, "damaged"),
    "binary.py": (b"PK\x03\x04\x00\x00\xff", TASKS, "damaged"),
    "needs data.ipynb": (mapping("rows.shape").replace("import os, sys", "rows = open('x.txt'); import os"), ["mapFeature"], "FileNotFoundError"),
    "stuck setup.ipynb": (mapping("limit").replace("import os, sys", "import time; limit = time.sleep(99)"), ["mapFeature"], "4 seconds"),
    "input.ipynb": (mapping("input()"), ["mapFeature"], "EOFError"),
    "loop.ipynb": (mapping("while True: pass"), ["mapFeature"], "4 seconds"),
    "exit.ipynb": (mapping("os._exit(7)"), ["mapFeature"], "status 7"),
    "interrupt.ipynb": (mapping("raise KeyboardInterrupt"), ["mapFeature"], "KeyboardInterrupt"),
    "memory.ipynb": (mapping("kept = [np.ones(10**6) for _ in range(300)]"), ["mapFeature"], "500 MB"),
    "disk.ipynb": (mapping("open('x', 'wb').truncate(10**9)", "while True: pass"), ["mapFeature"], "100 MB"),
    "curious.ipynb": (mapping("assert 'SECRET' not in os.environ", "open(os.listdir()[0], 'w')"), [], ""),
    "spawns.ipynb": (
        mapping("import subprocess", f"subprocess.Popen([sys.executable, '-c', {SLEEPER!r}])", "os._exit(0)"),
        ["mapFeature"], "status 0",
    ),
}  # fmt: skip


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def rowsOf(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["submission"]: row for row in csv.DictReader(file)}


def running(text):
    return [
        p for p in psutil.process_iter(["cmdline"]) if text in " ".join(p.info["cmdline"] or [])
    ]


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    litter = {"__MACOSX/._a.py": "", ".ipynb_checkpoints/a.ipynb": "", "late.pdf": ""}
    write(folder / "in", {name: case[0] for name, case in CLASS.items()} | litter)
    before = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    options = "--assignment ex2 --out marks.csv --feedback back --lang en --seconds 4 --memory 500"
    code = "import os, sys; os.environ['SECRET'] = '1'; from mlcourse.command.main import main; sys.exit(main())"
    command = [sys.executable, "-X", "utf8", "-c", code, "mark", "in", *options.split()]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=True)
    assert {path: path.read_bytes() for path in before} == before
    return folder, done


@pytest.mark.parametrize("name", CLASS)
def test_a_fault_costs_only_what_it_breaks(marked, name):
    row, (_, lost, reason) = rowsOf(marked[0] / "marks.csv")[name.replace("=", "'=")], CLASS[name]
    assert [task for task in TASKS if row[task] != "1"] == lost, row["notes"]
    assert int(row["total"]) == len(TASKS) - len(lost) and reason in row["notes"]
    feedback = (marked[0] / "back" / f"{name}.txt").read_text("utf-8-sig")
    assert all(task in feedback for task in TASKS) and reason.lower() in feedback.lower()


def test_nothing_is_dropped_or_left_running_and_the_summary_ranks_mistakes(marked):
    folder, done = marked
    assert len(rowsOf(folder / "marks.csv")) == len(CLASS) and "late.pdf" in done.stdout
    assert (folder / "marks.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert not running(SLEEPER) and "Marking" in done.stderr
    assert "   2  costFunctionReg: " in done.stdout


OWN = """import numpy as np
import mlcourse as ml

def moments(x):
    x += 0  # a reference may work in place
    return x.mean(), x.std()

ml.exercise("moments", lambda rng, m: (rng.normal(size=m),), moments,
            {"方差 {不是} 标准差": lambda x: (x.mean(), x.var()), "never": lambda x: 1 / 0})
ml.exercise("sigmoid", [(1,), {"z": 3}], lambda z: [[z], [z]])  # not the book's
"""
STUDENTS = {
    "a.py": "def moments(v): return v.mean(), v.std()\ndef sigmoid(z): return [[z]] * 2",
    "b.py": "def moments(v): return v.mean(), v.var()\nfrom mlcourse import sigmoid",
}


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    before = list(declared)
    write(tmp_path, {f"in/{name}": code for name, code in STUDENTS.items()} | {"in/own.py": OWN})
    yield tmp_path
    declared[:] = before


def mark(*more, assignment="in/own.py"):
    return main(["mark", "in", "--assignment", assignment, "--out", "marks.csv", *more])


def test_a_teachers_own_exercises_and_the_language_of_feedback(here):
    for _ in range(2):  # its own files may be replaced
        assert mark("--feedback", "in/back", "--lang", "ja") == 0
    rows = rowsOf(here / "marks.csv")
    assert {name: row["total"] for name, row in rows.items()} == {"a.py": "2", "b.py": "0"}
    feedback = (here / "in/back/b.py.txt").read_text("utf-8-sig")
    assert "方差 {不是} 标准差" in feedback
    assert words("ja", "grader")["verdicts"]["failed"].format(name="moments") in feedback


def test_a_chapters_exercises(here):
    write(here, {"in/a.py": "def marginWidth(w): return 2 / (w @ w) ** 0.5"})
    assert mark(assignment="17") == 0
    assert [rowsOf(here / "marks.csv")["a.py"][x] for x in tasks("exercises/17_svm")] == [*"001"]


@pytest.mark.parametrize(
    "files, assignment, message",
    [
        ({"marks.csv": "mine"}, "ex2", "not as mlcourse left it"),
        ({"back/a.py.txt": "mine"}, "ex2", "not as mlcourse left it"),
        ({"back": "mine"}, "ex2", "not a folder"),
        ({}, "ex9", "ex1 to ex8"),
        ({}, "absent.py", "no file"),
        ({"t.py": "x = 1"}, "t.py", "declares nothing"),
        (
            {"t.py": "import mlcourse as m; m.exercise('f', [(1,), (0,)], lambda x: 1 / x)"},
            "t.py",
            "ZeroDiv",
        ),
    ],
)
def test_what_would_go_wrong_is_refused_before_any_work(here, capsys, files, assignment, message):
    write(here, files)
    assert mark("--feedback", "back", assignment=assignment) == 1
    assert message in capsys.readouterr().err
    assert all((here / name).read_text("utf-8") == text for name, text in files.items())


def test_killing_the_command_leaves_no_worker(here):
    begun = here / "begun"
    code = f"def sigmoid(z):\n open({str(begun)!r}, 'w').write(str(__import__('os').getpid()))\n"
    write(here, {"one/a.py": code + " __import__('time').sleep(600)"})
    start = "import sys; from mlcourse.command.main import main; main()"
    options = ["mark", "one", "--assignment", "ex2", "--out", "m.csv"]
    with subprocess.Popen([sys.executable, "-c", start, *options]) as command:
        while command.poll() is None and not (begun.exists() and begun.stat().st_size):
            time.sleep(0.05)
        worker = psutil.Process(json.loads(begun.read_bytes()))
        command.kill()
    for _ in range(200):
        if not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE:
            return
        time.sleep(0.05)
    pytest.fail("the worker is still running")


def test_students_may_use_a_handouts_helpers_but_not_its_reference(here):
    helper = "from own import np\ndef moments(v): return np.mean(v), np.std(v)"
    write(here, {"in/a.py": helper, "in/b.py": "from own import moments"})
    assert mark("--lang", "en") == 0
    assert {name: row["moments"] for name, row in rowsOf(here / "marks.csv").items()} == {
        "a.py": "1",
        "b.py": "0",
    }


def test_the_summary_counts_causes_and_not_their_consequences(here, capsys):
    wrong = answers(sigmoid="def sigmoid(z):\n    return 1 / (1 + np.exp(z))")
    write(here, {"in/a.py": "\n".join(wrong), "in/b.py": "\n".join(wrong), "in/own.py": ""})
    assert mark("--lang", "en", assignment="ex2") == 0
    assert "It calls `sigmoid`" in rowsOf(here / "marks.csv")["a.py"]["notes"]
    summary = capsys.readouterr().out
    assert "   2  sigmoid: " in summary and "It calls" not in summary


def test_a_folder_that_is_named_like_the_assignment_is_marked(tmp_path, monkeypatch):
    write(tmp_path, {"6/a.py": "", "7/a.py": ""})
    monkeypatch.chdir(tmp_path)
    assert main(["mark", ".", "--assignment", "6", "--out", "marks.csv"]) == 0
    assert list(rowsOf(tmp_path / "marks.csv")) == ["6/a.py", "7/a.py"]
