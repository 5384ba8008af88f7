"""Sentences that have no language until someone reads them.

Visitors share one process, so the language is an argument at the last moment and never a global:

    note = _("Column {name} has only one value.", name="Windy")
    note.to("ko")

The result is plain text. Whoever puts it into HTML, Markdown or another format escapes it, once.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import cast

LOCALE_FOLDER = Path(__file__).with_name("locale")


class _Languages(Mapping[str, str]):
    """Each language's code and its own name: English, and one for each folder in core/locale."""

    def __iter__(self) -> Iterator[str]:
        return iter(_codes())

    def __len__(self) -> int:
        return len(_codes())

    def __contains__(self, code: object) -> bool:
        return code in _codes()

    def __getitem__(self, code: str) -> str:
        return _names()[code]


LANGUAGES = _Languages()


@dataclass(frozen=True)
class Text:
    """An English sentence with named placeholders, and the values that fill them."""

    template: str
    values: Mapping[str, object] = field(default_factory=dict, hash=False)
    plural: str | None = None  # the English template when the value `n` is not 1

    def to(self, lang: str) -> str:
        values = {k: v.to(lang) if isinstance(v, Text | Listing) else v for k, v in self.values.items()}
        return self._template_in(lang).format_map(values)

    def _template_in(self, lang: str) -> str:
        if lang == "en" or not (forms := catalogue(lang).get(self.template)):
            return self.template if self.plural is None or self.values["n"] == 1 else self.plural
        if len(forms) == 1:
            return forms[0]
        n = float(cast(float, self.values.get("n", 1)))
        return forms[_plural_rule(lang)(int(n)) if n.is_integer() else -1]

    def __str__(self) -> str:
        return self.to("en")


@dataclass(frozen=True)
class Listing:
    """Several things in a sentence: "a, b and c"."""

    items: tuple["Words", ...]

    def to(self, lang: str) -> str:
        *others, last = [say(item, lang) for item in self.items] or [""]
        return _("{others} and {last}", others=", ".join(others), last=last).to(lang) if others else last


Words = str | Text | Listing  # a plain str is the user's own text or a number, and is never translated


class InputError(ValueError):
    """The user's table or options cannot be used. The message names the cause and the cure."""

    def __init__(self, text: Text) -> None:
        super().__init__(text)
        self.text = text


def _(template: str, /, **values: object) -> Text:
    return Text(template, values)


def ngettext(singular: str, plural: str, n: float, /, **values: object) -> Text:
    """A sentence that depends on the number `{n}`. A translation has as many forms as its language."""
    return Text(singular, {"n": n, **values}, plural)


def listing(items: Iterable[Words], most: int = 6) -> Listing:
    """The items as a list in a sentence, cut short after `most` of them."""
    shown = list(items)
    if len(shown) > most + 1:
        shown[most:] = [_("{n} more", n=len(shown) - most)]
    return Listing(tuple(shown))


def say(words: Words, lang: str) -> str:
    return words if isinstance(words, str) else words.to(lang)


@cache
def catalogue(lang: str) -> dict[str, tuple[str, ...]]:
    """English template -> the forms of its translation, from every .po file of the language."""
    from babel.messages.pofile import read_po  # English readers need not wait for Babel

    translations = {}
    for path in sorted((LOCALE_FOLDER / lang).glob("*.po")):
        with path.open("rb") as file:
            for message in read_po(file, locale=lang):
                if message.id and all(forms := _forms(message.string or "")):
                    translations[_forms(message.id)[0]] = forms
    return translations


def _forms(text: str | Iterable[str]) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text)


@cache
def _codes() -> tuple[str, ...]:
    return ("en", *sorted({path.parent.name for path in LOCALE_FOLDER.glob("*/*.po")}))


@cache
def _names() -> dict[str, str]:
    from babel import Locale

    return {code: Locale.parse(code).display_name or code for code in _codes()}


@cache
def _plural_rule(lang: str) -> Callable[[int], int]:
    from gettext import c2py

    from babel.messages.plurals import get_plural

    return c2py(get_plural(lang).plural_expr)
