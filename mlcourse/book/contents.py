"""The book's pages and their order. A page is a notebook's path without its suffix."""

from pathlib import Path

from mlcourse.core import languages

COURSE_MAP = "course_map"
# The last chapter that each assignment needs.
FOLLOWS = {
    "assignments/ex1": "05_normal_equation",
    "assignments/ex2": "09_verification",
    "assignments/ex3": "14_networks",
    "assignments/ex4": "15_backpropagation",
    "assignments/ex5": "10_choosing_lambda",
    "assignments/ex6": "18_text",
    "assignments/ex7": "20_pca",
    "assignments/ex8": "22_recommenders",
}
# The first chapter of each part, whose title is in each language's words.toml.
PARTS = {
    "part_linear": 1,
    "part_logistic": 6,
    "part_practice": 10,
    "part_networks": 14,
    "part_kernels": 17,
    "part_unlabelled": 19,
}


def matching(pattern: str) -> list[str]:
    """The pages that fit a pattern, in order."""
    paths = sorted(languages.BOOK.glob(f"{pattern}.ipynb"))
    return [path.relative_to(languages.BOOK).with_suffix("").as_posix() for path in paths]


def chapters() -> list[str]:
    """The chapters."""
    return matching("[0-9]*")


def parts() -> dict[str, list[str]]:
    """The chapters of each part."""
    starts, every = [number - 1 for number in PARTS.values()], chapters()
    ends = [*starts[1:], len(every)]
    return {name: every[a:b] for name, a, b in zip(PARTS, starts, ends, strict=True)}


def assignmentsAfter(chapter: str) -> list[str]:
    """The assignments that a reader can do on finishing a chapter."""
    return [page for page, last in FOLLOWS.items() if last == chapter]


def worksheets() -> list[str]:
    """The exercises and the assignments, in the order in which a learner meets them."""
    return [
        page
        for chapter in chapters()
        for page in [*matching(f"exercises/{chapter}"), *assignmentsAfter(chapter)]
    ]


def pages() -> list[str]:
    """Everything in a learner's folder."""
    return ["index", *chapters(), *matching("exercises/*"), *FOLLOWS, COURSE_MAP]


def solverPages() -> list[str]:
    """The appendix on the solvers. It is in English only, and no part of a learner's folder."""
    return matching("solver/*")


def isSource(folder: Path) -> bool:
    """Whether a folder holds the book's own source, which is no learner's copy."""
    return any(folder.glob("translations/*/words.toml"))
