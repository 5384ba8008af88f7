"""What outlives a visit: the link to an exercise, and the record of progress."""

import base64
import json
import zlib

import pytest

from core.data import load
from core.exercises import KINDS, Conventions, make
from core.exercises.links import exercise_at, link_to
from core.exercises.progress import Progress, read_progress
from core.text import InputError
from tests.tables import FIXTURES

OLD_LINKS = json.loads((FIXTURES / "exercise_links.json").read_text(encoding="utf-8"))


def packed(record):
    return "1." + base64.urlsafe_b64encode(zlib.compress(json.dumps(record).encode())).decode()


@pytest.mark.parametrize("kind", KINDS)
def test_a_link_reopens_the_same_exercise(kind):
    exercise = make(kind, 3, lang="ko", conventions=Conventions("Info", 4))
    again = exercise_at(link_to(exercise))
    assert (again.rows, again.prompt, again.stated) == (exercise.rows, exercise.prompt, exercise.stated)
    assert [part.answer for part in again.parts] == [part.answer for part in exercise.parts]


@pytest.mark.parametrize("old", OLD_LINKS, ids=lambda old: old["kind"])
def test_links_that_were_given_out_still_open(old):
    """Never make these again: students have them."""
    exercise = exercise_at(old["link"])
    assert exercise.kind == old["kind"]
    assert [part.answer for part in exercise.parts] == pytest.approx(old["answers"], abs=1e-6)


def test_awkward_words_survive_a_link():
    exercise = make("entropy", 1, data=load(FIXTURES / "inputs" / "awkward_labels.csv"))
    assert exercise_at(link_to(exercise)).rows == exercise.rows


def test_a_damaged_link_is_said_to_be_so():
    link, rules = OLD_LINKS[1]["link"], ["H", 3, 2, False]
    columns = [["A", ["a", "b"], [0, 1, 0, 1]], ["Y", ["x", "y"], [0, 1, 1, 1]]]
    assert exercise_at(packed(["gain", "", columns, [0], [], rules])).kind == "gain"
    wrong = [
        ["gain", "", columns, [5], [], rules],
        ["gain", "", [], [0], [], rules],
        ["sdr", "", columns, [0], [], rules],
        ["gain", "", columns, [0], [], ["H", 10**9, 2, False]],
        ["gain", "", [columns[0], ["Y", ["x"], [0, 1, None, 1]]], [0], [], rules],
        ["gain", "", [[name, values, cells * 9] for name, values, cells in columns], [0], [], rules],
        "a" * 10**6,
        None,
    ]
    for damaged in ["", "1.", "한글", link[:-9], link[:40] + link[41:], *map(packed, wrong)]:
        with pytest.raises(InputError, match="damaged"):
            exercise_at(damaged)
    with pytest.raises(InputError, match="later TreeTrace"):
        exercise_at("2" + link[1:])


def test_progress_points_at_the_weakest_skill():
    progress = Progress()
    assert progress.weakest() == "entropy"
    for number, (kind, right) in enumerate(
        [("entropy", True), ("root", False), ("gini", False), ("gini", True)], 1
    ):
        progress = read_progress(progress.after(kind, right, "2027-01-02", number).text())
    assert (progress.weakest(), progress.right, progress.tried) == ("root", 2, 4)
    assert [Progress({"gain": past}).streak("gain") for past in ("", "110", "10111", "11")] == [0, 0, 3, 2]
    assert progress.after("gini", True, "2027-01-02", 4) == progress
    tomorrow = progress.after("root", True, "2027-01-03", 5)
    assert (tomorrow.weakest(), tomorrow.right, tomorrow.tried) == ("gain", 1, 1)


@pytest.mark.parametrize(
    "text",
    [
        "{",
        "[]",
        "null",
        "{}",
        '{"format": "1"}',
        '{"format": 1, "skills": []}',
        '{"format": 1, "right": 2}',
        "[" * 9000,
    ],
)
def test_damaged_progress_is_said_to_be_so(text):
    with pytest.raises(InputError, match="damaged"):
        read_progress(text)


def test_progress_from_another_release():
    assert read_progress('{"format": 1, "skills": {"unheard-of": "10"}}').skills == {"unheard-of": "10"}
    with pytest.raises(InputError, match="later TreeTrace"):
        read_progress('{"format": 2, "anything": 1}')
