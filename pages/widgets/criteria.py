"""The trees of the current table under each criterion, in one row."""

import streamlit as st

from core.api import learn
from core.data import Dataset
from core.lessons.criteria import Comparison, traces_by_criterion
from core.lessons.criteria_reasons import Reasons
from core.maths.notation import Notation
from core.render.tree_layout import layout
from core.trees.settings import Settings
from core.trees.trace import Trace

from . import method
from .blocks import show
from .layout import panel
from .memory import remembered
from .words import lang

TREE_HEIGHT = 244  # pixels, which leaves the reasons in view in a window of 720
SMALLEST_TREE = 0.72  # a scale: a tree that would be smaller takes more height instead
LEAST_WIDTH = 330  # for a title


def current_reasons(data: Dataset, criteria: tuple[str, ...], categories: str) -> Reasons:
    settings = method.current_settings(data)
    conventions = Settings(log_base=settings.log_base, sample_sd=settings.sample_sd)
    traces = remembered(traces_by_criterion, data, learn, categories, conventions)
    return remembered(_reasons, data, tuple(traces[name] for name in criteria), method.current_notation())


def trees_in_a_row(comparison: Comparison) -> None:
    """A wider tree gets a wider column. A tree fills the width it is given, so that sets its height."""
    plans = [layout(view.outline, lang()) for view in comparison.views]
    columns = st.columns([max(plan.width, LEAST_WIDTH) for plan in plans], gap="xsmall")
    for column, group, view, plan in zip(columns, comparison.groups, comparison.views, plans, strict=True):
        with column, panel(comparison.title(group), key=f"tree-{group[0]}", fill=True):
            width = round(plan.width * max(TREE_HEIGHT / plan.height, SMALLEST_TREE)) + 2
            with st.container(horizontal_alignment="center").container(width=width):
                show(view, key=f"tree-{group[0]}")


def _reasons(_data: Dataset, traces: tuple[Trace, ...], notation: Notation) -> Reasons:
    return Reasons(Comparison({trace.settings.criterion: trace for trace in traces}, notation))
