"""The ways into the Data page (upload, paste, type) and the way out (download)."""

import re
from dataclasses import replace
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx

from core.data import File, Options, Reading
from core.data.editing import blank, table_rows
from core.data.export import CSV_TYPE, XLSX_TYPE, csv_bytes, xlsx_bytes
from core.data.limits import MEGABYTE, MOST_BYTES, MOST_COLUMNS, MOST_ROWS
from core.text import Text, _

from .saving import save_button
from .table import BROUGHT, Table
from .table_draft import propose
from .words import md, plain

BLANK_ROWS = 14
PASTED = "pasted"  # stands for a file's name


def upload_menu() -> None:
    def uploaded() -> None:
        if file := st.session_state[key]:
            _bring(Table(BROUGHT, Path(file.name).stem, Options(), file=File(file.name, file.getvalue())))
            _release(file.file_id)

    key = f"upload-{_round()}"
    with _menu("upload", _("Upload")):
        st.file_uploader(md(_("A CSV, TSV, text, Excel, ODS or ARFF file")), key=key, on_change=uploaded)
        limits = _(
            "Up to {size} MB, {rows} rows and {columns} columns. It stays in memory, and only you see it.",
            size=MOST_BYTES // MEGABYTE,
            rows=f"{MOST_ROWS:,}",
            columns=MOST_COLUMNS,
        )
        st.caption(md(limits))


def paste_menu() -> None:
    with _menu("paste", _("Paste")):
        paste_form("paste")


def paste_form(name: str, text: str = "") -> None:
    def pasted() -> None:
        file = File(PASTED, st.session_state[key].encode("utf-8", "replace"))
        _bring(Table(BROUGHT, _("Pasted table"), Options(encoding="utf-8"), file=file))

    key, label = (
        f"{name}-text-{_round()}",
        _("A table copied from a spreadsheet, a document, a PDF or a chat"),
    )
    with st.form(name, border=False):
        st.text_area(md(label), text, key=key, height=260)
        st.form_submit_button(md(_("Use this table")), type="primary", on_click=pasted)


def type_menu() -> None:
    def named() -> None:
        cells = replace(blank(re.split(r"[,，\t]", st.session_state[key]), BLANK_ROWS), name="typed")
        options = Options(target=cells.header[-1], keep=cells.header[:-1])
        _bring(Table(BROUGHT, _("Typed table"), options, cells))

    key = "typed-names"
    with _menu("type", _("Type")), st.form("type", border=False):
        label = _("Column names, with commas between them and the target last")
        st.text_input(md(label), key=key, placeholder=plain(_("Weather, Homework, Go out")))
        st.form_submit_button(md(_("Start an empty table")), type="primary", on_click=named)


def download_menu(reading: Reading) -> None:
    name = reading.cells.name or "table"
    with st.popover(md(_("Download table"))):
        save_button("CSV", lambda: csv_bytes(table_rows(reading)), f"{name}.csv", CSV_TYPE)
        save_button("Excel", lambda: xlsx_bytes(table_rows(reading)), f"{name}.xlsx", XLSX_TYPE)


def _menu(name: str, label: Text) -> DeltaGenerator:
    with st.container(key=f"way-{name}-{_round()}", width="content"):
        return st.popover(md(label), key=f"{name}-menu-{_round()}").container(width=480)


def _release(file_id: str) -> None:
    """Streamlit would otherwise keep every upload of a visitor until the session ends."""
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        context.uploaded_file_mgr.remove_file(context.session_id, file_id)


def _round() -> int:
    """Part of the menus' keys, so that they close and empty once a table has come in."""
    return int(st.session_state.get("tables_brought", 0))


def _bring(table: Table) -> None:
    st.session_state["tables_brought"] = _round() + 1
    propose(table)
