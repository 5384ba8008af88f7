"""The benchmarks' cases run at tiny sizes. To try the pages and the processes too, use `--tiny`."""

from importlib import import_module

import pytest

from benchmarks import engine, tables
from benchmarks.features import FEATURES
from benchmarks.inputs import written
from benchmarks.report import Report
from benchmarks.tables import Options
from core.cli.console import Parser

TINY = Options(tiny=True)


@pytest.mark.filterwarnings("ignore")  # the peers find such tables too small
def test_every_case_runs(tmp_path):
    files = written(tmp_path, "small", TINY)
    works = [work for shape in engine.SHAPES.values() for work in engine.growers(shape, TINY)]
    works += [work for case in engine.PREDICTIONS.values() for work in engine.predictors(case, TINY)]
    works += [scaled(tables.mixed(TINY.rows(100), 0)) for scaled in engine.SCALED.values()]
    works += [call(files) for one in FEATURES.values() for call in (one.python, one.peer) if call]
    assert all(work() is not None for work in works)
    for feature in (one for one in FEATURES.values() if one.command):  # the same work, so only parsed
        name, *words = map(str, feature.command(files))
        import_module(f"core.cli.{name}").configure(parser := Parser(name, ""))
        parser.parse_args(words)


def test_a_failure_shows_in_its_row_and_is_counted(capsys):
    def late():
        raise TimeoutError

    report = Report()
    report.row("late", late)
    report.row("wrong", lambda: [str(1 / 0)])
    assert capsys.readouterr().out == "| late | **timed out** |\n| wrong | **failed**: division by zero |\n"
    assert report.failures == 2
