"""A class's marks as a table, as feedback for each student, and as a summary for the teacher."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from mlcourse.core.languages import words
from mlcourse.core.storage import writeAtomically
from mlcourse.core.text import aligned, printable
from mlcourse.marking.supervisor import Marked

COMMONEST = 10  # mistakes in the summary
LONGEST_NOTE = 30_000  # characters; Excel's limit for a cell is 32,767


def legible(text: str) -> str:
    """Text that any file can hold, even from a name that is not valid Unicode."""
    return text.encode(errors="backslashreplace").decode()


def total(marked: Marked) -> int:
    """How many functions passed."""
    return sum(mark.passed for mark in marked.marks.values())


def table(results: dict[str, Marked], tasks: list[str]) -> Iterator[list[str]]:
    """A header, and a row for each submission."""
    yield ["submission", *tasks, "total", "notes"]
    for name, marked in results.items():
        marks = {task: marked.marks[task] for task in tasks}
        reasons = [
            " ".join([f"{task}:", mark.mistake, *(f"[{cause}]" for cause in mark.causes)])
            for task, mark in marks.items()
            if not mark.passed
        ]
        notes = legible(printable(" | ".join([*marked.notes, *reasons]))[:LONGEST_NOTE])
        yield [
            legible(name),
            *("1" if x.passed else "0" for x in marks.values()),
            str(total(marked)),
            notes,
        ]


def seal(body: bytes) -> bytes:
    """The last line of a feedback file, which shows that we wrote it and nobody has changed it."""
    return b"mlcourse " + hashlib.sha256(body).hexdigest()[:12].encode() + b"\n"


def checkFeedback(path: Path) -> None:
    """Refuse to replace anything but our own, unchanged feedback."""
    if path.exists():
        data = path.read_bytes() if path.is_file() else b""
        if not data.endswith(seal(data[: -len(seal(b""))])):
            raise ValueError(
                f"{path} exists and is not as mlcourse left it. Choose another folder."
            )
    if blocking := [parent for parent in path.parents if parent.is_file()]:
        raise ValueError(f"{blocking[0]} is a file, not a folder.")


def writeFeedback(path: Path, name: str, marked: Marked, tasks: list[str], lang: str) -> None:
    """Write one student's reports."""
    count = words(lang, "grader")["verdicts"]["total"].format(
        passed=total(marked), total=len(tasks)
    )
    parts = [
        f"{printable(name)}\n{count}",
        *marked.notes,
        *(marked.marks[x].feedback for x in tasks),
    ]
    body = legible("\n\n".join([*parts, ""])).encode("utf-8-sig")
    checkFeedback(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    writeAtomically(path, body + seal(body))


def summary(results: dict[str, Marked], tasks: list[str], lang: str) -> str:
    """How many passed each function, and the mistakes that most students made."""
    say, marks = words(lang), [item for x in results.values() for item in x.marks.items()]
    passed = Counter(task for task, mark in marks if mark.passed)
    lines = [aligned([[task, f"{passed[task]} / {len(results)}"] for task in tasks])]
    mistakes = Counter((task, x.mistake) for task, x in marks if x.telling and not x.passed)
    if mistakes:
        lines += ["", say["commonest"]]
    for (task, mistake), count in mistakes.most_common(COMMONEST):
        lines.append(printable(f"{count:4}  {task}: {mistake}"))
    return "\n".join(lines)
