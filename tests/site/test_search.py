"""What readers type, and the section that should come first."""

import pytest
from built import LANGS, SITE
from playwright.sync_api import expect

QUERIES = [
    ("zh", "学习率 发散", "linear_regression.html#"),
    ("en", "learning rate diverge", "linear_regression.html#"),
    ("ja", "学習率　発散", "linear_regression.html#"),
    ("en", '"hinge loss"', "svm.html#hinge-text"),
    ("zh", "“合页损失”", "svm.html#hinge-text"),
    ("zh", "正则化 ", "regularization.html#"),
    ("ja", "正則化", "regularization.html#"),
    ("en", "Regularization", "regularization.html#"),
    ("en", "recall", "own_data.html#"),
    ("en", "optimizer", "fminunc.html"),
    ("zh", "归一化", "feature_scaling.html"),
    ("ja", "しきい値", "logistic_regression.html#predict-text"),
    ("en", "theta", ("matrices.html", "linear_regression.html")),
    ("en", "sigmoid", "logistic_regression.html#sigmoid-text"),
    ("en", "normalEqn", ("normal_equation.html#", "api.html#normalEqn")),
]


def search(page, url, query):
    page.goto(url)
    page.keyboard.press("/")
    page.fill("#search-dialog input", query)


@pytest.mark.parametrize("lang, query, first", QUERIES)
def test_the_section_that_teaches_it_comes_first(page, base, lang, query, first):
    search(page, f"{base}{lang}/exercises/data.html", query)
    expect(page.locator("#search-dialog mark").first).to_be_visible()
    found = (
        page.locator("#search-dialog a").first.get_attribute("href").removeprefix(f"{base}{lang}/")
    )
    assert found.startswith(first) and "#summary" not in found
    with page.expect_navigation():
        page.keyboard.press("Enter")
    assert page.url.endswith(found)
    assert page.locator(".math:not(:has(.katex)), .katex-error, .math mark").count() == 0


@pytest.mark.parametrize("query", ["<img src=x onerror=alert(1)>", "zzz ((( [ \\", '""'])
def test_any_query_is_only_text(page, base, query):
    search(page, f"{base}en/index.html", query)
    expect(page.locator("#search-dialog [role=status]")).to_contain_text("Nothing has")


@pytest.mark.parametrize("lang", LANGS)
def test_excerpts_hold_no_controls_tex_or_solutions(page, lang):
    page.add_script_tag(path=SITE / lang / "search-index.js")
    lessons = page.evaluate("mlcourseSections.filter(x => !x.address.startsWith('docs/'))")
    text = " ".join(section["text"] for section in lessons)
    assert [x for x in ("\\frac", "\\theta", "日本語English", "replace this") if x in text] == []
    # Only the first exercise's text explains this word; anywhere else it is a starter's code.
    [explaining] = [section for section in lessons if "NotImplemented" in section["text"]]
    assert explaining["address"].startswith("exercises/matrices")
    assert explaining["text"].count("NotImplemented") == 1
    [task] = [x for x in lessons if x["address"] == "exercises/svm.html#marginWidth-task-1"]
    assert "norm" not in task["text"] + task["code"]
