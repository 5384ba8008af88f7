"""Practice: exercises that name the student's mistake, and the same diagnosis for their own homework."""

from collections.abc import Callable
from urllib.parse import urlencode

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.data.links import Number, OneOf
from core.exercises import KINDS, Exercise
from core.exercises.attempt import Attempt
from core.exercises.earlier_slips import without_steps
from core.exercises.homework import homework, node_names, topics_for
from core.text import InputError, Text, Words, _
from pages.widgets import address, method, practising, progress
from pages.widgets.answering import answer_panels
from pages.widgets.blocks import show
from pages.widgets.choices import segments
from pages.widgets.fragments import for_whole_page, fragment
from pages.widgets.layout import headline, problem, push_right, toolbar
from pages.widgets.shell import ASSETS
from pages.widgets.table import current, current_table, table_picker
from pages.widgets.words import md, plain

MODES = {"exercise": _("Exercises"), "homework": _("Check my homework")}
STYLES: dict[str, Words] = {"guided": _("Guided steps"), "final": _("Final answer only")}


def pick(label: Text, options: dict[str, Words], name: str, width: int, first: str | None = None) -> str:
    """A choice that is kept while it is among the options."""
    labels = {option: plain(words) for option, words in options.items()}
    chosen: str = st.selectbox(
        md(label),
        labels,
        format_func=labels.__getitem__,
        filter_mode=None,
        label_visibility="collapsed",
        width=width,
        **address.control(name, OneOf(labels), first or next(iter(labels))),
    )
    return chosen


def steps_opener(name: str, whole: Exercise, shown: Exercise) -> Callable[[], None] | None:
    choices = address.chosen()
    opener = for_whole_page(lambda: choices.update({name: "guided"}))
    return opener if len(shown.parts) < len(whole.parts) else None


def exercises(bar: DeltaGenerator) -> None:
    guided = address.in_force("style", OneOf(STYLES), "guided") == "guided"
    desk = practising.current_desk(guided)
    with bar:
        practising.request_pickers(desk.request)
        pick(_("Steps"), STYLES, "style", 170)
        with st.popover(md(_("Options")), key="practice-options", on_change="rerun") as menu:
            if menu.open:
                practising.wish_boxes(desk.request)
                practising.convention_controls(KINDS[desk.request.kind].regression)
                if desk.request.kind == "adaboost":
                    practising.alpha_control()
        push_right()
        st.button(md(_("New exercise")), on_click=practising.new_exercise)
    sheet()


@fragment
def sheet() -> None:
    """All that checking an answer can change."""
    desk = practising.desk_in_hand()
    progress.progress_store()
    progress.warn_if_damaged()
    if desk.exercise is None or desk.attempt is None:
        problem(InputError(desk.fault or _("Press New exercise.")))
        return
    with toolbar("heading"):
        headline(desk.exercise.prompt)
        progress_menu()
        link_menu(desk)
    steps = len(desk.attempt.exercise.parts)
    title, key = practising.table_title(desk.exercise, desk.request.source), f"answer-{desk.number}-{steps}"
    open_steps = steps_opener("style", desk.exercise, desk.attempt.exercise)
    with answer_panels(desk.attempt, title, key, practising.keep, open_steps):
        if desk.attempt.solved:
            what_next(desk.attempt)


def progress_menu() -> None:
    now = progress.current_progress()
    today = _("Today: {right} of {tried} right first time", right=now.right, tried=now.tried)
    with st.popover(
        md(today if now.tried else _("My progress")), key="practice-progress", on_change="rerun"
    ) as menu:
        if menu.open:
            weakest_button("from-menu")
            show(now.table(), key="skills")
            with toolbar("progress"):
                st.caption(md(_("Kept in this browser only.")))
                st.button(md(_("Start my progress afresh")), type="tertiary", on_click=progress.forget)


def weakest_button(key: str) -> None:
    kind = progress.current_progress().weakest()

    def aim() -> None:
        practising.aim_at(kind)
        st.session_state["practice-progress"] = False

    label = _("Practise what needs it most: {skill}", skill=KINDS[kind].title)
    st.button(md(label), key=key, on_click=for_whole_page(aim))


def link_menu(desk: practising.Desk) -> None:
    menu = st.popover(md(_("Copy link")), disabled=desk.link is None, key="practice-link", on_change="rerun")
    if not menu.open:
        return
    with menu, st.container(key="exercise-link"):
        st.caption(md(_("The link holds this exercise and its table, but no answers.")))
        st.code(f"{st.context.url}?{urlencode({practising.ADDRESS: desk.link})}", None, width=420)


def what_next(attempt: Attempt) -> None:
    streak = progress.current_progress().streak(attempt.exercise.kind)
    solved = _("Solved, first time.") if attempt.first_time else _("Solved.")
    if attempt.first_time and streak > 1:
        solved = _("Solved, first time. Your last {n} in a row were right.", n=streak)
    with toolbar("next"):
        st.markdown(f"**{md(solved)}**", width="content")
        st.button(
            md(_("Another like this")), type="primary", on_click=for_whole_page(practising.new_exercise)
        )
        weakest_button("when-solved")


def own_homework(bar: DeltaGenerator) -> None:
    st.query_params.pop(practising.ADDRESS, None)
    data = current_table()
    with bar:
        table_picker()
        if st.button(md(_("Bring my own table")), key="bring"):
            st.switch_page(ASSETS.parent / "data.py")
        push_right()
        with st.popover(md(_("Options")), key="homework-options"):
            st.markdown(f"**{md(_('Algorithm and criterion'))}**")
            method.method_picker(data)
            practising.convention_controls(data.regression)
    topics, nodes = topics_for(data), node_names(method.unpruned_trace(data).grown)
    attribute, threshold = 0, None
    with toolbar("question"):
        topic = topics[pick(_("Quantity"), {name: t.title for name, t in topics.items()}, "quantity", 250)]
        if topic.quantity != "impurity":
            names: dict[str, Words] = {column.name: column.name for column in data.attributes}
            attribute = data.index(pick(_("Attribute"), names, "attribute", 200))
        node = int(pick(_("Node"), {str(node): name for node, name in nodes.items()}, "node", 330))
        if topic.quantity != "impurity" and data.attributes[attribute].numeric:
            threshold = st.number_input(
                md(_("Threshold")),
                value=None,
                format="%g",
                placeholder=plain(_("Best threshold")),
                label_visibility="collapsed",
                width=220,
                **address.control(f"threshold-{attribute + 1}", Number(-1e15), None),
            )
        guided = pick(_("Steps"), STYLES, "steps", 170, "final") == "guided"
    question = method.unpruned_trace(data), node, topic, attribute, method.current_notation(), threshold
    number, asked, exercise, attempt = st.session_state.get("homework", (0, None, None, None))
    if asked != question:
        number, exercise, attempt = number + 1, homework(*question), None
    shown = exercise if guided else without_steps(exercise)
    attempt = attempt.at(shown) if attempt else Attempt(shown)

    def keep(moved_on: Attempt) -> None:
        st.session_state["homework"] = number, question, exercise, moved_on

    keep(attempt)
    headline(exercise.prompt)
    key, open_steps = f"homework-{number}-{len(shown.parts)}", steps_opener("steps", exercise, shown)
    with st.container(key="homework"), answer_panels(attempt, current().title, key, keep, open_steps):
        if attempt.solved and topic.kind:
            practice_button(topic.kind)


def practice_button(kind: str) -> None:
    def practise() -> None:
        address.chosen()["mode"] = "exercise"
        practising.aim_at(kind)

    with toolbar("next"):
        st.button(md(_("Practise this on other tables")), type="primary", on_click=practise)


st.html(ASSETS / "practice.css")
top = toolbar()
with top:
    mode = segments(_("What to do"), MODES, "mode")
if mode == "homework":
    own_homework(top)
else:
    exercises(top)
