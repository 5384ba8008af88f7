"""The top bar, the language switch, literal text and failing pages, tried on the pages in sample_app/."""

import re
from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.browser.driving import idle, press, serving

HERE = '#tt-links > [aria-current]:not([aria-current="false"])'
AWKWARD = [
    *["<30>", ">50K", "<=50K", "a\\", "R&D &amp;", "$5 to $9", "$x$", "=1+1", "**x** [y](z)", "10~20 #1 {a}"],
    *["<b>%</b>", "`a` _b_ ~~c~~", "# a", "- a", "+ a", "1. a", "2) a", "---", "a | b", "![a](b)", "a: b"],
    *[":smile: :+1: :-1: :100:", ":red[a]", "a:b", ":material/home:", ":streamlit:", "12:30:45", "a::b"],
    *["a -> b <- c <-> d -- e >= f <= g ~= h", "->", "https://a.example/b", "www.a.example", "a.b@c.example"],
]
# All that can be seen or heard. An icon is a word in an icon font, which is not for translating.
SAID = """() => [...document.querySelectorAll('body *')].filter((e) => e.translate && e.checkVisibility())
  .flatMap((e) => [...e.childNodes].map((node) => node.nodeValue)
    .concat(['aria-label', 'placeholder', 'title'].map((name) => e.getAttribute(name)))).filter(Boolean)"""


@pytest.fixture(scope="module")
def sample(browser):
    with serving(Path(__file__).with_name("sample_app") / "main.py") as address:
        yield address


def test_any_text_stays_literal_in_markdown_alerts_and_labels(visit, sample):
    page = visit(f"{sample}/literal?{urlencode({'text': AWKWARD}, doseq=True)}")
    texts = page.locator('[class*="st-key-text-"] [data-testid="stMarkdownContainer"]:visible')
    expect(texts).to_have_text([text for text in AWKWARD for _place in range(3)])
    assert texts.locator(":not(p, span)").count() == 0


def test_a_switch_of_language_keeps_every_value_and_affects_nobody_else(visit, sample):
    page, other = visit(sample), visit(sample)
    page.locator(".st-key-box input").click()
    press(page, "Data", "option")
    page.locator(".st-key-seg").get_by_text("Impurity").click()
    page.locator(".st-key-radio").get_by_text("Impurity").click()
    page.locator(".st-key-number input").fill("7")
    page.keyboard.press("Enter")
    page.locator("input[type=file]").set_input_files({"name": "a.csv", "mimeType": "", "buffer": b"a"})
    chosen = "['b', 'c', 7, 'c', ['c']]"
    expect(page.locator("h1")).to_have_text(chosen)
    for language, data, impurity in [("한국어", "데이터", "불순도"), ("English", "Data", "Impurity")] * 2:
        press(page, language)
        press(page, "Again")
        expect(page.locator("h1")).to_have_text(chosen)
        expect(page.locator(".st-key-box input")).to_have_value(data)
        expect(page.locator('.st-key-seg [aria-checked="true"]')).to_have_text(impurity)
        expect(page.locator(".st-key-radio label:has(:checked)")).to_have_text(impurity)
        expect(page.locator(".st-key-many")).to_contain_text(impurity)
    press(page, "한국어")
    expect(page.locator(".st-key-file")).to_contain_text("a.csv")
    press(other, "Again")
    expect(other.locator(HERE)).to_have_text("Replay")


def english(page):
    idle(page)
    said = " ".join(page.evaluate(SAID))
    return set(re.findall("[A-Za-z][a-z]{2,}", said)) - {
        "Tree",
        "Trace",
        "English",
        "Enter",
        "Streamlit",
        "More",
        "Again",
    }


def test_streamlits_own_words_are_translated_and_a_visitors_own_are_not(visit, sample):
    page = visit(f"{sample}/nowhere?lang=ko")
    expect(page.get_by_role("dialog")).to_contain_text("없는 페이지입니다")
    found = english(page)
    page.keyboard.press("Escape")
    page.locator(".st-key-number input").fill("12")
    found |= english(page)
    page.keyboard.press("Enter")
    expect(page.locator(".st-key-number")).to_contain_text("0부터 9까지")
    page.locator(".st-key-many input").click()
    found |= english(page)
    press(page, "데이터", "option")
    expect(page.get_by_role("listbox")).to_contain_text("2개까지")
    page.keyboard.press("Escape")
    page.locator("input[type=file]").set_input_files({"name": "a", "mimeType": "", "buffer": b"a"})
    page.locator(".st-key-own input").click()
    expect(page.get_by_role("option")).to_have_text(["Dark", "Close", "No results"])
    page.locator(".st-key-own input").fill("?")
    found |= english(page)
    page.keyboard.press("Escape")
    press(page, "기본 메뉴")
    assert found | english(page) == {"Open"}
    page.keyboard.press("Escape")
    press(page, "English")
    expect(page.get_by_role("button", name="Main menu")).to_be_visible()
    page.get_by_role("button", name="Help for Open").hover()
    expect(page.get_by_role("tooltip")).to_contain_text("impurity: How mixed")


def test_the_language_follows_the_browser_then_the_address(visit, sample):
    page = visit(f"{sample}/?lang=xx", locale="ko-KR")
    expect(page.locator(HERE)).to_have_text("과정 재생")
    press(page, "English")
    press(page, "Data", "link")
    expect(page).to_have_url(f"{sample}/literal?lang=en")
    page.reload()
    expect(page.locator(HERE)).to_have_text("Data")


def test_the_bar_is_slim_and_a_menu_leads_to_its_pages(visit, sample):
    page = visit(f"{sample}/controls")
    expect(page.locator(HERE)).to_be_visible()
    assert page.get_by_role("dialog").count() == 0
    bar = page.locator(".st-key-top-bar").bounding_box()
    assert bar == {"x": 0, "y": 0, "width": 1280, "height": 46}
    assert page.locator(".st-key-toolbar-page").bounding_box()["height"] <= 36
    assert page.get_by_role("button", name="Again").bounding_box()["x"] > 1100
    assert page.get_by_text("Deploy").count() == 0
    page.get_by_role("button", name="More").click()
    press(page, "Faults", "link")
    expect(page.locator(HERE)).to_have_text("More")
    expect(page.get_by_role("link", name="Faults")).to_be_hidden()

    page.set_viewport_size({"width": 390, "height": 300})
    press(page, "Faults")
    press(page, "Replay", "link")
    expect(page.get_by_role("link", name="Data")).to_be_hidden()
    assert page.locator(".stMain").evaluate("main => (main.scrollTop = 100, main.scrollTop)") == 100
    assert page.locator(".st-key-top-bar").bounding_box() == {"x": 0, "y": 0, "width": 390, "height": 42}


@pytest.mark.parametrize(
    ("query", "where", "message"),
    [("?bad_input=1", ".stAlert", ">50K *a* is no use."), ("?lang=ko", ".tt-apology", "죄송합니다")],
)
def test_a_failure_anywhere_is_a_sentence_on_a_page_that_still_works(visit, sample, query, where, message):
    page = visit(f"{sample}/faults{query}", faulty=where == ".tt-apology")
    for place in ("fragment", "callback", "page"):
        press(page, place)
        expect(page.locator(where)).to_contain_text([message])
        expect(page.locator(".st-key-top-bar")).to_be_visible()
        assert "secret" not in page.inner_text("body")
        assert page.get_by_test_id("stException").count() == 0
