"""Every view: nothing cut off on a projector or a phone, no English left in Korean, no serious axe fault.

tests/test_every_view.py goes through all the tables and algorithms, without a browser.
"""

import re
from itertools import cycle

from axe_playwright_python.sync_playwright import Axe

from core.data.catalogue import TABLES
from tests.browser.driving import ROOT, choose, idle
from tests.browser.fitting import CUT_OFF
from tests.browser.playing import expect_step, scrub, steps
from tests.views import PAGE_NAMES, PARTS

# Axe is slow. It sees each page as it opens and these parts, but not the pages that are built like "knn".
AUDITED_PARTS = ("분할 실험", "과적합", "내 숙제 확인", "채점")
LIKE_KNN = ("baselines", "forest", "boosting", "bayes", "kmeans", "hierarchy")
IN_ENGLISH = ("replay", "data", "prune", "evaluate", "exams", "forest", "kmeans", "compare")
PROJECTOR, PHONE = {"width": 1024, "height": 768}, {"width": 390, "height": 844}
NAMES = "TreeTrace AdaBoost English Quinlan Enter Gini Error pack.json"

ELEMENTS = """const elements = (root) => [...root.querySelectorAll('*')]
  .flatMap((element) => [element, ...(element.shadowRoot ? elements(element.shadowRoot) : [])]);
const shown = elements(document.body).filter((element) => element.checkVisibility());"""
# An icon is a word in an icon font.
TEXTS = f"""() => {{ {ELEMENTS}
  return shown.filter((element) => element.translate)
    .flatMap((element) => [...element.childNodes].filter((node) => node instanceof Text))
    .map((node) => node.data);
}}"""
AXE = """async (options) => (await axe.run(document, {resultTypes: ['violations'], ...options})).violations
  .filter((fault) => ['serious', 'critical'].includes(fault.impact))
  .flatMap((fault) => fault.nodes.map((node) => `${fault.id}: ${node.html}`))"""


def words(text):
    """Symbols and codes are short, or in capitals."""
    return set(re.findall("[A-Za-z]+[a-z]{3}", text))


def english(page, known):
    """English in brackets stands beside its Korean term."""
    return [text for text in page.evaluate(TEXTS) if words(re.sub(r"\(.*?\)", "", text)) - known]


def axe_faults(page, theme, **options):
    page.emulate_media(color_scheme=theme)
    page.wait_for_function(f"getComputedStyle(document.querySelector('.stApp')).colorScheme === '{theme}'")
    idle(page)
    return page.evaluate(AXE, options)


def cut_off(page):
    """At both sizes. The next view starts at the other one, which saves a resizing."""
    found = page.evaluate(CUT_OFF)
    page.set_viewport_size(PHONE if page.viewport_size == PROJECTOR else PROJECTOR)
    idle(page)
    return found + page.evaluate(CUT_OFF)


def audit(page):
    page.set_viewport_size(PROJECTOR)
    faults = axe_faults(page, "light") + axe_faults(page, "dark", runOnly=["color-contrast"])
    return faults + ["the top bar wraps"] * (page.locator(".st-key-top-bar").bounding_box()["height"] > 50)


def every_page(page, names=PAGE_NAMES):
    for name in names:
        link = f'.tt-pages a[href="/{"" if name == PAGE_NAMES[0] else name}"]'
        page.dispatch_event(link, "click")  # also in a closed menu
        page.wait_for_selector(f'{link}[aria-current="page"]', state="attached")
        idle(page)
        yield name


def other_parts(page, name):
    """Yields the label of each, once it is shown."""
    if name in PARTS and name != "learn":  # test_learn.py walks the lessons
        switch = page.locator(f".st-key-{name}-{PARTS[name][0].partition('=')[0]}")
        parts = switch.get_by_role("radio", checked=False)
        assert parts.count() == len(PARTS[name]), f"tests/views.py is to list the parts of {name}"
        for label in parts.all_inner_texts():
            switch.get_by_role("radio", name=label, exact=True).click()
            idle(page)
            yield label


def test_every_view_is_korean_accessible_and_whole(visit):
    """`visit` itself fails the test on an apology."""
    tables = " ".join(path.read_text(encoding="utf-8") for path in (ROOT / "datasets").glob("*.csv"))
    known = words(f"{NAMES} {tables}")
    page = visit(locale="ko-KR", reduced_motion="reduce")
    page.set_viewport_size(PROJECTOR)
    page.evaluate(f"{Axe().axe_script};0")
    assert page.get_attribute("html", "lang") == "ko"
    faults = {}

    def faults_here(audited):
        return (audit(page) if audited else []) + english(page, known) + cut_off(page)

    for name in every_page(page):
        faults[name] = faults_here(name not in LIKE_KNN)
        for part in other_parts(page, name):
            faults[name, part] = faults_here(part in AUDITED_PARTS)
    assert {place: found for place, found in faults.items() if found} == {}


def test_pages_are_whole_in_english_with_other_tables(visit):
    """Each has a different one, and a lesson is taken to its last step."""
    page, titles, faults = visit(reduced_motion="reduce"), cycle(reversed(TABLES.values())), {}
    page.set_viewport_size(PROJECTOR)
    for name in every_page(page, IN_ENGLISH):
        if page.get_by_role("combobox", name="Table", exact=True).count() == 1:
            choose(page, "Table", str(next(titles).title))
        if page.locator(".player").count():
            scrub(page, last := steps(page))
            expect_step(page, last)
        faults[name, page.url] = cut_off(page)
    assert {place: found for place, found in faults.items() if found} == {}


def test_the_check_sees_each_way_of_cutting_text_off(browser):
    narrow = "width: 30px; white-space: nowrap; overflow:"
    with browser.new_page() as page:
        page.set_content(
            f'<p style="{narrow} hidden">a long title</p><p style="{narrow} auto">a wide card</p>'
            '<p style="height: 5px; overflow: hidden">a low line</p><input size="2" value="a long option">'
            '<div class="plot" style="width: 30px"><svg><text y="20">an axis name</text></svg></div>'
            f'<div class="table" style="{narrow} auto">a table may pan</div>'
        )
        assert page.evaluate(CUT_OFF) == [
            "clipped: a long title",
            "scrolls sideways: a wide card",
            "clipped: a low line",
            "clipped: a long option",
            "outside its chart: an axis name",
        ]
