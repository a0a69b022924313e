"""The mlcourse command: its arguments, and one clear message for each error."""

import argparse
import io
import sys
from collections.abc import Container
from importlib import import_module
from typing import NoReturn

from mlcourse import __version__
from mlcourse.core.options import commandLine
from mlcourse.core.text import printable

# Each is a module with addOptions(parser) and run(args), which returns the exit status.
VERBS = {
    "start": "write or update the notebooks, and open JupyterLab",
    "progress": "show what you have passed, and what comes next",
    "mark": "mark a folder of notebooks and scripts; it runs their code, and is no sandbox",
    "fit": "fit a regression to a table",
    "predict": "predict new rows with a saved model",
}


class Parser(argparse.ArgumentParser):
    """Reports a bad argument in one line."""

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See {self.prog} --help.\n")


def parser(wanted: Container[str] = VERBS) -> Parser:
    """Every verb, with the options of those that are wanted: the others are not even imported."""
    top = Parser("mlcourse", description="Learn machine learning, and use it on your own tables.")
    top.add_argument("--version", action="version", version=__version__)
    commands = top.add_subparsers(dest="verb", required=True)
    for name, summary in VERBS.items():
        command = commands.add_parser(name, help=summary)
        if name in wanted:
            verb = import_module(f"mlcourse.command.{name}")
            verb.addOptions(command)
            command.set_defaults(run=verb.run)
    return top


def main(argv: list[str] | None = None) -> int:
    """Run the command; return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name must not crash an ASCII console
    if argv is None:
        argv = sys.argv[1:]
    args = parser(wanted=argv[:1]).parse_args(argv)
    try:
        with commandLine():
            return args.run(args)
    except (ValueError, OSError, MemoryError) as error:
        print(f"mlcourse: {printable(str(error)) or 'Out of memory.'}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
