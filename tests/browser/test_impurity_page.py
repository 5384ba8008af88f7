"""The Impurity page, as a visitor uses it."""

import pytest
from playwright.sync_api import expect

from core.lessons.impurity_splits import PRESETS
from tests.browser.driving import idle, press, write

FITS = "main => main.scrollHeight <= main.clientHeight && main.scrollWidth <= main.clientWidth"


def type_counts(page, split, text):
    write(page.get_by_role("textbox", name=f"Split {split}"), text)


def test_p_moves_the_headline_the_dots_and_the_arithmetic_with_no_server(visit):
    page = visit("/impurity")
    expect(page.locator(".legendtext")).to_have_text(
        ["Entropy", "Gini index", "Classification error", "Entropy / 2"]
    )
    write(page.get_by_role("spinbutton", name="Rows in the node"), "14")
    slider = page.get_by_role("slider")
    expect(slider).to_have_attribute("max", "14")
    # All in one turn of the event loop, in which no answer from the server can arrive.
    headline, dots = slider.evaluate("""input => {
        input.value = 9;
        input.dispatchEvent(new Event("input"));
        const plot = document.querySelector(".js-plotly-plot");
        return [document.querySelector("h1").textContent, plot.data.at(-1).y];
    }""")
    assert headline == "With 9 Yes and 5 No, entropy is 0.940, Gini 0.459 and error 0.357."
    assert dots == [0.9403, 0.4592, 0.3571, 0.4701]
    expect(page.locator(".equation")).to_contain_text(["0.643", "0.940", "0.459", "0.357", "0.470"])

    page.set_viewport_size({"width": 1024, "height": 720})
    page.wait_for_function("""() => {
        const plot = document.querySelector(".js-plotly-plot");
        return plot.layout.width === plot.clientWidth && plot.data.at(-1).y[0] === 0.9403;
    }""")

    page.keyboard.press("PageDown")
    expect(page.locator("h1")).to_contain_text("With 11 Yes and 3 No")
    slider.press("End")
    expect(page.locator("h1")).to_contain_text("the node is pure")
    press(page, "Split sandbox", "radio")
    press(page, "한국어")
    press(page, "불순도 곡선", "radio")
    expect(page.locator("h1")).to_contain_text("Yes 14개, No 0개")
    page.wait_for_function("document.querySelector('.js-plotly-plot')?.data?.at(-1).x[0] === 1")


def test_the_sandbox_scores_typed_counts_and_explains_bad_ones(visit):
    page = visit("/impurity")
    press(page, "Split sandbox", "radio")
    cells = page.locator(".st-key-verdicts tbody td")
    expect(cells).to_contain_text(["0.189", "0.311", "0.125", "0.167", "0.250", "0.250", "Tie"])
    press(page, "Split B", "radio")
    press(page, "Gini index", "radio")
    expect(page.locator(".legendtext")).to_have_text(["before: 0.500", "after: 0.333", "ΔGini = 0.167"])
    expect(page.locator(".equation .key")).to_have_text("0.167")

    type_counts(page, "B", "(20, *x*) + (20, 0)")
    expect(page.get_by_role("alert")).to_contain_text("Split B: “*x*” is not a count.")
    type_counts(page, "B", "")
    type_counts(page, "A", "5 0 0; 0 5 0; 0 0 5")
    expect(page.locator("h1")).to_contain_text("information gain of 1.585")
    expect(page.locator(".legendtext")).to_have_text(["Class 1", "Class 2", "Class 3"])
    expect(page.get_by_role("combobox")).to_have_value("")


@pytest.mark.parametrize(("theme", "lang"), [("light", "en"), ("dark", "ko")])
def test_both_parts_and_every_preset_fit_the_screen(visit, theme, lang):
    page = visit(f"/impurity?lang={lang}", theme=theme)
    expect(page.locator(".scatterlayer")).to_be_visible()
    page.get_by_role("slider").press("Home")
    assert page.locator(".stMain").evaluate(FITS)
    page.locator(".st-key-impurity-part button").last.click()
    idle(page)
    page.locator(".st-key-impurity-criterion button").nth(1).click()  # gain ratio has the longest working
    idle(page)
    for place, preset in enumerate(PRESETS.values()):
        page.get_by_role("combobox").click()
        page.get_by_role("option").nth(place).click()
        expect(page.locator(".st-key-impurity_b input")).to_have_value(preset.b)
        idle(page)
        assert page.locator(".stMain").evaluate(FITS), preset.title
