"""Any lesson as a worked solution."""

from ...lessons.frames import Block, Folded, Lesson, Panel, Table, Working
from ...text import InputError, Text, _, say

MOST_STEPS = 500
MOST_LINES = 3000  # of working and of tables: about a hundred pages
TOO_LONG = _("The worked solution would pass a hundred pages. Limit the depth, or use fewer attributes.")


def solution_refusal(lesson: Lesson) -> Text | None:
    """Why it cannot be written out, known before any work is done."""
    words = _(
        "A worked solution holds up to {n} steps. Limit the depth, or use a smaller table.", n=MOST_STEPS
    )
    return words if len(lesson) > MOST_STEPS else None


def solution_pdf(lesson: Lesson, lang: str) -> bytes:
    from .document import panels_document  # `treetrace trace` need not wait for these
    from .pdf import pdf_bytes

    steps = [
        Panel(f"{number}. {say(step.title, lang)}", step.blocks)
        for number, step in enumerate(_steps(lesson), 1)
    ]
    return pdf_bytes(panels_document(lesson.title, [*_given(lesson), *steps], lang))


def solution_latex(lesson: Lesson, lang: str) -> str:
    from .latex import slides

    steps = _steps(lesson)
    return slides(lesson.title, [*_given(lesson), *steps], lang)


def _given(lesson: Lesson) -> list[Panel]:
    """The rows that the lesson starts from: a reader of paper has no screen to look them up on."""
    return [
        panel for panel in lesson.frame(0).left if any(isinstance(block, Table) for block in panel.blocks)
    ]


def _steps(lesson: Lesson) -> list[Panel]:
    """A step can be of any length, so the lines are counted as they come."""
    if reason := solution_refusal(lesson):
        raise InputError(reason)
    steps, lines = [], 0
    for panel in lesson.solution():
        steps.append(panel)
        lines += sum(map(_lines, panel.blocks))
        if lines > MOST_LINES:
            raise InputError(TOO_LONG)
    return steps


def _lines(block: Block) -> int:
    match block:
        case Working(equations):
            return len(equations)
        case Table(rows=rows):
            return len(rows)
        case Folded(blocks=blocks):
            return sum(map(_lines, blocks))
    return 1
