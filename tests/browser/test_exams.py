"""The Exams page, as an instructor uses it."""

import io
import zipfile

import pytest

from core.exercises.exams import read_pack
from tests.browser.driving import idle, press
from tests.exams.making import GOLDEN

expect = pytest.importorskip("playwright.sync_api").expect


def says(page, text):
    expect(page.locator(".tt-headline")).to_contain_text(text)


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("button", name=name, exact=True).click()
    idle(page)
    return started.value.path().read_bytes()


def upload(page, key, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator(f".st-key-{key} input").set_input_files(file)


def choose(page, key, option):
    page.locator(f".st-key-{key}").get_by_role("combobox").fill(option)
    page.get_by_role("option", name=option).first.click()
    idle(page)


def test_an_exam_is_planned_changed_and_downloaded(visit):
    page = visit("/exams")
    says(page, "4 variants, each worth 12 marks")
    choose(page, "exam-kind-0", "Standard deviation reduction")
    choose(page, "exam-table-0", "tennis")
    expect(page.get_by_role("alert")).to_contain_text("needs a numeric target")
    choose(page, "exam-table-0", "Generated")
    press(page, "Download")
    before = read_pack(download(page, "Pack (JSON)"))
    page.keyboard.press("Escape")
    idle(page)

    press(page, "Replace")
    press(page, "In this variant")
    page.keyboard.press("Escape")
    press(page, "Download")
    files = zipfile.ZipFile(io.BytesIO(download(page, "Sheets, key and pack (ZIP)")))
    sheets, _key, pack, _template = files.namelist()
    after = read_pack(files.read(pack))
    says(page, after.code)
    assert sheets == f"students/exam-{after.code}-sheets.pdf" and files.read(sheets).startswith(b"%PDF")
    same = [a.problems == b.problems for a, b in zip(before.variants, after.variants, strict=True)]
    assert same == [False, True, True, True] and after.variants[0].problems[0].kind == "sdr"


def test_a_kept_pack_marks_a_class_and_reopens(visit):
    page = visit("/exams")
    page.get_by_text("Mark a class").click()
    says(page, "Open the pack")
    upload(page, "exam-pack", "cut.json", GOLDEN.read_bytes()[:500])
    expect(page.get_by_role("alert")).to_contain_text("not a whole exam pack")
    upload(page, "exam-pack", "pack.json", GOLDEN.read_bytes())
    says(page, "Fill in the template")
    idle(page)
    answers = b"student,variant,1a,1e\n007,1,0.94,0.356\n**B**,9,1,1\nC,1,0.94,0.156\n"
    upload(page, "exam-answers", "class.csv", answers)
    says(page, "2 students marked. The mean is 1.5")
    idle(page)
    expect(page.get_by_role("alert")).to_contain_text("“9” for **B** (line 3)")
    expect(page.get_by_role("cell", name="**B**")).to_be_visible()
    expect(page.locator(".js-plotly-plot")).to_contain_text("Q1: Divided by")
    assert download(page, "Totals (csv)").decode("utf-8-sig").splitlines()[1].startswith("007,1,1,0")

    page.get_by_text("Write an exam").click()
    says(page, read_pack(GOLDEN.read_bytes()).code)
    page.get_by_text("Show the key").click()
    expect(page.get_by_text("GR(S, Outlook): 0.156")).to_be_visible()
