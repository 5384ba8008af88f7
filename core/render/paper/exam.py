"""An exam's two documents. The sheets are written from nothing that a student may not see."""

from collections.abc import Iterator

from ...exercises.exams import Exam, Problem, Variant
from ...exercises.model import Part
from ...lessons.frames import Cell, Note, Row, Table, Working
from ...text import Words, _
from ..exam_words import (
    bare_answer,
    marks_words,
    options_note,
    question_words,
    right_answer,
    stated_notes,
    variant_words,
    wrong_answers_notes,
)
from .document import (
    GUTTER,
    LINE,
    TEXT_WIDTH,
    Beside,
    Blank,
    Document,
    Heading,
    Item,
    Printed,
    Room,
    Section,
    Together,
    column_widths,
    printed,
)
from .pictures import picture

WIDEST_BESIDE = 0.6 * TEXT_WIDTH  # a wider table leaves no room for the answers next to it
FEWEST_LINES, MOST_LINES = 4, 10  # of room to work. With the fewest, two questions share a page
PAGE_HEIGHT = 560  # points that are surely free, on either paper and under the title
ROW_HEIGHT, BLANK_HEIGHT, TOP_HEIGHT = 14, 26, 70
AT_A_GLANCE = 20  # variants in one table of answers


def sheets(exam: Exam, paper: str) -> Document:
    sections = (Section(_footer(exam, variant), tuple(_sheet(exam, variant))) for variant in exam.variants)
    return Document(exam.title, exam.plan.lang, tuple(sections), paper, handed_out=True)


def key(exam: Exam, paper: str) -> Document:
    title = _("Key: {title}", title=exam.title)
    sections = [
        Section(_("Key: {title}", title=_footer(exam, variant)), tuple(_key(exam, variant, title)))
        for variant in exam.variants
    ]
    if len(exam.variants) > 1:
        footer = _("{title} · exam code {code}", title=title, code=exam.code)
        sections.insert(0, Section(footer, tuple(_at_a_glance(exam, title))))
    return Document(title, exam.plan.lang, tuple(sections), paper)


def _footer(exam: Exam, variant: Variant) -> Words:
    return _(
        "{title} · {variant} · exam code {code}",
        title=exam.title,
        variant=variant_words(variant.id),
        code=exam.code,
    )


def _sheet(exam: Exam, variant: Variant) -> Iterator[Item]:
    yield Heading((exam.title,), 1, variant_words(variant.id))
    total = _("of {marks}", marks=marks_words(variant.marks))
    number = Beside((Blank((_("Student ID"),)),), (Blank((), total),), 150)
    yield Beside((Blank((_("Name"),)),), (number,), 200)
    for place, problem in enumerate(variant.problems, 1):
        yield from _question(place, problem, exam.plan.lang)


def _question(number: int, problem: Problem, lang: str) -> list[Item]:
    """The answers stand beside the table if they can, and the room to work under both."""
    top: list[Item] = [
        Heading((question_words(number),), 2, marks_words(problem.marks)),
        Note(problem.prompt),
    ]
    given = list(printed(problem.given, lang))
    blanks = [item for part in problem.parts for item in _blank(part, lang)]
    heights = [_height(block, lang) for block in given]
    body: list[Item] = [*given, *blanks]
    height = sum(heights) + BLANK_HEIGHT * len(blanks)
    width, *others = [_width(block, lang) for block in given] or [TEXT_WIDTH]
    if 0 < width <= WIDEST_BESIDE and width + GUTTER + max(others, default=0) <= TEXT_WIDTH:
        beside = max(heights[0], height - heights[0])
        if beside <= PAGE_HEIGHT - TOP_HEIGHT:
            body, height = [Beside((given[0],), tuple(body[1:]), width)], beside
    lines = sum(
        len(block.equations) for part in problem.parts for block in part.working if isinstance(block, Working)
    )
    room = min(
        MOST_LINES if lines > MOST_LINES else FEWEST_LINES, int((PAGE_HEIGHT - TOP_HEIGHT - height) // LINE)
    )
    items: list[Item] = [*top, *stated_notes(problem, lang), *body, Room(max(room, FEWEST_LINES))]
    return [Together(tuple(items))] if room >= 0 else items


def _blank(part: Part, lang: str) -> list[Item]:
    blank = Blank((f"({part.id}) ", part.prompt), f"[{part.marks:g}]")
    return [blank, options_note(part, lang)] if part.options else [blank]


def _width(block: Printed, lang: str) -> float:
    """In points. Text has none of its own: it takes what there is."""
    if isinstance(block, Note | Working):
        return 0
    return sum(column_widths(block, lang)) if isinstance(block, Table) else picture(block, lang).width


def _height(block: Printed, lang: str) -> float:
    """In points, roughly."""
    match block:
        case Table():
            lines = sum(column_widths(block, lang)) // TEXT_WIDTH + 1
            return (len(block.rows) + 2) * ROW_HEIGHT * lines
        case Working(equations):
            return len(equations) * BLANK_HEIGHT
        case Note():
            return 2 * ROW_HEIGHT
    return picture(block, lang).height + ROW_HEIGHT


def _at_a_glance(exam: Exam, title: Words) -> Iterator[Item]:
    """Whoever marks a pile of scripts takes one question at a time, through all the variants."""
    yield Heading((title,), 1, _("All variants"))
    yield Note(_("Not for students. The working and the tolerances follow, variant by variant."), "quiet")
    decimals = exam.plan.conventions.decimals
    for number, problems in enumerate(exam.by_question, 1):
        answers = [{part.id: bare_answer(part, decimals) for part in one.parts} for one in problems]
        ids = list(dict.fromkeys(id for own in answers for id in own))
        rows = [
            Row((Cell(variant.id, strong=True), *(Cell(own.get(id, "")) for id in ids)))
            for variant, own in zip(exam.variants, answers, strict=True)
        ]
        yield Heading((question_words(number),), 2, marks_words(problems[0].marks))
        header: tuple[Words, ...] = (_("Variant"), *ids)
        tables = [
            Table(header, tuple(rows[at : at + AT_A_GLANCE])) for at in range(0, len(rows), AT_A_GLANCE)
        ]
        yield from _in_pairs(tables, exam.plan.lang)


def _in_pairs(tables: list[Table], lang: str) -> Iterator[Item]:
    """Two abreast, if the page is wide enough."""
    half = (TEXT_WIDTH - GUTTER) / 2
    if any(_width(table, lang) > half for table in tables):
        yield from tables
    else:
        pairs = range(0, len(tables), 2)
        yield from (Beside((tables[at],), tuple(tables[at + 1 : at + 2]), half) for at in pairs)


def _key(exam: Exam, variant: Variant, title: Words) -> Iterator[Item]:
    lang, decimals = exam.plan.lang, exam.plan.conventions.decimals
    yield Heading((title,), 1, variant_words(variant.id))
    advice = _(
        "Not for students. A step that follows from a student’s own wrong value earns its marks. "
        "Seed: {seed}",
        seed=exam.plan.seed,
    )
    yield Note(advice, "quiet")
    for number, problem in enumerate(variant.problems, 1):
        yield Heading((question_words(number),), 2, marks_words(problem.marks))
        yield Note(problem.prompt)
        for part in problem.parts:
            yield Heading(
                (f"({part.id}) ", part.prompt, f":  {right_answer(part, decimals)}"),
                3,
                marks_words(part.marks),
            )
            yield from printed(part.working, lang)
            yield from wrong_answers_notes(part, decimals, lang)
