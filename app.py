"""The table of pages. Start the app with `python run.py`, or `streamlit run app.py`."""

import streamlit as st

from core.text import _
from pages.widgets import serving, shell

# In the order of the top bar; the first is the home page. Each name is a script in pages/ and an address.
PAGES: shell.Pages = {
    "replay": _("Replay"),
    "data": _("Data"),
    "impurity": _("Impurity"),
    "criteria": _("Criteria"),
    "prune": _("Prune"),
    "evaluate": _("Evaluate"),
    "practice": _("Practice"),
    "homework": shell.Shortcut(_("Homework"), "practice", {"mode": "homework"}),
    "exams": _("Exams"),
    "learning": shell.Menu(_("Learn"), {"learn": _("Guided path"), "confusions": _("Common confusions")}),
    "more": shell.Menu(
        _("More methods"),
        {
            "baselines": _("Baselines: 0-R, 1R, stump"),
            "forest": _("Bagging and random forest"),
            "boosting": _("AdaBoost"),
            "knn": _("k nearest neighbours"),
            "bayes": _("Naive Bayes"),
            "kmeans": _("k-means"),
            "hierarchy": _("Hierarchical clustering"),
            "compare": _("Compare the classifiers"),
        },
    ),
}


def main() -> None:
    shell.run(PAGES)


# With a function as its entry, Streamlit ignores the folder name pages/, so every link passes through here.
app = st.App(
    main,
    lifespan=serving.tuned,
    routes=serving.routes(),
    middleware=serving.MIDDLEWARE,
    on_script_error=lambda error: shell.recover(error, PAGES),
)
