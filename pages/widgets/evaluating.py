"""Which rows test this visitor's tree, and the lessons that come of it."""

from dataclasses import replace
from functools import partial

import streamlit as st

from core.api import learn
from core.data import Dataset
from core.data.links import Number, OneOf
from core.data.roles import Role
from core.lessons.evaluation_importance import ImportanceLesson
from core.lessons.evaluation_regions import RegionsLesson, axes_needed, numeric_attributes
from core.lessons.evaluation_report import Report
from core.lessons.evaluation_scores import ScoresLesson
from core.lessons.tree_view import Picture
from core.methods.evaluation import Evaluation, Plan, Way, evaluate
from core.methods.model import Learner, TreeLearner
from core.methods.small_tree import MOST_LEAVES, SmallTree, small_tree
from core.text import Text, Words, _
from core.trees.settings import Settings
from core.trees.tree import Tree

from . import address, method, table
from .choices import segments
from .memory import LARGE, remembered
from .words import md, meaning, plain

WAYS: dict[Way, Text] = {"train": _("Training rows"), "holdout": _("Hold-out"), "cv": _("Cross-validation")}
MOST_FOLDS = 30
NO_AXIS = -1


def plan_controls(data: Dataset, ways: tuple[Way, ...]) -> Plan:
    """For a toolbar. The share and the seed are the same wherever they appear."""
    usual = Plan()
    plan = Plan(segments(_("Test on"), {way: WAYS[way] for way in ways}, "test-on", usual.way))
    if plan.way == "holdout":
        percent = _number(_("Held back (%)"), "held-back", round(100 * usual.share), 5, 90, step=5)
        plan = replace(plan, share=percent / 100)
    elif plan.way == "cv":
        most = max(2, min(len(data), MOST_FOLDS))
        plan = replace(plan, folds=_number(_("Folds"), "folds", min(usual.folds, most), 2, most))
    return plan if plan.way == "train" else replace(plan, seed=_number(_("Seed"), "seed", 0, 0, 999_999))


def evaluated(data: Dataset, learner: Learner, plan: Plan) -> Evaluation:
    """With a progress bar, if the table is large enough to be waited for."""
    if len(data) * len(data.attributes) * (plan.folds if plan.way == "cv" else 0) <= LARGE:
        return evaluate(data, learner, plan)
    bar = st.empty()

    def report(done: int, rounds: int) -> None:
        bar.progress(done / rounds, md(_("{done} of {k} folds are done.", done=done, k=rounds)))

    evaluation = evaluate(data, learner, plan, report)
    bar.empty()
    return evaluation


def current_picture(data: Dataset) -> Picture:
    return remembered(_picture, data, method.current_trace(data).tree)


def scores_lesson(data: Dataset, plan: Plan) -> ScoresLesson:
    return remembered(_scores, data, method.current_settings(data), plan, method.current_notation().decimals)


def leaves_control() -> int:
    return _number(_("Most leaves"), "leaves", MOST_LEAVES, 2, 50)


def report_lesson(data: Dataset, plan: Plan, most_leaves: int) -> Report:
    source, decimals = table.current(), method.current_notation().decimals
    assert source.reading is not None
    used = Role.ATTRIBUTE, Role.TARGET, Role.WEIGHTS
    left_out = tuple(name for name, role in source.reading.roles.items() if role not in used)
    settings = method.current_settings(data)
    return remembered(_report, data, settings, plan, most_leaves, source.title, left_out, decimals)


def importance_lesson(data: Dataset) -> ImportanceLesson:
    settings, decimals = method.current_settings(data), method.current_notation().decimals
    return remembered(_importance, data, current_picture(data), settings, decimals)


def regions_lesson(data: Dataset, axes: tuple[int, ...], plan: Plan) -> RegionsLesson:
    settings, decimals = method.current_settings(data), method.current_notation().decimals
    return remembered(_regions, data, axes, settings, plan, decimals)


def has_axes(data: Dataset) -> bool:
    return sum(column.numeric for column in data.attributes) >= axes_needed(data)


def axis_controls(data: Dataset) -> tuple[int, ...]:
    """For a toolbar. Until the visitor chooses, the axes are the attributes that matter most to the tree."""
    ranked = numeric_attributes(method.current_trace(data).tree)
    names = {attribute: data.attributes[attribute].name for attribute in sorted(ranked)}
    across = _axis(_("Across"), "across", names, ranked[0])
    others = {attribute: name for attribute, name in names.items() if attribute != across}
    if data.regression:
        target = plain(_("{name} (the target)", name=data.target.name))
        up = _axis(_("Up"), "up", {NO_AXIS: target} | others, NO_AXIS)
    else:
        up = _axis(_("Up"), "up", others, next(attribute for attribute in ranked if attribute != across))
    return (across,) if up == NO_AXIS else (across, up)


def _axis(label: Text, name: str, options: dict[int, str], default: int) -> int:
    """The choice is kept by the attribute's name, so one that the table lacks gives way to the default."""
    by_name = {title: attribute for attribute, title in options.items()}
    st.markdown(md(label), width="content")
    title = st.selectbox(
        md(label),
        by_name,
        label_visibility="collapsed",
        width=240 if NO_AXIS in options else 190,
        **address.control(name, OneOf(by_name), options[default]),
    )
    return by_name[title]


def _number(label: Text, name: str, default: int, low: int, high: int, step: int = 1) -> int:
    st.markdown(md(label), width="content", help=meaning(label))
    value: int = st.number_input(
        md(label),
        low,
        high,
        step=step,
        label_visibility="collapsed",
        width=125,
        **address.control(name, Number(low, high), default),
    )
    return value


def _picture(_data: Dataset, tree: Tree) -> Picture:
    return Picture(tree)


def _scores(data: Dataset, settings: Settings, plan: Plan, decimals: int) -> ScoresLesson:
    return ScoresLesson(evaluated(data, TreeLearner(learn, settings), plan), decimals)


def _report(
    data: Dataset,
    settings: Settings,
    plan: Plan,
    most_leaves: int,
    name: Words,
    left_out: tuple[str, ...],
    decimals: int,
) -> Report:
    learner = partial(small_tree, settings=settings, most_leaves=most_leaves)
    evaluation = evaluated(data, learner, plan)
    model = evaluation.model if isinstance(evaluation.model, SmallTree) else learner(data)
    return Report(evaluation, model, settings, name, left_out, decimals)


def _importance(_data: Dataset, picture: Picture, settings: Settings, decimals: int) -> ImportanceLesson:
    return ImportanceLesson(picture, settings, decimals)


def _regions(
    data: Dataset, axes: tuple[int, ...], settings: Settings, plan: Plan, decimals: int
) -> RegionsLesson:
    return RegionsLesson(evaluate(data.select(axes), TreeLearner(learn, settings), plan), decimals)
