"""The grader's reports, its messages, and the exercise notebooks."""

import io
import json
import re
import string
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

import mlcourse as ml
from mlcourse.book.browser import markAnswer
from mlcourse.core.languages import SOURCE, languages, words
from mlcourse.grader.catalogue import byName, catalogue
from mlcourse.grader.diagnosis import ERRORS
from mlcourse.grader.exercise import forms
from mlcourse.grader.matching import same
from mlcourse.grader.probes import changed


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
    assert ml.check(0.5).notes[0].key == "notFunction"
    assert "costFunction" in str(ml.check(lambda z: z))
    assert ml.check(lambda z: z).status == "unchecked"
    assert ml.check(lambda z: print(z) or sys.exit(), "sigmoid").problems[0].key == "raised"
    assert capsys.readouterr().out == ""


def test_a_linear_cost_may_be_called_costfunction():
    def costFunction(X, y, theta):
        return np.mean((X @ theta - y) ** 2) / 2

    assert ml.check(costFunction).name == "computeCost"
    assert not ml.check(costFunction, "costFunction").passed


@pytest.mark.parametrize("name", [name for name in catalogue() if name in ml.__all__])
@pytest.mark.usefixtures("plt")
def test_the_packages_function_agrees_with_the_graders_own_formula(name):
    # test_layout.py keeps the grader from importing any chapter.
    assert ml.check(getattr(ml, name)).passed
    assert ml.check(getattr(ml, name), strict=True).problemKeys() == ["borrowed"]


def test_two_exercises_cannot_share_a_name():
    first = catalogue()["sigmoid"]
    with pytest.raises(ValueError, match="Two exercises are called sigmoid"):
        byName([first, replace(first)])


def test_the_engine_knows_no_role_by_name(root):
    for path in (root / "mlcourse" / "grader").glob("*.py"):
        assert not re.findall(
            r"\"(theta|lam|b|grad|X|y)\"|\.(theta|lam)\b", path.read_text("utf-8")
        )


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
    code = "".join(path.read_text("utf-8") for path in (root / "mlcourse").rglob("*.py"))
    used = set(re.findall(r'(?:Finding|[lL]ayout|other)\(\s*"(\w+)"', code)) | set(ERRORS)
    for exercise in [x for item in catalogue().values() for x in (item, item.task)]:
        assert set(exercise.outputs) <= set(source["labels"])
        assert exercise.strict or exercise.name in source["exercises"]
        used |= {key for mistakes in exercise.outputs.values() for key in mistakes}
        used |= {*exercise.stress, *exercise.errors, *exercise.clues}
        used |= {layout.note for layout in exercise.conventions.all_layouts}
        used |= {key for key, _ in exercise.readings if key}
    used = {key for keys in used for key in keys.split()}
    assert used <= set(source["messages"])
    assert [key for key in set(source["messages"]) - used if f'"{key}"' not in code] == []


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", catalogue())
def test_the_probes_tell_every_mistake_from_the_right_answer(name):
    for exercise in (catalogue()[name], catalogue()[name].task):
        probes = [changed(probe, roles=set()) for probe in exercise.probes()]
        answers = [exercise.reference(p) for p in probes]
        for k, (output, mistakes) in enumerate(exercise.outputs.items()):
            rights = [answer[k] if len(exercise.outputs) > 1 else answer for answer in answers]
            for key, mistake in mistakes.items():
                for form in forms(mistake):
                    values = [form(p) for p in probes]
                    assert isinstance(values[0], np.ma.MaskedArray) or not all(
                        same(exercise, output, np.asarray(value, float), right)
                        for value, right in zip(values, rights, strict=True)
                    ), key


def test_the_grader_needs_only_numpy():
    code = """import sys
sys.modules.update(dict.fromkeys(["scipy", "pandas", "matplotlib", "nbformat", "threadpoolctl"]))
from mlcourse.grader.catalogue import catalogue
from mlcourse import check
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


def test_a_name_that_is_no_exercise_is_not_ignored():
    assert ml.check(ml.sigmoid, "homework3").status == "unchecked"
    assert not ml.check(ml.sigmoid, "costFuncton").passed
    with pytest.raises(ValueError, match="name must be"):
        ml.check(ml.sigmoid, True)


def test_a_check_draws_nothing_on_the_learners_figure(plt):
    def computeCost(X, y, theta):
        plt.plot(X @ theta)
        return np.mean((X @ theta - y) ** 2) / 2

    ax = plt.gca()
    assert ml.check(computeCost).passed
    assert not ax.lines and plt.gca() is ax


def test_on_the_site_a_comment_calls_nothing():
    code = "def predict(theta, X):  # no sigmoid needed\n    return (X @ theta >= 0) * 1"
    request = {"lang": "en", "prelude": "", "task": "predict", "name": "predict", "code": code}
    answers = {"sigmoid": "def sigmoid(z):\n    return 1 / (1 +"}
    assert json.loads(markAnswer(json.dumps(request | {"answers": answers})))["status"] == "passed"
