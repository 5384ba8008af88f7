"""Exams: variants of several exercises, the pack that holds them, and marking a class against it."""

from .building import build, new_seed, replaced
from .cautions import cautions
from .grading import Grades, grade
from .model import Exam, Plan, Problem, Question, Variant
from .pack import is_pack, pack_bytes, read_pack
from .scripts import template_rows

__all__ = [
    "Exam",
    "Grades",
    "Plan",
    "Problem",
    "Question",
    "Variant",
    "build",
    "cautions",
    "grade",
    "is_pack",
    "new_seed",
    "pack_bytes",
    "read_pack",
    "replaced",
    "template_rows",
]
