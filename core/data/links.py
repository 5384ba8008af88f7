"""The link format: how a choice is spelled in an address, and read from one. See docs/links.md.

Links stand in slides and course pages for years. Add names freely, but never change what one means.
"""

import csv
import io
import ipaddress
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar
from urllib.parse import quote, urlencode, urlsplit

from ..maths.numbers import plain
from ..text import Text, _, listing
from .columns import shortened

T = TypeVar("T")

VERSION = "1"
LONGEST = 6000  # characters of a whole link; web servers refuse about 8,000
_ADDED_BY_OTHERS = re.compile(r"utm_.*|.*clid")  # mail programs and social sites count clicks with these


class Kind(Protocol[T]):
    """The values that a choice can take."""

    def read(self, text: str) -> T:
        """Raises ValueError for a text that is none of them."""

    def write(self, value: T) -> str: ...

    def fitted(self, value: Any, default: T) -> T:
        """What stands in for a value that was chosen for another table."""


def spelled(value: object) -> str:
    match value:
        case None:
            return "none"
        case bool():
            return "yes" if value else "no"
        case float():
            return "e" if value == math.e else plain(value)
        case tuple() | list():
            return ",".join(map(spelled, value))
    return str(value)


def from_one(count: int) -> dict[Any, str]:
    """Spellings for things that the code counts from 0, and the page from 1."""
    return {place: str(place + 1) for place in range(count)}


class OneOf(Generic[T]):
    def __init__(self, options: Iterable[T], spellings: Mapping[T, str] | None = None) -> None:
        self._texts = {option: spelled(option) for option in options} | dict(spellings or {})

    def read(self, text: str) -> T:
        return list(self._texts)[list(self._texts.values()).index(text)]

    def write(self, value: T) -> str:
        return self._texts[value]

    def fitted(self, value: Any, default: T) -> T:
        return value if value in self._texts else default


@dataclass(frozen=True)
class Number:
    """A whole number if `low` is an int."""

    low: float
    high: float = 1e15

    def read(self, text: str) -> Any:
        value = int(text) if isinstance(self.low, int) else float(text)
        if not self.low <= value <= self.high:
            raise ValueError(text)
        return value

    def write(self, value: Any) -> str:
        return spelled(value)

    def fitted(self, value: Any, default: Any) -> Any:
        return default if value is None else type(self.low)(max(self.low, min(value, self.high)))


@dataclass(frozen=True)
class Typed:
    """Whatever a visitor types into one line."""

    longest: int = 1000

    def read(self, text: str) -> str:
        if len(text) > self.longest:
            raise ValueError(text)
        return text

    def write(self, value: str) -> str:
        return value

    def fitted(self, value: Any, default: str) -> str:
        return str(value)[: self.longest]


@dataclass(frozen=True)
class Row:
    """One value for each attribute, as a line of a CSV file."""

    width: int

    def read(self, text: str) -> tuple[str, ...]:
        cells = next(csv.reader([" ".join(Typed(LONGEST).read(text).splitlines())]))
        if len(cells) != self.width:
            raise ValueError(text)
        return tuple(cells)

    def write(self, value: tuple[str, ...]) -> str:
        line = io.StringIO()
        csv.writer(line, lineterminator="").writerow(value)
        return line.getvalue()

    def fitted(self, value: Any, default: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(value) if len(value) == self.width else default


YES_OR_NO = OneOf((True, False))


@dataclass
class Link:
    """A link that is being opened. Each parameter is checked when the page asks for it."""

    unread: dict[str, str] = field(default_factory=dict)
    complaints: list[Text] = field(default_factory=list)

    def take(self, name: str, kind: Kind[T], default: T) -> T:
        """The default if the link does not have this parameter, or has a value that it cannot take."""
        if name not in self.unread:
            return default
        text = self.unread.pop(name)
        try:
            return kind.read(text)
        except ValueError:
            self.complaints.append(
                _(
                    "The link says {setting}, which is not possible here, so the default is used.",
                    setting=f"{name}={shortened(text)}",
                )
            )
            return default

    def give_up(self, reason: Text) -> None:
        self.unread.clear()
        self.complaints.append(reason)

    def close(self) -> list[Text]:
        """All that was wrong with the link, once the page has asked for everything that it uses."""
        if self.unread:
            names = listing(map(shortened, self.unread))
            self.give_up(
                _("This page does not use {names}, so that part of the link is ignored.", names=names)
            )
        complaints, self.complaints = self.complaints, []
        return complaints


def opened(parameters: Mapping[str, Sequence[str]]) -> Link:
    """A parameter that is given twice, differently, becomes a value that is refused."""
    given = {name: "&".join(dict.fromkeys(texts)) for name, texts in parameters.items()}
    link = Link({name: text for name, text in given.items() if not _ADDED_BY_OTHERS.fullmatch(name)})
    version = link.unread.pop("v", VERSION)
    if version != VERSION:
        link.give_up(
            _("This link was made by a later TreeTrace. Update TreeTrace to open it.")
            if version.isdecimal()
            else _("This link is damaged, perhaps cut short. Ask for it again.")
        )
    return link


def query(parameters: Mapping[str, str]) -> str:
    return urlencode(parameters, safe=",", quote_via=quote)


def is_local(url: str) -> bool:
    """Whether the address means "this computer" wherever it is opened."""
    host = urlsplit(url).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified
