"""Telling from a final answer alone which earlier step went wrong.

A slip in one step is carried through the formulas of the later ones, as the student carried it.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..maths.expression import Symbol
from ..text import _
from .answers import worked_out
from .marking import within
from .model import Exercise, Mistake, Part
from .sheet import spelled

# Among all slips, and all pairs of them, nearly any number would have an explanation. So only these are
# carried, and the student's number must fit more closely than for a slip of the last step.
COMMON = frozenset(
    {
        "ln",
        "log10",
        "branches-averaged",
        "branches-not-weighted",
        "pure-not-zero",
        "impurity-as-one",
        "root-impurity-reused",
        "root-count-reused",
        "branches-taken-as-equal",
        "not-scaled",
        "not-charged",
    }
)
CLOSER = 0.3  # of a part's tolerance
STEPS = ("remainder", "gain", "split_info")  # a slip in an impurity is among the gain's own


def without_steps(exercise: Exercise) -> Exercise:
    """Its final parts alone, each of which also knows the slips of the steps that it rests on."""
    parts = exercise.parts
    knowing = (_knowing(parts[:place], part) if part.final else part for place, part in enumerate(parts))
    return replace(exercise, parts=tuple(knowing)).final_only()


def _knowing(steps: Sequence[Part], final: Part) -> Part:
    if final.quantity != "gain_ratio" or not final.follows:  # the other quantities list such slips themselves
        return final
    known = [float(final.answer), *(float(mistake.value) for mistake in final.mistakes)]
    found = []
    for mistake in (*_carried(steps, final), *_paired(steps, final)):
        value = float(mistake.value)
        if math.isfinite(value) and not any(within(value, other, 0) for other in known):
            known.append(value)
            found.append(mistake)
    return replace(final, mistakes=(*final.mistakes, *found))


def _carried(steps: Sequence[Part], final: Part) -> Iterator[Mistake]:
    for step, slip, values in _wrong_steps(steps):
        name = spelled(step.prompt) if isinstance(step.prompt, Symbol) else step.prompt
        title = _("The slip may be in {step}. {slip}", step=name, slip=slip.title)
        value = worked_out(final.follows, values)
        yield Mistake(slip.name, value, title, slip.explanation, CLOSER * final.tolerance)


def _paired(steps: Sequence[Part], final: Part) -> Iterator[Mistake]:
    """A wrong remainder that is then also taken for the divisor."""
    last_slips = [slip for slip in final.mistakes if slip.name == "divided-by-remainder"]
    for step, slip, values in _wrong_steps(steps):
        for last in last_slips if step.quantity == "remainder" else ():
            yield Mistake(
                f"{slip.name}+{last.name}",
                worked_out(last.follows, values),
                _(
                    "Two slips together would give that. {first} {second}",
                    first=slip.title,
                    second=last.title,
                ),
                _("{first} {second}", first=slip.explanation, second=last.explanation),
                CLOSER * final.tolerance,
            )


def _wrong_steps(steps: Sequence[Part]) -> Iterator[tuple[Part, Mistake, dict[str, float]]]:
    """Each common slip, and the value of every step for a student who made that one alone."""
    right = {step.id: float(step.answer) for step in steps if not step.options}
    named = set()
    for place, step in enumerate(steps):
        for slip in step.mistakes if step.quantity in STEPS else ():
            # Whoever takes another logarithm takes it for H(S) too, so that is a slip of the gain.
            half_made = step.quantity == "remainder" and slip.name in ("ln", "log10")
            repeated = step.quantity == "gain" and (step.attribute, slip.name) in named
            if slip.name not in COMMON or half_made or repeated:
                continue
            named.add((step.attribute, slip.name))
            values = right | {step.id: float(slip.value)}
            for later in steps[place + 1 :]:
                if later.follows and not later.options:
                    values[later.id] = worked_out(later.follows, values)
            yield step, slip, values
