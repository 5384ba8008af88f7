"""What each quantity is called. Courses differ, so the names are data."""

from dataclasses import dataclass
from typing import Literal

from ..text import Words
from .expression import Symbol
from .measures import Measure
from .numbers import DECIMALS

Quantity = Literal["impurity", "remainder", "gain", "split_info", "gain_ratio"]

# (name, arguments, subscript), where S stands for the rows and A for the attribute.
_Form = tuple[str, str, str]
_ENTROPY: dict[str, tuple[_Form, ...]] = {
    "H": (("H", "S", ""), ("H", "SA", ""), ("IG", "SA", ""), ("IV", "A", ""), ("GR", "SA", "")),
    "Info": (
        ("Info", "S", ""),
        ("Info", "S", "A"),
        ("Gain", "A", ""),
        ("SplitInfo", "A", ""),
        ("GainRatio", "A", ""),
    ),
    "I": (("I", "S", ""), ("I", "A", "res"), ("Gain", "A", ""), ("I", "A", ""), ("GainRatio", "A", "")),
}
QUANTITIES: tuple[Quantity, ...] = ("impurity", "remainder", "gain", "split_info", "gain_ratio")
NOTATIONS = tuple(_ENTROPY)


@dataclass(frozen=True)
class Notation:
    """How working is written. It changes no value."""

    names: str = "H"  # one of NOTATIONS
    decimals: int = DECIMALS

    def symbol(
        self, quantity: Quantity, measure: Measure, attribute: Words = "A", rows: Words = "S"
    ) -> Symbol:
        name, arguments, subscript = self._form(quantity, measure)
        meaning = {"S": rows, "A": attribute}
        return Symbol(name, tuple(meaning[letter] for letter in arguments), meaning.get(subscript, subscript))

    def heading(self, quantity: Quantity, measure: Measure) -> Symbol:
        """The shortest clear form, for the head of a column: IG, but H(S, A)."""
        symbol = self.symbol(quantity, measure)
        shared = symbol.name == self._form("impurity", measure)[0]
        return symbol if shared else Symbol(symbol.name)

    def _form(self, quantity: Quantity, measure: Measure) -> _Form:
        forms = _ENTROPY[self.names]
        if measure.symbols:
            impurity, gain = measure.symbols
            forms = ((impurity, "S", ""), (impurity, "SA", ""), (gain, "SA", ""), *forms[3:])
        return forms[QUANTITIES.index(quantity)]
