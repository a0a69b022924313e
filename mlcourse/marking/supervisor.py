"""Run a worker on one submission, within limits, and again after any step that ends it."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple
from uuid import uuid4

import psutil

from mlcourse.core.languages import words
from mlcourse.marking.processes import family, killAll, memoryOf

MOST_BYTES = 100_000_000  # of a submission, and of what it writes; a notebook of plots has a few MB
POLL = 0.05  # seconds
STARTING = 60  # seconds for Python itself to start, on a busy machine
SPARE_RUNS = 5  # besides one for each function, after statements that had to be stopped


class Settings(NamedTuple):
    """What is the same for every submission."""

    assignment: str
    tasks: list[str]
    lang: str
    seconds: float  # for one statement, or one function's check
    megabytes: int
    fonts: list[Path]  # matplotlib's cache, which each worker would take seconds to rebuild
    cancelled: threading.Event


class Mark(NamedTuple):
    """The verdict on one function."""

    passed: bool
    mistake: str  # the first thing that its report says
    causes: list[str]  # errors that may lie behind it
    feedback: str
    telling: bool = True  # false if it is blank, or fails only through another function


@dataclass
class Marked:
    """The verdicts on one submission."""

    marks: dict[str, Mark] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def fail(self, tasks: list[str], reason: str) -> None:
        """Give nothing for those of some functions that have no verdict yet."""
        for task in tasks:
            feedback = f"✗ {task}\n- {reason}"
            self.marks.setdefault(
                task, Mark(passed=False, mistake=reason, causes=[], feedback=feedback)
            )


def environment(scratch: Path, mark: str) -> dict[str, str]:
    """Enough to run Python, with none of the teacher's own variables."""
    folders = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP", "MPLCONFIGDIR")
    threads = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS")
    return {
        **dict.fromkeys(folders, str(scratch)),
        **dict.fromkeys(threads, "1"),
        **{name: os.environ[name] for name in ("SYSTEMROOT", "WINDIR") if name in os.environ},
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.defpath]),
        "PYTHONPATH": os.pathsep.join(filter(os.path.isabs, sys.path)),
        "PYTHONUTF8": "1",
        "MPLBACKEND": "Agg",
        "MLCOURSE_RUN": mark,
    }


def written(folder: Path) -> int:
    """The bytes in a folder that is changing as we look."""
    total = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with contextlib.suppress(OSError):
                total += os.lstat(os.path.join(parent, name)).st_size
    return total


def watch(job: Path, events: Path, scratch: Path, settings: Settings) -> str:
    """Run a worker to its end, and return why it would be said to have stopped."""
    say, mark, quiet = words(settings.lang), uuid4().hex, subprocess.DEVNULL
    command = [sys.executable, "-P", "-m", "mlcourse.marking.worker", str(job)]
    options: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": quiet, "stderr": quiet}
    size, deadline, seen = 0, time.monotonic() + STARTING, set[psutil.Process]()
    room = written(scratch) + MOST_BYTES
    with subprocess.Popen(
        command, cwd=scratch, env=environment(scratch, mark), start_new_session=True, **options
    ) as worker:
        process = psutil.Process(worker.pid)
        try:
            while worker.poll() is None and not settings.cancelled.wait(POLL):
                if events.stat().st_size > size:  # it has gone on to another step
                    size, deadline = events.stat().st_size, time.monotonic() + settings.seconds
                seen |= set(running := family(process))
                if time.monotonic() > deadline:
                    return say["too_slow"].format(seconds=f"{settings.seconds:g}")
                if memoryOf(running) > settings.megabytes * 10**6:
                    return say["too_much_memory"].format(megabytes=settings.megabytes)
                if written(scratch) + size > room:
                    return say["too_much_output"].format(megabytes=MOST_BYTES // 10**6)
            return say["ended"].format(status=worker.returncode)
        finally:
            killAll(process, mark, seen)


def runOnce(
    path: Path, settings: Settings, marked: Marked, stopped: dict[str, str]
) -> tuple[str, str]:
    """One worker's verdicts go into `marked`. Return the last step that it began, and its end."""
    with tempfile.TemporaryDirectory(prefix="mlcourse-", ignore_cleanup_errors=True) as folder:
        job, events, scratch = (Path(folder) / name for name in ("job.json", "events", "work"))
        scratch.mkdir()
        for cache in settings.fonts:
            shutil.copyfile(cache, scratch / cache.name)
        fields = {
            "file": str(shutil.copyfile(path, scratch / f"submission{path.suffix}")),
            "tasks": [task for task in settings.tasks if task not in marked.marks],
            "assignment": settings.assignment,
            "lang": settings.lang,
            "events": str(events),
            "stopped": stopped,
        }
        job.write_text(json.dumps(fields), "utf-8")
        events.touch()
        reason, step = watch(job, events, scratch, settings), ""
        # The last line is unfinished if the worker was stopped as it wrote.
        for event in map(json.loads, events.read_bytes().split(b"\n")[:-1]):
            step = event.get("step", step)
            if "task" in event:
                task = event.pop("task")
                marked.marks[task] = Mark(**event)
            if "note" in event and event["note"] not in marked.notes:
                marked.notes.append(event["note"])
    return step, reason


def markFile(path: Path, settings: Settings) -> Marked:
    """A verdict on every function, whatever the submission does."""
    marked, stopped, say = Marked(), dict[str, str](), words(settings.lang)
    try:
        if not path.is_file() or path.stat().st_size > MOST_BYTES:
            raise ValueError(say["no_submission"].format(megabytes=MOST_BYTES // 10**6))
        for _ in range(len(settings.tasks) + SPARE_RUNS):
            step, reason = runOnce(path, settings, marked, stopped)
            if step.startswith("task "):
                marked.fail([step.removeprefix("task ")], reason)
            stopped[step] = reason
            done = len(marked.marks) == len(settings.tasks)
            if done or step in ("", "reading") or settings.cancelled.is_set():
                break
    except (OSError, ValueError) as error:
        reason = str(error)
    marked.fail(settings.tasks, reason)
    return marked
