"""The pages of More methods, and the machinery that they share."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser.driving import choose, idle, press, write


def go_to(page, name, menu=None):
    if menu:
        page.get_by_role("button", name=menu).click()
    press(page, name, "link")


def test_a_typed_row_is_measured_and_a_bad_one_explained(visit):
    page = visit("/knn")
    page.get_by_role("button", name="New row: 6, 6").click()
    idle(page)
    write(page.get_by_role("textbox", name="Study"), "lots")
    expect(page.get_by_text("Study needs a number")).to_be_visible()
    write(page.get_by_role("textbox", name="Study"), "2")
    page.keyboard.press("Escape")
    press(page, "Last")
    expect(page.locator(".headline")).to_have_text("With k = 9 in place of 3, Result would be Fail.")


def test_a_page_keeps_its_own_table_and_controls(visit):
    page = visit("/boosting")
    expect(page.get_by_text("All 10 rows start with the same weight.")).to_be_visible()
    choose(page, "Alpha", "α = ln((1 − e) / e)")
    choose(page, "Table", "Golf hours")
    expect(page.get_by_text("AdaBoost predicts classes, but HoursPlayed is a number.")).to_be_visible()
    go_to(page, "Replay")
    expect(page.get_by_role("columnheader", name="PlayTennis")).to_be_visible()
    go_to(page, "AdaBoost", menu="More methods")
    page.get_by_role("button", name="Use the table “Ten points for AdaBoost”").click()
    idle(page)
    page.get_by_role("button", name="한국어").click()
    idle(page)
    page.get_by_role("button", name="끝", exact=True).click()
    expect(page.get_by_role("cell", name="0.847")).to_be_visible()


def test_a_member_has_its_own_replay_and_downloads(visit):
    page = visit("/forest")
    expect(page.get_by_text("Tree 1 draws 150 rows with replacement")).to_be_visible()
    choose(page, "Show", "Tree 2")
    expect(page.locator(".shown").get_by_text("Drawn for this node:")).to_be_visible()
    page.get_by_role("button", name="Download").click()
    for label, start in (("Worked solution (PDF)", b"%PDF"), ("Offline player (HTML)", b"<!doctype")):
        with page.expect_download() as download:
            page.get_by_role("button", name=label).click()
        assert Path(download.value.path()).read_bytes().startswith(start)


def test_compare_shows_scores_beside_regions(visit):
    page = visit("/compare")
    expect(page.get_by_role("row").filter(has_text="Stump")).to_contain_text("0.667")
    choose(page, "Method in picture 2", "AdaBoost")
    expect(page.get_by_role("img", name="Decision regions over petal_length and petal_width")).to_have_count(
        4
    )
