"""Reading and working the player in a Playwright page."""

from playwright.sync_api import expect

# Whatever is cut off, out of the window or in need of scrolling. Only a table of many rows may scroll.
MISFITS = """(player) => {
  const found = [], all = (selector) => player.querySelectorAll(selector);
  const spills = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
  for (const box of all(".headline, .controls, .shown :is(.panels, .body, .tree, .stages)")) {
    if (spills(box)) found.push(`${box.className} of ${box.parentElement.querySelector("h3")?.textContent}`);
  }
  for (const table of all(".shown .table")) {
    if (table.scrollWidth > table.clientWidth + 1) found.push("a wide table");
    if (table.querySelectorAll("tbody tr").length <= 3 && spills(table)) found.push("a short table");
  }
  for (const box of all(".shown .box")) {
    const outline = box.querySelector("rect").getBBox();
    for (const text of box.querySelectorAll("text")) {
      if (text.getBBox().width > outline.width - 2) found.push(text.textContent);
    }
  }
  if (player.querySelector(".controls").getBoundingClientRect().bottom > innerHeight) found.push("controls");
  for (const page of document.querySelectorAll("html, .stMain")) if (spills(page)) found.push("the page");
  return found;
}"""


def misfits(page):
    return page.locator(".player").evaluate(MISFITS)


def shown(page):
    """The panels on show. The next step's lie hidden beside them."""
    return page.locator(".player .shown")


def steps(page):
    return int(page.locator(".player input").get_attribute("max"))


def scrub(page, step):
    page.locator(".player input").fill(str(step))


def expect_step(page, step):
    """Counted from 1. Waits until the step is drawn."""
    expect(page.locator(".player:not(.loading) input")).to_have_value(str(step))


def button(page, name):
    return page.locator(".player").get_by_role("button", name=name, exact=True)


def traffic(page):
    """Reloads the page. The lists fill with the sizes of messages and of frames: sent, received."""
    sent, received = [], []

    def listen(socket):
        socket.on("framesent", lambda message: sent.append(len(message)))
        socket.on("framereceived", lambda message: received.append(len(message)))

    def fetched(request):
        if "/frames/" in request.url:
            sent.append(len(request.url))
            received.append(int(request.response().headers["content-length"]))

    page.on("websocket", listen)
    page.on("requestfinished", fetched)
    page.reload()
    expect(page.locator(".position")).to_be_visible()
    return sent, received
