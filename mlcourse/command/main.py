"""The mlcourse command: its arguments, and one clear message for each error."""

import argparse
import io
import sys
from typing import NoReturn

from mlcourse import __version__
from mlcourse.command import fit, mark, predict, progress, start
from mlcourse.core.options import commandLine
from mlcourse.core.text import printable

# Each has HELP, addOptions(parser) and run(args), which returns the exit status.
VERBS = {"start": start, "progress": progress, "mark": mark, "fit": fit, "predict": predict}


class Parser(argparse.ArgumentParser):
    """Reports a bad argument in one line."""

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See {self.prog} --help.\n")


def parser() -> Parser:
    """Every verb and its options."""
    top = Parser("mlcourse", description="Learn machine learning, and use it on your own tables.")
    top.add_argument("--version", action="version", version=__version__)
    commands = top.add_subparsers(dest="verb", required=True)
    for name, verb in VERBS.items():
        verb.addOptions(commands.add_parser(name, help=verb.HELP))
    return top


def main(argv: list[str] | None = None) -> int:
    """Run the command; return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name must not crash an ASCII console
    args = parser().parse_args(argv)
    try:
        with commandLine():
            return VERBS[args.verb].run(args)
    except (ValueError, OSError, MemoryError) as error:
        print(f"mlcourse: {printable(str(error)) or 'Out of memory.'}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
