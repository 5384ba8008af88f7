"""Every file that an exam can become. A line in FILES puts one on the Exams page and in `treetrace exam`."""

import io
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from ..data.export import XLSX_TYPE, xlsx_bytes
from ..exercises.exams import Exam, pack_bytes, read_pack, template_rows
from ..exercises.exams.pack import MOST_BYTES
from ..text import Text, Words, _
from .paper.document import DOCX_TYPE

PDF_TYPE, ZIP_TYPE = "application/pdf", "application/zip"
KEY = "-key"  # ends the name of a file that the command writes beside its sheets

SHEETS, KEYS = _("Question sheets, for the students"), _("Worked key")
MARKING, BANKS = _("For marking, and to reopen the exam"), _("Question banks, with the answers")


@dataclass(frozen=True)
class ExamFile:
    group: Text | None  # its heading in the Download menu; the bundle stands above them all
    label: Words
    ending: str  # of the file's name
    media_type: str
    write: Callable[[Exam, str], bytes]  # given the size of paper


def _pdf(exam: Exam, paper: str, is_key: bool = False) -> bytes:
    from .paper.exam import key, sheets  # each writer's library is slow to import
    from .paper.pdf import pdf_bytes

    return pdf_bytes((key if is_key else sheets)(exam, paper))


def _word(exam: Exam, paper: str, is_key: bool = False) -> bytes:
    from .paper.exam import key, sheets
    from .paper.word import word_bytes

    return word_bytes((key if is_key else sheets)(exam, paper))


def _moodle(exam: Exam, _paper: str) -> bytes:
    from .quiz.moodle import moodle_bytes

    return moodle_bytes(exam)


def _qti(exam: Exam, _paper: str) -> bytes:
    from .quiz.qti import qti_bytes

    return qti_bytes(exam)


def _pack(exam: Exam, _paper: str) -> bytes:
    return pack_bytes(exam)


def _template(exam: Exam, _paper: str) -> bytes:
    return xlsx_bytes(template_rows(exam), as_text=True)


def _bundle(exam: Exam, paper: str) -> bytes:
    """One download, so that sheets, key and pack cannot be of different exams."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in ("pdf", "pdf-key", "json", "template"):
            folder = "students" if name == "pdf" else "instructor"
            archive.writestr(f"{folder}/{file_name(exam, name)}", exam_file(exam, name, paper))
    return content.getvalue()


FILES = {
    "pdf": ExamFile(SHEETS, "PDF", "sheets.pdf", PDF_TYPE, _pdf),
    "docx": ExamFile(SHEETS, "Word", "sheets.docx", DOCX_TYPE, _word),
    "pdf-key": ExamFile(KEYS, "PDF", "key.pdf", PDF_TYPE, partial(_pdf, is_key=True)),
    "docx-key": ExamFile(KEYS, "Word", "key.docx", DOCX_TYPE, partial(_word, is_key=True)),
    "json": ExamFile(MARKING, _("Pack (JSON)"), "pack.json", "application/json", _pack),
    "template": ExamFile(MARKING, _("Answer template (Excel)"), "answers.xlsx", XLSX_TYPE, _template),
    "moodle": ExamFile(BANKS, "Moodle XML", "moodle.xml", "application/xml", _moodle),
    "qti": ExamFile(BANKS, "Canvas QTI", "canvas.zip", ZIP_TYPE, _qti),
    "bundle": ExamFile(None, _("Sheets, key and pack (ZIP)"), "instructor.zip", ZIP_TYPE, _bundle),
}


def exam_file(exam: Exam, name: str, paper: str = "a4") -> bytes:
    return FILES[name].write(exam, paper)


def exam_in(content: bytes) -> Exam:
    """From a pack, or from the bundle that holds one. Anything else is refused as no pack."""
    damage = zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError
    with suppress(*damage), zipfile.ZipFile(io.BytesIO(content)) as archive:
        for entry in archive.infolist():
            # Python cannot stop the other methods of compression at a given size.
            if entry.filename.endswith(FILES["json"].ending) and entry.compress_type <= zipfile.ZIP_DEFLATED:
                content = archive.open(entry).read(MOST_BYTES + 1)
                break
    return read_pack(content)


def file_name(exam: Exam, name: str) -> str:
    return f"exam-{exam.code}-{FILES[name].ending}"


def pdf_refusal(exam: Exam) -> Text | None:
    """Why no PDF can be made, known before any page is set."""
    from .paper.pdf import font_refusal

    problems = [problem for variant in exam.variants for problem in variant.problems]
    cells = {cell for problem in problems for row in (problem.columns, *problem.rows) for cell in row}
    return font_refusal("".join([exam.title, *cells]))
