"""The report's tree and figures against scikit-learn and SciPy, and its files read back."""

import io
from functools import partial

import docx
import numpy as np
import pandas as pd
import pytest
from pypdf import PdfReader
from scipy.stats import binomtest
from sklearn.tree import DecisionTreeClassifier

from core.data import load
from core.lessons.evaluation_report import Report
from core.methods.evaluation import Plan, evaluate
from core.methods.small_tree import small_tree
from core.render.report_files import REPORT_FORMATS
from core.trees.settings import algorithms_for, prunings_for, settings_for
from tests.lessons.reading import text_of


@pytest.fixture(scope="module")
def noisy():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(400, 3)).round(4), columns=["a", "b", "c"])
    return load(frame.assign(y=np.where(frame.a + frame.b + random.normal(size=400) / 2 > 0, ">50K", "no")))


def report_of(data, most_leaves=10, algorithm="cart", way="holdout", **options):
    settings = settings_for(data, algorithm, **options)
    learner = partial(small_tree, settings=settings, most_leaves=most_leaves)
    evaluation = evaluate(data, learner, Plan(way, folds=3))
    return Report(evaluation, evaluation.model or learner(data), settings, "sample", ("Name", "Ticket"))


@pytest.mark.parametrize("most_leaves", [4, 50])
def test_the_tree_shown_is_the_tree_tested(noisy, most_leaves):
    report = report_of(noisy, most_leaves)
    ((training, test),) = report.evaluation.plan.divisions(noisy)
    x, y = noisy.matrix.T, noisy.labels
    theirs = DecisionTreeClassifier(ccp_alpha=report.model.alpha * 1.000001, random_state=0)
    right = int((theirs.fit(x[training], y[training]).predict(x[test]) == y[test]).sum())
    low, high = binomtest(right, len(test)).proportion_ci(method="wilson")
    commonest = np.mean(y[test] == np.bincount(y[training]).argmax())
    text = text_of(report.frame(0))
    assert report.model.capped == (most_leaves == 4)
    assert f"With {theirs.get_n_leaves()} leaves, the tree’s accuracy is {round(right / 120, 3)} on" in text
    assert f"is {low:.3f} to {high:.3f}" in text
    assert f"commonest class gives {round(commonest, 3)} on" in text


@pytest.mark.parametrize("name", ["xor", "tennis_id", "golf_hours", "watermelon2_alpha"])
def test_the_limit_holds_for_every_algorithm_and_pruning(name):
    data = load(name)
    for algorithm in algorithms_for(data):
        for prune in prunings_for(data):
            assert small_tree(data, settings_for(data, algorithm, prune=prune), 2).tree.is_leaf.sum() <= 2
        assert all(text_of(frame, "ko") for frame in report_of(data, 3, algorithm, "cv"))


def test_the_files_say_what_the_page_says(noisy):
    report = report_of(noisy, 4)
    files = {name: REPORT_FORMATS[name].write(report, "en") for name in ("word", "pdf", "svg", "rules")}
    word = docx.Document(io.BytesIO(files["word"]))
    pdf = " ".join(page.extract_text() for page in PdfReader(io.BytesIO(files["pdf"])).pages)
    for text in (" ".join(paragraph.text for paragraph in word.paragraphs), pdf):
        assert str(report.frame(0).headline) in text
        assert "Left out: Name and Ticket." in text
    assert len(word.inline_shapes) == 1
    assert b"y = &gt;50K" in files["svg"]
    assert len(files["rules"].splitlines()) == report.tree.is_leaf.sum()


@pytest.mark.parametrize(
    ("most_leaves", "options", "rows", "sentence"),
    [
        (2, {"prune": "reduced-error"}, 280, "cut it to this size"),
        (50, {"prune": "reduced-error"}, 187, "It grew on 187 rows."),
        (50, {"prune": "cost-complexity", "alpha": 0.02}, 280, "the chosen α of 0.02."),
    ],
)
def test_the_report_says_what_the_tree_was_made_from(noisy, most_leaves, options, rows, sentence):
    report = report_of(noisy, most_leaves, **options)
    assert report.tree.contents.n[0] == rows
    assert sentence in text_of(report.frame(0))
