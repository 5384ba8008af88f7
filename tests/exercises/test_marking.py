"""Marks and diagnoses on the tables that courses use."""

import itertools
from dataclasses import replace

import pytest

from core.api import induce
from core.data import load
from core.exercises import KINDS, Conventions, Part, make, mark, mark_parts
from core.exercises.attempt import Attempt, diagnosis, verdict_words
from core.exercises.earlier_slips import without_steps
from core.exercises.homework import TOPICS, homework, node_names, topics_for
from core.exercises.model import Task
from core.maths import numbers
from core.maths.notation import Notation
from core.text import InputError, say
from tests.tables import reference_values


def posed(kind, *picks, name="tennis"):
    return KINDS[kind].pose(Task(load(name), picks), Conventions())


def verdicts(exercise, *typed):
    answers = dict(zip((part.id for part in exercise.parts), typed, strict=True))
    return " ".join(result.verdict for result in mark(exercise, answers))


def checked(name, topic, attribute, typed, node="The whole table", threshold=None, **options):
    trace = induce(name, **options)
    (at,) = (at for at, words in node_names(trace.grown).items() if str(words) == node)
    exercise = homework(trace, at, TOPICS[topic], trace.data.index(attribute), Notation(), threshold)
    return mark(without_steps(exercise), {"a": str(typed)})[0]


@pytest.mark.parametrize(
    ("name", "topic", "right", "wrong"),
    [
        (
            "tennis",
            "entropy",
            0.940,
            {"log10": 0.283, "ln": 0.652, "sign-lost": -0.94, "one-class-only": 0.41},
        ),
        ("tennis", "entropy", 0.94, {"logs-not-weighted": 2.123, "gini-for-entropy": 0.459}),
        (
            "tennis",
            "gain",
            0.247,
            {"branches-not-weighted": -1.002, "branches-averaged": 0.293, "added": 1.634},
        ),
        ("tennis", "gain", 0.246, {"counts-as-weights": -8.769, "remainder-as-gain": 0.694}),
        ("tennis", "gain", 0.25, {"impurity-as-one": 0.306, "attribute-impurity": 1.577}),
        ("tennis", "gain", 0.247, {"other-attribute": 0.152, "pure-not-zero": -0.039}),
        ("tennis", "gain-ratio", 0.156, {"divided-by-remainder": 0.356, "divided-by-impurity": 0.262}),
        ("tennis", "gain-ratio", 0.157, {"divided-by-branches": 0.082, "inverted": 6.393}),
        ("tennis", "gain-ratio", 0.156, {"mixed-log-bases": 0.52}),
        # Slips in earlier steps: 0.171 / 1.577 and 0.293 / 1.577; 0.247 / 1.093 and 0.293 / 0.647
        ("tennis", "gain-ratio", 0.156, {"ln": 0.108, "branches-averaged": 0.186}),
        ("tennis", "gain-ratio", 0.156, {"ln": 0.226, "branches-averaged+divided-by-remainder": 0.453}),
        ("tennis", "split-info", 1.577, {"remainder-as-split-info": 0.694}),
        ("tennis", "node-gini", 0.459, {"one-minus-left-out": 0.541, "half-of-gini": 0.23}),
        ("tennis", "gini", 0.343, {"attribute-impurity": 0.663, "one-minus-left-out": 0.657}),
        ("tennis", "gini", 0.343, {"branches-averaged": 0.32}),
        (
            "golf_hours",
            "sdr",
            1.662,
            {"sample-sd": 1.073, "variance-for-sd": 19.572, "branches-averaged": 1.94},
        ),
        ("golf_hours", "sdr", 1.66, {"root-of-weighted-variance": 1.117, "remainder-as-gain": 7.659}),
    ],
)
def test_the_known_wrong_numbers_for_outlook(name, topic, right, wrong):
    assert checked(name, topic, "Outlook", right).verdict == "right"
    assert {
        checked(name, topic, "Outlook", value).mistakes[0].name: value for value in wrong.values()
    } == wrong


def test_mistakes_further_down_and_with_three_classes():
    results = [
        checked("tennis", "gain", "Temperature", x, "Outlook = Sunny") for x in (0.571, 0.54, 0.828, 0.029)
    ]
    assert results[0].verdict == "right"
    assert [r.mistakes[0].name for r in results[1:]] == [
        "root-impurity-reused",
        "root-count-reused",
        "whole-table",
    ]
    assert checked("iris", "entropy", "petal_length", 1).mistakes[0].name == "base-is-classes"


def test_every_mistake_that_fits_is_listed():
    result = checked("xor", "entropy", "A", 0.5)
    assert {m.name for m in result.mistakes} == {"one-class-only", "smallest-class-only", "gini-for-entropy"}
    lucky = checked("tennis", "gain", "Humidity", 0.152)
    assert "branches-averaged" in {mistake.name for mistake in lucky.part.unseen}
    assert "averaged as if equally large" in str(diagnosis(lucky, has_steps=False)[0][1])
    assert diagnosis(checked("tennis", "gain", "Outlook", 0.247), has_steps=False) == []


def test_homework_takes_a_threshold_and_knows_c45s_charge():
    assert checked("weather_numeric", "remainder", "temperature", 0.939, threshold=71.5).verdict == "right"
    charged = checked("iris", "gain", "petal_length", 0.918, algorithm="c45")
    assert charged.mistakes[0].name == "not-charged"
    with pytest.raises(InputError, match="from 64 to 85"):
        checked("weather_numeric", "gain", "temperature", 0, threshold=85)
    with pytest.raises(InputError, match="two different values"):
        checked("tennis", "gain", "Outlook", 0, "Outlook = Sunny")


@pytest.mark.parametrize(
    ("name", "algorithm", "topics"),
    [
        ("watermelon2_alpha", "c45", ("gain", "gain-ratio", "remainder")),
        ("loan_default", "cart", ("gini", "gini-gain")),
        ("golf_hours", "id3", ("sdr",)),
    ],
)
def test_homework_agrees_with_the_trace_at_every_node(name, algorithm, topics):
    trace, compared = induce(name, algorithm=algorithm), 0
    for at in node_names(trace.grown):
        for candidate, topic in itertools.product(trace.candidates_at(at), map(TOPICS.get, topics)):
            if candidate.question and candidate.split_info and candidate.known and candidate.status != 1:
                part = homework(trace, at, topic, candidate.attribute, Notation()).parts[-1]
                assert part.answer == pytest.approx(getattr(candidate, topic.quantity), abs=1e-9)
                compared += 1
        for topic in topics_for(trace.data).values():
            if topic.quantity == "impurity":
                assert homework(trace, at, topic, 0, Notation()).parts[0].answer >= 0
    assert compared > 5


def test_keys_on_tennis_are_the_reference_values():
    known = {round(value, 9) for (table, _quantity), value in reference_values().items() if table == "tennis"}
    assert {round(part.answer, 9) for part in posed("gain-ratio", 0).parts} <= known


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (("0.94", "0.694", "0.246", "0.694", "0.354"), "right right right wrong carried"),
        (("0.283", "0.209", "0.074", "0.475", "0.156"), "wrong wrong carried wrong right"),
        (("1", "", "", "", "0.194"), "wrong blank blank blank carried"),
        (("1", "0.694", "0.5", "1.577", "0.317"), "wrong right wrong right carried"),
        (("0.94", "0.694", "0.247", "0", "7"), "right right right wrong wrong"),
        (("?", "", "0.306", "1,577", "0.356"), "unreadable blank wrong right wrong"),
        (("0.945", "0.689", "0.256", "", ""), "right right right blank blank"),
    ],
)
def test_errors_are_carried_forward(typed, expected):
    exercise = posed("gain-ratio", 0)
    assert verdicts(exercise, *typed) == verdicts(exercise.numbered(3), *typed) == expected


def test_a_mistake_made_with_ones_own_wrong_value_is_named():
    *_steps, ratio = mark(posed("gain-ratio", 0), {"b": "0.647", "c": "0.293", "d": "1.577", "e": "0.453"})
    assert (ratio.verdict, ratio.mistakes[0].name) == ("wrong", "divided-by-remainder")


def test_a_miscounted_row_is_found_in_its_branch():
    """Sunny taken as 4 No and 1 Yes, and every later line worked out rightly from that."""
    exercise = homework(induce("tennis"), 0, TOPICS["gain-ratio"], 0, Notation())
    found = verdicts(exercise, "0.94", "0.722", "0", "0.971", "0.605", "0.335", "1.577", "0.213")
    assert found == "right wrong right right carried carried right carried"
    assert all(part.hints for part in exercise.parts)
    attempt = Attempt(exercise).after_checking({"b": "0.722", "h": "0.9"})
    assert [attempt.skips_steps(exercise.parts[place]) for place in (1, 7)] == [False, True]


def test_few_numbers_are_blamed_on_an_earlier_step_by_chance():
    exercise = posed("gain-ratio", 0)
    plain, knowing = (
        sum(bool(mark(shown, {"a": str(x / 500)})[0].mistakes) for x in range(500))
        for shown in (exercise.final_only(), without_steps(exercise))
    )
    assert plain < knowing < plain + 25


def test_a_choice_follows_from_ones_own_gains():
    root = posed("root")
    assert verdicts(root, "0.94", "0.047", "0.029", "0.152", "0.048", " humidity").endswith("right carried")
    assert verdicts(root, "0.94", "0.047", "0.029", "0.152", "0.048", "Windy").endswith("right wrong")
    assert verdicts(root, "", "", "", "", "", "Wind").endswith("unreadable")
    assert mark(root, {"f": "Temperature"})[-1].mistakes[0].name == "highest-remainder"


def test_the_bounds_are_inclusive():
    part = Part("a", "", "gain", None, 45.8, 0.2)
    assert [mark_parts([part], {"a": x})[0].verdict for x in ("46", "45.6", "46.001")] == [
        "right",
        "right",
        "wrong",
    ]


def test_the_final_answer_alone_keeps_the_marks_and_the_working():
    guided = posed("gain-ratio", 0)
    final = guided.final_only()
    assert ([part.id for part in final.parts], final.marks, final.solution) == (["a"], 5, guided.solution)
    assert verdicts(final, "0.156") == "right"


@pytest.mark.parametrize("kind", KINDS)
def test_no_hint_or_diagnosis_holds_an_answer(kind):
    for seed, lang in itertools.product(range(3), ("en", "ko")):
        exercise = make(kind, seed, lang=lang)
        secrets = [numbers.fixed(p.answer) for p in exercise.parts if p.tolerance and p.final]
        for part in exercise.parts:
            said = [*part.hints, *(words for m in part.mistakes for words in (m.title, m.explanation))]
            assert part.hints and part.working
            assert not any(secret in say(words, lang) for words in said for secret in secrets)


def test_first_time_is_settled_once_and_not_by_unreadable_text():
    attempt = Attempt(posed("gain", 0)).after_checking({"c": "0.2.4"})
    assert attempt.first_time is None
    assert attempt.after_a_hint().after_checking({"c": "0.247"}).first_time is True
    assert attempt.after_checking({"c": "0.293"}).after_checking({"c": "0.247"}).first_time is False
    assert attempt.after_looking(True).after_checking({"c": "0.247"}).first_time is False


def test_what_the_student_is_told():
    exercise = posed("gain", 0)
    attempt = Attempt(exercise).after_checking({"a": "0.95", "b": "0.693", "c": "0.257"})
    said = [str(verdict_words(result, 3)) for result in attempt.results]
    assert said == ["Not yet", "Right, within rounding", "Right method, given your (a)"]
    assert "rounded too early" in str(diagnosis(attempt.results[0], False)[0][0])
    assert "first line that differs" in str(diagnosis(replace(attempt.results[0], value=5.0), True)[0][1])
    assert attempt.at(exercise.final_only()).answers == {"a": "0.257"}


@pytest.mark.parametrize("form", ["약 {}", "about {}", "{}...", "{}…", "{}개", "{} errors", "IG ≈ {}… bits."])
def test_the_words_around_a_number_cost_no_marks(form):
    exercise = make("prune", 1)
    assert mark(exercise, {"a": form.format(exercise.parts[0].answer)})[0].verdict == "right"


@pytest.mark.parametrize("typed", ["Prune it", "PRUNE.", "“prune”", "가지치기", "가지치기 한다"])
def test_a_choice_may_be_written_as_it_reads(typed):
    assert mark(make("prune", 1), {"c": typed})[2].value == "prune"


def test_a_ratio_from_homework_is_replayed_as_a_ratio():
    trace = induce("tennis")
    root, lower = (homework(trace, at, TOPICS["gain-ratio"], 1, Notation()).replay for at in (0, 1))
    assert (root.choices["criterion"], lower.choices["criterion"]) == ("gain-ratio", "gain")
