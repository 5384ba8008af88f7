import csv
import io

import numpy as np
import pytest

from core.api import learn
from core.cli import main
from core.data import built_in, load, new_rows, read_cells
from core.lessons.classify import FileLesson, RowLesson, example_row, route_of
from core.lessons.classify_route import Route
from core.lessons.frames import Working
from core.lessons.tree_view import Picture
from core.render.html import panel_pieces
from core.trees import predict
from core.trees.settings import settings_for
from tests.lessons.reading import text_of
from tests.tables import FIXTURES, random_table, table

DAY = {"Outlook": "Sunny", "Temperature": "Hot", "Humidity": "High", "Windy": "FALSE"}


def picture(data, algorithm="id3", **options):
    return Picture(learn(data, settings_for(data, algorithm, **options)).tree)


def answer(data, row, algorithm="id3"):
    lesson = RowLesson(route_of(picture(data, algorithm), new_rows(data, row), 0))
    return list(lesson)[-1]


def lit(frame):
    return [str(box.title) for box in frame.left[0].blocks[0].boxes if box.on_path]


def test_a_row_lights_its_path():
    frame = answer(built_in("tennis").dataset, DAY)
    assert lit(frame) == ["Outlook", "Humidity", "No"]
    assert str(frame.headline) == "For this row, the tree predicts PlayTennis = No."
    assert "2. Humidity is High, so the row takes that branch." in text_of(frame)


def test_an_unseen_value_takes_the_nodes_majority():
    frame = answer(built_in("tennis").dataset, DAY | {"Humidity": "Soggy"})
    assert lit(frame) == ["Outlook", "Humidity"]
    assert "Humidity is Soggy, which no training row has" in text_of(frame)
    assert "the node itself answers with its majority, No (3 of 5 rows)" in text_of(frame)


def test_a_missing_value_is_mixed_in_shares():
    text = text_of(answer(built_in("tennis").dataset, DAY | {"Outlook": "?"}))
    assert "share(Overcast) = 4/14 ≈ 0.286" in text
    assert "P(Yes) = (5/14) · (0/3) + (4/14) · (4/4) + (5/14) · (3/3) ≈ 0.643" in text


def test_an_empty_branch_and_a_tie_are_said():
    data = table(a="ppqqq", b="xyxyz", c="nyyyy")
    text = text_of(answer(data, {"a": "p", "b": "z"}))
    assert (
        "No training row came to this leaf, so its parent answers with its majority, n (1 of 2 rows)" in text
    )
    assert "n and y tie." in text
    assert "which no training row at this node has" in text_of(answer(data, {"a": "p", "b": "z"}, "cart"))


@pytest.mark.parametrize("seed", range(12))
def test_the_worked_mix_is_the_prediction(seed):
    data = random_table(seed, 60, classes=(0, 2, 5)[seed % 3], missing=0.15, weighted=seed % 2)
    drawn = picture(data, ("id3", "cart", "c45")[seed % (2 if data.regression else 3)])
    random, mixes = np.random.default_rng(seed), 0
    for values in np.where(random.random((8, 4)) < 0.5, np.nan, data.matrix.T[:8]):
        route = Route(drawn, values, ("v",) * 4)
        assert sum(route.ends.values()) == pytest.approx(1)
        assert all(text_of(frame, "ko") for frame in RowLesson(route))
        workings = [block.equations for block in route.answer() if isinstance(block, Working)]
        for mix in workings[-1] if workings else ():
            column = 0 if data.regression else data.classes.index(mix.name.arguments[0])
            assert mix.value == pytest.approx(predict.outcomes(drawn.tree, values[:, None])[0, column])
            mixes += 1
    assert mixes


@pytest.mark.parametrize("missing", [0, 0.02, 0.3])
def test_batches_change_no_prediction(monkeypatch, missing):
    data = random_table(3, 90, missing=missing)
    tree = picture(data).tree
    alone = np.concatenate([predict.outcomes(tree, row[:, None]) for row in data.matrix.T])
    monkeypatch.setattr(predict, "BATCH", 7)
    assert predict.outcomes(tree, data.matrix) == pytest.approx(alone)
    assert predict.predict(tree, data.matrix).tolist() == alone.round(9).argmax(axis=1).tolist()


@pytest.mark.parametrize("name", ["german_excel.csv", "awkward_labels.csv", "numbers_with_gaps.csv"])
def test_the_example_row_reads_back_as_the_first_row(name):
    data = load(FIXTURES / "inputs" / name)
    assert new_rows(data, example_row(data)).matrix[:, 0] == pytest.approx(data.matrix[:, 0], nan_ok=True)


def test_a_file_has_a_step_for_each_row_and_its_text_stays_text():
    data = built_in("tennis").dataset
    lesson = FileLesson(picture(data), new_rows(data, read_cells([DAY, DAY | {"Outlook": "<b>x</b>"}])))
    assert [str(frame.headline)[-4:] for frame in lesson] == [" No.", "Yes."]
    html = "".join(piece for panel in lesson.frame(1).right for piece in panel_pieces(panel, "en"))
    assert "&lt;b&gt;x" in html
    assert "<b>" not in html


@pytest.fixture
def new(tmp_path):
    path = tmp_path / "new.csv"
    rows = "Who,Windy,Humidity,Outlook,Temperature\n=Kim,FALSE,High,Sunny,Hot\n김,TRUE,High,Foggy,?\n"
    path.write_text(rows, encoding="utf-8")
    return path


def test_the_command_adds_a_column(new, capsys):
    assert main(["predict", "tennis", str(new)]) == 0
    out, err = capsys.readouterr()
    rows = list(csv.DictReader(io.StringIO(out)))
    assert [(row["Who"], row["prediction"]) for row in rows] == [("'=Kim", "No"), ("김", "Yes")]
    assert "Foggy" in err


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
def test_the_command_takes_the_trees_options_and_writes_a_file(tmp_path, name):
    output = tmp_path / name
    assert main(["predict", "golf_hours", "golf_hours", "--max-depth", "0", "--output", str(output)]) == 0
    assert [float(cell) for cell in read_cells(output).column("prediction")] == pytest.approx([557 / 14] * 14)


def test_the_command_refuses_wrong_columns_and_writing_over_its_input(new, capsys):
    before = new.read_bytes()
    assert main(["predict", "iris", str(new)]) == 2
    assert main(["predict", "tennis", str(new), "--output", str(new)]) == 2
    assert "sepal_length" in capsys.readouterr().err
    assert new.read_bytes() == before
