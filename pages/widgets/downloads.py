"""The menus of files that a replay can be saved as. Each is made only when it is asked for."""

from collections.abc import Mapping
from functools import partial
from typing import TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.lessons.frames import Lesson
from core.lessons.replay import Replay
from core.render.formats import Format
from core.render.lesson_files import LESSON_FORMATS
from core.render.trace_files import GROUPS
from core.text import _

from .saving import save_button
from .words import lang, md

L = TypeVar("L", bound=Lesson)


def downloads_menu(replay: Replay) -> None:
    if menu := _menu():
        for title, formats in GROUPS.items():
            menu.markdown(f"**{md(title)}**")
            _buttons(menu, replay, formats, replay.trace.data.name or "table")


def lesson_downloads(
    lesson: L, table: str, topic: str, formats: Mapping[str, Format[L]] = LESSON_FORMATS
) -> None:
    if menu := _menu():
        _buttons(menu.container(width=420), lesson, formats, f"{table or 'table'}-{topic}")


def _menu() -> DeltaGenerator | None:
    menu = st.popover(md(_("Download")), key="downloads", on_change="rerun")
    return menu if menu.open else None


def _buttons(place: DeltaGenerator, lesson: L, formats: Mapping[str, Format[L]], stem: str) -> None:
    row = place.container(horizontal=True, gap="xsmall")
    refusals = {name: kind.refusal(lesson) for name, kind in formats.items()}
    for name, kind in formats.items():
        make, refused = partial(kind.write, lesson, lang()), refusals[name] is not None
        with row:
            save_button(md(kind.label), make, f"{stem}-{kind.ending}", kind.media_type, disabled=refused)
    for reason in dict.fromkeys(md(words) for words in refusals.values() if words):
        place.caption(reason)
