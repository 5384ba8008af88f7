"""The one home of a visitor's choices. Whatever a page asks for here is kept, and stands in its address.

    noise = st.slider(label, 0, 50, **control("noise", Number(0, 50), 20))
    depth = in_force("max_depth", Number(0, 99), None, shared=True)  # when its control may be out of view

That is all that a page does. A choice outlasts a change of page or language, a link or a reload sets it,
a bad value in a link is reported, and the address holds it while it differs from its default.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NoReturn, TypeVar

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from core.data.links import Kind, Link, OneOf, opened
from core.text import LANGUAGES, Text

from . import words

T = TypeVar("T")

SHARED = ""  # in place of a page's name: choices that are the same on every page
NOT_OURS = ("visit", "exercise")  # pages read and write these themselves, in st.query_params


class PageEnded(Exception):
    pass


@dataclass
class Place:
    """Where one visitor is."""

    page: str | None = None
    chosen: defaultdict[str, dict[str, Any]] = field(default_factory=lambda: defaultdict(dict))  # by page
    link: Link = field(default_factory=Link)
    # Of this run: each parameter that the page asked for, or None for a default; and what a link leaves out.
    shown: dict[str, str | None] = field(default_factory=dict)
    left_out: list[Text] = field(default_factory=list)
    refusal: Text | None = None
    has_steps: bool = False

    def in_force(self, name: str, kind: Kind[T], default: T, shared: bool = False, listed: bool = True) -> T:
        chosen, parameter = self.chosen[SHARED if shared else self.page or SHARED], name.replace("_", "-")
        if parameter in self.link.unread:
            chosen[name] = self.link.take(parameter, kind, default)
            if chosen[name] == default:
                del chosen[name]
        value = kind.fitted(chosen[name], default) if name in chosen else default
        if listed and parameter not in self.shown:
            self.shown[parameter] = None if value == default else kind.write(value)
        return value


def place() -> Place:
    if (here := st.session_state.get("place")) is None:
        here = st.session_state["place"] = Place()
    return here


def chosen(shared: bool = False) -> dict[str, Any]:
    """What the visitor has chosen, on this page or for all pages. Change it to choose for them."""
    here = place()
    return here.chosen[SHARED if shared else here.page or SHARED]


def in_force(name: str, kind: Kind[T], default: T, shared: bool = False) -> T:
    """The choice, if it suits `kind`, and else the default."""
    return place().in_force(name, kind, default, shared)


def control(name: str, kind: Kind[T], default: T, key: str | None = None) -> dict[str, Any]:
    """Arguments for any Streamlit widget, which then shows and returns the choice in force."""
    arguments = bound(name, in_force(name, kind, default), key or f"{place().page}-{name}")
    if isinstance(kind, OneOf):
        return guarded(arguments, lambda value: value is None or kind.fitted(value, default) == value)
    return arguments


def guarded(arguments: dict[str, Any], is_option: Callable[[Any], bool]) -> dict[str, Any]:
    """Widget arguments whose callback hears of real options only.

    Just after a change of language the browser may report an old label, which Streamlit takes for a value.
    """

    def changed() -> None:
        if is_option(st.session_state[arguments["key"]]):
            arguments["on_change"]()

    return {**arguments, "on_change": changed} if "on_change" in arguments else arguments


def bound(name: str, value: object, key: str, shared: bool = False) -> dict[str, Any]:
    """Widget arguments that show a value and keep a change. Emptying the widget takes the choice back."""
    choices = chosen(shared)

    def changed() -> None:
        choices[name] = st.session_state[key]
        if choices[name] is None:
            del choices[name]

    st.session_state[key] = value
    return {"key": key, "on_change": changed}


def mirrored(name: str, kind: Kind[T], value: T, default: T) -> T:
    """For a value that the page works out or keeps itself. It comes back unchanged, unless a link sets it."""
    chosen()[name] = value
    return in_force(name, kind, default)


def leave_out(what: Text) -> None:
    """A sentence for the Share menu, about something on the page that a link does not carry."""
    place().left_out.append(what)


def refuse_link(why: Text) -> None:
    """For a view that no link can bring back."""
    place().refusal = why


def end_page() -> NoReturn:
    """In place of `st.stop()`, after which the shell could not write the address."""
    raise PageEnded


def settle_language() -> None:
    """At the start of a visit: the link's language, or else the browser's."""
    if words.KEY not in st.session_state:
        linked = st.query_params.get(words.KEY)
        st.session_state[words.KEY] = linked if linked in LANGUAGES else words.browser_language()


def begin(page: str) -> Place:
    """For the shell, before the page. A link is opened at the start of a visit, or on the way to a page."""
    here = place()
    if page != here.page:
        context = get_script_run_ctx()
        # The browser's Back button and the top bar change the page only, and keep the choices.
        by_history = here.page is not None and context and context.is_history_navigation
        names = [] if by_history else [name for name in st.query_params if name not in NOT_OURS]
        here.page, here.link = page, opened({name: st.query_params.get_all(name) for name in names})
        here.link.take(words.KEY, OneOf(LANGUAGES), "")  # only to report a wrong one
        if here.link.unread:  # what a link does not say is at its default
            here.chosen[SHARED].clear()
            here.chosen[page].clear()
    here.shown, here.left_out, here.refusal, here.has_steps = {}, [], None, False
    return here


def parameters(here: Place) -> dict[str, str]:
    """The place after the page has run, apart from the language and the step."""
    # A page that asks for nothing here looks after its whole address.
    its_own = [name for name in st.query_params if name in NOT_OURS or not here.shown]
    ours = {name: text for name, text in here.shown.items() if text is not None}
    return {name: st.query_params[name] for name in its_own if name not in ("v", "step", words.KEY)} | ours
