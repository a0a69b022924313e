"""How far a learner has got: each task passed, tried or untouched, and what comes next."""

import html
import re
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from mlcourse.book import progress_store
from mlcourse.book.contents import worksheets
from mlcourse.book.progress_store import Statuses
from mlcourse.book.translations import cellTexts, title
from mlcourse.core.languages import words
from mlcourse.core.text import encodable, forConsole, printable
from mlcourse.grader.report import MARKS, box

SIGNS = {"passed": MARKS["passed"], "tried": MARKS["failed"], "untouched": ("○", MARKS["blank"][1])}


def tasks(page: str) -> dict[str, str]:
    """The exercise behind each function that a page asks for, as its check cell names it."""
    found = {}
    for cell, text in cellTexts(page).items():
        if cell.endswith("-check"):
            function, exercise = cell.removesuffix("-check"), re.search(r'"(.+)"', text)
            found[function] = exercise[1] if exercise else function
    return found


@dataclass(repr=False, kw_only=True)
class Progress:
    """The status of each task on some pages."""

    pages: dict[str, Statuses]
    lang: str
    notes: list[str] = field(default_factory=list)

    def counts(self) -> dict[str, int]:
        """How many tasks have each status, and how many there are."""
        found = Counter(status for statuses in self.pages.values() for status in statuses.values())
        return {status: found[status] for status in SIGNS} | {"total": found.total()}

    def upcoming(self) -> dict[str, str] | None:
        """The first task, in the book's order, that has not been passed."""
        for page, statuses in self.pages.items():
            for task, status in statuses.items():
                if status != "passed":
                    return {"page": f"{page}.ipynb", "task": task}
        return None

    def fields(self) -> dict[str, Any]:
        """Everything, ready for JSON."""
        pages = [
            {"page": f"{page}.ipynb", "title": title(self.lang, page), "tasks": statuses}
            for page, statuses in self.pages.items()
        ]
        return self.counts() | {"next": self.upcoming(), "pages": pages, "notes": self.notes}

    def summary(self) -> tuple[str, str]:
        """The counts, and what comes next."""
        say, upcoming = words(self.lang), self.upcoming()
        ahead = say["progress_next"].format(**upcoming) if upcoming else say["progress_done"]
        return say["progress_total"].format(**self.counts()), ahead

    def legend(self) -> str:
        """What the signs mean."""
        return "   ".join(f"{sign} {words(self.lang)[name]}" for name, (sign, _) in SIGNS.items())

    def __repr__(self) -> str:
        shown = self if encodable(words(self.lang)["progress_done"]) else replace(self, lang="en")
        total, ahead = shown.summary()
        lines = [total]
        for page, statuses in self.pages.items():
            marked = "  ".join(f"{SIGNS[status][0]} {task}" for task, status in statuses.items())
            lines += [title(shown.lang, page), f"    {marked}"]
        return forConsole("\n".join([*lines, shown.legend(), ahead, *map(printable, self.notes)]))

    def _repr_html_(self) -> str:
        total, ahead = map(html.escape, self.summary())
        body = f"<strong>{total}</strong><br>{ahead}"
        for page, statuses in self.pages.items():
            marked = " ".join(
                f'<span style="white-space:nowrap;margin-right:1em"><b style="color:{colour}">'
                f"{sign}</b> {task}</span>"
                for task, status in statuses.items()
                for sign, colour in [SIGNS[status]]
            )
            name = html.escape(title(self.lang, page))
            body += f'<p style="margin:.5em 0"><strong>{name}</strong><br>{marked}</p>'
        body += "<br>".join(map(html.escape, [self.legend().replace("   ", "\u2003"), *self.notes]))
        return box(SIGNS["untouched" if self.upcoming() else "passed"][1], body)


def progressOf(
    folder: Path | None,
    lang: str,
    page: str | None = None,
    recent: dict[str, Statuses] | None = None,
) -> Progress:
    """The progress on one page or on all: what the folder records, then any `recent` verdicts."""
    progress = Progress(pages={}, lang=lang)
    for name in [page] if page else worksheets():
        known: Statuses = {}
        try:
            known = progress_store.load(folder, name) if folder else {}
        except (ValueError, OSError) as error:
            progress.notes.append(str(error))
        known |= (recent or {}).get(name, {})
        progress.pages[name] = {task: known.get(task, "untouched") for task in tasks(name)}
    return progress
