"""The arguments that more than one verb takes, and checks on the files that they write."""

import argparse
import csv
from dataclasses import fields
from pathlib import Path
from typing import Any

from mlcourse.reader.options import FileOptions


def commaList(text: str) -> list[str]:
    """The value of an option such as --features A,B."""
    return next(csv.reader([text.replace("，", ",")], skipinitialspace=True), [])


def addFileOptions(parser: argparse.ArgumentParser) -> None:
    """Declare the options that say how to read a file."""
    add = parser.add_argument_group("reading files").add_argument
    add("--skip-bad", action="store_true", help="leave out rows with a bad or missing cell")
    add("--encoding", help="such as gbk or cp932; default: detected")
    add(
        "--decimal",
        choices=[".", ","],
        metavar="MARK",
        help="a point or a comma; default: detected",
    )
    add("--sheet", help="of a workbook; default: the fullest")
    add("--header", action=argparse.BooleanOptionalAction, help="default: detected")
    add("--totals", choices=["skip", "keep"], help="rows that add others up; default: skip if sure")


def fileOptions(args: argparse.Namespace) -> dict[str, Any]:
    """The values of those options."""
    return {field.name: getattr(args, field.name) for field in fields(FileOptions)}


def checkOutputs(inputs: list[Path | None], outputs: list[Path | None]) -> None:
    """Refuse, before any work, an output that is an input or cannot be written."""
    sources = [path for path in inputs if path and path.exists()]
    wanted = [path for path in outputs if path]
    if len({path.resolve() for path in wanted}) < len(wanted):
        raise ValueError("Two outputs have the same name.")
    for path in wanted:
        if path.exists() and any(map(path.samefile, sources)):
            raise ValueError(
                f"{path} is an input, and will not be overwritten. Choose another name."
            )
        if not path.parent.is_dir():
            raise ValueError(f"The folder {path.parent} does not exist.")
