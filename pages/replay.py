"""Replay: a tree grows, step by step, with all its arithmetic."""

import streamlit as st

from core.data import Dataset
from core.data.links import OneOf
from core.lessons.phrases import method_name
from core.text import _
from pages.widgets import address, method
from pages.widgets.by_hand import by_hand
from pages.widgets.downloads import downloads_menu
from pages.widgets.jump import Jump, current_jump
from pages.widgets.layout import push_right, toolbar
from pages.widgets.player import player
from pages.widgets.replaying import current_replay, options_menu, regions_switch, visited_replay
from pages.widgets.shell import FOLDER
from pages.widgets.table import current_table, table_picker
from pages.widgets.words import md, plain

MODES = {"ask": _("Ask the class first"), "build": _("Build it myself")}


def own_table(data: Dataset) -> None:
    bar = toolbar()
    with bar:
        table_picker()
        method.method_picker(data)
        options_menu(data)
        regions_switch(data)
        push_right()
        modes: OneOf[str | None] = OneOf(MODES)
        mode: str | None = st.segmented_control(
            md(_("Who chooses the splits")),
            list(MODES),
            format_func=lambda name: md(MODES[name]),
            label_visibility="collapsed",
            **address.control("mode", modes, None),
        )
    if mode == "build":
        address.leave_out(_("The splits that you have made are not in the link."))
        by_hand(data)
        return
    replay = current_replay(data, ask=mode == "ask")
    with bar:
        downloads_menu(replay)
    player(replay, key="replay", steps=(replay.trace, len(replay)))


def exercise_table(jump: Jump) -> None:
    address.refuse_link(_("This replay belongs to an exercise. Go back to the exercise, and share that."))
    replay, step = visited_replay(jump)
    with toolbar():
        if st.button(md(_("Back to the exercise")), type="primary"):
            st.switch_page(FOLDER / "practice.py")
        st.text(
            plain(_("The exercise’s table, grown by {method}", method=method_name(replay.trace.settings)))
        )
        push_right()
        downloads_menu(replay)
    player(replay, key="visit", start=step, in_address=False)


if jump := current_jump():
    exercise_table(jump)
elif "visit" in st.query_params:  # reloaded, so the exercise is gone
    st.switch_page(FOLDER / "practice.py")
else:
    own_table(current_table())
