"""When two cells are the same category. A category keeps its text: None, NA and 01 are just words."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from .storage import Coded

MISSING = frozenset({"", "?", "？"})

# Colour codes of terminals, control characters, and marks with no width. Joiners stay: emoji need them.
_INVISIBLE = re.compile(
    r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e"
    r"\u2060\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
_KEYBOARD = {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    {"−": "-", "–": "-", "—": "-", "‐": "-", "‑": "-", "‒": "-", "‘": "'", "’": "'", "“": '"', "”": '"'}
    | {"≤": "<=", "≥": ">=", "…": "...", "∼": "~", "〜": "~"}
)
_NEEDLESS_END = re.compile(r"(?<=\d)\.0+$|(?<=[^\W\d])\.$")  # 1.0 is 1, and "Yes." is Yes
_SHORT_WORDS = frozenset({"no", "ok", "hi", "lo", "on", "up", "ja", "si", "sí"})
_INITIALS = ({"y", "n"}, {"t", "f"}, {"m", "f"}, {"o", "x"})


@dataclass(frozen=True, eq=False)
class Categories:
    names: tuple[str, ...]  # in order of first appearance
    codes: Floats
    merged: dict[str, str]  # a spelling -> the category that it joined
    apart: tuple[str, ...]  # categories that differ only in letter case


def cleaned(cell: str) -> str:
    """Without stray spaces and invisible characters, and with accents in one standard form."""
    if not (cell.isascii() and cell.isprintable()):
        cell = unicodedata.normalize("NFC", _INVISIBLE.sub("", cell))
    return " ".join(cell.split())


def keyboard(text: str) -> str:
    """With full-width letters and typographic signs as a keyboard has them."""
    return text if text.isascii() else text.translate(_KEYBOARD)


def loose(text: str) -> str:
    """What all spellings of a clean value share, letter case aside."""
    text = keyboard(text)
    return _NEEDLESS_END.sub("", text) if "." in text else text


def folded(text: str) -> str:
    return loose(text).casefold()


def case_matters(spellings: Iterable[str], all_folded: set[str]) -> bool:
    """Sunny and sunny are one word. Symbols are not words: AA and Aa, AaBb and aabb, mW and MW."""
    key = folded(next(iter(spellings)))
    if key in _SHORT_WORDS or all_folded in _INITIALS:
        return False
    return sum(letter.isalpha() for letter in key) <= 2 or bool(re.fullmatch(r"(?:(.)\1[ /]?)+", key))


def categories(cells: Coded, merge_case: bool | None = None, missing: frozenset[str] = MISSING) -> Categories:
    """Each group of spellings becomes one category, named by the commonest of them."""
    clean = list(map(cleaned, cells.values))
    spellings: dict[str, int] = {}
    for text, count in zip(clean, cells.counts().values(), strict=True):
        if text not in missing:
            spellings[text] = spellings.get(text, 0) + count
    groups, apart = _groups(spellings, merge_case)
    merged: dict[str, str] = {}
    for group in groups:
        commonest = max(group, key=spellings.__getitem__)
        merged |= {text: commonest for text in group if text != commonest}
    names = tuple(dict.fromkeys(merged.get(text, text) for text in spellings))
    place = {name: code for code, name in enumerate(names)}
    codes = cells.spread([place.get(merged.get(text, text), np.nan) for text in clean])
    return Categories(names, codes, merged, tuple(apart))


def _groups(spellings: Iterable[str], merge_case: bool | None) -> tuple[list[list[str]], list[str]]:
    """The spellings that belong together, and those kept apart by letter case alone."""
    alike = defaultdict(list)
    for text in spellings:
        alike[folded(text)].append(text)
    all_folded, groups, apart = set(alike), [], []
    for group in (group for group in alike.values() if len(group) > 1):
        if merge_case or (merge_case is None and not case_matters(group, all_folded)):
            groups.append(group)
            continue
        by_case = defaultdict(list)
        for text in group:
            by_case[loose(text)].append(text)
        groups += by_case.values()
        apart += [same[0] for same in by_case.values()] if len(by_case) > 1 else []
    return groups, apart
