"""Where the build's files are, and how it runs other programs."""

import shutil
import subprocess
import sys
from pathlib import Path

PARTS = Path(__file__).resolve().parent
ROOT = PARTS.parents[1]


def run(command: list[str], folder: Path, given: str | None = None) -> str:
    """A program's output. If it fails, show that and stop."""
    program = shutil.which(command[0]) or command[0]
    done = subprocess.run(
        [program, *command[1:]], cwd=folder, input=given, capture_output=True, encoding="utf-8"
    )
    if done.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{done.stdout}{done.stderr}")
    return done.stdout
