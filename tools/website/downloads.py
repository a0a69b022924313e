"""The notebooks that a reader can download: one at a time, or a whole edition."""

import posixpath
import re
import shutil
import tempfile
from pathlib import Path

import nbformat

from mlcourse.book import contents, editions
from mlcourse.book.folder import updateFolder

LINK = re.compile(r"\[([^\]]+)\]\(([^):]+)\.ipynb\)")


def file_name(page: str) -> str:
    """A name that no other page has, for a folder of downloads."""
    suffix = "_exercises" if page.startswith("exercises/") else ""
    return f"{posixpath.basename(page)}{suffix}.ipynb"


def archive_name(lang: str) -> str:
    """The name of an edition's archive, and of the folder inside it, without a suffix."""
    return f"mlcourse-{lang}"


def write(lang: str, folder: Path) -> None:
    """Write each page, linked as if they were all saved side by side, and the archive."""
    folder.mkdir()
    for page in contents.pages():

        def beside(link: re.Match[str], page: str = page) -> str:
            target = posixpath.normpath(posixpath.join(posixpath.dirname(page), link[2]))
            return f"[{link[1]}]({file_name(target)})"

        notebook = editions.learnerCopy(lang, page)
        # With no record of a page, a folder of downloads is never taken for a learner's book.
        del notebook.metadata["mlcourse"]
        notebook.cells = [cell for cell in notebook.cells if cell.id != "neighbours"]
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                cell.source = LINK.sub(beside, cell.source)
        nbformat.write(notebook, folder / file_name(page))
    with tempfile.TemporaryDirectory() as work:
        updateFolder(Path(work) / archive_name(lang), lang)
        shutil.make_archive(str(folder / archive_name(lang)), "zip", work)
