"""What a download is: one record, for lessons, traces, trees and reports alike."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from ..text import Text, Words

Shown = TypeVar("Shown", contravariant=True)
Whole = TypeVar("Whole")


@dataclass(frozen=True)
class Format(Generic[Shown]):
    label: Words
    ending: str  # of the file's name
    media_type: str
    write: Callable[[Shown, str], bytes]  # given the language
    refusal: Callable[[Shown], Text | None] = lambda _shown: None  # why not, known before any work is done

    @property
    def is_text(self) -> bool:
        return self.media_type.startswith("text/") or self.media_type.endswith(("json", "+xml", "x-tex"))

    def of(self, part: Callable[[Whole], Shown], label: Words = "") -> "Format[Whole]":
        """The same file, made of a part of something larger, such as the tree of a report."""
        return Format(
            label or self.label,
            self.ending,
            self.media_type,
            lambda whole, lang: self.write(part(whole), lang),
            lambda whole: self.refusal(part(whole)),
        )
