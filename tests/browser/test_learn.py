"""The guided path, the confusions and the tips, as a student uses them."""

import re

from playwright.sync_api import expect

from core.api import induce
from core.lessons.course.path import TOPICS, topic
from core.lessons.replay import replay_of
from core.render.player import offline_html
from core.text import say
from tests.browser.driving import idle, press
from tests.browser.playing import button, expect_step, misfits, scrub, steps

SPILL = "main => [main.scrollWidth - main.clientWidth, main.scrollHeight - main.clientHeight]"


def spill(page):
    return page.locator(".stMain").evaluate(SPILL)


def choose(page, name):
    page.locator('[data-variant="segmented_control"]').filter(has_text=name).click()
    idle(page)


def test_the_whole_path_fits_and_answers_each_question(visit):
    page = visit("/learn?lang=ko")
    for name in TOPICS:
        choices = topic(name).check.choices
        expect(page.locator("h1").first).to_have_text(say(topic(name).headline, "ko"))
        wrong = max((c for c in choices if not c.right), key=lambda choice: len(choice.reply.to("ko")))
        page.get_by_test_id("stRadioGroup").locator("label").nth(choices.index(wrong)).click()
        expect(page.locator(".st-key-reply")).to_contain_text(wrong.reply.to("ko"))
        idle(page)
        assert spill(page) == [0, 0], name
        if page.locator(".player").count():
            expect_step(page, 1)
            scrub(page, steps(page))
            assert misfits(page) == [], name
        if name != "ensembles":
            press(page, "다음 단원")


def test_a_place_outlasts_a_reload_and_leads_on(visit):
    page = visit("/learn?lesson=gain", size=(390, 844))
    button(page, "Next").click()
    page.wait_for_url(re.compile("step=2"))
    page.reload()
    idle(page)
    expect_step(page, 2)
    page.get_by_text("0.311").click()
    expect(page.get_by_text("✓ Gain")).to_be_visible()
    assert spill(page)[0] == 0
    press(page, "Download")
    with page.expect_download() as download:
        page.get_by_role("button", name="Worked text").click()
    assert "Outlook would gain 0.247 bits" in download.value.path().read_text(encoding="utf-8")
    page.keyboard.press("Escape")
    idle(page)
    press(page, "Next lesson")
    expect(page.get_by_role("heading", name="Many values can fool the gain")).to_be_in_viewport()
    choose(page, "Glossary")
    page.get_by_placeholder("Find a term").fill("splitinfo")
    page.keyboard.press("Enter")
    expect(page.locator(".glossary dt").first).to_contain_text("split information")
    assert spill(page)[0] == 0
    choose(page, "Overfitting")
    expect(page).to_have_url(re.compile("lesson=overfitting$"))
    press(page, "Try other noise and other tables")
    expect(page.get_by_text("Label noise in the training rows")).to_be_visible()


def test_the_confusions_open_on_the_wrong_gain_ratio(visit):
    page = visit("/confusions")
    expect(page.locator("h1")).to_contain_text("Got 0.356 for Outlook where the gain ratio is 0.156?")
    page.locator("h1 .term", has_text="IV").hover()
    expect(page.get_by_role("tooltip")).to_contain_text("entropy of the branch sizes")
    page.get_by_role("combobox", name="Attribute").click()
    page.get_by_role("option", name="Windy").click()
    expect(page.locator("h1")).to_contain_text("Windy where the gain ratio is 0.049?")
    for part in ("Which Gini?", "What gain favours", "No certain cure", "Two different trees"):
        choose(page, part)
        assert spill(page) == [0, 0], part
    expect(page.get_by_text("The tree of Tennis has no tie.")).to_be_visible()


def test_terms_explain_themselves_offline_by_pointer_touch_and_keyboard(visit, tmp_path):
    file = tmp_path / "tennis.html"
    file.write_text(offline_html(replay_of(induce("tennis")), "en"), encoding="utf-8")
    page = visit(f"{file.as_uri()}?step=3", has_touch=True)
    tip, terms = page.get_by_role("tooltip"), page.locator(".shown th .term")
    expect(terms).to_have_text(["H(S)", "H(S, A)", "IG", "IV", "GR"])
    terms.nth(4).hover()
    expect(tip).to_contain_text("gain ratio: ")
    expect(tip).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    expect(tip).to_have_count(0)
    expect(terms.nth(4)).to_have_attribute("title", re.compile("^gain ratio: "))
    terms.nth(3).tap()
    expect(tip).to_contain_text("split information: ")
    page.locator(".headline").tap()
    expect(tip).to_have_count(0)

    terms.first.focus()
    for key, meaning in (("Tab", None), ("Shift+Tab", "^entropy: "), ("ArrowDown", "^conditional entropy: ")):
        page.keyboard.press(key)
        if meaning:
            expect(tip).to_have_text(re.compile(meaning))
    page.keyboard.press("ArrowRight")
    expect_step(page, 4)
    expect(tip).to_have_count(0)
    assert page.locator('.term[tabindex="0"]:visible').count() <= 2
