"""How this visitor's trees are grown and written down. The choices are the same on every page."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.api import learn
from core.data import Dataset
from core.data.links import YES_OR_NO, Kind, Number, OneOf
from core.lessons import phrases
from core.lessons.pruning import METHOD_NAMES
from core.maths.notation import Notation
from core.text import Text, Words, _
from core.trees.settings import (
    CATEGORY_SPLITS,
    Settings,
    algorithms_for,
    criteria_for,
    prunings_for,
    settings_for,
)
from core.trees.trace import Trace

from . import address
from .memory import remembered
from .words import md, meaning, plain

NOTATIONS = {
    "H": "H, IG, IV, GR",
    "Info": "Info, Gain, SplitInfo, GainRatio",
    "I": "I, I_res, Gain, GainRatio",
}
IN_VIEW = {"table", "algorithm", "criterion", "regions"}  # in the toolbar; the others are behind Options
# These follow the algorithm, so choosing another algorithm forgets them.
OF_THE_ALGORITHM = ("categories", "zero_gain", "min_split", "min_leaf", "min_cv", "pruning")
LIMITS = {
    "max_depth": Number(0, 10_000),
    "min_leaf": Number(1, 1_000_000),
    "min_split": Number(0, 2_000_000),
    "min_gain": Number(0.0),
    "min_cv": Number(0.0, 10.0),
    "decimals": Number(1, 8),
}
RULES: dict[str, Kind[Any]] = {
    "categories": OneOf(CATEGORY_SPLITS),
    "zero_gain": YES_OR_NO,
    **{name: LIMITS[name] for name in ("max_depth", "min_split", "min_gain", "min_cv")},
}
# These suit every table, and exercises too.
CONVENTIONS: dict[str, tuple[Kind[Any], Any]] = {
    "log_base": (OneOf((2, math.e, 10)), Settings.log_base),
    "sample_sd": (YES_OR_NO, Settings.sample_sd),
    "names": (OneOf(NOTATIONS), Notation.names),
    "decimals": (LIMITS["decimals"], Notation.decimals),
}
SETTINGS = {"algorithm", "criterion", "pruning", "min_leaf", "log_base", "sample_sd", *RULES}


def choices() -> dict[str, Any]:
    """What the visitor has changed, by the field names of Settings and Notation."""
    _conventions(*CONVENTIONS)
    return address.chosen(shared=True)


def current_settings(data: Dataset) -> Settings:
    """A choice that does not suit this table, such as Gini for a numeric target, gives way to the default."""
    in_force = partial(address.place().in_force, shared=True)
    algorithm = in_force("algorithm", OneOf(algorithms_for(data)), "id3")
    min_leaf = in_force("min_leaf", LIMITS["min_leaf"], settings_for(data, algorithm).min_leaf)
    usual = settings_for(data, algorithm, min_leaf=min_leaf)  # in C4.5, min_split follows it
    kinds = {"criterion": OneOf(criteria_for(data, algorithm)), **RULES}
    rules = {name: in_force(name, kind, getattr(usual, name)) for name, kind in kinds.items()}
    prune = in_force("pruning", OneOf(prunings_for(data)), usual.prune)  # `prune` is the Prune page's own
    return replace(usual, prune=prune, **rules, **_conventions("log_base", "sample_sd"))


def current_notation() -> Notation:
    return Notation(**_conventions("names", "decimals"))


def current_trace(data: Dataset) -> Trace:
    return remembered(learn, data, current_settings(data))


def unpruned_trace(data: Dataset) -> Trace:
    """Grown on all the rows: some pruning holds rows back."""
    return remembered(learn, data, replace(current_settings(data), prune="none"))


def method_picker(data: Dataset) -> None:
    """The algorithm and its criterion, as one choice."""
    settings = current_settings(data)
    names = {}
    for algorithm in algorithms_for(data):
        usual = settings_for(data, algorithm).criterion
        for criterion in sorted(criteria_for(data, algorithm), key=usual.__ne__):
            names[f"{algorithm} {criterion}"] = plain(phrases.method_name(Settings(algorithm, criterion)))

    def chosen() -> None:
        algorithm, criterion = st.session_state["choice-method"].split()
        if algorithm != settings.algorithm:
            for name in OF_THE_ALGORITHM:
                choices().pop(name, None)
        choices().update(algorithm=algorithm, criterion=criterion)

    st.session_state["choice-method"] = f"{settings.algorithm} {settings.criterion}"
    st.selectbox(
        md(_("Algorithm and criterion")),
        names,
        format_func=names.__getitem__,
        filter_mode=None,
        label_visibility="collapsed",
        width=290 if data.regression else 220,
        **address.guarded({"key": "choice-method", "on_change": chosen}, names.__contains__),
    )


def options_popover(more_changed: int = 0) -> DeltaGenerator | None:
    """The menu, while it is open. No hidden option may change a tree unnoticed, so a badge counts them."""
    menu = st.popover(md(_("Options")), key="options", on_change="rerun")
    if changed := _changed_count() + more_changed:  # not in the label: a menu closes when that changes
        st.badge(md(_("{n} changed", n=changed)), color="orange")
    return menu if menu.open else None


def options_menu(data: Dataset, more_display: Callable[[], None] = lambda: None) -> None:
    if menu := options_popover():
        stopping, rules, display = menu.container(width=660).columns(3)
        with stopping:
            stopping_controls(data)
        with rules:
            rule_controls(data)
        with display:
            notation_controls()
            more_display()
            reset_button()


def stopping_controls(data: Dataset) -> None:
    """Pre-pruning."""
    settings = current_settings(data)
    st.markdown(f"**{md(_('Stop early (pre-pruning)'))}**")
    number("max_depth", _("Greatest depth"), settings.max_depth, empty=_("no limit"))
    number("min_split", _("Rows needed to split"), int(settings.min_split))
    number("min_leaf", _("Rows needed in a branch"), int(settings.min_leaf))
    number("min_gain", _("Least gain"), float(settings.min_gain))
    if data.regression:
        number("min_cv", _("Least coefficient of variation"), float(settings.min_cv))


def rule_controls(data: Dataset) -> None:
    settings = current_settings(data)
    st.markdown(f"**{md(_('Rules'))}**")
    ways = {"multiway": _("A branch for each value"), "subsets": _("The best two groups")}
    choice("categories", _("Split categories into"), settings.categories, ways)
    choice(
        "zero_gain",
        _("When no split gains anything"),
        settings.zero_gain,
        {True: _("Keep splitting"), False: _("Stop")},
    )
    measure_control(data.regression)
    names = {"none": _("No pruning"), **METHOD_NAMES}
    choice("pruning", _("Pruning"), settings.prune, {name: names[name] for name in prunings_for(data)})


def measure_control(regression: bool) -> None:
    chosen = _conventions("log_base", "sample_sd")
    if regression:
        divisors = {False: _("n (population)"), True: _("n − 1 (sample)")}
        choice("sample_sd", _("SD and variance divide by"), chosen["sample_sd"], divisors)
    else:
        choice("log_base", _("Base of the logarithm"), chosen["log_base"], {2: "2", math.e: "e", 10: "10"})


def notation_controls() -> None:
    notation = current_notation()
    st.markdown(f"**{md(_('Display'))}**")
    choice("names", _("Notation"), notation.names, NOTATIONS)
    number("decimals", _("Decimals"), notation.decimals)


def reset_button() -> None:
    def reset() -> None:
        for name in choices().keys() - IN_VIEW:
            del choices()[name]

    st.button(md(_("Back to the defaults")), on_click=reset, disabled=not _changed_count())


def _changed_count() -> int:
    return len(choices().keys() - IN_VIEW)


def choice(name: str, label: Text, value: Any, options: Mapping[Any, Words]) -> None:
    labels = {option: plain(words) for option, words in options.items()}
    st.selectbox(
        md(label),
        labels,
        format_func=labels.__getitem__,
        filter_mode=None,
        help=meaning(label),
        **address.guarded(_bound(name, value), labels.__contains__),
    )


def switch(name: str, label: Text, value: bool) -> None:
    st.toggle(md(label), **_bound(name, value))


def number(name: str, label: Text, value: Any, empty: Words = "") -> None:
    low, high = LIMITS[name].low, LIMITS[name].high
    step = 0.01 if isinstance(low, float) else 1
    st.number_input(
        md(label),
        low,
        high,
        None,
        step,
        format="%g" if step < 1 else "%d",
        placeholder=plain(empty),
        **_bound(name, value),
    )


def _bound(name: str, value: Any) -> dict[str, Any]:
    return address.bound(name, value, f"choice-{name}", shared=True)


def _conventions(*names: str) -> dict[str, Any]:
    here = address.place()
    return {name: here.in_force(name, *CONVENTIONS[name], shared=True) for name in names}
