"""The files in pages/assets, read once, and where the browser finds Plotly's script."""

from functools import cache
from pathlib import Path

import plotly

ASSETS = Path(__file__).parents[1] / "assets"
PLOTLY_FILE = Path(plotly.__file__).with_name("package_data") / "plotly.min.js"
PLOTLY_ADDRESS = f"plotly-{plotly.__version__}.js"  # beside the pages


@cache
def asset(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")
