"""The `treetrace` command. Results go to standard output, notes to standard error; bad input exits with 2."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

from ..text import InputError
from .console import Parser, note

# Each is a module here with `configure(parser)` and `run(arguments)`, imported only when it is called.
COMMANDS = {
    "trace": "grow a tree and print its working, or save it in another format",
    "predict": "grow a tree on DATA, and print the rows of NEW with a column `prediction`",
    "compare": "score all the classifiers on one table",
    "exam": "make exam variants and their keys",
    "grade": "mark a class's answers against an exam pack",
}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    name = words.pop(0) if words and words[0] in COMMANDS else "serve"
    command = import_module(f".{name}", __name__)
    listed = "\n".join(f"  {other:<9}{purpose}" for other, purpose in COMMANDS.items())
    if name == "serve":
        parser = Parser(
            "treetrace", "Start the app and open it in the browser.", f"other commands:\n{listed}"
        )
    else:
        parser = Parser(f"treetrace {name}", COMMANDS[name])
    command.configure(parser)
    arguments = parser.parse_args(words)
    try:
        return int(command.run(arguments) or 0)
    except InputError as error:
        note(error.text, arguments.lang, lead="treetrace: ")
        return 2
    except BrokenPipeError:  # as under `| head`. Python must not try to flush again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
