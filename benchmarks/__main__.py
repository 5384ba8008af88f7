"""Measures TreeTrace beside its peers, and prints the tables of docs/speed.md.

    python -m benchmarks                  everything
    python -m benchmarks growing steps    only these sections
    python -m benchmarks matrix --only exam

A cell that fails or runs out of time says so, and the exit status is then 1. A missed target is a result.
It needs Chromium; `c45` needs Weka and Java. The load test is `python -m benchmarks.classroom`.
"""

import argparse
import sys
import time

from benchmarks import engine, matrix, waiting
from benchmarks.report import Report, machine
from benchmarks.tables import Options

TARGETS = {
    "growing": engine.growing,
    "c45": engine.c45,
    "predicting": engine.predicting,
    "scaling": engine.scaling,
    "steps": waiting.steps,
    "actions": waiting.actions,
    "starting": waiting.starting,
}
SECTIONS = {**TARGETS, "matrix": matrix.matrix}


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks", None, __doc__)
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    add = parser.add_argument
    add("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    add("--only", default="", metavar="WORDS", help="only the rows whose names hold these words")
    add("--seed", type=int, default=0, metavar="N", help="another seed gives other tables and exams")
    add("--tiny", action="store_true", help="tiny inputs and few clicks, to see that the cases run")
    arguments = parser.parse_args()
    if unknown := set(arguments.sections) - set(SECTIONS):
        parser.error(f"no section is called {min(unknown)}")
    options, report = Options(arguments.seed, arguments.tiny), Report(arguments.only)
    start = time.monotonic()
    print(machine(), f"Seed {options.seed}." + (" Tiny inputs: no figure counts." if options.tiny else ""))
    for name in arguments.sections or SECTIONS:
        begun = time.monotonic()
        try:
            SECTIONS[name](options, report)
        except Exception as error:  # as when no browser or server starts
            print(f"\nThe section `{name}` {report.failure(error)}")
        print(f"[{name}: {time.monotonic() - begun:.0f} s]", file=sys.stderr)
    print(f"\nThe run took {time.monotonic() - start:.0f} s. Failures: {report.failures}.")
    return 1 if report.failures else 0


if __name__ == "__main__":
    sys.exit(main())
