"""While a class is present, its requests take turns, and long work uses the time between them.

Python runs one thread at a time. Five requests that share it all end as late as the last of five in a line.
Sharing also costs more, so nobody skips a long line: a server that fell behind would never catch up.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from math import inf
from threading import Event, Lock, get_ident
from time import monotonic, sleep

from . import crowd

# All in seconds.
LONGEST_TURN = 0.2  # keeps the line moving whatever a request does, even if it waits for a later one
LONGEST_DELAY = 0.5  # of a request that nobody is waiting for yet
SENDING = 0.005  # from the end of a turn, until its last messages have left
STRETCH, LONGEST_PAUSE = 0.005, 0.1  # of long work
# How soon Python switches threads. A run lets go at each message it sends, and then waits this long for a
# busy thread. A run that has no such rival is quicker if it is left in peace.
AMONG_OTHERS, ALONE = 0.001, 0.01


@dataclass(eq=False)
class _Turn:
    ends_at: float = inf  # at the latest
    begun: Event = field(default_factory=Event)
    ended: Event = field(default_factory=Event)


_last: _Turn | None = None  # in the line
_running: set[int] = set()  # the threads that have begun a turn, and neither ended it nor given way
_lock = Lock()


@contextmanager
def in_turn() -> Iterator[None]:
    """Around a request. When its time is up it goes on, but the next one starts too."""
    global _last
    if get_ident() in _running or not crowd.is_present():  # a fragment is part of its page's turn
        yield
        return
    mine = _Turn()
    with _lock:
        before, _last = _last, mine
    if before:
        before.begun.wait()
        before.ended.wait(before.ends_at - monotonic())
    sys.setswitchinterval(AMONG_OTHERS if _running else ALONE)
    _running.add(get_ident())
    mine.ends_at = monotonic() + LONGEST_TURN
    mine.begun.set()
    try:
        yield
    finally:
        sys.setswitchinterval(AMONG_OTHERS)
        _running.discard(get_ident())
        mine.ends_at = min(mine.ends_at, monotonic())
        mine.ended.set()


def wait_for_a_gap(at_most: float = LONGEST_DELAY) -> None:
    """Until the line is empty and its last messages have left."""
    latest = monotonic() + at_most
    while (last := _last) and (left := min(last.ends_at + SENDING, latest) - monotonic()) > 0:
        if last.ended.wait(left):
            sleep(SENDING)


@contextmanager
def giving_way() -> Iterator[None]:
    """Around work that may be long. After the time of one turn, it pauses whenever anyone is in the line.

    Python's threads have no priorities. Its profiling hook is the one way to pause work that knows nothing
    of servers.
    """
    look_at, has_turn = monotonic() + LONGEST_TURN, get_ident() in _running

    def pause(*_call: object) -> None:
        nonlocal look_at
        if monotonic() > look_at:
            _running.discard(get_ident())
            wait_for_a_gap(LONGEST_PAUSE)  # a class is never quite done, and a turn may need a lock held here
            look_at = monotonic() + STRETCH

    if sys.getprofile() or not crowd.is_present():  # long work inside long work is already giving way
        yield
        return
    sys.setprofile(pause)
    try:
        yield
    finally:
        sys.setprofile(None)
        if has_turn:
            _running.add(get_ident())
