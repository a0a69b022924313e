"""The grader's reports, its messages, and the exercise notebooks."""

import io
import re
import string
import subprocess
import sys

import numpy as np
import pytest

import mlcourse as ml
from mlcourse.book import translations as book
from mlcourse.core.languages import SOURCE, languages, words
from mlcourse.grader import report as reports
from mlcourse.grader.exercise import forms
from mlcourse.grader.grading import catalogue

EXERCISES = [page for page in book.pages() if page.startswith("exercises/")]


@pytest.fixture(autouse=True)
def english(monkeypatch):
    monkeypatch.setattr(reports, "chosen", ["en"])


def costFunctionReg(theta, X, y, lam):
    J, grad = ml.costFunctionReg(theta, X, y, lam)
    return J + lam / (2 * len(y)) * theta[0] ** 2, grad


def test_the_report_teaches_in_each_language():
    assert "Your gradient is right, but your cost also penalises θ₀" in str(
        ml.check(costFunctionReg)
    )
    for lang, word in [("zh", "正则项"), ("ja", "正則化")]:
        ml.useLanguage(lang)
        assert word in str(ml.check(costFunctionReg))
    with pytest.raises(ValueError, match="en, ja, zh"):
        ml.useLanguage("../zh")


def test_an_unknown_mistake_shows_the_smallest_input_every_time():
    texts = {str(ml.check(lambda z: np.exp(z) / 7, "sigmoid")) for _ in range(2)}
    assert len(texts) == 1
    assert re.search(r"z = 2\..*0\.880797.*1\.055579", texts.pop(), re.DOTALL)


def test_the_learners_text_stays_text():
    def sigmoid(z):
        raise RuntimeError("<img src=x onerror=alert(1)> {name} \x1b[2J")

    report = ml.check(sigmoid)
    assert "<img" not in report._repr_html_()
    assert "&lt;img src=x onerror=alert(1)&gt; {name}" in report._repr_html_()
    assert "\x1b" not in str(report)
    assert "<b>" not in ml.check(sigmoid, "<b>")._repr_html_()


def template(X, y, theta):
    m = y.size  # noqa: F841
    J = 0
    return J


@pytest.mark.parametrize("fun", [template, lambda X, y, theta: None, lambda X, y, theta: ...])
def test_an_untouched_template_is_not_written_yet(fun):
    report = ml.check(fun, "computeCost")
    assert not report.passed
    assert "not written yet" in str(report)


@pytest.mark.parametrize(
    "result",
    [{}, [], (), "x", object(), [1, [2]], (None, None), 1j, np.nan, np.zeros((2, 0)), (1, 2, 3, 4)],
)
def test_no_result_breaks_the_grader(result):
    for name in ["costFunctionReg", "gradientDescent", "mapFeature", "featureNormalize", "predict"]:
        report = ml.check(lambda *args: result, name)
        assert not report.passed
        assert name in str(report) and name in report._repr_html_()


def test_odd_calls(capsys):
    assert ml.check(0.5).problems[0].key == "notFunction"
    assert "costFunctionReg" in str(ml.check(lambda z: z))
    assert ml.check(lambda z: print(z) or sys.exit(), "sigmoid").problems[0].key == "raised"
    assert capsys.readouterr().out == ""


def test_a_linear_cost_may_be_called_costfunction():
    def costFunction(X, y, theta):
        return np.mean((X @ theta - y) ** 2) / 2

    assert ml.check(costFunction).name == "computeCost"
    assert not ml.check(costFunction, "costFunction").passed


@pytest.mark.parametrize("name", [name for name in catalogue() if name in ml.__all__])
def test_the_packages_function_agrees_with_the_graders_own_formula(name):
    # test_layout.py keeps the grader from importing any chapter.
    assert ml.check(getattr(ml, name)).passed


def test_every_message_exists_in_every_language(root):
    def fields(table):
        parse = string.Formatter().parse
        return {
            (section, key): {field for _, field, _, _ in parse(text) if field}
            for section in table
            for key, text in table[section].items()
        }

    source = words(SOURCE, "grader")
    for lang in languages():
        assert fields(words(lang, "grader")) == fields(source)
    engine = "".join(
        (root / "mlcourse" / "grader" / f"{name}.py").read_text("utf-8")
        for name in ("calling", "diagnosis", "grading")
    )
    used = set(re.findall(r'(?:Finding|Layout)\(\s*"(\w+)"', engine))
    for exercise in catalogue().values():
        assert set(exercise.outputs) <= set(source["labels"])
        used |= {key for mistakes in exercise.outputs.values() for key in mistakes}
        used |= {*exercise.stress, *exercise.errors, *(key for key, _ in exercise.readings if key)}
    assert used <= set(source["messages"])
    assert all(f'"{key}"' in engine for key in set(source["messages"]) - used)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("exercise", catalogue().values(), ids=catalogue())
def test_the_probes_tell_every_mistake_from_the_answer_and_from_the_others(exercise):
    probes = exercise.probes()
    for k, mistakes in enumerate(exercise.outputs.values()):
        answers = [exercise.reference(p) for p in probes]
        seen = [("right", [a[k] if len(exercise.outputs) > 1 else a for a in answers])]
        for key, mistake in mistakes.items():
            for form in forms(mistake):
                values = [form(p) for p in probes]
                for other, theirs in seen:
                    assert other == key or not all(
                        np.shape(a) == np.shape(b) and np.allclose(a, b, 1e-3 * (other == "right"))
                        for a, b in zip(values, theirs, strict=True)
                    ), (key, other)
                seen.append((key, values))


@pytest.mark.parametrize("page", EXERCISES)
def test_solutions_pass_and_starters_do_not(page):
    names, solved = {}, 0
    for cell in book.source(page)["cells"]:
        name, _, kind = cell["id"].partition("-")
        if name == "setup" or kind in ("start", "solution"):
            exec(cell["source"], names)
        if kind == "start":
            blank = "NotImplementedError" in cell["source"]
            report = ml.check(names[name], name)
            assert report.status == ("blank" if blank else "failed")
            assert blank or report.problems[0].key not in ("differs", "raised", "signature")
            assert "<details>" in book.prose(page)[f"{name}-task"]
        if kind == "solution":
            assert ml.check(names[name], name).passed
            solved += 1
    assert 3 <= solved <= 5


def test_the_grader_needs_only_numpy():
    code = """import sys
sys.modules.update(dict.fromkeys(["scipy", "pandas", "matplotlib", "nbformat", "threadpoolctl"]))
from mlcourse.grader.grading import catalogue, check
print(sum(check(lambda *args: 1, name).passed for name in catalogue()))"""
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"0"


@pytest.mark.parametrize("encoding", ["cp936", "cp932", "cp1252", "ascii"])
@pytest.mark.parametrize("lang", languages())
def test_a_report_prints_on_any_console(monkeypatch, encoding, lang):
    ml.useLanguage(lang)
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding))
    print(ml.check(costFunctionReg), ml.scoreboard(ml.sigmoid, costFunctionReg), flush=True)
    printed = sys.stdout.buffer.getvalue().decode(encoding)
    assert "OK sigmoid" in printed and "X costFunctionReg" in printed
    assert ("正则项" in printed) == ((encoding, lang) == ("cp936", "zh"))
    assert "\\u" not in printed
