"""treetrace predict DATA NEW"""

import argparse
from pathlib import Path

from ..api import learn
from ..data import Options, new_rows
from ..data.export import csv_bytes, csv_text, xlsx_bytes
from ..text import InputError, _
from ..trees.predict import with_predictions
from .common import add_table_options, add_tree_options, read_table, tree_settings
from .console import note, write


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA", help="the table to learn from: a file, or a built-in name")
    parser.add_argument("new", metavar="NEW", help="the rows to predict, with DATA's column names")
    parser.add_argument("--output", type=Path, metavar="FILE", help="CSV or .xlsx (default: standard output)")
    add_table_options(parser)
    add_tree_options(parser)


def run(arguments: argparse.Namespace) -> None:
    output = arguments.output
    for source in map(Path, (arguments.data, arguments.new)):
        if output and output.exists() and source.exists() and output.samefile(source):
            raise InputError(_("{path} is the table itself. Name another file with --output.", path=output))
    data = read_table(arguments.data, arguments)
    settings = tree_settings(data, arguments)
    # The other options describe DATA's file. NEW's layout is detected.
    rows = new_rows(data, arguments.new, Options(decimal=arguments.decimal) if arguments.decimal else None)
    for words in rows.notes:
        note(words, arguments.lang)
    table = with_predictions(learn(data, settings).tree, rows)
    if output is None:
        write(csv_text(table).encode(), None)
    else:
        write(xlsx_bytes(table) if output.suffix.lower() == ".xlsx" else csv_bytes(table), output)
