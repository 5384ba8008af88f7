"""The controls of an exam's plan. The plan is the only record: each control shows it and writes to it."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from core.data import Dataset
from core.data.catalogue import TABLES
from core.exercises import KINDS, WISH_NAMES, Wishes
from core.exercises.exams import Question, new_seed
from core.exercises.exams.model import (
    LEAST_MARKS,
    LONGEST_TITLE,
    MOST_MARKS,
    MOST_QUESTIONS,
    MOST_VARIANTS,
    OWN_TABLE,
)
from core.render.paper.document import PAPERS
from core.text import LANGUAGES, Words, _

from . import table
from .address import guarded
from .exam_desk import look_at, plan, revise
from .method import NOTATIONS
from .shell import FOLDER
from .words import md, meaning, plain

MADE_UP = "(made up)"


def questions_editor() -> None:
    questions = plan().questions
    for place, question in enumerate(questions):
        with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
            _question_row(place, question)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(md(_("Add a question")), on_click=_add_question, disabled=len(questions) >= MOST_QUESTIONS)
        if not table.own_tables():
            st.page_link(FOLDER / "data.py", label=md(_("Bring my own table")), icon=":material/upload:")
        else:
            st.caption(md(_("Your own table is second in each list of tables.")))


def _add_question() -> None:
    questions = plan().questions
    unused = (kind for kind in KINDS if kind not in (question.kind for question in questions))
    revise(questions=(*questions, Question(next(unused, questions[-1].kind))))
    look_at(len(questions))


def settings_editor() -> None:
    with st.container(horizontal=True, gap="xsmall"):
        title = _bound("title", plan().title, lambda text: revise(title=text.strip()))
        st.text_input(md(_("Title")), max_chars=LONGEST_TITLE, placeholder=_("Exam").to(plan().lang), **title)
        count = _bound("variants", plan().variants, lambda n: revise(variants=n or 1))
        st.number_input(md(_("Variants")), 1, MOST_VARIANTS, width=120, **count)
        _select(
            _("Language"), LANGUAGES, _bound("lang", plan().lang, lambda code: revise(lang=code)), width=110
        )
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        with st.popover(md(_("Conventions and paper"))):
            _conventions()
        st.button(md(_("Make all new tables")), on_click=lambda: revise(seed=new_seed()))


def _question_row(place: int, question: Question) -> None:
    """Only the first row shows its labels, which head the columns."""

    def change(**changes: Any) -> None:
        questions = list(plan().questions)
        questions[place] = replace(questions[place], **changes)
        revise(questions=tuple(questions))
        look_at(place)

    def change_kind(kind: str) -> None:
        grantable = question.wishes.asked & KINDS[kind].wishes if kind in KINDS else ()
        change(kind=kind, wishes=Wishes(**dict.fromkeys(grantable, True)))

    def change_table(name: str) -> None:
        if name in _own_tables():
            change(table=OWN_TABLE, data=_own_tables()[name])
        else:
            change(table=None if name == MADE_UP else name, data=None)

    shown: dict[str, Any] = {"label_visibility": "collapsed" if place else "visible"}
    titles = {question.kind: question.kind} | {name: kind.title for name, kind in KINDS.items()}
    kinds = {name: f"{place + 1}. {plain(titles[name])}" for name in dict.fromkeys([*KINDS, question.kind])}
    _select(_("Kind"), kinds, _bound(f"kind-{place}", question.kind, change_kind), **shown)
    tables, chosen = _tables(question)
    _select(_("Table"), tables, _bound(f"table-{place}", chosen, change_table), width=150, **shown)
    marks = _bound(
        f"marks-{place}", question.marks and max(question.marks, LEAST_MARKS), lambda n: change(marks=n)
    )
    st.number_input(
        md(_("Marks")),
        LEAST_MARKS,
        float(MOST_MARKS),
        None,
        0.5,
        "%g",
        placeholder=plain(_("auto")),
        width=78,
        **marks,
        **shown,
    )
    with st.popover(md(_("More")), key=f"exam-more-{place}"):
        st.toggle(
            md(_("Ask for each step")),
            **_bound(f"steps-{place}", question.steps, lambda on: change(steps=on)),
        )
        for wish in sorted(KINDS[question.kind].wishes if question.kind in KINDS else ()):

            def wished(on: bool, wish: str = wish) -> None:
                change(wishes=replace(question.wishes, **{wish: on}))

            st.toggle(
                md(WISH_NAMES[wish]), **_bound(f"{wish}-{place}", wish in question.wishes.asked, wished)
            )
        others = plan().questions[:place] + plan().questions[place + 1 :]
        st.button(
            md(_("Remove question {n}", n=place + 1)),
            on_click=partial(revise, questions=others),
            disabled=not others,
        )


def _tables(question: Question) -> tuple[dict[str, Words], str]:
    """The tables to choose from, and the question's."""
    tables: dict[str, Words] = {MADE_UP: _("Generated")}
    chosen = question.table or MADE_UP
    for key, data in _own_tables().items():
        tables[key] = table.own_tables()[key].title
        chosen = key if question.data is data else chosen
    tables |= {name: entry.title for name, entry in TABLES.items()}
    tables.setdefault(chosen, _("Your earlier table"))
    return tables, chosen


def _own_tables() -> dict[str, Dataset]:
    return {key: own.reading.dataset for key, own in table.own_tables().items() if own.reading}


def _conventions() -> None:
    rules = plan().conventions

    def choice(name: str, label: Words, options: Mapping[Any, Words]) -> None:
        def change(new: Any) -> None:
            revise(conventions=replace(plan().conventions, **{name: new}))

        value = getattr(rules, name)
        options = {**options, value: options.get(value, str(value))}
        _select(label, options, _bound(name, value, change), help=meaning(label))

    choice("names", _("Notation"), NOTATIONS)
    choice("decimals", _("Decimals"), {n: str(n) for n in range(2, 7)})
    choice("log_base", _("Base of the logarithm"), {2: "2", math.e: "e", 10: "10"})
    choice(
        "sample_sd", _("SD and variance divide by"), {False: _("n (population)"), True: _("n − 1 (sample)")}
    )
    if any(question.kind == "adaboost" for question in plan().questions):
        choice("half_alpha", _("AdaBoost’s α"), {True: "½ ln((1 − e) / e)", False: "ln((1 − e) / e)"})
    _select(
        _("Paper"), {name: name.title() for name in PAPERS}, {"key": "exam-paper", "persist_state": "session"}
    )


def _select(label: Words, options: Mapping[Any, Words], bound: dict[str, Any], **looks: Any) -> None:
    labels = {option: plain(words) for option, words in options.items()}
    bound = guarded(bound, labels.__contains__)
    st.selectbox(md(label), labels, format_func=labels.__getitem__, **bound, **looks)


def _bound(name: str, value: Any, change: Callable[[Any], None]) -> dict[str, Any]:
    key = f"exam-{name}"
    st.session_state[key] = value
    return {"key": key, "on_change": lambda: change(st.session_state[key])}
