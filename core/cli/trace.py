"""treetrace trace DATA"""

import argparse
import sys
from pathlib import Path

from ..api import learn
from ..lessons.replay import replay_of
from ..maths.notation import NOTATIONS, Notation
from ..maths.numbers import DECIMALS
from ..render.terminal import lesson_text
from ..render.trace_files import FORMATS, trace_file
from ..text import InputError, _
from .common import add_table_options, add_tree_options, read_table, tree_settings
from .console import write


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA", help="a file, or a built-in table such as tennis or iris")
    parser.add_argument("--format", choices=FORMATS, help="default: by the ending of --output, or else text")
    parser.add_argument("--output", type=Path, metavar="FILE", help="default: standard output")
    parser.add_argument("--notation", choices=NOTATIONS, default="H")
    parser.add_argument("--decimals", type=int, choices=range(1, 9), default=DECIMALS, metavar="N")
    parser.add_argument("--brief", action=argparse.BooleanOptionalAction, help="one step for each node")
    add_table_options(parser)
    add_tree_options(parser)


def run(arguments: argparse.Namespace) -> None:
    output = arguments.output
    ending = output.suffix.lstrip(".").lower() if output else ""
    name = arguments.format or (ending if ending in FORMATS else "text")
    if output is None and sys.stdout.isatty() and not FORMATS[name].is_text:
        raise InputError(_("This format is not text. Name a file with --output."))
    if output and output.exists() and Path(arguments.data).exists() and output.samefile(arguments.data):
        raise InputError(_("{path} is the table itself. Name another file with --output.", path=output))
    data = read_table(arguments.data, arguments)
    trace = learn(data, tree_settings(data, arguments))
    lesson = replay_of(trace, Notation(arguments.notation, arguments.decimals), arguments.brief)
    if name == "text" and output is None:
        for paragraph in lesson_text(lesson, arguments.lang):
            write(paragraph.encode(), None)
    else:
        write(trace_file(lesson, name, arguments.lang), output)
