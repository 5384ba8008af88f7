"""When a class counts as present, and how long work gives way to it. The clock is a made-up one."""

import sys
from collections import OrderedDict
from types import SimpleNamespace

import pytest

from pages.widgets import crowd


@pytest.fixture
def room(monkeypatch):
    room = SimpleNamespace(now=1000.0, session_id="", pauses=[])

    def act(*visitors):
        for room.session_id in visitors:
            crowd.count_in()

    def sleep(seconds):
        assert not crowd._lock.locked(), "everyone would wait for this pause"
        room.pauses.append(seconds)

    room.act = act
    stand_ins = {"monotonic": lambda: room.now, "get_script_run_ctx": lambda: room, "sleep": sleep}
    for name, value in {**stand_ins, "_latest": OrderedDict(), "_class_acted_at": 0}.items():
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


@pytest.mark.parametrize(("visitors", "pauses"), [(19, []), (20, [crowd.PAUSE])])
def test_long_work_pauses_only_for_a_class_that_is_acting(room, visitors, pauses):
    room.act(*range(visitors))
    with crowd.giving_way():
        room.now += 1
        abs(0)  # a call, with nobody waiting
        room.now += 1
        crowd._anyone_acted_at = room.now
        with crowd.giving_way():
            abs(0)
    assert room.pauses == pauses
    assert sys.getprofile() is None
