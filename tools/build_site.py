"""Build the site into _site/: python tools/build_site.py [LANG ...]."""

import html
import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from configparser import ConfigParser
from pathlib import Path
from string import Template
from typing import Any

import nbformat
from website import api, pages

from mlcourse.book import contents
from mlcourse.book.folder import updateFolder
from mlcourse.core.languages import languages, words

ROOT = Path(__file__).resolve().parents[1]
PARTS = ROOT / "tools" / "website"
KATEX = "katex@0.16.22"
NBDEV = """\
[project]
name = "edition"
version = "0"

[tool.nbdev]
nbs_path = "nbs"
doc_path = "_docs"
recursive = true
skip_procs = "add_show_docs,exec_show_docs,add_fold,add_links,insert_warning"
"""
MISSING = """\
The site needs Quarto and Node, and {} is not on the PATH. Get both from conda-forge:

    micromamba create -f environment.yml
    micromamba run -n mlcourse-site {} tools/build_site.py
"""


def run(command: list[str], folder: Path) -> None:
    """Run a program quietly, and show its output if it fails."""
    program = shutil.which(command[0]) or command[0]
    done = subprocess.run([program, *command[1:]], cwd=folder, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{done.stdout}{done.stderr}")


def fetch_katex(work: Path) -> Path:
    """KaTeX's files, to be served from the site itself."""
    run(["npm", "pack", KATEX], work)
    katex = work / "katex"
    with tarfile.open(next(work.glob("katex-*.tgz"))) as archive:
        for member in archive:
            wanted = member.name.endswith((".woff2", "/katex.min.js", "/katex.min.css", "LICENSE"))
            if wanted and (file := archive.extractfile(member)):
                target = katex / ("fonts" if member.name.endswith(".woff2") else "")
                target.mkdir(parents=True, exist_ok=True)
                (target / Path(member.name).name).write_bytes(file.read())
    return katex


def quarto_config(settings: ConfigParser, lang: str, docs: list[str]) -> dict[str, Any]:
    """The contents of one edition's _quarto.yml."""
    say, edition = words(lang), settings[lang]
    exercises = contents.matching("exercises/*")
    sections = {
        **{say[part]: [f"{x}.ipynb" for x in found] for part, found in contents.parts().items()},
        say["exercises"]: [f"{page}.ipynb" for page in exercises],
        say["assignments"]: [f"{page}.ipynb" for page in [*contents.FOLLOWS, contents.COURSE_MAP]],
        say["solver"]: [f"{page}.ipynb" for page in contents.solverPages()],
        say["appendix"]: ["api.ipynb", *docs],
    }
    parts = [{"section": name, "contents": files} for name, files in sections.items()]
    website = {
        "title": edition["title"],
        "favicon": "favicon.svg",
        "page-navigation": True,
        "search": {"location": "navbar", "type": "overlay"},
        "navbar": {"background": "light", "search": True, "collapse": False},
        "sidebar": {"style": "floating", "contents": ["index.ipynb", *parts]},
    }
    if address := settings["book"]["repository"]:
        website["page-footer"] = f"<{address}>"
    page = {
        "theme": ["cosmo", "book.scss"],
        "toc": True,
        "lightbox": True,
        "tbl-colwidths": False,
        "from": "markdown-smart",  # a curly apostrophe is full-width in a CJK font
        "toc-depth": 2,
        "highlight-style": "a11y",
        "html-math-method": {"method": "katex", "url": "/katex/"},
        "include-after-body": "script.html",
        "grid": {"sidebar-width": "290px", "body-width": "920px", "margin-width": "200px"},
    }
    project = {"type": "website", "output-dir": "_docs"}
    return {
        "project": project,
        "lang": edition["tag"],
        "website": website,
        "format": {"html": page},
    }


def build_edition(settings: ConfigParser, lang: str, work: Path) -> Path:
    """Render one edition as an nbdev project of its own; return the folder of its pages."""
    nbs, names = work / "nbs", {code: settings[code]["name"] for code in settings.sections()[1:]}
    shutil.copytree(ROOT / "docs", nbs / "docs", ignore=shutil.ignore_patterns("*.md"))
    notebooks = {page: pages.lesson(lang, page, names) for page in contents.pages()}
    notebooks["api"] = pages.finish(api.page(lang), lang, "api", names)
    for page in contents.solverPages():
        notebooks[page] = pages.finish(pages.appendix(page), lang, page, names)
    docs = re.findall(r"\]\((docs/\w+)\.md\) \|", (ROOT / "README.md").read_text("utf-8"))
    for page in docs:
        text = (ROOT / f"{page}.md").read_text("utf-8")
        notebooks[page] = pages.finish(pages.manual(text), lang, page, names)
    for page, notebook in notebooks.items():
        (nbs / page).parent.mkdir(exist_ok=True)
        nbformat.write(nbformat.from_dict(notebook), nbs / f"{page}.ipynb")
    config = quarto_config(settings, lang, [f"{page}.ipynb" for page in docs])
    (nbs / "_quarto.yml").write_text(json.dumps(config, ensure_ascii=False, indent=1), "utf-8")
    (nbs / "script.html").write_text(f"<script>{(PARTS / 'book.js').read_text()}</script>")
    for name in ("book.scss", "favicon.svg"):
        shutil.copy(PARTS / name, nbs)
    (work / "pyproject.toml").write_text(NBDEV)
    (work / "edition").mkdir()
    run(["nbdev-docs"], work)
    updateFolder(work / "_docs" / "notebooks", lang)
    return work / "_docs"


def front_door(settings: ConfigParser, langs: list[str]) -> str:
    """The page that offers the editions."""
    cards = [
        f'<a href="{lang}/index.html" lang="{settings[lang]["tag"]}" data-lang="{lang}">'
        f"<small>{html.escape(settings[lang]['name'])}</small>"
        f"<strong>{html.escape(settings[lang]['title'])}</strong>"
        f"{html.escape(words(lang)['tagline'])}</a>"
        for lang in langs
    ]
    template = Template((PARTS / "front.html").read_text("utf-8"))
    return template.substitute(cards="\n".join(cards), default=settings["book"]["default"])


def main(langs: list[str]) -> None:
    """Build the given editions, or all of them."""
    # nbdev's commands sit beside this Python, whether or not its environment is active.
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for program in ("quarto", "npm"):
        if not shutil.which(program):
            sys.exit(MISSING.format(program, sys.executable))
    if not shutil.which("nbdev-docs"):
        sys.exit('The site needs nbdev: pip install -e ".[dev]"')
    settings = ConfigParser(interpolation=None)
    settings.read(ROOT / "settings.ini", "utf-8")
    known = settings.sections()[1:]
    if sorted(known) != languages() or not set(langs) <= set(known):
        sys.exit(f"settings.ini and the arguments must name {', '.join(languages())}.")
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        site, katex = work / "site", fetch_katex(work)
        for lang in langs or known:
            print(f"Building {lang}", flush=True)
            shutil.move(build_edition(settings, lang, work / lang), site / lang)
            shutil.copytree(katex, site / lang / "katex")
        (site / "index.html").write_text(front_door(settings, langs or known), "utf-8")
        shutil.rmtree(ROOT / "_site", ignore_errors=True)
        shutil.move(site, ROOT / "_site")
    print("Wrote _site/index.html. To read it: python -m http.server -b 127.0.0.1 -d _site")


if __name__ == "__main__":
    main(sys.argv[1:])
