"""The Prune page, as a visitor uses it."""

import re

from playwright.sync_api import expect

from tests.browser.driving import idle, press, write
from tests.browser.playing import button, expect_step, misfits, scrub, steps


def pick(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option).click()
    idle(page)


def place_of_root(page):
    return page.locator(".shown .box").first.bounding_box()


def test_the_first_screen_has_a_tree_that_shrinks_in_place(visit):
    page = visit("/prune")
    expect(page.get_by_text("cuts nothing from the tree of Tennis")).to_be_visible()
    scrub(page, 2)
    expect_step(page, 2)
    before = place_of_root(page)
    button(page, "Next cut").click()
    expect(page.locator(".headline")).to_contain_text("Prune “age” to a leaf, soft: 2.304 estimated errors")
    expect(page.locator(".shown .box.cut")).to_have_count(5)
    assert misfits(page) == []
    button(page, "Next").click()
    expect(page.locator(".shown .box")).to_have_count(10)
    assert place_of_root(page) == before

    press(page, "Show Tennis anyway")
    scrub(page, steps(page))
    expect(page.locator(".headline")).to_contain_text("Nothing was pruned")
    press(page, "Switch to Contact lenses")
    expect(page.get_by_text("cuts nothing")).to_have_count(0)
    expect(page.locator(".shown .box")).to_have_count(15)


def test_the_other_methods_and_their_options(visit):
    page = visit("/prune?table=iris")
    pick(page, "Pruning method", "Reduced-error")
    button(page, "Next cut").click()
    expect(page.locator(".shown").get_by_text("Validation rows at this node")).to_be_visible()
    pick(page, "Pruning method", "Cost-complexity")
    expect(page.get_by_text("cross-validation on the training rows")).to_be_visible()
    press(page, "Options")
    write(page.get_by_label("the price of a leaf"), "0.8")
    page.keyboard.press("Escape")
    scrub(page, steps(page) - 1)
    expect(page.locator(".headline")).to_contain_text("more than α = 0.8: pruning stops")
    assert misfits(page) == []

    pick(page, "Pruning method", "Pessimistic")
    pick(page, "Table", "Golf hours")  # a numeric target, which that method does not suit
    expect(page.locator(".headline")).to_contain_text("Reduced-error pruning starts")


def test_noise_widens_the_gap_and_stopping_early_is_marked(visit):
    page = visit("/prune")
    press(page, "Overfitting", "radio")
    headline = page.locator(".tt-headline")
    noisy = re.search(r"training error is 0% but test error is ([\d.]+)%", headline.inner_text())
    assert float(noisy[1]) > 20
    write(page.get_by_label("Greatest depth"), "3")
    expect(page.locator(".legendtext", has_text="Stopped early")).to_be_visible()
    page.get_by_role("slider").press("Home")
    expect(page.get_by_text("0 of them with a changed label")).to_be_visible()
    idle(page)
    assert float(re.search(r"test error\D+([\d.]+)%", headline.inner_text())[1]) < 10
