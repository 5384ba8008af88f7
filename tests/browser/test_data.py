"""The Data page, as a student uses it."""

import pytest

from core.data import load
from tests.browser.driving import choose, idle, press
from tests.data.reading import INPUTS, contents

expect = pytest.importorskip("playwright.sync_api").expect


def upload(page, name):
    press(page, "Upload")
    page.locator("input[type=file]").set_input_files(INPUTS / name)
    says(page, name.split(".")[0])
    idle(page)


def says(page, text):
    expect(page.locator(".tt-headline")).to_contain_text(text)


def tree(page):
    return page.locator(".st-key-panel-tree")


def cell(page, column, row):
    return page.get_by_role("textbox", name=f"{column}, Row {row}", exact=True)


def paste(field, text):
    field.evaluate(
        """(field, text) => {
          const clipboardData = new DataTransfer();
          clipboardData.setData("text/plain", text);
          field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }""",
        text,
    )


def test_an_upload_is_explained_changeable_and_private(visit):
    page = visit("/data")
    upload(page, "row_labels.csv")
    says(page, "14 rows and 4 attributes")
    press(page, "Keep Column 1 and Day")
    expect(tree(page)).to_contain_text("starts with Day and has 14 leaves")
    press(page, "Columns")
    choose(page, "Day", "Set aside")
    says(page, "5 attributes")
    page.keyboard.press("Escape")
    choose(page, "Target", "Target: Windy")
    says(page, "predict Windy")

    upload(page, "one_row_too_long.csv")
    expect(page.get_by_role("alert")).to_contain_text("Line 6 has 6 cells where 5 were expected")
    press(page, "Back to row_labels")
    press(page, "Replay this tree")
    expect(page.get_by_role("button", name="Next", exact=True)).to_be_visible()
    expect(page.get_by_role("combobox", name="Table")).to_have_value("row_labels")
    says(visit("/data?table=(brought)"), "Tennis: 14 rows")


def test_edits_change_the_tree_and_are_downloaded(visit):
    page = visit("/data?table=xor")
    expect(tree(page)).to_contain_text("4 leaves")
    cell(page, "Out", 1).fill("yes")
    page.keyboard.press("Enter")
    expect(tree(page)).to_contain_text("3 leaves")
    page.keyboard.press("ArrowDown")
    page.keyboard.type("no\n")
    expect(tree(page)).to_contain_text("2 leaves")
    expect(cell(page, "Out", 4)).to_be_focused()
    expect(cell(page, "Out", 4)).to_have_css("outline-style", "solid")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")  # on the row's own button
    says(page, "3 rows")
    press(page, "Undo")
    says(page, "4 rows")
    press(page, "Download table")
    with page.expect_download() as download:
        press(page, "CSV")
    assert contents(load(download.value.path()))["Out"] == ["yes", "yes", "no", "no"]
    page.keyboard.press("Escape")
    choose(page, "Table", "XOR")
    expect(tree(page)).to_contain_text("4 leaves")
    assert "table=xor" in page.url


def test_pasted_text_stays_text_and_a_table_can_be_typed(visit):
    page = visit("/data")
    press(page, "Paste")
    page.locator("textarea").fill("Sky Sleep time Go\nsun long no\nsun short yes")
    press(page, "Use this table")
    expect(page.get_by_role("alert")).to_contain_text("line 1 has 4 words")
    expect(page.locator("textarea:visible")).to_have_value("Sky Sleep time Go\nsun long no\nsun short yes")
    page.locator("textarea:visible").fill((INPUTS / "awkward_labels.csv").read_text("utf-8"))
    press(page, "Use this table")
    expect(page.get_by_label("Name of the column age_group <b>%</b>")).to_have_value("age_group <b>%</b>")
    expect(tree(page)).to_contain_text("starts with age_group <b>%</b>")
    expect(tree(page)).to_contain_text("**x** [y](z)")
    choose(page, "Target", "Target: age_group <b>%</b>")
    says(page, "predict age_group <b>%</b> (8 classes)")

    press(page, "Type")
    page.get_by_role("textbox", name="Column names").fill("Sky, Go")
    press(page, "Start an empty table")
    says(page, "Type the rows")
    cell(page, "Sky", 1).focus()
    for word in ("sun", "yes", "fog", "no", "fog", "no"):  # without waiting for the server
        page.keyboard.type(word)
        page.keyboard.press("Tab")
    says(page, "Typed table: 3 rows and 1 attribute to predict Go")
    press(page, "Add a column")
    expect(page.get_by_label("Name of the column New column")).to_be_focused()
    page.keyboard.type("Wind\n")
    paste(cell(page, "Wind", 3), "calm\tyes\r\ngale\tno\r\n")
    says(page, "4 rows and 2 attributes")
    press(page, "Remove the column Sky")
    expect(tree(page)).to_contain_text("starts with Wind")
    press(page, "Check my homework")
    expect(page.get_by_role("radio", name="Check my homework")).to_be_checked()
    expect(page.get_by_role("combobox", name="Table")).to_have_value("Typed table")


def test_the_file_menu_changes_the_reading_and_all_fits_the_screen(visit):
    page = visit("/data")
    upload(page, "no_header.data")
    press(page, "File")
    choose(page, "Column names are in", "Line 1")
    says(page, "9 rows")
    page.keyboard.press("Escape")
    upload(page, "typed_loosely.txt")
    press(page, "한국어")
    says(page, "14개 행")
    assert page.evaluate("(e => e.scrollHeight - e.clientHeight)(document.querySelector('.stMain'))") <= 1
    page.set_viewport_size({"width": 390, "height": 800})
    page.get_by_role("combobox", name="표", exact=True).click()
    page.keyboard.type("파머")
    page.get_by_role("option", name="파머 펭귄").click()
    page.get_by_label("표시할 행").select_option(index=1)
    expect(page.get_by_role("rowheader").first).to_have_text("51")
    assert page.locator(".stMain, .rows").evaluate_all(
        "all => all.every(e => e.scrollWidth <= e.clientWidth)"
    )
