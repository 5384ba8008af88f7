"""The Practice page, as a student uses it."""

import re

from playwright.sync_api import expect

from core.data import load
from core.exercises import KINDS, Conventions
from core.exercises.links import link_to
from core.exercises.model import Task
from tests.browser.driving import idle
from tests.tables import table

STORED = "localStorage.getItem('treetrace-progress')"
FITS = "main => main.scrollHeight <= main.clientHeight && main.scrollWidth <= main.clientWidth"


def address(kind="gain-ratio", data=None, picks=(0,)):
    return "/practice?exercise=" + link_to(
        KINDS[kind].pose(Task(data or load("tennis"), picks), Conventions())
    )


def press(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()
    idle(page)


def choose(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option, exact=True).click()
    idle(page)


def answer(page, *typed):
    for place, text in enumerate(typed):
        page.locator(".st-key-answers").get_by_role("textbox").nth(place).fill(text)
    page.keyboard.press("Enter")
    idle(page)


def verdicts(page):
    return page.locator(".tt-verdict")


def test_a_mistake_is_named_and_no_answer_is_sent_until_it_is_asked_for(visit):
    page, received = visit(address()), []
    page.on("websocket", lambda socket: socket.on("framereceived", received.append))
    page.reload()
    idle(page)
    answer(page, "-(9/14)*log2(9/14)-(5/14)*log2(5/14)", "0,693", ".246", "0.693", "0.355")
    expect(verdicts(page)).to_have_text(
        [
            "✓ Right",
            "✓ Right, within rounding",
            "✓ Right, within rounding",
            "✗ Not yet",
            re.compile(r"your \(d\)"),
        ]
    )
    expect(page.get_by_text("IV(Outlook) ignores the class column")).to_be_visible()
    assert page.locator(".stMain").evaluate(FITS)
    assert b"branch sizes are" not in b"".join(received)
    press(page, "Hint")
    press(page, "Hint")
    expect(page.get_by_text("The branch sizes are 5, 4 and 5.")).to_be_visible()

    keys = [b"0.940", b"0.694", b"0.247", b"1.577", b"0.156"]
    assert b"branch sizes are" in b"".join(received)
    assert [key for key in keys if key in b"".join(received)] == []
    press(page, "Show the working")
    assert [key for key in keys if key in b"".join(received)] == keys

    press(page, "See it in Replay")
    expect(
        page.get_by_text(re.compile("splitting on Outlook has a gain ratio of 0.156")).first
    ).to_be_visible()
    press(page, "Back to the exercise")
    expect(page.get_by_role("textbox", name="(d) IV(Outlook)")).to_have_value("0.693")


def test_progress_and_the_exercise_survive_a_reload(visit):
    page = visit(address())
    choose(page, "Steps", "Final answer only")
    answer(page, "0.15.6")
    expect(verdicts(page)).to_have_text(["? Could not read that"])
    assert page.evaluate(STORED) is None
    answer(page, "0.356")
    press(page, "New exercise")
    given, link = page.locator(".st-key-given table").inner_text(), page.url
    assert address() not in link
    page.reload()
    press(page, "Today: 0 of 1 right first time")
    expect(page.get_by_role("row", name="Gain ratio ✗")).to_be_visible()
    assert (page.locator(".st-key-given table").inner_text(), page.url) == (given, link)
    page.keyboard.press("Escape")
    choose(page, "Kind of exercise", "Standard deviation reduction")
    expect(page.get_by_text("needs a numeric target")).to_be_visible()
    choose(page, "Kind of exercise", "Entropy of a node")
    press(page, "Today")
    press(page, "Practise what needs it most: Gain ratio")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Find the gain ratio")


def test_the_whole_page_follows_what_is_done_on_the_answer_sheet(visit):
    page = visit(address())
    choose(page, "Steps", "Final answer only")
    answer(page, "0.356")
    expect(page.get_by_role("button", name="Today: 0 of 1 right first time")).to_be_visible()
    assert "gain-ratio" in page.evaluate(STORED)
    press(page, "Find the first line that differs")
    expect(page.get_by_role("combobox", name="Steps")).to_have_value("Guided steps")
    answer(page, "0.940", "0.694", "0.247", "1.577", "0.156")
    press(page, "Another like this")
    expect(page).not_to_have_url(re.compile(re.escape(address().partition("?")[2])))
    given = page.locator(".st-key-given table").inner_text()
    press(page, "Copy link")
    other = visit(page.locator(".st-key-exercise-link code").inner_text())
    expect(other.locator(".st-key-given table")).to_have_text(given, use_inner_text=True)
    page.keyboard.press("Escape")
    choose(page, "Kind of exercise", "Entropy of a node")
    press(page, "Today")
    press(page, "Practise what needs it most: Gain ratio")
    expect(page.get_by_role("combobox", name="Kind of exercise")).to_have_value("Gain ratio")


def test_a_damaged_record_is_kept_until_the_student_starts_afresh(visit):
    page = visit("/practice?exercise=1.cut")
    expect(page.get_by_text("This link is damaged")).to_be_visible()
    page.evaluate("localStorage.setItem('treetrace-progress', '{\"format\": 1, \"sk')")
    page.goto(page.url.partition("/practice")[0] + address("entropy", picks=()))
    expect(page.get_by_text("saved in this browser is damaged")).to_be_visible()
    answer(page, "0.94")
    expect(page.get_by_text("Solved, first time.")).to_be_visible()
    assert page.evaluate(STORED).endswith('"sk')
    press(page, "Start my progress afresh")
    page.wait_for_function(f"{STORED}.includes('skills')")


def test_the_student_who_got_0_356_learns_why_in_korean(visit):
    page = visit("/practice?lang=ko", theme="dark")
    press(page, "내 숙제 확인", "radio")
    answer(page, "０．３５６")
    expect(page.get_by_text("H(S, Outlook) 값으로 나누었습니다")).to_be_visible()
    press(page, "English")
    for typed in ("0.156", "0.9", "0.8"):  # Enter must go on checking, whatever the other buttons do
        answer(page, typed)
    expect(page.get_by_role("button", name="Show the working")).to_be_visible()
    expect(page.locator(".tt-said.hint")).to_have_count(0)
    press(page, "Find the first line that differs")
    expect(page.get_by_role("textbox", name="(h) GR(S, Outlook)")).to_have_value("0.8")
    choose(page, "Steps", "Final answer only")
    choose(page, "Quantity", "Information gain")
    choose(page, "Attribute", "Temperature")
    choose(page, "Node", "Outlook = Sunny")
    answer(page, "0.54")
    expect(page.get_by_text("The root’s impurity was used again.")).to_be_visible()
    answer(page, "0.571")
    expect(verdicts(page)).to_have_text(["✓ Right"])
    press(page, "Practise this on other tables")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Find the information gain")


def test_names_stay_text_and_a_choice_is_marked(visit):
    data = table(**{"<b>x</b>": "aabbbb", "*y* :red[z]": "ababab", ">50K": "nnyyyn"})
    page = visit(address("root", data, ()))
    page.get_by_role("radiogroup").get_by_text("*y* :red[z]", exact=True).click()
    press(page, "Check")
    expect(page.get_by_text("*y* :red[z] leaves the most impurity behind")).to_be_visible()
    expect(page.locator(".tt-prompt").nth(1)).to_contain_text("(b) IG(S, <b>x</b>)")
    page.get_by_role("radiogroup").get_by_text("<b>x</b>", exact=True).click()
    press(page, "Check")
    expect(verdicts(page).last).to_have_text("✓ Right")
