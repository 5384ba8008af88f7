"""The line that a class's requests stand in, and how long work gives way to it."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from math import inf
from threading import Event
from types import SimpleNamespace

import pytest

from pages.widgets import crowd, saving, turns

NEVER, PATIENCE = 60, 10  # seconds


@pytest.fixture(autouse=True)
def a_class(monkeypatch):
    monkeypatch.setattr(crowd, "is_present", lambda: True)
    monkeypatch.setattr(turns, "_last", None)
    interval = sys.getswitchinterval()
    yield
    sys.setswitchinterval(interval)
    assert not turns._running


@pytest.fixture
def no_limit(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_TURN", NEVER)


@pytest.mark.usefixtures("no_limit")
def test_requests_are_served_one_at_a_time_as_they_came_even_if_some_fail():
    served = []

    @turns.in_turn()
    def request(number):
        served.append(number)
        time.sleep(0.001)  # another thread would run now, if it could
        served.append(number)
        return 1 / (number % 2)

    with ThreadPoolExecutor(8) as threads:
        with turns.in_turn():
            requests = []
            for number in range(8):
                before = turns._last
                requests.append(threads.submit(request, number))
                while turns._last is before:
                    time.sleep(0.001)
            assert not served
        assert [bool(one.exception(PATIENCE)) for one in requests] == [True, False] * 4
    assert served == sorted([*range(8)] * 2)


@pytest.mark.usefixtures("no_limit")
@pytest.mark.parametrize(
    "change",
    [(turns, "LONGEST_TURN", 0.01), (crowd, "is_present", lambda: False)],
    ids=["its turn is up", "no class, no line"],
)
def test_a_request_that_waits_for_the_next_does_not_stop_the_line(monkeypatch, change):
    monkeypatch.setattr(*change)
    served = Event()
    with ThreadPoolExecutor() as threads, turns.in_turn():
        threads.submit(turns.in_turn()(served.set))
        assert served.wait(PATIENCE)


def interval_of_the_next():
    with ThreadPoolExecutor() as threads:
        return threads.submit(turns.in_turn()(sys.getswitchinterval)).result(PATIENCE)


def test_only_a_request_with_no_rival_keeps_the_interpreter_for_long(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_TURN", 0)
    with turns.in_turn():
        with turns.giving_way():
            beside_long_work = interval_of_the_next()
        beside_a_rival = interval_of_the_next()
    alone, afterwards = interval_of_the_next(), sys.getswitchinterval()
    assert [beside_long_work, beside_a_rival, alone, afterwards] == pytest.approx([0.01, 0.001, 0.01, 0.001])


def test_a_fragment_does_not_stand_in_line_behind_its_own_page():
    with turns.in_turn():
        pages = turns._last
        with turns.in_turn():
            assert turns._last is pages
        assert not pages.ended.is_set()


@pytest.fixture
def clock(monkeypatch):
    """A made-up one."""
    clock = SimpleNamespace(now=1000.0)
    monkeypatch.setattr(turns, "monotonic", lambda: clock.now)
    monkeypatch.setattr(turns, "sleep", lambda seconds: setattr(clock, "now", clock.now + seconds))
    return clock


def line_that_ends_at(moment):
    turns._last = SimpleNamespace(ends_at=moment - turns.SENDING, ended=SimpleNamespace(wait=turns.sleep))


def pause_at_a_call(clock, worked=1.0, line_ends_in=inf):
    before = clock.now + worked
    if line_ends_in is not None:
        line_that_ends_at(before + line_ends_in)
    clock.now = before
    abs(0)
    return clock.now - before


@pytest.mark.parametrize(
    ("present", "worked", "line_ends_in", "pause"),
    [
        (False, 1, inf, 0),
        (True, 0.1, inf, 0),
        (True, 1, None, 0),
        (True, 1, inf, 0.1),
        (True, 1, 0.05, 0.05),
    ],
    ids=["no class", "not long yet", "nobody waits", "the longest pause", "until the line is done"],
)
def test_long_work_pauses_only_while_someone_is_in_the_line(
    monkeypatch, clock, present, worked, line_ends_in, pause
):
    monkeypatch.setattr(crowd, "is_present", lambda: present)
    with turns.in_turn(), turns.giving_way(), turns.giving_way():
        paused = pause_at_a_call(clock, worked, line_ends_in)
    assert paused == pytest.approx(pause)
    assert sys.getprofile() is None


@pytest.mark.parametrize(("line_ends_in", "delay"), [(-1, 0), (0.1, 0.1), (inf, 0.5)])
def test_an_early_request_waits_for_a_gap_but_not_for_ever(clock, line_ends_in, delay):
    line_that_ends_at(clock.now + line_ends_in)
    before = clock.now
    turns.wait_for_a_gap()
    assert clock.now - before == pytest.approx(delay)


def test_making_a_download_gives_way(monkeypatch, clock):
    monkeypatch.setattr(
        saving.st, "download_button", lambda _label, make, *_file, **_looks: made.append(make)
    )
    made = []
    saving.save_button("Save", lambda: f"paused {pause_at_a_call(clock):.1f} s", "file.txt", "text/plain")
    assert [make() for make in made] == ["paused 0.1 s"]
