"""The grid's HTML: a plain table of text fields, which keyboards, screen readers and phones all know."""

from collections.abc import Sequence
from html import escape

from core.data import Cells
from core.data.cells import texts
from core.data.editing import HEADER
from core.data.roles import Role
from core.render.svg import ems
from core.text import Words, _

from .table import Table
from .words import plain

MOST_ROWS, MOST_CELLS = 50, 600  # on show at once
FEWEST_ROWS = 5
NARROWEST, WIDEST = 2.2, 12.0  # a column's text, in ems
PHONE = 28.0  # a row of more ems than this wraps on a phone


def rows_on_show(cells: Cells) -> int:
    return max(FEWEST_ROWS, min(MOST_ROWS, MOST_CELLS // len(cells.header) // 5 * 5))


def grid_html(table: Table, cells: Cells, first: int, can_undo: bool) -> str:
    size, names = rows_on_show(cells), cells.header
    columns = [texts(raw[first : first + size]) for raw in cells.columns]
    widths = [_width([name, *column]) for name, column in zip(names, columns, strict=True)]
    roles = [_role(table, name) for name in names]
    head = "".join(_head(*about, len(names) > 2) for about in zip(names, roles, widths, strict=True))
    rows = [_row(place, names, roles, row) for place, row in enumerate(zip(*columns, strict=True), first)]
    if first + size >= len(cells):
        rows.append(_row(len(cells), names, roles, None))
    looks = "wide" if sum(width + 0.5 for width in widths) > PHONE else ""
    keys = _("Arrow keys move. Esc leaves the grid.")
    return (
        f'<div class="rows" spellcheck="false"><table class="{looks}" aria-label="{_said(table.title)}">'
        f'<thead><tr data-row="{HEADER}"><td></td>{head}<td></td></tr></thead>'
        f"<tbody>{''.join(rows)}</tbody></table></div>"
        f'<footer><button value="add-column">{_said(_("Add a column"))}</button>'
        f'<button value="undo"{"" if can_undo else " disabled"}>{_said(_("Undo"))}</button>'
        f"{_pages(len(cells), size)}<small>{_said(keys)}</small></footer>"
    )


def _role(table: Table, name: str) -> str:
    role = table.reading.roles[name] if table.reading else None
    if role is Role.TARGET or name == table.options.target:
        return "target"
    return (
        "" if role in (None, Role.ATTRIBUTE, Role.EMPTY) else "weights" if role is Role.WEIGHTS else "aside"
    )


def _head(name: str, role: str, width: float, removable: bool) -> str:
    use = {"target": _("target"), "weights": _("row counts"), "aside": _("set aside")}.get(role, "")
    remove = _remove("remove-column", _("Remove the column {name}", name=name)) if removable else ""
    return (
        f'<th scope="col" class="{role}" style="--width:calc({width:.1f}em + 13px)">'
        f"{_field(name, _said(_('Name of the column {name}', name=name)))}"
        f"<div><span>{_said(use)}</span>{remove}</div></th>"
    )


def _row(place: int, names: Sequence[str], roles: Sequence[str], row: Sequence[str] | None) -> str:
    """With no `row`, it is the spare one at the foot."""
    called = _said(_("Row {n}", n=place + 1) if row else _("New row"))
    parts = [f'<th scope="row">{place + 1 if row else "+"}</th>']
    for column, (name, role) in enumerate(zip(map(escape, names), roles, strict=True)):
        field = _field(row[column] if row else "", f"{name}, {called}", "" if row or column else called)
        parts.append(f'<td class="{role}" data-name="{name}">{field}</td>')
    remove = _remove("remove-row", _("Remove row {n}", n=place + 1), tabbed=False) if row else ""
    return f'<tr data-row="{place}">{"".join(parts)}<td>{remove}</td></tr>'


def _field(text: str, label: str, hint: str = "") -> str:
    placeholder = f' placeholder="{hint}"' if hint else ""
    return f'<input size="1" autocapitalize="none" value="{escape(text)}" aria-label="{label}"{placeholder}>'


def _remove(action: str, label: Words, tabbed: bool = True) -> str:
    """Tab goes from a row's last cell to the next row. The arrow keys reach that row's button."""
    tab = "" if tabbed else ' tabindex="-1"'
    return f'<button value="{action}" aria-label="{_said(label)}" title="{_said(label)}"{tab}>×</button>'


def _pages(rows: int, size: int) -> str:
    def option(first: int) -> str:
        last = min(first + size, rows)
        label = _("Rows {first} to {last} of {n}", first=f"{first + 1:,}", last=f"{last:,}", n=f"{rows:,}")
        return f'<option value="{first}">{_said(label)}</option>'

    options = "".join(map(option, range(0, rows, size)))
    return f'<select aria-label="{_said(_("Rows shown"))}">{options}</select>' if rows > size else ""


def _width(cells: Sequence[str]) -> float:
    return min(WIDEST, max(NARROWEST, *(ems(cell[:30]) for cell in set(cells))))


def _said(words: Words) -> str:
    return escape(plain(words))
