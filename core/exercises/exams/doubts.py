"""What an instructor should look into before giving out the marks."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from ...text import Listing, Text, Words, _, listing
from .model import Exam
from .scripts import Script, is_date, loosely, part_ids

MOST_NAMED = 20
ENOUGH_TO_JUDGE = 20  # answers of a class
BEYOND_CHANCE = 3  # more answers of a student that fit another variant than fit their own


def doubts(exam: Exam, scripts: Sequence[Script]) -> Iterator[Text]:
    yield from _about_rows(scripts)
    yield from _about_answers(scripts)
    if named := _named(_on_another_variant(exam, scripts)):
        yield _(
            "These answers fit another variant better than their own, so check the sheets: {list}.",
            list=named,
        )
    if _mostly_wrong(scripts):
        yield _(
            "Few answers are right. Check that the students’ sheets have the exam code {code}.",
            code=exam.code,
        )


def _about_rows(scripts: Sequence[Script]) -> Iterator[Text]:
    unknown = (one for one in scripts if one.marked is None and one.variant)
    if named := _named(_("“{variant}” for {who}", variant=one.variant, who=_who(one)) for one in unknown):
        yield _("The exam has no such variant, so these have no marks: {list}.", list=named)
    if named := _named(_who(one) for one in scripts if not one.variant):
        yield _("These rows name no variant, so they have no marks: {list}.", list=named)
    rows = Counter(loosely(one.student) for one in scripts)
    if named := _named(_who(one) for one in scripts if one.student and rows[loosely(one.student)] > 1):
        yield _("These students are repeated, and each row was marked: {list}.", list=named)
    if named := _named(_who(one) for one in scripts if not one.student):
        yield _("These rows name no student, and were marked: {list}.", list=named)
    if named := _named(_who(one) for one in scripts if one.marked and not one.answers):
        yield _("These students have no answers, and count as 0 in the mean: {list}.", list=named)


def _about_answers(scripts: Sequence[Script]) -> Iterator[Text]:
    unread = [
        (_where(one.part.id, script), is_date(one.part, script.answers))
        for script in scripts
        for one in script.marked or ()
        if one.verdict == "unreadable"
    ]
    if named := _named(where for where, date in unread if date):
        yield _(
            "A spreadsheet made dates of these answers: {list}. Type = before a fraction, as in =5/14.",
            list=named,
        )
    if named := _named(where for where, date in unread if not date):
        yield _("These answers could not be read, and have no marks: {list}.", list=named)
    if named := _named(
        _where(part, script)
        for script in scripts
        if script.marked
        for part in sorted(script.answers.keys() - {one.part.id for one in script.marked})
    ):
        yield _("These answers are to parts that the student’s variant does not have: {list}.", list=named)


def _on_another_variant(exam: Exam, scripts: Sequence[Script]) -> Iterator[Text]:
    """A mistyped variant looks like copying. Counts, which match by chance, are left out."""
    columns = {id: column for column, id in enumerate(part_ids(exam))}
    keys, tolerances = np.full((2, len(exam.variants), len(columns)), np.nan)
    for row, variant in enumerate(exam.variants):
        for part in variant.parts:
            if part.tolerance and not part.options:
                keys[row, columns[part.id]], tolerances[row, columns[part.id]] = part.answer, part.tolerance
    for script in scripts:
        numbers = [one for one in script.marked or () if isinstance(one.value, float) and one.part.tolerance]
        own, asked = sum(one.verdict == "right" for one in numbers), [columns[one.part.id] for one in numbers]
        if own + BEYOND_CHANCE <= len(numbers):
            fits = (np.abs(keys[:, asked] - [one.value for one in numbers]) <= tolerances[:, asked]).sum(
                axis=1
            )
            if fits.max() >= max(own + BEYOND_CHANCE, 0.6 * len(numbers)):
                other = exam.variants[fits.argmax()].id
                yield _("variant {variant} for {who}", variant=other, who=_who(script))


def _mostly_wrong(scripts: Sequence[Script]) -> bool:
    """Against another exam's key every student fails, and nothing else would say why."""
    tried = [one for script in scripts for one in script.marked or () if isinstance(one.value, float)]
    return len(tried) >= ENOUGH_TO_JUDGE and sum(one.verdict == "right" for one in tried) < len(tried) / 5


def _named(cases: Iterable[Words]) -> Listing | None:
    named = listing(cases, MOST_NAMED)
    return named if named.items else None


def _who(script: Script) -> Text:
    return _("{student} (line {line})", student=script.student or "?", line=script.line)


def _where(part: str, script: Script) -> Text:
    return _("{part} of {who}", part=part, who=_who(script))
