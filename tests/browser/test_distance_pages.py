"""The pages of nearest neighbours, naive Bayes and clustering, used as a student would."""

from playwright.sync_api import expect

from tests.browser.driving import choose, idle, write


def press(page, name):
    page.get_by_role("button", name=name).first.click()
    idle(page)


def test_a_typed_row_is_measured_and_a_bad_one_explained(visit):
    page = visit("/knn")
    press(page, "New row: 6, 6")
    write(page.get_by_role("textbox", name="Study"), "lots")
    expect(page.get_by_text("Study needs a number")).to_be_visible()
    write(page.get_by_role("textbox", name="Study"), "2")
    page.keyboard.press("Escape")
    press(page, "Last")
    expect(page.locator(".headline")).to_have_text("With k = 9 in place of 3, Result would be Fail.")


def test_naive_bayes_opens_on_the_books_day_and_can_be_smoothed(visit):
    page = visit("/bayes")
    press(page, "Last")
    expect(page.locator(".headline")).to_contain_text("No, with a posterior of 0.795")
    choose(page, "Smoothing", "Laplace smoothing (add 1)")
    press(page, "Last")
    expect(page.locator(".headline")).to_contain_text("No, with a posterior of 0.720")


def test_k_means_offers_the_way_past_categories_and_takes_a_typed_start(visit):
    page = visit("/kmeans?table=penguins")
    expect(page.get_by_text("cannot use the categories in island and sex")).to_be_visible()
    press(page, "Use only the numeric columns")
    choose(page, "Start", "Start on rows or points")
    write(page.get_by_role("textbox"), "5, 200")
    expect(page.locator(".headline")).to_have_text("The 2 centres start on rows #5 and #200.")


def test_a_divisive_hierarchy_is_cut(visit):
    page = visit("/hierarchy")
    choose(page, "Method", "Divide from the top")
    press(page, "Last")
    expect(page.locator(".headline")).to_have_text("A cut between 4.123 and 9.434 leaves 3 clusters.")
