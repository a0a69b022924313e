"""mlcourse mark on classes of two sizes."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import nbformat

from mlcourse.book import editions
from mlcourse.book.translations import cellTexts

from .timing import Result

EX2 = "assignments/ex2"


def run() -> Iterator[Result]:
    """One run of each."""
    notebook = editions.learnerCopy("en", EX2)
    for cell in notebook.cells:
        if cell.id.endswith("-start"):
            cell.source = cellTexts(EX2)[cell.id.replace("-start", "-solution")]
    right = nbformat.writes(notebook)
    forms = [right, right, right.replace("np.mean(", "np.sum(")]
    for size in (60, 600):
        with tempfile.TemporaryDirectory() as folder:
            for k in range(size):
                Path(folder, f"{k}.ipynb").write_text(forms[k % 3], "utf-8")
            command = [
                Path(sys.executable).with_name("mlcourse"),
                "mark",
                ".",
                "--assignment",
                "ex2",
            ]
            start = time.perf_counter()
            subprocess.run(
                [*map(str, command), "--out", "marks.csv"],
                cwd=folder,
                check=True,
                capture_output=True,
            )
            yield Result(
                case=f"{size} notebooks",
                ours=time.perf_counter() - start,
                rival="the goal",
                theirs=size,
            )
