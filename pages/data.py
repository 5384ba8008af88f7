"""Data: choose a table or bring your own, see how it was read, and edit it while its tree follows."""

import streamlit as st

from core.data.editing import has_full_row
from core.lessons.table_summary import card_view, kinds_summary, table_summary, tree_summary
from core.text import _
from pages.widgets import address, table_options, table_ways
from pages.widgets.assets import ASSETS
from pages.widgets.blocks import show
from pages.widgets.layout import headline, panel, push_right, toolbar
from pages.widgets.method import current_trace
from pages.widgets.table import current, table_picker
from pages.widgets.table_draft import discard, in_hand, settle
from pages.widgets.table_grid import grid, take_edits
from pages.widgets.words import md

READABLE = 30  # leaves

st.html(ASSETS / "data.css")
bar, top = toolbar(), st.container()
with top:
    refused_edit = take_edits()
    refusal = settle() or refused_edit
table = in_hand()
cells, reading = table.cells, table.reading

with bar:
    table_picker()
    table_ways.upload_menu()
    table_ways.paste_menu()
    table_ways.type_menu()
    push_right()
    if reading:
        table_ways.download_menu(reading)
        onward = st.container(width="content")  # filled once the tree is grown
        if st.button(md(_("Replay this tree")), type="primary"):
            st.switch_page(ASSETS.parent / "replay.py")
    else:
        st.button(md(_("Back to {title}", title=current().title)), on_click=discard)

being_typed = not (reading or table.file or table.entry) and cells is not None and not has_full_row(cells)
with top:
    if reading:
        headline(table_summary(reading.dataset, table.title))
    elif being_typed:
        headline(_("Type the rows into the grid. The tree appears once a row is complete."))
    else:
        headline(
            _(
                "{title} cannot be used yet, so {other} stays in use.",
                title=table.title,
                other=current().title,
            )
        )

left, right = st.columns([11, 9], gap="xsmall")
if cells is not None:
    with left, panel(_("Type in any cell, or paste a block of cells"), key="rows"):
        grid(table, cells)
elif table.file and table.file.name == table_ways.PASTED:
    with left, panel(_("Correct the text here"), key="rows"):
        table_ways.paste_form("mend", table.file.content.decode("utf-8"))
else:
    right = left

with right:
    with panel(_("How the table is read"), key="reading"):
        with toolbar("reading"):
            if cells is not None:
                table_options.target_picker(table, cells)
                table_options.columns_menu(table, cells)
            table_options.file_menu(table)
            if reading:
                table_options.label_button(table, reading)
        with st.container(key="reading-notes", gap=None):
            if refusal and not being_typed:
                st.error(md(refusal))
            if table.entry:
                st.markdown(f"**{md(table.entry.teaches)}**")
                st.caption(md(_("Source: {origin}", origin=table.entry.origin)))
            if reading:
                notes = (*reading.dataset.notes, kinds_summary(reading.dataset))
                st.markdown("\n".join(f"- {md(note)}" for note in notes))
    if reading:
        tree = current_trace(reading.dataset).tree
        with panel(tree_summary(tree), key="tree", fill=True):
            show(card_view(tree), key="fitted-tree")
        if tree.is_leaf.sum() > READABLE:
            if onward.button(md(_("Get a smaller tree for a report"))):
                address.place().chosen["evaluate"]["part"] = "report"
                st.switch_page(ASSETS.parent / "evaluate.py")
        elif not table.entry and onward.button(md(_("Check my homework"))):
            address.place().chosen["practice"]["mode"] = "homework"
            st.switch_page(ASSETS.parent / "practice.py")
