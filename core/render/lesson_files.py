"""The files that any lesson can become. A line in LESSON_FORMATS is in every Download menu of a lesson."""

from ..lessons.frames import Lesson
from ..text import Text, _
from .formats import Format
from .paper import solution_latex, solution_pdf, solution_refusal
from .terminal import lesson_text


def _html(lesson: Lesson, lang: str) -> bytes:
    from .player import offline_html  # Graphviz takes a while to import, and text does without it

    return offline_html(lesson, lang).encode()


def _html_refusal(lesson: Lesson) -> Text | None:
    from .player import OFFLINE_STEPS

    return _("A file holds up to {n} steps.", n=OFFLINE_STEPS) if len(lesson) > OFFLINE_STEPS else None


def _latex(lesson: Lesson, lang: str) -> bytes:
    return solution_latex(lesson, lang).encode()


def _text(lesson: Lesson, lang: str) -> bytes:
    return "".join(lesson_text(lesson, lang)).encode()


LESSON_FORMATS: dict[str, Format[Lesson]] = {
    "html": Format(_("Offline player (HTML)"), "replay.html", "text/html", _html, _html_refusal),
    "pdf": Format(
        _("Worked solution (PDF)"), "solution.pdf", "application/pdf", solution_pdf, solution_refusal
    ),
    "latex": Format(_("Slides (LaTeX)"), "slides.tex", "application/x-tex", _latex, solution_refusal),
    "text": Format(_("Worked text"), "working.txt", "text/plain", _text),
}
