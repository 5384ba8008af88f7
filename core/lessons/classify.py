"""New rows go down a tree: one row, a question at a time; or a file, a row at a time."""

from collections.abc import Iterator

import numpy as np

from ..data import Dataset, NewRows
from ..data.columns import shortened
from ..data.options import find_name
from ..lazy import cached_property
from ..maths import numbers
from ..text import Text, Words, _
from ..trees.predict import predict
from ..trees.tree import Tree
from .classify_route import Route
from .frames import Cell, Frame, Lesson, Note, Panel, Row, Table
from .phrases import target_decimals
from .tree_view import Picture, printed_view

PAGE = 10  # rows of a file that are listed at a time
MOST_COLUMNS = 4


def example_row(data: Dataset) -> dict[str, str]:
    """The table's first row, with its own decimal marks, for a form to start from."""
    row = {}
    for column in data.attributes:
        label = column.label(column.values[0])
        row[column.name] = label.replace(".", column.decimal or ".") if column.numeric else label
    return row


def asked_first(tree: Tree) -> list[int]:
    """The attributes that the tree asks about, those nearest the root first."""
    asked = tree.questions.attribute[np.argsort(tree.depth, kind="stable")]
    return list(dict.fromkeys(asked[asked >= 0].tolist()))


def route_of(picture: Picture, rows: NewRows, row: int, decimals: int = numbers.DECIMALS) -> Route:
    values = rows.matrix[:, row]
    written = tuple(
        column.label(value) if column.numeric or not value < 0 else _unseen(rows, place, column.name, row)
        for place, (column, value) in enumerate(
            zip(picture.tree.data.attributes, values.tolist(), strict=True)
        )
    )
    return Route(picture, values, written, target_decimals(picture.tree.data, decimals))


class RowLesson(Lesson):
    """A step for each question that the row is asked, and one for the answer."""

    title = _("Classify a row")
    stages = ()
    next_section = _("The answer")

    def __init__(self, route: Route) -> None:
        self.route = route
        self.sections = (len(route.asked),)

    def __len__(self) -> int:
        return len(self.route.asked) + 1

    def frame(self, step: int) -> Frame:
        route = self.route
        if step < len(route.asked):
            node = route.asked[step]
            way = Panel(_("The path"), (*route.sentences(node), *route.working_at(node)))
            return Frame(route.sentence(node), (_tree_panel(route, node),), (way,))
        path = route.sentences() or [Note(_("The tree is a single leaf, so it asks nothing."))]
        hint = _("Try ? for a missing value, or type a category that the table does not have.")
        plain_case = len(route.ends) == 1 and all(route.tree.is_leaf[list(route.ends)])
        numeric = all(column.numeric for column in route.tree.data.attributes)
        hints = [Note(_("Try ? for a missing value.") if numeric else hint, "quiet")] * plain_case
        right = Panel(_("The path"), tuple(path)), Panel(_("The answer"), (*route.answer(), *hints))
        return Frame(_verdict(route, _("this row")), (_tree_panel(route),), right)

    def solution(self) -> Iterator[Panel]:
        yield from super().solution()
        yield _printed_tree(self.route.tree)


class FileLesson(Lesson):
    """A step for each row."""

    title = _("Classify a file")
    stages = ()
    next_section = _("Next page")

    def __init__(self, picture: Picture, rows: NewRows, decimals: int = numbers.DECIMALS) -> None:
        self.picture, self.rows = picture, rows
        self.decimals = target_decimals(picture.tree.data, decimals)
        self.sections = range(0, len(rows), PAGE)
        self.predicted = predict(picture.tree, rows.matrix)

    def __len__(self) -> int:
        return len(self.rows)

    def frame(self, step: int) -> Frame:
        route = route_of(self.picture, self.rows, step, self.decimals)
        notes = [Note(words, "quiet") for words in self.rows.notes if step == 0]
        way = Panel(_("The path"), (*route.sentences(), *route.answer(), *notes))
        headline = _verdict(route, _("row {row} of {rows}", row=step + 1, rows=f"{len(self):,}"))
        return Frame(headline, (_tree_panel(route),), (Panel(_("The new rows"), (self._table(step),)), way))

    def solution(self) -> Iterator[Panel]:
        yield from super().solution()
        yield _printed_tree(self.picture.tree)

    @cached_property
    def _columns(self) -> list[int]:
        attributes = range(len(self.picture.tree.data.attributes))
        return sorted(list(dict.fromkeys([*asked_first(self.picture.tree), *attributes]))[:MOST_COLUMNS])

    def _table(self, step: int) -> Table:
        data, first = self.picture.tree.data, step - step % PAGE
        rows = []
        for row in range(first, min(first + PAGE, len(self))):
            written, value = route_of(self.picture, self.rows, row).written, float(self.predicted[row])
            if data.regression:
                answer = Cell(numbers.count(value, self.decimals), strong=True)
            else:
                answer = Cell(data.classes[int(value)], int(value))
            cells = (Cell(str(row + 1)), *(Cell(written[column]) for column in self._columns), answer)
            rows.append(Row(cells, "current" if row == step else "plain", step=row))
        names = (data.attributes[column].name for column in self._columns)
        return Table(("#", *names, _("Predicted")), tuple(rows))


def _unseen(rows: NewRows, attribute: int, name: str, row: int) -> str:
    """A category that has no code, as it was written."""
    cells = rows.given
    cell = cells.column(find_name(name, cells.header) or cells.header[attribute])[row]
    return shortened(cell if isinstance(cell, str) else numbers.plain(cell))


def _tree_panel(route: Route, at: int | None = None) -> Panel:
    return Panel(_("The tree, learned from the whole table"), (route.view(at),))


def _printed_tree(tree: Tree) -> Panel:
    return Panel(_("The tree, learned from the whole table"), (printed_view(tree),))


def _verdict(route: Route, row: Words) -> Text:
    target = route.tree.data.target.name
    return _(
        "For {row}, the tree predicts {target} = {value}.", row=row, target=target, value=route.prediction
    )
