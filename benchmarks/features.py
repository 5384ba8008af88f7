"""The rows of the matrix: each feature through a page, the command and Python, and its peer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import pandas as pd
from scipy.cluster.hierarchy import linkage
from sklearn.cluster import KMeans
from sklearn.ensemble import AdaBoostClassifier, BaggingClassifier, RandomForestClassifier
from sklearn.model_selection import ShuffleSplit, cross_validate
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier, export_graphviz, export_text

from benchmarks import visits
from benchmarks.engine import full_trace
from benchmarks.inputs import KINDS, Inputs
from benchmarks.measuring import Work
from benchmarks.tables import arrays
from benchmarks.visits import Visit, opening
from core import induce, methods
from core.api import learn
from core.data import load
from core.exercises.exams import build, grade, read_pack
from core.lessons.replay import replay_of
from core.methods.evaluation import Plan, evaluate
from core.methods.model import TreeLearner
from core.render.exam_files import exam_file
from core.render.trace_files import trace_file
from core.trees.settings import settings_for

Call = Callable[[Inputs], Work]  # prepares, and returns the work to measure
Words = Callable[[Inputs], Sequence[object]]  # of a command

TREES, ROUNDS, MEMBERS = 30, 30, 10
DEPTH = 4  # of a tree whose replay is saved: a worked solution has a limit on its length
DRAWN_DEPTH = 8


@dataclass(frozen=True)
class Feature:
    page: Visit | None
    command: Words | None
    python: Call
    peer: Call | None = None
    peer_name: str = "scikit-learn"


def _on_table(function: Callable[..., object], file: str = "table.csv", **options: object) -> Call:
    return lambda files: partial(function, load(files / file), **options)


def _on_arrays(function: Callable[..., object], file: str = "table.csv") -> Call:
    return lambda files: partial(function, *arrays(pd.read_csv(files / file)))


def _options(**options: object) -> list[str]:
    return [f"--{name.replace('_', '-')}={value}" for name, value in options.items() if value is not None]


def _predict(file: str = "table.csv", new: str = "row.csv", **options: object) -> Words:
    """With one new row, this is the command that adds least to reading and growing."""
    return lambda files: ["predict", files / file, files / new, *_options(**options)]


def _reading(file: str, peer: Callable[..., object]) -> Feature:
    def python(reader: Callable[..., object]) -> Call:
        return lambda files: partial(reader, files / file)

    return Feature(visits.reading(file), _predict(file, max_depth=0), python(load), python(peer), "pandas")


def _growing(algorithm: str, criterion: str | None) -> Feature:
    peer = _on_arrays(DecisionTreeClassifier(criterion=criterion).fit) if criterion else None
    python = _on_table(full_trace, algorithm=algorithm)
    return Feature(visits.growing(algorithm), _predict(algorithm=algorithm), python, peer)


def _pruning(method: str) -> Feature:
    options = {"algorithm": "cart", "prune": method}
    page = opening(f"/prune?algorithm=cart&prune={method}")
    return Feature(page, _predict(**options), _on_table(induce, **options))


def _our_predictions(files: Inputs) -> Work:
    return partial(induce(files / "table.csv", algorithm="cart").predict, files / "new.csv")


def _their_tree(files: Inputs, depth: int | None = None) -> DecisionTreeClassifier:
    return DecisionTreeClassifier(max_depth=depth).fit(*arrays(pd.read_csv(files / "table.csv")))


def _their_predictions(files: Inputs) -> Work:
    tree = _their_tree(files)
    return lambda: tree.predict(pd.get_dummies(pd.read_csv(files / "new.csv")).to_numpy(float))


def _evaluating(way: str, divisions: object) -> Feature:
    def python(data: Any) -> object:
        return evaluate(data, TreeLearner(learn, settings_for(data, "cart")), Plan(way)).test

    peer = partial(cross_validate, DecisionTreeClassifier(), cv=divisions, return_train_score=True)
    page = opening(f"/evaluate?algorithm=cart&part=scores&test-on={way}")
    return Feature(page, None, _on_table(python), _on_arrays(peer))


def _method(link: str, ours: Callable[..., object], theirs: Any, file: str = "table.csv") -> Feature:
    """The command has these methods only within `compare`."""
    return Feature(opening(link, file), None, _on_table(ours, file), theirs and _on_arrays(theirs, file))


def _trace_export(name: str, depth: int | None = None, peer: Callable[..., object] | None = None) -> Feature:
    options = {"algorithm": "cart", "max_depth": depth}

    def python(files: Inputs) -> Work:
        trace = induce(files / "table.csv", **options)
        return lambda: trace_file(replay_of(trace), name, "en")

    return Feature(
        visits.trace_export(name, depth),
        lambda files: ["trace", files / "table.csv", *_options(**options, format=name, output=files / "out")],
        python,
        peer and (lambda files: partial(peer, _their_tree(files, depth))),
    )


def _exam_export(*names: str, by_command: bool = True) -> Feature:
    def python(files: Inputs) -> Work:
        exam = read_pack((files / "pack.json").read_bytes())
        return lambda: [exam_file(exam, name) for name in names]

    def words(files: Inputs) -> list[str]:
        return ["exam", *_options(pack=files / "pack.json", format=names[0], output=files / names[0])]

    return Feature(visits.exam_export(names), words if by_command else None, python)


FEATURES = {
    "Read CSV": _reading("table.csv", pd.read_csv),
    "Read Excel": _reading("table.xlsx", partial(pd.read_excel, engine="calamine")),
    "Grow ID3": _growing("id3", "entropy"),
    "Grow C4.5": _growing("c45", None),
    "Grow CART": _growing("cart", "gini"),
    "Grow and prune, pessimistic": _pruning("pessimistic"),
    "Grow and prune, reduced-error": _pruning("reduced-error"),
    "Grow and prune, cost-complexity": _pruning("cost-complexity"),
    "Predict a file": Feature(
        visits.predicting(), _predict(new="new.csv", algorithm="cart"), _our_predictions, _their_predictions
    ),
    "Evaluate, hold-out": _evaluating("holdout", ShuffleSplit(1, test_size=Plan.share)),
    "Evaluate, 10 folds": _evaluating("cv", Plan.folds),
    "1R (page: all baselines)": _method("/baselines", methods.one_r, None),
    f"Bagging, {TREES} trees": _method(
        f"/forest?method=bagging&trees={TREES}",
        partial(methods.bagging, trees=TREES),
        BaggingClassifier(n_estimators=TREES).fit,
    ),
    f"Random forest, {TREES} trees": _method(
        f"/forest?trees={TREES}",
        partial(methods.random_forest, trees=TREES),
        RandomForestClassifier(TREES).fit,
    ),
    f"AdaBoost, {ROUNDS} rounds": _method(
        f"/boosting?rounds={ROUNDS}",
        partial(methods.adaboost, rounds=ROUNDS),
        AdaBoostClassifier(n_estimators=ROUNDS).fit,
    ),
    "3-NN, 100 rows (page: one)": _method(
        "/knn",
        lambda data: methods.nearest_neighbours(data).outcomes(data.matrix[:, :100]),
        lambda x, y: KNeighborsClassifier(3).fit(x, y).predict_proba(x[:100]),
    ),
    "Naive Bayes": _method("/bayes", methods.naive_bayes, GaussianNB().fit),
    "k-means, 8 columns": _method(
        "/kmeans",
        partial(methods.k_means, start="first"),
        lambda x, _y: KMeans(3, init=x[:3], tol=0).fit(x),
        "numbers.csv",
    ),
    "Hierarchy, up to 500 x 8": Feature(
        opening("/hierarchy", "points.csv"),
        None,
        _on_table(methods.hierarchical, "points.csv"),
        _on_arrays(lambda x, _y: linkage(x, "average"), "points.csv"),
        "SciPy",
    ),
    f"Compare, {MEMBERS} members": Feature(
        opening(f"/compare?members={MEMBERS}", shows=".st-key-scores"),
        lambda files: ["compare", files / "table.csv", f"--members={MEMBERS}"],
        _on_table(methods.compare, members=MEMBERS),
    ),
    "Trace as JSON": _trace_export("json"),
    "Trace as CSV": _trace_export("csv"),
    "Tree as rules": _trace_export("rules", peer=partial(export_text, max_depth=visits.NO_LIMIT)),
    "Tree as DOT": _trace_export("dot", peer=export_graphviz),
    f"Tree as SVG, depth {DRAWN_DEPTH}": _trace_export("svg", DRAWN_DEPTH),
    f"Tree as PNG, depth {DRAWN_DEPTH}": _trace_export("png", DRAWN_DEPTH),
    f"Tree as PDF, depth {DRAWN_DEPTH}": _trace_export("tree-pdf", DRAWN_DEPTH),
    f"Replay as text, depth {DEPTH}": _trace_export("text", DEPTH),
    f"Replay as HTML, depth {DEPTH}": _trace_export("html", DEPTH),
    f"Replay as PDF, depth {DEPTH}": _trace_export("pdf", DEPTH),
    f"Replay as LaTeX, depth {DEPTH}": _trace_export("latex", DEPTH),
    "Generate an exam": Feature(
        visits.generating(),
        lambda files: [
            "exam",
            *(f"--kind={kind}" for kind in KINDS),
            *_options(variants=files.variants, seed=files.seed),
        ],
        lambda files: partial(build, files.plan()),
    ),
    "Mark an exam": Feature(
        visits.marking(),
        lambda files: ["grade", files / "pack.json", files / "answers.csv"],
        lambda files: partial(grade, read_pack((files / "pack.json").read_bytes()), files / "answers.csv"),
    ),
    "Exam and key as PDF": _exam_export("pdf", "pdf-key"),
    "Exam and key as Word": _exam_export("docx", "docx-key"),
    "Exam for Moodle": _exam_export("moodle"),
    "Exam for Canvas": _exam_export("qti"),
    "Exam pack": _exam_export("json"),
    "Exam answer template": _exam_export("template"),
    "Exam as one ZIP": _exam_export("bundle", by_command=False),
}
