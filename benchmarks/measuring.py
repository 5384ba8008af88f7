"""Clocks and gauges, and the processes in which work is given a limited time."""

import multiprocessing
import os
import subprocess
import sys
import threading
import time
import tracemalloc
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Any

import psutil

from tests.browser.driving import ROOT

Work = Callable[[], object]

PATIENCE = 90  # seconds for one cell
TREETRACE = (sys.executable, "-m", "core.cli")
LOOK_EVERY = 0.005  # seconds
PRELOADED = ["benchmarks.engine", "benchmarks.matrix"]


def seconds(work: Work, clock: Callable[[], float] = time.process_time) -> float:
    start = clock()
    work()
    return clock() - start


def least(*timers: Callable[[], float]) -> list[float]:
    """The least time of each, in up to five rounds. They take turns, so a busy spell slows them alike."""
    rounds: list[list[float]] = []
    while len(rounds) < 5 and sum(map(sum, rounds)) < 2:
        rounds.append([timer() for timer in timers])
    return [min(column) for column in zip(*rounds, strict=True)]


def race(*works: Work) -> list[float]:
    return least(*(partial(seconds, work) for work in works))


def allocated(work: Work) -> int:
    """The most bytes that Python and NumPy hold for the work at one time."""
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@dataclass
class Memory:
    """Resident bytes."""

    before: int
    peak: int

    @property
    def rise(self) -> int:
        return self.peak - self.before


def family(pid: int) -> list[psutil.Process]:
    with suppress(psutil.NoSuchProcess):
        return [process := psutil.Process(pid), *process.children(recursive=True)]
    return []


def end(pid: int) -> None:
    """For a process that was started here, and those that it started."""
    for process in family(pid):
        with suppress(psutil.NoSuchProcess):
            process.kill()


@contextmanager
def watching(pid: int) -> Iterator[Memory]:
    """The memory of another process and its children."""
    processes, over = family(pid), threading.Event()

    def resident() -> int:
        with suppress(psutil.Error):
            return sum(process.memory_info().rss for process in processes)
        return 0

    def watch() -> None:
        for look in count(1):
            if over.wait(LOOK_EVERY):
                return
            if look % 20 == 0:  # finding children means reading the whole list of processes
                processes[:] = family(pid)
            memory.peak = max(memory.peak, resident())

    memory = Memory(before := resident(), before)
    (watcher := threading.Thread(target=watch)).start()
    try:
        yield memory
    finally:
        over.set()
        watcher.join()
        memory.peak = max(memory.peak, resident())


@contextmanager
def worker() -> Iterator[Callable[..., Any]]:
    """A fresh process. Yields `call(function, *arguments)`, which runs there or raises TimeoutError."""
    context = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
    context.set_forkserver_preload(PRELOADED)
    with ProcessPoolExecutor(1, context) as pool:

        def call(function: Callable[..., Any], *arguments: object) -> Any:
            return pool.submit(function, *arguments).result(PATIENCE)

        pid = call(os.getpid)
        try:
            yield call
        except TimeoutError:
            end(pid)
            raise


def apart(function: Callable[..., Any], *arguments: object) -> Any:
    with worker() as call:
        return call(function, *arguments)


def command(words: Sequence[object]) -> tuple[float, int]:
    """`treetrace WORDS`: the seconds from its start to its end, and its peak memory."""
    start, arguments = time.perf_counter(), [*TREETRACE, *map(str, words)]
    with subprocess.Popen(arguments, cwd=ROOT, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        try:
            with watching(process.pid) as memory:
                notes = process.communicate(timeout=PATIENCE)[1].decode("utf-8", "replace")
                took = time.perf_counter() - start
        except subprocess.TimeoutExpired:
            end(process.pid)
            raise
    if process.returncode:
        raise RuntimeError(notes.strip().rpartition("\n")[2] or f"exit status {process.returncode}")
    return took, memory.peak
