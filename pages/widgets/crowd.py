"""Whether a whole class is at work on this server just now, and how long work makes room for it."""

import sys
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from threading import Lock
from time import monotonic, sleep

from streamlit.runtime.scriptrunner import get_script_run_ctx

VISITORS, WITHIN_SECONDS = 20, 10
A_SHORT_RUN, STRETCH, PAUSE = 0.12, 0.005, 0.015  # seconds

_latest: OrderedDict[str, float] = OrderedDict()  # when each of the latest visitors last acted, oldest first
_lock = Lock()
# Read without the lock: a pause can come in the middle of any call, and must not wait for its own thread.
_class_acted_at = _anyone_acted_at = -inf


def count_in() -> None:
    global _class_acted_at, _anyone_acted_at
    context = get_script_run_ctx()
    visitor = context.session_id if context else ""
    with _lock:
        _anyone_acted_at = _latest[visitor] = monotonic()
        _latest.move_to_end(visitor)
        if len(_latest) > VISITORS:
            _latest.popitem(last=False)
        if len(_latest) == VISITORS:
            _class_acted_at = next(iter(_latest.values()))


def is_present() -> bool:
    return monotonic() - _class_acted_at < WITHIN_SECONDS


@contextmanager
def giving_way() -> Iterator[None]:
    """Around long work. While a class is present, it pauses often, so that their short runs go first.

    Python runs one thread at a time and has no priorities. Its profiling hook is the one way to pause work
    that knows nothing of servers.
    """
    pause_at = monotonic() + A_SHORT_RUN

    def pause(*_call: object) -> None:
        nonlocal pause_at
        if monotonic() > pause_at:
            if _anyone_acted_at > monotonic() - A_SHORT_RUN:
                sleep(PAUSE)
            pause_at = monotonic() + STRETCH

    if sys.getprofile() or not is_present():  # long work inside long work is already giving way
        yield
        return
    sys.setprofile(pause)
    try:
        yield
    finally:
        sys.setprofile(None)
