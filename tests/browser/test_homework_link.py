"""The top bar's way to Check my homework."""

from playwright.sync_api import expect

from tests.browser.driving import press


def test_it_opens_the_homework_check_with_the_table_in_use(visit):
    page = visit("/?table=contact_lenses")
    table = page.get_by_role("combobox", name="Table", exact=True)
    title = table.input_value()
    for _from_replay_then_from_practice in range(2):
        press(page, "Homework", "link")
        expect(page.get_by_role("radio", name="Check my homework")).to_be_checked()
        expect(table).to_have_value(title)
        press(page, "Exercises", "radio")
        expect(page.get_by_role("button", name="New exercise")).to_be_visible()
