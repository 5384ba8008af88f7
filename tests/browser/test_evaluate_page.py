from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.driving import idle
from tests.browser.playing import misfits


def click(page, words):
    page.get_by_text(words, exact=True).first.click()
    idle(page)


def type_value(page, attribute, value):
    field = page.get_by_role("combobox", name=attribute)
    field.click()
    field.fill(value)
    field.press("Enter")
    idle(page)


def expect_headline(page, words):
    expect(page.locator(".player .headline")).to_contain_text(words)
    assert misfits(page) == []


def downloaded(page, name):
    click(page, "Download")
    with page.expect_download() as download:
        click(page, name)
    return Path(download.value.path()).read_bytes()


def test_typed_rows_and_a_file_are_classified(visit):
    page = visit("/evaluate")
    expect_headline(page, "PlayTennis = No")
    type_value(page, "Outlook", "?")
    expect_headline(page, "PlayTennis = Yes")
    expect(page.locator(".shown .box.current")).to_have_count(3)
    type_value(page, "Outlook", "<i>Fog</i>")
    expect(page.locator(".player")).to_contain_text("Outlook is <i>Fog</i>, which no training row has")

    click(page, "Classify a file")
    rows = b"Outlook,Temperature,Humidity,Windy\nRainy,Hot,High,TRUE\nOvercast,Hot,High,TRUE\n"
    page.locator("input[type=file]").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": rows}
    )
    expect_headline(page, "For row 1 of 2, the tree predicts PlayTennis = No.")
    with page.expect_download() as download:
        click(page, "Download the predictions")
    saved = Path(download.value.path()).read_text(encoding="utf-8-sig")
    assert [line.split(",")[-1] for line in saved.splitlines()] == ["prediction", "No", "Yes"]
    worked = downloaded(page, "Worked text").decode()
    assert "For row 2 of 2" in worked and "The tree, learned from the whole table" in worked


def test_scores_importance_and_regions(visit):
    page = visit("/evaluate")
    click(page, "Scores")
    expect_headline(page, "on the 4 test rows, and 1 on the training rows")
    click(page, "Cross-validation")
    click(page, "Recall for Yes")
    expect_headline(page, "on the 14 test rows of 10 folds")
    click(page, "Importance")
    expect_headline(page, "Humidity accounts for 36.9%")
    click(page, "Regions")
    click(page, "Show a step function")
    expect(page.locator(".player .headline")).to_contain_text("The tree is a step function")
    click(page, "Report")
    expect(page.locator(".player .headline")).to_contain_text("the tree’s RMSE is")
    assert downloaded(page, "Rules").startswith(b"IF ")


@pytest.mark.parametrize(("table", "lang", "trees"), [("label_trap", "en", 2), ("iris", "ko", 3)])
def test_the_criteria_fit_one_window(visit, table, lang, trees):
    page = visit(f"/criteria?table={table}&lang={lang}")
    expect(page.locator(".box.current")).to_have_count(trees)
    spills = (
        "boxes => boxes.some(b => b.scrollHeight > b.clientHeight + 1 || b.scrollWidth > b.clientWidth + 1)"
    )
    assert not page.locator(".stMain, .tree").evaluate_all(spills)
