"""New rows are matched to the training table."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from core.data import load, new_rows
from core.data.catalogue import TABLES
from core.data.dataset import UNSEEN
from core.text import InputError
from tests.data.reading import INPUTS, one_column

ROW = {"Windy": True, "note": "x", "humidity": 80.5, "temperature": None, "outlook": " Rainy"}


@pytest.mark.parametrize(
    "source",
    [
        ROW,
        [ROW],
        {name: [value] for name, value in ROW.items()},
        pd.DataFrame([ROW]),
        pd.Series(ROW),
        b"Title\nWINDY;humidity;temperature;outlook\ntrue;80,5;NA;rainy",
        b"rainy,?,80.5,TRUE",
    ],
)
def test_one_row_in_any_form(source):
    assert_array_equal(new_rows(load("weather_numeric"), source).matrix, [[2], [np.nan], [80.5], [1]])


@pytest.mark.parametrize("source", [*TABLES, INPUTS / "no_header.data", INPUTS / "german_excel.csv"])
def test_the_training_rows_give_the_training_matrix(source):
    data = load(source)
    assert_array_equal(new_rows(data, source).matrix, data.matrix)


@pytest.mark.parametrize(
    ("trained", "given", "values"),
    [
        (["AA", "aa", "AA"], ["aa", "Aa", "?"], [1, UNSEEN, np.nan]),
        (["01", "1", "02"], ["1", "01", "2", "1.0"], [1, 0, 2, 1]),
        (["None", "NA", "None"], ["NA", "none", "null"], [1, 0, UNSEEN]),
        ([f"{n}0K" for n in range(1, 7)], ["80K", "75"], [80, 75]),
    ],
)
def test_values_match_as_in_training(trained, given, values):
    rows = new_rows(one_column(trained), [{"A": cell, "B": "p"} for cell in given])
    assert_array_equal(rows.matrix[0], values)
    assert (rows.header, rows.cells) == (("A", "B"), [(cell, "p") for cell in given])


def test_a_single_column():
    assert new_rows(load("adaboost_10"), b"x\n2.5\n7\n").matrix.tolist() == [[2.5, 7]]


def test_clear_messages():
    data = load("weather_numeric")
    with pytest.raises(InputError, match="lack humidity and windy"):
        new_rows(data, b"outlook,temperature\nsunny,80")
    with pytest.raises(InputError, match="humidity needs a number, but line 2 has “damp”"):
        new_rows(data, b"outlook,temperature,humidity,windy\nsunny,80,damp,TRUE")
    with pytest.raises(InputError, match="has 5 columns"):  # an id in front would shift the attributes
        new_rows(load("iris"), np.ones((1, 5)))


def test_an_infinite_number_is_missing_and_said_to_be():
    rows = new_rows(load("iris"), np.array([[1, 2, np.inf, 1], [5, 3, 1, 0.2]]))
    assert_array_equal(rows.matrix.T, [[1, 2, np.nan, 1], [5, 3, 1, 0.2]])
    assert "In Column 3, the infinite value in line 1 counts as missing." in map(str, rows.notes)


def test_numbers_are_matched_without_a_copy_and_learnt_from_one():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(9, 4)), columns=list("abcy"))
    data, array = load(frame), frame.to_numpy()[:, :3]
    for source in (frame, array):
        matrix = new_rows(data, source).matrix
        assert_array_equal(matrix, array.T)
        assert np.shares_memory(matrix, array)
    assert_array_equal(new_rows(data, frame[list("cab")].copy()).matrix, array.T)
    assert_array_equal(load(frame.to_numpy()).matrix, array.T)
    assert not any(np.shares_memory(values, frame.to_numpy()) for values in (data.matrix, data.target.values))


def test_every_kind_of_dataframe_column_keeps_its_gaps():
    kinds = {"s": ["", None, "a"], "c": pd.Categorical([None, 2, 1]), "i": pd.array([1, None, 7], "Int64")}
    kinds |= {"b": pd.array([True, None, False]), "o": [1, True, None], "y": list("uvu")}
    rows = new_rows(load(pd.DataFrame(kinds)), pd.DataFrame(kinds))
    assert rows.cells == [
        ("", "", "1", "True", "1", "u"),
        ("", "2", "", "", "True", "v"),
        ("a", "1", "7", "False", "", "u"),
    ]
