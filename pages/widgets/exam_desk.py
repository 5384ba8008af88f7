"""The exam that a visitor is working on, and its way in and out. It lives in that visitor's session only."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from core.exercises.exams import Exam, Plan, Question, build, new_seed, replaced
from core.render.exam_files import FILES, PDF_TYPE, exam_file, exam_in, file_name, pdf_refusal
from core.text import InputError, _

from .layout import problem
from .saving import save_button
from .turns import giving_way
from .words import lang, md

FIRST_QUESTIONS = (Question("entropy", 2.0), Question("gain-ratio", 5.0), Question("root", 5.0))
FIRST_VARIANTS = 4


def plan() -> Plan:
    if "exam_plan" not in st.session_state:
        st.session_state["exam_plan"] = Plan(FIRST_QUESTIONS, FIRST_VARIANTS, new_seed(), lang())
    current: Plan = st.session_state["exam_plan"]
    return current


def revise(**changes: Any) -> None:
    st.session_state["exam_plan"] = replace(plan(), **changes)


def look_at(place: int) -> None:
    """The preview turns to the question that is being worked on."""
    st.session_state["exam-shown-question"] = place


def current_exam() -> Exam:
    exam: Exam | None = st.session_state.get("exam_made")
    if exam is None or exam.plan is not plan():
        with st.spinner(md(_("Writing the variants…")), show_time=True), giving_way():
            exam = st.session_state["exam_made"] = build(plan(), exam)
    return exam


def issued_exam() -> Exam | None:
    """The last one opened or downloaded. No class can have sat any other."""
    return _issued().get("exam")


def _issued() -> dict[str, Exam]:
    """A download is made outside any run, where the session is out of reach but this is not."""
    issued: dict[str, Exam] = st.session_state.setdefault("exam_issued", {})
    return issued


def replace_question(exam: Exam, place: int, variant: int | None) -> None:
    _attempt(lambda: st.session_state.update(exam_made=replaced(exam, place, variant)))


def last_fault() -> None:
    """What went wrong in the callback before this run."""
    if error := st.session_state.pop("exam_fault", None):
        problem(error)


def pack_uploader() -> None:
    def opened() -> None:
        if file := st.session_state["exam-pack"]:
            exam = exam_in(file.getvalue())
            st.session_state.update(exam_plan=exam.plan, exam_made=exam)
            _issued()["exam"] = exam

    st.file_uploader(
        md(_("The exam’s pack (JSON)")),
        ["json", "zip"],
        key="exam-pack",
        on_change=_attempt,
        args=(opened,),
        label_visibility="collapsed",
    )


def downloads(exam: Exam) -> None:
    menu = st.popover(md(_("Download")), type="primary", key="exam-downloads", on_change="rerun")
    if not menu.open:
        return
    refusal = pdf_refusal(exam)
    with menu.container(width=400, gap="xsmall"):
        download_button(exam, "bundle", primary=True, disabled=bool(refusal))
        st.caption(md(_("Keep the pack: this page forgets the exam when it is closed or reloaded.")))
        for group in dict.fromkeys(file.group for file in FILES.values() if file.group):
            st.markdown(f"**{md(group)}**")
            with st.container(horizontal=True, gap="xsmall"):
                for name, file in FILES.items():
                    if file.group == group:
                        download_button(exam, name, disabled=bool(refusal) and file.media_type == PDF_TYPE)
        st.caption(md(_("No real Moodle or Canvas has imported these files yet. Try one before the day.")))
        if refusal:
            st.warning(md(refusal))


def download_button(exam: Exam, name: str, *, primary: bool = False, disabled: bool = False) -> None:
    issued, paper = _issued(), st.session_state.get("exam-paper", "a4")

    def content() -> bytes:
        issued["exam"] = exam
        return exam_file(exam, name, paper)

    save_button(
        md(FILES[name].label),
        content,
        file_name(exam, name),
        FILES[name].media_type,
        key=f"exam-download-{name}",
        type="primary" if primary else "secondary",
        disabled=disabled,
    )


def _attempt(action: Callable[[], None]) -> None:
    try:
        action()
    except InputError as error:
        st.session_state["exam_fault"] = InputError(error.text)
