"""The Replay page around the player: its choices, its modes and its downloads."""

import json

from playwright.sync_api import expect

from tests.browser.driving import idle, press, write


def pick(page, label, option):
    page.get_by_role("combobox", name=label).click()
    press(page, option, "option")


def headline(page):
    return page.locator(".player .headline")


def test_each_choice_reaches_the_replay_and_the_downloads(visit):
    page = visit("/?step=3")
    expect(headline(page)).to_contain_text("Outlook would gain 0.247 bits")

    press(page, "Options")
    write(page.get_by_role("spinbutton", name="Decimals"), "5")
    expect(headline(page)).to_contain_text("Outlook would gain 0.24675 bits")  # and the place is kept
    write(page.get_by_role("spinbutton", name="Greatest depth"), "1")
    expect(page.get_by_text("Step 1 of 12")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_text("2 changed")).to_be_visible()

    pick(page, "Algorithm and criterion", "CART · Gini gain")
    expect(page.get_by_text("Step 1 of 11")).to_be_visible()
    press(page, "Download")
    with page.expect_download() as saved:
        page.get_by_role("button", name="JSON").click()
    record = json.loads(saved.value.path().read_text(encoding="utf-8"))
    assert [node["branch"] for node in record["tree"]] == [None, ["Sunny", "Rainy"], ["Overcast"]]
    with page.expect_download() as saved:
        page.get_by_role("button", name="PNG").click()
    assert saved.value.path().read_bytes().startswith(b"\x89PNG")


def test_the_class_is_asked_first(visit):
    page = visit()
    page.get_by_text("Ask the class first").click()
    idle(page)
    page.keyboard.press("PageDown")
    expect(page.get_by_text("Step 2 of 28")).to_be_visible()
    assert "0.247" not in page.locator(".player").inner_text()
    page.keyboard.press("3")
    expect(page.get_by_text("Not the best: Humidity scores 0.152")).to_be_visible()
    page.keyboard.press("PageDown")
    expect(headline(page)).to_contain_text("Outlook would gain 0.247 bits")


def test_building_by_hand_with_undo_a_hint_and_the_comparison(visit):
    page = visit()
    page.get_by_text("Build it myself").click()
    attributes = page.get_by_test_id("stButtonGroup")
    attributes.get_by_text("Windy").click()
    idle(page)
    press(page, "Split")
    expect(page.get_by_role("heading", name="the 8 rows where Windy = FALSE")).to_be_visible()
    press(page, "Undo")
    press(page, "Hint")
    press(page, "Hint")
    expect(page.get_by_role("cell", name="0.247")).to_be_visible()
    attributes.get_by_text("Outlook").click()
    idle(page)
    press(page, "Split")
    press(page, "Finish for me")
    expect(page.get_by_text("You built the very tree that the algorithm builds.")).to_be_visible()


def test_regions_are_cut_step_by_step(visit):
    page = visit("/?table=iris")
    page.get_by_text("Regions", exact=True).click()
    expect(
        page.locator(".shown").get_by_text("Regions of a tree on petal_length and petal_width alone")
    ).to_be_visible()
    idle(page)
    before = page.locator(".shown .chart rect").count()
    press(page, "Next node")
    assert page.locator(".shown .chart rect").count() == before + 1


def test_pruning_can_be_switched_off_and_on(visit):
    page = visit("/?table=contact_lenses&pruning=pessimistic")
    expect(page.get_by_text("Step 1 of 55")).to_be_visible()
    page.keyboard.press("End")
    expect(headline(page)).to_contain_text("from 9 leaves to 4")
    press(page, "Options")
    pick(page, "Pruning", "No pruning")
    expect(page.get_by_text("Step 1 of 47")).to_be_visible()
