"""A worked calculation: a small tree of operators that knows its own value.

The number on the page and the formula beside it both come from this tree, so they cannot disagree.
Writers (MathML, text, LaTeX, Typst, Word) know these operators, and nothing about entropy.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..lazy import cached_property
from ..text import Words
from . import numbers

NOISE = 1e-12  # a sum this much smaller than its terms is a zero that floats have missed


@dataclass(frozen=True)
class Number:
    """A given number: a count of rows, a value from the table or a constant."""

    value: float
    shown: str = ""  # its digits; by default as a count
    colour: int | None = None  # the class that it counts
    rows: str = ""  # a tag; pointing at the number lights up the table rows that carry it

    @property
    def digits(self) -> str:
        return self.shown or numbers.count(self.value)


@dataclass(frozen=True)
class Symbol:
    """A name such as H(S, Outlook), or Info with the subscript Outlook and the argument S."""

    name: Words
    arguments: tuple[Words, ...] = ()
    subscript: Words = ""


@dataclass(frozen=True)
class Fraction:
    top: "Expression"
    bottom: "Expression"


@dataclass(frozen=True)
class Sum:
    terms: tuple["Expression", ...]  # a `Negative` term is written as a subtraction


@dataclass(frozen=True)
class Negative:
    inner: "Expression"


@dataclass(frozen=True)
class Product:
    factors: tuple["Expression", ...]


@dataclass(frozen=True)
class Power:
    base: "Expression"
    exponent: "Expression"


@dataclass(frozen=True)
class Root:
    """A square root."""

    inner: "Expression"


@dataclass(frozen=True)
class Log:
    inner: "Expression"
    base: float = 2  # math.e is written ln


@dataclass(frozen=True)
class Call:
    """One of FUNCTIONS. `abs` is written with bars."""

    function: str
    arguments: tuple["Expression", ...]


@dataclass(frozen=True)
class Equation:
    """One line of working: name = expression = value.

    Inside a later expression it stands for its result: it shows rounded, and counts unrounded.
    """

    name: Symbol
    expression: "Expression"
    decimals: int = numbers.DECIMALS
    named: bool = False  # first write the expression with the names of earlier results: H(S) − H(S, A)
    key: bool = False  # the result that the step is about

    @cached_property
    def value(self) -> float:
        return evaluate(self.expression)

    @property
    def digits(self) -> str:
        return numbers.short(self.value, self.decimals)


Expression = Number | Equation | Fraction | Sum | Negative | Product | Power | Root | Log | Call

FUNCTIONS: dict[str, Callable[..., float]] = {
    "abs": abs,
    "exp": math.exp,
    "max": lambda *values: max(values),
    "min": lambda *values: min(values),
}


def difference(first: Expression, second: Expression) -> Sum:
    return Sum((first, Negative(second)))


def parts(expression: Expression) -> Sequence[Expression]:
    """The operands. A number or an earlier result has none."""
    match expression:
        case Number() | Equation():
            return ()
        case Sum(operands) | Product(operands) | Call(_, operands):
            return operands
        case Fraction(first, second) | Power(first, second):
            return first, second
        case Negative(inner) | Root(inner) | Log(inner):
            return (inner,)


def apply(operator: Expression, values: Sequence[float]) -> float:
    """The value of one operator, given the values of its `parts`."""
    match operator:
        case Number() | Equation():
            return operator.value
        case Sum():
            total, largest = math.fsum(values), max(map(abs, values), default=0)
            missed_zero = abs(total) < NOISE * largest or (
                0 < abs(total) < NOISE and _is_noise(total, operator)
            )
            return 0.0 if missed_zero else total
        case Negative():
            return -values[0]
        case Product():
            return math.prod(values)
        case Fraction():
            return values[0] / values[1]
        case Power():
            return math.pow(values[0], values[1])
        case Root():
            return math.sqrt(values[0])
        case Log(_, base):
            return math.log2(values[0]) / math.log2(base)
        case Call(function):
            return FUNCTIONS[function](*values)


def _is_noise(total: float, expression: Expression) -> bool:
    """Small terms carry the noise of what they were subtracted from: 1 − 0.99994 is as noisy as 1."""
    match expression:
        case Equation(_, inner) | Negative(inner):
            return _is_noise(total, inner)
        case Sum(terms):
            return any(_is_noise(total, term) for term in terms)
    return abs(total) < 1e-15 * abs(evaluate(expression))


def evaluate(expression: Expression) -> float:
    if isinstance(expression, (Number, Equation)):
        return expression.value
    return apply(expression, [evaluate(part) for part in parts(expression)])


def evaluate_as_shown(expression: Expression) -> float:
    """What a calculator gives for the digits on the page."""
    if isinstance(expression, Number | Equation):
        return float(expression.digits.replace(numbers.MINUS, "-").replace("∞", "inf"))
    return apply(expression, [evaluate_as_shown(part) for part in parts(expression)])


def is_shown_exactly(expression: Expression) -> bool:
    """Whether no number in it was rounded to be shown. If one was, the line needs ≈."""
    if isinstance(expression, Number | Equation):
        return math.isclose(evaluate_as_shown(expression), expression.value, rel_tol=1e-11)
    return all(is_shown_exactly(part) for part in parts(expression))
