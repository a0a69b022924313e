"""mlcourse progress: what has been passed, tried and left untouched in a learner's folder."""

import argparse
import json
from pathlib import Path

from mlcourse.book.finding import findBook, folderLanguage
from mlcourse.book.progress import progressOf


def addOptions(parser: argparse.ArgumentParser) -> None:
    """Declare the verb's arguments."""
    parser.add_argument("folder", nargs="?", type=Path, metavar="DIR", help="default: your book")
    parser.add_argument("--json", action="store_true", help="print JSON, for scripts")


def run(args: argparse.Namespace) -> int:
    """Run mlcourse progress."""
    here = (args.folder or Path.cwd()).expanduser().resolve()
    folder = findBook(here, None) if here.is_dir() else None
    if not folder or not (lang := folderLanguage(folder)):
        raise ValueError(f"There is no book in {here}. Name its folder, or run mlcourse start.")
    progress = progressOf(folder, lang)
    print(json.dumps(progress.fields(), indent=1) if args.json else progress)
    return 0
