"""How every command speaks. The one that starts the server needs no more, so nothing heavy is imported."""

import argparse
import sys
from pathlib import Path
from typing import NoReturn

from ..text import LANGUAGES, InputError, Words, _, say


class Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, description: str, epilog: str | None = None) -> None:
        formatter = argparse.RawDescriptionHelpFormatter
        super().__init__(prog, None, description, epilog, formatter_class=formatter, allow_abbrev=False)
        self.add_argument("--lang", choices=LANGUAGES, default="en", help="the language of text and notes")

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {_harmless(message)} (see {self.prog} --help)\n")


def note(words: Words, lang: str, lead: str = "") -> None:
    print(lead + _harmless(say(words, lang)), file=sys.stderr)


def write(content: bytes, output: Path | None) -> None:
    """To the file, or else to standard output. Text is UTF-8 on every system."""
    if output is None:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
        return
    try:
        output.write_bytes(content)
    except OSError as error:
        raise InputError(_("Cannot write {path}: {reason}.", path=output, reason=error.strerror)) from error


def _harmless(line: str) -> str:
    from ..render.terminal import harmless  # it brings the engine with it

    return harmless(line)
