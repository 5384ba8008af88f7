"""The exercise that a visitor is working on, and the controls that choose it. The address holds its link."""

import secrets
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from core.data import Dataset, built_in
from core.data.catalogue import TABLES
from core.exercises import KINDS, WISH_NAMES, Conventions, Exercise, Wishes, answer_key, make
from core.exercises.attempt import Attempt
from core.exercises.drawing import suits
from core.exercises.earlier_slips import without_steps
from core.exercises.generator import DECIMALS
from core.exercises.links import exercise_at, link_to
from core.exercises.themes import is_made_up
from core.text import InputError, Text, Words, _

from . import method, progress, table
from .address import guarded
from .words import lang, md, meaning, plain

ADDRESS = "exercise"  # the parameter that holds the link
MADE_UP, LINKED = "(made up)", "(linked)"
RECENT = 6  # exercises whose answers do not come again


@dataclass(frozen=True)
class Request:
    kind: str = "gain"
    source: str = MADE_UP  # or LINKED, or the key of a table
    wishes: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Desk:
    """What is in front of the student. With no `exercise`, there is a `fault`."""

    request: Request
    exercise: Exercise | None = None
    attempt: Attempt | None = None
    fault: Text | None = None
    link: str | None = None
    seed: int | None = None  # None for an exercise that came by a link
    recent: tuple[Any, ...] = ()  # the answer keys that it was made to differ from
    looks: tuple[str, Conventions] | None = None  # the visitor's language and conventions when it was made
    number: int = 0  # counts up, to give each exercise its own fields


def current_desk(guided: bool) -> Desk:
    """The linked exercise if the address has changed, in the visitor's language and conventions."""
    desk: Desk | None = st.session_state.get("desk")
    link = st.query_params.get(ADDRESS)
    if link and link != (desk and desk.link):
        desk = _opened(link, desk or Desk(Request()))
    elif desk is None:
        desk = _made(Desk(Request()), secrets.randbits(128))
    if desk.looks != (lang(), current_conventions()):
        desk = _restyled(desk)
    if desk.exercise:
        shown = desk.exercise if guided else without_steps(desk.exercise)
        desk = replace(desk, attempt=desk.attempt.at(shown) if desk.attempt else Attempt(shown))
    st.session_state["desk"] = desk
    _show_in_address(desk.link)
    return desk


def desk_in_hand() -> Desk:
    desk: Desk = st.session_state["desk"]
    return desk


def keep(attempt: Attempt) -> None:
    desk = desk_in_hand()
    if attempt.first_time is not None and desk.attempt and desk.attempt.first_time is None:
        progress.record(attempt.exercise, attempt.first_time)
    st.session_state["desk"] = replace(desk, attempt=attempt)


def new_exercise(**changes: Any) -> None:
    """A callback. `changes` are fields of the Request."""
    desk = desk_in_hand()
    request = replace(desk.request, **changes)
    if request.source not in _sources(linked=False):
        request = replace(request, source=MADE_UP)
    same = desk.exercise and request == desk.request
    recent = (*desk.recent, answer_key(desk.exercise))[-RECENT:] if same and desk.exercise else ()
    st.session_state["desk"] = made = _made(
        Desk(request, recent=recent, number=desk.number), secrets.randbits(128)
    )
    _show_in_address(made.link)


def aim_at(kind: str) -> None:
    """A callback. The table stays if it suits that skill."""
    request = st.session_state.setdefault("desk", Desk(Request())).request
    data = _table(request.source)
    new_exercise(kind=kind, source=request.source if data and suits(KINDS[kind], data) else MADE_UP)


def current_conventions() -> Conventions:
    chosen = {name: value for name, value in method.choices().items() if name in vars(Conventions())}
    conventions = Conventions(**chosen)
    return replace(conventions, decimals=min(max(conventions.decimals, DECIMALS[0]), DECIMALS[-1]))


def convention_controls(regression: bool) -> None:
    """The visitor's own, as on every page."""
    method.notation_controls()
    method.measure_control(regression)


def alpha_control() -> None:
    alphas = {True: "½ ln((1 − e) / e)", False: "ln((1 − e) / e)"}
    method.choice("half_alpha", _("AdaBoost’s α"), current_conventions().half_alpha, alphas)


def request_pickers(request: Request) -> None:
    kinds = {name: kind.title for name, kind in KINDS.items()}
    _picker("kind", _("Kind of exercise"), kinds, request.kind, 250)
    _picker("source", _("Table"), _sources(request.source == LINKED), request.source, 190)


def wish_boxes(request: Request) -> None:
    st.markdown(f"**{md(_('Ask the generator for'))}**")
    granted = KINDS[request.kind].wishes
    for wish, title in WISH_NAMES.items():
        st.session_state[f"wish-{wish}"] = wish in request.wishes & granted
        st.checkbox(
            md(title),
            key=f"wish-{wish}",
            help=meaning(title),
            disabled=wish not in granted,
            on_change=new_exercise,
            kwargs={"wishes": request.wishes ^ {wish}},
        )


def table_title(exercise: Exercise, source: str) -> Words:
    data, whole = exercise.task.data, _table(source)
    if data is None or whole is None:
        return data.name if data else ""
    name = _sources(linked=False)[source]
    part = _("{name}: {n} of its {total} rows", name=name, n=len(data), total=len(whole))
    return part if len(data) < len(whole) else name


def _made(desk: Desk, seed: int) -> Desk:
    request, looks = desk.request, (lang(), current_conventions())
    desk = replace(desk, seed=seed, looks=looks, number=desk.number + 1)
    wishes = Wishes(**dict.fromkeys(request.wishes & KINDS[request.kind].wishes, True))
    try:
        data = _table(request.source)
        exercise = make(
            request.kind,
            seed,
            data=data,
            lang=looks[0],
            conventions=looks[1],
            wishes=wishes,
            unlike=desk.recent,
        )
    except InputError as fault:
        return replace(desk, exercise=None, attempt=None, link=None, fault=fault.text)
    return replace(desk, exercise=exercise, link=link_to(exercise), fault=None)


def _opened(link: str, desk: Desk) -> Desk:
    looks = lang(), current_conventions()
    try:
        exercise = exercise_at(link)
    except InputError as fault:
        return Desk(desk.request, fault=fault.text, looks=looks, number=desk.number + 1)
    name = exercise.task.data.name if exercise.task.data else ""
    source = name if name in TABLES else MADE_UP if is_made_up(name) else LINKED
    request = Request(exercise.kind, source, exercise.task.wishes.asked)
    return Desk(request, exercise, link=link, looks=looks, number=desk.number + 1)


def _restyled(desk: Desk) -> Desk:
    """New conventions pose the same task again. In a new language, a made-up table is made up again."""
    language, conventions = lang(), current_conventions()
    if desk.exercise and desk.looks and desk.looks[1] != conventions:
        exercise = KINDS[desk.exercise.kind].pose(desk.exercise.task, conventions)
        # The seed would now draw another table, so this one stays in its language.
        desk = replace(desk, exercise=exercise, link=link_to(exercise), seed=None)
    elif desk.seed is not None and desk.request.source == MADE_UP:
        desk = _made(desk, desk.seed)
    return replace(desk, looks=(language, conventions))


def _sources(linked: bool) -> dict[str, Words]:
    own = table.current()
    sources: dict[str, Words] = {MADE_UP: _("A made-up table")}
    sources |= {LINKED: _("The link’s table")} if linked else {}
    sources |= {} if own.key in TABLES else {own.key: own.title}
    return sources | {name: entry.title for name, entry in TABLES.items()}


def _table(source: str) -> Dataset | None:
    if source in TABLES:
        return built_in(source).dataset
    return table.current_table() if source == table.current().key else None


def _picker(name: str, label: Text, options: dict[str, Any], value: str, width: int) -> None:
    key, labels = f"practice-{name}", {option: plain(words) for option, words in options.items()}
    st.session_state[key] = value if value in labels else None
    bound = {"key": key, "on_change": lambda: new_exercise(**{name: st.session_state[key]})}
    st.selectbox(
        md(label),
        labels,
        format_func=labels.__getitem__,
        **guarded(bound, labels.__contains__),
        placeholder=plain(label),
        label_visibility="collapsed",
        filter_mode=None,
        width=width,
    )


def _show_in_address(link: str | None) -> None:
    if link is None:
        st.query_params.pop(ADDRESS, None)
    elif st.query_params.get(ADDRESS) != link:
        st.query_params[ADDRESS] = link
