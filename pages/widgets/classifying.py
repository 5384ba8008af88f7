"""New rows for this visitor's tree: one typed into a form, or a file of them. They stay in the session."""

from collections.abc import Callable
from typing import TypeVar, cast

import streamlit as st

from core.data import Column, Dataset, File, Source, new_rows
from core.data.export import CSV_TYPE, csv_bytes
from core.data.links import Row
from core.lessons.classify import FileLesson, RowLesson, asked_first, example_row, route_of
from core.text import InputError, _
from core.trees.predict import with_predictions

from . import address, method, table
from .evaluating import current_picture
from .layout import headline, push_right, toolbar
from .player import player
from .saving import save_button
from .words import md, plain

T = TypeVar("T")

IN_VIEW = 7  # fields; the rest are in a menu
MOST_FIELDS = 60
MOST_OPTIONS = 200  # any other category can still be typed


def classify_row(data: Dataset) -> RowLesson:
    picture, decimals = current_picture(data), method.current_notation().decimals
    typed = kept_row("typed_row", data, lambda: example_row(data))
    few = len(data.attributes) <= IN_VIEW
    fields = list(range(len(data.attributes))) if few else asked_first(picture.tree)[:MOST_FIELDS]
    with st.container(key="toolbar-row", horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        for attribute in sorted(fields[:IN_VIEW]):
            value_field(data.attributes[attribute], attribute, typed)
        if fields[IN_VIEW:]:
            more = st.popover(
                md(_("{n} more", n=len(fields) - IN_VIEW)), key="more_fields", on_change="rerun"
            )
            with more.container(horizontal=True, width=700):
                for attribute in sorted(fields[IN_VIEW:]) if more.open else ():
                    value_field(data.attributes[attribute], attribute, typed)

    def make() -> RowLesson:
        return RowLesson(route_of(picture, new_rows(data, typed), 0, decimals))

    lesson = _kept("row_lesson", (picture, decimals, *typed.values()), make)
    player(lesson, key="row", start=len(lesson) - 1)
    return lesson


def classify_file(data: Dataset) -> FileLesson | None:
    picture, decimals = current_picture(data), method.current_notation().decimals
    given = _kept("new_rows", data, list[Source])
    address.leave_out(_("The file of new rows is not in the link."))
    if not given:
        headline(
            _("Bring a file of new rows, and the tree predicts {target} for each.", target=data.target.name)
        )
        _uploader(given)
        with toolbar("file"):
            cells = table.current().cells
            st.button(md(_("Try the table’s own rows")), on_click=given.append, args=(cells,), type="primary")
            row = example_row(data)
            label = md(_("Download a file to fill in"))
            save_button(label, lambda: csv_bytes([row, row.values()]), "new.csv", CSV_TYPE)
        return None

    def make() -> FileLesson:
        rows = new_rows(data, given[0])
        if not len(rows):
            raise InputError(_("The file has column names but no rows. Add a row for each prediction."))
        return FileLesson(picture, rows, decimals)

    with toolbar("file"):
        st.button(md(_("Choose another file")), on_click=given.clear)
        st.text(given[0].name if isinstance(given[0], File) else plain(_("These are the training rows.")))
        push_right()
        save = st.container(width="content")
    lesson = _kept("file_lesson", (picture, decimals, given[0]), make)
    with save:
        save_button(
            md(_("Download the predictions")),
            lambda: csv_bytes(with_predictions(picture.tree, lesson.rows)),
            "predictions.csv",
            CSV_TYPE,
            type="primary",
        )
    player(lesson, key="file", in_address=False)
    return lesson


def kept_row(name: str, data: Dataset, example: Callable[[], dict[str, str]]) -> dict[str, str]:
    """The row that the visitor types for this table, which is also in the address."""
    usual, typed = _kept(name, data, lambda: (tuple(example().values()), example()))
    typed.update(
        zip(typed, address.mirrored("row", Row(len(typed)), tuple(typed.values()), usual), strict=True)
    )
    return typed


def _uploader(given: list[Source]) -> None:
    def uploaded() -> None:
        if file := st.session_state["new_rows_file"]:
            given.append(File(file.name, file.getvalue()))

    label = _("It needs a column for each attribute. Write ? for a missing value. Other columns are kept.")
    st.file_uploader(md(label), key="new_rows_file", on_change=uploaded, width=760)


def value_field(column: Column, attribute: int, typed: dict[str, str]) -> None:
    key, label = f"field_{attribute}_{column.numeric}", md(column.name)

    def changed() -> None:
        typed[column.name] = st.session_state[key] or "?"

    value = st.session_state[key] = typed[column.name]
    if column.categories is None:
        st.text_input(label, key=key, on_change=changed, width=155)
    else:
        options = dict.fromkeys([*column.categories[:MOST_OPTIONS], "?", value])
        st.selectbox(label, options, key=key, on_change=changed, accept_new_options=True, width=155)


def _kept(name: str, about: object, make: Callable[[], T]) -> T:
    """The session's one value of this name, made again when what it is about has changed."""
    if name not in st.session_state or st.session_state[name][0] != about:
        st.session_state[name] = about, make()
    return cast(T, st.session_state[name][1])
