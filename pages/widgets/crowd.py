"""Whether a whole class is at work on this server just now, and how long work makes room for short work."""

import sys
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from threading import Lock, get_ident
from time import monotonic, sleep

from streamlit.runtime.scriptrunner import get_script_run_ctx

VISITORS, WITHIN_SECONDS = 20, 10
# In seconds. Long work has a head start. Then it looks up after each stretch, and may pause in short naps.
HEAD_START, STRETCH, NAP, LONGEST_PAUSE = 0.12, 0.005, 0.005, 0.1
OVERDUE = 0.3  # from the start of short work
SENDING = 0.005  # from its end, until its last messages have left

_latest: OrderedDict[str, float] = OrderedDict()  # when each of the latest visitors last acted, oldest first
_lock = Lock()
# Used without the lock: a pause can come in the middle of any call, and must not wait for its own thread.
_class_acted_at = _short_work_ended_at = -inf
_short_work_began_at: dict[int, float] = {}  # by thread


def count_in() -> None:
    global _class_acted_at
    context = get_script_run_ctx()
    visitor = context.session_id if context else ""
    with _lock:
        _latest[visitor] = monotonic()
        _latest.move_to_end(visitor)
        if len(_latest) > VISITORS:
            _latest.popitem(last=False)
        if len(_latest) == VISITORS:
            _class_acted_at = next(iter(_latest.values()))


def is_present() -> bool:
    return monotonic() - _class_acted_at < WITHIN_SECONDS


@contextmanager
def short_work() -> Iterator[None]:
    """Around work that someone is waiting for, and that long work should let go first."""
    global _short_work_ended_at
    _short_work_began_at[get_ident()] = monotonic()
    try:
        yield
    finally:
        _short_work_began_at.pop(get_ident(), None)
        _short_work_ended_at = monotonic()


@contextmanager
def giving_way() -> Iterator[None]:
    """Around work that may be long. While a class is present, it then pauses whenever there is short work.

    Python runs one thread at a time and has no priorities. Its profiling hook is the one way to pause work
    that knows nothing of servers.
    """
    look_at = monotonic() + HEAD_START

    def pause(*_call: object) -> None:
        nonlocal look_at
        if (now := monotonic()) > look_at:
            _short_work_began_at.pop(get_ident(), None)
            while _is_anyone_waiting() and monotonic() < now + LONGEST_PAUSE:  # a class is never quite done
                sleep(NAP)
            look_at = monotonic() + STRETCH

    if sys.getprofile() or not is_present():  # long work inside long work is already giving way
        yield
        return
    sys.setprofile(pause)
    try:
        yield
    finally:
        sys.setprofile(None)


def _is_anyone_waiting() -> bool:
    """Overdue work does not count. It may be waiting for a lock that the paused thread holds."""
    latest = max(_short_work_began_at.copy().values(), default=-inf)
    return monotonic() < max(latest + OVERDUE, _short_work_ended_at + SENDING)
