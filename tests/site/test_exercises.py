"""Answering on the page."""

import json
import subprocess
import sys

import nbformat
import pytest
from built import LANGS, PHONE, SITE, address
from playwright.sync_api import expect

from mlcourse.book import contents
from mlcourse.book.progress import tasks
from mlcourse.book.translations import cellTexts
from mlcourse.core.languages import words

SHEET, TASK = "exercises/17_svm", "marginWidth"
RIGHT = "def marginWidth(w):\n    return 2 / np.linalg.norm(w)"
KEY = f"mlcourse:1:{SHEET}:{TASK}"


def offered():
    text = (SITE / "en" / "site.js").read_text("utf-8")
    sheets = json.loads(text[text.index("{") : text.rindex(";")])["worksheets"]
    return {name: sheet["tasks"] for name, sheet in sheets.items()}


def editor(page, task=TASK):
    return page.locator(f"[data-task={task}] .cm-content")


def submit(page, code, task=TASK):
    """Type an answer, press Check, and return the finished report."""
    editor(page, task).fill(code)
    page.click(f"[data-task={task}] button.check")
    report = page.locator(f"[data-task={task}] .report")
    expect(report).not_to_have_attribute("data-status", "working")
    return report


def status(report):
    return report.get_attribute("data-status")


@pytest.fixture
def sheet(page, base):
    page.goto(f"{base}en/{address(SHEET)}")
    return page


def spoilt(solution, task):
    """The solution, with 1 added to whatever numbers it returns."""
    return (
        f"{solution}\nright = {task}\n"
        "def more(x): return tuple(map(more, x)) if isinstance(x, tuple) else np.asarray(x) + 1\n"
        f"def {task}(*args): return more(right(*args))"
    )


@pytest.mark.parametrize("name", contents.worksheets())
def test_every_offered_task_takes_a_right_answer_and_no_wrong_one(page, base, name):
    page.goto(f"{base}en/{address(name)}")
    expect(page.locator(".cm-editor")).to_have_count(len(offered()[name]))
    notes = page.get_by_text(words("en")["needs_notebook"])
    expect(notes).to_have_count(len(tasks(name)) - len(offered()[name]))
    for task in offered()[name]:
        solution = cellTexts(name)[f"{task}-solution"]
        assert status(report := submit(page, spoilt(solution, task), task)) == "failed", task
        assert "could not run" not in report.inner_text()
        assert status(report := submit(page, solution, task)) == "passed", report.inner_text()


def test_four_drills_in_five_are_offered():
    drills = contents.matching("exercises/*")
    assert sum(len(offered()[x]) for x in drills) >= 0.8 * sum(len(tasks(x)) for x in drills)


def test_python_loads_when_needed_with_progress_from_one_place_for_all_editions(
    context, page, base
):
    fetched = []
    context.on("request", lambda request: fetched.append(request.url))
    for lang in LANGS:
        fetched.clear()
        page.goto(f"{base}{lang}/{address(SHEET)}")
        editor(page).fill(RIGHT.replace("2 /", "1 /"))
        assert not [url for url in fetched if "/python/" in url or "worker" in url]
        page.click(f"[data-task={TASK}] button.check")
        page.wait_for_function("document.querySelector('.report progress')?.value > 0")
        expect(page.locator(f"[data-task={TASK}] .report")).to_contain_text(
            words(lang, "grader")["messages"]["halfMargin"]
        )
        assert f"{base}assets/python/pyodide.asm.wasm" in fetched


def test_loops_are_stopped_and_the_page_goes_on(sheet):
    expect(submit(sheet, "def marginWidth(w):\n    while True: w = w")).to_contain_text("5 seconds")
    expect(submit(sheet, "while True: pass")).to_contain_text("15 seconds")
    sheet.click(f"[data-task={TASK}] button.check")
    expect(sheet.locator(f"[data-task={TASK}] .report")).to_contain_text("Checking")
    editor(sheet, "hingeLoss").fill("# still typing")
    sheet.click(f"[data-task={TASK}] button.stop")
    expect(sheet.locator(f"[data-task={TASK}] .report")).to_contain_text("Stopped")
    assert status(submit(sheet, RIGHT)) == "passed"


def test_prints_and_errors_are_shown_as_text(sheet):
    tag = "<img src=x onerror=alert(1)>"
    for code, shown in [
        (f"def marginWidth(w):\n    print('{tag}' * 9999)\n    return 1", tag),
        (f"def marginWidth(w):\n    raise ValueError('{tag}')", f"ValueError: {tag}"),
        ("def marginWidth(w)：\n    return 1", "SyntaxError"),
        ("def other(w): pass", "no function called"),
        ("import scipy", "only NumPy"),
        ("name = input()", "could not run"),
        ("raise SystemExit", "SystemExit"),
    ]:
        expect(report := submit(sheet, code)).to_contain_text(shown)
        assert report.locator("img").count() == 0 and len(report.inner_text()) < 5000


def test_a_wrong_earlier_answer_is_blamed(page, base):
    page.goto(f"{base}en/assignments/ex2.html")
    editor(page, "sigmoid").fill("def sigmoid(z):\n    return 1 / (1 + np.exp(z))")
    report = submit(page, cellTexts("assignments/ex2")["predict-solution"], "predict")
    assert status(report) == "waiting" and "sigmoid" in report.inner_text()


def test_answers_survive_a_reload_a_language_and_another_tab_until_reset(sheet, context, base):
    other = context.new_page()
    other.goto(f"{base}zh/{address(SHEET)}")
    submit(sheet, RIGHT)
    expect(editor(other)).to_contain_text("linalg")
    editor(other, "hingeLoss").fill("# unfinished")
    sheet.reload()
    sheet.click(".languages a[hreflang=ja]")
    expect(editor(sheet)).to_contain_text("linalg")
    expect(editor(sheet, "hingeLoss")).to_have_text("# unfinished")
    expect(sheet.locator(f"[data-task={TASK}] .tick")).to_contain_text("✓")
    other.goto(f"{base}en/index.html")
    expect(other.locator("main .tally")).to_have_text("1/3")
    sheet.once("dialog", lambda dialog: dialog.dismiss())
    sheet.click(f"[data-task={TASK}] button.reset")
    expect(editor(sheet)).to_contain_text("linalg")
    sheet.once("dialog", lambda dialog: dialog.accept())
    sheet.click(f"[data-task={TASK}] button.reset")
    expect(editor(sheet)).to_contain_text("NotImplementedError")
    expect(sheet.locator("#quarto-sidebar .tally")).to_have_text("0/3")


@pytest.mark.parametrize(
    "stored, shown",
    [
        (json.dumps({"code": "# version 1", "status": "passed"}), "# version 1"),
        ("{torn", "NotImpl"),
    ],
)
def test_version_1_opens_and_a_damaged_entry_does_no_harm(sheet, stored, shown):
    sheet.evaluate("([key, value]) => localStorage.setItem(key, value)", [KEY, stored])
    sheet.reload()
    expect(editor(sheet)).to_contain_text(shown)
    assert sheet.evaluate("key => localStorage.getItem(key)", KEY) == stored


def test_a_browser_that_will_not_store_says_so(sheet):
    sheet.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    editor(sheet).fill(RIGHT)
    expect(sheet.locator(f"[data-task={TASK}] .unsaved")).to_contain_text("Download")


def test_a_failed_download_of_python_can_be_retried(sheet, context, faults):
    context.route("**/numpy.zip", lambda route: route.fulfill(status=503), times=1)
    expect(submit(sheet, RIGHT)).to_contain_text("could not be loaded")
    assert status(submit(sheet, RIGHT)) == "passed"
    faults.clear()


def test_the_downloaded_answers_run(sheet, tmp_path):
    editor(sheet).fill(RIGHT)
    with sheet.expect_download() as download:
        sheet.click("button.download_answers")
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    subprocess.run([sys.executable, "-m", "jupyter", "execute", "--inplace", path], check=True)
    assert "1 of 3 passed" in str(nbformat.read(path, 4).cells)


def test_by_keyboard_alone(sheet):
    editor(sheet).focus()
    sheet.keyboard.press("Control+a")
    sheet.keyboard.type("def marginWidth(w):\nreturn 2 / (w @ w) ** 0.5")  # it indents for us
    sheet.keyboard.press("Shift+Enter")
    expect(sheet.locator(f"[data-task={TASK}] .report")).to_have_attribute("data-status", "passed")
    sheet.keyboard.press("Escape")
    sheet.keyboard.press("Tab")
    expect(sheet.locator(f"[data-task={TASK}] button.check")).to_be_focused()


def test_on_a_phone(browser, base):
    with browser.new_context(viewport=PHONE, is_mobile=True, has_touch=True) as phone:
        page = phone.new_page()
        page.goto(f"{base}ja/{address(SHEET)}")
        editor(page).fill(RIGHT.replace("norm", "norm_with_a_very_long_name_that_must_wrap"))
        page.tap(f"[data-task={TASK}] button.check")
        expect(page.locator(f"[data-task={TASK}] .report")).to_contain_text("AttributeError")
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
