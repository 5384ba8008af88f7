"""Marking a class: the pack, the answers, and then the marks and the mistakes."""

from functools import partial

import streamlit as st

from core.data import File
from core.data.export import CSV_TYPE, XLSX_TYPE, csv_bytes, xlsx_bytes
from core.exercises.exams import Exam, Grades, grade
from core.maths.numbers import count
from core.render.exam_figures import MOST_BARS, mistakes_figure
from core.render.exam_words import totals_blocks
from core.text import InputError, _, ngettext

from . import exam_desk as desk
from .blocks import show
from .layout import headline, panel, problem
from .plots import plot
from .saving import save_button
from .words import lang, md

BAR_HEIGHT, TABLE_HEIGHT = 30, 300


def marking() -> None:
    top = st.container()
    left, right = st.columns(2, gap="xsmall")
    exam, grades = desk.issued_exam(), None
    title = (
        _("1. The pack: “{title}”, exam code {code}", title=exam.title, code=exam.code)
        if exam
        else _("1. The pack")
    )
    with left, panel(title, "exam-pack", fill=True):
        desk.pack_uploader()
        desk.last_fault()
        if exam is None:
            st.caption(md(_("Choose the ZIP that you downloaded with the exam, or its pack.json.")))
    with right, panel(_("2. The answers"), fill=True):
        try:
            grades = _graded(exam)
        except InputError as error:
            problem(error)
    with top:
        if exam is None:
            headline(_("Open the pack of the exam that the class sat."))
        elif grades is None:
            headline(_("Fill in the template, a row for each student, and upload it."))
        else:
            headline(
                ngettext(
                    "{n} student marked, with {mean} out of {marks}.",
                    "{n} students marked. The mean is {mean} out of {marks}.",
                    len(grades.marked),
                    mean=count(grades.mean, 1),
                    marks=count(exam.variants[0].marks),
                )
            )
    if grades:
        _results(grades)


def _graded(exam: Exam | None) -> Grades | None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        file = st.file_uploader(
            md(_("The class’s answers (Excel or CSV)")),
            key="exam-answers",
            disabled=exam is None,
            label_visibility="collapsed",
        )
        if exam:
            desk.download_button(exam, "template")
    if not (exam and file):
        return None
    source, grades = st.session_state.get("exam_grades", (None, None))
    if source != file.file_id or grades.exam is not exam:
        with st.spinner(md(_("Marking…"))):
            grades = grade(exam, File(file.name, file.getvalue()))
        st.session_state["exam_grades"] = file.file_id, grades
    result: Grades = grades
    return result


def _results(grades: Grades) -> None:
    if grades.notes:
        st.warning("  \n".join(map(md, grades.notes)))
    left, right = st.columns(2, gap="xsmall")
    with left, panel(_("The class’s marks"), fill=True):
        with st.container(horizontal=True, gap="xsmall"):
            for label, name, rows in (
                (_("Totals"), "totals", grades.totals),
                (_("Every answer"), "marks", grades.rows),
            ):
                for ending, write, kind in (("xlsx", xlsx_bytes, XLSX_TYPE), ("csv", csv_bytes, CSV_TYPE)):
                    save_button(
                        f"{md(label)} ({ending})",
                        partial(lambda write, rows: write(rows()), write, rows),
                        f"exam-{grades.exam.code}-{name}.{ending}",
                        kind,
                    )
        with st.container(height=TABLE_HEIGHT, border=False):
            show(*totals_blocks(grades), key="exam-totals")
    with right, panel(_("The class’s mistakes"), fill=True):
        if bars := min(len(grades.mistakes()), MOST_BARS):
            description = _("How many students made each of the commonest mistakes")
            plot(
                mistakes_figure(grades, lang()).to_dict(),
                description,
                key="exam-mistakes",
                height=BAR_HEIGHT * bars + 50,
            )
        else:
            st.caption(md(_("No answer was wrong.")))
