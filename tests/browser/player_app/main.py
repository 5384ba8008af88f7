"""The real shell around the player, with sample lessons."""

from pathlib import Path

import streamlit as st

from core.text import Text
from pages.widgets import serving, shell

shell.FOLDER = Path(__file__).parent
PAGES = {"lessons": Text("Lessons"), "still": Text("Still")}


def main():
    shell.run(PAGES)


app = st.App(main, routes=serving.routes(), on_script_error=lambda error: shell.recover(error, PAGES))
