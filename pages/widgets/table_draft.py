"""A change to the table is a draft until it has been read. A draft that fails leaves the table in place."""

from dataclasses import dataclass, replace

import streamlit as st

from core.data import Options, read, read_cells
from core.data.catalogue import TABLES
from core.text import InputError, Text, _

from .table import CHANGED, Table, adopt, current
from .turns import giving_way
from .words import md


@dataclass(frozen=True)
class Draft:
    table: Table
    refusal: Text | None = None  # None until it has been tried


def propose(table: Table) -> None:
    """For callbacks. The reading happens in `settle`, where the page can show that it is busy."""
    if table.key in TABLES:
        table = replace(table, key=CHANGED, title=_("{title} (changed)", title=table.title))
    st.session_state["table_draft"] = Draft(replace(table, reading=None))


def in_hand() -> Table:
    """The table that the Data page shows: the draft, if there is one."""
    draft: Draft | None = st.session_state.get("table_draft")
    return draft.table if draft else current()


def change_options(options: Options) -> None:
    propose(replace(in_hand(), options=options))


def discard() -> None:
    st.session_state.pop("table_draft", None)


def settle() -> Text | None:
    """Read a new draft, and adopt it if it is good. The result is why the draft in hand is not."""
    draft: Draft | None = st.session_state.get("table_draft")
    if draft is None or draft.refusal:
        return draft.refusal if draft else None
    table = draft.table
    try:
        with st.spinner(md(_("Reading the table…")), show_time=True), giving_way():
            cells = table.cells if table.cells is not None else read_cells(table.file or b"", table.options)
            table = replace(table, cells=cells)
            adopt(replace(table, reading=read(cells, table.options)))
    except InputError as error:
        st.session_state["table_draft"] = Draft(table, error.text)
        return error.text
    return None
