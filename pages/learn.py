"""Guided path: eight short lessons, each with something live and one question; and the glossary."""

from functools import partial

import streamlit as st

from core.glossary import terms_with
from core.lessons.course.model import Check, Topic
from core.lessons.course.path import TOPICS, topic
from core.lessons.frames import Lesson, Note
from core.lessons.impurity import Mixture
from core.lessons.pruning import overfitting
from core.methods.overfitting import Experiment
from core.render.figures import curves_figure
from core.render.overfitting_figures import overfitting_figure
from core.render.terms import glossary_html
from core.text import Words, _
from pages.widgets import address, mixture
from pages.widgets.blocks import show
from pages.widgets.choices import segments
from pages.widgets.downloads import lesson_downloads
from pages.widgets.layout import headline, panel, push_right, toolbar
from pages.widgets.player import player
from pages.widgets.plots import plot
from pages.widgets.shell import ASSETS, FOLDER
from pages.widgets.table import use_table
from pages.widgets.words import lang, md, plain

GLOSSARY = "glossary"


def lesson(name: str, current: Topic) -> None:
    with st.container(key="lesson"):
        with st.container(gap="xsmall"):
            headline(current.headline)
            show(*map(Note, current.sentences), key="sentences")
        with st.container(key="lesson-live", gap="xsmall"):
            live(current)
        with st.container(gap="xsmall"):
            with panel(_("Check yourself")):
                question(name, current.check)
            ways_on(name, current)


def live(current: Topic) -> None:
    match shown := current.shown:
        case Mixture():
            with st.container(key="mixture_headline"):
                headline(shown.headline())
            left, right = st.columns([6, 5], gap="xsmall")
            with left, panel(_("Impurity against p. Drag the slider to move p."), fill=True):
                description = _("Every measure is 0 at p = 0 and p = 1, and greatest at p = 0.5.")
                plot(curves_figure(shown, lang(), narrow=True), description, key="curves", height=480)
                mixture.slider(shown)
            with right, panel(_("Working"), key="mixture", fill=True):
                mixture.arithmetic(shown, plot="curves", headline="mixture_headline")
        case Experiment():
            headline(summary := overfitting.headline(shown))
            with panel(_("Error as the tree grows. Point at a curve to read it.")):
                plot(overfitting_figure(shown, None, lang()), summary, key="overfitting", height=480)
        case _:
            player(shown, key="learn")


def question(name: str, check: Check) -> None:
    picked = st.radio(
        md(check.question),
        range(len(check.choices)),
        index=None,
        format_func=lambda at: md(check.choices[at].words),
        key=f"check-{name}",
        horizontal=True,
        persist_state="session",
    )
    with st.container(key="reply"):
        if picked is not None and (choice := check.choices[picked]).right:
            st.success(md(_("Right. {reply}", reply=choice.reply)))
        elif picked is not None:
            st.info(md(_("Not quite. {reply}", reply=choice.reply)))


def ways_on(name: str, current: Topic) -> None:
    onward, later = current.onward, list(TOPICS)[list(TOPICS).index(name) + 1 :]
    with toolbar("onward"):
        if later:
            go_on = partial(address.chosen().update, lesson=later[0])
            st.button(md(_("Next lesson")), "onward", type="primary", on_click=go_on)
        elif st.button(md(_("Go on to practice")), type="primary"):
            st.switch_page(FOLDER / "practice.py")
        if st.button(md(onward.words)):
            if onward.table:
                use_table(onward.table)
            if onward.part:
                address.place().chosen[onward.page]["part"] = onward.part
            st.switch_page(FOLDER / f"{onward.page}.py")
        if isinstance(current.shown, Lesson):
            lesson_downloads(current.shown, "lesson", name)


def glossary() -> None:
    with toolbar("glossary"):
        headline(_("On any page, point at or tap a term with a dotted line to see its meaning."))
        push_right()
        label = _("Find a term or a symbol")
        sought = st.text_input(md(label), placeholder=plain(label), label_visibility="collapsed", width=240)
    if terms := terms_with(sought, lang()):
        st.html(glossary_html(terms, lang()))
    else:
        st.markdown(md(_("No term has that in it. Try fewer letters.")))


def is_solved(name: str) -> bool:
    picked = st.session_state.get(f"check-{name}")
    return picked is not None and topic(name).check.choices[picked].right


st.html(ASSETS / "learn.css")
titles: dict[str, Words] = {
    name: _("{mark} {title}", mark="✓" if is_solved(name) else str(number), title=title)
    for number, (name, (title, _make)) in enumerate(TOPICS.items(), 1)
}
with toolbar():
    place = segments(_("Lesson"), {**titles, GLOSSARY: _("Glossary")}, "lesson")
if place == GLOSSARY:
    glossary()
else:
    lesson(place, topic(place))
