import csv
import io
import json

import pytest

from core.cli import main
from core.exercises.exams import read_pack
from tests.exams.making import GOLDEN


@pytest.fixture
def run(capfd, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda line, *more: (main([*line.split(), *map(str, more)]), *capfd.readouterr())


def test_an_exam_with_the_default_seed_can_be_exported_again_and_marked(run, tmp_path):
    code, out, err = run("exam --kind gain:6 --kind root --variants 3 --output mid.pdf")
    assert (code, out) == (0, "") and "mid-pack.json" in err
    assert {path.name for path in tmp_path.iterdir()} == {"mid.pdf", "mid-key.pdf", "mid-pack.json"}
    assert run("exam --pack mid-pack.json --output again.pdf")[0] == 0
    assert (tmp_path / "again.pdf").read_bytes() == (tmp_path / "mid.pdf").read_bytes()

    part = json.loads((tmp_path / "mid-pack.json").read_bytes())["variants"][2]["exercises"][0]["parts"][0]
    slip = part["mistakes"][0]
    answers = f"student,variant,1a\n=A1,3,{part['answer']:.3f}\nB,3,{slip['value']:.3f}\nC,4,1\n"
    (tmp_path / "class.csv").write_text(answers, encoding="utf-8")
    code, out, err = run("grade mid-pack.json class.csv")
    header, *rows = csv.reader(io.StringIO(out))
    assert code == 0 and header == ["student", "variant", "part", "answer", "marks", "verdict", "mistake"]
    assert [[row[0], *row[4:]] for row in rows if row[2] == "1a"] == [
        ["'=A1", "2", "right", ""],
        ["B", "0", "wrong", slip["name"]],
        ["C", "", "unreadable", "unknown-variant"],
    ]
    assert "“4” for C" in err
    assert run("grade mid-pack.json class.csv --totals")[1].splitlines()[1] == "'=A1,3,2,0,2,11"


@pytest.mark.parametrize(
    "again", ["--output a-pack.json", "--output a.xml", "--format moodle --output a-pack.json"]
)
def test_another_exam_never_destroys_a_pack(run, tmp_path, again):
    run("exam --kind entropy --output a.xml")
    first = (tmp_path / "a-pack.json").read_bytes()
    assert "a-pack.1.json" in run(f"exam --kind entropy {again}")[2]
    assert (tmp_path / "a-pack.1.json").read_bytes() == first


def test_the_options_reach_the_pack(run):
    options = "--kind gain --kind root --data tennis --seed 5 --final-only --wish no-calculator --log-base 10"
    exam = read_pack(run(f"exam {options} --decimals 4 --notation Info --lang ko --title T")[1].encode())
    (gain,) = exam.variants[0].problems[0].parts
    gains = {"Outlook": 0.2467, "Temperature": 0.0292, "Humidity": 0.1518, "Windy": 0.0481}
    assert (
        gain.answer == pytest.approx(gains[gain.attribute] * 0.30103, abs=2e-5) and gain.prompt.name == "Gain"
    )
    assert (exam.plan.seed, exam.plan.lang, exam.title, exam.plan.conventions.decimals) == (5, "ko", "T", 4)
    assert exam.plan.questions[1].table == "tennis" and exam.plan.questions[1].wishes.no_calculator


def test_a_question_may_have_its_own_table(run, tmp_path):
    (tmp_path / "a-b@c.csv").write_text("A,Y\n" + "p,x\np,x\np,y\nq,y\nq,y\n", encoding="utf-8")
    code, out, _err = run("exam --kind entropy:2@a-b@c.csv --kind gain --kind root@tennis")
    exam = read_pack(out.encode())
    assert code == 0 and [question.table for question in exam.plan.questions] == ["(own)", None, "tennis"]
    assert exam.variants[0].problems[0].columns == ("A", "Y") and exam.variants[0].problems[0].marks == 2
    assert "the table itself" in run("exam --kind entropy@a-b@c.csv --output a-b@c.csv")[2]


@pytest.mark.parametrize(
    "line",
    [
        "exam",
        "exam --kind nothing",
        "exam --kind gain:many",
        "exam --kind gain --variants 100000",
        "exam --kind gain --wish tie",
        "exam --kind gain --format pdf",
        "exam --kind gain --output no/such/folder.json",
        "exam --pack absent.json",
        "exam --kind gain --pack",
        "grade absent.json",
    ],
)
def test_bad_input_exits_with_2_and_one_line(run, line):
    code, out, err = run(line, *[GOLDEN] * line.endswith(("--pack", "grade absent.json")))
    assert (code, out, err.count("\n")) == (2, "", 1)
