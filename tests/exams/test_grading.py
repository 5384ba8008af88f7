import datetime
import io

import openpyxl
import pytest

from core.data import File
from core.exercises.exams import Plan, Question, build, grade, read_pack
from core.render.exam_figures import mistakes_figure
from core.render.exam_files import exam_file
from core.text import InputError
from tests.exams.making import GOLDEN, every_kind

EXAM = read_pack(GOLDEN.read_bytes())  # question 1 of variant 1 is the gain ratio of Outlook in tennis


def graded(*lines, header="student,variant,1a,1b,1c,1d,1e"):
    full = (line + "," * (header.count(",") - line.count(",")) for line in lines)
    return grade(EXAM, File("answers.csv", "\n".join([header, *full]).encode()))


def verdicts(grades, student=0):
    return [one.verdict for one in grades.scripts[student].marked[:5]]


def notes(grades):
    return " ".join(map(str, grades.notes))


def test_the_key_earns_full_marks_in_every_kind():
    exam = every_kind("ko")
    answers = [
        {"student": f"학생{v.id}", "variant": v.id}
        | {p.id: p.answer if p.options else f"{p.answer:.3f}" for p in v.parts}
        for v in exam.variants
    ]
    grades = grade(read_pack(exam_file(exam, "json")), answers)
    assert grades.marked == [variant.marks for variant in exam.variants]
    assert grades.notes == () and grades.mistakes() == []


def test_an_error_is_carried_forward_and_counted_once():
    grades = graded(
        "A,1,0.652,0.694,-0.042,1.577,-0.027", "B,1,0.652,0.481,0.171,,abc", "C,1,.94,.694,.246,1.577,.5"
    )
    assert verdicts(grades) == ["wrong", "right", "carried", "right", "carried"]
    assert verdicts(grades, 1) == ["wrong", "wrong", "carried", "blank", "unreadable"]
    assert [row[:3] for row in grades.totals()][1:] == [("A", "1", 4), ("B", "1", 1), ("C", "1", 4)]
    bars = mistakes_figure(grades, "en")
    assert bars.data[0].x == (2, 1) and "base e" in bars.layout.yaxis.ticktext[0]


def test_two_mistakes_that_read_alike_share_a_bar():
    (tally,) = graded("A,1,0.410", "B,1,0.531").mistakes()
    assert (tally.title, tally.students) == ("Only one class was counted.", 2)


def test_nobody_is_dropped():
    grades = graded("007,01,0.94", "7,1.0,0.94", "Kim,9,0.94", "Lee,,", ",1,0.94", ",2,,,,,", "Absent,2")
    assert [(one.student, one.total) for one in grades.scripts] == [
        ("007", 1), ("7", 1), ("Kim", None), ("Lee", None), ("", 1), ("Absent", 0),
    ]  # fmt: skip
    assert ("Kim", "9", "1a", "0.94", None, "unreadable", "unknown-variant") in grades.rows()
    assert {row[0] for row in grades.rows()} == {"student", "007", "7", "Kim", "Lee", "", "Absent"}
    for words in (
        "007 (line 2) and 7 (line 3)",
        "“9” for Kim (line 4)",
        "name no student",
        "no variant, so they have no marks: Lee",
        "count as 0 in the mean: Absent",
        "no column for 2a",
    ):
        assert words in notes(grades)


@pytest.mark.parametrize(
    "date", ["14-May", "May-14", "05월 14일", "5/14/2027", "14.05.2027", "2027-05-14 00:00:00"]
)
def test_a_fraction_that_became_a_date_is_not_taken_for_arithmetic(date):
    grades = graded(f"A,1,{date},347/500")
    assert verdicts(grades)[:2] == [
        "unreadable",
        "right",
    ] and "made dates of these answers: 1a of A" in notes(grades)


def test_the_template_keeps_what_is_typed_and_comes_back():
    book = openpyxl.load_workbook(io.BytesIO(exam_file(EXAM, "template")))
    sheet = book.active
    assert [cell.value for cell in sheet[1]][:4] == ["student", "variant", "1a", "1b"]
    assert book._cell_styles[0].numFmtId == 49  # text, in every cell that has no style of its own
    sheet["A2"], sheet["C2"], sheet["D2"], sheet["E2"] = "007", "47/50", 0.694, datetime.date(2027, 1, 4)
    book.save(file := io.BytesIO())
    grades = grade(EXAM, File("answers.xlsx", file.getvalue()))
    assert [script.student for script in grades.scripts] == ["007"]
    assert verdicts(grades) == ["right", "right", "unreadable", "blank", "blank"]


def test_columns_are_found_whatever_their_case_order_and_separator():
    grades = graded("0,94;x@example.org;1;A", header="1A;Mail;Variant;Student")
    assert verdicts(grades)[0] == "right" and "not marked: Mail" in notes(grades)


@pytest.mark.parametrize(
    "header",
    ["Name,Student ID,Variant,(1a),Q1b,1.c", "이름,학번,시험지,1(a),1 b,1C", "name,student,variant,1a,1b,1c"],
)
def test_headings_may_be_copied_from_the_sheet(header):
    grades = graded("Kim,2027001,V1,0.94,-,0.247", header=header)
    assert grades.scripts[0].student == "2027001" and verdicts(grades)[:3] == ["right", "blank", "right"]


@pytest.mark.parametrize("beside", ["1a %,Student #", "(1a),Student."])
def test_a_heading_that_only_looks_like_the_right_one_is_passed_over(beside):
    grades = graded("100,17,Kim,V1,0.94", header=f"{beside},Student,Variant,1a")
    assert grades.scripts[0].student == "Kim" and verdicts(grades)[0] == "right"


def test_answers_that_fit_another_variant_are_pointed_out():
    grades = graded(
        "Typo,2,.94,.694,.247,1.577,.156", "Weak,2,.1,.2,.3,.4,.5", "Good,1,.94,.694,.247,1.577,.156"
    )
    assert "check the sheets: variant 1 for Typo (line 2)." in notes(grades)


def test_the_wrong_pack_is_noticed():
    assert f"exam code {EXAM.code}" in notes(graded(*(f"S{n},1,.1,.5,.9,.2,.7" for n in range(5))))


@pytest.mark.parametrize(
    ("header", "line", "message"),
    [
        ("who,variant,1a", "A,1,1", "need the columns"),
        ("student,variant,x", "A,1,1", "need the columns"),
        ("student,variant,1a", ",1,", "no answers yet"),
    ],
)
def test_a_file_that_cannot_be_marked_says_why(header, line, message):
    with pytest.raises(InputError, match=message):
        graded(line, header=header)


def test_a_variant_may_be_named_as_on_its_sheet():
    exam = build(Plan((Question("entropy"),), 2, 1))
    rows = [{"student": name, "variant": name, "1a": "1"} for name in ("Variant 2", "시험지 2번", "2번")]
    assert [script.variant for script in grade(exam, rows).scripts] == ["2"] * 3
