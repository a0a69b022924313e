"""The verdicts that a learner has had, in their own folder. docs/command.md has the format."""

import json
from pathlib import Path
from uuid import uuid4

from mlcourse.core.storage import writeAtomically

FORMAT, VERSION = "mlcourse-progress", 1
STORED = ("passed", "tried")
Statuses = dict[str, str]  # by the name of the function


class NewerFormat(ValueError):
    """A record that a later release wrote, and that this one must leave alone."""


def storePath(folder: Path, page: str) -> Path:
    """Each page has its own file, so that two open notebooks never write to the same one."""
    return folder / ".progress" / f"{page}.json"


def load(folder: Path, page: str) -> Statuses:
    """What is recorded for a page."""
    path = storePath(folder, page)
    if not path.exists():
        return {}
    try:
        record = json.loads(path.read_bytes())
        newer = record["format"] == FORMAT and record["version"] > VERSION
        if not newer and all(status in STORED for status in record["tasks"].values()):
            return record["tasks"]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        newer = False
    if newer:
        raise NewerFormat(f"{path} was written by a newer mlcourse. Upgrade to use it.")
    raise ValueError(f"{path} is damaged. Run that notebook's checks to record them again.")


def save(folder: Path, page: str, task: str, status: str) -> None:
    """Record one verdict. A damaged record is set aside, not overwritten."""
    path = storePath(folder, page)
    try:
        tasks = load(folder, page)
    except NewerFormat:
        raise
    except ValueError:
        path.rename(path.with_suffix(f".{uuid4().hex[:8]}.damaged"))
        tasks = {}
    if tasks.get(task) != status:
        record = {"format": FORMAT, "version": VERSION, "tasks": tasks | {task: status}}
        path.parent.mkdir(parents=True, exist_ok=True)
        writeAtomically(path, (json.dumps(record, indent=1) + "\n").encode())
