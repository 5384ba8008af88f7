"""The link format, and tables inside links."""

import base64
import json
import math
import zlib
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

from core.data import File, Options, built_in, read, read_cells
from core.data.catalogue import TABLES
from core.data.editing import Sheet, without_row, written
from core.data.link_table import MOST_CELLS, MOST_UNPACKED, Parcel, packed, unpacked
from core.data.links import YES_OR_NO, Number, OneOf, Row, Typed, is_local, opened
from core.text import InputError
from tests.browser.driving import ROOT

FIXTURES = ROOT / "tests/fixtures"
FILES = [
    path
    for path in FIXTURES.glob("*/*")
    if path.parent.name in ("inputs", "workbooks") and "too_long" not in path.name
]
ARFF = (
    b"@relation r\n@attribute a {z,unused,y}\n@attribute n numeric\n@attribute c {2,1}\n@data\ny,1,1\nz,?,2\n"
)
SOUND = {"header": ["a", "b"], "columns": [["x", "y"], ["p", "q"]]}


def word_for(record):
    return base64.urlsafe_b64encode(zlib.compress(json.dumps(record).encode())).decode()


def learned_from(reading):
    data = reading.dataset
    columns = [
        (c.name, c.categories, c.unit, str(c.values.tolist())) for c in (*data.attributes, data.target)
    ]
    return data.name, columns, data.weights.tolist(), data.row_numbers.tolist()


def assert_survives(cells, options):
    word = packed(Parcel(cells, options))
    parcel = unpacked(word)
    assert learned_from(read(parcel.cells, parcel.options)) == learned_from(read(cells, options))
    assert packed(parcel) == word


@pytest.mark.parametrize("source", [*FILES, File("r.arff", ARFF)], ids=lambda source: source.name)
def test_any_file_reads_the_same_out_of_a_link(source):
    assert_survives(read_cells(source), Options())


@pytest.mark.parametrize("name", TABLES)
def test_so_does_any_built_in_table(name):
    assert_survives(built_in(name).cells, TABLES[name].options)


def test_so_do_edits_and_every_reading_option():
    cells = read_cells(File("t.csv", b"id;n;k;w;t;x\na;1,500;1;2;1;u\nb;2,500;2;1;2;U\nc;oops;1;3;3;u"))
    sheet = written(written(Sheet(cells, Options()), 0, 1, [["9,000"]]), len(cells), 0, [list("d4211v")])
    cells = without_row(sheet, 1).cells
    options = Options("t", "regression", (), ("id",), ("k",), ("n",), "w", ".", False)
    assert_survives(cells, options)
    assert unpacked(packed(Parcel(cells, options))).options == options


def test_every_cut_and_every_changed_letter_is_noticed():
    word = packed(Parcel(built_in("xor").cells, Options()))
    changed = [word[:k] + ("A" if word[k] != "A" else "B") + word[k + 1 :] for k in range(len(word) - 2)]
    for damaged in [word[:k] for k in range(len(word))] + changed:
        with pytest.raises(InputError, match="damaged"):
            unpacked(damaged)


def test_sizes_are_bounded_both_ways():
    assert packed(Parcel(read_cells({"a": ["x"] * MOST_CELLS, "b": ["y"] * MOST_CELLS}), Options())) is None
    assert packed(Parcel(read_cells({"a": ["x" * MOST_UNPACKED], "b": ["y"]}), Options())) is None
    noise = np.random.default_rng(0).random((2, 9000))
    assert packed(Parcel(read_cells(dict(zip("ab", noise, strict=True))), Options())) is None
    assert unpacked(word_for(SOUND)).cells.header == ("a", "b")
    for swollen in ({"name": "x" * MOST_UNPACKED}, {"columns": [[""] * MOST_CELLS] * 2}):
        with pytest.raises(InputError, match="too large"):
            unpacked(word_for(SOUND | swollen))


ANY_JSON = some.recursive(
    some.none()
    | some.booleans()
    | some.integers()
    | some.floats()
    | some.sampled_from(["", "a", "b", "\ud800"]),
    lambda inner: (
        some.lists(inner, max_size=2)
        | some.dictionaries(some.sampled_from(["a", "target", "keep", "task", "weights"]), inner)
    ),
    max_leaves=5,
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    some.sampled_from(["name", "origin", "header", "columns", "separator", "declared", "options"]), ANY_JSON
)
def test_a_record_of_any_shape_is_read_or_refused(field, value):
    with suppress(InputError):
        parcel = unpacked(word_for(SOUND | {field: value}))
        assert len(read(parcel.cells, parcel.options).dataset) <= 2


@pytest.mark.parametrize(
    ("kind", "value", "text", "refused"),
    [
        (OneOf((2, math.e, 10)), math.e, "e", ["3", "", "2.718"]),
        (OneOf((None, (0, 2))), (0, 2), "0,2", ["2,0"]),
        (YES_OR_NO, False, "no", ["False", "0"]),
        (Number(1, 8), 8, "8", ["0", "9", "2.5", "", "9" * 5000]),
        (Number(0.0), 1e-7, "0.0000001", ["-1", "nan", "inf", "1e99"]),
        (Typed(5), "[1,2]", "[1,2]", ["[1, 2]"]),
        (Row(3), ("a,b", '5"', ""), '"a,b","5""",', ["a,b", "", "a,b,c,d"]),
    ],
)
def test_spellings(kind, value, text, refused):
    assert (kind.write(value), kind.read(text)) == (text, value)
    for wrong in refused:
        link = opened({"x": [wrong]})
        assert link.take("x", kind, "the default") == "the default"
        assert "The link says x=" in str(*link.close())


def test_tracking_parameters_are_dropped_and_contradictions_refused():
    link = opened({"utm_source": ["mail"], "fbclid": ["1"], "k": ["3", "3"], "n": ["3", "4"]})
    assert (link.take("k", Number(1, 9), 1), link.take("n", Number(1, 9), 1)) == (3, 1)
    assert len(link.close()) == 1


def test_which_addresses_work_on_one_computer_only():
    hosts = ["127.0.0.1:8501", "localhost", "a.localhost", "[::1]:80", "0.0.0.0", "192.168.0.7", "ml.example"]
    assert [is_local(f"http://{host}/") for host in hosts] == [True] * 5 + [False] * 2
