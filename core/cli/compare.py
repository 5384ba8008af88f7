"""treetrace compare DATA"""

import argparse
from typing import get_args

from ..lessons.frames import Note
from ..lessons.methods.compare import remarks, scores_panel, verdict
from ..methods.catalogue import Setup
from ..methods.comparison import compare
from ..methods.distances import Scale
from ..methods.evaluation import Plan, Way
from ..render.terminal import block_text
from .common import add_table_options, read_table
from .console import write


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("data", metavar="DATA", help="a file, or a built-in table such as tennis or iris")
    add("--evaluate", choices=get_args(Way), default=Plan.way, help="default: %(default)s")
    add("--format", choices=("text", "json"), default="text")
    add(
        "--share",
        type=float,
        default=Plan.share,
        metavar="X",
        help="of the rows held back (default: %(default)s)",
    )
    add("--folds", type=int, metavar="N", help=f"default: {Plan.folds}")
    add(
        "--members",
        type=int,
        default=Setup.members,
        metavar="N",
        help="of each ensemble (default: %(default)s)",
    )
    add("--scale", choices=get_args(Scale), default=Setup.scale, help="for k-NN (default: %(default)s)")
    add("--seed", type=int, default=0, metavar="N")
    add_table_options(parser)


def run(arguments: argparse.Namespace) -> None:
    options = {
        name: getattr(arguments, name) for name in ("evaluate", "share", "folds", "members", "scale", "seed")
    }
    comparison = compare(read_table(arguments.data, arguments), **options)
    if arguments.format == "json":
        text = comparison.to_json(arguments.lang) + "\n"
    else:
        paragraphs = ([Note(verdict(comparison))], scores_panel(comparison).blocks, remarks(comparison))
        text = "\n".join("".join(block_text(block, arguments.lang) for block in one) for one in paragraphs)
    write(text.encode(), None)
