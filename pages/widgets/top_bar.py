"""The links and the language switch, as one element: the browser draws each element again on every run."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from html import escape
from urllib.parse import urlencode

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from core.text import LANGUAGES, Text, _

from . import crowd, serving
from .assets import PLOTLY_ADDRESS, asset
from .streamlit_words import said_in
from .words import lang, switch_to

KEY = "page-links"


@dataclass(frozen=True)
class Menu:
    title: Text
    pages: Mapping[str, Text]


@dataclass(frozen=True)
class Shortcut:
    """A link to a part of a page. It makes these choices there, and leaves the visitor's others alone."""

    title: Text
    page: str
    choices: Mapping[str, str]


Entry = Text | Menu | Shortcut
Pages = Mapping[str, Entry]


def titles(table: Pages) -> Iterator[tuple[str, Text]]:
    for name, entry in table.items():
        if isinstance(entry, Menu):
            yield from titles(entry.pages)
        elif not isinstance(entry, Shortcut):
            yield name, entry


def links(table: Pages, current: str) -> Shortcut | None:
    """Returns the shortcut that was just taken. On a narrow screen the links fold into one menu."""
    language, home = lang(), next(iter(table))
    root = escape(serving.root())

    def item(name: str, entry: Entry) -> str:
        if isinstance(entry, Menu):
            inside = "".join(item(*page) for page in entry.pages.items())
            return _menu(name, entry.title.to(language), inside, current in entry.pages)
        if isinstance(entry, Shortcut):
            link = f"{root}{entry.page}?{escape(urlencode(entry.choices))}"
            return f'<a href="{link}" data-shortcut="{name}">{escape(entry.title.to(language))}</a>'
        return (
            f'<a href="{root}{"" if name == home else name}" '
            f'aria-current="{"page" if name == current else "false"}">{escape(entry.to(language))}</a>'
        )

    html = (
        '<b>TreeTrace</b><button popovertarget="tt-links">'
        f"<span>{escape(dict(titles(table))[current].to(language))}</span></button>"
        f'<div popover id="tt-links">{"".join(item(*page) for page in table.items())}</div>'
        f'<div class="tt-languages">{_other_languages(language)}</div>'
    )
    data = {"html": html, "label": _("Pages").to(language), "lang": language, "words": said_in(language)}
    later = None if crowd.is_present() else PLOTLY_ADDRESS  # a class's Wi-Fi has enough to carry
    said = _component()(
        key=KEY, data={**data, "later": later}, on_language_change=_switch, on_shortcut_change=lambda: None
    )
    taken = table.get(str(said.get("shortcut")))
    return taken if isinstance(taken, Shortcut) else None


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
