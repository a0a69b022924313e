"""Write an edition's notebooks to a folder and open JupyterLab on its first page."""

import importlib.util
import os
import subprocess
import sys
from pathlib import Path

from mlcourse.book.editions import writeEdition
from mlcourse.core.notices import listed


def start(folder: Path | None, lang: str, launch: bool) -> int:
    """Run the command; return its exit status."""
    folder = (folder or Path(f"mlcourse-{lang}")).expanduser()
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder for the notebooks.")
    written, kept = writeEdition(lang, folder)
    print(f"Wrote {len(written)} notebooks ({lang}) to {folder}.")
    if kept:
        names = listed([path.relative_to(folder).as_posix() for path in kept], most=len(kept))
        print(f"Kept {len(kept)} that were already there, unchanged: {names}.")
    if not launch:
        return 0
    if not importlib.util.find_spec("jupyterlab"):
        raise ValueError(
            'JupyterLab is not installed. In the mlcourse repository, run: pip install ".[lab]"'
        )
    # Unlike a file argument, the default URL also shapes the address that Jupyter prints.
    command = [sys.executable, "-m", "jupyterlab", "--LabApp.default_url=/lab/tree/index.ipynb"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--allow-root")
    print("Starting JupyterLab. If no browser opens, use the address below.", flush=True)
    os.chdir(folder)
    if os.name == "posix":  # let Jupyter itself receive Ctrl-C
        os.execv(sys.executable, command)
    return subprocess.call(command)
