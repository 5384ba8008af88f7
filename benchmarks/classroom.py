"""A class on one server, which this script starts as --classroom would, but on loopback.

    python -m benchmarks.classroom                           300 students for 10 minutes
    python -m benchmarks.classroom --heavy tree --minutes 3  beside one visitor with a table at the size limit
    python -m benchmarks.classroom --heavy exam --minutes 3  beside one who builds and saves the largest exam
    python -m benchmarks.classroom --costs                   the server's processor time for each action

A time runs from the request to the last message of the answer. What a browser does with it is not counted.
It needs Linux or Windows, where every address 127.x.y.z is loopback.
"""

import argparse
import asyncio
import random
import subprocess
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import chain, cycle

import numpy as np
import psutil
from websockets.exceptions import WebSocketException

from benchmarks.classroom_visitor import Failure, Visitor
from core.cli.serve import CLASSROOM_COPIES
from core.data.limits import MOST_BYTES, MOST_ROWS
from core.exercises.exams.model import MOST_PROBLEMS, MOST_VARIANTS
from tests.browser.driving import free_port, running

EVERY = 10  # seconds between one student's actions
PATIENCE = 60  # seconds, after which an action counts as an error
JOINING = 30  # seconds in which the whole class arrives
MOST_STEPS = 10  # that a student takes in a replay between two actions
FLAT = 0.02  # of the memory half-way through
MOST_STUDENTS, MOST_MINUTES = 1000, 30
FAILURES = (Failure, TimeoutError, OSError, WebSocketException)

Action = tuple[str, Callable[[], Awaitable[None]]]


@dataclass
class Record:
    seconds: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    errors: Counter[str] = field(default_factory=Counter)

    async def timed(self, action: Action, patience: float = PATIENCE) -> bool:
        name, act = action
        start = time.perf_counter()
        try:
            await asyncio.wait_for(act(), patience)
        except FAILURES as error:
            self.errors[f"{name}: {error!r}"] += 1
            return False
        self.seconds[name].append(time.perf_counter() - start)
        return True

    def print(self, title: str) -> float:
        """Returns the 95th percentile of all actions, in milliseconds."""
        print(f"\n{title:<22}{'actions':>8}{'median':>9}{'p95':>9}{'longest':>9}  (ms)")
        everything = [one for some in self.seconds.values() for one in some] or [np.nan]
        for name, some in {**self.seconds, "all": everything}.items():
            median, p95, longest = 1000 * np.percentile(some, [50, 95, 100])
            print(f"{name:<22}{len(some):>8}{median:>9.0f}{p95:>9.0f}{longest:>9.0f}")
        for error, count in self.errors.most_common():
            print(f"error x {count}: {error}")
        return float(p95)


def homework(rng: random.Random) -> bytes:
    """A table that no other student has, so that no cache can answer for it."""
    values = {"Sky": "sun cloud rain", "Heat": "hot mild cool", "Air": "damp dry", "Wind": "calm gusty"}
    rows = [[rng.choice(words.split()) for words in values.values()] for _row in range(14)]
    lines = [[*row, "go" if (row[0] == "sun") != (rng.random() < 0.2) else "stay"] for row in rows]
    lines[0][-1], lines[1][-1] = "go", "stay"
    return "\n".join(map(",".join, [[*values, "Plan"], *lines])).encode()


def arrival(visitor: Visitor) -> list[Action]:
    return [("load the scripts", visitor.load_files), ("join", visitor.join)]


def lesson(visitor: Visitor, rng: random.Random) -> Iterator[Action]:
    """What one student does, without end: three kinds of work, in an order of their own."""

    async def choose(key: str) -> None:
        box = visitor.widget("selectbox", key)
        await visitor.choose(key, rng.choice([option for option in box.options if option != box.raw_value]))
        visitor.widget("bidi_component", "replay")

    async def upload() -> None:
        name = f"homework{rng.randrange(10**6)}"
        await visitor.upload(f"{name}.csv", homework(rng))
        visitor.expect(name)

    async def answer() -> None:
        fields = visitor.widgets("text_input", "answer")
        await visitor.press("Check", {one.id: f"{rng.random():.3f}" for one in fields})
        visitor.expect("tt-verdict wrong")

    replay = ("open Replay", partial(visitor.go, ""))
    table = ("change the table", partial(choose, "table_picker"))
    method = ("change the method", partial(choose, "choice-method"))
    check, another = ("check answers", answer), ("new exercise", partial(visitor.press, "New exercise"))
    kinds_of_work: list[list[Action]] = [
        [replay, table, method, method, table, method],
        [("open Data", partial(visitor.go, "data")), ("upload", upload), replay, method],
        [("open Practice", partial(visitor.go, "practice")), check, check, another, check, check],
    ]
    rng.shuffle(kinds_of_work)
    return cycle(action for work in kinds_of_work for action in work)


def stepping(visitor: Visitor, rng: random.Random) -> Iterator[Action]:
    """What the player asks for while a student takes a few steps, if a replay is open."""
    steps = rng.randint(0, MOST_STEPS)
    while (step := visitor.missing_frame(steps)) is not None:
        yield "fetch more frames", partial(visitor.fetch_frame, step)


async def student(port: int, seed: int, end: float, record: Record, background: Record) -> None:
    visitor, rng = Visitor(port, seat=seed), random.Random(seed)
    await asyncio.sleep(rng.uniform(0, JOINING))
    load, join = arrival(visitor)
    going = await background.timed(load) and await record.timed(join)
    actions, due = lesson(visitor, rng), time.monotonic()
    # The pace does not slacken when the server is slow.
    while going and (due := due + rng.uniform(0.5, 1.5) * EVERY) < end:
        await asyncio.sleep(due - time.monotonic())
        going = await record.timed(next(actions))
        for fetch in stepping(visitor, rng):
            if not (going := going and await background.timed(fetch)):
                break
    await asyncio.sleep(end - time.monotonic())
    await visitor.leave()


def largest_table() -> bytes:
    """As many rows as are allowed, in nearly as many bytes. Noisy classes make a large tree."""
    rng = np.random.default_rng(0)
    numbers = rng.integers(10_000, 100_000, (MOST_ROWS, MOST_BYTES // MOST_ROWS // 6 - 1))
    labels = (numbers[:, 0] + numbers[:, 1] > 110_000) != (rng.random(MOST_ROWS) < 0.1)
    header = ",".join([*(f"x{k}" for k in range(numbers.shape[1])), "class"])
    lines = (
        ",".join([*map(str, row), "AB"[label]])
        for row, label in zip(numbers.tolist(), labels.tolist(), strict=True)
    )
    return "\n".join([header, *lines]).encode()


def heavy_work(visitor: Visitor, table: bytes | None) -> Iterator[Action]:
    yield from arrival(visitor)
    while table:
        yield "open Data", partial(visitor.go, "data")
        yield "upload and grow", partial(visitor.upload, "large.csv", table)
        yield "open Replay", partial(visitor.go, "")
        box = visitor.widget("selectbox", "choice-method")
        other = next(name for name in box.options if name != box.raw_value)
        yield "grow another tree", partial(visitor.choose, "choice-method", other)
    yield "open Exams", partial(visitor.go, "exams")
    while len(visitor.widgets("selectbox", "exam-kind")) < MOST_PROBLEMS // MOST_VARIANTS:
        yield "add a question", partial(visitor.press, "Add a question")
    yield "build the exam", partial(visitor.set_number, "exam-variants", MOST_VARIANTS)
    yield "open Download", partial(visitor.open_menu, "exam-downloads")
    while True:
        yield "download the ZIP", partial(visitor.download, "exam-download-bundle")
        yield "build the exam", partial(visitor.press, "Make all new tables")


async def heavy_visitor(port: int, table: bytes | None, end: float, record: Record) -> None:
    visitor = Visitor(port)
    await asyncio.sleep(JOINING / 2)
    for action in heavy_work(visitor, table):
        if time.monotonic() > end or not await record.timed(action, 5 * PATIENCE):
            break
    await visitor.leave()


@cache
def family(server: psutil.Process) -> list[psutil.Process]:
    """The command and its copies of the app."""
    return [server, *server.children()]


def processor_seconds(server: psutil.Process) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in family(server))


def yardstick() -> float:
    """Processor seconds for a fixed piece of Python. A shared machine can be half as fast a minute later."""
    start = time.thread_time()
    sum(len(str(number)) for number in range(10_000))
    return time.thread_time() - start


async def watch(server: psutil.Process, end: float) -> list[float]:
    """Prints the server's memory and load as they go. Returns its megabytes, four times a second."""
    start, megabytes = time.monotonic(), []
    print(f"{'seconds':>8}{'MB':>7}{'server, % of a core':>22}{'machine, % of all':>20}{'yardstick, ms':>16}")
    psutil.cpu_percent()
    used = processor_seconds(server)
    for moment in np.linspace(start, end, 11)[1:]:
        paces = []
        while not paces or time.monotonic() < moment:
            await asyncio.sleep(0.25)
            paces.append(yardstick())
            megabytes.append(sum(one.memory_info().rss for one in family(server)) / 1e6)
        before, used = used, processor_seconds(server)
        loads = f"{1000 * (used - before) / (end - start):>22.0f}{psutil.cpu_percent():>20.0f}"
        print(f"{moment - start:>8.0f}{megabytes[-1]:>7.0f}{loads}{1000 * np.mean(paces):>16.2f}", flush=True)
    return megabytes


async def costs(port: int, server: psutil.Process, seeds: range) -> dict[str, list[float]]:
    """Processor seconds for each action. The students take turns, and each does everything once."""
    spent = defaultdict(list)
    rngs = {Visitor(port, seat=seed): random.Random(seed) for seed in seeds}
    plans = {one: chain(arrival(one), lesson(one, rng)) for one, rng in rngs.items()}
    for _turn in range(18):
        for visitor, plan in plans.items():
            for name, act in chain([next(plan)], stepping(visitor, rngs[visitor])):
                before = processor_seconds(server)
                await act()
                spent[name].append(processor_seconds(server) - before)
    await asyncio.gather(*(visitor.leave() for visitor in plans))
    return spent


async def measure(port: int, server: psutil.Process, options: argparse.Namespace) -> bool:
    # With asyncio's few threads, one student's HTTP request would wait for another's, as no browser does.
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(MOST_STUDENTS))
    # The lecturer has been here first, so imports are done.
    await costs(port, server, range(MOST_STUDENTS, MOST_STUDENTS + options.copies))
    if options.costs:
        spent = await costs(port, server, range(30))
        for name, some in spent.items():
            print(f"{name:<22}{len(some):>5} x {1000 * np.mean(some):>5.1f} ms")
        each = 1000 * sum(map(sum, spent.values())) / (30 * 17)
        print(f"{each:.1f} ms for each action, background work included")
        return True
    table = largest_table() if options.heavy == "tree" else None
    record, background, heavy = Record(), Record(), Record()
    before, end = processor_seconds(server), time.monotonic() + 60 * options.minutes
    visits = [student(port, seed, end, record, background) for seed in range(options.students)]
    visits += [heavy_visitor(port, table, end, heavy)] if options.heavy else []
    megabytes, *_ended = await asyncio.gather(watch(server, end), *visits)
    background.print("In the background")
    p95, target = record.print("Students"), 1000 if options.heavy else 300
    if options.heavy:
        heavy.print("The heavy visitor")
    else:
        actions = sum(map(len, record.seconds.values()))
        each = 1000 * (processor_seconds(server) - before) / actions
        print(f"\n{each:.1f} ms of the server’s processor time for each action, background work included")
    errors = sum(one.errors.total() for one in (record, background, heavy))
    most, rise = max(megabytes), megabytes[-1] / megabytes[len(megabytes) // 2] - 1
    print(f"\np95 {p95:.0f} ms (target: under {target}), {errors} errors, at most {most:.0f} MB")
    met = p95 < target and not errors and bool(options.heavy or most < 1000)
    if options.heavy or options.minutes < 10:  # caches and sessions take the first minutes to fill
        return met
    print(f"Memory changed by {rise:+.1%} in the second half (target: under {FLAT:.0%})")
    return met and rise < FLAT


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--students", type=int, default=300)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--copies", type=int, default=CLASSROOM_COPIES)
    parser.add_argument("--heavy", choices=("tree", "exam"))
    parser.add_argument("--costs", action="store_true")
    options = parser.parse_args()
    if not (0 < options.students <= MOST_STUDENTS and JOINING < 60 * options.minutes <= 60 * MOST_MINUTES):
        parser.error(f"give 1 to {MOST_STUDENTS} students, and over {JOINING / 60} to {MOST_MINUTES} minutes")
    port = free_port()
    command = [
        sys.executable,
        "-m",
        "core.cli",
        f"--port={port}",
        f"--copies={options.copies}",
        "--no-browser",
    ]
    with running(command, port, stdin=subprocess.DEVNULL) as process:
        return 0 if asyncio.run(measure(port, psutil.Process(process.pid), options)) else 1


if __name__ == "__main__":
    sys.exit(main())
