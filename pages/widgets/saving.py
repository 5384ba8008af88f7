"""A button for a file that is made only when it is asked for."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from .turns import giving_way


def save_button(label: str, make: Callable[[], str | bytes], name: str, media: str, **looks: Any) -> None:
    """`make` is called outside any run, so it cannot reach the session."""

    def content() -> str | bytes:
        with giving_way():
            return make()

    # A rerun would replace the button, and could drop the file on its way.
    st.download_button(label, content, name, media, on_click="ignore", **looks)
