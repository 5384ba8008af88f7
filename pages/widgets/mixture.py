"""A slider for p that moves the headline, the plot and the arithmetic as it is dragged.

Streamlit's own slider reports only when it comes to rest, and then waits for the server.
"""

from functools import cache, lru_cache

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from core.lessons.frames import Panel
from core.lessons.impurity import Mixture
from core.render.figures import MARGIN, cursor
from core.render.html import panel_pieces
from core.render.player import styles
from core.text import _

from .shell import ASSETS
from .words import lang, plain


def slider(start: Mixture) -> None:
    """It lines up with the axis of a figure just above it."""
    looks = {"label": plain(_("p, the share of Yes")), "left": MARGIN["l"], "right": MARGIN["r"]}
    _component()(key="mixture_slider", data={"p": start.p, "rows": start.rows, **looks})


def arithmetic(start: Mixture, plot: str, headline: str) -> None:
    """`plot` and `headline` are the keys of the figure and of the container that also follow the slider."""
    data = {"p": start.p, "rows": start.rows, "plot": plot, "headline": headline, "lang": lang()}
    _component()(key="mixture_arithmetic", data={**data, "frames": _frames(start.rows, lang())})


@lru_cache(maxsize=16)
def _frames(rows: int, language: str) -> tuple[dict[str, object], ...]:
    """A tuple: for a list or a dict, Streamlit would import pandas to see whether it is a table."""
    return tuple(
        {
            "headline": mixture.headline().to(language),
            "html": "".join(panel_pieces(Panel("", tuple(mixture.blocks())), language)),
            "cursor": cursor(mixture),
        }
        for mixture in (Mixture(first, rows) for first in range(rows + 1))
    )


@cache
def _component() -> ComponentRenderer:
    script = (ASSETS / "mixture.js").read_text(encoding="utf-8")
    larger = ".treetrace { font-size: 18px; } .working { margin-bottom: .7em; }"
    return st.components.v2.component("treetrace_mixture", css=styles() + larger, js=script)
