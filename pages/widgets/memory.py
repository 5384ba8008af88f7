"""Results that are kept between reruns, in bounded caches."""

from collections.abc import Callable, Hashable
from contextlib import nullcontext
from functools import lru_cache
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

import streamlit as st

from core.data import Dataset, built_in
from core.data.catalogue import TABLES
from core.text import _

from .turns import giving_way
from .words import md

P = ParamSpec("P")
T = TypeVar("T")

KEPT_FOR_ALL = 384
KEPT_FOR_EACH = 8
INSTANT = 3000  # cells. A smaller table gets no spinner, which costs a thread of its own.
LARGE = 100_000  # cells. Of a larger table, a visitor keeps only the latest result of each kind.


def remembered(
    make: Callable[Concatenate[Dataset, P], T], data: Dataset, *args: P.args, **kwargs: P.kwargs
) -> T:
    """`make(data, ...)`, and the very same object again for the same arguments, which must be hashable.

    Results for built-in tables are shared by all visitors. Those for a visitor's own table stay in that
    session, and go when the table does. `make` must come from a module: a page's functions are new each run.
    """
    kept: dict[tuple[Hashable, ...], Any] = st.session_state.setdefault("remembered", {})
    key = (make, data, *args, *kwargs.items())
    if key not in kept:
        cells = len(data) * len(data.attributes)
        for old in [old for old in kept if old[1] is not data or (cells > LARGE and old[0] is make)]:
            del kept[old]
        # Work that reports its progress, such as a forest, can be long on a table of any size.
        with giving_way() if cells >= INSTANT or "progress" in kwargs else nullcontext():
            if data.name in TABLES and built_in(data.name).dataset is data:
                kept[key] = _shared(make, (data, *args), tuple(kwargs.items()))
            elif cells < INSTANT:
                kept[key] = make(data, *args, **kwargs)
            else:
                with st.spinner(md(_("Working through {n} rows…", n=f"{len(data):,}")), show_time=True):
                    kept[key] = make(data, *args, **kwargs)
    kept[key] = result = kept.pop(key)  # the latest used goes to the end
    for old in list(kept)[:-KEPT_FOR_EACH]:
        del kept[old]
    return cast(T, result)


@lru_cache(maxsize=KEPT_FOR_ALL)
def _shared(make: Callable[..., Any], args: tuple[Any, ...], kwargs: tuple[tuple[str, Any], ...]) -> Any:
    return make(*args, **dict(kwargs))
