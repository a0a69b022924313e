"""Drive the built site in Chromium, served on loopback under a sub-path: pytest tests/site."""

import functools
import json
import re
import shutil
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urldefrag

import nbformat
import pytest
from playwright.sync_api import expect, sync_playwright

import mlcourse
from mlcourse.book import contents, translations
from mlcourse.core.languages import languages, words

ROOT = Path(__file__).parents[2]
SITE, LANGS = ROOT / "_site", languages()
PAGES = [
    *contents.pages(),
    *contents.solverPages(),
    "api",
    *(f"docs/{p.stem}" for p in sorted(ROOT.glob("docs/*.md"))),
]


class Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        return super().translate_path(path[5:] if path.startswith("/book/") else "/nowhere")

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def base():
    assert (SITE / "index.html").exists(), "run python tools/build_site.py first"
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), functools.partial(Handler, directory=SITE)
    ) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/book/"
        server.shutdown()


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser, base):
    """A tab that fails the test on an outside request, a missing file or a script error."""
    page, faults = browser.new_page(viewport={"width": 1400, "height": 900}), []

    def outside(route):
        faults.append(route.request.url)
        route.abort()

    page.route(lambda url: not url.startswith(base), outside)
    page.on("response", lambda r: r.status >= 400 and faults.append(r.url))
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda note: note.type == "error" and faults.append(note.text))
    yield page
    page.close()
    assert faults == []


@functools.cache
def anchors(path):
    return set(re.findall(r'\bid="([^"]+)"', path.read_text("utf-8")))


@pytest.mark.parametrize("name", PAGES)
@pytest.mark.parametrize("lang", LANGS)
def test_page(page, base, lang, name):
    page.goto(f"{base}{lang}/" + re.sub(r"\d+_", "", name) + ".html")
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
        main.querySelectorAll("pre, code, .math, script").forEach(node => node.remove());
        return main.textContent;
    }""")
    assert not re.findall(r".{0,20}(?:\$|\*\*|:::|\\frac|\{#|`).{0,20}", prose)
    if not name.startswith("docs/"):
        assert "#|" not in page.inner_text("main")
    assert page.locator("main details[open]").count() == 0
    page.set_viewport_size({"width": 390, "height": 800})
    page.reload()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


@pytest.mark.parametrize("lang", LANGS)
def test_from_the_front_door_to_the_second_chapter(page, base, lang):
    page.goto(base)
    page.click(f"a[data-lang={lang}]")
    for chapter in contents.chapters()[:2]:
        page.click(".nav-page-next a")
        expect(page.locator("h1.title")).to_have_text(translations.title(lang, chapter))
    expect(page.locator(".nav-page-previous")).to_contain_text("1")


@pytest.mark.parametrize(
    "lang, word", [("zh", "正则化"), ("ja", "正則化"), ("en", "regularisation")]
)
def test_search(page, base, lang, word):
    page.goto(f"{base}{lang}/index.html")
    page.click("#quarto-search button")
    page.fill(".aa-Input", word)
    page.locator(".aa-Item a[href*='regularization.html']").first.click()
    expect(page).to_have_url(re.compile(f"/book/{lang}/.*regularization"))


def test_the_switch_keeps_the_page_and_the_section(page, base):
    page.goto(f"{base}zh/logistic_regression.html#train-text-1")
    page.wait_for_function("scrollY > 1000")
    page.locator(".languages a[hreflang=ja]").dispatch_event("click")
    expect(page).to_have_url(f"{base}ja/logistic_regression.html#train-text-1")


@pytest.mark.parametrize("lang", LANGS)
def test_download(page, base, lang):
    page.goto(f"{base}{lang}/logistic_regression.html")
    expect(page.locator("main")).to_contain_text("def sigmoid(")
    with page.expect_download() as download:
        page.click("a.download")
    notebook = nbformat.read(download.value.path(), 4)
    assert (
        notebook["cells"][0]["source"] == f"# {translations.title(lang, '06_logistic_regression')}"
    )


@pytest.mark.parametrize("lang", LANGS)
def test_the_lambda_slider(page, base, lang):
    page.goto(f"{base}{lang}/regularization.html")
    toy = page.locator("#play-lambda")
    expect(toy.locator("output")).to_contain_text(re.compile(r"λ = 1 .*85\.6%"))
    before = toy.locator("img:visible").get_attribute("src")
    toy.locator("[type=range]").press("End")
    expect(toy.locator("output")).to_contain_text(re.compile(r"λ = 100 .*73\.7%"))
    assert toy.locator("img:visible").get_attribute("src") != before


@pytest.mark.parametrize("lang", LANGS)
def test_the_descent_slider(page, base, lang):
    page.goto(f"{base}{lang}/linear_regression.html")
    toy = page.locator("#play-descent")
    toy.locator("[type=range]").press("End")
    best = json.loads(mlcourse.dataset("houses").with_name("octave_synthetic.json").read_text())
    X, y = mlcourse.loadData(mlcourse.dataset("food_trucks"))
    inverse = [best["inverse"][:2], best["inverse"][2:]]
    theta = inverse @ mlcourse.addIntercept(X).T @ y
    expect(toy.locator("output")).to_contain_text(f"({theta[0]:.2f}, {theta[1]:.2f})")
    toy.locator("[value='0.028']").check()
    expect(toy.locator("output")).to_contain_text(words(lang)["diverged"])
    assert toy.locator("g:not([hidden])").count() == 1


def test_the_api_page_lists_every_public_name(page, base):
    page.goto(f"{base}en/api.html")
    assert page.locator("main h2").all_inner_texts() == mlcourse.__all__
    expect(page.locator("#normalEqn")).to_contain_text("normalEqn(X, y, lam=0)")
    page.click("#normalEqn p a")
    expect(page).to_have_url(f"{base}en/normal_equation.html#normalEqn")
