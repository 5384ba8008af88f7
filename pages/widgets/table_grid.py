"""The grid in which a table is seen and edited. Every cell is text, and goes through the reader again."""

from dataclasses import dataclass, field, replace
from functools import cache
from secrets import token_hex
from typing import Any

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from core.data import Cells, Options
from core.data.editing import Sheet, pasted, with_column, without_column, without_row, written
from core.text import InputError, Text, _

from .assets import asset
from .table import Table
from .table_draft import in_hand, propose
from .table_grid_html import grid_html, rows_on_show
from .words import plain

KEY = "grid"


@dataclass
class _Sitting:
    """A visitor's work on one table. Cells that come from elsewhere begin another."""

    cells: Cells
    name: str = field(default_factory=token_hex)
    done: int = 0  # the number of the browser's latest action
    first: int = 0  # the first row on show
    before: Sheet | None = None  # the latest change, for Undo
    after: Options | None = None  # as that change left them

    def undone(self, table: Table) -> Sheet | None:
        """None once the columns have been given other roles, since Undo would take those back too."""
        return self.before if table.options == self.after else None


def grid(table: Table, cells: Cells) -> None:
    sitting: _Sitting | None = st.session_state.get("grid_sitting")
    if sitting is None or sitting.cells is not cells:
        sitting = st.session_state["grid_sitting"] = _Sitting(cells)
    size = rows_on_show(cells)
    first = min(sitting.first, max(len(cells) - 1, 0)) // size * size
    html = grid_html(table, cells, first, can_undo=sitting.undone(table) is not None)
    data = {"html": html, "sitting": sitting.name, "done": sitting.done}
    _component()(key=KEY, data=data, on_actions_change=lambda: None)


def take_edits() -> Text | None:
    """Carry out what was done in the grid. The result is why some of it was refused.

    This is no callback, since the next key may cut a run short, and a callback would not be called again.
    """
    sitting, refusal = st.session_state.get("grid_sitting"), None
    for action in st.session_state.get(KEY, {}).get("actions") or ():
        if sitting and action["sitting"] == sitting.name and action["number"] > sitting.done:
            try:
                _carry_out(action, sitting)
            except InputError as error:
                refusal = error.text
            sitting.done = action["number"]
    return refusal


def _carry_out(action: dict[str, Any], sitting: _Sitting) -> None:
    table = in_hand()
    if action["kind"] == "turn":
        sitting.first = action["row"]
    elif table.cells is sitting.cells:
        sheet, undo = Sheet(sitting.cells, _pinned(table)), action["kind"] == "undo"
        changed = (sitting.undone(table) or sheet) if undo else _changed(sheet, action)
        propose(replace(table, cells=changed.cells, options=changed.options))
        sitting.cells, sitting.before = changed.cells, None if undo else sheet
        sitting.after = changed.options


def _pinned(table: Table) -> Options:
    """An edit does not move the target to another column."""
    return (
        replace(table.options, target=table.reading.dataset.target.name) if table.reading else table.options
    )


def _changed(sheet: Sheet, action: dict[str, Any]) -> Sheet:
    match action["kind"]:
        case "type":
            return written(sheet, action["row"], action["column"], [[action["text"]]])
        case "paste":
            return written(sheet, action["row"], action["column"], pasted(action["text"]))
        case "remove-row":
            return without_row(sheet, action["row"])
        case "remove-column":
            return without_column(sheet, action["column"])
    return with_column(sheet, plain(_("New column")))


@cache
def _component() -> ComponentRenderer:
    return st.components.v2.component(
        "treetrace_grid", css=asset("table_grid.css"), js=asset("table_grid.js")
    )
