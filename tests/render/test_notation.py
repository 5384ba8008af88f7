"""How equations read. The property test reads the written text back with Python's own parser."""

import math
import random
import re
from xml.etree import ElementTree

import pytest

from core.maths.expression import (
    Call,
    Equation,
    Fraction,
    Log,
    Negative,
    Number,
    Power,
    Product,
    Root,
    Sum,
    Symbol,
    difference,
    evaluate,
)
from core.render.equation_text import TEXT, equation_text, symbol_text
from core.render.mathml import MATHML, equation_html, symbol_html
from core.render.notation import sides
from core.text import _
from tests.render.samples import AWKWARD, entropy, over

X = Symbol("x")
ONE, TWO, THREE = Number(1), Number(2), Number(3)
H = entropy(9, 5)
REMAINDER = Equation(Symbol("H", ("S", "A")), Product((over(10, 14), entropy(2, 3))))


@pytest.mark.parametrize(
    ("equation", "text"),
    [
        (H, "H(S) = −(9/14) log₂(9/14) − (5/14) log₂(5/14) ≈ 0.940"),
        (entropy(2, 2), "H(S) = −(2/4) log₂(2/4) − (2/4) log₂(2/4) = 1"),
        # The rounded numbers give 0.246, so = before the result would be false.
        (Equation(X, difference(H, REMAINDER), named=True), "x = H(S) − H(S, A) ≈ 0.940 − 0.694 ≈ 0.247"),
        (Equation(X, difference(entropy(2, 3), Number(0.4))), "x ≈ 0.971 − 0.4 = 0.571"),
        (Equation(X, over(1, 16)), "x = 1/16 ≈ 0.063"),
        (Equation(X, over(1, 16), decimals=4), "x = 1/16 = 0.0625"),
        (Equation(X, THREE), "x = 3"),
        (Equation(X, Negative(THREE)), "x = −3"),
        (Equation(X, Sum(())), "x = 0"),
        (Equation(X, Sum((H,))), "x ≈ 0.940"),
        (Equation(X, H, named=True), "x = H(S) ≈ 0.940"),
        (Equation(X, over(1, 2), named=True), "x = 1/2 = 0.500"),
        (Equation(X, Power(Number(-3), TWO)), "x = (−3)² = 9"),
        (Equation(X, difference(ONE, Sum((TWO, THREE)))), "x = 1 − (2 + 3) = −4"),
        (Equation(X, Product((Log(TWO), THREE))), "x = (log₂ 2) · 3 = 3"),
        (Equation(X, Product((Negative(Log(TWO)), THREE))), "x = (−log₂ 2) · 3 = −3"),
        (Equation(X, Product((over(1, 2), Log(over(7, 3), math.e)))), "x = (1/2) ln(7/3) ≈ 0.424"),
        (Equation(X, Call("max", (over(1, 4), Call("abs", (Number(-2),))))), "x = max(1/4, |−2|) = 2"),
        (Equation(X, Fraction(ONE, difference(ONE, Number(0.9999)))), "x ≈ 1/(1 − 1) ≈ 10000"),
    ],
)
def test_text(equation, text):
    assert equation_text(equation, "en") == text


def test_symbols():
    assert symbol_text(Symbol("Info", ("S",), "Outlook"), "en") == "Info_Outlook(S)"
    assert symbol_html(Symbol("<", (_("Next"),), "&"), "ko") == "&lt;<sub>&amp;</sub>(다음)"


def random_expression(rng, depth):
    if not depth or rng.random() < 0.15:
        return Number(rng.choice([-3, -2, 2, 3, 5, 7]))
    a, b, c = (random_expression(rng, depth - 1) for _part in range(3))
    plain = [Sum((a, b, c)), Sum((a,)), difference(a, b), Negative(a), Product((a, b, c)), Fraction(a, b)]
    return rng.choice([*plain, Power(a, TWO), Power(TWO, a), Root(a), Log(a), Call("max", (a, b))])


def as_python(text):
    text = re.sub(r"(√|log₂) ?(\d+)", r"\1(\2)", text)
    text = re.sub(r"(√|log₂) ?(?=max)", r"\1@", text)
    text = re.sub(
        "[⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda raised: "**" + "".join(str("⁰¹²³⁴⁵⁶⁷⁸⁹".index(c)) for c in raised[0]), text
    )
    text = re.sub(r"(?<=[\d)]) (?=log|max)", "*", text)
    for sign, python in {"−": "-", "·": "*", "^": "**", "√": "sqrt", "log₂": "log2"}.items():
        text = text.replace(sign, python)
    return text


def test_the_brackets_say_what_was_computed():
    rng, checked = random.Random(1), 0
    for _case in range(1500):
        expression = random_expression(rng, 3)
        try:
            value = evaluate(expression)
        except (ArithmeticError, ValueError):
            continue
        python = as_python("".join(sides(Equation(X, expression), TEXT, "en")[1].terms))
        if "@" not in python:  # Python cannot call a function without brackets
            assert eval(python, vars(math).copy()) == pytest.approx(value, abs=1e-9), python
            checked += 1
    assert checked > 800


def test_a_long_fraction_or_root_can_wrap():
    squares = Sum(tuple(Power(difference(Number(k), TWO), TWO) for k in range(20)))
    _name, numbers, _result = sides(Equation(X, Root(Fraction(squares, Number(20)))), MATHML, "en")
    assert len(numbers.terms) >= 20


@pytest.mark.parametrize(("mean", "stacked"), [(3.5, True), (3693.125, False)])
def test_it_is_the_digits_that_make_a_fraction_long(mean, stacked):
    squares = Sum((Power(difference(Number(round(mean)), Number(mean)), TWO),) * 4)
    assert ("<mfrac>" in equation_html(Equation(X, Fraction(squares, Number(4))), "en")) == stacked


def test_mathml_marks_counts_and_keeps_text_literal():
    root = ElementTree.fromstring(equation_html(entropy(9, 5, name=AWKWARD, key=True), "en"))
    assert AWKWARD in [element.text for element in root.iter("mtext")]
    counts = {(n.text, n.get("class"), n.get("data-rows")) for n in root.iter("mn") if n.get("data-rows")}
    assert counts == {("9", "c0", "class0"), ("5", "c1", "class1")}
    assert root.findtext(".//mrow[@class='key']/mn") == "0.940"
