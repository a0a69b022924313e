import pytest

from mlcourse.grader import checking, report


@pytest.fixture(autouse=True)
def english(monkeypatch):
    monkeypatch.setattr(report, "chosen", ["en"])
    monkeypatch.setattr(checking, "listeners", [])
