import sys

import pytest

from mlcourse.grader import report


@pytest.fixture
def execute(plt, tmp_path, monkeypatch, capsys):
    """Run a notebook's code from another folder, with nbdev out of reach; return what it prints."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "nbdev", None)
    monkeypatch.setattr(report, "chosen", [])

    def execute(notebook, names=None):
        names = {} if names is None else names
        capsys.readouterr()
        for cell in notebook.cells:
            if cell.cell_type == "code":
                code = cell.source
                exec(f"print({code}\n)" if code.startswith("ml.") else code, names)
                plt.close("all")
        return capsys.readouterr().out

    return execute
