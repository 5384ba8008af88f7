"""The Share button. Its script also writes the address, and keeps a small own table in the browser tab."""

import os
from functools import cache
from time import monotonic
from typing import Any
from urllib.parse import urlsplit

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.scriptrunner import get_script_run_ctx

from core.cli.network import CLASSROOM
from core.data import links
from core.render.qr import LONGEST_FOR_A_ROOM, qr_image
from core.text import _

from . import address, words
from . import table as tables
from .assets import asset
from .fragments import fragment
from .words import lang, plain

KEY = "share"


def share_button(here: address.Place) -> None:
    """After the page, when all its choices are known."""
    _button(here, address.parameters(here))


def kept_by_tab(bar: DeltaGenerator) -> str | None:
    """The table that the browser tab has kept, if any. None until the browser has answered."""
    if not isinstance(kept := st.session_state.get(KEY, {}).get("kept"), str):
        with bar:
            _mount({"wantsTable": True})
        return None
    return kept


@fragment
def _button(here: address.Place, parameters: dict[str, str]) -> None:
    own = tables.own_named(parameters.get("table"))
    version = {"v": links.VERSION} if any(here.shown.values()) else {}
    language = {words.KEY: lang()} if lang() != words.browser_language() else {}
    data: dict[str, Any] = {
        "label": plain(_("Share link")),
        "query": links.query(version | parameters | language),
        "run": monotonic(),  # so that the script runs every time, since Streamlit too writes the address
        "hasSteps": here.has_steps,
        "table": own and own.packed,
    }
    match st.session_state.get(KEY, {}).get("asked"):
        case {"page": str(url), "step": str(step)}:
            step_part = {"step": step} if step and here.has_steps else {}
            data["menu"] = _menu(url, parameters | {words.KEY: lang()} | step_part, own, here)
    _mount(data)


def _menu(url: str, parameters: dict[str, str], own: tables.Table | None, here: address.Place) -> object:
    notes, classroom = list(here.left_out), os.environ.get(CLASSROOM, "").split()
    if links.is_local(url) and classroom:
        url = urlsplit(url)._replace(netloc=urlsplit(classroom[0]).netloc).geturl()
        notes.append(_("The link works on this network, for as long as TreeTrace runs on this computer."))
        if classroom[1:]:
            others = ", ".join(classroom[1:])
            notes.append(
                _(
                    "If the class cannot reach it, open TreeTrace at {others} and share from there.",
                    others=others,
                )
            )
    elif links.is_local(url):
        notes.append(
            _("This link works on this computer only. For a class, start TreeTrace with --classroom.")
        )
    if own:  # last, so that a link that is cut short anywhere after the settings is noticed
        parameters = {name: text for name, text in parameters.items() if name != "table"}
        parameters["data"] = own.packed or ""
    link: str | None = f"{url}?{links.query({'v': links.VERSION} | parameters)}"
    warning = own and _(
        "The link holds your whole table, {title}. Anyone who has the link can read it.", title=own.title
    )
    if own and (not own.packed or len(link or "") > links.LONGEST):
        link, notes = None, []
        warning = _(
            "{title} is too large for a link. Choose Download table on the Data page and pass the file on, "
            "or use fewer rows.",
            title=own.title,
        )
    elif len(link or "") > links.LONGEST:
        link, notes, warning = None, [], _("What has been typed on this page is too long for a link.")
    if here.refusal:
        link, notes, warning = None, [], here.refusal
    image = qr_image(link) if link else None
    if link and not image:
        notes.append(_("The link is too long for a QR code. Copy it instead."))
    elif link and len(link) > LONGEST_FOR_A_ROOM:
        notes.append(_("This QR code is dense, so scan it from close by."))
    labels = {
        "title": _("Share this place"),
        "about": _("The link opens this page with the same table, settings, language and step."),
        "field": _("The link to this place"),
        "picture": _("QR code of the link"),
        "copy": _("Copy the link"),
        "copied": _("Copied"),
        "byHand": _("Press Ctrl+C to copy"),
        "close": _("Close"),
    }
    return {
        "lang": lang(),
        "link": link,
        "image": image,
        "warning": plain(warning or ""),
        "notes": [plain(note) for note in notes],
        "words": {name: plain(text) for name, text in labels.items()},
    }


def _mount(data: dict[str, Any]) -> None:
    context = get_script_run_ctx()
    _component()(
        key=KEY,
        data={**data, "session": hash(context and context.session_id) % 10**9},
        width="content",
        on_asked_change=lambda: None,
        on_kept_change=lambda: None,
    )


@cache
def _component() -> ComponentRenderer:
    return st.components.v2.component("treetrace_share", css=asset("share.css"), js=asset("share.js"))
