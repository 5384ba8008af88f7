"""The pack: a whole exam as JSON. docs/exam-pack.md describes it.

A pack must open in every later release. So each field is spelled out here, not taken from a dataclass;
a new field is optional; and a field that this release does not know is passed over.
"""

import json
import re
from dataclasses import replace
from typing import Any

from ...maths.notation import NOTATIONS
from ...text import LANGUAGES, InputError, _, say
from ..model import REFERENCE, Conventions, Mistake, Option, Part, Wishes
from .fields import Field, sparse
from .model import (
    LONGEST_TITLE,
    MOST_MARKS,
    MOST_QUESTIONS,
    MOST_VARIANTS,
    Exam,
    Plan,
    Problem,
    Question,
    Variant,
    check_size,
)
from .pack_blocks import MOST_COLUMNS, MOST_ROWS, blocks_json, read_blocks
from .pack_maths import label_json, read_label

FORMAT = 1
MOST_BYTES = 50_000_000
MOST_PARTS, MOST_MISTAKES, MOST_OPTIONS = 60, 60, 100
LONGEST_FORMULA = 2000
_ID = re.compile(r"[0-9A-Za-z]{1,12}")


def pack_bytes(exam: Exam) -> bytes:
    """A line for the plan and one for each variant."""
    plan, rules = exam.plan, exam.plan.conventions
    head = {
        "format": FORMAT,
        "title": plan.title,
        "lang": plan.lang,
        "seed": str(plan.seed),  # as a number it would lose digits in JavaScript
        "conventions": {
            "notation": rules.names,
            "decimals": rules.decimals,
            "log_base": float(rules.log_base),
            "sample_sd": rules.sample_sd,
            "half_alpha": rules.half_alpha,
        },
        "questions": [_question_json(question) for question in plan.questions],
    }
    lines = (
        _compact({"id": variant.id, "exercises": [_problem_json(one, plan.lang) for one in variant.problems]})
        for variant in exam.variants
    )
    return (_compact(head)[:-1] + ',"variants":[\n' + ",\n".join(lines) + "\n]}\n").encode()


def is_pack(content: bytes) -> bool:
    """Even a damaged one, which its owner may yet repair."""
    return content.lstrip(b"\xef\xbb\xbf \r\n\t").startswith(b"{") and b'"variants"' in content


def read_pack(content: bytes) -> Exam:
    if len(content) > MOST_BYTES:
        raise InputError(_("A pack is at most {n} MB. This file is larger.", n=MOST_BYTES // 10**6))
    try:
        root = Field(json.loads(content))
    except (ValueError, RecursionError):
        root = Field(None)
    if not isinstance(root.value, dict) or "variants" not in root.value:
        raise InputError(
            _("This is not a whole exam pack. Choose the JSON file that was saved with the exam.")
        )
    if root["format"].whole(1) > FORMAT:
        raise InputError(_("This pack was made by a newer TreeTrace. Update TreeTrace to open it."))

    first = root["variants"].each(lambda variant: variant, MOST_VARIANTS, least=1)[0]
    count = len(first["exercises"].each(lambda problem: problem, MOST_QUESTIONS, least=1))
    check_size(count, len(root["variants"].value))
    variants = root["variants"].each(lambda variant: _variant(variant, count), MOST_VARIANTS)
    root["variants"].distinct([variant.id.casefold() for variant in variants])
    questions = root.get("questions").maybe(lambda listed: listed.each(_question, count, least=count))
    plan = Plan(
        questions or tuple(Question(problem.kind, problem.marks) for problem in variants[0].problems),
        len(variants),
        _seed(root.get("seed", "0")),
        root.get("lang", "en").one_of(LANGUAGES),
        _conventions(root.get("conventions", {})),
        root.get("title", "").text(LONGEST_TITLE),
    )
    return Exam(plan, variants)


def _compact(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))


def _question_json(question: Question) -> dict[str, Any]:
    marks = None if question.marks is None else float(question.marks)
    asked = {"kind": question.kind, "marks": marks, "steps": question.steps}
    return asked | {"wishes": sorted(question.wishes.asked), "table": question.table}


def _problem_json(problem: Problem, lang: str) -> dict[str, Any]:
    return {
        "kind": problem.kind,
        "prompt": say(problem.prompt, lang),
        "stated": [say(words, lang) for words in problem.stated],
        "target": problem.target,
        "columns": problem.columns,
        "rows": problem.rows,
        "given": blocks_json(problem.given, lang),
        "parts": [_part_json(part, lang) for part in problem.parts],
    }


def _part_json(part: Part, lang: str) -> dict[str, Any]:
    options = [
        {"key": one.key, "text": say(one.words, lang), **sparse(score=one.score)} for one in part.options
    ]
    return {
        "id": part.id,
        "prompt": label_json(part.prompt, lang),
        "quantity": part.quantity,
        "attribute": part.attribute,
        "answer": _value_json(part.answer),
        "tolerance": float(part.tolerance),
        "marks": int(part.marks) if part.marks % 1 == 0 else part.marks,
        **sparse(final=part.final, follows=part.follows, options=options, accepted=part.accepted),
        **sparse(threshold=part.threshold and float(part.threshold)),
        "mistakes": [_mistake_json(one, lang) for one in part.mistakes],
        **sparse(unseen=[_mistake_json(one, lang) for one in part.unseen]),
        "working": blocks_json(part.working, lang),
    }


def _mistake_json(mistake: Mistake, lang: str) -> dict[str, Any]:
    return {
        "name": mistake.name,
        "value": _value_json(mistake.value),
        "tolerance": float(mistake.tolerance),
        **sparse(title=say(mistake.title, lang), explanation=say(mistake.explanation, lang)),
        **sparse(follows=mistake.follows),
    }


def _value_json(value: float | str) -> float | str:
    return value if isinstance(value, str) else float(value)


def _seed(field: Field) -> int:
    if not re.fullmatch(r"-?[0-9]{1,4000}", field.text()):
        raise field.fault(_("it has no value"))
    return int(field.value)


def _conventions(field: Field) -> Conventions:
    base = field.get("log_base", 2).number(2, 10)
    return Conventions(
        field.get("notation", "H").one_of(NOTATIONS),
        field.get("decimals", 3).whole(2, 6),
        int(base) if base % 1 == 0 else base,
        field.get("sample_sd", False).flag(),
        field.get("half_alpha", True).flag(),
    )


def _question(field: Field) -> Question:
    asked = field.get("wishes", []).each(Field.text, MOST_OPTIONS)
    return Question(
        field["kind"].text(),
        field.get("marks").maybe(lambda marks: marks.number(0, MOST_MARKS)),
        field.get("steps", True).flag(),
        Wishes(**{wish: wish in asked for wish in vars(Wishes())}),
        field.get("table").maybe(Field.text),
    )


def _variant(field: Field, count: int) -> Variant:
    variant = Variant(_id(field["id"]), field["exercises"].each(_problem, count, least=count))
    field["exercises"].distinct([part.id.casefold() for part in variant.parts])
    return variant


def _id(field: Field) -> str:
    if not _ID.fullmatch(field.text()):
        raise field.fault(_("it should be 1 to 12 letters and digits"))
    return field.text()


def _problem(field: Field) -> Problem:
    numeric: set[str] = set()  # the parts so far that a formula may name
    return Problem(
        field["kind"].text(),
        field.get("prompt", "").text(),
        read_blocks(field.get("given", [])),
        field.get("stated", []).each(Field.text, MOST_ROWS),
        field["parts"].each(lambda part: _part(part, numeric), MOST_PARTS, least=1),
        field.get("target").maybe(Field.text),
        field.get("columns", []).each(Field.text, MOST_COLUMNS),
        field.get("rows", []).each(lambda row: row.each(Field.text, MOST_COLUMNS), MOST_ROWS),
    )


def _part(field: Field, numeric: set[str]) -> Part:
    def formula(item: Field) -> str:
        if not numeric.issuperset(REFERENCE.findall(item.text(LONGEST_FORMULA))):
            raise item.fault(_("it names something that does not come before it"))
        return item.text()

    def option(item: Field) -> Option:
        return Option(
            item["key"].text(), item.get("text", item["key"].value).text(), formula(item.get("score", ""))
        )

    def value(item: Field) -> float | str:
        return item.text() if options else item.number()

    def mistake(item: Field) -> Mistake:
        return Mistake(
            item["name"].text(),
            value(item["value"]),
            item.get("title", item["name"].value).text(),
            item.get("explanation", "").text(),
            item.get("tolerance", tolerance).number(0),
            formula(item.get("follows", "")),
        )

    options, tolerance = (
        field.get("options", []).each(option, MOST_OPTIONS),
        field.get("tolerance", 0).number(0),
    )
    part = Part(
        _id(field["id"]),
        read_label(field.get("prompt", field["quantity"].value)),
        field["quantity"].text(),
        field.get("attribute").maybe(Field.text),
        value(field["answer"]),
        tolerance,
        marks=field["marks"].number(0, MOST_MARKS),
        follows=formula(field.get("follows", "")),
        mistakes=field.get("mistakes", []).each(mistake, MOST_MISTAKES),
        unseen=field.get("unseen", []).each(mistake, MOST_MISTAKES),
        working=read_blocks(field.get("working", [])),
        threshold=field.get("threshold").maybe(Field.number),
        final=field.get("final", False).flag(),
    )
    if not options:
        numeric.add(part.id)
        return part
    keys = [one.key for one in options]
    field["options"].distinct(keys)
    accepted = field.get("accepted", [part.answer]).each(lambda key: key.one_of(keys), MOST_OPTIONS, least=1)
    return replace(part, options=options, accepted=accepted)
