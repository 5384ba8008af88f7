"""The parts that every page is laid out with. Their looks are in pages/assets/shell.css."""

import logging
from html import escape

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.render.terms import Explainer
from core.text import InputError, Text, Words, _

from .words import lang, md, plain

APOLOGY = _("Sorry, TreeTrace ran into a fault of its own. Try other settings, or reload the page.")


def toolbar(key: str = "page") -> DeltaGenerator:
    """One line of controls, with their labels collapsed. A second one on a page needs its own `key`.

    with toolbar():
        st.selectbox(..., label_visibility="collapsed", width=200)
        push_right()
        st.button(...)
    """
    return st.container(key=f"toolbar-{key}", horizontal=True, vertical_alignment="center", gap="xsmall")


def push_right() -> None:
    """Whatever follows in a toolbar stands at its right end."""
    st.space("stretch")


def headline(words: Words) -> None:
    """The one sentence that says what the page is showing now."""
    st.html(f'<h1 class="tt-headline">{Explainer(lang()).words(words)}</h1>')


def panel(title: Words, key: str = "", *, fill: bool = False) -> DeltaGenerator:
    """A card with a small title. Two with the same title on one page need a `key` each.

    With `fill` it grows to the foot of its column, so that columns end level.
    """
    name = key or (title.template if isinstance(title, Text) else title)
    card = st.container(key=f"panel-{name}", gap="xsmall", height="stretch" if fill else "content")
    card.html(f'<h2 class="tt-panel-title">{Explainer(lang()).words(title)}</h2>')
    return card


def problem(error: Exception) -> None:
    """Bad input is explained. Anything else is our fault: it goes to the log, and the page apologises."""
    if isinstance(error, InputError):
        st.error(md(error.text))
        return
    logging.getLogger("treetrace").error("A page failed", exc_info=error)
    st.html(f'<p class="tt-apology" role="alert">{escape(plain(APOLOGY))}</p>')
