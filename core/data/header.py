"""Finding the table among a file's lines: past any title, under its header, and above any total."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice, repeat, zip_longest

import numpy as np

from ..text import InputError, Text, _, listing, ngettext
from .cells import Cells, Layout, Line, column_names
from .limits import MOST_LINES_ABOVE, check_shape
from .numerals import is_date, is_gap, numeral
from .spelling import cleaned, folded
from .storage import BETWEEN, Joined

_SAMPLE = 100  # rows that are looked at to judge the line above them
_BATCH = 256  # rows that are turned into columns at once: few enough to stay in the processor's cache
_JUDGED_COLUMNS = 40
_TOTAL = re.compile(r"(grand )?(totals?|sum|summe|gesamt|average|합계|총계|총합|계|평균|合计|总计|合計):?")


@dataclass(frozen=True)
class _Evidence:
    """How one line compares with the columns under it."""

    words_over_numbers: int
    numbers: list[str]  # its cells that are numbers over numbers
    repeated: int  # words that occur again in their column
    new: int  # words that do not, although that column repeats its values

    @property
    def surely_names(self) -> bool:
        return not self.numbers and not self.repeated and self.words_over_numbers + self.new > 0

    @property
    def probably_names(self) -> bool:
        if self.words_over_numbers:
            return self.words_over_numbers >= len(self.numbers) + self.repeated or self.counts_up
        if self.numbers:
            return self.counts_up and not self.repeated
        return self.repeated <= self.new  # words over words are a header unless they are values too

    @property
    def counts_up(self) -> bool:
        """Columns may be named 0, 1, 2 or 2021, 2022, 2023."""
        if len(self.numbers) < (2 if self.new + self.words_over_numbers else 3):
            return False
        if not all(cell.isdecimal() and len(cell) < 5 for cell in self.numbers):
            return False
        first = int(self.numbers[0])
        from_the_start = first == 0 or first > 1900 or self.new + self.words_over_numbers > 0
        return from_the_start and list(map(int, self.numbers)) == [*range(first, first + len(self.numbers))]


def table(
    source: Iterator[Line], layout: Layout, header: int | None, expected: Collection[str] = ()
) -> Cells:
    """`header` is the line with the names, if the user gave it. `expected` are names known beforehand."""
    lines = list(islice(source, (header or 0) + 4 * _BATCH))
    if not lines:
        raise InputError(_("The table is empty. It needs a line of column names and a row for each example."))
    start, named = _start(lines, header, expected)
    notes = [_left_out(_("above the table"), lines[:start])] if start else []
    first, body = lines[start], lines[start + named :]
    if not named and header is None:
        notes.append(_("Line {line} looks like data, not names, so the columns are numbered.", line=first[0]))
    if named and header is None and not expected and _is_units(body):
        notes.append(_left_out(_("as units"), body[:1]))
        body = body[1:]
    extras: dict[Text, list[Line]] = {}
    batches = _batches(body, source, first[1] if named else None, extras)
    body = next(batches)
    if not body:
        raise InputError(_("The table has column names but no rows. Add a row for each example."))
    names = _with_row_names(first[1], body) if named else [""] * _usual_length(body)
    fewest = _filled(names)[-1] + 1 if named else max(_filled(row)[-1] for _n, row in body[:_SAMPLE]) + 1
    if layout.separator == " ":
        _check_words(first, body, len(names))
    numbers, columns = _columns(chain([body], batches), min(fewest, len(names)), len(names))
    kept = [(name, c) for name, c in zip(names, columns, strict=True) if name.strip() or _has_text(c)]
    check_shape(len(numbers), len(kept))
    unique, renamed = column_names(name for name, _cells in kept)
    return Cells(
        unique,
        tuple(cells for _name, cells in kept),
        np.array(numbers),
        notes=(*notes, *(_left_out(why, left) for why, left in extras.items() if left), *renamed),
        layout=replace(layout, header=first[0] if named else 0),
    )


def _columns(batches: Iterator[list[Line]], fewest: int, most: int) -> tuple[list[int], list[Joined]]:
    """The rows' line numbers, and `most` columns."""
    numbers, parts = list[int](), []
    for batch in batches:
        _check_lengths(batch, fewest, most)
        numbers += [number for number, _row in batch]
        columns = zip_longest(*(row for _number, row in batch), fillvalue="")
        padded = chain(map(BETWEEN.join, columns), repeat(BETWEEN * (len(batch) - 1)))
        parts.append(list(islice(padded, most)))
    return numbers, [Joined(BETWEEN.join(column), len(numbers)) for column in zip(*parts, strict=True)]


def _has_text(column: Joined) -> bool:
    return bool(column.text.replace(BETWEEN, "").strip())


def _start(lines: list[Line], header: int | None, expected: Collection[str]) -> tuple[int, bool]:
    """Which of the lines begins the table, and whether it holds names."""
    if header:
        place = next((place for place, (number, _row) in enumerate(lines) if number == header), None)
        if place is None:
            raise InputError(_("Line {line} is empty. Choose the line with the column names.", line=header))
        return place, True
    top = [row for _number, row in lines[: MOST_LINES_ABOVE + 1]]
    wanted = set(map(folded, expected))
    found = [len(wanted & {folded(cleaned(cell)) for cell in row}) for row in top] if wanted else [0]
    if header is None and max(found):
        return found.index(max(found)), True
    start = _past_titles(lines)
    return start, header is None and _evidence(lines, start).probably_names


def _past_titles(lines: list[Line]) -> int:
    sample = lines[: MOST_LINES_ABOVE + _SAMPLE]
    lower = sample[len(sample) // 2 :]
    uses = Counter(place for _number, row in lower for place in _filled(row))
    used = {place for place, n in uses.items() if 2 * n >= len(lower)}
    length, last = _usual_length(lower), min(MOST_LINES_ABOVE, len(lines) - 1)

    def is_title(row: list[str]) -> bool:
        return len(_filled(row)) == 1 and (len(used) > 2 or len(row) < length or _filled(row) == [min(used)])

    def is_full(row: list[str]) -> bool:  # a column of row numbers often has no name
        fills = used - {min(used)} <= set(_filled(row)) and max(_filled(row)) < length
        return fills and not row[_filled(row)[0]].strip().endswith(":") and not row[0].startswith("# ")

    if len(used) < 2:
        return 0
    start = next((place for place in range(last) if not is_title(lines[place][1])), last)
    full = next((place for place in range(start, last) if is_full(lines[place][1])), start)
    if full > start and (_evidence(lines, full).surely_names or len(lines[full - 1][1]) < length - 1):
        return full
    for place in range(start + 1, min(start + 8, last)):  # details of an export, an empty line, the names
        if lines[place][0] > lines[place - 1][0] + 1 and is_full(lines[place][1]):
            evidence = _evidence(lines, place)
            return place if evidence.surely_names and evidence.words_over_numbers else start
    return start


def _evidence(lines: list[Line], place: int) -> _Evidence:
    row = lines[place][1]
    below = [other for _number, other in lines[place + 1 : place + 1 + _SAMPLE]]
    if 8 * below.count(row) < len(below):  # files that were joined repeat their header
        below = [other for other in below if other != row]
    if below and all(len(other) == len(row) + 1 for other in below):
        row = ["", *row]
    words_over_numbers, numbers, repeated, new = 0, [], 0, 0
    for column in _filled(row)[-_JUDGED_COLUMNS:]:
        cell = cleaned(row[column])
        under = [cleaned(other[column]) for other in below if column < len(other)]
        under = [other for other in under if not is_gap(other)]
        if is_gap(cell):
            continue
        if 2 * sum(map(_is_value, under)) > len(under) or (not under and _is_value(cell)):
            numbers += [cell] if _is_value(cell) else []
            words_over_numbers += not _is_value(cell) and cell not in under
        elif cell in under:
            repeated += 1
        else:
            new += len(set(under)) < len(under)
    return _Evidence(words_over_numbers, numbers, repeated, new)


def _is_value(cell: str) -> bool:
    number = numeral(cell)
    return (number is not None and number.unit in ("", "%", "K")) or is_date(cell)


def _is_units(body: list[Line]) -> bool:
    if len(body) < 4:
        return False
    evidence = _evidence(body, 0)
    return evidence.surely_names and evidence.words_over_numbers >= max(evidence.new, 1)


def _batches(
    body: list[Line], rest: Iterator[Line], names: list[str] | None, extras: dict[Text, list[Line]]
) -> Iterator[list[Line]]:
    """The rows, a batch at a time. Repeats of the header, and totals or remarks, go to `extras`."""
    repeats = extras[_("as a repeat of the header")] = []
    while True:
        following = list(islice(rest, _BATCH))
        body += following if len(following) < _BATCH else []
        if 0 < 8 * len(found := [line for line in body if line[1] == names]) < len(body):
            repeats += found
            body = [line for line in body if line[1] != names]
        if len(following) < _BATCH:
            break
        yield body
        body = following
    end = len(body)
    while end > max(2, len(body) - 10) and _is_foot(body[max(0, end - _SAMPLE) : end]):
        end -= 1
    extras[_("as a total or a remark")] = body[end:]
    yield body[:end]


def _is_foot(lines: list[Line]) -> bool:
    """Whether the last of these lines is not a row."""
    *above, (number, row) = lines
    column = _filled(row)[0]
    if any(other[column : column + 1] == [row[column]] for _number, other in above):
        return False
    if _TOTAL.fullmatch(cleaned(row[column]).lower()):
        return all(_is_value(row[place]) or is_gap(row[place]) for place in _filled(row)[1:])
    alone = len(_filled(row)) == 1 and len(_filled(above[0][1])) > 1 and not _is_value(row[column])
    apart = len(row) == 1 or (number - above[0][0] > len(above) and number > above[-1][0] + 1)
    return alone and apart


def _with_row_names(names: list[str], body: list[Line]) -> list[str]:
    """R and pandas print no name over the row numbers, which leaves the header one cell short."""
    if len(names) < 2 or len(body) < 2 or any(len(row) != len(names) + 1 for _number, row in body):
        return names
    firsts = [row[0].strip() for _number, row in body]
    counting = any(firsts == [str(n) for n in range(first, first + len(body))] for first in (0, 1))
    worded = len(set(firsts)) == len(firsts) > 4 and not any(map(_is_value, firsts[:_SAMPLE]))
    return ["", *names] if (counting or worded) and body[0][1][-1].strip() else names


def _check_words(first: Line, body: list[Line], length: int) -> None:
    """Where spaces part the cells, a name or a value of two words is the likely fault."""
    if odd := next((line for line in body if len(line[1]) != length), None):
        raise InputError(
            _(
                "Spaces separate the cells here, but line {first} has {expected} words and "
                "line {line} has {n}. Join the words of a name or a value with _, "
                "or write ? for a missing one.",
                first=first[0],
                expected=len(first[1]),
                line=odd[0],
                n=len(odd[1]),
            )
        )


def _check_lengths(body: list[Line], fewest: int, most: int) -> None:
    for number, row in body:
        if len(row) < fewest:
            raise InputError(
                ngettext(
                    "Line {line} has {n} cell where {expected} were expected. "
                    "Add the cells it lacks, with ? for an unknown value.",
                    "Line {line} has {n} cells where {expected} were expected. "
                    "Add the cells it lacks, with ? for an unknown value.",
                    len(row),
                    line=number,
                    expected=fewest,
                )
            )
        if len(row) > most and "".join(row[fewest:]).strip():
            raise InputError(
                _(
                    "Line {line} has {n} cells where {expected} were expected. "
                    "Remove the extra cell, or put quotation marks around a value that holds the separator.",
                    line=number,
                    n=_filled(row)[-1] + 1,
                    expected=fewest,
                )
            )


def _filled(row: list[str]) -> list[int]:
    return [place for place, cell in enumerate(row) if cell.strip()]


def _usual_length(lines: list[Line]) -> int:
    return Counter(len(row) for _number, row in lines[:_SAMPLE]).most_common(1)[0][0]


def _left_out(why: Text, lines: list[Line]) -> Text:
    return ngettext(
        "Line {lines} was left out ({why}).",
        "Lines {lines} were left out ({why}).",
        len(lines),
        lines=listing(str(number) for number, _row in lines),
        why=why,
    )
