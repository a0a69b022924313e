"""mlcourse fit: fit a regression to a table."""

import argparse
import json
import warnings
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from mlcourse.command.arguments import addFileOptions, checkOutputs, commaList, fileOptions
from mlcourse.command.csv_output import checkCsv
from mlcourse.command.fit_analysis import analyse
from mlcourse.command.fit_plot import savePlot
from mlcourse.command.fit_report import describe, summary
from mlcourse.command.predict import predictFile, setThreshold
from mlcourse.command.receipts import checkOurs
from mlcourse.core import checked
from mlcourse.core.datasets import TABLES, datasets
from mlcourse.core.model_file import checkDestination
from mlcourse.core.notices import DataWarning
from mlcourse.reader.loading import Data, readData
from mlcourse.reader.options import FileOptions

MOST_CLASSES = 20  # more whole numbers than this are taken for a count


def lambdaValue(text: str) -> Any:
    """The value of --lambda."""
    try:
        return "auto" if text.lower() == "auto" else float(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"give a number or auto, not {text!r}") from None


def addOptions(parser: argparse.ArgumentParser) -> None:
    """Declare the verb's arguments."""
    kinds = f"a .csv, .tsv, .txt, .xlsx or .mat file, or one of {', '.join(TABLES)}"
    parser.add_argument("file", metavar="FILE_OR_DATASET", help=kinds)
    add = parser.add_argument_group("columns").add_argument
    some: dict[str, Any] = {"type": commaList, "metavar": "A,B"}
    add("--target", metavar="COL", help="a name or a number from 1; default: the last not excluded")
    add("--features", **some, help="default: all but row numbers, names and dates")
    add("--exclude", **some, help="columns to leave out")
    add("--text", **some, help="columns of categories, taken as they are typed")
    add("--missing", **some, help="further marks for a missing value, such as -999")
    add("--fill", action="store_true", help="fill missing cells: the median or the commonest")
    add("--positive", metavar="LABEL", help="the class to code as 1")
    add = parser.add_argument_group("model").add_argument
    add("--model", choices=["linear", "classes"], help="what a target of numbers means")
    add("--degree", type=int, default=1, metavar="N", help="of the polynomial terms; default: 1")
    default = "default: 0, or auto if the classes are separable"
    add("--lambda", dest="lam", type=lambdaValue, metavar="L|auto", help=default)
    add("--standardize", action="store_true", help="scale each term to mean 0 and deviation 1")
    add("--threshold", type=float, metavar="P", help="the probability that means 1; default: 0.5")
    add = parser.add_argument_group("output").add_argument
    add("--save", type=Path, metavar="JSON", help="keep the model, for mlcourse predict")
    add("--plot", type=Path, metavar="PNG", help="draw the fit")
    add("--predict", type=Path, metavar="FILE", help="new rows to predict; needs --out")
    add("--out", type=Path, metavar="CSV", help="where the predictions go")
    add("--json", action="store_true", help="print JSON, for scripts")
    addFileOptions(parser)


def checkArguments(args: argparse.Namespace, path: Path) -> None:
    """Refuse what we can before any work."""
    if not path.exists():
        raise ValueError(f"There is no file {path}. The bundled data sets are {', '.join(TABLES)}.")
    if bool(args.predict) != bool(args.out):
        raise ValueError("--predict and --out go together.")
    checked.count(args.degree, "--degree", least=1)
    if args.lam not in (None, "auto"):
        checked.scalar(args.lam, "--lambda")
    if args.threshold is not None:
        checked.probability(args.threshold, "--threshold")
    checkOutputs([path, args.predict], [args.plot, args.out, args.save])
    if args.plot and args.plot.suffix.lower() not in (".png", ".jpg", ".svg", ".pdf"):
        raise ValueError("--plot must end in .png, .jpg, .svg or .pdf.")
    if args.plot:
        checkOurs(args.plot)
    if args.out:
        checkCsv(args.out)
    if args.save:
        checkDestination(args.save)


def askIfClasses(data: Data) -> None:
    """Stop at a target such as 0, 1, 2, which may number some classes or count something."""
    y = data.y
    if data.classes or y.min() not in (0, 1) or y.max() - y.min() >= MOST_CLASSES or (y % 1).any():
        return
    counts = np.bincount((y - y.min()).astype(int))
    if len(counts) > 2 and counts.min() > 1:
        raise ValueError(
            f"The target {data.target!r} holds the whole numbers {y.min():g} to {y.max():g}, which "
            "may be classes or a quantity. Say which with --model classes or --model linear."
        )


def run(args: argparse.Namespace) -> int:
    """Run mlcourse fit."""
    path = Path(args.file)
    path = path if path.is_file() else datasets().get(args.file, path)
    checkArguments(args, path)
    data = readData(
        path,
        args.target,
        args.features,
        positive=args.positive,
        classes=None if args.model is None else args.model == "classes",
        text=args.text,
        exclude=args.exclude,
        missing=args.missing,
        fill=args.fill,
        **fileOptions(args),
    )
    if args.model is None:
        askIfClasses(data)
    analysis = analyse(data, args.lam, args.degree, args.standardize)
    model, notes = analysis.model, analysis.notes
    setThreshold(model, args.threshold)
    if args.save:
        model.save(args.save)
        notes.append(f"Saved the model to {args.save}.")
    if args.plot:
        with warnings.catch_warnings(record=True) as caught:
            savePlot(analysis, args.plot)
        said = [str(item.message) for item in caught if item.category is DataWarning]
        notes += [*said[:1], f"Drew {args.plot}."]
    # Last, so that a bad row among the new ones does not cost the model.
    if args.predict:  # --sheet names a sheet of the training file
        options = replace(FileOptions(**fileOptions(args)), sheet=None)
        notes += predictFile(model, args.predict, args.out, options)
    if args.json:
        print(json.dumps(summary(analysis), indent=1, allow_nan=False))
    else:
        print(describe(analysis))
    return 0
