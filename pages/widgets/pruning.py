"""The Prune page's own choices, and the example that stands in for a table with nothing to show."""

from dataclasses import replace
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.api import learn
from core.data import Dataset, built_in
from core.data.catalogue import TABLES
from core.data.links import YES_OR_NO, Kind, Number, OneOf
from core.lessons.pruning import METHOD_NAMES, PruningLesson
from core.maths.notation import Notation
from core.methods.overfitting import Experiment, Point, experiment
from core.text import Text, _
from core.trees.settings import Settings, prunings_for, settings_for

from . import address, method
from .layout import toolbar
from .memory import remembered
from .table import current, use_table
from .words import md, meaning, plain

STOPPING = ("max_depth", "min_split", "min_leaf", "min_gain", "min_cv")
# This page's own, so that trying a method here prunes no other page's tree.
OPTIONS: dict[str, Kind[Any]] = {
    "confidence": Number(0.001, 0.5),
    "raising": YES_OR_NO,
    "validation": Number(0.05, 0.9),
    "alpha": Number(0.0),
    "seed": Number(0, 1_000_000),
}
WORTH_PRUNING = ("contact_lenses", "penguins")


def pruning_settings(data: Dataset) -> Settings:
    """The visitor's way of growing, with this page's way of pruning."""
    methods = prunings_for(data)[1:]
    prune = address.in_force("prune", OneOf(methods), methods[0])
    return replace(method.current_settings(data), prune=prune, **_options())


def pruning_lesson(data: Dataset) -> PruningLesson:
    return remembered(_lesson, data, pruning_settings(data), method.current_notation())


def pruned_example() -> str | None:
    """A built-in table that these settings prune. `remembered` would let go of the visitor's own results."""
    tables = {name: built_in(name).dataset for name in WORTH_PRUNING}
    return next(
        (name for name, data in tables.items() if learn(data, pruning_settings(data)).was_pruned), None
    )


def overfitting(data: Dataset, noise: float) -> tuple[Experiment, Point | None]:
    """The experiment on a tree with no limits; and the tree that the visitor's limits give, if any."""
    limited = replace(pruning_settings(data), prune="none")
    usual = settings_for(data, limited.algorithm)
    unlimited = replace(limited, **{name: getattr(usual, name) for name in STOPPING})
    result = remembered(experiment, data, unlimited, noise)
    return result, None if limited == unlimited else remembered(_stopped_early, data, result, limited)


def pruning_picker(data: Dataset) -> None:
    names = {name: plain(METHOD_NAMES[name]) for name in prunings_for(data)[1:]}
    st.selectbox(
        md(_("Pruning method")),
        names,
        format_func=names.__getitem__,
        filter_mode=None,
        label_visibility="collapsed",
        width=235,
        **_bound("prune", pruning_settings(data)),
    )


def pruning_controls(data: Dataset, methods: tuple[str, ...]) -> None:
    """The options of these methods."""
    settings = pruning_settings(data)
    st.markdown(f"**{md(_('Pruning'))}**")
    if "pessimistic" in methods:
        label = md(_("Confidence CF (lower prunes more)"))
        st.number_input(label, 0.001, 0.5, step=0.05, format="%g", **_bound("confidence", settings))
        raising = _("Subtree raising")
        st.checkbox(md(raising), help=meaning(raising), **_bound("raising", settings))
    if "reduced-error" in methods:
        label = md(_("Share of rows for validation"))
        st.number_input(label, 0.05, 0.9, step=0.05, format="%.2f", **_bound("validation", settings))
    if "cost-complexity" in methods:
        label, empty = md(_("α, the price of a leaf")), plain(_("by cross-validation"))
        st.number_input(label, 0.0, None, None, 0.01, "%g", placeholder=empty, **_bound("alpha", settings))
    if methods != ("pessimistic",):
        st.number_input(md(_("Seed")), 0, 1_000_000, **_bound("seed", settings))


def options_popover() -> DeltaGenerator | None:
    return method.options_popover(sum(value != getattr(Settings, name) for name, value in _options().items()))


def stands_in(part: str, nothing_to_see: bool) -> bool:
    """Only on arrival: once a part has shown the visitor's table, or another is picked, it shows no other."""
    key = f"prune-arrived-{part}"
    if st.session_state.setdefault(key, current().key) != current().key or not nothing_to_see:
        st.session_state[key] = None
    if nothing_to_see and not address.mirrored("example", YES_OR_NO, st.session_state[key] is not None, True):
        st.session_state[key] = None
    return st.session_state[key] is not None


def offer(part: str, reason: Text, example: str | None, standing_in: bool) -> None:
    """Why the visitor's table has nothing to show, and one click to a table that has."""
    with toolbar("offer"):
        if example is None:
            st.markdown(md(reason))
            return
        title = TABLES[example].title
        words = (
            _("{reason} This shows {table} instead.", reason=reason, table=title) if standing_in else reason
        )
        st.markdown(f":orange-background[{md(words)}]", width="content")
        st.button(md(_("Switch to {table}", table=title)), on_click=use_table, args=(example,))
        if standing_in:
            label = _("Show {table} anyway", table=current().title)
            st.button(md(label), on_click=st.session_state.update, args=({f"prune-arrived-{part}": None},))


def _options() -> dict[str, Any]:
    return {name: address.in_force(name, kind, getattr(Settings, name)) for name, kind in OPTIONS.items()}


def _bound(name: str, settings: Settings) -> dict[str, Any]:
    return address.bound(name, getattr(settings, name), f"prune-{name}")


def _lesson(data: Dataset, settings: Settings, notation: Notation) -> PruningLesson:
    return PruningLesson(learn(data, settings), notation)


def _stopped_early(_data: Dataset, result: Experiment, settings: Settings) -> Point:
    return result.stopped_early(settings)
