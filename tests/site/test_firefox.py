"""The main paths in Firefox. Playwright cannot drive Debian's build, but Marionette can."""

import shutil

import pytest

pytestmark = pytest.mark.filterwarnings("ignore")  # Marionette's own dependencies warn


@pytest.fixture
def firefox(tmp_path):
    from marionette_driver.marionette import Marionette

    program = shutil.which("firefox-esr") or shutil.which("firefox")
    # Its background services are sent to a closed port here, and so reach nothing outside.
    proxy = {f"network.proxy.{kind}": "127.0.0.1" for kind in ("http", "ssl")}
    proxy |= {"network.proxy.type": 1, "network.proxy.http_port": 9, "network.proxy.ssl_port": 9}
    driver = Marionette(
        bin=program, headless=True, port=0, prefs=proxy, gecko_log=str(tmp_path / "gecko.log")
    )
    driver.start_session()
    driver.timeout.implicit = 90
    yield driver
    driver.cleanup()


def test_search_read_play_and_answer(firefox, base):
    def find(selector):
        return firefox.find_element("css selector", selector)

    firefox.navigate(f"{base}zh/index.html")
    find("#open-search").click()
    find("#search-dialog input").send_keys("合页损失")
    find("#search-dialog a").click()
    find("#play-svm [type=range]").send_keys("\ue010")  # End
    assert find("#play-svm output").text.startswith("σ = 3")
    assert find(".math.display .katex").rect["height"] > 10
    firefox.navigate(f"{base}zh/exercises/svm.html")
    for top, verdict in [(1, "failed"), (2, "passed")]:
        box = find("[data-task=marginWidth] .cm-content")
        box.send_keys("\ue009a")  # Control+A
        box.send_keys(f"def marginWidth(w): return {top} / (w @ w) ** 0.5")
        find("[data-task=marginWidth] button.check").click()
        assert "marginWidth" in find(f".report[data-status={verdict}]").text
    find(".languages a[hreflang=en]").click()
    assert find("html[lang=en] .tick[data-status=passed]").text == "✓ passed"
