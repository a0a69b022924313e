"""mlcourse mark: mark every submission in a folder."""

import argparse
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from mlcourse.command.arguments import checkOutputs
from mlcourse.command.csv_output import checkCsv, writeCsv
from mlcourse.core import checked
from mlcourse.core.languages import languages, systemLanguage, words
from mlcourse.core.notices import listed, progress
from mlcourse.core.text import forConsole, printable
from mlcourse.marking import results
from mlcourse.marking.assignment import tasksOf
from mlcourse.marking.supervisor import Settings, markFile

LITTER = (".ipynb_checkpoints", "__MACOSX", "__pycache__")  # copies and scraps, not submissions
MOST_SUBMISSIONS = 20_000  # hours of work; more is surely the wrong folder


def addOptions(parser: argparse.ArgumentParser) -> None:
    """Declare the verb's arguments."""
    add = parser.add_argument
    add("folder", type=Path, metavar="FOLDER", help="every .ipynb and .py under it is marked")
    add("--assignment", required=True, help="ex1 to ex8, a chapter's number, or your own .py file")
    add("--out", type=Path, required=True, metavar="CSV", help="where to write the marks")
    add("--feedback", type=Path, metavar="DIR", help="where to write each student's reports")
    add("--lang", choices=languages(), help="of the reports; default: the system's")
    add("--seconds", type=float, default=15, help="for each statement and function; default: 15")
    add("--memory", type=int, default=1000, metavar="MB", help="for each submission; default: 1000")


def found(folder: Path, ours: list[Path]) -> tuple[dict[str, Path], list[str]]:
    """The submissions by name, and the names of the other files. `ours` are the teacher's."""
    submissions, others = {}, []

    def unreadable(error: OSError) -> None:
        raise error

    for parent, folders, files in os.walk(folder, onerror=unreadable):
        folders[:] = [
            x for x in folders if x not in LITTER and Path(parent, x).resolve() not in ours
        ]
        links = [name for name in folders if Path(parent, name).is_symlink()]  # never followed
        for path in (Path(parent, name) for name in [*files, *links]):
            name = path.relative_to(folder).as_posix()
            if path.name.startswith("._") or Path(os.path.realpath(path)) in ours:
                continue
            if path.suffix.lower() in (".ipynb", ".py"):
                submissions[name] = path
            elif not path.name.startswith("."):
                others.append(name)
        checked.atMost(len(submissions), MOST_SUBMISSIONS, "submissions")
    return dict(sorted(submissions.items())), sorted(others)


def fontCache() -> list[Path]:
    """Matplotlib's list of fonts, which importing its font manager builds if need be."""
    import matplotlib.font_manager

    return list(Path(matplotlib.get_cachedir()).glob("fontlist*.json"))


def cores() -> int:
    """How many this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run(args: argparse.Namespace) -> int:
    """Run mlcourse mark."""
    if not args.folder.is_dir():
        raise ValueError(f"{args.folder} is not a folder. If it is an archive, unpack it first.")
    tasks = list(tasksOf(args.assignment))
    own = Path(args.assignment).resolve() if args.assignment.lower().endswith(".py") else None
    ours = [path.resolve() for path in (own, args.out, args.feedback) if path]
    submissions, others = found(args.folder, ours)
    if not submissions:
        raise ValueError(f"There is no .ipynb or .py file under {args.folder}.")
    checkOutputs([], [args.out])
    checkCsv(args.out)
    letters = {name: args.feedback / f"{name}.txt" for name in submissions if args.feedback}
    for path in letters.values():
        results.checkFeedback(path)
    settings = Settings(
        assignment=str(own or args.assignment),
        tasks=tasks,
        lang=args.lang or systemLanguage(),
        seconds=checked.scalar(args.seconds, "--seconds", positive=True),
        megabytes=checked.count(args.memory, "--memory", least=200),
        fonts=fontCache(),
        cancelled=threading.Event(),
    )
    pool = ThreadPoolExecutor(cores())
    try:
        jobs = [(name, pool.submit(markFile, path, settings)) for name, path in submissions.items()]
        marked = {name: job.result() for name, job in progress(jobs, "Marking")}
    finally:
        settings.cancelled.set()
        pool.shutdown(cancel_futures=True)
    checkCsv(args.out)
    writeCsv(args.out, results.table(marked, tasks))
    for name, path in letters.items():
        results.writeFeedback(path, name, marked[name], tasks, settings.lang)
    print(forConsole(results.summary(marked, tasks, settings.lang)))
    say = words(settings.lang)
    if others:
        print(printable(say["not_marked"].format(names=listed(others, 50))))
    print(printable(say["wrote_marks"].format(file=args.out, count=len(marked))))
    return 0
