"""The controls that change what the reader assumed."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import streamlit as st

from core.data import Cells, Options, Reading
from core.data.cells import Layout
from core.data.delimited import ENCODINGS
from core.data.editing import use_of, with_target, with_use
from core.data.limits import MOST_LINES_ABOVE
from core.data.roles import Role
from core.data.workbook import is_workbook
from core.text import Words, _, listing

from .address import guarded
from .table import Table
from .table_draft import change_options, propose
from .words import md, plain

MOST_LISTED = 16


def target_picker(table: Table, cells: Cells) -> None:
    target = table.reading.dataset.target.name if table.reading else table.options.target
    names: dict[str | None, Words] = {name: _("Target: {name}", name=name) for name in cells.header}
    choices = names if target else {None: _("Choose the target"), **names}
    key = f"target-{hash(cells.header)}"  # the browser may yet report a name that the grid has changed
    _choice(key, _("Target"), target, choices, lambda name: _retarget(table, name), bare=True)


def columns_menu(table: Table, cells: Cells) -> None:
    menu = st.popover(md(_("Columns")), key="columns-menu", on_change="rerun")
    if not menu.open:
        return
    with menu.container(width=660):
        names = list(cells.header)
        if len(names) > MOST_LISTED:
            names = st.multiselect(md(_("Columns to change")), names, names[:3], max_selections=MOST_LISTED)
        with st.container(horizontal=True, gap="xsmall"):
            for name in names:
                with st.container(width=153):
                    _use_picker(table, name)
        with st.container(horizontal=True, gap="xsmall"):
            _spelling_controls(table.options)


def file_menu(table: Table) -> None:
    if table.file is None:
        return
    menu = st.popover(md(_("File")), key="file-menu", on_change="rerun")
    if not menu.open:
        return
    layout = table.cells.layout if table.cells is not None else table.layout
    with menu.container(width=300):
        if layout.sheets:
            _layout_choice(table, layout, "sheet", _("Sheet"), {name: name for name in layout.sheets})
        if not is_workbook(table.file.content):
            _layout_choice(table, layout, "encoding", _("Encoding"), ENCODINGS)
        if table.cells is None or not table.cells.declared:
            _header_and_separator(table, layout, is_workbook(table.file.content))
        st.caption(md(_("A change here reads the file afresh, without your edits.")))


def label_button(table: Table, reading: Reading) -> None:
    """One click brings the row labels back, and one more sets them aside again."""
    options = table.options
    labels = [name for name, role in reading.roles.items() if role is Role.LABEL]
    if labels:
        label = _("Keep {names}", names=listing(labels)) if len(labels) < 3 else _("Keep the row labels")
        keep = (*options.keep, *labels)
    elif options.keep and (table.file or table.entry):
        label, keep = _("Set {names} aside", names=listing(options.keep, 2)), ()
    else:
        return
    st.button(md(label), key="labels", on_click=change_options, args=(replace(options, keep=keep),))


def _retarget(table: Table, name: str) -> None:
    change_options(with_target(table.options, name))


def _use_picker(table: Table, name: str) -> None:
    options, reading = table.options, table.reading
    if name == (reading.dataset.target.name if reading else options.target):
        task = ("regression" if reading.dataset.regression else "class") if reading else options.task
        tasks = {"class": _("Target: a class"), "regression": _("Target: a number")}
        unused = with_target(options, name)
        _choice("task", name, task, tasks, lambda task: change_options(replace(unused, task=task)))
        return
    uses = {
        "categories": _("Categories"),
        "numbers": _("Numbers"),
        "weights": _("Row counts"),
        "aside": _("Set aside"),
    }
    pinned = replace(options, target=reading.dataset.target.name) if reading else options
    use = use_of(reading, name) if reading else None
    _choice(f"use-{name}", name, use, uses, lambda use: change_options(with_use(pinned, name, use)))


def _spelling_controls(options: Options) -> None:
    marks = {"": _("Work it out"), ".": _("Point: 1,234.5"), ",": _("Comma: 1.234,5")}
    cases = {"": _("Work it out"), "same": _("Yes and yes are the same"), "apart": _("Yes and yes differ")}
    merge = {"": None, "same": True, "apart": False}
    case = next(key for key, value in merge.items() if value is options.merge_case)
    _choice(
        "decimal",
        _("Decimal mark"),
        options.decimal or "",
        marks,
        lambda mark: change_options(replace(options, decimal=mark or None)),
    )
    _choice(
        "case", _("Letter case"), case, cases, lambda c: change_options(replace(options, merge_case=merge[c]))
    )


def _header_and_separator(table: Table, layout: Layout, workbook: bool) -> None:
    lines = {line: _("Line {line}", line=line) for line in range(1, 2 * MOST_LINES_ABOVE)}
    _layout_choice(
        table, layout, "header", _("Column names are in"), {0: _("No line: all are data"), **lines}
    )
    if not workbook:
        marks = {
            ",": _("Comma"),
            ";": _("Semicolon"),
            "\t": _("Tab"),
            " ": _("Spaces"),
            "|": _("Vertical bar"),
        }
        _layout_choice(table, layout, "separator", _("Separator"), marks)


def _layout_choice(
    table: Table, layout: Layout, field: str, label: Words, choices: Mapping[Any, Words]
) -> None:
    def changed(value: Any) -> None:
        old = table.options  # what was said about columns goes, since their names may change
        header = None if field == "sheet" else old.header
        options = Options(sheet=old.sheet, header=header, encoding=old.encoding, separator=old.separator)
        propose(replace(table, cells=None, layout=layout, options=replace(options, **{field: value})))

    value = getattr(table.options, field)
    value = getattr(layout, field) if value is None else value
    choices = choices if value is None or value in choices else {value: str(value), **choices}
    _choice(field, label, value, choices, changed)


def _choice(
    name: str,
    label: Words,
    value: Any,
    choices: Mapping[Any, Words],
    changed: Callable[[Any], None],
    bare: bool = False,
) -> None:
    """A list that always shows what is in force."""
    key, labels = f"reading-{name}", {option: plain(words) for option, words in choices.items()}
    st.session_state[key] = value
    bound = {"key": key, "on_change": lambda: changed(st.session_state[key])}
    st.selectbox(
        md(label),
        labels,
        format_func=labels.__getitem__,
        **guarded(bound, lambda new: new != value and (new is None or new in labels)),
        label_visibility="collapsed" if bare else "visible",
        placeholder=plain(_("Choose the target") if bare else _("Work it out")),
    )
