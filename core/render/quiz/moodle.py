"""Moodle XML: a category for each question, holding one Cloze question for each variant."""

import base64
import math
import re
from collections.abc import Sequence
from xml.etree.ElementTree import Element

from ...exercises.exams import Exam, Problem
from ...exercises.model import Mistake, Part
from ...text import _, say
from ..exam_words import question_words, variant_words
from ..paper.document import printable
from .html import JOINER, Html, inert
from .markup import add, decimal, xml_bytes

FOLDER = "@@PLUGINFILE@@"


def moodle_bytes(exam: Exam) -> bytes:
    quiz, lang = Element("quiz"), exam.plan.lang
    title = printable(exam.title).replace("/", "∕")  # a slash would start another level
    for number, problems in enumerate(exam.by_question, 1):
        name = question_words(number).to(lang)
        add(
            add(quiz, "question", type="category"),
            "category/text",
            f"$course$/top/{title} {exam.code}/{name}",
        )
        for variant, problem in zip(exam.variants, problems, strict=True):
            question = add(quiz, "question", type="cloze")
            add(question, "name/text", f"{name}, {variant_words(variant.id).to(lang)}")
            asking, solving = Html(lang, FOLDER), Html(lang, FOLDER)
            _field(question, "questiontext", _question_text(problem, asking), asking)
            _field(
                question,
                "generalfeedback",
                solving.solution(problem.parts, exam.plan.conventions.decimals),
                solving,
            )
            add(question, "hidden", "0")
    return xml_bytes(quiz)


def _field(question: Element, tag: str, text: str, html: Html) -> None:
    """A picture travels inside the field that shows it."""
    field = add(question, tag, format="html")
    add(field, "text", text)
    for name, picture in html.pictures.items():
        add(field, "file", base64.b64encode(picture.png()).decode(), name=name, path="/", encoding="base64")


def _question_text(problem: Problem, html: Html) -> str:
    gaps = map(_gap, problem.parts, _weights(problem.parts), [html.lang] * len(problem.parts))
    lines = (f"<p>{html.label(part)}: {gap}</p>" for part, gap in zip(problem.parts, gaps, strict=True))
    return html.question(problem) + "".join(lines)


def _weights(parts: Sequence[Part]) -> list[int]:
    """Moodle takes whole weights only: the marks, times the least number that makes them whole."""
    hundredths = [max(1, round(100 * part.marks)) for part in parts]
    return [marks // math.gcd(100, *hundredths) for marks in hundredths]


def _gap(part: Part, weight: int, lang: str) -> str:
    """The first match wins, so the right answer comes first."""
    if part.options:
        choices = [
            ("=" if option.key in part.accepted else "%0%")
            + _in_gap(say(option.words, lang))
            + _feedback([mistake for mistake in part.mistakes if mistake.value == option.key], lang)
            for option in part.options
        ]
        return f"{{{weight}:MULTICHOICE:{'~'.join(choices)}}}"
    answers = [f"={decimal(part.answer)}:{decimal(part.tolerance)}"]
    for mistake in part.mistakes:
        # Only one answer's feedback is shown, so it names every mistake that gives this number.
        near = [one for one in part.mistakes if abs(float(one.value) - float(mistake.value)) <= one.tolerance]
        fits = [mistake, *(one for one in near if one is not mistake)]
        answers.append(f"%0%{decimal(mistake.value)}:{decimal(mistake.tolerance)}{_feedback(fits, lang)}")
    other = _("That is none of the usual mistakes. Check each step of the arithmetic.")
    return f"{{{weight}:NUMERICAL:{'~'.join(answers)}~%0%*#{_in_gap(other.to(lang))}}}"


def _feedback(mistakes: Sequence[Mistake], lang: str) -> str:
    sentences = dict.fromkeys(say(words, lang) for one in mistakes for words in (one.title, one.explanation))
    return "#" + _in_gap(" ".join(sentences).strip()) if mistakes else ""


def _in_gap(text: str) -> str:
    """A tilde has no escape, so its look-alike stands in.

    Moodle undoes one level of escaping here, and an answer may not end in &. The joiner keeps a tag or an
    entity from forming.
    """
    parted = re.sub(r"&lt;(?=[A-Za-z/!?])|&amp;", rf"\g<0>{JOINER}", inert(text))
    return re.sub(r"[}#]", r"\\\g<0>", parted).replace("~", "∼") or JOINER
