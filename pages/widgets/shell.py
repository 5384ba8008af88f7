"""Around every page: the top bar, the language switch, the address, and the net under a failing page."""

from copy import copy
from functools import lru_cache
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.scriptrunner import get_script_run_ctx

from core.text import LANGUAGES, Text, _, say

from . import address, address_table, crowd, serving, share, top_bar, turns
from .assets import ASSETS, asset
from .layout import headline, problem, toolbar
from .old_widgets import forget_old_widgets
from .top_bar import Menu, Pages, Shortcut
from .words import lang, md

__all__ = ["ASSETS", "FOLDER", "Menu", "Pages", "Shortcut", "recover", "run"]

FOLDER = Path(__file__).parents[1]


@turns.in_turn()
def run(table: Pages, earlier: Exception | None = None) -> None:
    """Draw the top bar and the page that the address names, after any `earlier` error of this click."""
    serving.wait_until_warm()
    crowd.count_in()
    address.settle_language()
    home = next(iter(table))
    current = st.navigation(
        [copy(page) for page in _pages(tuple(top_bar.titles(table)), lang())], position="hidden"
    )
    here = address.begin(current.url_path or home)
    st.set_page_config(
        page_title=f"{current.title} · TreeTrace",
        page_icon=asset("icon.svg"),
        layout="wide",
        # Without an item of ours, Streamlit hides its menu, and the choice of theme with it.
        menu_items={"About": md(_("TreeTrace replays how a decision tree is built, step by step."))},
    )
    st.html(ASSETS / "shell.css")
    bar = st.container(key="top-bar", horizontal=True, vertical_alignment="center", gap=None)
    with bar:
        shortcut = top_bar.links(table, current.url_path or home)
    if shortcut:
        here.chosen[shortcut.page].update(shortcut.choices)
        if shortcut.page != here.page:
            st.switch_page(FOLDER / f"{shortcut.page}.py")
    notice = st.empty()
    if earlier:
        problem(earlier)
    if not _has_its_table(here, bar):
        return
    try:
        current.run()
    except address.PageEnded:
        pass
    except Exception as error:
        problem(error)
        here.link.unread.clear()  # the page did not get as far as to ask for the rest
    if (complaints := here.link.close()) and here.shown:
        notice.warning(" ".join(map(md, complaints)))
    with bar:
        share.share_button(here)
    forget_old_widgets()


def recover(error: Exception, table: Pages) -> bool:
    """For errors that `run` cannot catch: in a fragment, or in a callback, which comes before the page."""
    context = get_script_run_ctx()
    if context and not context.has_script_started:
        run(table, error)
    else:
        problem(error)
    return True


def _has_its_table(here: address.Place, bar: DeltaGenerator) -> bool:
    """The page waits for an own table that its address names. No other table stands in for it unasked."""
    address_table.open_linked_table(here)
    if not address_table.is_awaited(here):
        return True
    if (word := share.kept_by_tab(bar)) is None:
        return False
    address_table.take_from_tab(here, word)
    if not address_table.is_awaited(here):
        return True
    headline(_("This address is for a table of your own, which has to be uploaded again."))
    reason = _(
        "TreeTrace keeps no tables, and a browser tab keeps only a small one. "
        "If someone sent you this address, ask them for the link from their Share menu."
    )
    st.markdown(md(reason))
    with toolbar("lost"):
        if st.button(md(_("Upload it on the Data page")), type="primary"):
            st.switch_page(FOLDER / "data.py", query_params=address_table.settings_left(here))
        st.button(md(_("Go on with a built-in table")), on_click=address_table.forget, args=(here,))
    return False


@lru_cache(maxsize=len(LANGUAGES))
def _pages(titles: tuple[tuple[str, Text], ...], language: str) -> list[st.Page]:
    """Made once, since each looks for its file. A run marks the page that it shows, so it takes copies."""

    def page(name: str, title: Text, default: bool = False) -> st.Page:
        path = "home" if default else name
        return st.Page(FOLDER / f"{name}.py", title=say(title, language), url_path=path, default=default)

    # Streamlit gives the home page the bare address only, so its name gets a second page.
    return [page(*titles[0], default=True), *(page(name, title) for name, title in titles)]
