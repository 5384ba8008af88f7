"""The table that a visitor is working on. It is the same on every page.

Built-in tables are shared by all visitors. A visitor's own tables are in that visitor's session only, and
there are at most two: the one they brought, and their changed copy of a built-in one.
"""

from dataclasses import dataclass, field

import streamlit as st

from core.data import Cells, Dataset, File, Options, Reading, built_in
from core.data.catalogue import DEFAULT, TABLES, Entry
from core.data.cells import Layout
from core.data.link_table import Parcel, fingerprint, packed
from core.data.links import OneOf
from core.lazy import cached_property
from core.text import Words, _

from . import address
from .words import md, plain

BROUGHT, CHANGED = "(brought)", "(changed)"
OWN = "own"  # how the address names a visitor's own table


@dataclass(frozen=True, eq=False)
class Table:
    """With no `reading`, it is a draft that the Data page is still working on."""

    key: str  # a built-in name, BROUGHT or CHANGED
    title: Words
    options: Options
    cells: Cells | None = None
    reading: Reading | None = None
    file: File | None = None
    entry: Entry | None = None  # the built-in table that it is, or began as
    layout: Layout = field(default_factory=Layout)  # of the last good reading, while `cells` is None

    @cached_property
    def packed(self) -> str | None:
        """For a link, or for the browser tab to keep. None if it is too large."""
        assert self.cells is not None
        return packed(Parcel(self.cells, self.options, self.entry.name if self.entry else None))


def current() -> Table:
    key = address.place().in_force("table", keys(), DEFAULT, shared=True, listed=False)
    if key not in TABLES:
        return own_tables()[key]
    entry, reading = TABLES[key], built_in(key)
    return Table(key, entry.title, entry.options, reading.cells, reading, entry=entry)


def current_table() -> Dataset:
    """The same object on every rerun until the table changes, so results can be cached by its identity."""
    reading = current().reading
    assert reading is not None  # a draft never becomes current
    return reading.dataset


def use_table(name: str) -> None:
    address.chosen(shared=True)["table"] = name
    st.session_state.pop("table_draft", None)


def adopt(table: Table) -> None:
    """Make one of the visitor's own tables the current one."""
    old = own_tables().get(table.key)
    if not old or old.title != table.title or address.chosen(shared=True).get("table") != table.key:
        # A new picker, since the browser may yet report the old one's value, which would count as a choice.
        st.session_state["pickers"] = st.session_state.get("pickers", 0) + 1
    own_tables()[table.key] = table
    use_table(table.key)


def table_picker() -> None:
    def picked() -> None:
        if st.session_state[key] != shown:
            use_table(st.session_state[key])

    key = f"table_picker{st.session_state.get('pickers', '')}"
    shown = st.session_state[key] = address.in_force("table", keys(), DEFAULT, shared=True)
    titles = {name: plain(table.title) for name, table in own_tables().items()}
    titles |= {name: plain(entry.title) for name, entry in TABLES.items()}
    st.selectbox(
        md(_("Table")),
        titles,
        format_func=titles.__getitem__,
        label_visibility="collapsed",
        width=210,
        **address.guarded({"key": key, "on_change": picked}, titles.__contains__),
    )


def keys() -> OneOf[str]:
    return OneOf((), {name: name for name in TABLES} | spellings())


def spellings() -> dict[str, str]:
    """What the address calls each own table. The table itself is never there."""
    return {key: f"{OWN}-{fingerprint(table.packed or key)}" for key, table in own_tables().items()}


def own_named(spelling: str | None) -> Table | None:
    return next((own_tables()[key] for key, text in spellings().items() if text == spelling), None)


def own_tables() -> dict[str, Table]:
    tables: dict[str, Table] = st.session_state.setdefault("own_tables", {})
    return tables
