"""Every view with every built-in table and algorithm: no fault, no dead end, and nothing stale.

tests/browser/test_every_page.py looks at how the views fit the screen.
"""

import pytest

from core.data.catalogue import TABLES
from tests.views import PARTS, VIEWS
from tests.visitor import Visitor, lighten, send_frames

TABLE, ALGORITHM = "Table", "Algorithm and criterion"
CONTROLS = ("selectbox", "button_group", "number_input", "slider", "checkbox", "toggle")
QUICKER = {"forest": "forest?trees=4", "compare": "compare?members=1"}
# What is chosen here is in no address, so nobody can open it afresh.
UNLINKED = ("exams", "data", "replay?mode=build")


@pytest.fixture(autouse=True, scope="module")
def light_runs():
    with pytest.MonkeyPatch.context() as monkeypatch:
        lighten(monkeypatch)
        send_frames(monkeypatch)
        yield


def every_table_and_algorithm(visitor):
    """Yields the view as it opens, then after each table, and after each of that table's other algorithms."""
    yield
    for entry in TABLES.values() if visitor.selectbox(TABLE) else ():
        visitor.selectbox(TABLE).set_value(str(entry.title)).run()
        yield
        if box := visitor.selectbox(ALGORITHM):
            usual = {option.split()[0]: option for option in reversed(box.options)}
            del usual[box.options[box.index].split()[0]]
            for option in usual.values():
                visitor.selectbox(ALGORITHM).set_value(option).run()
                yield


def check_the_way_on(visitor, tried):
    """Where there is nothing to show, the first button leads to something."""
    buttons = [button.label for button in visitor.elements("button") if not button.disabled]
    assert buttons, f"a dead end at {visitor.link()}"
    if buttons[0] not in tried:
        tried.add(buttons[0])
        other = Visitor(visitor.link())
        other.press(buttons[0])
        assert other.has_result(), f"“{buttons[0]}” leads nowhere from {visitor.link()}"


def change(control):
    if control.type in ("checkbox", "toggle"):
        control.set_value(not control.value)
    elif control.type in ("number_input", "slider"):
        value = control.value or 0
        control.set_value(value + control.step if value + control.step <= control.max else control.min)
    else:
        now = [control.index] if control.type == "selectbox" else control.indices
        others = [option for place, option in enumerate(control.options) if place not in now]
        control.set_value((others or control.options)[0])
    control.run()


def check_afresh(visitor):
    assert visitor.faults() == [], visitor.link()
    assert visitor.screen() == visitor.newcomer().screen(), f"stale at {visitor.link()}"


@pytest.mark.parametrize("view", VIEWS)
def test_every_table_and_algorithm_gives_a_result_or_a_way_on(view):
    visitor, tried = Visitor(QUICKER.get(view, view)), set()
    for _ in every_table_and_algorithm(visitor):
        assert visitor.faults() == [], visitor.link()
        if not visitor.has_result() and visitor.selectbox(TABLE):
            check_the_way_on(visitor, tried)


@pytest.mark.parametrize("view", [view for view in VIEWS if view not in UNLINKED and "lesson=" not in view])
def test_a_changed_view_is_as_if_opened_afresh(view, monkeypatch):
    """Each control in turn, those behind Options too, and those that a change brings into view."""
    send_frames(monkeypatch, lambda lesson: [len(lesson) - 1])
    visitor = Visitor(QUICKER.get(view, view), options=view in ("replay", "prune"))  # the rest share these
    done = {f"{visitor.page}-{part.partition('=')[0]}" for part in PARTS.get(visitor.page, ())}
    while left := [one for one in visitor.elements(*CONTROLS) if one.key not in done and not one.disabled]:
        done.add(left[-1].key)
        change(left[-1])
        check_afresh(visitor)


@pytest.mark.parametrize("page", ["kmeans", "hierarchy"])
def test_clustering_says_that_it_leaves_out_numbers_read_as_classes_and_takes_them_back(page):
    visitor = Visitor(f"{page}?table=adaboost_10")
    assert "The numbers in y are read as classes" in str(visitor.screen())
    assert "The column used is x." in str(visitor.screen())
    visitor.press("Cluster on y too")
    assert "read as classes" not in str(visitor.screen())
    assert "The columns used are x and y." in str(visitor.newcomer().screen())
