"""What makes an exercise fair, and what makes two of them alike."""

from collections.abc import Sequence

from .answers import worked_out
from .model import REFERENCE, Exercise, Part

Answers = tuple[float | str, ...]


def answer_key(exercise: Exercise) -> Answers:
    """Equal for two exercises if copying from one would do for the other."""
    return final_answers(exercise.parts, exercise.conventions.decimals)


def final_answers(parts: Sequence[Part], decimals: int) -> Answers:
    """A choice or a count has too few values to stand for an exercise, so then every part counts."""
    return all_answers([part for part in parts if part.final and part.tolerance] or parts, decimals)


def all_answers(parts: Sequence[Part], decimals: int) -> Answers:
    answers = (part.answer for part in parts)
    return tuple(a if isinstance(a, str) else round(a, decimals) for a in answers)


def flaws(exercise: Exercise) -> int:
    """How many things make it less than fair."""
    numbers = [part for part in exercise.parts if not part.options]
    unclear = sum(
        not _clear(part, numbers, exercise.task.wishes.tie) for part in exercise.parts if part.options
    )
    return 3 * unclear + sum(_confusions(part, exercise.conventions.decimals) for part in numbers)


def _confusions(part: Part, decimals: int) -> int:
    answer = float(part.answer)
    # The two tolerances must not overlap. With 2 decimals they are so wide that it has to be enough for
    # neither value to lie within the other's.
    own = part.tolerance if decimals > 2 else 0
    near = sum(abs(float(m.value) - answer) <= own + m.tolerance for m in part.mistakes)
    alike = len(part.mistakes) - len({round(float(m.value), max(decimals, 3)) for m in part.mistakes})
    trivial = part.final and part.tolerance > 0 and (abs(answer) < 3 * part.tolerance or answer == 1)
    return 3 * len(part.unseen) + near + alike + 5 * trivial


def _clear(choice: Part, numbers: list[Part], tie: bool) -> bool:
    """Whether the winner leads by more than rounding can undo."""
    if (len(choice.accepted) > 1) != tie:
        return False
    key, slack = {p.id: float(p.answer) for p in numbers}, {p.id: p.tolerance for p in numbers}
    best, rest = [], []
    for option in choice.options:
        if option.score:
            score, doubt = (
                worked_out(option.score, key),
                sum(slack[id] for id in REFERENCE.findall(option.score)),
            )
            if option.key in choice.accepted:
                best.append(score - doubt)
            else:
                rest.append(score + doubt)
    return not (best and rest) or min(best) > max(rest)
