"""What an instructor should know before printing: answers that repeat, and slips that cannot be seen."""

from collections.abc import Iterator
from itertools import pairwise

from ...text import Text, _, listing
from ..fairness import final_answers
from .model import Exam


def cautions(exam: Exam) -> Iterator[Text]:
    for n, series in enumerate(exam.by_question, 1):
        answers = [final_answers(problem.parts, exam.plan.conventions.decimals) for problem in series]
        figures = {"n": n, "different": len(set(answers)), "variants": len(answers)}
        if any(first == second for first, second in pairwise(answers)):
            yield _(
                "Question {n}: the {variants} variants have {different} different final answers, "
                "and some neighbouring variants share theirs. Use another table or kind.",
                **figures,
            )
        elif len(set(answers)) < len(answers):
            yield _(
                "Question {n}: the {variants} variants have {different} different final answers. "
                "Neighbouring variants never share one, so hand them out in order.",
                **figures,
            )
        pairs = zip(exam.variants, series, strict=True)
        if lucky := [variant.id for variant, problem in pairs if any(part.unseen for part in problem.parts)]:
            yield _(
                "Question {n}: a common mistake happens to give the right number (variants: {ids}). "
                "Ask to see the working, or use another table.",
                n=n,
                ids=listing(lucky),
            )
