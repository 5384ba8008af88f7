"""The visitor's language, and text in it."""

import re
from collections.abc import Mapping
from io import IOBase

import streamlit as st

from core.glossary import with_terms
from core.text import LANGUAGES, Words, say

KEY = "lang"  # in the session and in the address

# Characters that Markdown reads anywhere, and those that start a list or a rule at the start of the text.
_MARKUP = re.compile(r"[\\`*_\[\]<>&~$|#]|:(?=\S)|^[-+=]|(?<=\d)[.)](?=\s|$)")
# After parsing, Streamlit looks through the text again for :emoji:, links, addresses and arrows such as ->.
# A backslash is gone by then, so an empty coloured span is put inside each of them instead.
_SECOND_LOOK = re.compile(r"(?<=\\:)|(?<=www)(?=\.)|(?<=\w)(?=@)|(?<=[<>~])(?==)|(?<=[<-])(?=-|\\>)", re.I)
_NOTHING = ":gray[]"


def lang() -> str:
    """The language that this visitor chose, or else the browser's, or else English."""
    language: str = st.session_state.get(KEY) or browser_language()
    return language


def browser_language() -> str:
    wish = (st.context.locale or "").split("-")[0]
    return wish if wish in LANGUAGES else "en"


def switch_to(code: str) -> None:
    """Change the language, in a callback, and keep the value of every widget that has a `key`.

    The browser remembers a choice by its label, which is about to change; assigning the value again sends
    it the new label. Buttons, uploads, editors and components refuse assignment, and need none. A choice of
    `False` cannot be told from a button, and `st.tabs` has labels only: offer named options instead.
    """
    for key, value in st.session_state.to_dict().items():
        first = next(iter(value), None) if isinstance(value, list) else value
        if not (first is None or value is False or isinstance(first, Mapping | IOBase)):
            st.session_state[key] = value
    st.session_state[KEY] = code


def plain(words: Words) -> str:
    """For places that show text as it is: selectbox options, placeholders, data frames, `st.text`."""
    return say(words, lang())


def md(words: Words) -> str:
    """For places that read Markdown: labels, help, alerts, captions, radio and segmented options."""
    one_line = " ".join(plain(words).split())
    return _SECOND_LOOK.sub(_NOTHING, _MARKUP.sub(r"\\\g<0>", one_line))


def meaning(label: Words) -> str | None:
    """For `help=` of a control whose label is in view: what the terms in the label mean, if it has any."""
    terms = dict.fromkeys(term for _piece, term in with_terms(label, lang()) if term)
    return "\n\n".join(md(term.explained(lang())) for term in terms) or None
