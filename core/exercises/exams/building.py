"""From a plan to an exam, and replacing a question of one."""

import hashlib
import math
import secrets
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from ...data import built_in
from ...data.catalogue import TABLES
from ...text import InputError, _
from ..fairness import final_answers
from ..generator import make, variants
from ..model import Exercise, Part, renamed
from .model import (
    LEAST_MARKS,
    LONGEST_TITLE,
    MOST_MARKS,
    Exam,
    Plan,
    Problem,
    Question,
    Variant,
    check_size,
)
from .pack import pack_bytes

Series = list[Problem]  # one question, in each variant
ROOM_IN_A_PACK = 22_000_000  # bytes; the page takes uploads of 25 MB
STEPS_OF_MARKS = (1, 0.5, 0.25, 0.1, 0.01)


def new_seed() -> int:
    """The generator is public, so a seed that can be guessed gives away the key."""
    return secrets.randbits(128)


def build(plan: Plan, earlier: Exam | None = None) -> Exam:
    """Questions that an `earlier` exam already has stay as they are, even if replaced."""
    check_size(len(plan.questions), plan.variants)
    if len(plan.title) > LONGEST_TITLE:
        raise InputError(_("Keep the title under {most} characters.", most=LONGEST_TITLE))
    columns: list[Series] = []
    for place, question in enumerate(plan.questions):
        try:
            kept = earlier and _kept(earlier, plan, place)
            series = kept or _series(plan, place, _derived(plan.seed, place), columns)
            columns.append(_worth(series, question.marks))
        except InputError as error:
            raise InputError(_("Question {n}: {fault}", n=place + 1, fault=error.text)) from None
    rows = enumerate(zip(*columns, strict=True), 1)
    return _check_pack(Exam(plan, tuple(Variant(str(n), row) for n, row in rows)))


def replaced(exam: Exam, place: int, variant: int | None = None) -> Exam:
    """With another problem for the question, in one variant or in all. Both count from 0."""
    plan, columns = exam.plan, list(map(list, exam.by_question))
    old = columns[place]
    seed = _derived(plan.seed, place, exam.code)
    if variant is None:
        columns[place] = _worth(_series(plan, place, seed, columns), old[0].marks)
    else:
        used = _to_avoid(plan, old, variant, exam.variants[variant].problems)
        old[variant] = _worth([_unlike(plan, place, seed, used)], old[variant].marks)[0]
    rows = zip(exam.variants, zip(*columns, strict=True), strict=True)
    changed = Exam(plan, tuple(Variant(before.id, problems) for before, problems in rows))
    if changed.code == exam.code:
        raise InputError(_("This table has no other question of that kind. Use another table."))
    return changed


def _check_pack(exam: Exam) -> Exam:
    """An exam whose pack could not be uploaded again could not be marked. One variant shows its size."""
    most = int(ROOM_IN_A_PACK / len(pack_bytes(Exam(exam.plan, exam.variants[-1:]))))
    if len(exam.variants) > most:
        raise InputError(_("Ask for 1 to {most} variants, not {n}.", most=most, n=len(exam.variants)))
    return exam


def shares(total: float, weights: Sequence[float]) -> list[float]:
    """The total, split by the weights in round steps. What is left over goes to the last parts."""
    weights = (
        [weight / sum(weights) for weight in weights] if sum(weights) else [1 / len(weights)] * len(weights)
    )
    fit = (step for step in STEPS_OF_MARKS if _divides(step, total) and total * min(weights) >= step - 1e-9)
    step = next(fit, STEPS_OF_MARKS[-1])
    counts = [math.floor(total * weight / step + 1e-9) for weight in weights]
    for place in range(round(total / step) - sum(counts)):
        counts[-1 - place] += 1
    return [round(count * step, 2) for count in counts]


def _divides(step: float, total: float) -> bool:
    return math.isclose(total / step, round(total / step))


def _worth(series: Series, marks: float | None) -> Series:
    """A question is worth the same in every variant, even where one has a step more."""
    total = max(problem.marks for problem in series) if marks is None else marks
    if not LEAST_MARKS <= total <= MOST_MARKS:
        raise InputError(_("Give a question {least} to {most} marks.", least=LEAST_MARKS, most=MOST_MARKS))

    def marked(parts: Sequence[Part]) -> tuple[Part, ...]:
        each = shares(total, [part.marks for part in parts])
        return tuple(replace(part, marks=share) for part, share in zip(parts, each, strict=True))

    return [one if one.marks == total else replace(one, parts=marked(one.parts)) for one in series]


def _kept(earlier: Exam, plan: Plan, place: int) -> Series | None:
    before = earlier.plan
    if replace(before, questions=plan.questions, title=plan.title) != plan or place >= len(before.questions):
        return None
    # After a question is removed, those behind it have moved up.
    moved = len(plan.questions) < len(before.questions) and any(
        now is not then for now, then in zip(plan.questions[: place + 1], before.questions, strict=False)
    )
    old, new = before.questions[place + moved], plan.questions[place]
    same = replace(old, marks=new.marks) == new and (new.data is None or new.data is old.data)
    # Marks that were shared out cannot be turned back into the default ones.
    same = same and (new.marks is not None or old.marks is None)
    series = earlier.by_question[place + moved]
    return [_renumbered(one, place + 1) if moved else one for one in series] if same else None


def _renumbered(problem: Problem, number: int) -> Problem:
    ids = {part.id: f"{number}{chr(ord('a') + step)}" for step, part in enumerate(problem.parts)}
    return replace(problem, parts=tuple(renamed(part, ids) for part in problem.parts))


def _series(plan: Plan, place: int, seed: int, others: Iterable[Series]) -> Series:
    """No variant gets answers that it already has in one of the `others`."""
    question = plan.questions[place]
    exercises = variants(question.kind, plan.variants, seed, **_options(plan, question))
    series = [_problem(exercise, question, place) for exercise in exercises]
    alike = [other for other in others if other[0].kind == question.kind]
    for variant, problem in enumerate(series):
        beside = [other[variant] for other in alike]
        if any(_answers(plan, problem) == _answers(plan, one) for one in beside):
            used = _to_avoid(plan, series, variant, beside)
            series[variant] = _unlike(plan, place, _derived(seed, variant), used)
    return series


def _to_avoid(plan: Plan, series: Series, variant: int, beside: Sequence[Problem]) -> list[Hashable]:
    """Answers, and last those that matter most: of the variant's neighbours, and of its own sheet."""
    neighbours = series[max(variant - 1, 0) : variant + 2]
    alike = (problem for problem in beside if problem.kind == series[0].kind)
    return [_answers(plan, problem) for problem in (*series, *neighbours, *alike)]


def _unlike(plan: Plan, place: int, seed: int, used: list[Hashable]) -> Problem:
    question = plan.questions[place]
    exercise = make(question.kind, seed, unlike=used, among=plan.variants, **_options(plan, question))
    return _problem(exercise, question, place)


def _options(plan: Plan, question: Question) -> dict[str, Any]:
    data = question.data
    if data is None and question.table is not None:
        if question.table not in TABLES:
            raise InputError(
                _("The pack holds only the rows that it uses. Choose the table for this question again.")
            )
        data = built_in(question.table).dataset
    return {"data": data, "lang": plan.lang, "conventions": plan.conventions, "wishes": question.wishes}


def _problem(exercise: Exercise, question: Question, place: int) -> Problem:
    posed = (exercise if question.steps else exercise.final_only()).numbered(place + 1)
    table = posed.target, tuple(posed.columns), tuple(map(tuple, posed.rows))
    return Problem(posed.kind, posed.prompt, posed.given, posed.stated, posed.parts, *table)


def _answers(plan: Plan, problem: Problem) -> Hashable:
    return final_answers(problem.parts, plan.conventions.decimals)


def _derived(*sources: object) -> int:
    """One way only, so that one question's table says nothing of another's."""
    return int.from_bytes(hashlib.sha256(repr(sources).encode()).digest()[:16])
