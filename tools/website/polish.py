"""What is done to Quarto's pages: formulas, wrapping, pictures for phones, scripts and search."""

import copy
import json
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag
from PIL import Image

from mlcourse.core.languages import words

from . import maths, phone, search, tasks
from .pages import address

PHONE = "(max-width: 600px)"
LONG_PAGE = 5  # sections, from which a narrow screen gets contents too
WIDE_TABLE = 3  # columns, from which a phone shows each row as a card


def markup(text: str) -> BeautifulSoup:
    """Parsed HTML."""
    return BeautifulSoup(text, "html.parser")


def formulas(formula: Tag) -> list[str]:
    """The TeX that is to be rendered for one formula."""
    return maths.pieces(formula.text) if "display" in formula["class"] else [formula.text]


def wrap_code(soup: Tag) -> None:
    """Note each line's indent, so that what wraps can hang below it."""
    for line in soup.select("pre.sourceCode code > span"):
        line["style"] = f"--indent:{len(line.text) - len(line.text.lstrip(' '))}ch"


def label_cells(soup: Tag) -> None:
    """Give a wide table's cells their headings."""
    for table in soup.select("main table"):
        if len(headings := table.select("thead th")) >= WIDE_TABLE:
            table["data-wide"] = ""
            for row in table.select("tbody tr"):
                for heading, cell in zip(headings, row.select("td"), strict=True):
                    label = markup('<span class="label"></span>').select("span")[0]
                    label.extend(copy.copy(heading).contents)
                    cell.insert(0, label)


def phone_pictures(soup: BeautifulSoup, page: str, assets: Path, url: str, note: str) -> None:
    """Offer each figure's narrow form, and say so where its panels are stacked."""
    for cell in soup.select(".cell[id]"):
        name = phone.file_name(page, str(cell["id"]).removeprefix("code-"))
        if (image := cell.select_one("img")) and (path := assets / "phone" / name).exists():
            width, height = Image.open(path).size
            source = {
                "media": PHONE,
                "srcset": f"{url}phone/{name}",
                "width": width,
                "height": height,
            }
            picture = image.wrap(soup.new_tag("picture"))
            picture.insert(0, soup.new_tag("source", attrs={k: str(x) for k, x in source.items()}))
            image["loading"] = "lazy"
            if height > 1.1 * width and (caption := cell.select_one("figcaption")):
                caption.append(markup(f' <span class="stacked">{note}</span>'))


def add_contents(soup: BeautifulSoup) -> None:
    """On a narrow screen Quarto hides the contents, so a long page gets them under its title."""
    if len(soup.select("#TOC li")) >= LONG_PAGE:
        listed = copy.copy(soup.select("#TOC > ul")[0])
        for tag in [listed, *listed.select("*")]:
            tag.attrs = {key: x for key, x in tag.attrs.items() if key == "href" or "math" in x}
        summary = soup.select("#toc-title")[0].text
        box = markup(f'<details class="contents"><summary>{summary}</summary></details>')
        box.select("details")[0].append(listed)
        soup.select(".toolbar")[0].insert_after(box)


def add_scripts(soup: BeautifulSoup, up: str, say: dict[str, Any]) -> None:
    """Replace KaTeX's scripts by ours, and put the skip link first."""
    for tag in soup.select("head script, head link"):
        if "katex" in str(tag):
            tag.extract()
    assets = f"{up}../assets/"
    soup.select("head")[0].append(markup(f'<link rel="stylesheet" href="{assets}katex.min.css">'))
    soup.select("main")[0]["tabindex"] = "-1"
    body = soup.select("body")[0]
    body.insert(0, markup(f'<a class="skip" href="#quarto-document-content">{say["skip"]}</a>'))
    scripts = f'<script src="{up}site.js"></script><script>mlcourse.up = "{up}"</script>'
    body.append(markup(f'{scripts}<script src="{assets}page.js"></script>'))


def script(path: Path, name: str, value: Any) -> None:
    """Write data as a script, which loads even where fetch is forbidden."""
    path.write_text(f"window.{name} = {json.dumps(value, ensure_ascii=False)};\n", "utf-8")


def edition(folder: Path, lang: str, pages: list[str], node: Path) -> None:
    """Finish every page of an edition that lies beside the assets."""
    say, index = words(lang), list[dict[str, Any]]()
    soups = {page: markup((folder / address(page)).read_text("utf-8")) for page in pages}
    wanted = {x for soup in soups.values() for tag in soup.select(".math") for x in formulas(tag)}
    rendered = maths.render(wanted, node)
    for page, soup in soups.items():
        index += search.sections(soup.select("main")[0], page, address(page), rendered)
        up = "../" * page.count("/")
        wrap_code(soup)
        label_cells(soup)
        phone_pictures(soup, page, folder.parent / "assets", f"{up}../assets/", say["stacked"])
        add_contents(soup)
        add_scripts(soup, up, say)
        # KaTeX's markup is large, so it goes in as text once the tree is done with.
        filled = []
        for formula in soup.select(".math"):
            filled.append("".join(rendered[tex] for tex in formulas(formula)))
            formula.string = "\0"
        between = zip(str(soup).split("\0"), [*filled, ""], strict=True)
        text = "".join(before + formula for before, formula in between)
        (folder / address(page)).write_text(text, "utf-8")
    script(folder / "search-index.js", "mlcourseSections", index)
    sheets = {page: {"address": address(page), "tasks": x} for page, x in tasks.offered().items()}
    site = {"lang": lang, "words": say, "spellings": words(lang, "spellings"), "worksheets": sheets}
    script(folder / "site.js", "mlcourse", site)
