"""A part of a page that can run without the rest."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

import streamlit as st

from . import crowd, turns

P = ParamSpec("P")


def fragment(draw: Callable[P, None]) -> Callable[P, None]:
    """As `st.fragment`, but its runs stand in a class's line like those of a whole page."""

    @wraps(draw)
    def run(*args: P.args, **kwargs: P.kwargs) -> None:
        with turns.in_turn():
            crowd.count_in()
            draw(*args, **kwargs)

    return st.fragment(run)


def for_whole_page(change: Callable[[], None]) -> Callable[[], None]:
    """A callback inside a fragment, for a change that shows outside it too."""

    def callback() -> None:
        change()
        st.rerun()

    return callback
