"""Links, reloads and the Share menu."""

from urllib.parse import parse_qsl, urlsplit

import numpy as np
from playwright.sync_api import expect

from core.render.qr import qr_image
from tests.browser.driving import idle, press
from tests.browser.sharing import GARDEN, go, place, share_menu, shared_link, step_to, upload


def parameters(url):
    return dict(parse_qsl(urlsplit(url).query))


def choose(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option).click()
    idle(page)


def test_a_reload_and_a_link_bring_back_the_method_the_mode_the_language_and_the_step(visit, server):
    page = visit(permissions=["clipboard-read"])
    assert parameters(page.url) == {}
    choose(page, "Algorithm", "C4.5 · gain ratio")
    page.get_by_text("Ask the class first").click()
    idle(page)
    press(page, "한국어")
    page.wait_for_url("**lang=ko")
    step_to(page, 7)
    assert page.url == f"{server}/?v=1&algorithm=c45&mode=ask&lang=ko&step=7"
    shown = place(page)
    page.reload()
    assert place(page) == shown

    idle(page)
    page.keyboard.press("ArrowLeft")  # the server does not hear of this
    menu = share_menu(page)
    link = f"{server}/?v=1&algorithm=c45&mode=ask&lang=ko&step=6"
    expect(menu.locator("textarea")).to_have_value(link)
    expect(menu).to_contain_text("이 컴퓨터에서만")
    assert menu.locator("img").get_attribute("src") == qr_image(link)
    assert menu.locator("img").bounding_box()["height"] > 600
    page.keyboard.press("ArrowLeft")  # not for the player under the menu
    page.keyboard.press("Enter")
    assert page.evaluate("navigator.clipboard.readText()") == link == page.url


def test_an_own_table_is_in_the_tab_and_in_a_link_but_never_in_the_address(visit):
    page = visit("/data?algorithm=cart")
    upload(page, "garden", GARDEN)
    choose(page, "Target", "Target: Light")
    go(page, "Replay")
    step_to(page, 4)
    shown, address = place(page), page.url
    assert len(urlsplit(address).query) < 50
    page.reload()  # a new session, which knows nothing
    assert place(page) == shown
    idle(page)
    expect(share_menu(page)).to_contain_text("The link holds your whole table, garden.")
    link = page.locator("dialog textarea").input_value()

    other = visit(address)
    expect(other.locator("h1")).to_contain_text("has to be uploaded again")
    assert other.locator(".player").count() == 0
    other.goto(link)
    assert place(other) == shown
    expect(other).to_have_url(address)
    other.goto(link[:-9])
    expect(other.locator(".stAlert")).to_contain_text("cut short")
    expect(other.locator(".position")).to_contain_text("Step 1 of")


def test_a_large_table_is_not_shared_and_no_other_takes_its_place(visit):
    rows = np.random.default_rng(0).integers(0, 3, (7000, 2)).tolist()
    page = visit("/data?max-depth=1")
    upload(page, "large", "a,b,c\n" + "\n".join(f"{a},{b},{'xyz'[a]}" for a, b in rows))
    menu = share_menu(page)
    expect(menu).to_contain_text("large is too large for a link")
    assert menu.locator("textarea, img").count() == 0
    page.reload()
    expect(page.locator("h1")).to_contain_text("has to be uploaded again")
    page.get_by_role("button", name="Go on with a built-in table").click()
    expect(page.locator("h1")).to_contain_text("Tennis")
    page.wait_for_url("**/data?v=1&max-depth=1")


def test_an_open_page_finds_its_place_again_when_its_session_is_gone(visit):
    page = visit("/?table=xor")
    choose(page, "Algorithm", "CART · Gini")
    step_to(page, 3)
    shown = place(page)
    page.evaluate("document.treetraceSession = 'of a server that has stopped'")
    expect(app := page.locator(".stApp")).to_have_attribute("data-test-connection-state", "CONNECTED")
    with page.expect_event("load"):
        app.evaluate("app => { app.dataset.testConnectionState = 'CONNECTED' }")  # as on connecting again
    assert place(page) == shown


def test_a_method_page_opens_on_an_own_table_and_carries_it_too(visit):
    page = visit("/baselines")
    expect(page.get_by_text("the most frequent class, setosa.")).to_be_visible()
    go(page, "Data")
    upload(page, "garden", GARDEN)
    page.get_by_role("button", name="More methods").click()
    go(page, "Baselines: 0-R, 1R, stump")
    expect(page.get_by_text("the most frequent class, no.")).to_be_visible()
    page.get_by_role("button", name="More methods").click()
    go(page, "k nearest neighbours")
    step_to(page, 2)
    shown, link = place(page), shared_link(page)
    assert urlsplit(link).path == "/knn"
    page.goto(link)
    assert place(page) == shown
