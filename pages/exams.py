"""Exams: write variants and their keys, and mark a class."""

import streamlit as st

from core.exercises.exams import cautions
from core.render.exam_words import marks_words
from core.text import InputError, _, ngettext
from pages.widgets import address
from pages.widgets import exam_desk as desk
from pages.widgets.choices import segments
from pages.widgets.exam_marking import marking
from pages.widgets.exam_plan import questions_editor, settings_editor
from pages.widgets.exam_preview import preview
from pages.widgets.layout import headline, panel, problem, push_right, toolbar
from pages.widgets.words import md

address.leave_out(_("The exam is not in the link. To pass it on, download its pack."))
bar = toolbar()
with bar:
    view = segments(_("Write or mark"), {"write": _("Write an exam"), "mark": _("Mark a class")}, "task")
    push_right()

if view == "mark":
    marking()
else:
    with bar, st.popover(md(_("Open a pack"))):
        desk.pack_uploader()
    top = st.container()
    left, right = st.columns([9, 11], gap="xsmall")
    with left:
        with panel(_("Questions")):
            questions_editor()
        with panel(_("The whole exam")):
            settings_editor()
    try:
        exam = desk.current_exam()
    except InputError as error:
        with top:
            headline(_("This exam cannot be made yet."))
        with right:
            problem(error)
    else:
        with bar:
            desk.downloads(exam)
        with top:
            headline(
                ngettext(
                    "{n} variant worth {marks}. The exam code is {code}.",
                    "{n} variants, each worth {marks}. The exam code is {code}.",
                    len(exam.variants),
                    marks=marks_words(exam.variants[0].marks),
                    code=exam.code,
                )
            )
            desk.last_fault()
        with right:
            with st.container():  # always there, so that the preview keeps its place and its open menu
                if notes := list(cautions(exam)):
                    st.info("  \n".join(map(md, notes)))
            with panel(_("Preview")):
                preview(exam)
