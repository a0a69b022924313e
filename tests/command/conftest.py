import json
from functools import partial
from pathlib import Path

import pytest

from mlcourse.command.main import main

HOUSES = "编号,面积,城区,价格\n1,50,东,120\n2,80,西,230\n3,65,东,150\n4,100,西,270\n5,90,东,200\n"


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("h.csv").write_text(HOUSES, "gbk")

    def command(*args, status=0):
        try:
            assert main(list(map(str, args))) == status
        except SystemExit as stop:
            assert stop.code == status
        out, err = capsys.readouterr()
        assert (err.count("\n"), bool(out)) == ((1, False) if status else (0, True))
        return json.loads(out) if "--json" in args else out or err

    return command


@pytest.fixture
def fit(command):
    return partial(command, "fit")
