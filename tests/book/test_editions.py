"""The translations, and the notebooks that mlcourse start writes."""

import os
import re
import runpy
import shutil
import subprocess
import sys

import nbformat
import pytest
from markdown_it import MarkdownIt

from mlcourse.book import contents, editions
from mlcourse.book import translations as book
from mlcourse.book.folder import updateFolder
from mlcourse.command.main import main
from mlcourse.core.languages import SOURCE, languages, systemLanguage, words

LANGS = languages()


@pytest.mark.parametrize("lang", [lang for lang in LANGS if lang != SOURCE])
def test_translations_are_complete_and_current(lang):
    assert {page: found for page in contents.pages() if (found := book.faults(lang, page))} == {}
    folder = book.BOOK / "translations" / lang
    assert set(folder.rglob("*.md")) == {
        book.translationPath(lang, page) for page in contents.pages()
    }
    assert words(lang).keys() == words(SOURCE).keys()
    headings = re.compile(r"(?m)^#+ ").findall
    for page in contents.pages():
        for cell, text in book.translated(lang, page).items():
            assert headings(text) == headings(book.prose(page)[cell]), (page, cell)


@pytest.mark.parametrize("lang", LANGS)
def test_bold_closes_in_jupyters_markdown(lang):
    for page in contents.pages():
        for cell, text in book.translated(lang, page).items():
            html = re.sub(r"(?s)<code.*?</code>", "", MarkdownIt().render(text))
            assert "**" not in html, (page, cell)


@pytest.mark.parametrize("page", contents.chapters())
def test_a_chapter_keeps_every_output(page):
    stored = {cell.id: cell.get("outputs") for cell in book.source(page).cells}
    for cell in editions.learnerCopy("en", page).cells:
        assert cell.get("outputs") == stored.get(cell.id)


def test_every_figure_has_a_caption():
    for page in contents.pages():
        for cell in book.source(page)["cells"]:
            if not page.startswith("exercises/") and "image/png" in str(cell.get("outputs")):
                assert f"{cell['id']}-caption" in book.prose(page)


@pytest.fixture
def copy(tmp_path, monkeypatch):
    """A copy of the book that a test may change."""
    monkeypatch.setattr(book, "BOOK", shutil.copytree(book.BOOK, tmp_path / "nbs"))
    monkeypatch.setattr("mlcourse.core.languages.BOOK", book.BOOK)
    return book.BOOK


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


def test_each_kind_of_fault_is_found_and_one_command_accepts_a_cell(copy, root):
    page = "05_normal_equation"
    edit(copy / f"{page}.ipynb", "碗底在哪里", "碗底的位置")
    edit(book.translationPath("en", page), "cell: naive-read ", "cell: gone ")
    edit(book.translationPath("en", page), r"R\,\theta=Q^\top y$$", r"R\,\theta=Qy$$")
    others = ["gone: orphaned", "naive-read: missing", "repair-text: display formulas differ"]
    assert sorted(book.faults("en", page)) == sorted(["intro: stale", *others])
    runpy.run_path(str(root / "tools" / "translations.py"))["main"](["en", page, "intro"])
    assert book.faults("en", page) == others


def test_a_fourth_language_is_a_folder(copy, tmp_path):
    shutil.copytree(copy / "translations" / "en", copy / "translations" / "ko")
    edit(book.translationPath("ko", "index"), "\n# ", "\n# 시작 ")
    assert main(["start", str(tmp_path / "ko"), "--lang", "ko", "--no-launch"]) == 0
    assert "# 시작 " in (tmp_path / "ko" / "index.ipynb").read_text("utf-8")


@pytest.mark.parametrize("lang", LANGS)
def test_learners_copies(tmp_path, lang):
    written = [tmp_path / name for name in updateFolder(tmp_path, lang).added]
    assert len(written) == len(contents.pages())
    for path, page in zip(written, contents.pages(), strict=True):
        notebook = nbformat.read(path, 4)
        nbformat.validate(notebook)
        code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
        assert not re.search(r"(?m)^#\||^\s*assert |nbdev", "\n".join(code))
        assert not [cell for cell in notebook.cells if cell.id.endswith("-solution")]
        # One copy of the code: what runs in English runs in every language.
        english = [
            c.source for c in editions.learnerCopy("en", page).cells if c.cell_type == "code"
        ]
        assert code == [text.replace('"en")', f'"{lang}")') for text in english]
        text = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
        targets = re.findall(r"\]\(([^):]+\.ipynb)\)", text)
        assert targets and all((path.parent / target).exists() for target in targets)
        assert lang != "en" or not re.search("[\u3040-\u9fff]", re.sub("`.*?`", "", text))


@pytest.mark.parametrize(
    "settings, lang",
    [
        ({"LANG": "ja_JP.UTF-8"}, "ja"),
        ({"LANG": "en_US.UTF-8", "LC_ALL": "zh_CN.GBK"}, "zh"),
        ({"LANGUAGE": "fr:ja:en"}, "ja"),
        ({"LANG": "de_DE"}, "en"),
        ({"LANG": "C"}, "en"),
    ],
)
def test_the_default_language(monkeypatch, settings, lang):
    monkeypatch.setattr(os, "environ", settings)
    assert systemLanguage() == lang


def test_without_quarto_the_build_says_how_to_get_it(root, tmp_path):
    pytest.importorskip("bs4", reason="the site builder needs the dev extra")
    command = [sys.executable, root / "tools" / "build_site.py"]
    env = os.environ | {"PATH": str(tmp_path)}
    if shutil.which("quarto", path=os.path.dirname(sys.executable)):
        pytest.skip("Quarto is installed beside this Python")
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    assert done.returncode == 1
    assert "environment.yml" in done.stderr
