"""Bring a learner's folder of notebooks up to date without losing any work."""

import hashlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import nbformat

from mlcourse.book import version1
from mlcourse.book.contents import chapters, isSource, pages
from mlcourse.book.editions import FORMAT, learnerCopy
from mlcourse.book.finding import folderLanguage, readNotebook, recordOf
from mlcourse.book.merge import findWork, merge, touchesCode
from mlcourse.book.translations import Notebook
from mlcourse.core.storage import writeAtomically

BACKUPS = "backups"


@dataclass
class Update:
    """One pass over a folder, and what it did. The lists hold paths within the folder."""

    folder: Path
    lang: str
    added: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    rewritten: list[str] = field(default_factory=list)  # with a learner's work in them
    notes: list[str] = field(default_factory=list)

    def write(self, name: str, notebook: Notebook) -> None:
        """Save a notebook."""
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        writeAtomically(self.folder / name, (nbformat.v4.writes(notebook) + "\n").encode())

    def rewrite(self, name: str, notebook: Notebook, what: str) -> None:
        """Save a notebook with a learner's work in it, after a copy of it as it was."""
        before = (self.folder / name).read_bytes()
        # Named by its contents, so that no backup ever replaces a different one.
        copy = Path(BACKUPS, name).with_suffix(f".{hashlib.sha256(before).hexdigest()[:8]}.ipynb")
        (self.folder / copy).parent.mkdir(parents=True, exist_ok=True)
        writeAtomically(self.folder / copy, before)
        self.write(name, notebook)
        self.rewritten.append(name)
        self.notes.append(f"{name}: {what}. The file as it was is {copy.as_posix()}.")
        if left := version1.oldImports(notebook):
            self.notes.append(f"{name}: check by hand what it imports from {', '.join(left)}.")

    def migrate(self, name: str, notebook: Notebook) -> None:
        """Keep a notebook as it is, but for imports that would no longer work."""
        if version1.migrateImports(notebook):
            self.rewrite(name, notebook, "kept your work, and updated its imports")

    def page(self, page: str, name: str) -> None:
        """Bring the file with this name up to date, as a copy of a page."""
        if not (self.folder / name).exists():
            self.write(name, learnerCopy(self.lang, page))
            self.added.append(name)
        elif not (notebook := readNotebook(self.folder / name)):
            self.notes.append(f"{name}: left alone, as it cannot be read as a notebook.")
        elif not (record := recordOf(notebook, page)):
            self.notes.append(f"{name}: left alone, as it is not the book's.")
        elif record["format"] > FORMAT:
            self.notes.append(f"{name}: left alone, as a newer mlcourse wrote it.")
        else:
            self.refresh(page, name, notebook, record)

    def refresh(self, page: str, name: str, notebook: Notebook, record: dict[str, Any]) -> None:
        """Give one of the book's notebooks the present text."""
        fresh = learnerCopy(record["lang"] or self.lang, page)
        if record == fresh.metadata.mlcourse:
            return
        work, new_code = findWork(notebook, record), fresh.metadata.mlcourse["code"]
        if page in chapters() and touchesCode(work, record) and record["code"] != new_code:
            # The learner's code may rest on any of the old cells, so they must all stay.
            self.migrate(name, notebook)
            beside = name.removesuffix(".ipynb") + ".new.ipynb"
            if not (self.folder / beside).exists():
                self.notes.append(f"{name} has your code in it, so its new text is in {beside}.")
            self.page(page, beside)
            return
        fresh.cells = merge(work, record, fresh)
        fresh.metadata = notebook.metadata | {"mlcourse": fresh.metadata.mlcourse}
        if work.edited:
            version1.migrateImports(fresh)
            self.rewrite(name, fresh, "updated around your cells")
        else:
            self.write(name, fresh)
            self.replaced.append(name)


def updateFolder(folder: Path, lang: str) -> Update:
    """Write the book, or bring it up to date. Each file changes in one step, or not at all."""
    if isSource(folder):
        raise ValueError(f"{folder} is the book's source. Name another folder for your copy.")
    update, names = Update(folder, lang), {f"{page}.ipynb": page for page in pages()}
    if folderLanguage(folder):  # the learner's own notebooks may import what the chapters did
        for path in sorted([*folder.glob("*.ipynb"), *folder.glob("[!.]*/*.ipynb")]):
            name = path.relative_to(folder).as_posix()
            if name not in names and path.parent.name != BACKUPS and (own := readNotebook(path)):
                update.migrate(name, own)
    for name, page in names.items():
        update.page(page, name)
    return update
