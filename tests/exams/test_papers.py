import io
import re
import subprocess
import zipfile
from dataclasses import replace
from xml.etree import ElementTree

import docx
import pytest
from pypdf import PdfReader

from core.api import learn
from core.data import load
from core.exercises.exams import Exam, Variant
from core.lessons.frames import Working
from core.lessons.replay import replay_of
from core.render import typeset
from core.render.equation_text import equation_text
from core.render.exam_files import exam_file, pdf_refusal
from core.render.paper import MOST_STEPS, solution_latex, solution_pdf
from core.render.paper.document import Document, Section, printed
from core.render.paper.omml import equation_lines
from core.render.paper.pdf import BATCH, pdf_bytes
from core.render.paper.tex import equation_latex, escaped
from core.render.paper.word import word_bytes
from core.render.trace_files import FORMATS
from core.text import InputError
from core.trees.settings import Settings
from tests.exams.making import AWKWARD, SEED, awkward, every_kind, tennis
from tests.render import samples
from tests.tables import random_table

M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"


@pytest.fixture
def pages(poppler):
    def text_of_each(content, *options):
        command = [poppler("pdftotext"), "-layout", *options, "-", "-"]
        return (
            subprocess.run(command, input=content, capture_output=True, check=True)
            .stdout.decode()
            .split("\f")[:-1]
        )

    return text_of_each


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def body(content):
    return ElementTree.fromstring(unzipped(content)["word/document.xml"])


def squashed(text):
    return re.sub(r"[\s\u200b]", "", text)


@pytest.mark.parametrize("lang", ["en", "ko"])
def test_every_kind_is_printed_with_its_key_apart(pages, lang):
    exam = every_kind(lang)
    exam = Exam(exam.plan, exam.variants[:1])
    sheets, key = ("".join(pages(exam_file(exam, name))) for name in ("pdf", "pdf-key"))
    word_sheets, word_key = ("".join(body(exam_file(exam, name)).itertext()) for name in ("docx", "docx-key"))
    for part in exam.variants[0].parts:
        assert all(f"({part.id})" in text for text in (sheets, key, word_sheets, word_key))
        if part.tolerance and part.answer % 1:
            shown = re.findall(rf"\({part.id}\).*?: +(\S+) \(±", key)
            assert float(shown[0].replace("−", "-")) == pytest.approx(part.answer, abs=0.00051)
    assert str(SEED) in squashed(key) and str(SEED) in word_key


def test_a_students_files_do_not_depend_on_the_key_or_the_seed():
    """The same bytes from an exam with both wiped, so no metadata can hold them either."""
    exam = tennis("gain-ratio", "next-split")

    def wiped(part):
        return replace(part, answer=0.0, accepted=(), tolerance=0, mistakes=(), follows="", hints=())

    blank = Exam(
        replace(exam.plan, seed=0),
        tuple(
            Variant(v.id, tuple(replace(p, parts=tuple(map(wiped, p.parts))) for p in v.problems))
            for v in exam.variants
        ),
    )
    assert exam_file(exam, "pdf") == exam_file(blank, "pdf")
    first, second = (unzipped(exam_file(one, "docx")) for one in (exam, blank))
    about = first.pop("docProps/core.xml"), second.pop("docProps/core.xml")
    assert first == second
    assert re.sub(rb"\d\d:\d\d:\d\d", b"", about[0]) == re.sub(rb"\d\d:\d\d:\d\d", b"", about[1])
    assert not re.search(r"0\.\d{3}", "".join(body(exam_file(exam, "docx")).itertext()))


@pytest.mark.parametrize(
    ("variants", "paper", "size"), [(3, "letter", (612, 792)), (BATCH + 2, "a4", (595, 842))]
)
def test_each_variant_starts_a_sheet_and_has_its_table_row_by_row(pages, variants, paper, size):
    exam = tennis("gain", variants=variants)
    content = exam_file(exam, "pdf", paper)
    texts, box = pages(content), PdfReader(io.BytesIO(content)).pages[-1].mediabox
    assert (round(box.width), round(box.height)) == size
    assert not "".join(texts[1::2]).strip()
    for variant, text in zip(exam.variants, texts[::2], strict=True):
        assert re.match(rf"\s*Exam +Variant {variant.id}\s+Name", text)
        assert all(re.search(" +".join(row), text) for row in variant.problems[0].rows)
    sections = docx.Document(io.BytesIO(exam_file(exam, "docx", paper))).sections
    assert [section.start_type.name for section in sections][1:] == ["ODD_PAGE"] * (variants - 1)
    assert f"Variant {variants} " in sections[-1].footer.paragraphs[0].text


def test_the_key_begins_with_the_answers_of_all_variants(pages):
    exam = tennis("gain", variants=3)
    first = pages(exam_file(exam, "pdf-key"))[0]
    for variant in exam.variants:
        line = re.search(rf"^ *{variant.id}((?: +[\d.]+){{3}})$", first, re.MULTILINE)[1]
        assert list(map(float, line.split())) == pytest.approx([p.answer for p in variant.parts], abs=0.00051)


def test_awkward_labels_stay_text_with_no_system_font(pages):
    exam = awkward()
    for name in ("pdf", "pdf-key"):
        content = exam_file(exam, name)
        text, fonts = squashed("".join(pages(content))), re.findall(rb"/BaseFont ?/\w+\+([A-Za-z]+)", content)
        assert all(squashed(label) in text for label in [*AWKWARD, exam.title])
        assert (
            set(fonts) <= {b"LibertinusSerif", b"NewCMMath", b"NotoSansCJKjp"} and b"NotoSansCJKjp" in fonts
        )
    for name in ("docx", "docx-key"):
        text = "".join(body(exam_file(exam, name)).itertext())
        assert all(label in text for label in [*AWKWARD, exam.title])


def test_a_character_that_no_font_has_is_refused_and_not_printed_as_a_box(monkeypatch):
    fonts = typeset._fonts(False)
    monkeypatch.setattr(typeset, "_fonts", lambda _system: fonts)  # as on a machine with no fonts
    exam = tennis("entropy")
    exam = Exam(replace(exam.plan, title="Exam \U00010b40"), exam.variants)
    assert "\U00010b40" in str(pdf_refusal(exam))
    with pytest.raises(InputError, match="No font"):
        exam_file(exam, "pdf")


def test_long_equations_wrap_inside_the_page(pages):
    long = samples.entropy(*range(1, 17))
    document = Document("T", "en", (Section("", (Working((long,)),)),))
    (page,) = pages(pdf_bytes(document))
    assert page.count("log") == 16 and sum("log" in line for line in page.splitlines()) > 1
    lines = body(word_bytes(document)).findall(f".//{M}oMath")
    assert len(lines) > 1 and sum(len(line.findall(f".//{M}f")) for line in lines) == 32


def test_word_and_latex_write_the_same_numbers_and_signs_as_plain_text():
    def tokens(text):
        return re.findall(r"\d+(?:\.\d+)?|[+−=≈]", text.translate(str.maketrans("₂²", "22")))

    for equation in samples.equations("S"):
        wanted = tokens(equation_text(equation, "en").replace("₂", " 2 ").replace("²", " 2 "))
        omml = " ".join(re.findall(r">([^<]+)</m:t>", "".join(equation_lines(equation, "en"))))
        assert tokens(omml) == wanted
        assert tokens(equation_latex(equation, "en").replace("-", "−").replace(r"\approx", "≈")) == wanted


def test_every_kind_of_block_is_written_in_every_format(pages):
    lesson = samples.Sampler(3, samples.AWKWARD + "\x07", places=3)
    frame = lesson.frame(2)
    blocks = tuple(printed((block for panel in (*frame.left, *frame.right) for block in panel.blocks), "ko"))
    document = Document(lesson.title, "ko", (Section(lesson.title, blocks),))
    assert "Inside the fold" in "".join(pages(pdf_bytes(document)))
    word = docx.Document(io.BytesIO(word_bytes(document)))
    assert len(word.inline_shapes) == 2 and len(word.tables[0].rows) == 41


def test_a_replay_becomes_a_worked_solution(pages):
    lesson = replay_of(learn(load("tennis"), Settings()))
    text, latex = "".join(pages(solution_pdf(lesson, "ko"))), solution_latex(lesson, "en")
    assert all(word in text for word in ("0.940", "0.247", "0.156", "정보 이득", "Overcast"))
    assert r"\dfrac{0.247}{1.577} \approx 0.156" in latex and r"\begin{tikzpicture}" in latex
    assert (
        latex.count(r"\begin{frame}") == latex.count(r"\end{frame}") > len(lesson) / 2
    )  # short steps share one
    assert latex.isascii() and "kotex" in solution_latex(lesson, "ko")


def test_latex_has_no_live_character_of_a_users():
    for label in [*AWKWARD, "\\input{x}", "^^5c", "50%\n\\end{frame}"]:
        rest = re.sub(r"\\[#$%&_{}]|\\text[a-z]+\{\}|\{[][*]\}", "", escaped(label))
        assert not re.search(r"[\\#$%&_{}~^\n]", rest), label


def test_a_tree_too_large_to_read_is_listed_parents_first():
    (table, _legend) = printed([samples.tree(samples.outline(63), 63)], "en")
    assert [row.cells[0].words.count("– ") for row in table.rows[:7]] == [0, 1, 2, 3, 4, 5, 5]
    assert len(table.rows) == 63


@pytest.mark.parametrize("write", [solution_pdf, solution_latex])
def test_a_long_lesson_is_refused_before_any_step_is_made(write):
    lesson = samples.Sampler(MOST_STEPS + 1)
    with pytest.raises(InputError, match=str(MOST_STEPS)):
        write(lesson, "en")
    assert lesson.made == []


def test_few_steps_with_many_attributes_are_refused_too():
    lesson = replay_of(learn(random_table(0, rows=60, numeric=400, categorical=0), Settings(max_depth=3)))
    assert len(lesson) < MOST_STEPS and "hundred pages" in str(FORMATS["pdf"].refusal(lesson))
    with pytest.raises(InputError, match="hundred pages"):
        solution_latex(samples.Sampler(MOST_STEPS), "en")
