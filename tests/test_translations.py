"""Every sentence in the source has one translation with the same placeholders, and none is left over."""

import ast
from collections import defaultdict
from functools import cache
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.plurals import get_plural
from babel.messages.pofile import read_po

from core import text
from core.text import LANGUAGES, LOCALE_FOLDER, _, catalogue, listing, ngettext

ROOT = Path(__file__).parents[1]
SOURCES = sorted([*ROOT.glob("app.py"), *ROOT.glob("core/**/*.py"), *ROOT.glob("pages/**/*.py")])
TRANSLATED = [lang for lang in LANGUAGES if lang != "en"]


@cache
def calls(path):
    nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
    return [n for n in nodes if isinstance(n, ast.Call) and getattr(n.func, "id", None) in ("_", "ngettext")]


def stub(call, lang):
    english = f'\nmsgid "{call.args[0].value}"\n'
    if call.func.id == "_":
        return f'{english}msgstr ""\n'
    forms = "".join(f'msgstr[{form}] ""\n' for form in range(get_plural(lang).num_plurals))
    return f'{english}msgid_plural "{call.args[1].value}"\n{forms}'


def placeholders(template):
    return {name for _text, name, _spec, _conversion in Formatter().parse(template) if name is not None}


def entries(lang):
    for path in (LOCALE_FOLDER / lang).glob("*.po"):
        with path.open("rb") as file:
            for message in read_po(file, locale=lang, abort_invalid=True):
                if message.pluralizable:
                    yield message.id[0], message.string[0]
                elif message.id:
                    yield message.id, message.string


@pytest.mark.parametrize("lang", TRANSLATED)
@pytest.mark.parametrize("path", SOURCES, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_every_sentence_is_translated(path, lang):
    missing = []
    for call in calls(path):
        assert isinstance(call.args[0], ast.Constant), f"line {call.lineno}: write the sentence in the call"
        english = call.args[0].value
        wanted = placeholders(english)
        given = {keyword.arg for keyword in call.keywords}
        if call.func.id == "ngettext":
            wanted |= placeholders(call.args[1].value)
            given.add("n")
        assert None in given or wanted <= given, f"line {call.lineno}: no value for {wanted - given}"
        if english in catalogue(lang):
            assert set().union(*map(placeholders, catalogue(lang)[english])) == wanted, english
        else:
            missing.append(stub(call, lang))
    if missing:
        stubs = "".join(dict.fromkeys(missing))
        pytest.fail(f"Add to a .po file in core/locale/{lang}:\n{stubs}", pytrace=False)


@pytest.mark.parametrize("lang", TRANSLATED)
def test_no_translation_is_left_over(lang):
    used = {getattr(call.args[0], "value", None) for path in SOURCES for call in calls(path)}
    assert sorted(set(catalogue(lang)) - used) == []


@pytest.mark.parametrize("lang", TRANSLATED)
def test_a_sentence_has_one_translation(lang):
    found = defaultdict(set)
    for english, translation in entries(lang):
        found[english].add(translation)
    assert {english: forms for english, forms in found.items() if len(forms) > 1} == {}


def test_values_are_never_read_as_templates():
    assert _("{others} and {last}", others="{last}", last="{0}").to("ko") == "{last}, {0}"


def test_english_plurals_and_lists():
    assert [str(ngettext("{n} row", "{n} rows", n)) for n in (1, 2)] == ["1 row", "2 rows"]
    assert listing("abc").to("en") == "a, b and c"
    assert listing("abcde", most=2).to("en") == "a, b and 3 more"


def test_a_folder_of_po_files_is_a_language(tmp_path, monkeypatch):
    (tmp_path / "pl").mkdir()
    forms = ["{n} wiersz", "{n} wiersze", "{n} wierszy"]
    (tmp_path / "pl" / "rows.po").write_text(
        'msgid "{n} row"\nmsgid_plural "{n} rows"\n'
        + "".join(f'msgstr[{place}] "{form}"\n' for place, form in enumerate(forms)),
        encoding="utf-8",
    )
    monkeypatch.setattr(text, "LOCALE_FOLDER", tmp_path)
    for cached in ("_codes", "_names", "catalogue"):
        monkeypatch.setattr(text, cached, getattr(text, cached).__wrapped__)
    assert dict(LANGUAGES) == {"en": "English", "pl": "polski"}
    said = [ngettext("{n} row", "{n} rows", n).to("pl") for n in (1, 2, 5, 22)]
    assert said == ["1 wiersz", "2 wiersze", "5 wierszy", "22 wiersze"]
    assert _("Not translated yet").to("pl") == "Not translated yet"
