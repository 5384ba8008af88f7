"""The player's peer: the same panels, drawn by the same code, with a Streamlit button and a rerun.

The lesson is cached, and there is no top bar and no toolbar, so a real page would take longer.
"""

import streamlit as st

from core import induce
from core.lessons.frames import Frame
from core.lessons.replay import replay_of
from pages.widgets import words
from pages.widgets.blocks import show


@st.cache_resource
def frames(table: str) -> list[Frame]:
    return list(replay_of(induce(table)))


st.set_page_config(layout="wide")
st.session_state[words.KEY] = "en"
if st.button("Next", key="next"):
    st.session_state["step"] = st.session_state.get("step", 0) + 1
lesson = frames(st.query_params["table"])
frame = lesson[st.session_state.get("step", 0) % len(lesson)]
st.subheader(words.md(frame.headline))
left, right = st.columns(2)
with left:
    show(*frame.left, key="left")
with right:
    show(*frame.right, key="right")
