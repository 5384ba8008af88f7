"""What each column is for: an attribute, the target, the rows' weights, or something to set aside."""

import re
from collections.abc import Mapping
from enum import Enum

import numpy as np

from ..arrays import Floats
from .cells import Cells, texts
from .columns import is_whole
from .dataset import Column
from .numerals import is_date, is_gap

_MOST_CODES = 10
_SAMPLE = 200

_UNNAMED = re.compile(r"Column \d+|Unnamed: \d+")
_ID = re.compile(
    r"(?i:(.*[ _.-])?id|[rt]id|index|idx|row ?(number|no|id)|编号|序号|학번|순번|연번|.*번호)|.*[a-z]I[dD]"
)
_LABEL = re.compile(
    r"#|no\.?|nr\.?|s\.? ?no\.?|number|row|day|tag|example|instance|case|sample|record|obs|item|person"
    r"|patient|customer|student|(.*[ _])?name|이름|성명|고객|날|일|姓名|样本|.*[ _](no\.?|number)",
    re.IGNORECASE,
)
_DATE = re.compile(r"(.*[ _])?(date|datum|timestamp)|.*(날짜|일자|日期)", re.IGNORECASE)
_COUNT = re.compile(
    r"counts?|freq|(number|no\.?|#) of (instances|examples|rows)|개수|도수|빈도|인원수?|计数", re.IGNORECASE
)
_REMARKS = re.compile(r"notes?|remarks?|comments?|비고|메모|备注", re.IGNORECASE)
_TARGET = re.compile(r"target|survived|outcome|diagnosis|churn|목표 ?변수|생존 ?여부", re.IGNORECASE)
_CLASS = re.compile(r"class|label|species|클래스|类别", re.IGNORECASE)


class Role(Enum):
    ATTRIBUTE = "attribute"
    TARGET = "target"
    WEIGHTS = "weights"
    IGNORED = "ignored"  # by the user; the reader sets the next four aside
    LABEL = "label"
    DATE = "date"
    REMARKS = "remarks"
    EMPTY = "empty"


def suggested_role(column: Column, cells: Cells) -> Role:
    """Whether the column is worth learning from. Choosing the target comes later."""
    if column.name in cells.declared:
        return Role.ATTRIBUTE
    known = len(cells) - column.gaps
    if not known:
        return Role.EMPTY
    if _UNNAMED.fullmatch(column.name) and cells.layout.header and 2 * known < len(cells):
        return Role.REMARKS
    if _REMARKS.fullmatch(column.name) and column.name == cells.header[-1] and _is_spare(column, cells):
        return Role.REMARKS
    if _holds_dates(column, cells):
        return Role.DATE
    return Role.LABEL if _labels_rows(column, known, column.name == cells.header[0]) else Role.ATTRIBUTE


def count_column(columns: Mapping[str, Column], rows: int) -> str | None:
    """Exam tables list each combination of values once, beside the number of times it occurs."""
    name = next((name for name in columns if _COUNT.fullmatch(name)), None)
    if name is None or len(columns) < 3 or rows > _SAMPLE:
        return None
    counts, others = columns[name], [column for column in columns.values() if column.name != name]
    if not (counts.numeric and is_whole(counts.values) and np.all(counts.values >= 0)):
        return None
    measured = any(column.numeric and not are_codes(column.values) for column in others)
    combinations = np.unique([column.values for column in others], axis=1).shape[1]
    return name if combinations == rows and not measured else None


def usual_target(columns: Mapping[str, Column], roles: Mapping[str, Role]) -> str | None:
    """The last column that could be one, unless another's name says that it is the target."""
    names = [
        name
        for name, role in roles.items()
        if role is Role.ATTRIBUTE
        or (role is Role.LABEL and not _ID.fullmatch(name) and _is_last(name, roles))
    ]
    if not names:
        return None
    last = columns[names[-1]]
    if _TARGET.fullmatch(last.name) or _CLASS.fullmatch(last.name):
        return last.name
    named = [name for name in names if _TARGET.fullmatch(name)]
    if last.numeric and not named and not are_codes(last.values):
        named = [name for name in names if _CLASS.fullmatch(name)]
    return named[-1] if named else last.name


def is_surely_target(last: Column, cells: Cells) -> bool:
    """Whether `usual_target` will take the last column, whatever the others hold."""
    if last.numeric or _ID.fullmatch(last.name) or any(map(_TARGET.fullmatch, cells.header[:-1])):
        return False
    return suggested_role(last, cells) in (Role.ATTRIBUTE, Role.LABEL)


def are_codes(values: Floats) -> bool:
    """A few whole numbers that recur, such as 0 and 1, stand for classes."""
    if not is_whole(values):
        return False
    known = values[~np.isnan(values)]
    codes = np.unique(known)
    if len(codes) <= 2:
        return True
    in_a_run = codes[-1] - codes[0] < len(codes) < len(known)
    return len(codes) <= _MOST_CODES and bool(2 * len(codes) <= len(known) or in_a_run)


def may_be_dates(column: Column) -> bool:
    """A spreadsheet counts days from 1900, so this century's dates come out between 36,526 and 50,000."""
    some = column.values[:_SAMPLE]
    if not column.numeric or some[0] < 36_526 or np.any((some < 36_526) | (some > 50_000)):
        return False
    return is_whole(some) and bool(np.any(some % 10 > 0))


def _is_spare(column: Column, cells: Cells) -> bool:
    """Whether it is text, and the table has an attribute and a target without it."""
    return not column.numeric and len(cells.header) > 2


def _is_last(name: str, roles: Mapping[str, Role]) -> bool:
    return name == [other for other, role in roles.items() if role in (Role.ATTRIBUTE, Role.LABEL)][-1]


def _holds_dates(column: Column, cells: Cells) -> bool:
    if column.numeric:
        if column.values[0] < 1900 or np.any(column.values[:_SAMPLE] < 1900):
            return False
        if _DATE.fullmatch(column.name):  # Excel's day numbers, or 202401
            return True
    sample = column.categories or texts(cells.column(column.name)[:: len(cells) // _SAMPLE + 1])
    known = [cell for cell in sample[:_SAMPLE] if not is_gap(cell)]
    return bool(known) and sum(map(is_date, known)) >= (1 if column.numeric else 0.8) * len(known)


def _labels_rows(column: Column, known: int, first: bool) -> bool:
    """Measurements differ in every row too, so numbers need a telling name, or must count the rows."""
    is_id, is_label = bool(_ID.fullmatch(column.name)), bool(_LABEL.fullmatch(column.name))
    if column.categories is not None:
        different = len(column.categories)
        if different == known:
            return known >= (2 if is_id else 3 if is_label or _UNNAMED.fullmatch(column.name) else 6)
        return 2 * different > known and (different >= 30 or (is_id and different >= 6))
    if not (first or is_id or is_label) or known < 2 or not is_whole(column.values):
        return False
    values = column.values[~np.isnan(column.values)]
    if is_id:
        return len(np.unique(values)) > 0.8 * known
    counts_rows = values[0] in (0, 1) and bool(np.all(np.diff(values) == 1))
    if is_label:
        return counts_rows or (first and np.array_equal(np.sort(values), np.arange(1, known + 1)))
    if column.name.startswith("Unnamed"):
        return len(np.unique(values)) == known
    return counts_rows and known >= (3 if _UNNAMED.fullmatch(column.name) else 12)
