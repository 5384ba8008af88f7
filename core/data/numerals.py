"""Numbers as people write them: 4,5 and 1 234.5, −3, 85%, $12, 125K. And dates, which are not numbers."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from .spelling import MISSING, cleaned, keyboard
from .storage import BETWEEN, Coded, joined

# Among numbers these mean that the value is not known. Among words they are words.
_GAPS = MISSING | {"na", "n/a", "n.a.", "nan", "null", "none", "nil", "-", "--", ".", "<na>", "missing"}
_SPREADSHEET_ERROR = re.compile(r"#(n/a|nv|[a-z/0]+[!?]|#+)")
_INFINITY = re.compile(r"[+-]?(inf|infinity|∞)")
_NUMERAL = re.compile(
    r"(?P<sign>[+-]?) ?(?:[$€£¥₩￦] ?(?P<late_sign>-?))?(?P<digits>[.,]?\d(?:[\d.,' ]{0,400}\d)?\.?)"
    r"(?:[eE](?P<power>[+-]?\d{1,4}))? ?(?:[$€£¥₩원元]|(?P<unit>%|[°℃℉㎡㎏㎝]?[^\W\d_]{0,4}))",
    re.UNICODE,
)
_WRITTEN_WITH = {
    ".": re.compile(r"(?:\d*|[1-9]\d{0,2}(?:[,' ]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d*)?"),
    ",": re.compile(r"(?:\d*|[1-9]\d{0,2}(?:[.' ]\d{3})+)(?:,\d+)?"),
}
_FEW = 20  # cells, which show most columns of words for what they are
_PLAIN = b"0123456789eE+-? " + BETWEEN.encode()
_SIMPLE = re.compile(r"-?[0-9]+(?:([.,])(?:[0-9][0-9]?|[0-9]{4,}))?")  # no mark here can part thousands
_PROOF = {mark: re.compile(rf"[{mark}](?=\d)(?:(?!\d{{3}}\b)|(?<=\b0.)|(?<=\d{{4}}.))") for mark in ".,"}
_NO_NUMBER = re.compile(rf"{BETWEEN}\??(?={BETWEEN})")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_TIME = r"\d\d?:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[ap]m|z|utc|[+-]\d\d:?\d\d)?"
_DAY = (
    r"\d{4} ?[-/.년年] ?\d\d? ?[-/.월月] ?\d\d? ?[.일日]?|\d\d?([-/.])\d\d?\1(?:\d\d|\d{4})"
    r"|(?:19|20)\d\d[-/](?:0[1-9]|1[0-2])|(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])"
    rf"|\d\d?[- ]{_MONTH}[-, ]+\d{{2,4}}|{_MONTH} \d\d?,? \d{{4}}|\d\d?월 ?\d\d?일"
)
_DATE = re.compile(rf"(?:{_DAY})(?:[ t](?:오[전후] )?{_TIME})?|\d\d?:\d\d:\d\d", re.IGNORECASE)


class Numeral(NamedTuple):
    """A cell's value if the decimal mark is a point, and if it is a comma. None where it cannot be."""

    point: float | None
    comma: float | None
    unit: str = ""

    @property
    def ambiguous(self) -> bool:
        return None not in (self.point, self.comma) and self.point != self.comma

    @property
    def mark(self) -> str | None:
        """The decimal mark that this cell proves."""
        return "." if self.comma is None else "," if self.point is None else None

    def value(self, decimal: str) -> float:
        first, second = (self.point, self.comma) if decimal == "." else (self.comma, self.point)
        return first if first is not None else second if second is not None else np.nan


@dataclass(frozen=True)
class Survey:
    """The different cells of a column, sorted into three heaps."""

    numerals: dict[str, Numeral]
    gaps: list[str]
    words: list[str]

    @property
    def units(self) -> set[str]:
        return {numeral.unit for numeral in self.numerals.values()}

    def values(self, cells: Coded, decimal: str) -> Floats:
        """Whatever is not a number is missing."""
        numbers = map(self.numerals.get, cells.values)
        return cells.spread([number.value(decimal) if number else np.nan for number in numbers])

    def with_units(self, allowed: set[str]) -> "Survey":
        """A cell with any other unit is a word."""
        numerals = {cell: numeral for cell, numeral in self.numerals.items() if numeral.unit in allowed}
        return Survey(numerals, self.gaps, self.words + [c for c in self.numerals if c not in numerals])


def numeral(cell: str) -> Numeral | None:
    if simple := _SIMPLE.fullmatch(cell):  # most are, and need none of the slow work below
        value = float(cell.replace(",", "."))
        return Numeral(None if simple[1] == "," else value, None if simple[1] == "." else value)
    text = keyboard(cleaned(cell))
    if text.startswith("(") and text.endswith(")") and re.search(r"[.,$€£¥₩]", text):
        text = "-" + text[1:-1]  # an accountant's minus; a bare (1) is more likely the label of a choice
    elif text.endswith("-"):
        text = "-" + text[:-1]
    if not (match := _NUMERAL.fullmatch(text)):
        return Numeral(float("inf"), float("inf")) if _INFINITY.fullmatch(text.lower()) else None
    digits, unit = match["digits"], match["unit"] or ""
    sign, power = match["late_sign"] or match["sign"], int(match["power"] or 0) - 2 * (unit == "%")
    point, comma = (
        float(f"{sign}{re.sub(f'[^0-9{mark}]', '', digits).replace(',', '.') or 'nan'}e{power}")
        if digits.isascii() and pattern.fullmatch(digits)
        else None
        for mark, pattern in _WRITTEN_WITH.items()
    )
    return None if point is None and comma is None else Numeral(point, comma, unit)


def is_gap(cell: str) -> bool:
    text = keyboard(cleaned(cell)).lower()
    return text in _GAPS or bool(_SPREADSHEET_ERROR.fullmatch(text))


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(cleaned(cell)))


def survey(cells: Iterable[str]) -> Survey:
    found = Survey({}, [], [])
    for cell in dict.fromkeys(cells):
        if number := numeral(cell):
            found.numerals[cell] = number
        else:
            (found.gaps if is_gap(cell) else found.words).append(cell)
    return found


def plain_numbers(cells: Sequence[str], mark: str, sure: bool) -> Floats | None:
    """The usual column, such as 5.1 and -3, read at NumPy's speed. None if it needs a closer look.

    Unless `mark` is `sure` to be the decimal mark, a cell has to prove that it is.
    """
    if not (_is_plain(joined(cells[:_FEW]), mark) and _is_plain(text := joined(cells), mark)):
        return None
    if mark in text and not (sure or _PROOF[mark].search(text)):
        return None
    text = BETWEEN + text.replace(mark, ".") + BETWEEN
    if "?" in text or 2 * BETWEEN in text:
        text = _NO_NUMBER.sub(BETWEEN + "nan", text)
    try:
        values = np.loadtxt([text[1:-1].replace(BETWEEN, ";")], delimiter=";", ndmin=1)
    except ValueError:
        return None
    return values if len(values) == len(cells) else None


def _is_plain(text: str, mark: str) -> bool:
    return text.isascii() and not text.encode().translate(None, _PLAIN + mark.encode())


def proven_mark(numerals: Iterable[Numeral]) -> str | None:
    """The decimal mark, if some of these numbers prove it and none contradicts it."""
    marks = {number.mark for number in numerals} - {None}
    return marks.pop() if len(marks) == 1 else None
