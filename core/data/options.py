"""What a user can say about a table. Whatever is left at its default, the reader works out and reports."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, TypedDict

from ..text import InputError, _, listing
from .spelling import cleaned, folded

Task = Literal["class", "regression"]
Names = str | Sequence[str]
_LISTS = {"ignore", "keep", "categorical", "numeric"}


@dataclass(frozen=True)
class Options:
    # What the columns mean. Each is named as in the header.
    target: str | None = None  # by default the last column, unless another is named like a target
    task: Task | None = None
    ignore: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()  # row labels and dates to use as attributes after all
    categorical: tuple[str, ...] = ()
    numeric: tuple[str, ...] = ()  # any text in such a column counts as missing
    weights: str | None = None  # a column that says how many times each row counts
    decimal: str | None = None  # "." or ","
    merge_case: bool | None = None  # whether Yes and yes are one category
    # How the file is laid out.
    sheet: str | None = None
    header: int | None = None  # the line that holds the column names, from 1; 0 if there is none
    encoding: str | None = None
    separator: str | None = None  # " " stands for any run of spaces


class Keywords(TypedDict, total=False):
    """`Options` as keyword arguments, where a single name may stand for a list of one."""

    target: str | None
    task: Task | None
    ignore: Names
    keep: Names
    categorical: Names
    numeric: Names
    weights: str | None
    decimal: str | None
    merge_case: bool | None
    sheet: str | None
    header: int | None
    encoding: str | None
    separator: str | None


def overridden(options: Options, keywords: Keywords) -> Options:
    """The options with each keyword that was given. None and an empty list count as not given."""
    given: dict[str, Any] = {key: value for key, value in keywords.items() if value is not None}
    for key in _LISTS & given.keys():
        names = [given[key]] if isinstance(given[key], str | int) else given[key]
        given[key] = tuple(map(str, names)) or getattr(options, key)
    if "target" in given and str(given["target"]) != options.target:
        options = replace(options, task=None if options.target else options.task)  # it was the old target's
    return replace(options, **given)


def checked(options: Options, header: Sequence[str]) -> Options:
    """With every column named exactly as in the header. Options that cannot hold are refused."""
    exact: dict[str, Any] = {key: tuple(_column(n, header) for n in getattr(options, key)) for key in _LISTS}
    for key in ("target", "weights"):
        exact[key] = None if getattr(options, key) is None else _column(getattr(options, key), header)
    options = replace(options, **exact)
    for first, second in (
        ([options.target], [*options.ignore, options.weights]),
        ([options.weights], options.ignore),
        (options.categorical, options.numeric),
    ):
        if both := [name for name in first if name is not None and name in second]:
            raise InputError(_("The column {name} is given two uses. Choose one of them.", name=both[0]))
    if options.decimal not in (None, ".", ","):
        raise InputError(_("The decimal mark is either a point or a comma."))
    if options.task not in (None, "class", "regression"):
        raise InputError(_("The task is either class or regression."))
    return options


def renamed(options: Options, now: Mapping[str, str]) -> Options:
    """With each column under the name it has `now`. What was said of any other column goes."""
    lists: dict[str, Any] = {key: tuple(now[n] for n in getattr(options, key) if n in now) for key in _LISTS}
    target, weights = now.get(options.target or ""), now.get(options.weights or "")
    task = None if options.target and not target else options.task
    return replace(options, target=target, task=task, weights=weights, **lists)


def find_name(name: str, header: Sequence[str]) -> str | None:
    """The column with this name, forgiving spaces and letter case if only one column then fits."""
    if name in header:
        return name
    alike = [other for other in header if _squeezed(other) == _squeezed(name)]
    return alike[0] if len(alike) == 1 else None


def _squeezed(name: str) -> str:
    return folded(cleaned(name)).replace(" ", "").replace("_", "")


def _column(name: object, header: Sequence[str]) -> str:
    if (found := find_name(str(name), header)) is None:
        raise InputError(
            _(
                "There is no column {name}. The columns are {names}.",
                name=str(name),
                names=listing(header, 12),
            )
        )
    return found
