"""What an exam is.

Plan       what the instructor asked for
Question   one line of the plan, which every variant has
Problem    that question as one variant poses it, with its key
"""

import hashlib
from dataclasses import dataclass, field

from ...data.dataset import Dataset
from ...lazy import cached_property
from ...lessons.frames import Block
from ...text import InputError, Words, _, say
from ..model import Conventions, Part, Wishes

MOST_QUESTIONS = 50
MOST_VARIANTS = 300
MOST_PROBLEMS = 1500  # variants times questions
LEAST_MARKS, MOST_MARKS = 0.5, 1000
LONGEST_TITLE = 100

OWN_TABLE = "(own)"


@dataclass(frozen=True)
class Question:
    kind: str
    marks: float | None = None  # by default, one for each step
    steps: bool = True  # ask for the steps, and not only for the final answer
    wishes: Wishes = field(default_factory=Wishes)
    table: str | None = None  # a built-in name or OWN_TABLE; None makes up a table for each variant
    data: Dataset | None = field(default=None, compare=False)  # that table, unless the exam came from a pack


@dataclass(frozen=True)
class Plan:
    questions: tuple[Question, ...]
    variants: int
    seed: int
    lang: str = "en"
    conventions: Conventions = field(default_factory=Conventions)
    title: str = ""


@dataclass(frozen=True)
class Problem:
    """It needs nothing of the generator or of its kind, so a pack outlives both."""

    kind: str
    prompt: Words
    given: tuple[Block, ...]
    stated: tuple[Words, ...]
    parts: tuple[Part, ...]  # their ids begin with the question's number
    target: str | None
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]

    @property
    def marks(self) -> float:
        return round(sum(part.marks for part in self.parts), 6)


@dataclass(frozen=True)
class Variant:
    id: str
    problems: tuple[Problem, ...]

    @property
    def parts(self) -> tuple[Part, ...]:
        return tuple(part for problem in self.problems for part in problem.parts)

    @property
    def marks(self) -> float:
        return round(sum(problem.marks for problem in self.problems), 6)


@dataclass(frozen=True, eq=False)
class Exam:
    plan: Plan
    variants: tuple[Variant, ...]

    @property
    def title(self) -> str:
        return self.plan.title or _("Exam").to(self.plan.lang)

    @cached_property
    def by_question(self) -> tuple[tuple[Problem, ...], ...]:
        """For each question, its problem in each variant."""
        return tuple(zip(*(variant.problems for variant in self.variants), strict=True))

    @cached_property
    def code(self) -> str:
        """Printed on sheets and key, to tell that they belong together. It comes from what students see."""
        seen = [
            (
                [say(words, self.plan.lang) for words in (problem.prompt, *problem.stated)],
                problem.rows,
                [(part.id, float(part.marks)) for part in problem.parts],
            )
            for variant in self.variants
            for problem in variant.problems
        ]
        return hashlib.sha256(ascii(seen).encode()).hexdigest()[:6].upper()


def check_size(questions: int, variants: int) -> None:
    if not 1 <= questions <= MOST_QUESTIONS:
        raise InputError(_("An exam has 1 to {most} questions, not {n}.", most=MOST_QUESTIONS, n=questions))
    most = min(MOST_VARIANTS, MOST_PROBLEMS // questions)
    if not 1 <= variants <= most:
        raise InputError(_("Ask for 1 to {most} variants, not {n}.", most=most, n=variants))
