"""The exercises on neighbours, naive Bayes and clustering, solved again by scikit-learn and SciPy."""

import re
from functools import partial

import numpy as np
import pandas as pd
import pytest
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import cdist, squareform
from sklearn.naive_bayes import CategoricalNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import MinMaxScaler, OrdinalEncoder

from core.data import load
from core.exercises.fairness import answer_key, flaws
from core.exercises.generator import make, variants
from core.exercises.links import exercise_at, link_to
from core.exercises.marking import mark
from core.methods.clusters import to_cluster


def shown(exercise):
    """The given table without its first column, which names the rows."""
    return np.array([[str(cell.words) for cell in row.cells[1:]] for row in exercise.given[0].rows])


def new_point(exercise):
    return [list(map(float, re.search(r"= \((.+?), (.+?)\)", str(exercise.prompt)).groups()))]


def named_rows(exercise):
    return [int(number) - 1 for number in re.findall(r"#(\d+)", str(exercise.prompt))]


def solved_vote(exercise):
    rows, classes, query = shown(exercise)[:, :2].astype(float), shown(exercise)[:, 2], new_point(exercise)
    return [*cdist(query, rows)[0], str(KNeighborsClassifier(3).fit(rows, classes).predict(query)[0])]


def solved_scaling(exercise):
    rows = shown(exercise)[:, :2].astype(float)
    scaled = MinMaxScaler().fit(rows).transform
    query = scaled(new_point(exercise))
    return [*query[0], cdist(query, scaled(rows[named_rows(exercise)]))[0, 0]]


def solved_bayes(alpha, exercise):
    cells, prompt = shown(exercise), str(exercise.prompt)
    query = [re.search(f"{name} = (.+?)(,| and |\\. By)", prompt)[1] for name in exercise.columns[:-1]]
    coded = OrdinalEncoder().fit(cells[:, :-1]).transform
    model = CategoricalNB(alpha=alpha).fit(coded(cells[:, :-1]), cells[:, -1])
    scores = dict(zip(model.classes_, np.exp(model.predict_joint_log_proba(coded([query]))[0]), strict=True))
    asked = prompt.rpartition(" is ")[2][:-1]
    return [*(scores[name] for name in dict.fromkeys(cells[:, -1])), scores[asked] / sum(scores.values())]


def solved_pass(exercise):
    rows = shown(exercise).astype(float)
    labels = cdist(rows, rows[named_rows(exercise)]).argmin(axis=1)
    centres = np.array([rows[labels == c].mean(axis=0) for c in (0, 1)])
    return [*centres.flat, ((rows - centres[labels]) ** 2).sum()]


def solved_heights(method, exercise):
    return linkage(squareform(shown(exercise).astype(float)), method)[:, 2].tolist()


SOLVERS = {
    "knn": (solved_vote, "iris", "no-square-root"),
    "knn-scaling": (solved_scaling, "iris", "no-scaling"),
    "naive-bayes": (partial(solved_bayes, 1e-12), "tennis", "no-prior"),
    "laplace": (partial(solved_bayes, 1), "contact_lenses", "denominator-plus-one"),
    "k-means": (solved_pass, "penguins", "old-centres"),
    "single-linkage": (partial(solved_heights, "single"), "iris", "complete-linkage"),
    "complete-linkage": (partial(solved_heights, "complete"), "iris", "average-linkage"),
    "average-linkage": (partial(solved_heights, "average"), "cafe_customers", "single-linkage"),
}


@pytest.mark.parametrize("kind", SOLVERS)
def test_the_key_agrees_and_each_mistake_is_recognised(kind):
    solve, name, typical = SOLVERS[kind]
    series = variants(kind, 30, 0)
    assert len(set(map(answer_key, series))) == 30
    made_up = (*series, *(make(kind, seed) for seed in range(15)))
    for exercise in made_up:
        assert flaws(exercise) == 0
        assert typical in {mistake.name for part in exercise.parts for mistake in part.mistakes}
        for place, part in enumerate(exercise.parts):
            for mistake in part.mistakes:
                assert mistake in mark(exercise, {part.id: str(mistake.value)})[place].mistakes
    for exercise in (*made_up, *variants(kind, 4, 0, data=load(name))):
        answers = solve(exercise)
        assert [part.answer for part in exercise.parts] == pytest.approx(answers)
        typed = [a if isinstance(a, str) else f"{a:.3f}" for a in answers]
        marked = mark(exercise, dict(zip("abcdefghi", typed, strict=False)))
        assert {result.verdict for result in marked} == {"right"}


def test_a_forgotten_prior_is_named_once_and_carried_into_the_posterior():
    exercise = make("naive-bayes", 0)
    bare = [next(m.value for m in part.mistakes if m.name == "no-prior") for part in exercise.parts]
    first, _second, posterior = mark(exercise, dict(zip("abc", map(str, bare), strict=True)))
    assert (first.mistakes[0].name, posterior.verdict) == ("no-prior", "carried")


def test_a_wrong_centre_is_carried_into_the_sse():
    exercise = make("k-means", 0)
    rows, (*centres, sse) = shown(exercise).astype(float), solved_pass(exercise)
    size = (cdist(rows, rows[named_rows(exercise)]).argmin(axis=1) == 0).sum()
    typed = [centres[0] + 1, *centres[1:], sse + size]  # a centre 1 off adds 1 for each of its rows
    assert mark(exercise, dict(zip("abcde", map(str, typed), strict=True)))[-1].verdict == "carried"


@pytest.mark.parametrize("heights", ["10 5 4 8 1.5 9 2", "1 2 1 3 2 3 1"], ids=["numbers", "read as classes"])
@pytest.mark.parametrize("kind", ["k-means", "single-linkage"])
def test_a_table_of_x_and_y_is_clustered_on_both(kind, heights):
    data = load(pd.DataFrame({"x": [2, 3.5, 8, 5, 17, 12, 27], "y": list(map(float, heights.split()))}))
    assert [column.name for column in to_cluster(data).attributes] == ["x", "y"]
    exercise = make(kind, 1, data=data)
    assert (exercise.columns, exercise.target) == (["x", "y"], None)
    assert [part.answer for part in exercise.parts] == pytest.approx(SOLVERS[kind][0](exercise))
    assert exercise_at(link_to(exercise)).rows == exercise.rows


def test_two_classes_written_as_numbers_are_no_coordinate():
    assert [column.name for column in to_cluster(load("adaboost_10")).attributes] == ["x"]
