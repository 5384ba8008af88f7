"""What the commands share: their options for tables and trees."""

import argparse
import math
from dataclasses import fields
from typing import Any

from ..data import Dataset, Options, load
from ..maths.measures import CRITERIA
from ..trees.settings import ALGORITHMS, CATEGORY_SPLITS, PRUNINGS, Settings, settings_for
from .console import note


def add_table_options(parser: argparse.ArgumentParser) -> None:
    """Each is stored under the name of its field of `Options`."""
    add = parser.add_argument_group("reading the table").add_argument
    add("--target", metavar="COL", help="the column to predict (default: the last)")
    add("--task", choices=("class", "regression"), help="how to take a numeric target")
    for name, purpose in {
        "ignore": "leave a column out",
        "keep": "use a row label or a date as an attribute",
        "categorical": "take a column's values as categories",
        "numeric": "take a column's values as numbers; other text is missing",
    }.items():
        add(f"--{name}", metavar="COL", action="append", help=f"{purpose} (may repeat)")
    add("--weights", metavar="COL", help="a column that says how many times each row counts")
    add("--sheet", metavar="NAME")
    add("--header", type=int, metavar="LINE", help="the line of the column names; 0 if there is none")
    add("--encoding", metavar="NAME")
    add("--separator", metavar="CHAR")
    add("--decimal", choices=(".", ","), metavar="MARK", help="the decimal mark, . or ,")
    add("--merge-case", action=argparse.BooleanOptionalAction, help="whether Yes and yes are one category")


def add_tree_options(parser: argparse.ArgumentParser) -> None:
    """Each is stored under the name of its field of `Settings`."""
    add = parser.add_argument_group("growing the tree").add_argument
    add("--algorithm", choices=ALGORITHMS, help="default: id3")
    add("--criterion", choices=CRITERIA, help="default: the algorithm's own")
    add("--categories", choices=CATEGORY_SPLITS, help="a branch for each category, or the best two groups")
    add("--max-depth", type=int, metavar="N")
    add("--min-split", type=float, metavar="N", help="rows that a node needs to be split")
    add("--min-leaf", type=float, metavar="N", help="rows that a branch needs")
    add("--min-gain", type=float, metavar="X")
    add("--min-cv", type=float, metavar="X", help="regression stops where SD / |mean| is below X")
    add("--zero-gain", action=argparse.BooleanOptionalAction, help="whether to split when nothing is gained")
    add("--log-base", type=log_base, metavar="2|e|10")
    add("--sample-sd", action="store_true", default=None, help="divide by n - 1, not by n")
    add = parser.add_argument_group("pruning").add_argument
    add("--prune", choices=PRUNINGS, help="default: pessimistic for c45, otherwise none")
    add("--confidence", type=float, metavar="X", help="for pessimistic pruning (default: 0.25)")
    add(
        "--raising", action=argparse.BooleanOptionalAction, help="whether pessimistic pruning raises subtrees"
    )
    add("--alpha", type=float, metavar="X", help="for cost-complexity pruning")
    add(
        "--validation",
        type=float,
        metavar="X",
        help="the share of rows that reduced-error pruning holds back",
    )
    add("--seed", type=int, metavar="N")


def log_base(word: str) -> float:
    return math.e if word == "e" else int(word)


def read_table(source: str, arguments: argparse.Namespace) -> Dataset:
    """What the reader assumed goes to standard error."""
    data = load(source, **_given(arguments, Options))
    for words in data.notes:
        note(words, arguments.lang)
    return data


def tree_settings(data: Dataset, arguments: argparse.Namespace) -> Settings:
    return settings_for(data, **_given(arguments, Settings))


def _given(arguments: argparse.Namespace, record: type[Options] | type[Settings]) -> dict[str, Any]:
    values = {field.name: getattr(arguments, field.name, None) for field in fields(record)}
    return {name: value for name, value in values.items() if value is not None}
