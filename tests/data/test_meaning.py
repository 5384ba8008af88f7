"""What the cells mean: numbers, categories, labels, dates, the target and weights."""

import numpy as np
import pandas as pd
import pytest

from core.data import load
from core.text import InputError
from tests.data.reading import contents, notes, one_column, table


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["4,5", "1.234,5", "1.234"], [4.5, 1234.5, 1234]),
        (["4.5", "1,234.5", "1,234"], [4.5, 1234.5, 1234]),
        (["1 234", "1\u202f000,5", "1'000", "1,23,456"], [1234, 1000.5, 1000, 123456]),
        (["−3", "–2.5", "+1", "１２", "1E3"], [-3, -2.5, 1, 12, 1000]),
        (["2.25-", "3"], [-2.25, 3]),
        (["85%", "7 %", "12,5%"], [0.85, 0.07, 0.125]),
        (["$5", "-$1,200.50", "3 €", "500원", "($2.50)"], [5, -1200.5, 3, 500, -2.5]),
        (["125K", "100K", "70K", "120K", "95K", "60K"], [125, 100, 70, 120, 95, 60]),
        (["1", "NA", "?", "", "#DIV/0!", "n/a", "inf", "2"], [1, *"??????", 2]),
        (["85", "80", "about 83", "70", "68", "65"], [85, 80, "?", 70, 68, 65]),
        (["01", "1", "02", "1"], None),
        (["None", "NA", "TRUE", "null", "-"], None),
        (["2", "3", "4", "5more"], None),
        (["20대", "30대", "40대", "20대"], None),
        (["10-19", "20-29", "10-19"], None),
        (["AA", "Aa", "aa", "AaBb", "aabb"], None),
        (["Y", "y", "N", "n", "Y", "N"], ["Y", "Y", "N", "N", "Y", "N"]),
        (["<=30", "≤30", "31-40", "31–40"], ["<=30", "<=30", "31-40", "31-40"]),
        (["café", "cafe\u0301", "tea", "tea.", "ｔｅａ\u200b"], ["café", "café", "tea", "tea", "tea"]),
    ],
)
def test_values(cells, values):
    assert contents(one_column(cells))["A"] == (values or cells)


@pytest.mark.parametrize(
    ("cell", "separator", "guess"), [("1,234", "\t", 1234), ("1,234", ";", 1.234), ("1.234", ";", 1.234)]
)
def test_an_ambiguous_number_is_never_guessed_silently(cell, separator, guess):
    data = one_column(["950", cell], separator=separator)
    assert contents(data)["A"] == [950, guess]
    assert f"{cell} (line 3)" in notes(data)
    told = [contents(one_column(["950", cell], separator=separator, decimal=mark))["A"][1] for mark in ".,"]
    assert sorted(told) == [1.234, 1234]


def test_other_columns_settle_the_decimal_mark():
    assert contents(table("A;B;Y\n1.234;0,5;a\n950;1,25;b"))["A"] == [1234, 950]


def test_letter_case_can_be_decided():
    assert contents(one_column(["Aa", "aa"], merge_case=True))["A"] == ["Aa", "Aa"]
    assert contents(one_column(["Sun", "sun"], merge_case=False))["A"] == ["Sun", "sun"]


@pytest.mark.parametrize(
    ("name", "cells", "aside"),
    [
        ("PassengerId", range(892, 900), True),
        ("RID", range(1, 6), True),
        ("번호", range(1, 6), True),
        ("Unnamed: 0", [7, 2, 9, 4], True),
        ("Name", ["Kim", "Lee", "Park"], True),
        ("Ticket", [f"T{n % 45}" for n in range(60)], True),
        ("When", ["2024-01-02", "2024-01-02", "3/1/2024"], True),
        ("When", [20240102, 20240103, 20240102], True),
        ("Date", [45292, 45293, 45292], True),
        ("날", ["2024. 1. 2.", "2024년 1월 3일"], True),
        ("Fare", [n * 1.37 for n in range(40)], False),
        ("Income", range(1000, 90000, 1700), False),
        ("Hours", range(1, 9), False),
        ("Paid", [3, 9, 4, 7], False),
        ("Day", ["Mon", "Tue", "Mon", "Wed"], False),
        ("Year", [2007, 2008, 2009], False),
        ("Colour", ["red", "green", "blue"], False),
    ],
)
def test_row_labels_and_dates_are_set_aside(name, cells, aside):
    cells = list(map(str, cells))
    assert (name not in contents(one_column(cells, name))) == aside
    assert name in contents(one_column(cells, name, keep=name))


def test_a_date_that_is_kept_is_no_number():
    assert contents(one_column(["20240102", "20240103"], keep="A"))["A"] == ["20240102", "20240103"]


@pytest.mark.parametrize(
    ("text", "target", "classes"),
    [
        ("PassengerId,Survived,Sex,Embarked\n1,0,m,S\n2,1,f,C\n3,1,f,S", "Survived", ("0", "1")),
        ("Class,Sex,Survived\n1st,m,No\n2nd,f,Yes", "Survived", ("No", "Yes")),
        ("Class,Alcohol,Proline\n1,14.2,1065\n2,12.3,520\n1,13.2,735", "Class", ("1", "2")),
        ("A,Y,id\na,no,7\nb,yes,8", "Y", ("no", "yes")),
        ("A,Y,Remarks\na,no,checked\nb,yes,checked", "Y", ("no", "yes")),
        ("A,Y,Notes\na,no,\nb,yes,", "Y", ("no", "yes")),
        ("A,Y\na,1\nb,-1\nb,1.0\na,NA", "Y", ("1", "-1")),
        ("A,Y\na,25\nb,30\na,46\nb,30", "Y", ()),
    ],
)
def test_the_target(text, target, classes):
    data = table(text)
    assert (data.target.name, data.classes) == (target, classes)


def test_the_task_can_be_decided():
    assert table("A,Y\na,0\nb,1", task="regression").regression
    assert table("A,Y\na,2.5\nb,30\nb,7", task="class").classes == ("2.5", "30", "7")


def test_a_count_column_weighs_the_rows():
    text = "A,Y,Count\na,yes,30\na,no,0\nb,yes,5\nb,no,12"
    data = table(text)
    assert (data.target.name, data.weights.tolist(), data.row_numbers.tolist()) == (
        "Y",
        [30, 5, 12],
        [1, 3, 4],
    )
    assert table(text, target="Count").weights.tolist() == [1] * 4
    assert table(text.replace("Count", "w"), weights="w").weights.tolist() == [30, 5, 12]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("A,Y\n45365,yes\n45372,no", "could be a spreadsheet's dates"),
        ("A,Y\n1,yes\n2,no\nx3,no", "“x3” in line 4"),
        pytest.param("A,Y\n" + "".join(f"t{n % 51},{n % 2}\n" for n in range(200)), "Over 50", id="many"),
        ("A,Y\na,yes", "only one row"),
        ("A,Y\na,yes\nb,yes", "same Y"),
        ("A,B,Y\na,1,yes\na,2,no", "no use for a split: A"),
        ("A,Y\n1,yes\n-inf,no\n2,no", "infinite value in line 3"),
    ],
)
def test_degenerate_tables_are_explained(text, note):
    assert note in notes(table(text))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"target": "Z"}, "no column Z. The columns are A, W and Y"),
        ({"target": "Y", "ignore": "Y"}, "two uses"),
        ({"weights": "W"}, "line 3 of W"),
        ({"numeric": "A"}, "A holds text"),
        ({"ignore": ["A", "W"]}, "at least one attribute"),
        ({"encoding": "klingon"}, "no encoding"),
    ],
)
def test_options_that_cannot_hold(options, message):
    with pytest.raises(InputError, match=message):
        table("A,W,Y\na,1,yes\nb,-1,no", **options)


def test_a_data_frame_keeps_its_numbers_and_kinds():
    frame = pd.DataFrame(
        {
            "x": [0.1 + 0.2, np.nan, 1e-300],
            "n": pd.array([4, None, 2], "Int64"),
            "code": pd.Categorical([3, 1, 3]),
            7: [True, False, True],
            "when": pd.date_range("2024-01-01", periods=3),
            "text": ["None", None, "NA"],
            "y": [1, 0, 1],
        }
    )
    data = load(frame)
    frame.loc[0, "x"] = 9
    assert contents(data) == {
        "x": [0.1 + 0.2, "?", 1e-300],
        "n": [4, "?", 2],
        "code": ["3", "1", "3"],
        "7": ["True", "False", "True"],
        "text": ["None", "?", "NA"],
        "y": ["1", "0", "1"],
    }


def test_the_row_limit_is_for_files():
    assert len(load(pd.DataFrame({"x": np.arange(200_001) / 2, "y": np.arange(200_001) % 2}))) == 200_001


def test_a_dataset_passes_through_or_takes_another_target():
    data = load("tennis")
    assert load(data, target=None, ignore=()) is data
    assert list(contents(load(data, target="Windy", ignore="Outlook")))[-2:] == ["PlayTennis", "Windy"]


def test_too_many_classes_are_refused_before_the_other_columns_are_read(monkeypatch):
    rows = "".join(f"{n % 7},{'ab'[n % 2]},town {n % 300}\n" for n in range(1200))
    assert load(f"x,Outcome,town\n{rows}".encode()).target.name == "Outcome"
    monkeypatch.setattr("core.data.reader._roles", None)
    with pytest.raises(InputError, match="town has 300 different values"):
        load(f"x,z,town\n{rows}".encode())


def test_a_stray_comma_does_not_prove_a_decimal_comma():
    data = load(b"price;y\n1,200;a\n3,400;b\n950,;a\n")
    assert not data.attributes[0].numeric
    assert any("950," in str(note) for note in data.notes)
