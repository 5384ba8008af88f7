"""The class's answers as someone typed them in: a row for each student and a column for each part."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass

from ...data import Source, read_cells
from ...data.cells import Cells
from ...text import LANGUAGES, InputError, Text, _, listing
from ..marking import Marked, mark_parts
from ..model import Part
from .model import Exam, Variant

STUDENT, VARIANT = "student", "variant"
MOST_STUDENTS, MOST_ANSWERS = 5000, 100_000
DASHES = ("-", "–", "—")  # typed for a number that the student left out

# Headings may be copied from the top of a sheet, in any language. The first that is there counts.
_HEADINGS = {STUDENT: (_("Student"), _("Student ID"), _("Name")), VARIANT: (_("Variant"),)}
_AS_PRINTED = re.compile(r"^(?:variant|v|시험지|#)|번$", re.IGNORECASE)
# What a spreadsheet makes of 5/14. Read as arithmetic, 2027-05-14 would be a wrong answer of 2008.
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(
    rf"(?:(?:19|20)\d\d([-/.]) ?\d\d?\1 ?\d\d?\.?|\d\d?([-/.])\d\d?\2(?:19|20)\d\d)(?: [\d:]+)?"
    rf"|\d+[- ]{_MONTH}(?:[- ]\d+)?|{_MONTH}[- ]\d+|\d+[월月] ?\d+[일日]",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Script:
    """One row of the spreadsheet."""

    student: str
    variant: str  # as the exam spells it, if it has it
    line: int
    answers: Mapping[str, str]  # by part id, as typed
    marked: tuple[Marked, ...] | None  # None if the exam has no such variant

    @property
    def total(self) -> float | None:
        return None if self.marked is None else round(sum(one.marks for one in self.marked), 6)


def part_ids(exam: Exam) -> list[str]:
    """Of all variants, since one may have a step more than another."""
    return list(dict.fromkeys(part.id for each in exam.by_question for one in each for part in one.parts))


def template_rows(exam: Exam) -> list[list[str]]:
    ids = part_ids(exam)
    return [[STUDENT, VARIANT, *ids], *(["", variant.id, *[""] * len(ids)] for variant in exam.variants)]


def read_scripts(exam: Exam, source: Source) -> tuple[list[Script], list[Text]]:
    """Each row, marked; and what was assumed about the file."""
    ids = part_ids(exam)
    cells = read_cells(source, expected=[*_spellings(STUDENT), *_spellings(VARIANT), *ids])
    places, notes = _columns(cells, exam, ids)
    if len(cells) > (most := min(MOST_STUDENTS, MOST_ANSWERS // len(ids))):
        raise InputError(_("Mark up to {n} students at a time. Split the file.", n=most))
    variants = {loosely(variant.id): variant for variant in exam.variants}
    scripts = []
    for line, row in zip(cells.lines.tolist(), cells.rows(), strict=True):
        typed = {name: row[place].strip() for name, place in places.items()}
        student, written = typed.pop(STUDENT), typed.pop(VARIANT, exam.variants[0].id)
        answers = {part: answer for part, answer in typed.items() if answer}
        if student or answers:  # anything else is a row of the template that nobody used
            variant = variants.get(loosely(written)) or variants.get(loosely(_AS_PRINTED.sub("", written)))
            marked = _marked(variant, answers, exam.plan.conventions.log_base) if variant else None
            scripts.append(Script(student, variant.id if variant else written, line, answers, marked))
    if not scripts:
        raise InputError(_("The file has no answers yet. Fill in a row for each student."))
    return scripts, [*cells.notes, *notes]


def _spellings(heading: str) -> list[str]:
    return [words.to(lang) for words in _HEADINGS[heading] for lang in LANGUAGES]


def _columns(cells: Cells, exam: Exam, ids: list[str]) -> tuple[dict[str, int], list[Text]]:
    """Where each column is, and which were missed or passed over. 1a may be headed (1a), Q1a or 1.a."""
    headings = list(enumerate(cells.header))[::-1]
    found = {_bare(name): place for place, name in headings}
    found |= {loosely(name): place for place, name in headings}  # 1a itself goes before (1a)
    wanted = {heading: _spellings(heading) for heading in _HEADINGS} | {id: [id, f"q{id}"] for id in ids}
    places = {
        column: found[_bare(name)]
        for column, names in wanted.items()
        for name in reversed(names)
        if _bare(name) in found
    }
    absent = [part for part in ids if part not in places]
    if STUDENT not in places or (VARIANT not in places and len(exam.variants) > 1) or absent == ids:
        names = listing([STUDENT, VARIANT, *ids])
        raise InputError(_("The answers need the columns {names}. Start from the template.", names=names))
    notes = []
    if absent:
        notes.append(
            _("There is no column for {parts}, so those answers count as blank.", parts=listing(absent))
        )
    if others := [name for place, name in enumerate(cells.header) if place not in places.values()]:
        notes.append(_("These columns were not marked: {names}.", names=listing(others)))
    return places, notes


def _bare(heading: str) -> str:
    """Without mere punctuation. Other signs stay: “1a %” is not the answer to 1a."""
    return re.sub(r"[()\[\].:_-]", "", loosely(heading))


def _marked(variant: Variant, answers: Mapping[str, str], log_base: float) -> tuple[Marked, ...]:
    dates = {part.id for part in variant.parts if is_date(part, answers)}
    dashes = {part.id for part in variant.parts if answers.get(part.id) in DASHES and not part.options}
    typed = {part: answer for part, answer in answers.items() if part not in dates and part not in dashes}
    marked = mark_parts(variant.parts, typed, log_base)
    return tuple(Marked(one.part, "unreadable") if one.part.id in dates else one for one in marked)


def is_date(part: Part, answers: Mapping[str, str]) -> bool:
    """Which fraction it was cannot be known: 3/4 and 4/3 give the same date in different countries."""
    return not part.options and bool(_DATE.fullmatch(answers.get(part.id, "")))


def loosely(name: str) -> str:
    """A spreadsheet makes 7 of 007, and a program may make 7.0 of 7."""
    text = "".join(unicodedata.normalize("NFKC", name).casefold().split())
    return re.sub(r"^0*(\d+?)(?:\.0+)?$", r"\1", text)
