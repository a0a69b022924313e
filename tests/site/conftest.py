"""Drive the built site in Chromium, served on loopback under a sub-path: pytest tests/site."""

import functools
import shutil
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from built import SITE
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=60_000)  # Python takes a while to load on a busy machine


class Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        return super().translate_path(path[5:] if path.startswith("/book/") else "/nowhere")

    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def base():
    assert (SITE / "index.html").exists(), "run python tools/build_site.py first"
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), functools.partial(Handler, directory=SITE)
    ) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/book/"
        server.shutdown()


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def faults():
    """Outside requests, missing files and script errors. Any that are left fail the test."""
    found = []
    yield found
    assert found == []


@pytest.fixture
def context(browser, base, faults):
    context = browser.new_context(viewport={"width": 1280, "height": 900})

    def outside(route):
        faults.append(route.request.url)
        route.abort()

    context.route(lambda url: not url.startswith((base, "file:", "blob:")), outside)
    context.on("response", lambda r: r.status >= 400 and faults.append(r.url))
    context.on("weberror", lambda error: faults.append(str(error.error)))
    context.on("console", lambda note: note.type == "error" and faults.append(note.text))
    yield context
    context.close()


@pytest.fixture
def page(context):
    return context.new_page()
