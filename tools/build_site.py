"""Build the site into _site/: python tools/build_site.py [LANG ...]."""

import html
import json
import os
import re
import shutil
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from configparser import ConfigParser
from pathlib import Path
from string import Template
from typing import Any

import nbformat
from website import api, assets, downloads, pages, phone, play, polish
from website.shell import PARTS, ROOT, run

from mlcourse.book import contents
from mlcourse.core.languages import languages, words

STYLES = ["book.scss", "widgets.scss", "print.scss"]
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
        "search": False,  # scripts/search.js does it
        "navbar": {"collapse": False, "pinned": True},
        "sidebar": {"style": "floating", "collapse-level": 1, "contents": ["index.ipynb", *parts]},
    }
    if address := settings["book"]["repository"]:
        website["page-footer"] = f"<{address}>"
    page = {
        "theme": {
            "light": ["cosmo", "light.scss", *STYLES],
            "dark": ["cosmo", "dark.scss", *STYLES],
        },
        "respect-user-color-scheme": True,
        "toc": True,
        "lightbox": True,
        "tbl-colwidths": False,
        "from": "markdown-smart",  # a curly apostrophe is full-width in a CJK font
        "toc-depth": 3,
        "toc-expand": True,  # the script that would unfold it cannot load from a plain folder
        "highlight-style": "a11y",
        "html-math-method": "katex",  # which leaves the TeX as it is, for website/maths.py
        "grid": {"sidebar-width": "290px", "body-width": "920px", "margin-width": "200px"},
    }
    project = {"type": "website", "output-dir": "_docs"}
    return {
        "project": project,
        "lang": edition["tag"],
        "website": website,
        "format": {"html": page},
    }


def build_edition(settings: ConfigParser, lang: str, site: Path, node: Path) -> None:
    """Render one edition as an nbdev project of its own, into the site."""
    work = site.parent / lang
    nbs, names = work / "nbs", {code: settings[code]["name"] for code in settings.sections()[1:]}
    shutil.copytree(ROOT / "docs", nbs / "docs", ignore=shutil.ignore_patterns("*.md"))
    notebooks = {
        page: pages.lesson(lang, page, names, site / "assets") for page in contents.pages()
    }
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
    for path in [*PARTS.glob("styles/*.scss"), PARTS / "favicon.svg"]:
        shutil.copy(path, nbs)
    (work / "pyproject.toml").write_text(NBDEV, "utf-8")
    (work / "edition").mkdir()
    run(["nbdev-docs"], work)
    shutil.move(work / "_docs", site / lang)
    polish.edition(site / lang, lang, list(notebooks), node)
    downloads.write(lang, site / lang / "notebooks")


def build_assets(folder: Path, node: Path) -> None:
    """The scripts, the wheel and Python."""
    assets.install(node)
    assets.scripts(node, folder)
    assets.python(node, assets.wheel(folder), folder / "python")


def front_door(settings: ConfigParser, langs: list[str]) -> str:
    """The page that offers the editions."""
    cards = [
        f'<a href="{lang}/index.html" lang="{settings[lang]["tag"]}" data-lang="{lang}">'
        f"<small>{html.escape(settings[lang]['name'])}</small>"
        f"<strong>{html.escape(settings[lang]['title'])}</strong>"
        f"<span>{html.escape(words(lang)['companion'])}</span>"
        f"<span>{html.escape(words(lang)['tagline'])}</span></a>"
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
    with tempfile.TemporaryDirectory() as temporary, ProcessPoolExecutor(len(known)) as pool:
        site, node = Path(temporary) / "site", Path(temporary) / "node"
        print("Drawing the figures, and fetching Python and the editor", flush=True)
        jobs = [
            pool.submit(phone.draw, site / "assets" / "phone"),
            pool.submit(play.draw, site / "assets" / "toys"),
            pool.submit(build_assets, site / "assets", node),
        ]
        for job in jobs:
            job.result()
        print(f"Building {', '.join(langs or known)}", flush=True)
        for job in [
            pool.submit(build_edition, settings, lang, site, node) for lang in langs or known
        ]:
            job.result()
        (site / "index.html").write_text(front_door(settings, langs or known), "utf-8")
        shutil.rmtree(ROOT / "_site", ignore_errors=True)
        shutil.move(site, ROOT / "_site")
    print("Wrote _site/index.html. To read it: python -m http.server -b 127.0.0.1 -d _site")


if __name__ == "__main__":
    main(sys.argv[1:])
