import streamlit as st

from core.text import _
from pages.widgets.layout import headline, panel, push_right, toolbar
from pages.widgets.words import md, meaning, plain

NAMES = {"a": _("Replay"), "b": _("Data"), "c": _("Impurity")}
label = md(_("Data"))

with toolbar():
    choices = [
        st.selectbox(
            label, NAMES, 0, lambda k: plain(NAMES[k]), key="box", label_visibility="collapsed", width=200
        ),
        st.segmented_control(
            label,
            NAMES,
            default="a",
            format_func=lambda k: md(NAMES[k]),
            key="seg",
            label_visibility="collapsed",
        ),
        st.number_input(label, 0, 9, key="number", label_visibility="collapsed", width=120),
    ]
    push_right()
    st.button("Again", key="again")
with panel(_("Data")):
    choices.append(st.radio(label, NAMES, format_func=lambda k: md(NAMES[k]), key="radio"))
    choices.append(
        st.multiselect(label, NAMES, ["c"], lambda k: plain(NAMES[k]), key="many", max_selections=2)
    )
st.file_uploader(label, key="file")
st.selectbox("Open", ["Dark", "Close", "No results"], key="own", help=meaning(_("Impurity")))
headline(str(choices))
