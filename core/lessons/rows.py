"""A node's rows as a table, grouped by the split in hand."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ..arrays import Ints
from ..data.dataset import Dataset
from ..maths import numbers
from ..maths.measures import class_tag
from ..text import Words, _
from ..trees.cases import MISSING, Cases
from ..trees.looks import branch_tag, branches_of
from ..trees.questions import Question
from ..trees.tree import Tree
from . import phrases
from .frames import Cell, Note, Panel, Row, Table

MOST_ROWS = 40  # a larger node shows a few rows of each group
EXCERPT = 12
MOST_COLUMNS = 6


def rows_panel(
    tree: Tree, node: int, cases: Cases, question: Question | None = None, asides: Sequence[Question] = ()
) -> Panel:
    rows = rows_table(tree.data, cases, question, asides) if len(cases) else Note(_("No rows."), "quiet")
    return Panel(phrases.rows_where(tree, node), (rows,))


def rows_table(
    data: Dataset, cases: Cases, question: Question | None = None, asides: Sequence[Question] = ()
) -> Table:
    """`asides` are other splits whose working can be opened beside the table. Their counts light it too."""
    others = {aside_prefix(aside.attribute): branches_of(data, cases, aside) for aside in asides}
    columns = list(range(min(len(data.attributes), MOST_COLUMNS)))
    if question and question.attribute not in columns:
        columns[-1] = question.attribute
    weighted = bool((cases.weights != 1).any())
    names = [data.attributes[attribute].name for attribute in columns]
    header: tuple[Words, ...] = ("#", *names, data.target.name, *([_("Weight")] if weighted else []))

    def row(case: int, branch: int | None, starts_group: bool) -> Row:
        at = int(cases.rows[case])
        label = None if data.regression else int(data.labels[at])
        cells = (
            Cell(str(data.row_numbers[at])),
            *(Cell(data.attributes[a].label(data.matrix[a, at])) for a in columns),
            Cell(data.target.label(data.target.values[at]), label, strong=True),
            *([Cell(numbers.count(float(cases.weights[case])))] if weighted else []),
        )
        more = (
            prefix + tag for prefix, taken in others.items() for tag in _tags(_groups_of(taken[case]), label)
        )
        return Row(cells, starts_group=starts_group, tags=(*row_tags(branch, label), *more))

    def gap(left_out: Ints, branch: int | None, starts_group: bool = False) -> list[Row]:
        """It lights up with any of the rows that it stands for."""
        labels = [None] if data.regression else np.unique(data.labels[cases.rows[left_out]]).tolist()
        tags = tuple(dict.fromkeys(tag for label in labels for tag in row_tags(branch, label)))
        cells = (Cell("⋮"), Cell(_("{n} more", n=len(left_out))), *[Cell()] * (len(header) - 2))
        return [Row(cells, "faded", starts_group, tags)] if len(left_out) else []

    groups = _groups(data, cases, question)
    short = len(cases) > MOST_ROWS
    each = max(2, EXCERPT // len(groups)) if short else MOST_ROWS
    rows: list[Row] = []
    for place, (branch, members) in enumerate(groups[:EXCERPT] if short else groups):
        ends_at_cut = branch == 0 and question is not None and question.threshold is not None
        if question is None:  # from all over the table, which may well be sorted by class
            members = _spread_first(members, each)
        shown = members[-each:] if ends_at_cut else members[:each]
        listed = [row(case, branch, place > 0 and i == 0) for i, case in enumerate(shown.tolist())]
        rest = gap(members[:-each] if ends_at_cut else members[each:], branch)
        rows += rest + listed if ends_at_cut else listed + rest
    if short and groups[EXCERPT:]:
        rows += gap(
            np.concatenate([members for _branch, members in groups[EXCERPT:]]), None, starts_group=True
        )
    return Table(header, tuple(rows), focus=1 + columns.index(question.attribute) if question else None)


def _spread_first(members: Ints, count: int) -> Ints:
    places = np.linspace(0, len(members) - 1, min(count, len(members))).round().astype(np.intp)
    return np.concatenate([members[places], np.delete(members, places)])


@lru_cache(maxsize=1024)
def row_tags(branch: int | None, label: int | None) -> tuple[str, ...]:
    """The groups that a row is counted in, named as `split_working` names them."""
    return _tags(["S"] if branch is None else ["S", *_groups_of(branch)], label)


def aside_prefix(attribute: int) -> str:
    return f"a{attribute}"


def _groups_of(branch: int) -> list[str]:
    return [branch_tag(branch), *([] if branch == MISSING else ["known"])]


def _tags(groups: list[str], label: int | None) -> tuple[str, ...]:
    return (*groups, *(class_tag(group, label) for group in groups if label is not None))


def _groups(data: Dataset, cases: Cases, question: Question | None) -> list[tuple[int | None, Ints]]:
    """Each branch's cases, in order of the attribute's value. Those with no value come last."""
    if question is None:
        return [(None, np.arange(len(cases)))]
    branches = branches_of(data, cases, question)
    order = np.lexsort((data.matrix[question.attribute, cases.rows], branches, branches == MISSING))
    groups = np.split(order, np.flatnonzero(np.diff(branches[order])) + 1)
    return [(int(branches[members[0]]), members) for members in groups]
