"""The player on the Replay page, with the real lessons."""

import random
import time

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from core.api import induce
from core.lessons.growth import GrowthLesson
from core.lessons.growth.classroom import ClassroomLesson
from core.maths.notation import Notation
from core.render.player import offline_html
from tests.browser.driving import idle
from tests.browser.playing import MISFITS, button, expect_step, scrub, shown, steps, traffic
from tests.tables import FIXTURES

# Goes through the lesson, and gives what does not fit, the rows that are hidden and the root's places.
WALK = f"""(player) => {{
  const found = {{misfits: [], hidden: [], roots: []}};
  player.querySelector("[data-do=first]").click();
  for (let step = 1; step <= player.querySelector("input").max; step++) {{
    if (player.matches(".loading")) found.misfits.push(`${{step}}: not sent`);
    found.misfits.push(...({MISFITS})(player).map((what) => `${{step}}: ${{what}}`));
    const tables = [...player.querySelectorAll(".shown .table")];
    if (tables.some((table) => table.scrollHeight > table.clientHeight + 1)) found.hidden.push(step);
    const root = player.querySelector(".shown .box rect").getBoundingClientRect();
    found.roots.push([root.x, root.y, root.width].map(Math.round).join());
    player.querySelector("[data-do=next]").click();
  }}
  return found;
}}"""


# The steps at which a panel that was changed in place is not what Python wrote. The script sets the rest.
STALE = """(player, order) => order.filter((step) => {
  const written = (panel) => [panel, ...panel.querySelectorAll("*")].map((element) => [
    element.nodeName, element.textContent,
    element.getAttributeNames().filter((name) => !/^(style|tabindex|data-fit)$/.test(name)).sort()
      .map((name) => name + element.getAttribute(name)),
  ]).join();
  const scrubber = Object.assign(player.querySelector("input"), {value: step + 1});
  scrubber.dispatchEvent(new Event("input"));
  const {pieces, panels, frames} = JSON.parse(document.getElementById("lesson").textContent).batches[0];
  const {left, right} = frames[step];
  const html = [...left, ...right].flatMap((at) => panels[at]).map((at) => pieces[at]);
  const fresh = Object.assign(document.createElement("div"), {innerHTML: html.join("")});
  const all = (root) => [...root.querySelectorAll(".panel")].map(written).join();
  return all(player.querySelector(".shown")) !== all(fresh);
})"""


# Takes a step, and gives the words and where every part stands.
NEXT_LOOK = """(player) => {
  const before = player.querySelector(".shown");
  player.querySelector("[data-do=next]").click();
  const sheet = player.querySelector(".shown");
  const places = [...sheet.querySelectorAll(".panel, tr, math, .box, .plot")].map((part) => {
    const {x, y, width, height} = part.getBoundingClientRect();
    return [x, y, width, height].map(Math.round).join();
  });
  return {swapped: sheet !== before, words: player.innerText, places};
}"""


def walk(page):
    return page.locator(".player").evaluate(WALK)


def saved(source, tmp_path):
    path = tmp_path / "replay.html"
    path.write_text(offline_html(GrowthLesson(induce(source)), "en"), encoding="utf-8")
    return path


@pytest.mark.parametrize(("table", "theme", "lang"), [("tennis", "dark", "ko"), ("iris", "light", "en")])
def test_every_step_fits_and_the_tree_stands_still(visit, table, theme, lang):
    page = visit(f"/?table={table}&lang={lang}", theme=theme)
    expect_step(page, 1)
    idle(page)  # the rest of the frames follow the first
    found = walk(page)
    assert found["misfits"] == []
    assert len(set(found["roots"])) == 1
    assert table != "tennis" or found["hidden"] == []  # all 14 rows show
    assert shown(page).locator(".box text").first.bounding_box()["height"] >= 14

    if table == "iris":
        scrub(page, 21)  # leaves, a chart, counts and folds
        assert shown(page).locator(".leaf").count() and shown(page).locator(".chart").count()
        player = {"fromShadowDom": ["[data-testid=stBidiComponentIsolated]", ".player"]}
        report = Axe().run(page, context={"include": [player]})
        assert report.violations_count == 0, report.generate_report()


def test_stepping_pointing_and_clicking_need_no_server(visit):
    page = visit("/")
    sent, _received = traffic(page)
    idle(page)
    sent.clear()
    page.keyboard.press("ArrowRight")
    shown(page).locator("mn[data-rows]", has_text="9").first.hover()
    expect(shown(page).locator("tr.lit td:last-child")).to_have_text(["Yes"] * 9)
    expect(shown(page).locator(".box")).to_have_count(1)
    button(page, "Last").click()
    expect(page.get_by_text(f"Step {steps(page)} of {steps(page)}")).to_be_visible()
    shown(page).locator(".box", has_text="Humidity").click()
    expect(shown(page).locator(".box.current title")).to_contain_text("Sunny →")
    page.wait_for_url("**step=*")
    assert sent == []


def test_a_clicker_presents_the_row_label_trap_on_any_projector(visit, tmp_path):
    page = visit(saved("tennis_id", tmp_path).as_uri())
    page.evaluate("Element.prototype.requestFullscreen = undefined")  # a full window cannot be resized
    for width, height in [(1024, 768), (1280, 720), (1920, 1080)]:
        page.set_viewport_size({"width": width, "height": height})
        page.keyboard.press("F5")
        expect(button(page, "Exit")).to_be_visible()
        assert page.locator(".screen").bounding_box() == pytest.approx(
            {"x": 0, "y": 0, "width": width, "height": height}, abs=1
        )
        assert page.locator(".headline").bounding_box()["height"] > height / 20
        assert walk(page)["misfits"] == []
        page.keyboard.press("Escape")
        expect(button(page, "Present")).to_be_visible()

    for key, opacity in [("f", "1"), ("b", "0"), (".", "1"), (".", "0"), ("PageUp", "1")]:
        page.keyboard.press(key)
        expect(page.locator(".screen")).to_have_css("opacity", opacity)
    expect_step(page, steps(page))  # the key that ends a blank screen takes no step


@pytest.mark.parametrize("source", ["tennis_id", "watermelon2", "golf_hours"])
def test_nothing_scrolls_sideways_on_a_phone(visit, tmp_path, source):
    assert walk(visit(saved(source, tmp_path).as_uri(), size=(390, 780)))["misfits"] == []


def test_a_step_shows_its_own_frame_whatever_came_before(visit, tmp_path):
    path = tmp_path / "replay.html"
    lesson = ClassroomLesson(induce("weather_numeric"), Notation(), brief=False, ask=True, regions=False)
    path.write_text(offline_html(lesson, "en"), encoding="utf-8")
    order = [*range(len(lesson)), *random.Random(0).choices(range(len(lesson)), k=30)]
    assert visit(path.as_uri()).locator(".player").evaluate(STALE, order) == []


@pytest.mark.parametrize("size", [(1280, 720), (390, 780)])
def test_a_step_that_was_laid_out_in_advance_looks_the_same(visit, tmp_path, size):
    page = visit(saved("weather_numeric", tmp_path).as_uri(), size=size)
    page.clock.install()
    page.clock.pause_at(time.time() + 60)
    seen = {0: [], 100: []}  # by the pause before each step, in milliseconds
    for pause, looks in seen.items():
        page.reload()
        for _step in range(12):
            page.clock.run_for(pause)
            looks.append(page.locator(".player").evaluate(NEXT_LOOK))
    assert [look.pop("swapped") for look in seen[0] + seen[100]] == [False] * 12 + [True] * 12
    assert seen[100] == seen[0]


def test_on_a_phone_the_panels_stack(visit):
    page = visit("/?step=3", size=(390, 780), has_touch=True, is_mobile=True)
    button(page, "Next").tap()
    expect_step(page, 4)
    expect(page.locator(".controls")).to_be_in_viewport(ratio=1)
    boxes = [panel.bounding_box() for panel in shown(page).locator(".panels > .panel").all()]
    assert len({box["x"] for box in boxes}) == 1 and boxes[0]["x"] + boxes[0]["width"] <= 390
    assert page.locator(".stMain").evaluate("main => main.scrollWidth") == 390
    shown(page).locator("mn[data-rows]").first.tap()
    expect(shown(page).locator("tr.lit").first).to_be_attached()


def test_the_offline_file_is_small_and_whole(visit, tmp_path):
    path = saved("tennis", tmp_path)
    assert path.stat().st_size < 300_000
    assert walk(visit(path.as_uri(), offline=True))["misfits"] == []


def test_awkward_labels_stay_text(visit, tmp_path):
    source = FIXTURES / "inputs" / "awkward_labels.csv"
    page = visit(saved(source, tmp_path).as_uri())
    data = induce(source).data
    shown = page.locator(".left :is(td, th)").all_text_contents()
    for column in (*data.attributes, data.target):
        assert {column.name, *column.categories} <= set(shown)
