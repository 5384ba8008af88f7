"""Every feature through every interface, on a small and a large input: one way to measure each interface."""

import os
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.browser import Tab, app, chromium
from benchmarks.features import FEATURES
from benchmarks.inputs import KINDS, SIZES, STUDENTS, Inputs, written
from benchmarks.measuring import Work, apart, command, seconds, watching, worker
from benchmarks.report import DASH, Report, duration
from benchmarks.tables import Options
from benchmarks.visits import Prepare

(SMALL_ROWS, FEW), (LARGE_ROWS, MANY) = SIZES.values()
NOTE = f"""Small is a mixed table of {SMALL_ROWS} x 15, or an exam of {FEW} variants.
Large is {LARGE_ROWS:,} x 15, or {MANY} variants.
A variant has {len(KINDS)} questions and {STUDENTS} students. Trees are CART's, unless stated.
A cell is one run: the time by the clock, and the peak of resident memory in MB
(sampled every 5 ms, child processes included).

- **Page:** from the last click to the paint or the saved file, with the table already uploaded. Memory is the
  server's rise during that action. It reuses what earlier visits freed, so this is a lower bound.
- **Command:** from start to exit, so with imports, reading and growing. Memory is that of the whole process.
  Reading, growing and pruning are `treetrace predict` for one row.
- **Python and the peer:** one call in a fresh process, after a call on the small input. Memory is the rise
  during the call, which is a lower bound too. scikit-learn gets categories one-hot, ready made."""

_ready: list[Work] = []  # in a worker, between its two calls


def _prepare(name: str, side: str, small: Inputs, files: Inputs) -> None:
    call = getattr(FEATURES[name], side)
    call(small)()
    _ready.append(call(files))


def _run() -> float:
    return seconds(_ready.pop(), time.perf_counter)


def in_python(name: str, side: str, small: Inputs, files: Inputs) -> tuple[float, int]:
    with worker() as call:
        call(_prepare, name, side, small, files)
        with watching(call(os.getpid)) as memory:
            took = call(_run)
    return took, memory.rise


def by_command(name: str, files: Inputs) -> tuple[float, int]:
    return command(FEATURES[name].command(files))


def on_page(
    name: str, tab: Tab, server: int, prepared: dict[Tab, Prepare], files: Inputs
) -> tuple[float, int]:
    visit = FEATURES[name].page
    if prepared.pop(tab, None) is not visit.prepare:
        visit.prepare(tab, files)
    with watching(server) as memory:
        took = visit.act(tab, files)
    prepared[tab] = visit.prepare
    return took, memory.rise


def _cell(measure: Callable[[], tuple[float, int]]) -> list[str]:
    took, size = measure()
    return [f"{duration(took)}, {size / 1e6:.0f}"]


def matrix(options: Options, report: Report) -> None:
    columns = [f"{way}, {size}" for way in ("Page", "Command", "Python", "Peer") for size in SIZES]
    report.table("Every feature through every interface", NOTE, "Time, MB", *columns, "Peer")
    with tempfile.TemporaryDirectory() as folder, chromium() as browser, app() as (port, server):
        tabs = {apart(written, Path(folder), size, options): Tab(browser, port) for size in SIZES}
        small, prepared = next(iter(tabs)), dict[Tab, Prepare]()

        def cells(name: str) -> list[str]:
            feature = FEATURES[name]
            ways = (
                feature.page and (lambda files: on_page(name, tabs[files], server, prepared, files)),
                feature.command and partial(by_command, name),
                partial(in_python, name, "python", small),
                feature.peer and partial(in_python, name, "peer", small),
            )
            figures = [
                report.attempt(partial(_cell, partial(way, files)))[0] if way else DASH
                for way in ways
                for files in tabs
            ]
            return [*figures, feature.peer_name if feature.peer else DASH]

        for name in FEATURES:
            report.row(name, partial(cells, name))
