"""treetrace grade PACK.json ANSWERS.csv"""

import argparse
from pathlib import Path

from ..data.export import csv_bytes, csv_text, xlsx_bytes
from ..exercises.exams import grade
from .console import note, write
from .exam import check_apart, open_pack, save


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("pack", type=Path, metavar="PACK.json", help="written by treetrace exam, or by the Exams page")
    add("answers", type=Path, metavar="ANSWERS.csv", help="columns: student, variant, and one for each part")
    add("--totals", action="store_true", help="a row for each student, not for each answer")
    add("--output", type=Path, metavar="FILE", help="CSV or xlsx (default: CSV on standard output)")


def run(arguments: argparse.Namespace) -> None:
    grades, output = grade(open_pack(arguments.pack), arguments.answers), arguments.output
    if output:
        check_apart(output, [arguments.answers])
    for words in grades.notes:
        note(words, arguments.lang)
    rows = grades.totals() if arguments.totals else grades.rows()
    if output is None:
        write(csv_text(rows).encode(), None)
    else:
        save(
            xlsx_bytes(rows) if output.suffix.lower() == ".xlsx" else csv_bytes(rows), output, arguments.lang
        )
