"""The built site, and the addresses of its pages."""

import re
from pathlib import Path

from mlcourse.book import contents
from mlcourse.core.languages import languages

ROOT = Path(__file__).parents[2]
SITE, LANGS = ROOT / "_site", languages()
DOCS = [f"docs/{path.stem}" for path in sorted(ROOT.glob("docs/*.md"))]
PAGES = [*contents.pages(), *contents.solverPages(), "api", *DOCS]
PHONE = {"width": 390, "height": 800}


def address(page):
    return re.sub(r"\b\d+_", "", page) + ".html"
