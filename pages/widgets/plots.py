"""The one way to show a Plotly figure.

`st.plotly_chart` would check the figure on every run, and draw each new one from nothing, several times over.
"""

import json
from functools import cache

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from core.render.figures import Figure
from core.text import Words

from .assets import PLOTLY_ADDRESS, asset
from .words import plain


def plot(figure: Figure, description: Words, *, key: str, height: int = 360) -> None:
    """In the page's theme, on the colour of whatever is behind it, and with no Plotly tool bar.

    `description` is read to those who cannot see it.
    """
    data = {"figure": json.dumps(figure), "label": plain(description), "library": PLOTLY_ADDRESS}
    _component()(key=key, data={**data, "height": height})


@cache
def _component() -> ComponentRenderer:
    return st.components.v2.component("treetrace_plot", js=asset("plot.js"), isolate_styles=False)
