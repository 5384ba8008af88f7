import json
import sys
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

from core import InputError, induce
from core.maths.measures import CRITERIA
from core.trees import cases
from core.trees.looks import threshold_label
from core.trees.midpoints import midpoints
from core.trees.tree import Stop
from tests.tables import FIXTURES, table

INPUTS = FIXTURES / "inputs"


def nodes(source, **options):
    return json.loads(induce(source, **options).to_json())["nodes"]


def test_the_json_of_tennis():
    record = json.loads(induce("tennis").to_json())
    root, sunny = record["nodes"][:2]
    assert (record["format"], record["target"], record["settings"]["criterion"]) == (1, "PlayTennis", "gain")
    assert (root["parent"], root["branch"], root["n"], root["stop"]) == (None, None, 14, None)
    assert (root["counts"], root["prediction"], root["attribute"]) == ({"No": 5, "Yes": 9}, "Yes", "Outlook")
    assert sunny["rows"] == [1, 2, 8, 9, 11]
    assert [c["attribute"] for c in sunny["candidates"]] == ["Temperature", "Humidity", "Windy"]
    branches = [None, "Sunny", "High", "Normal", "Overcast", "Rainy", "FALSE", "TRUE"]
    assert (
        [node["branch"] for node in record["nodes"]]
        == [node["branch"] for node in record["tree"]]
        == branches
    )
    assert "candidates" not in record["tree"][0]


def test_the_frame_has_a_row_for_each_candidate_and_leaf():
    frame = induce("tennis").to_frame()
    assert len(frame) == 4 + 3 + 3 + 5
    assert frame[frame.chosen].attribute.tolist() == ["Outlook", "Humidity", "Windy"]


def test_subset_branches_are_lists():
    root, *below = nodes("tennis", algorithm="cart")
    assert [node["branch"] for node in below if node["parent"] == 0] == [["Sunny", "Rainy"], ["Overcast"]]
    assert root["candidates"][0]["subsets"] == [["Sunny", "Rainy"], ["Overcast"]]


def test_xor_is_learned_through_a_gain_of_zero():
    root, *below = nodes("xor")
    assert [c["gain"] for c in root["candidates"]] == [0, 0]
    assert [node["stop"] for node in below if not node["attribute"]] == ["pure"] * 4
    assert [node["stop"] for node in nodes("xor", zero_gain=False)] == ["zero-gain"]


def test_a_gain_of_zero_is_exactly_zero():
    assert repr(nodes(INPUTS / "zero_gain.csv")[0]["candidates"][0]["gain"]) == "0.0"


def test_contradictory_rows_give_the_first_class():
    (leaf,) = nodes(INPUTS / "contradictory.csv")
    assert (leaf["prediction"], leaf["stop"]) == ("no", "no-attribute")


def test_a_three_way_tie_and_an_empty_branch():
    grown = nodes("watermelon2")
    assert grown[1]["ties"] == ["根蒂", "脐部", "触感"]
    (empty,) = [node for node in grown if node["stop"] == "empty"]
    assert (empty["branch"], empty["prediction"]) == ("浅白", grown[empty["parent"]]["prediction"])


def test_rows_with_no_value_are_shared_out():
    branches = [node for node in nodes("watermelon2_alpha") if node["parent"] == 0]
    assert [node["n"] for node in branches] == pytest.approx([7 + 14 / 15, 5 + 10 / 15, 3 + 6 / 15])
    assert dict(zip(branches[0]["rows"], branches[0]["weights"], strict=True))[8] == pytest.approx(7 / 15)


@pytest.mark.parametrize(
    ("options", "stops"),
    [
        ({"max_depth": 0}, ["max-depth"]),
        ({"max_depth": 1}, [None, "max-depth", "pure", "max-depth"]),
        ({"min_split": 6}, [None, "min-split", "pure", "min-split"]),
        ({"min_leaf": 3}, [None, "no-valid-split", "pure", "no-valid-split"]),
        ({"min_gain": 0.25}, ["min-gain"]),
    ],
)
def test_pre_pruning_names_its_reason(options, stops):
    assert [node["stop"] for node in nodes("tennis", **options)] == stops


def test_gain_ratio_defeats_a_row_label_only_sometimes():
    def winner(name, criterion):
        return nodes(name, criterion=criterion)[0]["attribute"]

    assert [winner("label_trap", "gain"), winner("label_trap", "gain-ratio")] == ["ID", "Wind"]
    assert winner("tennis_id", "gain-ratio") == "ID"


def test_a_tree_deeper_than_the_recursion_limit():
    rows = sys.getrecursionlimit() + 50
    trace = induce(table(x=range(rows), y=["ab"[row % 2] for row in range(rows)]))
    assert trace.tree.depth.max() == rows - 1
    assert trace.predict([{"x": rows - 1}, {"x": rows - 2}]) == ["ab"[(rows - 1) % 2], "ab"[rows % 2]]
    assert len(json.loads(trace.to_json())["tree"]) == 2 * rows - 1


def test_many_categories_get_branches_only_where_there_are_rows():
    names = [f"v{row % 60}" for row in range(120)]
    half = ["p" if row % 60 < 30 else "q" for row in range(120)]
    y = ["a" if row % 60 < 30 else "bc"[row % 3 > 0] for row in range(120)]
    trace = induce(table(half=half, name=names, y=y), criterion="gain-ratio")
    assert len(trace.tree) == 1 + 2 + 30
    assert trace.predict(pd.DataFrame({"half": half, "name": names})) == y
    assert trace.predict([{"half": "q", "name": "v0"}, {"half": "q", "name": "new"}]) == ["c", "c"]


def test_too_many_fractional_rows_are_refused(monkeypatch):
    monkeypatch.setattr(cases, "MOST_CASES", 5)
    with pytest.raises(InputError, match="more than 5 parts"):
        induce("watermelon2_alpha")


def test_a_threshold_is_the_decimal_midpoint():
    rng = np.random.default_rng(0)
    for places in (0, 1, 2, 7, 11):
        low = [Decimal(int(n)).scaleb(-places) for n in rng.integers(-99_999, 99_999, 300)]
        high = [value + Decimal(int(rng.integers(1, 999))).scaleb(-places) for value in low]
        wanted = [float((a + b) / 2) for a, b in zip(low, high, strict=True)]
        assert midpoints(np.array(low, float), np.array(high, float)).tolist() == wanted


@pytest.mark.parametrize(
    "pair", [(1.0, np.nextafter(1, 2)), (1e308, 1.7e308), (1e-7, 2e-7), (1.00000001, 1.00000002)]
)
def test_close_and_huge_neighbours_are_kept_apart(pair):
    trace = induce(table(x=pair, y=["a", "b"]))
    assert trace.tree.stop.tolist() == [Stop.NOT_STOPPED, Stop.PURE, Stop.PURE]
    assert pair[0] <= float(threshold_label(trace.data, 0, trace.tree.questions.threshold[0])) < pair[1]


@pytest.mark.parametrize(
    ("source", "options", "named"),
    [
        ("tennis", {"algorithm": "c5"}, "id3, c45, cart"),
        ("tennis", {"criterion": "sdr"}, "gain, gain-ratio"),
        ("tennis", {"max_depth": -1}, "max_depth"),
        ("tennis", {"max_depth": "2"}, "max_depth"),
        ("tennis", {"min_gain": float("nan")}, "min_gain"),
        ("tennis", {"depth": 2}, "max_depth"),
        ("golf_hours", {"algorithm": "c45"}, "HoursPlayed"),
    ],
)
def test_bad_options_are_named(source, options, named):
    with pytest.raises(InputError, match=named):
        induce(source, **options)


@pytest.mark.parametrize("criterion", [name for name, c in CRITERIA.items() if not (c.regression or c.ratio)])
def test_counts_in_the_billions_give_the_same_gains(criterion):
    columns = {"x": [1, 2, 3, 4], "c": list("ppqq"), "y": list("abaa")}
    small, large = (induce(table([n, 2 * n, n, 3 * n], **columns), criterion=criterion) for n in (1, 4e9))
    assert large.candidates.gain[0] == pytest.approx(small.candidates.gain[0])
