"""treetrace exam --kind KIND --variants N --output PATH"""

import argparse
from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import count
from pathlib import Path

from ..data import Dataset, built_in
from ..data.catalogue import TABLES
from ..exercises import KINDS, WISH_NAMES, Conventions, Wishes
from ..exercises.exams import Exam, Plan, Question, build, cautions, is_pack, new_seed, pack_bytes
from ..exercises.exams.model import OWN_TABLE
from ..exercises.exams.pack import MOST_BYTES
from ..exercises.generator import kind_named
from ..maths.notation import NOTATIONS
from ..render.exam_files import FILES, KEY, exam_file, exam_in
from ..render.paper.document import PAPERS
from ..text import InputError, _
from .common import add_table_options, log_base, read_table
from .console import note, write

FORMATS = {
    name: Path(file.ending).suffix for name, file in FILES.items() if file.group and not name.endswith(KEY)
}
GUESSABLE = 10**12
# What a pack has settled already.
PLANNING = (
    "kind",
    "variants",
    "seed",
    "data",
    "title",
    "final_only",
    "wish",
    "notation",
    "decimals",
    "log_base",
    "sample_sd",
    "adaboost_alpha",
)


def configure(parser: argparse.ArgumentParser) -> None:
    add, wishes = parser.add_argument, [wish.replace("_", "-") for wish in WISH_NAMES]
    kinds = f"a question (may repeat), such as gain:5 or root@mine.csv. The kinds: {', '.join(KINDS)}"
    add("--kind", action="append", metavar="KIND[:MARKS][@DATA]", help=kinds)
    add("--variants", type=int, metavar="N", help="default: 1")
    add("--seed", type=int, metavar="S", help="default: one that cannot be guessed, kept in the pack")
    add(
        "--data",
        metavar="DATA",
        help="a file or built-in table, for questions with no @ (default: generated)",
    )
    add("--pack", type=Path, metavar="FILE", help="export this pack again, instead of making a new exam")
    add("--format", choices=FORMATS, help="default: by the ending of --output, or else json")
    add("--output", type=Path, metavar="PATH", help="the key and the pack are written beside it")
    add("--paper", choices=PAPERS, default="a4")
    add("--title", metavar="TEXT")
    add("--final-only", action="store_true", default=None, help="ask for final answers, not for each step")
    add("--wish", action="append", choices=wishes, help="for the kinds that can grant it (may repeat)")
    add("--notation", choices=NOTATIONS, help="default: H")
    add("--decimals", type=int, metavar="N", help="default: 3")
    add("--log-base", type=log_base, metavar="2|e|10", help="default: 2")
    add("--sample-sd", action="store_true", default=None, help="divide by n - 1, not by n")
    add("--adaboost-alpha", choices=("half", "whole"), help="with or without the factor 1/2 (default: half)")
    add_table_options(parser)


def run(arguments: argparse.Namespace) -> None:
    output: Path | None = arguments.output
    name, lang = arguments.format or _format_of(output), arguments.lang
    if output.is_dir() if output else name != "json":
        raise InputError(_("Name a file with --output."))
    paths = _paths(name, output, arguments) if output else {}
    exam = _exam(arguments)
    for words in cautions(exam):
        note(words, lang)
    if output is None:
        write(pack_bytes(exam), None)
        return
    contents = {path: exam_file(exam, file, arguments.paper) for file, path in paths.items()}
    for path, content in contents.items():
        save(content, path, lang)
        note(_("Wrote {path}.", path=path), lang)
    if arguments.seed is not None and abs(arguments.seed) < GUESSABLE:
        note(_("A student who guesses this seed can make the key. For a real exam, leave out --seed."), lang)
    if not arguments.pack:
        note(_("Keep {path} from students, and keep it safe: marking needs it.", path=paths["json"]), lang)


def _format_of(output: Path | None) -> str:
    return next(
        (name for name, ending in FORMATS.items() if output and output.suffix.lower() == ending), "json"
    )


def _paths(name: str, output: Path, arguments: argparse.Namespace) -> dict[str, Path]:
    """The pack goes first: whatever fails later, no sheet exists that cannot be marked."""
    paths = {} if arguments.pack else {"json": output.with_name(f"{output.stem}-pack.json")}
    paths[name] = output
    if name + KEY in FILES:
        paths[name + KEY] = output.with_stem(output.stem + KEY)
    tables = [Path(source) for _kind, _marks, source in _asked(arguments) if source]
    for path in paths.values():
        check_apart(path, tables)
    return paths


def check_apart(output: Path, tables: Iterable[Path]) -> None:
    if output.exists() and any(table.exists() and output.samefile(table) for table in tables):
        raise InputError(_("{path} is the table itself. Name another file with --output.", path=output))


def open_pack(path: Path) -> Exam:
    return exam_in(_start_of(path))


def save(content: bytes, path: Path, lang: str) -> None:
    """A pack may be the only record of an exam that has been sat, so one in the way is renamed."""
    if path.is_file() and is_pack(old := _start_of(path)) and old != content:
        kept = next(
            p for n in count(1) if not (p := path.with_name(f"{path.stem}.{n}{path.suffix}")).exists()
        )
        write(old, kept)
        note(_("{path} held another exam’s pack, which is now {kept}.", path=path, kept=kept), lang)
    write(content, path)


def _start_of(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError:
        words = _("{name} cannot be opened. Check that it is a file and that you may read it.", name=path)
        raise InputError(words) from None


def _exam(arguments: argparse.Namespace) -> Exam:
    given = [name for name in PLANNING if getattr(arguments, name) is not None]
    if arguments.pack and given:
        option = "--" + given[0].replace("_", "-")
        raise InputError(
            _("A pack is exported as it is. Leave out {option}, or leave out --pack.", option=option)
        )
    if arguments.pack:
        return open_pack(arguments.pack)
    if not arguments.kind:
        raise InputError(_("Name a question with --kind. The kinds are: {kinds}.", kinds=", ".join(KINDS)))
    rules = {"names": arguments.notation, "half_alpha": arguments.adaboost_alpha != "whole"} | {
        name: getattr(arguments, name) for name in ("decimals", "log_base", "sample_sd")
    }
    plan = Plan(
        _questions(arguments),
        1 if arguments.variants is None else arguments.variants,
        new_seed() if arguments.seed is None else arguments.seed,
        arguments.lang,
        Conventions(**{name: value for name, value in rules.items() if value is not None}),
        arguments.title or "",
    )
    return build(plan)


def _asked(arguments: argparse.Namespace) -> Iterator[tuple[str, str, str | None]]:
    """The kind, the marks and the table of each question, as written."""
    for word in arguments.kind or ():
        question, _at, source = word.partition("@")
        kind, _colon, marks = question.partition(":")
        yield kind, marks, source or arguments.data


def _questions(arguments: argparse.Namespace) -> tuple[Question, ...]:
    asked = [(kind_named(name), _marks(marks), source) for name, marks, source in _asked(arguments)]
    wishes = {wish.replace("-", "_") for wish in arguments.wish or ()}
    # A wish that no kind grants goes to them all, so that the generator says why not.
    ungranted = wishes.difference(*(kind.wishes for kind, _worth, _source in asked))
    table = cache(partial(_table, arguments))  # so that its notes are printed once
    return tuple(
        Question(
            kind.name,
            marks,
            not arguments.final_only,
            Wishes(**dict.fromkeys(wishes & kind.wishes | ungranted, True)),
            *table(source),
        )
        for kind, marks, source in asked
    )


def _table(arguments: argparse.Namespace, source: str | None) -> tuple[str | None, Dataset | None]:
    """What a pack calls it, and its rows."""
    if not source:
        return None, None
    data = read_table(source, arguments)
    same = source in TABLES and _shape(data) == _shape(built_in(source).dataset)
    return source if same else OWN_TABLE, data


def _shape(data: Dataset) -> list[tuple[str, bool]]:
    return [(column.name, column.numeric) for column in (*data.attributes, data.target)]


def _marks(word: str) -> float | None:
    try:
        return float(word) if word else None
    except ValueError:
        raise InputError(_("Write the marks after the kind as a number, as in gain:5.")) from None
