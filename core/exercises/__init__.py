"""Exercises: one step of a method by hand, with its key, its likely mistakes and its marking."""

from .fairness import answer_key
from .generator import make, variants
from .kinds import KINDS
from .marking import Marked, mark, mark_parts
from .model import WISH_NAMES, Conventions, Exercise, Mistake, Option, Part, Wishes

__all__ = [
    "KINDS",
    "WISH_NAMES",
    "Conventions",
    "Exercise",
    "Marked",
    "Mistake",
    "Option",
    "Part",
    "Wishes",
    "answer_key",
    "make",
    "mark",
    "mark_parts",
    "variants",
]
