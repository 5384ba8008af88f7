"""Seeded exercises, one at a time or as the variants of an exam."""

import itertools
from collections.abc import Hashable, Sequence
from random import Random

from ..data.dataset import Dataset
from ..maths.notation import NOTATIONS
from ..text import InputError, _
from .drawing import Draw, Kind, Pool, objection, table_for
from .kinds import KINDS
from .model import WISH_NAMES, Conventions, Exercise, Wishes
from .series import Series

DECIMALS = range(2, 7)  # with fewer, rounding blurs a right answer into a wrong one
MOST_VARIANTS = 1000


def make(
    kind: str,
    seed: int,
    *,
    data: Dataset | None = None,
    lang: str = "en",
    conventions: Conventions | None = None,
    wishes: Wishes | None = None,
    unlike: Sequence[Hashable] = (),
    among: int = 1,
) -> Exercise:
    """One exercise, on `data` or on a table made up in `lang`.

    `unlike` holds `answer_key`s to avoid. If they cannot all be avoided, the last ones matter most.
    It is about as much work as the `variants` of a series of `among`.
    """
    draw = _draw(kind, among, seed, data, lang, conventions, wishes)
    series = Series(draw, unlike)
    whole = among == 1 or len(_on_the_whole_table(Series(draw))) == among
    return next(itertools.chain(series.from_the_whole_table() if whole else (), series.from_parts()))


def variants(
    kind: str,
    n: int,
    seed: int,
    *,
    data: Dataset | None = None,
    lang: str = "en",
    conventions: Conventions | None = None,
    wishes: Wishes | None = None,
) -> tuple[Exercise, ...]:
    """No two are the same exercise, and an answer comes again only when no new one can be found.

    Even then it differs from the answers just before it.
    """
    if not 1 <= n <= MOST_VARIANTS:
        raise InputError(_("Ask for 1 to {most} variants, not {n}.", most=MOST_VARIANTS, n=n))
    draw = _draw(kind, n, seed, data, lang, conventions, wishes)
    # A whole table is more work than part of it, so either every variant has it or none does.
    on_whole, on_parts = Series(draw), Series(draw)
    if len(whole := _on_the_whole_table(on_whole)) == n:
        return whole
    try:
        return tuple(itertools.islice(on_parts.from_parts(), n))
    except InputError:
        raise max(on_parts, on_whole, key=lambda series: len(series.tasks)).refusal() from None


def _on_the_whole_table(series: Series) -> tuple[Exercise, ...]:
    return tuple(itertools.islice(series.from_the_whole_table(), series.draw.many))


def kind_named(name: str) -> Kind:
    if name not in KINDS:
        raise InputError(
            _("There is no kind “{name}”. Choose one of: {kinds}.", name=name, kinds=", ".join(KINDS))
        )
    return KINDS[name]


def _draw(
    name: str,
    many: int,
    seed: int,
    data: Dataset | None,
    lang: str,
    conventions: Conventions | None,
    wishes: Wishes | None,
) -> Draw:
    kind, conventions, wishes = kind_named(name), conventions or Conventions(), wishes or Wishes()
    check_conventions(conventions)
    if conventions.decimals < 3 and conventions.log_base > 3:
        raise InputError(
            _("Logarithms to base 10 are small, so exercises with them need at least 3 decimals.")
        )
    _check_wishes(kind, wishes)
    if data is not None and (fault := objection(kind, data)):
        raise InputError(fault)
    random = Random(f"{name} {seed}")
    return Draw(
        random,
        lang,
        conventions,
        wishes,
        kind,
        many,
        None if data is None else Pool.of(table_for(kind, data), random),
    )


def check_conventions(conventions: Conventions) -> None:
    if conventions.decimals not in DECIMALS:
        raise InputError(_("Exercises need 2 to 6 decimals, not {n}.", n=conventions.decimals))
    if conventions.names not in NOTATIONS or not 2 <= conventions.log_base <= 10:
        names = ", ".join(NOTATIONS)
        raise InputError(
            _("Exercises need a log base from 2 to 10, and one of the notations {names}.", names=names)
        )


def _check_wishes(kind: Kind, wishes: Wishes) -> None:
    for wish in sorted(wishes.asked - kind.wishes):
        able = ", ".join(other.name for other in KINDS.values() if wish in other.wishes)
        raise InputError(
            _(
                "“{wish}” does not apply to “{kind}”. It applies to: {kinds}.",
                wish=WISH_NAMES[wish],
                kind=kind.title,
                kinds=able,
            )
        )
    if wishes.tie and (wishes.disagree or wishes.row_label):
        raise InputError(
            _("A tie has no single winner for gain ratio to overturn. Ask for one or the other.")
        )
