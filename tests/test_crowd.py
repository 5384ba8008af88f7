"""When a class counts as present, and how long work gives way to it. The clock is a made-up one."""

import sys
from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from types import SimpleNamespace

import pytest

from core.lazy import cached_property
from pages.widgets import crowd


@pytest.fixture
def room(monkeypatch):
    room = SimpleNamespace(now=1000.0, session_id="")

    def act(*visitors):
        for room.session_id in visitors:
            crowd.count_in()

    def sleep(seconds):
        assert not crowd._lock.locked(), "everyone would wait for this pause"
        room.now += seconds

    room.act = act
    stand_ins = {"monotonic": lambda: room.now, "get_script_run_ctx": lambda: room, "sleep": sleep}
    empty = {
        "_latest": OrderedDict(),
        "_short_work_began_at": {},
        "_class_acted_at": 0,
        "_short_work_ended_at": 0,
    }
    for name, value in (stand_ins | empty).items():
        monkeypatch.setattr(crowd, name, value)
    return room


def test_a_class_is_twenty_different_visitors_within_ten_seconds(room):
    room.act(*range(19), *range(19))
    assert not crowd.is_present()
    room.act(19)
    assert crowd.is_present()
    room.now += 11
    room.act(*range(19))
    assert not crowd.is_present()


def pause_at_a_call(room, other_began=None):
    """One second into long work. `other_began` is how long ago another thread's short work began."""
    with crowd.short_work(), crowd.giving_way(), crowd.giving_way():
        room.now = before = room.now + 1
        if other_began is not None:
            crowd._short_work_began_at[-1] = room.now - other_began
        abs(0)
    assert sys.getprofile() is None
    return room.now - before


@pytest.mark.parametrize(
    ("visitors", "other_began", "pause"),
    [(19, 0, 0), (20, None, 0), (20, 0, 0.1), (20, 0.25, 0.05), (20, 0.5, 0)],
    ids=["no class", "nobody waits", "the longest pause", "until it is overdue", "overdue"],
)
def test_long_work_pauses_only_while_short_work_is_being_done(room, visitors, other_began, pause):
    room.act(*range(visitors))
    assert pause_at_a_call(room, other_began) == pytest.approx(pause, abs=1.1 * crowd.NAP * bool(pause))


def test_one_visitors_slow_attribute_does_not_hold_up_anothers():
    begun, free = Event(), Event()

    class Tree:
        @cached_property
        def depth(self):
            if begun.is_set():
                return ["small"]
            begun.set()
            return free.wait(10)

    large, small = Tree(), Tree()
    with ThreadPoolExecutor() as threads:
        slow = threads.submit(lambda: large.depth)
        begun.wait()
        assert small.depth is small.depth
        free.set()
    assert slow.result(), "the small tree waited until the large one gave up"
