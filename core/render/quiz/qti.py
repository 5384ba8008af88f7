"""QTI 1.2 for Canvas. It has no question with several numeric gaps, so each part is an item of its own.

A group draws its item at random, whatever the other groups drew. So every item stands alone: it repeats the
table, and a student may meet another variant's table in the next step.
"""

import io
import zipfile
from collections.abc import Sequence
from itertools import zip_longest
from xml.etree.ElementTree import Element

from ...exercises.exams import Exam
from ...exercises.model import Part
from ...text import say
from ..exam_words import variant_words
from ..paper.document import printable
from .html import Html, inert
from .markup import add, decimal, xml_bytes

FOLDER = "%24IMS-CC-FILEBASE%24/images"
_QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
_PACKAGE = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"


def qti_bytes(exam: Exam) -> bytes:
    name, html = f"treetrace_{exam.code}", Html(exam.plan.lang, FOLDER)
    files = {f"{name}/{name}.xml": xml_bytes(_assessment(exam, name, html))}
    files |= {f"images/{file}": picture.png() for file, picture in html.pictures.items()}
    manifest = Element("manifest", identifier=f"{name}_manifest", xmlns=_PACKAGE)
    about = add(manifest, "metadata")
    add(about, "schema", "IMS Content")
    add(about, "schemaversion", "1.1.3")
    add(manifest, "organizations")
    resources = add(manifest, "resources")
    for place, path in enumerate(files):
        identifier, kind = (f"{name}_image{place}", "webcontent") if place else (name, "imsqti_xmlv1p2")
        add(add(resources, "resource", identifier=identifier, type=kind, href=path), "file", href=path)
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for path, data in {"imsmanifest.xml": xml_bytes(manifest), **files}.items():
            archive.writestr(zipfile.ZipInfo(path), data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _assessment(exam: Exam, name: str, html: Html) -> Element:
    root = Element("questestinterop", xmlns=_QTI)
    sections = add(
        add(root, "assessment", ident=name, title=printable(exam.title)), "section", ident="root_section"
    )
    for number, problems in enumerate(exam.by_question, 1):
        questions = [html.question(problem) for problem in problems]
        solutions = [""] * len(problems)  # of each variant, up to the step in hand
        for step, parts in enumerate(zip_longest(*(problem.parts for problem in problems))):
            asked = {place: part for place, part in enumerate(parts) if part}
            # A group has one value, and the groups must add up to the question's marks.
            marks = decimal(sum(part.marks for part in asked.values()) / len(parts))
            group = add(sections, "section", ident=f"{name}_q{number}_{step}", title=asked[min(asked)].id)
            selection = add(group, "selection_ordering/selection")
            add(selection, "selection_number", "1")
            add(selection, "selection_extension/points_per_item", marks)
            for place, part in asked.items():
                variant = exam.variants[place]
                title = f"{part.id}, {variant_words(variant.id).to(html.lang)}"
                item = add(group, "item", ident=f"{name}_v{variant.id}_{part.id}", title=title)
                _fill(item, questions[place], part, marks, html)
                solutions[place] += html.solution([part], exam.plan.conventions.decimals)
                _feedback(item, "general_fb", solutions[place])
    return root


def _fill(item: Element, question: str, part: Part, marks: str, html: Html) -> None:
    metadata = add(item, "itemmetadata/qtimetadata")
    kind = "multiple_choice_question" if part.options else "numerical_question"
    for label, entry in {"question_type": kind, "points_possible": marks}.items():
        field = add(metadata, "qtimetadatafield")
        add(field, "fieldlabel", label)
        add(field, "fieldentry", entry)
    shown = add(item, "presentation")
    add(
        shown,
        "material/mattext",
        f"{question}<p><strong>{html.label(part)}</strong></p>",
        texttype="text/html",
    )
    processing = add(item, "resprocessing")
    add(processing, "outcomes/decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    _show(processing, "general_fb", None)
    right = _choice(item, shown, processing, part, html.lang) if part.options else [_number(shown, part)]
    for test in right:
        condition = add(processing, "respcondition", **{"continue": "No"})
        add(condition, "conditionvar").append(test)
        add(condition, "setvar", "100", action="Set", varname="SCORE")


def _number(shown: Element, part: Part) -> Element:
    """Canvas gives full marks for any numeric condition, so the mistakes cannot be listed."""
    box = add(
        add(shown, "response_str", ident="response1", rcardinality="Single"), "render_fib", fibtype="Decimal"
    )
    add(box, "response_label", ident="answer1")
    test, answer = Element("or"), float(decimal(part.answer))
    add(test, "varequal", decimal(answer), respident="response1")
    bounds = add(test, "and")
    add(bounds, "vargte", decimal(answer - part.tolerance), respident="response1")
    add(bounds, "varlte", decimal(answer + part.tolerance), respident="response1")
    return test


def _choice(item: Element, shown: Element, processing: Element, part: Part, lang: str) -> Sequence[Element]:
    choices = add(add(shown, "response_lid", ident="response1", rcardinality="Single"), "render_choice")
    right = []
    for place, option in enumerate(part.options, 1):
        add(
            add(choices, "response_label", ident=f"c{place}"),
            "material/mattext",
            inert(say(option.words, lang)),
            texttype="text/html",
        )
        if option.key in part.accepted:
            right.append(_picked(f"c{place}"))
        elif mistakes := [mistake for mistake in part.mistakes if mistake.value == option.key]:
            _show(processing, f"c{place}_fb", _picked(f"c{place}"))
            sentences = (say(words, lang) for one in mistakes for words in (one.title, one.explanation))
            _feedback(item, f"c{place}_fb", inert(" ".join(sentences)))
    return right


def _picked(choice: str) -> Element:
    test = Element("varequal", respident="response1")
    test.text = choice
    return test


def _show(processing: Element, feedback: str, test: Element | None) -> None:
    condition = add(processing, "respcondition", **{"continue": "Yes"})
    add(condition, "conditionvar").append(Element("other") if test is None else test)
    add(condition, "displayfeedback", feedbacktype="Response", linkrefid=feedback)


def _feedback(item: Element, ident: str, html: str) -> None:
    add(add(item, "itemfeedback", ident=ident), "flow_mat/material/mattext", html, texttype="text/html")
