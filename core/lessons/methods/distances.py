"""What the lessons about distances share: the working, the stated rules, and a map of the rows."""

from collections.abc import Iterable, Sequence

import numpy as np

from ...arrays import Floats
from ...data.dataset import Dataset
from ...maths import numbers
from ...maths.expression import (
    Call,
    Equation,
    Expression,
    Fraction,
    Number,
    Power,
    Root,
    Sum,
    Symbol,
    difference,
    evaluate,
)
from ...methods.distances import Space
from ...text import Text, Words, _
from ..charts import Axis, Label, Tone
from ..frames import Note

MOST_TERMS = 8
ASPECT = 1.4
MOST_STRETCH = 3  # an axis is lengthened by up to so much, for a unit to be as long across as up
TRUSTED = 6  # a number with no more decimals than this is taken to come from a table, and is shown in full


def figure(value: float, colour: int | None = None) -> Number:
    """A coordinate: 2.45 or 0.0025 as the table has it, but a mean or a scaled value rounded."""
    value = float(value)
    given = round(value, TRUSTED) == value
    return Number(value, numbers.plain(value).replace("-", numbers.MINUS, value < 0) if given else "", colour)


def shortened_sum(terms: Sequence[Expression], most: int = MOST_TERMS) -> Sum:
    """Past so many terms, the last one stands for all the rest."""
    if len(terms) <= most:
        return Sum(tuple(terms))
    return Sum((*terms[: most - 1], Number(evaluate(Sum(tuple(terms[most - 1 :]))))))


def powers(space: Space, first: Floats, second: Floats) -> list[Expression]:
    """|difference|^p for each attribute of two placed rows."""
    terms: list[Expression] = []
    for numeric, this, that in zip(space.numeric, first.tolist(), second.tolist(), strict=True):
        gap: Expression = difference(figure(this), figure(that)) if numeric else Number(int(this != that))
        if numeric and space.p != 2:
            gap = Call("abs", (gap,))
        terms.append(gap if space.p == 1 else Power(gap, Number(space.p)))
    return terms


def distance_worked(space: Space, first: Floats, second: Floats, *names: Words) -> Equation:
    total = shortened_sum(powers(space, first, second))
    root = Root(total) if space.p == 2 else Power(total, Fraction(Number(1), Number(space.p)))
    return Equation(Symbol("d", names), total if space.p == 1 else root)


def scaling_worked(data: Dataset, space: Space, attribute: int, value: float) -> Equation:
    """A value of a numeric attribute, scaled."""
    origin, unit = float(space.origin[attribute]), float(space.unit[attribute])
    bottom: Expression = figure(unit)
    if space.scale == "range" and (top := float(np.nanmax(data.matrix[attribute], initial=origin))) > origin:
        bottom = difference(figure(top), figure(origin))
    name = Symbol(f"{data.attributes[attribute].name}′")
    return Equation(name, Fraction(difference(figure(value), figure(origin)), bottom))


def distance_name(p: float) -> Text:
    if p == 1:
        return _("Manhattan distance")
    return _("Euclidean distance") if p == 2 else _("Minkowski distance, p = {p}", p=numbers.plain(p))


def scale_rule(space: Space) -> Text:
    return {
        "none": _("Numbers are not scaled, so a column with large numbers counts for more."),
        "range": _("Each number is scaled: (value − least) / (greatest − least), by the table’s rows."),
        "z": _("Each number is scaled: (value − mean) / SD, by the table’s rows. The SD divides by n."),
    }[space.scale]


def category_rule() -> Text:
    return _("Categories differ by 0 if they are the same, and by 1 if not. A missing one matches nothing.")


def gap_rule() -> Text:
    return _("A missing number is replaced by its column’s mean.")


def quiet(sentences: Iterable[Words]) -> tuple[Note, ...]:
    return tuple(Note(sentence, "quiet") for sentence in sentences)


def row_name(data: Dataset, row: int) -> str:
    return f"#{data.row_numbers[row]}"


def column_name(data: Dataset, space: Space, attribute: int) -> str:
    """With a prime if it is scaled."""
    return data.attributes[attribute].name + "′" * bool(space.scale != "none" and space.numeric[attribute])


def placed_label(data: Dataset, attribute: int, value: float) -> str:
    column = data.attributes[attribute]
    if column.numeric:
        return figure(float(value)).digits
    return str(column.label(value)) if value >= 0 else "?"


def label_above(y: Axis, across: float, up: float, words: Words, tone: Tone = "faded") -> Label:
    """Clear of a ringed dot."""
    return Label(across, up + (y.high - y.low) / 70, words, tone)


def map_axes(names: Sequence[Words], places: Floats, aspect: float = ASPECT) -> tuple[Axis, Axis]:
    """Around the places (2 x any number). If it can be done, what is nearer also looks nearer."""
    middles = (places.max(axis=1) + places.min(axis=1)) / 2
    spans = np.ptp(places, axis=1)
    spans = 1.2 * np.where(spans > 0, spans, (spans.max() or 1) / aspect)
    true = np.maximum(spans, spans[::-1] * (aspect, 1 / aspect))
    halves = (true if (true <= MOST_STRETCH * spans).all() else spans) / 2
    x, y = map(Axis, names, (middles - halves).tolist(), (middles + halves).tolist())
    return x, y
