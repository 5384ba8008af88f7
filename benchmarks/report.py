"""Markdown tables, printed a row at a time."""

import platform
import re
import sys
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

import psutil

DASH = "–"
LIBRARIES = ("NumPy", "pandas", "Streamlit", "scikit-learn", "SciPy")
TARGET_COLUMNS = ("Ratio", "Target", "Result")


def machine() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    named = cpuinfo.exists() and re.search(r"model name\s*: (.+)", cpuinfo.read_text("utf-8"))
    processor = named[1] if named else platform.processor()
    busy = psutil.cpu_percent(interval=0.5)
    libraries = ", ".join(f"{name} {version(name)}" for name in LIBRARIES)
    return (
        f"Measured on {psutil.cpu_count()} cores ({processor}; {busy:.0f}% busy before the run) with "
        f"{psutil.virtual_memory().total / 2**30:.0f} GB, on {platform.system()}.\n"
        f"Python {platform.python_version()}, {libraries}."
    )


def duration(seconds: float) -> str:
    if seconds >= 0.9995:
        return f"{seconds:.2f} s"
    return f"{1000 * seconds:.{1 if seconds < 0.02 else 0}f} ms"


def megabytes(size: float) -> str:
    return f"{size / 1e6:.{2 if size < 1e7 else 0}f} MB"


def times(ratio: float) -> str:
    return f"{ratio:.{2 if ratio < 10 else 1}f}x"


def verdict(met: bool) -> str:
    return "met" if met else "**missed**"


def beside(ours: float, theirs: float, target: float) -> list[str]:
    """Two times, how many times as fast we are, and whether that is enough."""
    ratio = theirs / ours
    return [duration(ours), duration(theirs), times(ratio), f"{target:g}x", verdict(ratio >= target)]


def within(figure: float, limit: float, shown: Callable[[float], str] = duration) -> list[str]:
    return [shown(figure), shown(limit), verdict(figure <= limit)]


@dataclass
class Report:
    only: str = ""
    failures: int = 0
    width: int = 0  # of the table being printed

    def table(self, title: str, note: str, *columns: str) -> None:
        self.width = len(columns)
        print(f"\n## {title}\n\n{note}\n\n| {' | '.join(columns)} |\n|---|{'--:|' * (self.width - 1)}")

    def wants(self, name: str) -> bool:
        return self.only.lower() in name.lower()

    def row(self, name: str, cells: Callable[[], Sequence[str]]) -> None:
        if self.wants(name):
            self.line(name, *self.attempt(cells))

    def line(self, *cells: str) -> None:
        print(f"| {' | '.join([*cells, *[''] * (self.width - len(cells))])} |", flush=True)

    def attempt(self, cells: Callable[[], Sequence[str]]) -> Sequence[str]:
        try:
            return cells()
        except Exception as error:
            return [self.failure(error)]

    def failure(self, error: Exception) -> str:
        """Words for a cell. The whole story goes to standard error."""
        self.failures += 1
        traceback.print_exception(error, file=sys.stderr)
        if "Timeout" in type(error).__name__:  # each library has a class of its own
            return "**timed out**"
        return f"**failed**: {' '.join((str(error) or repr(error)).replace('|', ' ').split())[:60]}"
