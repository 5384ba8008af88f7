"""The player on a page. Stepping happens in the browser; the server only sends batches of frames."""

from dataclasses import replace
from functools import cache

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from core.data.links import Number
from core.lessons.frames import Lesson
from core.render.player import PLAYER_SCRIPTS, programme, script, styles
from core.render.player_batches import batch_at

from . import address, crowd
from .layout import APOLOGY
from .showings import Showing
from .words import lang, plain


def player(
    lesson: Lesson, *, key: str, start: int = 0, steps: object = None, in_address: bool = True
) -> None:
    """Fills the rest of the window. Another lesson object, or another `start`, goes back to `start`.

    Lessons with equal `steps` tell one story in other words, so the viewer keeps the place between them.
    Of several players on one page, only one should keep its step in the address.
    """
    showing = st.session_state.get(f"{key}-showing")
    steps = lesson if steps is None else steps
    linked = _linked_step(lesson) if in_address else None
    if showing is None or showing.steps != steps or showing.start != start or linked is not None:
        showing = Showing(lesson, lang(), start, _within(lesson, start if linked is None else linked), steps)
    elif showing.lesson is not lesson or showing.lang != lang():
        showing = replace(showing, lesson=lesson, lang=lang())
    st.session_state[f"{key}-showing"] = showing
    data = {
        **programme(lesson, lang()),
        "batches": (batch_at(lesson, lang(), showing.opens_at, hurried=True),),
        "sparing": crowd.is_present(),
        "id": showing.id,
        "address": showing.address,
        "apology": plain(APOLOGY),
        "key": key,
        "start": showing.opens_at,
        "usual": _within(lesson, start) if in_address else None,  # needs no place in the address
    }
    _component()(key=key, data=data)


def _linked_step(lesson: Lesson) -> int | None:
    """It counts only if the rest of the link was sound, since another tree has other steps."""
    here = address.place()
    here.has_steps = True
    if here.link.complaints:
        here.link.unread.pop("step", None)
    step: int = here.link.take("step", Number(1, len(lesson)), 0)
    return step - 1 if step else None


def _within(lesson: Lesson, step: int) -> int:
    return max(0, min(step, len(lesson) - 1))


@cache
def _component() -> ComponentRenderer:
    return st.components.v2.component(
        "treetrace_player", css=styles("player.css"), js=script(*PLAYER_SCRIPTS, "player_component.js")
    )
