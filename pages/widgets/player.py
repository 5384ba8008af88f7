"""The player on a page. Stepping happens in the browser; the server only sends batches of frames."""

from dataclasses import dataclass, field, replace
from functools import cache
from uuid import uuid4

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from core.data.links import Number
from core.lessons.frames import Lesson
from core.render.player import PLAYER_SCRIPTS, programme, script, styles
from core.render.player_batches import batch_at
from pages.widgets import address, crowd
from pages.widgets.words import lang


@dataclass(frozen=True)
class _Showing:
    """One visitor's showing of a lesson. The browser keeps its step for as long as the id stays."""

    lesson: Lesson
    start: int
    opens_at: int
    steps: object
    edition: int = 0  # counts the lessons that have had these steps
    id: str = field(default_factory=lambda: uuid4().hex)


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
        showing = _Showing(lesson, start, _within(lesson, start if linked is None else linked), steps)
    elif showing.lesson is not lesson:
        showing = replace(showing, lesson=lesson, edition=showing.edition + 1)
    st.session_state[f"{key}-showing"] = showing
    _mount(showing, key, in_address)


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


@st.fragment
def _mount(showing: _Showing, key: str, in_address: bool) -> None:
    lesson = showing.lesson
    wanted = st.session_state.get(key, {}).get("wanted")
    match wanted:
        case {"id": showing.id, "step": int(step), "backwards": bool(backwards), "at": int(asked_at)}:
            step = _within(lesson, step)
            # An old request means that the page has run for some other reason, and is waiting to be drawn.
            hurried = asked_at == st.session_state.get(f"{key}-answered") or bool(wanted.get("hurried"))
        case _:
            step, backwards, asked_at, hurried = showing.opens_at, False, 0, True
    st.session_state[f"{key}-answered"] = asked_at
    sparing = crowd.is_present()  # most viewers never reach most frames
    data = {
        **programme(lesson, lang()),
        "batches": (batch_at(lesson, lang(), step, backwards, hurried or sparing),),
        "sparing": sparing,
        "answers": asked_at,  # unchanged data would not reach the script, even if it has dropped that batch
        "id": showing.id,
        "edition": showing.edition,
        "key": key,
        "start": showing.opens_at,
        "usual": _within(lesson, showing.start) if in_address else None,  # needs no place in the address
    }
    _component()(key=key, data=data, on_wanted_change=lambda: None)


@cache
def _component() -> ComponentRenderer:
    return st.components.v2.component(
        "treetrace_player", css=styles("player.css"), js=script(*PLAYER_SCRIPTS, "player_component.js")
    )
