"""The exercises on 1R, bagging and AdaBoost, solved again from only what the student is shown."""

import math
import re
from collections import Counter
from fractions import Fraction

import pytest

from core.data import load
from core.exercises import Conventions
from core.exercises.fairness import flaws
from core.exercises.generator import make, variants
from core.exercises.marking import mark


def cells(table):
    return [[str(cell.words) for cell in row.cells] for row in table.rows]


def solved_one_rule(exercise):
    _numbers, *columns, target = zip(*cells(exercise.given[0]), strict=True)
    errors = []
    for column in columns:
        pairs = Counter(zip(column, target, strict=True))
        errors.append(len(target) - sum(max(pairs[value, name] for name in target) for value in set(column)))
    return [*errors, exercise.columns[errors.index(min(errors))], 1 - min(errors) / len(target)]


def solved_out_of_bag(exercise):
    rows, samples = (
        cells(exercise.given[0]),
        [sample.split(", ") for _tree, sample in cells(exercise.given[1])],
    )
    votes = {}
    for number, _actual, *said in rows:
        if own := [vote for vote, sample in zip(said, samples, strict=True) if number not in sample]:
            votes[number] = max((row[1] for row in rows), key=own.count)
    wrong = sum(votes.get(number, actual) != actual for number, actual, *_said in rows)
    asked = str(exercise.parts[1].prompt).split()[-1]
    return [len(rows) - len(set(samples[0])), votes[asked], wrong / len(votes)]


def solved_boosting(exercise):
    name, sign, bound, first, second = re.search(
        r"“(.+) ([≤=∈]) (.+) → (.+), else (.+)”", str(exercise.prompt)
    ).groups()
    rows, column = cells(exercise.given[0]), 1 + exercise.columns.index(name)
    passes = [
        float(r[column]) <= float(bound) if sign == "≤" else r[column] in bound.strip("{}").split(", ")
        for r in rows
    ]
    wrong = [(first if passed else second) != row[-2] for row, passed in zip(rows, passes, strict=True)]
    weights = [Fraction(row[-1]) for row in rows]
    assert sum(weights) == 1
    error = sum(weight for weight, bad in zip(weights, wrong, strict=True) if bad)
    asked = [int(str(part.prompt).split()[-1]) - 1 for part in exercise.parts[2:]]
    new = [weights[row] / 2 / (error if wrong[row] else 1 - error) for row in asked]
    return [float(error), math.log(1 / error - 1) / 2, *map(float, new)]


SOLVERS = {"one-rule": solved_one_rule, "out-of-bag": solved_out_of_bag, "adaboost": solved_boosting}


@pytest.mark.parametrize("kind", SOLVERS)
def test_the_key_follows_from_the_question_and_every_mistake_is_named(kind):
    for exercise in (*(make(kind, seed) for seed in range(15)), *variants(kind, 25, 0)):
        answers = SOLVERS[kind](exercise)
        assert [part.answer for part in exercise.parts] == pytest.approx(answers)
        assert flaws(exercise) == 0
        typed = {
            p.id: a if isinstance(a, str) else f"{a:.3f}"
            for p, a in zip(exercise.parts, answers, strict=True)
        }
        assert {result.verdict for result in mark(exercise, typed)} == {"right"}
        for place, part in enumerate(exercise.parts):
            for mistake in part.mistakes:
                assert mistake in mark(exercise, {part.id: str(mistake.value)})[place].mistakes


def test_the_known_mistakes_on_the_ten_points():
    _error, alpha, heavier, lighter = make("adaboost", 0, data=load("adaboost_10")).parts
    assert [round(part.answer, 3) for part in (alpha, heavier, lighter)] == [0.424, 0.167, 0.071]
    values = {mistake.name: round(mistake.value, 3) for mistake in (*alpha.mistakes, *heavier.mistakes)}
    wanted = {
        "log10": 0.184,
        "log2": 0.611,
        "no-half": 0.847,
        "not-normalised": 0.153,
        "signs-swapped": 0.052,
    }
    assert wanted.items() <= values.items()


def test_an_error_by_count_is_named_and_carried_into_alpha():
    exercise = variants("adaboost", 2, 0)[0]
    counted = next(m.value for m in exercise.parts[0].mistakes if m.name == "error-by-count")
    error, alpha, *_weights = mark(exercise, {"a": str(counted), "b": str(math.log(1 / counted - 1) / 2)})
    assert (error.mistakes[0].name, alpha.verdict) == ("error-by-count", "carried")


def test_alpha_follows_the_convention_and_the_weights_do_not():
    exercise = make("adaboost", 0, data=load("adaboost_10"), conventions=Conventions(half_alpha=False))
    assert [round(part.answer, 3) for part in exercise.parts] == [0.3, 0.847, 0.167, 0.071]
    assert "½" not in " ".join(map(str, exercise.stated))
    assert mark(exercise, {"b": "0.424"})[1].mistakes[0].name == "halved"
