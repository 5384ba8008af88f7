"""What the papers, the quizzes and the page all say about an exam."""

from ..exercises.exams import Grades, Problem
from ..exercises.model import Part
from ..lessons.frames import Block, Cell, Note, Row, Table
from ..maths import numbers
from ..maths.expression import Symbol
from ..text import Text, Words, _, ngettext, say
from .equation_text import symbol_text

MOST_SHOWN = 500  # students


def marks_words(marks: float) -> Text:
    return ngettext("{n} mark", "{n} marks", int(marks) if marks % 1 == 0 else marks)


def question_words(number: int) -> Text:
    return _("Question {n}", n=number)


def variant_words(variant: str) -> Text:
    return _("Variant {id}", id=variant)


def stated_notes(problem: Problem, lang: str) -> list[Note]:
    """The conventions, as one paragraph."""
    return [Note(" ".join(say(words, lang) for words in problem.stated), "quiet")] if problem.stated else []


def bare_answer(part: Part, decimals: int) -> str:
    """0.247, or every right option."""
    return " / ".join(part.accepted) if part.options else numbers.short(float(part.answer), decimals)


def right_answer(part: Part, decimals: int) -> str:
    """0.247 (± 0.005)."""
    value = bare_answer(part, decimals)
    return f"{value} (± {numbers.plain(part.tolerance)})" if part.tolerance and not part.options else value


def wrong_answers(part: Part, decimals: int) -> list[tuple[str, Words]]:
    """In order of value, for a marker who is looking one up."""
    listed = (
        (one.value if isinstance(one.value, str) else numbers.short(one.value, decimals), one.title)
        for one in sorted(part.mistakes, key=lambda mistake: mistake.value)
    )
    return list(dict.fromkeys(listed))


def wrong_answers_notes(part: Part, decimals: int, lang: str) -> list[Note]:
    listed = "  ".join(f"[{value}]\u00a0{say(title, lang)}" for value, title in wrong_answers(part, decimals))
    notes = [Note(_("Common wrong answers: {list}", list=listed), "quiet")] if listed else []
    if lucky := " ".join(dict.fromkeys(say(one.title, lang) for one in part.unseen)):
        notes.append(
            Note(_("Check the working, since a mistake gives the right number too: {list}", list=lucky))
        )
    return notes


def parts_table(problem: Problem) -> Table:
    rows = (
        Row((Cell(part.id), Cell(part.prompt), Cell(numbers.count(part.marks)))) for part in problem.parts
    )
    return Table(("#", _("Asked for"), _("Marks")), tuple(rows), numeric=frozenset({2}))


def totals_blocks(grades: Grades) -> list[Block]:
    _header, *totals = grades.totals()
    questions = (_("Q{n}", n=n + 1) for n in range(len(grades.exam.plan.questions)))
    header = (_("Student"), _("Variant"), *questions, _("Total marks"))
    rows = tuple(Row(tuple(map(_total_cell, row[: len(header)]))) for row in totals[:MOST_SHOWN])
    table = Table(header, rows, numeric=frozenset(range(2, len(header))))
    return (
        [table, Note(_("{n} more", n=len(totals) - len(rows)), "quiet")] if totals[MOST_SHOWN:] else [table]
    )


def _total_cell(value: object) -> Cell:
    return Cell(numbers.count(value) if isinstance(value, int | float) else str(value or "–"))


def key_blocks(problem: Problem, decimals: int, lang: str) -> list[Block]:
    """For the screen, which has no headings inside a panel."""
    blocks: list[Block] = []
    for part in problem.parts:
        asked = symbol_text(part.prompt, lang) if isinstance(part.prompt, Symbol) else say(part.prompt, lang)
        line = f"({part.id}) {asked}: {right_answer(part, decimals)} · {marks_words(part.marks).to(lang)}"
        blocks += [Note(line, "key"), *part.working, *wrong_answers_notes(part, decimals, lang)]
    return blocks


def options_note(part: Part, lang: str) -> Note:
    """What to write, and what it stands for where that is not plain."""
    pairs = ((option.key, say(option.words, lang)) for option in part.options)
    texts = (key if key.casefold() in text.casefold() else f"{key} ({text})" for key, text in pairs)
    return Note(_("Write one of: {options}", options="  |  ".join(texts)), "quiet")
