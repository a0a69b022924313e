"""mlcourse start: write or update the learner's notebooks, and open JupyterLab on the first."""

import argparse
import importlib.util
import os
import subprocess
import sys
from pathlib import Path

from mlcourse.book.finding import findBook, folderLanguage
from mlcourse.book.folder import updateFolder
from mlcourse.core.languages import languages, systemLanguage
from mlcourse.core.notices import listed
from mlcourse.core.text import printable


def addOptions(parser: argparse.ArgumentParser) -> None:
    """Declare the verb's arguments."""
    add = parser.add_argument
    add("folder", nargs="?", type=Path, metavar="DIR", help="default: your book, or mlcourse-LANG")
    add("--lang", type=str.lower, choices=languages(), help="of a new book; default: the system's")
    add("--no-launch", action="store_true", help="only write the notebooks")


def launch(folder: Path) -> int:
    """Run JupyterLab in the folder."""
    if not importlib.util.find_spec("jupyterlab"):
        raise ValueError(
            'JupyterLab is not installed. In the mlcourse repository, run: pip install ".[lab]"'
        )
    # -P keeps a learner's random.py from being imported in place of Python's own.
    command = [sys.executable, "-P", "-m", "jupyterlab"]
    # Unlike a file argument, the default URL also shapes the address that Jupyter prints.
    command.append("--LabApp.default_url=/lab/tree/index.ipynb")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--allow-root")
    print("Starting JupyterLab. If no browser opens, use the address below.", flush=True)
    os.chdir(folder)
    if os.name == "posix":  # let Jupyter itself receive Ctrl-C
        os.execv(sys.executable, command)
    return subprocess.call(command)


def run(args: argparse.Namespace) -> int:
    """Run mlcourse start."""
    wanted = args.lang or systemLanguage()
    folder = args.folder or findBook(Path.cwd(), args.lang) or Path(f"mlcourse-{wanted}")
    folder = folder.expanduser().resolve()
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder for the notebooks.")
    lang = folderLanguage(folder) or wanted
    update = updateFolder(folder, lang)
    lines = [f"Your book ({lang}) is in {folder}"]
    if args.lang not in (None, lang):
        other = folder.with_name(f"mlcourse-{args.lang}")
        lines.append(
            f"--lang {args.lang} cannot apply: a folder keeps its language. "
            f"For that edition, name a new folder, such as {other}"
        )
    if update.added:
        lines.append(f"Wrote {len(update.added)} new: {listed(update.added, 3)}.")
    if update.replaced:
        lines.append(f"Updated {len(update.replaced)} that you had not edited.")
    if update.replaced or update.rewritten:
        lines.append("If an editor has these open, reload them, or it may save its older copy.")
    if not (update.added or update.replaced or update.notes):
        lines.append("It is up to date.")
    print("\n".join(map(printable, lines + update.notes)))
    return 0 if args.no_launch else launch(folder)
