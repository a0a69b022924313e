"""Every page, as a reader meets it on a desk, on a phone, on paper and from a plain folder."""

import functools
import re
import zipfile
from urllib.parse import unquote, urldefrag

import nbformat
import pytest
from built import LANGS, PAGES, PHONE, SITE, address
from playwright.sync_api import expect

import mlcourse
from mlcourse.book import contents, translations
from mlcourse.book.folder import updateFolder
from mlcourse.core.languages import words

# What is cut off or scrolls sideways, with everything unfolded; and formulas too small to read.
CRAMPED = """async () => {
    document.querySelectorAll("main details").forEach(box => box.open = true);
    await document.fonts.ready;
    dispatchEvent(new Event("resize"));
    const edge = document.querySelector("main").getBoundingClientRect().right + 2;
    const kinds = "pre, div.sourceCode, table, .math, .cm-scroller, img";
    return [...document.querySelectorAll(`main :is(${kinds})`)].filter(box =>
        box.getBoundingClientRect().right > edge
        || (box.clientWidth && box.scrollWidth > box.clientWidth + 2)
        || (box.matches(".display") && parseFloat(getComputedStyle(box).fontSize) < 11)
    ).map(box => box.textContent.slice(0, 80));
}"""
BELOW_THE_BAR = """id => {
    const gap = document.getElementById(id).getBoundingClientRect().top
        - document.querySelector("#quarto-header").getBoundingClientRect().bottom;
    return gap >= 0 && gap < 120;
}"""


@functools.cache
def anchors(path):
    return set(re.findall(r'\bid="([^"]+)"', path.read_text("utf-8")))


@pytest.mark.parametrize("name", PAGES)
@pytest.mark.parametrize("lang", LANGS)
def test_page(page, base, lang, name):
    page.goto(f"{base}{lang}/{address(name)}")
    for href in set(page.eval_on_selector_all("a[href]", "all => all.map(a => a.href)")):
        url, anchor = urldefrag(href)
        if url.startswith("http://127.0.0.1"):
            path = SITE / unquote(url.removeprefix(base))
            path = path / "index.html" if path.is_dir() else path
            assert path.is_file(), href
            assert not anchor or unquote(anchor) in anchors(path), href
    assert page.locator(".math:not(:has(.katex)), .katex-error").count() == 0
    assert page.locator("main img:not([alt]), main img[alt='']").count() == 0
    prose = page.evaluate("""() => {
        const main = document.querySelector("main").cloneNode(true);
        main.querySelectorAll("pre, code, .math, script, .exercise").forEach(node => node.remove());
        return main.textContent;
    }""")
    assert not re.findall(r".{0,20}(?:\$|\*\*|:::|\\frac|\{#|`).{0,20}", prose)
    if not name.startswith("docs/"):
        assert "#|" not in page.inner_text("main")
    assert page.locator("main details[open]").count() == 0
    assert page.evaluate(CRAMPED) == []
    page.set_viewport_size(PHONE)
    assert page.evaluate(CRAMPED) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


@pytest.mark.parametrize("lang", LANGS)
def test_from_the_front_door_to_the_second_chapter(page, base, lang):
    page.goto(base)
    expect(page.locator(f"a[data-lang={lang}]")).to_contain_text(words(lang)["companion"])
    page.click(f"a[data-lang={lang}]")
    for chapter in contents.chapters()[:2]:
        page.click(".nav-page-next a")
        expect(page.locator("h1.title")).to_have_text(translations.title(lang, chapter))
    expect(page.locator(".nav-page-previous")).to_contain_text("1")


@pytest.mark.parametrize("lang", LANGS)
def test_an_assignment_leads_on_to_the_next_chapter(page, base, lang):
    page.goto(f"{base}{lang}/assignments/ex1.html")
    page.get_by_role("link", name=words(lang)["next"]).click()
    expect(page.locator("h1.title")).to_have_text(
        translations.title(lang, "06_logistic_regression")
    )


@pytest.mark.parametrize("lang", LANGS)
def test_the_table_of_standard_errors_keeps_its_rows(page, base, lang):
    page.goto(f"{base}{lang}/own_data.html")
    table = page.locator("#code-inference .cell-output code")
    lines = table.evaluate("x => x.clientHeight / parseFloat(getComputedStyle(x).lineHeight)")
    assert round(lines) == len(table.inner_text().splitlines())


@pytest.mark.parametrize("width", [390, 1280])
@pytest.mark.parametrize(
    "link",
    ["logistic_regression.html#train-text-1", "normal_equation.html#normalEqn", "api.html#pca"],
)
def test_a_link_lands_below_the_top_bar(page, base, link, width):
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(f"{base}en/{link}")
    page.wait_for_timeout(500)  # for anything that would scroll again
    assert page.evaluate(BELOW_THE_BAR, link.partition("#")[2])


@pytest.mark.parametrize("name", ["logistic_regression.html", "index.html", "api.html"])
def test_the_switch_keeps_any_section(page, base, name):
    page.goto(f"{base}zh/{name}")
    ids = page.eval_on_selector_all("main section", "all => all.map(x => x.id)")
    for anchor in {ids[1], ids[len(ids) // 2], ids[-1]}:
        page.goto(f"{base}zh/{name}")
        page.evaluate(
            "id => document.getElementById(id).scrollIntoView({behavior: 'instant'})", anchor
        )
        page.click(".languages a[hreflang=ja]")
        expect(page).to_have_url(re.compile(f"/ja/({name})?#{anchor}$"))


def test_a_phone_gets_stacked_panels_and_the_contents(page, base):
    page.set_viewport_size(PHONE)
    page.goto(f"{base}en/regularization.html")
    image = page.locator("#code-fig-lambdas img")
    image.scroll_into_view_if_needed()
    assert image.bounding_box()["height"] > 2 * image.bounding_box()["width"] > 600
    expect(page.locator("#code-fig-lambdas .stacked")).to_be_visible()
    page.click("details.contents summary")
    page.click("details.contents a[href$='#summary-1']")
    page.wait_for_function(BELOW_THE_BAR, arg="summary-1")


@pytest.mark.parametrize("lang", LANGS)
def test_a_chapter_and_its_exercises_download_side_by_side(page, base, lang, tmp_path):
    for name in ("06_logistic_regression", "exercises/06_logistic_regression"):
        page.goto(f"{base}{lang}/{address(name)}")
        with page.expect_download() as download:
            page.click("a.download")
        download.value.save_as(tmp_path / download.value.suggested_filename)
    saved = sorted(tmp_path.iterdir())
    assert len(saved) == 2
    for path in saved:
        text = "".join(cell.source for cell in nbformat.read(path, 4).cells)
        [target] = re.findall(r"\]\((\S+ipynb)\)", text)
        assert tmp_path / target in set(saved) - {path}


def test_the_site_alone_gives_the_package_and_a_current_folder(page, base, tmp_path):
    page.goto(f"{base}ja/index.html")
    files = []
    for link in page.locator("#install a[download]").all():
        with page.expect_download() as download:
            link.click()
        files.append((download.value.suggested_filename, zipfile.ZipFile(download.value.path())))
    (wheel_name, wheel), (_, archive) = files
    expect(page.locator("#install pre")).to_contain_text(f"{wheel_name}[lab]")
    assert "mlcourse/data/cat.png" in wheel.namelist()
    assert (SITE / "assets" / wheel_name).stat().st_size < 10**7
    archive.extractall(tmp_path)
    changes = updateFolder(tmp_path / "mlcourse-ja", "ja")
    assert not changes.added and not changes.replaced


def test_a_plain_folder_has_contents_search_and_downloads(page, faults):
    page.goto((SITE / "en" / "regularization.html").as_uri())
    expect(page.locator("#TOC a").first).to_be_visible()
    with page.expect_download() as download:
        page.click("a.download")
    assert zipfile.is_zipfile(download.value.path())
    page.click("#open-search")
    page.fill("#search-dialog input", "hinge")
    expect(page.locator("#search-dialog a").first).to_contain_text("17")
    page.goto((SITE / "en" / "exercises" / "svm.html").as_uri())
    page.locator("button.check").first.click()
    expect(page.locator(".report").first).to_contain_text("python -m http.server")
    # Quarto's own module scripts cannot load there. Nothing that a reader needs is in them.
    faults[:] = [fault for fault in faults if not re.search("quarto-html|ERR_FAILED", fault)]


def test_the_first_tab_skips_to_the_text(page, base):
    page.goto(f"{base}en/regularization.html")
    page.keyboard.press("Tab")
    expect(page.locator("a.skip")).to_be_in_viewport()
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    assert page.evaluate("!!document.activeElement.closest('main')")


def lightness(page, selector, part):
    colour = page.locator(selector).first.evaluate(f"x => getComputedStyle(x).{part}")
    return sum(map(float, re.findall(r"[\d.]+", colour)[:3])) / 765


def test_the_dark_theme_follows_the_system_and_prints_black_on_white(page, base):
    page.emulate_media(color_scheme="dark")
    page.goto(f"{base}en/regularization.html")
    assert (
        lightness(page, "body", "backgroundColor") < 0.2 < 0.7 < lightness(page, "main p", "color")
    )
    page.emulate_media(media="print")
    assert lightness(page, "main p", "color") == lightness(page, "pre .kw", "color") == 0
    for hidden in ("#quarto-header", "#quarto-sidebar", ".toy", ".toolbar"):
        expect(page.locator(hidden)).to_be_hidden()
    expect(page.locator("main figure img").first).to_be_visible()
    page.emulate_media(media="screen")
    page.click(".quarto-color-scheme-toggle")
    page.wait_for_function(
        "getComputedStyle(document.body).backgroundColor == 'rgb(255, 255, 255)'"
    )


def test_the_api_page_is_a_reference_for_every_public_name(page, base):
    page.goto(f"{base}en/api.html")
    assert page.locator("main h3").all_inner_texts() == mlcourse.__all__
    for text in ("normalEqn(X, y, lam=0)", "first column of ones", "(n + 1,) array", ">>>"):
        expect(page.locator("#normalEqn")).to_contain_text(text)
    expect(page.locator("#readData .signature")).to_contain_text("features=None, *, positive")
    page.click("#normalEqn p a")
    expect(page).to_have_url(f"{base}en/normal_equation.html#normalEqn")
