"""One column's cells become numbers or categories, with a note for whatever was assumed on the way."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..arrays import Floats, Ints
from ..lazy import cached_property
from ..maths.numbers import plain
from ..text import InputError, Listing, Text, _, listing, ngettext
from .cells import Cells, texts
from .dataset import Column
from .numerals import Survey, is_gap, numeral, plain_numbers, proven_mark, survey
from .options import Options
from .spelling import MISSING, categories, cleaned
from .storage import BETWEEN, Coded, coded, joined

_MANY = 5  # with this many different numbers, a column is a measurement and not a set of codes
_SAMPLE = 200
_ZERO_PADDED = re.compile(rf"{BETWEEN} *(0\d+) *{BETWEEN}")

Read = tuple[Column, list[Text]]


@dataclass(frozen=True, eq=False)
class ColumnReader:
    cells: Cells
    options: Options

    def read(self, name: str) -> Read:
        """As the user or the file says, or else as the cells suggest."""
        raw = self.cells.column(name)
        if name in self.options.categorical:
            return self.as_categories(name)
        if name in self.options.numeric or self.cells.declared.get(name, ()) is None:
            return self.as_numbers(name)
        if name in self.cells.declared or name in self.cells.categorical:
            return self.as_categories(name)
        return self.finite(Column(name, raw), []) if isinstance(raw, np.ndarray) else self._guessed(name, raw)

    def as_categories(self, name: str, among_numbers: bool = False) -> Read:
        raw = self.cells.column(name)
        if isinstance(raw, np.ndarray):
            return _as_codes(name, raw), []
        cells = self.coded(name)
        if declared := self.cells.declared.get(name):
            names = tuple(dict.fromkeys([*declared, *(cell for cell in cells.values if cell not in MISSING)]))
            codes = {cell: float(code) for code, cell in enumerate(names)}
            return Column(name, cells.spread([codes.get(cell, np.nan) for cell in cells.values]), names), []
        gaps = {cleaned(cell) for cell in cells.values if is_gap(cell)} if among_numbers else set()
        found = categories(cells, self.options.merge_case, MISSING | gaps)
        notes = []
        if found.merged:
            pairs = listing(f"{old} → {new}" for old, new in found.merged.items())
            notes.append(_("In {name}, spellings were merged: {pairs}.", name=name, pairs=pairs))
        if found.apart and self.options.merge_case is None:
            values = listing(found.apart)
            notes.append(_("In {name}, letter case keeps {values} apart.", name=name, values=values))
        return Column(name, found.codes, found.names), notes

    def as_numbers(self, name: str) -> Read:
        """Whatever is not a number is missing."""
        if column := self.plain(name):
            return self.finite(column, [])
        found = survey(self.coded(name).values)
        units = found.units - {"", "%"}
        found = found.with_units({"", "%"} | (units if len(units) == 1 else set()))
        if not found.numerals and found.words:
            raise InputError(
                _(
                    "{name} holds text such as “{value}”, not numbers. Make it a column of categories.",
                    name=name,
                    value=shortened(found.words[0]),
                )
            )
        return self.surveyed(name, found)

    def surveyed(self, name: str, found: Survey, usual_mark: str | None = None) -> Read:
        decimal, notes = self._decimal(name, found, usual_mark)
        unit = min(found.units - {"", "%"}, default="")
        if unit:
            notes.append(_("{name} was read as numbers, without the unit {unit}.", name=name, unit=unit))
        if percent := next((cell for cell, number in found.numerals.items() if number.unit == "%"), None):
            value = plain(found.numerals[percent].value(decimal))
            notes.append(
                _("In {name}, {cell} was read as {value}.", name=name, cell=cleaned(percent), value=value)
            )
        if spelled := [gap for gap in dict.fromkeys(map(cleaned, found.gaps)) if gap not in MISSING]:
            notes.append(
                _(
                    "Among the numbers of {name}, {values} means missing.",
                    name=name,
                    values=" / ".join(spelled),
                )
            )
        if found.words:
            notes.append(
                _(
                    "{name} holds numbers, so text such as “{value}” in line {line} counts as missing. "
                    "Correct the cell, or make the column categories.",
                    name=name,
                    value=shortened(found.words[0]),
                    line=self.line(name, found.words[0]),
                )
            )
        values = found.values(self.coded(name), decimal)
        return self.finite(Column(name, values, unit=unit, decimal=decimal), notes)

    def plain(self, name: str) -> Column | None:
        """The column, if it holds numbers that leave nothing to assume."""
        raw = self.cells.column(name)
        if isinstance(raw, np.ndarray):
            return Column(name, raw)
        if (
            self.options.decimal != ","
            and (values := plain_numbers(raw, ".", self._points_are_sure)) is not None
        ):
            return Column(name, values)
        if self.options.decimal != "." and (values := plain_numbers(raw, ",", False)) is not None:
            return Column(name, values, decimal=",")
        return None

    @cached_property
    def coded(self) -> Callable[[str], Coded]:
        """Columns are read one after another, so only the latest is kept."""
        cells = self.cells
        return lru_cache(1)(lambda name: coded(texts(cells.column(name))))

    def line(self, name: str, cell: str) -> int:
        return int(self.cells.lines[self.coded(name).first(cell)])

    def _guessed(self, name: str, raw: Sequence[str]) -> Read:
        if column := self.plain(name):
            padded = _zero_padded(raw) if is_whole(column.values) else None
            if not padded:
                return self.finite(column, [])
            why = _(
                "{name} has codes such as {value}, so it is read as categories.",
                name=name,
                value=padded,
            )
            return self._categories_because(name, why)
        cells = self.coded(name)
        sample = survey(cells[:: len(cells) // _SAMPLE + 1])
        if len(sample.words) > max(_SAMPLE // 4, len(sample.numerals)):  # spare a long column the survey
            return self.as_categories(name)
        found = survey(cells.values)
        one_unit = len(found.units) == 1 and len(found.numerals) >= _MANY + 1
        found = found if one_unit else found.with_units({"", "%"})
        counts = cells.counts()
        numbers, words = (sum(counts[cell] for cell in heap) for heap in (found.numerals, found.words))
        only_digits = all(cell.strip().isdecimal() for cell in found.numerals)
        if only_digits and _zero_padded(list(found.numerals)):
            return self.as_categories(name)
        if numbers and not words and (len(found.numerals) > 1 or not _has_signs(found)):
            return self.surveyed(name, found)
        if numbers <= words or not words:
            return self.as_categories(name)
        stray = words <= max(1, numbers // 10) and len(found.words) <= 3 + len(found.numerals) // 100
        if stray and len(found.numerals) >= _MANY:
            return self.surveyed(name, found)
        why = _(
            "{name} has text such as “{value}” in line {line} among numbers, so it is read as categories.",
            name=name,
            value=shortened(found.words[0]),
            line=self.line(name, found.words[0]),
        )
        return self._categories_because(name, why)

    def _categories_because(self, name: str, why: Text) -> Read:
        column, notes = self.as_categories(name)
        return column, [why, *notes]

    @cached_property
    def _table_mark(self) -> str | None:
        """The decimal mark that the numbers of a text file prove. In a workbook, each cell has its own."""
        if self.cells.layout.separator is None:
            return None
        samples = (texts(raw[:_SAMPLE]) for raw in self.cells.columns[:50])
        numerals = (numeral(cell) for sample in samples for cell in set(sample) if "," in cell or "." in cell)
        return proven_mark(filter(None, numerals))

    @cached_property
    def _points_are_sure(self) -> bool:
        """Whether 1.234 can only be a little more than 1."""
        decided = self.options.decimal or self._table_mark
        return decided == "." if decided else self.cells.layout.separator in (None, ",")

    def _decimal(self, name: str, found: Survey, usual_mark: str | None) -> tuple[str, list[Text]]:
        """What 1,234 and 1.234 mean in this column. Where that is a guess, the note says so."""
        proven = self.options.decimal or proven_mark(found.numerals.values())
        cell = next((cell for cell, number in found.numerals.items() if number.ambiguous), None)
        if cell is None or proven:
            return proven or self._table_mark or ".", []
        if "." in cell and self._points_are_sure:
            return ".", []
        continental = "," in cell and self.cells.layout.separator == ";"
        decimal = self._table_mark or usual_mark or ("," if continental else ".")
        note = _(
            "In {name}, {cell} (line {line}) was read as {value}. For {other}, change the decimal mark.",
            name=name,
            cell=cleaned(cell),
            line=self.line(name, cell),
            value=plain(found.numerals[cell].value(decimal)),
            other=plain(found.numerals[cell].value("," if decimal == "." else ".")),
        )
        return decimal, [note]

    def finite(self, column: Column, notes: list[Text]) -> Read:
        if not column.gaps or not (infinite := np.isinf(column.values)).any():
            return column, notes
        note = ngettext(
            "In {name}, the infinite value in line {lines} counts as missing.",
            "In {name}, the infinite values in lines {lines} count as missing.",
            int(infinite.sum()),
            name=column.name,
            lines=lines_listed(self.cells.lines[infinite]),
        )
        values = np.where(infinite, np.nan, column.values)
        return Column(column.name, values, None, column.unit, column.decimal), [*notes, note]


def is_whole(values: Floats) -> bool:
    return not any(np.any(np.floor(part) < part) for part in (values[:_SAMPLE], values))


def lines_listed(lines: Ints) -> Listing:
    return listing(map(str, lines.tolist()), most=4)


def shortened(cell: str, most: int = 40) -> str:
    text = cleaned(cell[: 4 * most])
    return text if len(text) <= most else text[: most - 1] + "…"


def _zero_padded(cells: Sequence[str]) -> str | None:
    """The first cell such as 007."""
    found = _ZERO_PADDED.search(BETWEEN + joined(cells) + BETWEEN)
    return found[1] if found else None


def _has_signs(found: Survey) -> bool:
    """A single number beside - or None is a pair of categories, not a measurement with gaps."""
    return any(cleaned(gap).lower() in ("-", "none") for gap in found.gaps)


def _as_codes(name: str, values: Floats) -> Column:
    """Numbers as categories, in order of first appearance."""
    numbers = np.unique(values)  # a missing value sorts last
    places = numbers.searchsorted(values)
    firsts = np.full(len(numbers), len(values))
    np.minimum.at(firsts, places, np.arange(len(places)))
    order = firsts[~np.isnan(numbers)].argsort()
    return Column(name, np.append(order.argsort(), np.nan).take(places), tuple(map(plain, numbers[order])))
