"""How an equation reads, whatever it is written in: its sides, its signs and its brackets.

A format supplies a `Writer`, which is a small table of operators, and lays out the `sides`.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from ..maths import numbers
from ..maths.expression import (
    Call,
    Equation,
    Expression,
    Fraction,
    Log,
    Negative,
    Number,
    Power,
    Product,
    Root,
    Sum,
    Symbol,
    evaluate_as_shown,
    is_shown_exactly,
    parts,
)
from ..text import say

EQUALS, ABOUT = "=", "≈"
MOST_UNBROKEN = 70  # characters. A wider fraction or root is written on the line, where a phone can wrap it.
BETWEEN_NUMBERS = 3  # characters, about, for a sign or a bracket

Terms = list[str]  # written out in order; a line may break between any two


@dataclass(frozen=True)
class Writer:
    """A format's operators. `name` and `number` get plain text to escape; the others get written parts."""

    name: Callable[[str], str]  # upright text: H, Outlook, log
    number: Callable[[Number], str]
    infix: Callable[[str], str]  # one of + − · / = ≈, with the space around it
    prefix: Callable[[str], str]  # − or √, close to what follows
    bracket: Callable[[str, bool], str]  # one of ( ) |, and whether it stands beside a fraction
    subscript: Callable[[str, str], str]
    power: Callable[[str, str], str]
    comma: str
    space: str  # a thin one, as around log
    # A format that has only one line leaves these out, and gets 2/5, √(…) and brackets to suit.
    fraction: Callable[[str, str], str] | None = None
    root: Callable[[str], str] | None = None


@dataclass(frozen=True)
class Side:
    relation: str  # the plain sign before it: "" for the name, then = or ≈
    terms: Terms


def sides(equation: Equation, writer: Writer, lang: str) -> list[Side]:
    """The name, the form with names if asked for, the form with numbers if it has an operator, the result.

    Two neighbours are joined by = only if they are equal as they stand on the page.
    """
    expression = _unwrapped(equation.expression)
    chain = [Side("", [symbol(equation.name, writer, lang)])]
    if equation.named and _has_result(expression):
        chain.append(Side(EQUALS, _Reading(writer, lang, named=True).terms(expression)))
    result = Number(equation.value, equation.digits)
    if isinstance(expression, Number):
        result = replace(expression, shown=equation.digits)
    if _is_bare(expression):
        exact = is_shown_exactly(equation)
    else:
        relation = EQUALS if is_shown_exactly(expression) else ABOUT
        chain.append(Side(relation, _Reading(writer, lang).terms(expression)))
        exact = _comes_to(expression, equation)
    return [*chain, Side(EQUALS if exact else ABOUT, [writer.number(result)])]


def one_line(equation: Equation, writer: Writer, lang: str) -> str:
    chain = sides(equation, writer, lang)
    return "".join((side.relation and writer.infix(side.relation)) + "".join(side.terms) for side in chain)


def symbol(name: Symbol, writer: Writer, lang: str) -> str:
    written = writer.name(say(name.name, lang))
    if subscript := say(name.subscript, lang):
        written = writer.subscript(written, writer.name(subscript))
    if not name.arguments:
        return written
    arguments = writer.comma.join(writer.name(say(argument, lang)) for argument in name.arguments)
    return written + writer.bracket("(", False) + arguments + writer.bracket(")", False)


@dataclass(frozen=True)
class _Reading:
    writer: Writer
    lang: str
    named: bool = False  # earlier results appear by name

    def terms(self, expression: Expression) -> Terms:
        writer = self.writer
        match expression := _unwrapped(expression):
            case Number():
                return [writer.number(expression)]
            case Equation(name) if self.named:
                return [symbol(name, writer, self.lang)]
            case Equation():
                return [writer.number(Number(expression.value, expression.digits))]
            case Sum(terms):
                return self.sum(terms)
            case Negative(inner):
                return _after(writer.prefix(numbers.MINUS), self.operand(inner))
            case Product(factors):
                return self.product(factors)
            case Fraction():
                return self.fraction(expression)
            case Power(base, exponent):
                *others, last = self.atom(base)
                raised = self.terms(exponent) if writer.fraction else self.atom(exponent)
                power = [*others, writer.power(last, "".join(raised))]
                return ["".join(power)] if _width(base) <= MOST_UNBROKEN / 3 else power  # as in (a − b)²
            case Root(inner):
                if writer.root and _width(inner) <= MOST_UNBROKEN:
                    return [writer.root("".join(self.terms(inner)))]
                return _after(writer.prefix("√"), self.atom(inner))
            case Log() | Call():
                return self.function(expression)

    def sum(self, terms: Sequence[Expression]) -> Terms:
        written = self.terms(terms[0])
        for term in map(_unwrapped, terms[1:]):
            sign, inner = (numbers.MINUS, term.inner) if isinstance(term, Negative) else ("+", term)
            written += _after(self.writer.infix(sign), self.operand(inner))
        return written

    def product(self, factors: Sequence[Expression]) -> Terms:
        written: Terms = []
        for index, factor in enumerate(map(_unwrapped, factors)):
            runs_on = _ends_in_log(factor) and index < len(factors) - 1  # log 2 · 3 could be log 6
            if runs_on or self.is_slashed(factor) or isinstance(factor, Sum):
                terms = self.bracketed(factor)
            else:
                terms = self.operand(factor) if index else self.terms(factor)
            is_word = isinstance(factor, Log) or (isinstance(factor, Call) and factor.function != "abs")
            sign = self.writer.space if is_word and not runs_on else self.writer.infix("·")
            written = _glued(written, _after(sign, terms)) if index else terms
        return written

    def fraction(self, fraction: Fraction) -> Terms:
        top, bottom = fraction.top, fraction.bottom
        if self.writer.fraction and not self.is_slashed(fraction):
            return [self.writer.fraction("".join(self.terms(top)), "".join(self.terms(bottom)))]
        return _glued(self.atom(top), _after(self.writer.infix("/"), self.atom(bottom)))

    def function(self, call: Log | Call) -> Terms:
        writer = self.writer
        if isinstance(call, Log):
            name = writer.name("ln" if call.base == math.e else "log")
            if call.base != math.e:
                name = writer.subscript(name, writer.number(Number(call.base)))
            inner = _unwrapped(call.inner)
            if self.is_atom(inner) or (isinstance(inner, Fraction) and not self.is_slashed(inner)):
                return _after(name + writer.space, self.terms(inner))
            return _after(name, self.bracketed(inner))
        inside = self.terms(call.arguments[0])
        for argument in call.arguments[1:]:
            inside = _glued(inside, [writer.comma]) + self.terms(argument)
        if call.function == "abs":
            return self.fenced(inside, call, "||")
        return _after(writer.name(call.function), self.fenced(inside, call, "()"))

    def operand(self, expression: Expression) -> Terms:
        """What follows a sign: a sum needs brackets there, and so does a second sign."""
        needs_them = isinstance(_unwrapped(expression), Sum) or self.is_signed(expression)
        return self.bracketed(expression) if needs_them else self.terms(expression)

    def atom(self, expression: Expression) -> Terms:
        return self.terms(expression) if self.is_atom(expression) else self.bracketed(expression)

    def bracketed(self, expression: Expression) -> Terms:
        return self.fenced(self.terms(expression), expression, "()")

    def fenced(self, terms: Terms, inside: Expression, pair: str) -> Terms:
        opening, closing = (self.writer.bracket(sign, _has_fraction(inside)) for sign in pair)
        return _glued(_after(opening, terms), [closing])

    def is_atom(self, expression: Expression) -> bool:
        return isinstance(_unwrapped(expression), Number | Equation | Call) and not self.is_signed(expression)

    def is_signed(self, expression: Expression) -> bool:
        match expression := _unwrapped(expression):
            case Equation() if self.named:
                return False
            case Number() | Equation():
                return expression.digits.startswith((numbers.MINUS, "-"))
            case Product(factors):
                return not isinstance(_unwrapped(factors[0]), Sum) and self.is_signed(factors[0])
        return isinstance(expression, Negative)

    def is_slashed(self, expression: Expression) -> bool:
        return isinstance(expression, Fraction) and (
            not self.writer.fraction or max(map(_width, parts(expression))) > MOST_UNBROKEN
        )


def _after(sign: str, terms: Terms) -> Terms:
    return _glued([sign], terms)


def _glued(first: Terms, second: Terms) -> Terms:
    """One after the other, with no break where they meet."""
    return [*first[:-1], first[-1] + second[0], *second[1:]]


def _unwrapped(expression: Expression) -> Expression:
    """A sum or product of one thing is that thing, and one of nothing is its value."""
    match expression:
        case Sum((only,)) | Product((only,)):
            return _unwrapped(only)
        case Sum(()) | Product(()):
            return Number(evaluate_as_shown(expression))
    return expression


def _is_bare(expression: Expression) -> bool:
    if isinstance(expression, Negative):
        inner = _unwrapped(expression.inner)
        return isinstance(inner, Number | Equation) and inner.value > 0
    return isinstance(expression, Number | Equation)


def _comes_to(expression: Expression, result: Equation) -> bool:
    """Whether a calculator turns the digits of the one into exactly the digits of the other."""
    try:
        return math.isclose(evaluate_as_shown(expression), evaluate_as_shown(result), rel_tol=1e-11)
    except (ArithmeticError, ValueError):  # rounding can put a zero under a bar or a log: 1 − 1.000
        return False


def _ends_in_log(expression: Expression) -> bool:
    expression = _unwrapped(expression)
    if isinstance(expression, Product | Negative):
        return _ends_in_log(parts(expression)[-1])
    return isinstance(expression, Log)


def _has_result(expression: Expression) -> bool:
    return isinstance(expression, Equation) or any(map(_has_result, parts(expression)))


def _has_fraction(expression: Expression) -> bool:
    return isinstance(expression, Fraction) or any(map(_has_fraction, parts(expression)))


def _width(expression: Expression) -> int:
    if isinstance(expression, Number | Equation):
        return len(expression.digits) + BETWEEN_NUMBERS
    return sum(map(_width, parts(expression)))
