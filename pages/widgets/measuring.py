"""Controls that the pages of neighbours, naive Bayes and clustering share."""

from collections.abc import Sequence
from itertools import combinations

import streamlit as st

from core.lessons.methods.distances import distance_name
from core.lessons.methods.queries import Typed, example, in_brief
from core.methods.distances import Scale
from core.text import Words, _, listing

from .classifying import MOST_FIELDS, kept_row, value_field
from .lesson_page import LessonPage
from .words import md

MOST_PAIRED = 6  # numeric attributes whose pairs are offered
SCALES: dict[Scale, Words] = {
    "none": _("Not scaled"),
    "range": _("Scaled from 0 to 1"),
    "z": _("Standardised (z-scores)"),
}


def query_row(page: LessonPage, attributes: Sequence[int] = ()) -> Typed:
    """The new row, typed into a form behind one button. By default it has all the attributes."""
    data = page.data
    names = [column.name for column in data.attributes]
    typed = kept_row(f"{page.name}-query", data, lambda: dict(zip(names, example(data), strict=True)))
    asked = attributes or range(len(names))
    row = tuple(typed[names[a]] for a in asked)
    label = md(_("New row: {row}", row=in_brief(row, 4)))
    with page.bar.popover(label, key=f"{page.name}-form").container(horizontal=True, width=330):
        for a in asked[:MOST_FIELDS]:
            value_field(data.attributes[a], a, typed)
        st.caption(md(_("Write ? for a missing value.")))
        if len(asked) > MOST_FIELDS:
            st.caption(md(_("Each further attribute takes its median, or its commonest category.")))
    return row


def scale(page: LessonPage) -> Scale:
    return page.choice("scale", _("Scaling"), SCALES)


def power(page: LessonPage) -> float:
    return page.choice("p", _("Distance"), {p: distance_name(p) for p in (2, 1, 1.5, 3, 4, 10)})


def pair_of_attributes(page: LessonPage) -> tuple[int, ...]:
    """Empty for all of them."""
    columns = page.data.attributes
    numeric = [a for a, column in enumerate(columns) if column.numeric][:MOST_PAIRED]
    if len(numeric) < 2 or len(columns) == 2:
        return ()
    pairs: dict[tuple[int, ...], Words] = {(): _("All attributes")}
    pairs |= {pair: listing(columns[a].name for a in pair) for pair in combinations(numeric, 2)}
    return page.choice(
        "pair",
        _("Attributes"),
        pairs,
        spellings={pair: ",".join(columns[a].name for a in pair) for pair in pairs},
    )
