"""What is to be marked: a page of the book, or a teacher's own file."""

import contextlib
import runpy
import sys
from pathlib import Path
from types import ModuleType

from mlcourse.book import contents
from mlcourse.book.progress import tasks
from mlcourse.grader.declaring import declared, references

handouts: dict[str, ModuleType] = {}


def ownTasks(path: Path) -> dict[str, str]:
    """Run a teacher's file, in its own folder, and return the exercises that it declares.

    Students may import it, as they did at home, but it then lacks its references.
    """
    if not path.is_file():
        raise ValueError(f"There is no file {path}.")
    before, path = len(declared), path.resolve()
    sys.path.insert(0, str(path.parent))
    try:
        with contextlib.chdir(path.parent):
            names = runpy.run_path(str(path))
            own = [exercise for exercise in declared[before:] if not exercise.ours]
    except Exception as error:
        raise ValueError(f"{path.name} failed: {type(error).__name__}: {error}") from None
    finally:
        sys.path.remove(str(path.parent))
    if not own:
        raise ValueError(f"{path.name} declares nothing with mlcourse.exercise.")
    tasks, handout = {exercise.name: exercise.name for exercise in own}, ModuleType(path.stem)
    for name, value in names.items():
        is_answer = name in tasks or any(value is answer for answer in references)
        if not is_answer and not name.startswith("__"):
            setattr(handout, name, value)
    handouts[path.stem] = handout
    return tasks


def tasksOf(assignment: str) -> dict[str, str]:
    """The exercise behind each function that an assignment asks for."""
    if assignment.lower().endswith(".py"):
        return ownTasks(Path(assignment))
    wanted = assignment.lower().removesuffix(".ipynb")
    for page in contents.worksheets():
        name = page.partition("/")[2]
        if wanted in (page, name) or wanted.zfill(2) == name.partition("_")[0]:
            return tasks(page)
    raise ValueError(
        f"There is no assignment {assignment!r}. Give ex1 to ex{len(contents.FOLLOWS)}, "
        f"a chapter's number from 1 to {len(contents.chapters())}, or your own .py file."
    )
