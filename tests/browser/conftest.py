"""One server and one Chromium for each test process, and a fresh visitor for each `visit`."""

from contextlib import ExitStack, contextmanager
from urllib.parse import urljoin, urlsplit

import pytest

from tests.browser.driving import FOLLOW_RUNS, browser_program, idle, serving

FAULTS = '.tt-apology, [data-testid="stException"]'
# Reports a fault that shows even for a moment.
WATCH = f"""new MutationObserver(() => {{
  if (document.querySelector('{FAULTS}')) window.sawFault = true;
}}).observe(document, {{childList: true, subtree: true}})"""


@pytest.fixture(scope="session")
def browser():
    program = browser_program()
    if not program:
        pytest.skip("needs Chromium or Chrome: put it on PATH, or set TREETRACE_BROWSER to its path")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=15_000)
    with sync_playwright() as playwright:
        # The shell would round each letter's width to whole pixels, as Chromium itself does not.
        yield playwright.chromium.launch(executable_path=program, args=["--font-render-hinting=none"])


@pytest.fixture(scope="session")
def server(browser):
    """The app's address. It asks for the browser so that it does not start for tests that will skip."""
    with serving() as address:
        yield address


def new_tab(browser, locale="en-US", **options):
    page = browser.new_page(locale=locale, **options)  # in a context of its own
    page.add_init_script(WATCH)
    page.add_init_script(FOLLOW_RUNS)
    return page


@pytest.fixture(scope="session")
def warm_tab(browser):
    """Lent to one test after another: a tab that has compiled Streamlit's scripts loads in half the time."""
    return new_tab(browser)


@contextmanager
def lent(page, address):
    """With nothing left of its last visitor."""
    page.goto(urljoin(address, "/_stcore/health"))  # of the same origin, and with no script
    page.evaluate("localStorage.clear(), sessionStorage.clear()")
    page.context.clear_cookies()
    page.mouse.move(0, 0)
    try:
        yield page
    finally:
        page.goto("about:blank")


@contextmanager
def watched(page, address, faulty):
    faults = []

    def check(sent):
        url = urlsplit(sent.url)
        if url.scheme not in ("data", "blob", "file") and url.netloc != urlsplit(address).netloc:
            faults.append(f"request to another host: {sent.url}")

    def check_answer(response):
        if response.status == 500 and not faulty:
            faults.append(f"a fault at {response.url}: the server's log is in the captured output")

    listeners = [
        (page, "response", check_answer),
        (page.context, "request", check),
        (page, "websocket", check),
        (page, "pageerror", lambda error: faults.append(f"JavaScript error: {error}")),
    ]
    for source, event, listener in listeners:
        source.on(event, listener)
    yield
    if not faulty and page.evaluate("window.sawFault"):
        faults.append(f"an apology on {page.url}: the server's log is in the captured output")
    for source, event, listener in listeners:
        source.remove_listener(event, listener)
    assert faults == []


@pytest.fixture
def visit(browser, warm_tab, request):
    """`visit("/impurity?lang=ko", theme="dark")` is a Playwright page, loaded and idle.

    A whole address, such as a file's, is opened as it is. The test fails if a page asks another host for
    anything, throws in JavaScript, or apologises (unless `faulty`). After an action, call `idle(page)`.
    """
    spare = [warm_tab]

    def open_page(path="/", *, theme="light", size=(1280, 720), faulty=False, **options):
        address = path if urlsplit(path).scheme else urljoin(request.getfixturevalue("server"), path)
        served = not address.startswith("file:")
        motion = options.pop("reduced_motion", "no-preference")
        tab = lent(spare.pop(), address) if spare and served and not options else new_tab(browser, **options)
        page = visits.enter_context(tab)
        visits.enter_context(watched(page, address, faulty))
        page.emulate_media(color_scheme=theme, reduced_motion=motion)
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.goto(address)
        if served:
            idle(page)
        return page

    with ExitStack() as visits:
        yield open_page
