import re
import sys

import pytest

from mlcourse.book import worksheet
from mlcourse.grader import checking, report


@pytest.fixture
def execute(plt, tmp_path, monkeypatch, capsys):
    """Run a notebook's code from another folder, with nbdev out of reach; return what it prints."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "nbdev", None)
    monkeypatch.setattr(report, "chosen", [])
    monkeypatch.setattr(checking, "listeners", [])
    monkeypatch.setattr(worksheet, "unsaved", {})

    def execute(notebook, names=None):
        names = {} if names is None else names
        capsys.readouterr()
        for cell in notebook.cells:
            if cell.cell_type == "code":
                # As Jupyter does, show the value of a last line that is a report.
                exec(
                    re.sub(
                        r"(?m)^((ml.check|ml.score|showProgress)\w*\(.*)\Z",
                        r"print(\1)",
                        cell.source,
                    ),
                    names,
                )
                plt.close("all")
        return capsys.readouterr().out

    return execute
