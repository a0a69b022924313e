"""Every exercise, and which of them a name may mean."""

import importlib
import pkgutil
import re
from collections.abc import Iterable
from functools import cache

from mlcourse.grader.declaring import declared
from mlcourse.grader.exercise import Exercise
from mlcourse.grader.inspection import plain

# Each module in these lists its own in EXERCISES, if it has any.
PACKAGES = (
    "mlcourse.grader.regression",
    "mlcourse.grader.networks",
    "mlcourse.grader.later",
    "mlcourse.exercises",
)


def byName(exercises: Iterable[Exercise]) -> dict[str, Exercise]:
    """The exercises under their names, which must differ."""
    found: dict[str, Exercise] = {}
    for exercise in exercises:
        if found.setdefault(exercise.name, exercise) is not exercise:
            raise ValueError(f"Two exercises are called {exercise.name}.")
    return found


@cache
def catalogue() -> dict[str, Exercise]:
    """Every exercise, by name. The declarations load on first use."""
    modules = [
        importlib.import_module(f"{package}.{module.name}")
        for package in PACKAGES
        for module in pkgutil.iter_modules(importlib.import_module(package).__path__)
    ]
    return byName(item for module in modules for item in getattr(module, "EXERCISES", []))


def named(name: str, loosely: bool) -> list[Exercise]:
    """The exercises with this name or alias, its owner first.

    Another letter case or underscores count only `loosely`, or if no spelling is exact.
    """
    if own := [exercise for exercise in declared if exercise.name == name and not exercise.ours]:
        return own[-1:]
    exact, alike = [], []
    for exercise in catalogue().values():
        names = [exercise.name, *exercise.aliases.split()]
        if name in names:
            exact.append(exercise)
        elif plain(name) in map(plain, names):
            alike.append(exercise)
    exact.sort(key=lambda exercise: exercise.name != name)
    if exact:
        return exact + [exercise for exercise in alike if loosely and exercise.hint]
    return alike


def suggested(name: str) -> tuple[list[Exercise], list[Exercise]]:
    """The course's exercises that a name hints at, and the rest of them."""
    course = [exercise for exercise in catalogue().values() if exercise.hint]
    hinted = [exercise for exercise in course if re.search(exercise.hint, plain(name))]
    return hinted, [exercise for exercise in course if exercise not in hinted]
