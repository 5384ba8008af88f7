"""Impurity: its curves against p, and a sandbox where two splits compete."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.data.links import Number, OneOf, Typed
from core.lessons import impurity_splits as sandbox
from core.lessons.frames import Note
from core.lessons.impurity import MOST_ROWS, Mixture
from core.lessons.impurity_splits import CRITERIA, PRESETS
from core.render.figures import branches_figure, chord_figure, curves_figure
from core.text import InputError, _
from pages.widgets import address, mixture
from pages.widgets.blocks import show
from pages.widgets.choices import segments
from pages.widgets.layout import headline, panel, problem, push_right, toolbar
from pages.widgets.plots import plot
from pages.widgets.words import lang, md, plain

PARTS = {"curves": _("Curves"), "sandbox": _("Split sandbox")}
FIRST_PRESET = "tie"
BOXES = {"A": "impurity_a", "B": "impurity_b"}  # the key of each split's box


def curves(bar: DeltaGenerator) -> None:
    with bar:
        push_right()
        label = md(_("Rows in the node"))
        st.markdown(label, width="content")
        rows = st.number_input(
            label,
            2,
            MOST_ROWS,
            label_visibility="collapsed",
            width=140,
            **address.control("rows", Number(2, MOST_ROWS), 50, "impurity_rows"),
        )
    node = Mixture.starting(rows)
    with st.container(key="curves_headline"):
        headline(node.headline())

    left, right = st.columns([6, 5], gap="xsmall")
    with left, panel(_("Impurity against p. Drag the slider to move p."), fill=True):
        description = _("Every measure is 0 at p = 0 and p = 1, and greatest at p = 0.5.")
        plot(curves_figure(node, lang()), description, key="curves", height=490)
        mixture.slider(node)
    with right, panel(_("Working"), fill=True):
        mixture.arithmetic(node, plot="curves", headline="curves_headline")


def load() -> None:
    if (preset := st.session_state.impurity_preset) in PRESETS:
        address.chosen().update(example=preset, a=PRESETS[preset].a, b=PRESETS[preset].b)


def count_boxes(counts: dict[str, str]) -> dict[str, str]:
    typed = {}
    for name, key in BOXES.items():
        with toolbar(f"counts-{name}"):
            label = md(_("Split {split}", split=name))
            st.markdown(f"**{label}**", width=56)
            typed[name] = st.text_input(
                label,
                placeholder=sandbox.EXAMPLE,
                label_visibility="collapsed",
                **address.bound(name.lower(), counts[name], key),
            )
    return typed


def split_sandbox(bar: DeltaGenerator) -> None:
    preset = address.in_force("example", OneOf(PRESETS), FIRST_PRESET)
    usual = {"A": PRESETS[preset].a, "B": PRESETS[preset].b}
    counts_typed = {name: address.in_force(name.lower(), Typed(), text) for name, text in usual.items()}
    st.session_state.impurity_preset = preset if counts_typed == usual else None
    with bar:
        st.selectbox(
            md(_("Example")),
            PRESETS,
            index=None,
            format_func=lambda preset: plain(PRESETS[preset].title),
            key="impurity_preset",
            on_change=load,
            placeholder=plain(_("Your own counts")),
            label_visibility="collapsed",
            width=290,
        )
        push_right()
        name = segments(_("Split to show"), {name: _("Split {split}", split=name) for name in BOXES}, "shown")
        criterion = CRITERIA[segments(_("Criterion"), {k: c.name for k, c in CRITERIA.items()}, "criterion")]
    top = st.container()

    left, right = st.columns([5, 6], gap="xsmall")
    with left, panel(_("Class counts, one bracket a branch. Type, then press Enter.")):
        typed = count_boxes(counts_typed)
    try:
        splits = sandbox.read_splits(typed)
    except InputError as error:
        with top:
            headline(_("These counts cannot be scored yet."))
        with right:
            problem(error)
        return
    name = name if name in splits else next(iter(splits))
    counts = splits[name]

    with top:
        headline(sandbox.headline(splits))
    with left, panel(_("Split {split} in a picture", split=name), fill=True):
        if sandbox.has_chord(counts):
            figure = chord_figure(criterion.working(name, counts), lang())
        else:
            figure = branches_figure(counts, lang())
        plot(figure, sandbox.chord_note(counts), key="split", height=325)
        show(Note(sandbox.chord_note(counts), "quiet"), key="chord_note")
    with right, panel(_("What each criterion says")):
        show(sandbox.verdicts(splits, criterion), key="verdicts")
    with right, panel(_("Working for split {split}", split=name), fill=True):
        show(*sandbox.arithmetic(name, counts, criterion), key="arithmetic")


bar = toolbar()
with bar:
    part = segments(_("Part"), PARTS, "part")
(curves if part == "curves" else split_sandbox)(bar)
