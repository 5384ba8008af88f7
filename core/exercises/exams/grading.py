"""A class's marks: for each answer, for each student, and by the mistakes that were made."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean

from ...data import Source
from ...text import Text, Words, _
from .doubts import doubts
from .model import Exam
from .scripts import STUDENT, VARIANT, Script, read_scripts

COLUMNS = (STUDENT, VARIANT, "part", "answer", "marks", "verdict", "mistake")
UNKNOWN_VARIANT = "unknown-variant"


@dataclass(frozen=True)
class Tally:
    question: int  # from 1
    title: Words
    students: int


@dataclass(frozen=True)
class Grades:
    exam: Exam
    scripts: tuple[Script, ...]
    notes: tuple[Text, ...]  # what the instructor should look into

    @property
    def marked(self) -> list[float]:
        """The total of each student who has one."""
        return [script.total for script in self.scripts if script.total is not None]

    @property
    def mean(self) -> float:
        return fmean(self.marked or [0])

    def rows(self) -> Iterator[tuple[object, ...]]:
        """A row for each answer, under COLUMNS. An unknown variant's answers are kept, with no marks."""
        yield COLUMNS
        for script in self.scripts:
            who = script.student, script.variant
            for one in script.marked or ():
                mistake = one.mistakes[0].name if one.mistakes else ""
                yield *who, one.part.id, script.answers.get(one.part.id, ""), one.marks, one.verdict, mistake
            if script.marked is None:
                for part, answer in (script.answers or {"": ""}).items():
                    yield *who, part, answer, None, "unreadable", UNKNOWN_VARIANT

    def totals(self) -> Iterator[tuple[object, ...]]:
        """A row for each student, with the marks for each question."""
        numbers = range(1, len(self.exam.plan.questions) + 1)
        yield STUDENT, VARIANT, *(f"q{number}" for number in numbers), "total", "out_of"
        variants = {variant.id: variant for variant in self.exam.variants}
        for script in self.scripts:
            marks: list[float | None] = [None] * (len(numbers) + 2)
            if script.marked is not None:
                variant, earned = variants[script.variant], {one.part.id: one.marks for one in script.marked}
                each = (round(sum(earned[part.id] for part in one.parts), 6) for one in variant.problems)
                marks = [*each, script.total, variant.marks]
            yield script.student, script.variant, *marks

    def mistakes(self) -> list[Tally]:
        """The commonest first. A student counts once for a mistake that runs through a question."""
        numbers = {
            (variant.id, part.id): number
            for variant in self.exam.variants
            for number, problem in enumerate(variant.problems, 1)
            for part in problem.parts
        }
        counts, other = Counter[tuple[int, Words]](), _("Another wrong answer.")
        for script in self.scripts:
            made = (
                (numbers[script.variant, one.part.id], one.mistakes[0].title if one.mistakes else other)
                for one in script.marked or ()
                if one.verdict == "wrong"
            )
            counts.update(dict.fromkeys(made, 1))
        return [Tally(number, title, count) for (number, title), count in counts.most_common()]


def grade(exam: Exam, source: Source) -> Grades:
    scripts, notes = read_scripts(exam, source)
    return Grades(exam, tuple(scripts), (*notes, *doubts(exam, scripts)))
