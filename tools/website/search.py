"""The search index: each section's prose, without solutions, controls or TeX."""

import copy
import re
from collections.abc import Iterator
from typing import Any

from bs4 import BeautifulSoup, Tag

from mlcourse.book import contents

LEFT_OUT = (
    "details, .toolbar, .worksheet, .toy, .exercise, .site-note, .anchor, nav, header, .signature"
)
# A chapter teaches, and the other pages use or recall.
WEIGHTS, OTHER = {"api": 0.65}, 0.5
LATER = 0.975  # for each chapter before it: an idea is taught first, and used later
RECAP = 0.55  # for a chapter's opening and its summary, which name everything in it


def spoken(formula: str) -> str:
    """A short formula as text, from KaTeX's MathML. One with a layout would be nonsense."""
    markup = formula[: formula.index("<annotation")]
    if re.search("<m(frac|table|sqrt|under|over)", markup):
        return "…"
    return BeautifulSoup(markup, "html.parser").get_text().replace("\u2061", "")


def words(tag: Tag) -> str:
    """A tag's text, on one line."""
    return " ".join(tag.get_text().split())


def sections(main: Tag, page: str, address: str, maths: dict[str, str]) -> Iterator[dict[str, Any]]:
    """An entry for the page's opening, and for each section and subsection."""
    main = copy.copy(main)
    title = words(main.select("h1")[0])
    for formula in main.select(".math"):
        formula.replace_with(spoken(maths[formula.text]) if "inline" in formula["class"] else " … ")
    for tag in main.select(LEFT_OUT):
        tag.extract()
    parts = [main, *(section.extract() for section in main.select("section[id]"))]
    chapters = contents.chapters()
    weight = LATER ** chapters.index(page) if page in chapters else WEIGHTS.get(page, OTHER)
    for part in parts:
        heading = [words(tag.extract()) for tag in part.select("h2, h3, h4")]
        code = " ".join(tag.extract().get_text() for tag in part.select("pre"))
        anchor = "" if part is main else f"#{part['id']}"
        opening = page in chapters and not anchor
        yield {
            "address": address + anchor,
            "title": title,
            "heading": " ".join(heading),
            "defined": " ".join(
                [*map(words, part.select("strong")), *re.findall(r"def (\w+)", code)]
            ),
            "text": words(part),
            "code": " ".join(dict.fromkeys(re.findall(r"[A-Za-z_]\w{2,}", code))),
            "weight": weight * (RECAP if anchor.startswith("#summary") else 1),
            "passing": RECAP if opening else 1,  # for a term that it does not define
        }
