import math
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.exercises import Conventions
from core.exercises.exams import (
    Plan,
    Question,
    build,
    building,
    cautions,
    new_seed,
    pack_bytes,
    read_pack,
    replaced,
)
from core.exercises.exams.building import shares
from core.render.paper.exam import key
from core.render.paper.pdf import typst_source
from core.text import InputError
from tests.exams.making import SEED, awkward, every_kind, tennis

PLAN = Plan((Question("gain", 5), Question("root", 10, steps=False), Question("gain")), 4, SEED)


def entropy(labels):
    return -sum(n / len(labels) * math.log2(n / len(labels)) for n in Counter(labels).values())


def changes(before, after):
    pairs = enumerate(zip(before.variants, after.variants, strict=True))
    return {
        (v, q)
        for v, (a, b) in pairs
        for q in range(len(a.problems))
        if a.problems[q].rows != b.problems[q].rows
    }


def test_the_key_follows_from_the_rows_in_the_pack():
    for variant in read_pack(pack_bytes(build(PLAN))).variants:
        problem = variant.problems[0]
        column, rows = problem.columns.index(problem.parts[-1].attribute), problem.rows
        branches = [
            [row[-1] for row in rows if row[column] == value] for value in {row[column] for row in rows}
        ]
        gain = entropy([row[-1] for row in rows]) - sum(len(b) / len(rows) * entropy(b) for b in branches)
        assert problem.parts[-1].answer == pytest.approx(gain)
        assert [[part.marks for part in one.parts] for one in variant.problems] == [
            [1, 2, 2],
            [10],
            [1, 1, 1],
        ]
        assert [part.id for part in variant.parts] == ["1a", "1b", "1c", "2a", "3a", "3b", "3c"]


def test_a_seed_gives_one_exam_and_every_variant_is_worth_the_same():
    assert pack_bytes(build(PLAN)) == pack_bytes(build(PLAN))
    assert build(replace(PLAN, seed=new_seed())).code != build(PLAN).code
    assert max(new_seed() for _try in range(5)) > 2**100
    assert len({tuple(one.marks for one in variant.problems) for variant in every_kind().variants}) == 1


def test_one_kind_twice_on_one_table_is_two_questions():
    for variant in tennis("entropy", "entropy", "gain", "gain", variants=4).variants:
        assert len({round(problem.parts[-1].answer, 3) for problem in variant.problems}) == 4


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.integers(50, 5000), st.lists(st.integers(1, 3), min_size=1, max_size=12))
def test_marks_add_up_and_no_step_is_worth_nothing(hundredths, weights):
    each = shares(hundredths / 100, weights)
    assert sum(each) == pytest.approx(hundredths / 100) and min(each) > 0


def test_replacing_changes_only_what_was_asked_and_survives_other_edits():
    exam = read_pack(pack_bytes(build(PLAN)))
    one, all = replaced(exam, 1, 2), replaced(exam, 0)
    assert changes(exam, one) == {(2, 1)} and changes(exam, all) == {(v, 0) for v in range(4)}
    assert changes(one, replaced(one, 1, 2)) == {(2, 1)} and one.variants[2].marks == exam.variants[2].marks
    questions = (PLAN.questions[0], replace(PLAN.questions[1], marks=4), Question("entropy"))
    edited = build(replace(PLAN, questions=questions, title="Final"), one)
    assert changes(one, edited) == {(v, 2) for v in range(4)} and edited.variants[2].problems[1].marks == 4


def test_removing_a_question_leaves_those_behind_it_under_their_new_numbers():
    exam = read_pack(pack_bytes(build(PLAN)))
    shorter = build(replace(exam.plan, questions=exam.plan.questions[1:]), exam)
    for before, after in zip(exam.variants, read_pack(pack_bytes(shorter)).variants, strict=True):
        assert [one.rows for one in after.problems] == [one.rows for one in before.problems[1:]]
        assert [part.id for part in after.parts] == ["1a", "2a", "2b", "2c"]
        assert after.parts[-1].follows == "({2a} + (-{2b}))"


def test_a_replacement_is_as_much_work_as_the_other_variants():
    questions = Question("root", table="watermelon2"), Question("entropy")
    exam = build(Plan(questions, 13, 1))
    for _time in range(3):
        exam = replaced(replaced(exam, 0, 5), 1, 5)
        roots, entropies = exam.by_question
        assert len({len(one.parts) for one in roots}) == 1
        assert {len({row[-1] for row in one.rows}) for one in entropies} == {3}


def test_a_pack_cannot_draw_again_from_a_table_that_it_does_not_hold():
    with pytest.raises(InputError, match="Choose the table"):
        replaced(read_pack(pack_bytes(awkward())), 0)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"variants": 0}, "1 to 300 variants"),
        ({"variants": 151, "questions": (Question("gain"),) * 10}, "1 to 150 variants"),
        ({"questions": ()}, "1 to 50 questions"),
        ({"questions": (Question("gain", math.nan),)}, "Question 1: Give a question"),
        ({"questions": (Question("gain"), Question("sdr", table="tennis"))}, "Question 2: .* numeric target"),
    ],
)
def test_a_plan_that_cannot_be_met_says_why(change, message):
    with pytest.raises(InputError, match=message):
        build(replace(PLAN, **change))


def test_an_exam_whose_pack_would_be_too_large_to_upload_is_refused(monkeypatch):
    monkeypatch.setattr(building, "ROOM_IN_A_PACK", 0.65 * len(pack_bytes(build(PLAN))))
    with pytest.raises(InputError, match="1 to 2 variants, not 4"):
        build(PLAN)


def test_the_instructor_is_told_of_answers_that_repeat_and_of_lucky_mistakes():
    exam = build(Plan((Question("gain"), Question("entropy", table="tennis")), 30, 1))
    for variant in (0, 14):
        exam = replaced(exam, 1, variant)
    answers = [round(variant.problems[1].parts[0].answer, 3) for variant in exam.variants]
    (caution,) = map(str, cautions(exam))
    assert caution.startswith(
        f"Question 2: the 30 variants have {len(set(answers))} different final answers. "
    )
    reopened = read_pack(pack_bytes(build(Plan((Question("gain", table="xor"),), 1, 1))))
    assert "a mistake gives the right number too" in typst_source(key(reopened, "a4"))
    (caution,) = map(str, cautions(reopened))
    assert "a common mistake happens to give the right number (variants: 1)" in caution


def test_a_pack_keeps_the_alpha_convention():
    exam = build(Plan((Question("adaboost"),), 1, 1, conventions=Conventions(half_alpha=False)))
    assert read_pack(pack_bytes(exam)).plan.conventions == exam.plan.conventions
