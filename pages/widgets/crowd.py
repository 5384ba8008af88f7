"""Whether a whole class is at work on this server just now."""

from collections import OrderedDict
from math import inf
from threading import Lock
from time import monotonic

from streamlit.runtime.scriptrunner import get_script_run_ctx

VISITORS, WITHIN_SECONDS = 20, 10

_latest: OrderedDict[str, float] = OrderedDict()  # when each of the latest visitors last acted, oldest first
_lock = Lock()
_class_acted_at = -inf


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
