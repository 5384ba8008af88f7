import copy
import json
from random import Random

import pytest

from core.exercises.exams import grade, pack_bytes, read_pack
from core.exercises.exams.fields import Field
from core.exercises.exams.pack_blocks import blocks_json, read_blocks
from core.render.chart_svg import chart_svg
from core.render.exam_files import FILES, exam_file, exam_in
from core.render.paper.exam import key, sheets
from core.render.paper.pdf import typst_source
from core.render.tree_svg import tree_svg
from core.text import InputError
from tests.exams.making import GOLDEN, awkward, every_kind
from tests.render import samples

LEAST = """{"format": 1, "variants": [{"id": "1", "exercises": [{"kind": "gain-ratio", "target": "Play",
  "columns": ["Outlook", "Play"], "rows": [["Sunny", "No"]],
  "parts": [{"id": "1e", "quantity": "gain_ratio", "attribute": "Outlook", "answer": 0.156,
  "tolerance": 0.005, "marks": 1, "mistakes": [{"name": "divided-by-remainder", "value": 0.356}]}]}]}]}"""


def places(value, path=()):
    children = (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    )
    for step, child in children:
        yield (*path, step)
        yield from places(child, (*path, step))


@pytest.mark.parametrize("make", [every_kind, lambda: every_kind("ko"), awkward])
def test_a_pack_gives_the_same_files_as_the_exam_that_it_came_from(make):
    exam = make()
    reopened = read_pack(pack_bytes(exam))
    assert pack_bytes(reopened) == pack_bytes(exam) and reopened.plan == exam.plan
    for document in (sheets, key):
        assert typst_source(document(reopened, "a4")) == typst_source(document(exam, "a4"))
    assert exam_file(reopened, "moodle") == exam_file(exam, "moodle")


def test_pictures_and_operators_that_no_kind_uses_yet_survive():
    frame = samples.Sampler().frame(7)
    blocks = [block for panel in (*frame.left, *frame.right) for block in panel.blocks]
    written = json.loads(json.dumps(blocks_json(blocks, "en")))
    tree, _table, chart, working, _folded = again = read_blocks(Field(written))
    assert blocks_json(again, "en") == written and tree_svg(tree, "en") == tree_svg(blocks[0], "en")
    assert chart_svg(chart, "en").count("<path") == chart_svg(blocks[2], "en").count("<path")
    assert [one.value for one in working.equations] == [one.value for one in blocks[3].equations]


def test_the_first_releases_pack_still_opens_exports_and_marks():
    """Never write this fixture again: it stands for the packs that instructors have kept."""
    exam = read_pack(GOLDEN.read_bytes())
    files = {name: exam_file(exam, name) for name in FILES}
    assert all(files.values()) and pack_bytes(exam_in(files["bundle"])) == files["json"]
    for other in (
        files["qti"],
        files["bundle"][:-99],
        files["bundle"].replace(b"pack.json", b"pack.jso_", 1),
    ):
        with pytest.raises(InputError, match="not a whole exam pack"):
            exam_in(other)
    answers = {
        "student": "A",
        "variant": "1",
        "1a": "0.940",
        "1b": "0.694",
        "1c": "0.247",
        "1d": "0.694",
        "1e": "0.356",
    }
    rows = [row[2:] for row in grade(exam, [answers]).rows()][4:6]
    assert rows == [("1d", "0.694", 0, "wrong", "remainder-as-split-info"), ("1e", "0.356", 1, "carried", "")]
    assert exam.code == "B8B30D"


def test_a_pack_with_only_the_required_fields_marks():
    answers = [{"student": "A", "1e": "0.355"}, {"student": "B", "1e": "0.16"}]
    rows = [row[4:] for row in grade(read_pack(LEAST.encode()), answers).rows()][1:]
    assert rows == [(0, "wrong", "divided-by-remainder"), (1, "right", "")]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format": 1', '"format": 2', "newer TreeTrace"),
        ("}]}]}]}]}", "", "not a whole exam pack"),
        ("0.156", "NaN", r"variants\[0\].exercises\[0\].parts\[0\].answer: it should be a number"),
        ('"marks": 1,', "", "marks: it is missing"),
        ('"marks": 1,', '"marks": 1, "follows": "{1z}",', "follows: it names something"),
        (
            '"marks": 1,',
            '"marks": 1, "working": [' + '{"type":"detail","text":"","blocks":[' * 90 + "]}" * 90 + "],",
            "too deeply",
        ),
        ('"marks": 1,', '"marks": 1, "x": ' + "[" * 100_000, "not a whole exam pack"),
        (
            '"marks": 1,',
            '"marks": 1, "working": [{"type":"working","equations":['
            '{"name":{"symbol":"H"},"decimals":3,"is":["/",1,0]}]}],',
            "no value",
        ),
    ],
    ids=range(8),
)
def test_a_damaged_pack_says_where(old, new, message):
    with pytest.raises(InputError, match=message):
        read_pack(LEAST.replace(old, new).encode())


def test_any_edit_is_either_refused_or_harmless():
    pack, random = json.loads(GOLDEN.read_bytes()), Random(0)
    pack["variants"] = pack["variants"][:1]
    # One place of each shape, so that the rare fields are tried as often as the common ones.
    shapes = {
        (*(step for step in path if isinstance(step, str)), type(path[-1])): path for path in places(pack)
    }
    refused = 0
    for *path, last in shapes.values():
        edited = parent = copy.deepcopy(pack)
        for step in path:
            parent = parent[step]
        parent[last] = random.choice([None, -1, 0, 1e99, "", "{1a}\ud800", [], [[]], {}, True])
        try:
            exam = read_pack(json.dumps(edited).encode())
        except InputError:
            refused += 1
            continue
        assert typst_source(key(exam, "a4")) and typst_source(sheets(exam, "a4")) and pack_bytes(exam)
        assert grade(exam, [{"student": "A", **{part.id: "0.5" for part in exam.variants[0].parts}}]).scripts
    assert len(shapes) / 2 < refused < len(shapes)
