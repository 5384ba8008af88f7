"""The lessons of nearest neighbours, naive Bayes and clustering: their words, and their arithmetic."""

import numpy as np
import pytest

from core.data import File, load
from core.lessons.frames import Working
from core.lessons.methods.bayes import bayes_lesson
from core.lessons.methods.hierarchy import hierarchy_lesson
from core.lessons.methods.hierarchy_merging import height_worked, updated
from core.lessons.methods.kmeans import kmeans_lesson
from core.lessons.methods.kmeans_working import mean_of, sse_of, typed_start
from core.lessons.methods.neighbours import neighbours_lesson
from core.lessons.methods.queries import example, query_of
from core.methods.hierarchy import linked
from core.render.html import panel_pieces
from core.text import InputError
from tests.lessons.reading import text_of
from tests.tables import FIXTURES, random_table, table

TABLES = {
    "tennis": lambda: load("tennis"),
    "loan_default": lambda: load("loan_default"),
    "awkward": lambda: load(FIXTURES / "inputs" / "awkward_labels.csv"),
    "gaps and weights": lambda: random_table(0, rows=20, missing=0.3, weighted=True, classes=6),
    "wide": lambda: random_table(1, rows=6, numeric=12, categorical=1),
    "regression": lambda: random_table(2, rows=7, categorical=0, classes=0, weighted=True),
    "one attribute": lambda: random_table(3, rows=6, numeric=1, categorical=0, classes=0),
    "all alike": lambda: table(a=[1, 1, 1], b=[2, 2, 2], y="xxz"),
    "extremes": lambda: table(a=[1e-9, 2e-9, 5e-9, 9e-9], b=[1e15, -3e15, 0, 7], y="xxzz"),
    "no values": lambda: table(a=[None] * 3, b=["u", None, "v"], c=[1, None, 2], y="xyz"),
}


def read(lesson):
    """Every step is drawn, in the two languages by turns, with nothing left unfilled."""
    texts = []
    for step, frame in enumerate(lesson):
        lang = ("en", "ko")[step % 2]
        html = "".join(piece for panel in (*frame.left, *frame.right) for piece in panel_pieces(panel, lang))
        assert "<script" not in html and "nan" not in html and "Text(" not in html
        texts.append(text_of(frame))
    assert list(lesson.sections) == sorted(set(lesson.sections)) and lesson.sections[-1] < len(lesson)
    return texts


@pytest.mark.parametrize("name", TABLES)
def test_the_working_of_the_neighbours_comes_to_the_models_numbers(name):
    data = TABLES[name]()
    for typed, options in (
        (example(data), {"vote": "inverse", "p": 3}),
        (("?",) * len(data.attributes), {"scale": "range", "p": 1, "ties": "all"}),
    ):
        lesson = neighbours_lesson(data, typed, k=2, **options)
        read(lesson)
        asking, poll = lesson.asking, lesson.asking.poll
        assert [asking.distance(row).value for row in range(len(data))] == pytest.approx(poll.distances)
        tally = np.array([line.value for line in asking.tally()])
        assert (tally if data.regression else tally / tally.sum()) == pytest.approx(
            np.sort(poll.outcome)[::-1]
        )


@pytest.mark.parametrize("name", [name for name in TABLES if name not in ("regression", "one attribute")])
@pytest.mark.parametrize(("smoothing", "spread"), [(0, "sample"), (0.5, "population")])
def test_the_working_of_naive_bayes_comes_to_the_models_numbers(name, smoothing, spread):
    data = TABLES[name]()
    for typed in (example(data), tuple("1000" if column.numeric else "new" for column in data.attributes)):
        lesson = bayes_lesson(data, typed, smoothing, spread)
        read(lesson)
        work, evidence = lesson.work, lesson.evidence
        for c in work.possible:
            scores = evidence.log_scores if work.in_logs else evidence.scores
            assert work.score(c).value == pytest.approx(scores[c], rel=1e-6, abs=0)
            assert work.posterior(c).value == pytest.approx(evidence.posterior[c])
            for a in (a for a in work.used if data.attributes[a].numeric and work.model.tables[a].n[c]):
                bell = work.model.tables[a]
                assert [line.value for line in work.spread(a, c)] == pytest.approx([bell.mean[c], bell.sd[c]])


@pytest.mark.parametrize("name", [name for name in TABLES if name not in ("tennis", "awkward")])
def test_the_working_of_k_means_comes_to_the_recorded_numbers(name):
    lesson = kmeans_lesson(TABLES[name](), 1 if name == "all alike" else 2, scale="z", numbers_only=True)
    read(lesson)
    run = lesson.run
    for one in run.passes:
        assert sse_of(run, one.nearest, one.centres).value == pytest.approx(one.sse_assigned)
        assert sse_of(run, one.labels, one.moved).value == pytest.approx(one.sse_moved)
        assert mean_of(run, np.flatnonzero(one.labels == 0), 0, 0).value == pytest.approx(one.moved[0, 0])


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize("method", ["single", "average", "divisive"])
def test_the_working_of_a_hierarchy_comes_to_its_heights(name, method):
    lesson = hierarchy_lesson(TABLES[name](), method, sample=10)
    read(lesson)
    joins = lesson.run.joins[::-1] if method == "divisive" else lesson.run.joins
    for turn, join in enumerate(joins):
        working = lesson.frame(lesson.sections[1 + turn]).right[-1].blocks[0]
        assert isinstance(working, Working) and working.equations[0].value == pytest.approx(join.height)
        for other in lesson.views.clusters_after(turn + 1) if method != "divisive" else ():
            if other != join.rows:
                wanted = linked(lesson.run.distances, join.rows, other, method)
                assert updated(lesson.views, join, other, method).value == pytest.approx(wanted)


def test_the_neighbours_of_the_default_row():
    data = load("exam_results")
    steps = read(neighbours_lesson(data, example(data)))
    assert "The 3 nearest rows are #3, #5 and #7." in steps[11]
    assert "Result is Pass" in steps[12] and "With k = 1 in place of 3, Result would be Fail." in steps[13]


def test_ties_are_told():
    data = load("tennis")
    text = "\n".join(read(neighbours_lesson(data, example(data), k=2, p=1)))
    assert "tie for the last place" in text
    assert "tie in the vote" in "".join(read(neighbours_lesson(load("exam_results"), ("6", "6"), k=2)))


def test_the_books_posterior_and_the_cure_for_a_zero_count():
    data = load("tennis")
    *_earlier, scores, verdict = read(bayes_lesson(data, example(data)))
    assert "0.0206" in scores and "0.00529" in scores
    assert "PlayTennis is No, with a posterior of 0.795." in verdict
    steps = read(bayes_lesson(data, ("Overcast", "Hot", "High", "TRUE")))
    assert "a zero count" in steps[2] and "posterior of 1." in steps[-2]
    assert "Laplace" in steps[-1] and "posterior of 0.564." in steps[-1]


def test_an_emptied_cluster_has_a_step():
    steps = read(kmeans_lesson(load("cafe_customers"), start="typed", typed="(2, 2) (8, 5) (30, 30)"))
    assert "No row chose C3, so it takes row #7." in steps[2]


def test_a_cut_through_a_tie_says_so():
    assert "No height leaves exactly 3" in read(hierarchy_lesson(load("xor"), "single"))[-1]


def test_a_typed_start_is_rows_or_points():
    assert typed_start("#1, 4;7") == (1, 4, 7)
    assert typed_start("(1.5, −2), (3 4)") == ((1.5, -2), (3, 4))
    for text in ("", "one", "1.5", "(1, 2) 3", "(1, 2", "(a)"):
        with pytest.raises(InputError, match="Type row numbers"):
            typed_start(text)


def test_the_usual_row_is_read_back_as_it_was_meant():
    data = load(File("t.csv", b"a;b;c;y\n1,12;10%;u;x\n1,13;30%;v;z\n1,11;15%;v;x\n1,5;25%;w;z\n"))
    assert query_of(data, example(data)) == pytest.approx([1.125, 0.2, 1])


def test_the_mean_of_many_distances_is_worked_from_their_total():
    """Their sum would not fit on a line."""
    lesson = hierarchy_lesson(load("loan_default"))
    join = next(join for join in lesson.run.joins if 8 < len(join.first) * len(join.second) <= 16)
    line = height_worked(lesson.views, join, "average")
    assert line.value == pytest.approx(join.height) and "Sum" not in repr(line.expression)
