"""The links and the language switch, as one element: the browser draws each element again on every run."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from html import escape

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from core.text import LANGUAGES, Text, _

from .assets import asset
from .streamlit_words import said_in
from .words import lang, switch_to

KEY = "page-links"


@dataclass(frozen=True)
class Menu:
    title: Text
    pages: Mapping[str, Text]


Pages = Mapping[str, Text | Menu]


def titles(table: Pages) -> Iterator[tuple[str, Text]]:
    for name, entry in table.items():
        if isinstance(entry, Menu):
            yield from titles(entry.pages)
        else:
            yield name, entry


def links(table: Pages, current: str) -> None:
    """On a narrow screen the links fold into one menu, behind the name of the page."""
    language, home = lang(), next(iter(table))
    root = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")

    def item(name: str, entry: Text | Menu) -> str:
        if isinstance(entry, Menu):
            inside = "".join(item(*page) for page in entry.pages.items())
            return _menu(name, entry.title.to(language), inside, current in entry.pages)
        return (
            f'<a href="{escape(root)}/{"" if name == home else name}" '
            f'aria-current="{"page" if name == current else "false"}">{escape(entry.to(language))}</a>'
        )

    html = (
        '<b>TreeTrace</b><button popovertarget="tt-links">'
        f"<span>{escape(dict(titles(table))[current].to(language))}</span></button>"
        f'<div popover id="tt-links">{"".join(item(*page) for page in table.items())}</div>'
        f'<div class="tt-languages">{_other_languages(language)}</div>'
    )
    data = {"html": html, "label": _("Pages").to(language), "lang": language, "words": said_in(language)}
    _component()(key=KEY, data=data, on_language_change=_switch)


def _other_languages(language: str) -> str:
    others = [f'<button lang="{c}">{escape(name)}</button>' for c, name in LANGUAGES.items() if c != language]
    return others[0] if len(others) == 1 else _menu("languages", LANGUAGES[language], "".join(others))


def _menu(name: str, title: str, inside: str, is_current: bool = False) -> str:
    title = escape(title)
    return (
        f'<button popovertarget="tt-{name}" aria-current="{str(is_current).lower()}">{title}</button>'
        f'<div popover class="tt-menu" id="tt-{name}" role="group" aria-label="{title}">{inside}</div>'
    )


def _switch() -> None:
    code = st.session_state[KEY].get("language")
    if isinstance(code, str) and code in LANGUAGES:
        switch_to(code)


@cache
def _component() -> ComponentRenderer:
    script = asset("streamlit_words.js") + asset("top_bar.js")
    return st.components.v2.component("treetrace_top_bar", js=script, isolate_styles=False)
