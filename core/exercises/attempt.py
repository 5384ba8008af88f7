"""One student's go at one exercise: what they typed, what they asked to see, and what to tell them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ..lazy import cached_property
from ..maths import numbers
from ..text import Text, Words, _, listing
from .marking import Marked, mark, within
from .model import REFERENCE, Exercise, Part

MOST_MISTAKES = 3  # that are explained at once


@dataclass(frozen=True)
class Attempt:
    exercise: Exercise
    answers: Mapping[str, str] = field(default_factory=dict)
    hints: Mapping[str, int] = field(default_factory=dict)  # how many each part has had
    checked: bool = False
    revealed: bool = False  # the working is on show
    first_time: bool | None = None  # whether it was right first time, once that is settled

    @cached_property
    def results(self) -> tuple[Marked, ...]:
        return mark(self.exercise, self.answers)

    @property
    def solved(self) -> bool:
        return all(r.verdict == "right" or (r.verdict == "blank" and not r.part.final) for r in self.results)

    @property
    def stuck_at(self) -> Marked | None:
        """The first part that is not yet right and has a hint left."""
        open_parts = (result for result in self.results if result.verdict not in ("right", "carried"))
        return next((r for r in open_parts if self.hints.get(r.part.id, 0) < len(r.part.hints)), None)

    @property
    def attribute_to_replay(self) -> int | None:
        """That of the first part which is wrong; otherwise the exercise's own."""
        replay, wrong = self.exercise.replay, [r.part for r in self.results if r.verdict == "wrong"]
        if replay is None or not wrong or self.exercise.kind == "homework":
            return replay.attribute if replay else None
        return replay.data.index(wrong[0].attribute) if wrong[0].attribute else None

    def skips_steps(self, part: Part) -> bool:
        """Whether the part builds on one that was left blank."""
        blank = {result.part.id for result in self.results if result.verdict == "blank"}
        return not blank.isdisjoint(REFERENCE.findall(part.follows))

    def waits_for(self, part: Part) -> bool:
        """Whether Check was pressed with nothing typed, and this is a part that needs an answer."""
        return self.checked and part.final and not any(self.answers.values())

    def at(self, exercise: Exercise) -> "Attempt":
        """The same exercise with or without its steps, or in other words. Final answers are kept."""
        if len(exercise.parts) == len(self.exercise.parts):
            return replace(self, exercise=exercise)
        old, new = ([part.id for part in each.parts if part.final] for each in (self.exercise, exercise))
        answers = {id: self.answers.get(was, "") for was, id in zip(old, new, strict=True)}
        return replace(self, exercise=exercise, answers=answers, hints={})

    def after_checking(self, answers: Mapping[str, str], pressed: bool = True) -> "Attempt":
        """Blank and unreadable parts do not count against the student. Any button checks what is typed."""
        now = replace(self, answers=answers, checked=pressed or any(answers.values()))
        if any(result.verdict == "wrong" for result in now.results):
            return now._settled(False)
        return now._settled(True) if now.solved else now

    def after_a_hint(self) -> "Attempt":
        if self.stuck_at is None:
            return self
        id = self.stuck_at.part.id
        return replace(self, hints={**self.hints, id: self.hints.get(id, 0) + 1})

    def after_looking(self, revealed: bool) -> "Attempt":
        return replace(self, revealed=revealed)._settled(False)

    def _settled(self, right: bool) -> "Attempt":
        return replace(self, first_time=right) if self.first_time is None else self


def verdict_words(result: Marked, decimals: int) -> Words:
    if result.verdict == "right":
        if len(result.part.accepted) > 1:
            return _("Right, in a tie")
        value, answer = result.value, result.part.answer
        if isinstance(value, float) and numbers.fixed(value, decimals) != numbers.fixed(
            float(answer), decimals
        ):
            return _("Right, within rounding")
        return _("Right")
    if result.verdict == "carried":
        return _("Right method, given your {parts}", parts=listing(f"({id})" for id in result.sources))
    return {"wrong": _("Not yet"), "unreadable": _("Could not read that")}.get(result.verdict) or ""


def diagnosis(result: Marked, has_steps: bool) -> list[tuple[Words, Words]]:
    """Headings and sentences to show under a part. `has_steps` if it rests on steps that were not typed."""
    if result.verdict == "unreadable":
        return [("", result.remark)]
    if result.verdict == "right" and (slips := _lucky(result)):
        luck = _(
            "On this table a wrong method gives the same number: {slips}",
            slips=listing(_("“{slip}”", slip=slip) for slip in slips),
        )
        return [(_("Check your method."), luck)]
    if result.verdict != "wrong":
        return []
    causes = [(mistake.title, mistake.explanation) for mistake in result.mistakes[:MOST_MISTAKES]]
    if _is_close(result) and len(causes) < MOST_MISTAKES:
        causes.append((_("Perhaps you rounded too early."), _("Keep more decimals in each step.")))
    if not causes:
        return [] if result.part.options else [("", _no_match(has_steps))]
    return [causes[0], *((_("Or: {title}", title=title), words) for title, words in causes[1:])]


def _lucky(result: Marked) -> list[Words]:
    """The wrong methods that give the student's own digits, and not only something near them."""
    part = result.part
    fits = (m for m in part.unseen if within(float(result.value or 0), float(m.value), part.tolerance / 3))
    return list(dict.fromkeys(mistake.title for mistake in fits))[:MOST_MISTAKES]


def _is_close(result: Marked) -> bool:
    value, part = result.value, result.part
    return isinstance(value, float) and within(value, float(part.answer), 3 * part.tolerance)


def _no_match(has_steps: bool) -> Text:
    if has_steps:
        return _("Your steps will show the cause. Type them, to find the first line that differs.")
    return _("That matches no mistake that we know. Count the rows again, or ask for a hint.")
