"""The docstrings that help() and the site's API page show."""

import doctest
import inspect
import re

import numpy as np
import pytest

import mlcourse as ml
from mlcourse.book import contents, editions

FUNCTIONS = [name for name in ml.__all__ if inspect.isfunction(getattr(ml, name))]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_the_example_runs(name, plt, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("mlcourse.grader.report.chosen", [])
    monkeypatch.setattr("mlcourse.grader.declaring.declared", declared := [])
    monkeypatch.setattr("mlcourse.grader.catalogue.declared", declared)
    text = inspect.getdoc(getattr(ml, name))
    example = doctest.DocTestParser().get_doctest(text, {"ml": ml, "np": np}, name, None, 0)
    failed, tried = doctest.DocTestRunner().run(example)
    assert tried and not failed and f"ml.{name}(" in text


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_parameter_is_described_in_order(name):
    function = getattr(ml, name)
    section = re.search(r"(?s)Parameters\n-+\n(.*?)\n\n", inspect.getdoc(function))[1]
    assert re.findall(r"(?m)^\**(\w+)", section) == list(inspect.signature(function).parameters)
    assert "numpy._typing" not in str(inspect.signature(function))  # help() stays readable


@pytest.mark.parametrize("page", contents.chapters())
def test_a_lesson_shows_only_the_summary(page):
    assert not [cell.id for cell in editions.learnerCopy("en", page).cells if ">>>" in cell.source]
