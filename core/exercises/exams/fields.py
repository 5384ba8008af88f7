"""Reading JSON that anyone may have edited. Each fault names its place: variants[2].exercises[0].rows."""

import math
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any, TypeVar

from ...text import InputError, Words, _

T = TypeVar("T")

LONGEST_TEXT = 1_000_000
DEEPEST = 60
LARGEST = 1e100
_ABSENT: Any = object()


@dataclass(slots=True)  # not frozen: a pack has a million, and a frozen one is four times as slow to make
class Field:
    value: Any
    parent: "Field | None" = None
    step: str | int = ""
    depth: int = 0

    def __getitem__(self, name: str) -> "Field":
        return self.get(name, _ABSENT)

    def get(self, name: str, default: Any = None) -> "Field":
        if not isinstance(self.value, dict):
            raise self.fault(_("it should be an object"))
        found = self._child(self.value.get(name, default), name)
        if found.value is _ABSENT:
            raise found.fault(_("it is missing"))
        return found

    def each(self, read: Callable[["Field"], T], most: int, least: int = 0) -> tuple[T, ...]:
        if not isinstance(self.value, list) or not least <= len(self.value) <= most:
            raise self.fault(_("it should be a list of {least} to {most} items", least=least, most=most))
        return tuple(read(self._child(item, place)) for place, item in enumerate(self.value))

    def maybe(self, read: Callable[["Field"], T]) -> T | None:
        return None if self.value is None else read(self)

    def text(self, most: int = LONGEST_TEXT) -> str:
        if not isinstance(self.value, str) or len(self.value) > most:
            raise self.fault(_("it should be text of up to {most} characters", most=most))
        return self.value.encode(errors="replace").decode()  # JSON can spell half a character

    def number(self, low: float = -LARGEST, high: float = LARGEST) -> float:
        if type(self.value) not in (int, float) or not low <= self.value <= high or math.isnan(self.value):
            raise self.fault(_("it should be a number from {low} to {high}", low=low, high=high))
        return float(self.value)

    def whole(self, low: int = 0, high: int = 10**6) -> int:
        if type(self.value) is not int or not low <= self.value <= high:
            raise self.fault(_("it should be a whole number from {low} to {high}", low=low, high=high))
        return self.value

    def flag(self) -> bool:
        if not isinstance(self.value, bool):
            raise self.fault(_("it should be one of: {options}", options="true, false"))
        return self.value

    def one_of(self, options: Collection[str]) -> Any:
        if not isinstance(self.value, str) or self.value not in options:
            raise self.fault(_("it should be one of: {options}", options=", ".join(options)))
        return self.value

    def distinct(self, names: Collection[object]) -> None:
        if len(set(names)) < len(names):
            raise self.fault(_("two of them have the same name"))

    def fault(self, what: Words) -> InputError:
        place = self._place().lstrip(".")[-200:] or "$"
        return InputError(
            _("The pack is damaged at {place}: {fault}. Use an unchanged copy.", place=place, fault=what)
        )

    def _place(self) -> str:
        if self.parent is None:
            return ""
        return self.parent._place() + (f"[{self.step}]" if isinstance(self.step, int) else f".{self.step}")

    def _child(self, value: Any, step: str | int) -> "Field":
        if self.depth >= DEEPEST:
            raise self.fault(_("it is nested too deeply"))
        return Field(value, self, step, self.depth + 1)


def sparse(**fields: Any) -> dict[str, Any]:
    """An object without the fields that are empty or false."""
    return {name: value for name, value in fields.items() if value or type(value) in (int, float)}
