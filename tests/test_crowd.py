"""When a class counts as present, and that its visitors do not hold each other up."""

from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from types import SimpleNamespace

import pytest

from core.lazy import cached_property
from pages.widgets import crowd


@pytest.fixture
def room(monkeypatch):
    """Its clock is a made-up one."""
    room = SimpleNamespace(now=1000.0, session_id="")

    def act(*visitors):
        for room.session_id in visitors:
            crowd.count_in()

    room.act = act
    stand_ins = {"monotonic": lambda: room.now, "get_script_run_ctx": lambda: room}
    for name, value in (stand_ins | {"_latest": OrderedDict(), "_class_acted_at": 0}).items():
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
