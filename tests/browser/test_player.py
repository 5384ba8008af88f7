"""The player with sample lessons: in the offline file, in a notebook's frame, and on a page."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from core.render.player import notebook_html, offline_html
from tests.browser.driving import idle, serving
from tests.browser.playing import button, expect_step, scrub, shown, steps, traffic
from tests.render.samples import AWKWARD, Sampler


@pytest.fixture
def offline(visit, tmp_path):
    def open_file(lesson, query="", write=offline_html, **options):
        path = tmp_path / "lesson.html"
        path.write_text(write(lesson, "en"), encoding="utf-8")
        return visit(path.as_uri() + query, **options)

    return open_file


@pytest.fixture(scope="module")
def sample_app(browser):
    with serving(Path(__file__).parent / "player_app" / "main.py") as address:
        yield address.rstrip("/")


def test_buttons_keys_and_play(offline):
    page = offline(Sampler(), "?step=3")
    expect(page.get_by_text("Step 3 of 12")).to_be_visible()
    for name, step in [("Next", 4), ("Next part", 6), ("Back", 5), ("Last", 12), ("First", 1)]:
        button(page, name).click()
        expect_step(page, step)
    for key, step in [("ArrowLeft", 1), ("PageDown", 2), ("ArrowRight", 3), ("PageUp", 2), ("End", 12)]:
        page.keyboard.press(key)
        expect_step(page, step)
    expect(page.locator("[aria-live]")).to_have_text("A at 12")
    expect(shown(page).locator(".stages [aria-current]")).to_have_text("A")
    page.clock.install()
    button(page, "Play").click()
    expect_step(page, 1)
    page.clock.run_for(30_000)
    expect_step(page, 12)
    expect(button(page, "Play")).to_be_visible()


def test_counts_light_rows_and_rows_lead_on(offline):
    page = offline(Sampler())
    shown(page).locator("[data-rows=class1]").first.hover()
    expect(shown(page).locator("tr.lit")).to_have_count(20)
    expect(shown(page).locator(".chart .lit")).to_have_count(7)
    expect(shown(page).get_by_text("row 20")).to_be_in_viewport()
    page.locator(".headline").hover()
    expect(shown(page).locator(".lit")).to_have_count(0)
    shown(page).locator("[data-rows=class0]").first.focus()
    expect(shown(page).locator("tr.lit").first).to_contain_text("row 0")

    button(page, "row 1").press("Enter")
    expect(shown(page).locator(".right h3:visible")).to_have_text(["Chart", "Opened"])
    button(page, "Close").click()
    expect(shown(page).locator(".right h3:visible")).to_have_text(["Chart", "Working"])
    button(page, "row 0").click()
    expect_step(page, 4)
    shown(page).locator(".box").nth(2).press("Enter")
    expect_step(page, 3)
    expect(shown(page).locator(".box").nth(2)).to_be_focused()


def test_zoom_folds_and_scrolling_outlast_a_step(offline):
    page = offline(Sampler(), "?step=9")
    root, tree = shown(page).locator(".box").first, shown(page).locator(".tree")
    width = root.bounding_box()["width"]
    button(page, "Zoom in (or Ctrl and the wheel)").click()
    tree.hover()
    page.keyboard.down("Control")
    page.mouse.wheel(0, -100)
    page.keyboard.up("Control")
    expect(shown(page).locator(".tree.pans")).to_be_visible()
    before = root.bounding_box()
    page.mouse.down()
    page.mouse.move(250, 220, steps=3)
    page.mouse.up()
    assert root.bounding_box()["x"] < before["x"]
    expect_step(page, 9)

    shown(page).locator("summary").click()
    shown(page).locator(".table").evaluate("table => table.scrollTop = 100")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    expect(shown(page).get_by_text("Inside the fold")).to_be_visible()
    assert shown(page).locator(".table").evaluate("table => table.scrollTop") == pytest.approx(100, abs=1)
    assert root.bounding_box()["width"] == pytest.approx(width * 1.3**2, rel=0.02)
    button(page, "Fit the tree").click()
    assert root.bounding_box()["width"] == pytest.approx(width, rel=0.02)


def test_text_stays_text_in_a_notebook(offline):
    page = offline(Sampler(3, AWKWARD), write=lambda *given: '<meta charset="utf-8">' + notebook_html(*given))
    frame = page.frame_locator("iframe")
    frame.get_by_role("button", name="Next", exact=True).click()
    expect(frame.locator(".headline")).to_have_text(f"{AWKWARD} at 2")
    for place in ("td", "th", "mtext", "summary", ".stages li", ".box title", ".unseen li"):
        expect(frame.locator(place).filter(has_text=AWKWARD).first).to_be_attached()
    expect(frame.locator("img")).to_have_count(0)


def test_the_step_outlasts_all_but_a_new_lesson(visit, sample_app):
    page = visit(sample_app + "/?step=4")
    expect_step(page, 4)
    page.keyboard.press("ArrowRight")
    page.get_by_role("textbox", name="Remark").press("ArrowRight")
    page.get_by_role("button", name="Run again").click()
    idle(page)
    expect_step(page, 5)
    page.get_by_role("button", name="한국어").click()
    expect(page.get_by_text("12단계 중 5단계")).to_be_visible()
    expect(page).to_have_url(re.compile("step=5"))
    page.reload()
    expect(page.get_by_text("12단계 중 5단계")).to_be_visible()
    page.keyboard.press("ArrowRight")
    page.get_by_role("link", name="Still").click()
    expect(page.get_by_text("Twice")).to_have_count(2)
    page.locator("[data-rows=class1]").first.hover()
    expect(page.locator("tr.lit")).to_have_count(2)
    page.get_by_role("link", name="Lessons").click()
    expect_step(page, 6)

    page.get_by_role("combobox").click()
    page.keyboard.press("End")
    expect_step(page, 6)
    page.get_by_role("option", name="Long").click()
    expect_step(page, 1)
    page.keyboard.press("ArrowRight")
    expect_step(page, 2)


def test_a_tree_of_5000_nodes_arrives_in_batches(visit, sample_app):
    page = visit(sample_app + "/?step=2")
    sent, received = traffic(page)
    page.get_by_role("combobox").click()
    page.get_by_role("option", name="Long").click()
    expect_step(page, 1)
    waiting = page.locator(".player").evaluate(
        """player => {
          player.querySelector("[data-do=last]").click();
          return player.querySelector("[role=status]").textContent;
        }"""
    )
    assert waiting == f"Loading step {steps(page)}…"
    expect(page.locator(".headline")).to_contain_text("The tree is finished")
    scrub(page, 12_345)
    expect_step(page, 12_345)
    expect(shown(page).locator(".box.current")).to_be_in_viewport()
    for _press in range(20):
        page.keyboard.press("ArrowLeft")
    expect_step(page, 12_325)
    assert shown(page).locator("*").count() < 5000
    assert max(received) < 400_000 and len(sent) < 40


@pytest.mark.parametrize(
    ("status", "words"), [(404, "Is the server still running"), (500, "a fault of its own")]
)
def test_a_step_that_does_not_arrive_says_why_and_is_asked_for_again(visit, sample_app, status, words):
    page = visit(sample_app, faulty=True, locale="en-GB")  # in a new tab, for the route
    page.route("**/frames/**", lambda route: route.fulfill(status=status))
    page.get_by_role("combobox").click()
    page.get_by_role("option", name="Long").click()
    idle(page)
    scrub(page, 500)
    expect(page.locator(".waiting-note")).to_contain_text(words)
    page.unroute("**/frames/**")
    expect_step(page, 500)
