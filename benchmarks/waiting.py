"""The targets for what a person waits for, by the clock."""

import compileall
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from itertools import takewhile
from pathlib import Path
from statistics import median

import numpy as np
from playwright.sync_api import Browser

from benchmarks import tables
from benchmarks.browser import STEP, Tab, app, chromium, served
from benchmarks.delay import delayed
from benchmarks.measuring import TREETRACE, command
from benchmarks.report import Report, duration, megabytes, times, verdict, within
from benchmarks.tables import Options
from tests.browser.driving import ROOT, free_port

STEPS, PAUSE = 40, 100  # clicks, and the milliseconds between them
ROUND_TRIP = 0.1  # seconds
CLICKS = 7  # of each action

Action = Callable[[Tab, int], float]  # given the number of the turn, from 0


def _option(key: str) -> Action:
    return lambda tab, _turn: tab.next_option(key)


def _segment(key: str) -> Action:
    return lambda tab, _turn: tab.next_segment(key)


def _number(key: str, first: int) -> Action:
    return lambda tab, turn: tab.type(key, first + turn)


def _new_exercise(tab: Tab, _turn: int) -> float:
    buttons = tab.keyed("toolbar-page").get_by_test_id("stButton").get_by_role("button")
    return tab.do(buttons.filter(visible=True).first.click)


ACTIONS: dict[str, tuple[str, Action]] = {
    "Replay: another table": ("/", _option("table_picker")),
    "Replay: another algorithm": ("/?table=iris", _option("choice-method")),
    "Data: another table": ("/data?table=contact_lenses", _option("table_picker")),
    "Impurity: the other part": ("/impurity", _segment("impurity-part")),
    "Impurity: other counts": (
        "/impurity?part=sandbox",
        lambda tab, turn: tab.type("impurity_a", f"[{turn + 1}, 3] [4, 2]"),
    ),
    "Criteria: another table": ("/criteria", _option("table_picker")),
    "Prune: another algorithm": ("/prune?table=penguins", _option("choice-method")),
    "Prune: more label noise": (
        "/prune?table=penguins&part=overfitting&noise=0",
        lambda tab, _turn: tab.slide("prune-noise"),
    ),
    "Evaluate: another part": ("/evaluate?table=iris", _segment("evaluate-part")),
    "Evaluate: other folds": ("/evaluate?table=iris&part=scores&test-on=cv", _number("evaluate-seed", 1)),
    "Practice: a new exercise": ("/practice", _new_exercise),
    "Practice: another kind": ("/practice", _option("practice-kind")),
    "Practice: checking an answer": ("/practice", _number("answer-", 1)),
    "Exams: another kind of question": ("/exams", _option("exam-kind-0")),
    "Learn: the next lesson": ("/learn", _segment("learn-lesson")),
    "Confusions: the next one": ("/confusions", _segment("confusions-about")),
    "Baselines: another bucket": ("/baselines", _number("baselines-bucket", 7)),
    "Forest: one more tree": ("/forest", _number("forest-trees", 31)),
    "AdaBoost: one more round": ("/boosting", _number("boosting-rounds", 4)),
    "k-NN: another k": ("/knn", _number("knn-k", 4)),
    "Naive Bayes: another table": ("/bayes", _option("bayes-table")),
    "k-means: another start": ("/kmeans?start=random", _number("kmeans-seed", 1)),
    "Hierarchy: another linkage": ("/hierarchy", _option("hierarchy-method")),
    "Compare: other test rows": ("/compare", _number("compare-seed", 1)),
}


def _compile() -> None:
    """As installing does, or a first run. Where Python is told to keep no bytecode, each start would pay."""
    for package in ("core", "pages"):
        compileall.compile_dir(ROOT / package, quiet=1)


def p95(seconds: list[float]) -> float:
    return float(np.percentile(seconds, 95))


def _stepping(browser: Browser, ports: list[int], table: str, count: int) -> list[str]:
    ours, theirs = (Tab(browser, port) for port in ports)
    with ours.page:
        ours.open(f"/?table={table}")
        ours.page.locator(".player").evaluate(f"player => void clock.steps(player, {count}, {PAUSE})")
        played = [milliseconds / 1000 for milliseconds in ours.result()]
    with theirs.page:
        theirs.load(f"/?table={table}")
        theirs.page.locator('[data-test-script-state="notRunning"] .st-key-right').wait_for()
        button = theirs.keyed("next").get_by_role("button")
        rerun = p95([theirs.clocked(button.click) for _click in range(count)])
    step = p95(played)
    figures = [*map(duration, (median(played), step, rerun)), times(rerun / step)]
    return [*figures, "20 ms, 7x", f"{verdict(step < 0.02)}, {verdict(rerun >= 7 * step)}"]


def steps(options: Options, report: Report) -> None:
    count = options.repeats(STEPS)
    note = (
        f"From the click to the paint, for {count} steps, {PAUSE} ms apart.\n"
        "The player is clicked at the start of a display frame, on its first way through the lesson, and\n"
        "work that holds a click up counts. The peer shows the same panels by an\n"
        "ordinary Streamlit rerun. The delay is that of a round trip, through a relay on loopback."
    )
    report.table("A replay step", note, "Table", "Median", "p95", "Rerun, p95", "Ratio", "Target", "Result")
    with chromium() as browser, ExitStack() as stack:
        servers = (app(), app(Path(__file__).with_name("ordinary_app.py")))
        near = [stack.enter_context(server)[0] for server in servers]
        far = [stack.enter_context(delayed(port, ROUND_TRIP)) for port in near]
        for table in ("tennis", "iris"):
            for name, ports in ((table, near), (f"{table}, {duration(ROUND_TRIP)} of delay", far)):
                report.row(name, partial(_stepping, browser, ports, table, count))


def _every_page(tab: Tab) -> list[float]:
    tab.open("/")
    names = tab.page.locator("nav a:not([data-shortcut])").evaluate_all(
        "links => links.map((link) => link.pathname.slice(1))"
    )
    return [tab.go(name) for name in names if name]


def _repeated(link: str, action: Action, clicks: int, tab: Tab) -> list[float]:
    tab.open(link)
    return [action(tab, turn) for turn in range(clicks)]


def actions(options: Options, report: Report) -> None:
    note = (
        "From the click or key to the paint after the server's run, on built-in tables. The server is\n"
        "fresh and each click takes the next choice, so few results can come from a cache."
    )
    report.table("Other actions", note, "Action", "Clicks", "Median", "Slowest", "p95", "Target", "Result")
    _compile()
    everything: list[float] = []
    visits = {"Opening each page, as its first visitor": _every_page} | {
        name: partial(_repeated, *case, options.repeats(CLICKS)) for name, case in ACTIONS.items()
    }

    def summary(waits: list[float]) -> list[str]:
        return [str(len(waits)), duration(median(waits)), duration(max(waits))]

    def cells(visit: Callable[[Tab], list[float]]) -> list[str]:
        everything.extend(waits := visit(tab))
        return summary(waits)

    with chromium() as browser, app() as (port, _pid):
        tab = Tab(browser, port)
        for name, visit in visits.items():
            report.row(name, partial(cells, visit))
    if everything:
        report.line("**All of them**", *summary(everything), *within(p95(everything), 0.2))


def _first_visit(browser: Browser, table: Path) -> tuple[float, float, float, float]:
    """The seconds to the first step, the bytes until then and until all is quiet, and an upload's seconds."""
    port = free_port()
    tab, sizes = Tab(browser, port), []
    tab.page.on("websocket", lambda socket: socket.on("framereceived", lambda data: sizes.append(len(data))))

    start = time.perf_counter()
    with served([*TREETRACE, f"--port={port}", "--no-browser"], port), tab.page:
        tab.load("/")
        tab.page.locator(STEP).wait_for()
        started = time.perf_counter() - start
        tab.settle()
        files = tab.page.evaluate("performance.getEntries().map((one) => [one.name, one.transferSize ?? 0])")
        # They are in the order of asking, and the player asks for more frames once it has painted the first.
        first = takewhile(lambda file: "/frames/" not in file[0], files)
        size, in_all = (sum(sizes) + sum(length for _name, length in some) for some in (first, files))
        tab.go("data")
        uploaded = tab.upload(table) + tab.go("")
        tab.expect_own_table()
        tab.page.locator(STEP).wait_for()
    return started, size, in_all, uploaded


def starting(options: Options, report: Report) -> None:
    runs = options.repeats(3)
    note = (
        f"The median of {runs} runs, each with a new server and an empty browser cache. The download\n"
        "includes the websocket's messages. The upload is the wait on the Data page plus that for Replay."
    )
    report.table("Starting and uploading", note, "What", "TreeTrace", "Target", "Result")
    _compile()
    report.row(
        "`treetrace trace tennis`",
        lambda: within(median(command(["trace", "tennis"])[0] for _run in range(runs)), 1),
    )
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:
        table = Path(folder, "mixed.csv")
        tables.mixed(options.rows(50_000), options.seed).to_csv(table, index=False)
        visits = [_first_visit(browser, table) for _run in range(runs)]
        started, size, in_all, uploaded = np.median(visits, axis=0)
    report.row("From `treetrace` to the first step", partial(within, started, 3))
    report.row("What the browser downloads for it", partial(within, size, 1.5e6, megabytes))
    report.row("With the later steps and their font, which follow", lambda: [megabytes(in_all), "", ""])
    report.row("Uploading 50,000 x 15, to the first step", partial(within, uploaded, 2))
