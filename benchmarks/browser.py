"""A visitor in headless Chromium. Controls are found by their keys and roles, never by typed-out wording."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Locator, sync_playwright

from benchmarks.measuring import PATIENCE, end
from core.cli.serve import APP, address, command
from tests.browser.driving import ROOT, browser_program, free_port, idle, running

FINDING = 30  # seconds for a control to appear
FAULTS = '.tt-apology, [data-testid="stException"], [data-testid="stAlertContentError"]'
STEP = ".player:not(.loading) .headline"


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=browser_program())


@contextmanager
def served(arguments: list[str], port: int) -> Iterator[int]:
    """Yields the server's process id."""
    with running(arguments, port, cwd=ROOT, env={**os.environ, "PYTHONPATH": str(ROOT)}) as process:
        try:
            yield process.pid
        finally:
            end(process.pid)  # a server that is stuck in a run would not stop when asked


@contextmanager
def app(script: Path = APP) -> Iterator[tuple[int, int]]:
    """A fresh server on loopback. Yields its port and its process id."""
    port = free_port()
    with served(command(port, script), port) as pid:
        yield port, pid


class Tab:
    def __init__(self, browser: Browser, port: int) -> None:
        self.port = port
        self.page = browser.new_page(viewport={"width": 1280, "height": 720}, locale="en-US")
        self.page.set_default_timeout(1000 * FINDING)
        self.page.add_init_script(path=Path(__file__).with_name("clock.js"))

    def load(self, link: str) -> None:
        """A new visit, with nothing of the last one on the server."""
        self.page.goto(address(self.port, link))

    def open(self, link: str) -> None:
        self.load(link)
        self.settle()

    def settle(self) -> None:
        idle(self.page)
        if (faults := self.page.locator(FAULTS)).count():
            raise RuntimeError(faults.first.inner_text())

    def result(self) -> float | list[float]:
        return self.page.wait_for_function("clock.result", timeout=1000 * PATIENCE, polling=50).json_value()

    def clocked(self, act: Callable[[], object]) -> float:
        """Seconds from the last input of `act` to the paint of the server's answer."""
        self.page.evaluate("void clock.action()")
        act()
        return self.result() / 1000

    def do(self, act: Callable[[], object]) -> float:
        took = self.clocked(act)
        self.settle()
        return took

    def since_input(self) -> float:
        return time.time() - self.page.evaluate("performance.timeOrigin + clock.start") / 1000

    def keyed(self, key: str) -> Locator:
        """A key that ends with a dash stands for all that begin so."""
        selector = f'[class*="st-key-{key}"]' if key.endswith("-") else f".st-key-{key}"
        return self.page.locator(selector).filter(visible=True)

    # Each of the following returns the seconds that the visitor waited.

    def press(self, key: str) -> float:
        return self.do(self.keyed(key).get_by_role("button").first.click)

    def type(self, key: str, value: object) -> float:
        field = self.keyed(key).locator("input").first
        field.fill(str(value))
        return self.do(lambda: field.press("Enter"))

    def slide(self, key: str) -> float:
        return self.do(lambda: self.keyed(key).get_by_role("slider").press("ArrowRight"))

    def next_segment(self, key: str) -> float:
        segments = self.keyed(key).get_by_role("radio")
        chosen = segments.evaluate_all("all => all.findIndex((one) => one.ariaChecked === 'true')")
        return self.do(segments.nth((chosen + 1) % segments.count()).click)

    def next_option(self, key: str) -> float:
        self.keyed(key).get_by_role("combobox").click()
        options = self.page.get_by_role("option")
        options.first.wait_for()
        chosen = options.evaluate_all("all => all.findIndex((one) => one.ariaSelected === 'true')")
        return self.do(options.nth((chosen + 1) % options.count()).click)

    def go(self, name: str) -> float:
        """To another page by the top bar, which keeps the visit. Replay's name is empty."""
        link = self.page.locator(f'nav a[href="/{name}"]')
        if not link.is_visible():
            menu = link.evaluate("link => link.closest('[popover]').id")
            self.page.locator(f'[popovertarget="{menu}"]').click()
        return self.do(link.click)

    def give(self, path: Path, key: str, shows: str) -> float:
        field = self.keyed(key).locator("input[type=file]").first
        took = self.do(lambda: field.set_input_files(path))
        self.page.locator(shows).first.wait_for()
        return took

    def upload(self, path: Path) -> float:
        """On the Data page."""
        self.keyed("upload-menu-").get_by_role("button").first.click()
        self.settle()
        took = self.do(lambda: self.page.locator("input[type=file]").first.set_input_files(path))
        self.expect_own_table()
        return took

    def download(self, button: Locator) -> float:
        with self.page.expect_download(timeout=1000 * PATIENCE) as arriving:
            button.click()
        if not arriving.value.path().stat().st_size:
            raise RuntimeError("the file is empty")
        return self.since_input()

    def expect_own_table(self) -> None:
        self.page.wait_for_function("location.search.includes('table=own-')")
