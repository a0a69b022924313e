"""mlcourse fit: fit a regression to a table."""

import argparse
import csv
import json
import warnings
from pathlib import Path
from typing import Any

from mlcourse.command.fit_analysis import analyse, summary
from mlcourse.command.fit_plot import savePlot
from mlcourse.command.fit_report import describe
from mlcourse.command.predictions import isOurs, predictFile, writeCsv
from mlcourse.core.datasets import datasets
from mlcourse.core.notices import DataWarning
from mlcourse.reader.loading import readData

HELP = "fit a regression to a table"


def lambdaValue(text: str) -> Any:
    """The value of --lambda."""
    try:
        return "auto" if text.lower() == "auto" else float(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"give a number or auto, not {text!r}") from None


def addOptions(parser: argparse.ArgumentParser) -> None:
    """Declare the verb's arguments."""
    add = parser.add_argument
    add(
        "file",
        metavar="FILE_OR_DATASET",
        help=f"a .csv, .tsv, .txt, .xlsx or .mat file, or one of {', '.join(datasets())}",
    )
    add("--target", metavar="COL", help="a name or a number from 1; default: the last column")
    add("--features", metavar="A,B", help="default: all but row numbers, names and dates")
    add("--degree", type=int, default=1, metavar="N", help="of the polynomial terms; default: 1")
    add(
        "--lambda",
        dest="lam",
        type=lambdaValue,
        metavar="L|auto",
        help="default: 0, or auto if the classes are separable",
    )
    add("--standardize", action="store_true", help="scale each term to mean 0 and deviation 1")
    add("--plot", type=Path, metavar="PNG", help="draw the fit")
    add("--predict", type=Path, metavar="FILE", help="new rows to predict; needs --out")
    add("--out", type=Path, metavar="CSV", help="where the predictions go")
    add("--json", action="store_true", help="print JSON, for scripts")
    add("--positive", metavar="LABEL", help="the class to code as 1")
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


def checkOutputs(inputs: list[Path], plot: Path | None, out: Path | None) -> None:
    """Refuse, before any work, an output that would destroy something or cannot be written."""
    for path in filter(None, (plot, out)):
        if path.exists() and any(source.exists() and path.samefile(source) for source in inputs):
            raise ValueError(
                f"{path} is an input, and will not be overwritten. Choose another name."
            )
        if not path.parent.is_dir():
            raise ValueError(f"The folder {path.parent} does not exist.")
    if plot and plot.suffix.lower() not in (".png", ".jpg", ".svg", ".pdf"):
        raise ValueError("--plot must end in .png, .jpg, .svg or .pdf.")
    if out and out.suffix.lower() != ".csv":
        raise ValueError("--out must end in .csv.")
    if out and out.exists() and not isOurs(out):
        raise ValueError(f"{out} exists and is not an earlier prediction. Choose another name.")


def run(args: argparse.Namespace) -> int:
    """Run mlcourse fit."""
    if bool(args.predict) != bool(args.out):
        raise ValueError("--predict and --out go together.")
    path = Path(args.file)
    path = path if path.is_file() else datasets().get(args.file, path)
    if not path.exists():
        raise ValueError(
            f"There is no file {path}. The bundled data sets are {', '.join(datasets())}."
        )
    checkOutputs([path, args.predict or path], args.plot, args.out)
    reading = {name: getattr(args, name) for name in ("encoding", "decimal", "header", "skip_bad")}
    features = args.features and next(csv.reader([args.features.replace("，", ",")]))
    data = readData(
        path, args.target, features, positive=args.positive, sheet=args.sheet, **reading
    )
    analysis = analyse(data, args.lam, args.degree, args.standardize)
    if args.predict:
        columns, notes = predictFile(analysis, args.predict, **reading)
        writeCsv(columns, args.out)
        analysis.notes += [*notes, f"Wrote {len(columns[0]) - 1} rows to {args.out}."]
    if args.plot:
        with warnings.catch_warnings(record=True) as caught:
            savePlot(analysis, args.plot)
        said = [str(item.message) for item in caught if item.category is DataWarning]
        analysis.notes += [*said[:1], f"Drew {args.plot}."]
    result = summary(analysis)
    print(json.dumps(result, indent=1) if args.json else describe(result))
    return 0
