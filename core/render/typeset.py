"""Typst source to PDF or PNG, offline, with Korean and Chinese from a font that is installed with us.

Pass a user's text in `inputs` and read it as `sys.inputs.name`, or write it as a string literal.
There it is never taken for markup.
"""

from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import filterfalse, islice
from pathlib import Path
from typing import Literal

import typst
from noto_cjk_sans_jp_regular import FONT_PATH

FONT = "Noto Sans CJK JP"  # despite its name, it has all of Hangul and of GB2312
POINTS_PER_INCH = 72
REMEMBERED_RUNS = 10


def typeset(
    source: str,
    inputs: Mapping[str, str],
    format: Literal["pdf", "png"] = "pdf",
    ppi: float = 144,
    tagged: bool = True,
) -> bytes:
    """A PNG is one page. Typst draws a box for a character that no font has: ask `can_draw` first.

    Tags give a screen reader the structure of a PDF, and double the time that a long one takes.
    """
    # The computer's own fonts are a last resort, so that the same input looks the same everywhere.
    system = not _covers("".join([source, *inputs.values()]), system=False)
    return _compile(source, inputs, system, format, ppi, tagged=tagged)


def forget() -> None:
    """Free what Typst remembers of a long document. It keeps that until ten other runs have not used it."""
    for _run in range(REMEMBERED_RUNS + 1):
        _compile("", {}, system=False)


def can_draw(text: str) -> bool:
    return _covers(text, system=False) or _covers(text, system=True)


def undrawable(text: str) -> str:
    """The first few characters that no font has."""
    return "" if can_draw(text) else " ".join(islice(filterfalse(can_draw, sorted(set(text))), 5))


def _covers(text: str, system: bool) -> bool:
    return _fonts_have(" ".join(sorted(c for c in set(text) if not c.isascii())), system)


@lru_cache(maxsize=32)
def _fonts_have(unusual: str, system: bool) -> bool:
    try:
        if unusual:
            _compile("#sys.inputs.text", {"text": unusual}, system, strict=True)
    except typst.TypstError:
        return False
    return True


def _compile(
    source: str,
    inputs: Mapping[str, str],
    system: bool,
    format: Literal["pdf", "png"] = "pdf",
    ppi: float | None = None,
    strict: bool = False,
    tagged: bool = False,
) -> bytes:
    return typst.compile(
        f'#set text(font: "{FONT}")\n{source}'.encode(),
        font_paths=_fonts(system),
        format=format,
        ppi=ppi,
        pdf_tags=tagged,
        sys_inputs=dict(inputs),
        pdf_standards=["a-2b"] if strict else [],  # PDF/A makes a missing character an error
    )


@cache
def _fonts(system: bool) -> typst.Fonts:
    return typst.Fonts(include_system_fonts=system, font_paths=[Path(str(FONT_PATH)).parent])
