"""The two panels of an exercise: what is given, and the form for the answers.

The form sends nothing to the browser that the student has not asked for: no key, hint or working.
"""

from collections.abc import Callable, Sequence
from html import escape

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.exercises import Marked, Part
from core.exercises.answers import LONGEST
from core.exercises.attempt import Attempt, diagnosis, verdict_words
from core.lessons.frames import Folded, Panel
from core.maths.expression import Symbol
from core.maths.notation import QUANTITIES
from core.render.equation_text import symbol_text
from core.render.mathml import symbol_html
from core.render.terms import term_of
from core.text import Words, _

from .blocks import show
from .jump import open_replay
from .layout import toolbar
from .words import lang, md, plain

SIGNS = {"right": "✓", "carried": "↳", "wrong": "✗", "unreadable": "?", "blank": ""}
MOST_BUTTONS = 3  # more options than this go in a list


def answer_panels(
    attempt: Attempt,
    title: Words,
    key: str,
    keep: Callable[[Attempt], None],
    open_steps: Callable[[], None] | None,
) -> DeltaGenerator:
    """`key` changes with the exercise. `keep` gets the attempt as it moves on. Returns the form's column.

    `open_steps` is given while the exercise has steps that are not on show.
    """
    exercise = attempt.exercise

    def checked(pressed: bool = False) -> Attempt:
        typed = {part.id: st.session_state.get(f"{key}-{part.id}") or "" for part in exercise.parts}
        return attempt.after_checking(typed, pressed)

    left, right = st.columns([43, 57], gap="xsmall")
    with left:
        show(Panel(title, exercise.given), key="given")
    with right, st.container(key="panel-answers"), st.container(key="answers"), st.form(key, border=False):
        stated = " ".join(map(plain, exercise.stated))
        if any(part.tolerance for part in exercise.parts):
            stated += " " + plain(_("Expressions work too."))
        st.html(f'<p class="tt-stated">{escape(stated)}</p>')
        for result, name in zip(attempt.results, _names(exercise.parts), strict=True):
            _part(attempt, result, name, f"{key}-{result.part.id}", open_steps is not None)
        with toolbar("answers"):
            # Enter presses the button that has stood unchanged the longest, so this one must never change.
            st.form_submit_button(
                md(_("Check")), type="primary", key="check", on_click=lambda: keep(checked(True))
            )
            st.form_submit_button(
                md(_("Hint")),
                key="hint",
                disabled=attempt.stuck_at is None,
                on_click=lambda: keep(checked().after_a_hint()),
            )
            st.form_submit_button(
                md(_("Hide the working") if attempt.revealed else _("Show the working")),
                key="working",
                on_click=lambda: keep(checked().after_looking(not attempt.revealed)),
            )
            if (replay := exercise.replay) and st.form_submit_button(
                md(_("See it in Replay")),
                key="replay",
                on_click=lambda: keep(checked().after_looking(attempt.revealed)),
            ):
                open_replay(replay.data, replay.choices, replay.node, attempt.attribute_to_replay)
    if open_steps and any(result.verdict == "wrong" for result in attempt.results):
        with right, toolbar("steps"):
            st.button(md(_("Find the first line that differs")), on_click=open_steps, type="primary")
    return right


def _names(parts: Sequence[Part]) -> list[str]:
    """What each symbol stands for, where it first comes: the student's book may have other letters."""
    terms = [
        term_of(p.prompt) if isinstance(p.prompt, Symbol) and p.quantity in QUANTITIES else None
        for p in parts
    ]
    return [term.title(lang()) if term and term not in terms[:at] else "" for at, term in enumerate(terms)]


def _part(attempt: Attempt, result: Marked, name: str, key: str, has_steps: bool) -> None:
    part = result.part
    with st.container(key=f"part-{part.id}", horizontal=True, vertical_alignment="center", gap="small"):
        letter = f"({part.id}) " if len(attempt.results) > 1 else ""
        if isinstance(part.prompt, Symbol):
            shown, spoken = symbol_html(part.prompt, lang()), symbol_text(part.prompt, lang())
        else:
            shown, spoken = escape(plain(part.prompt)), plain(part.prompt)
        st.html(f'<div class="tt-prompt">{letter}{shown}<small>{escape(name)}</small></div>')
        _field(part, md(letter + spoken), attempt.answers.get(part.id, ""), key)
        verdict = plain(verdict_words(result, attempt.exercise.conventions.decimals))
        if result.verdict == "blank" and attempt.waits_for(part):
            verdict = plain(_("No answer yet"))
        said = f"{SIGNS[result.verdict]} {escape(verdict)}"
        st.html(f'<div class="tt-verdict {result.verdict}" role="status">{said}</div>')
    # One container for whatever follows, so that the next part keeps its place, and the keyboard's focus.
    with st.container(gap=None):
        _say(diagnosis(result, has_steps or attempt.skips_steps(part)), result.verdict)
        if attempt.revealed:
            fold = result.verdict == "right" and not attempt.solved  # to leave room for what went wrong
            show(
                *([Folded(_("The working"), part.working)] if fold else part.working),
                key=f"working-{part.id}",
            )
        elif result.verdict != "right":
            _say([(_("Hint:"), hint) for hint in part.hints[: attempt.hints.get(part.id, 0)]], "hint")


def _field(part: Part, label: str, typed: str, key: str) -> None:
    if not part.options:
        st.text_input(label, typed, LONGEST, key, autocomplete="off", label_visibility="collapsed", width=190)
        return
    words = {option.key: option.words for option in part.options}
    index = list(words).index(typed) if typed in words else None
    if len(words) <= MOST_BUTTONS:
        st.radio(
            label, words, index, lambda k: md(words[k]), key, horizontal=True, label_visibility="collapsed"
        )
    else:
        labels = {k: plain(option) for k, option in words.items()}
        st.selectbox(
            label,
            labels,
            index,
            labels.__getitem__,
            key,
            placeholder=plain(_("Choose")),
            filter_mode=None,
            label_visibility="collapsed",
            width=230,
        )


def _say(lines: Sequence[tuple[Words, Words]], tone: str) -> None:
    said = "".join(f"<p><b>{escape(plain(head))}</b> {escape(plain(words))}</p>" for head, words in lines)
    if said:
        st.html(f'<div class="tt-said {tone}" role="status">{said}</div>')
