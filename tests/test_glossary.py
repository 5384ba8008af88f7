"""Terms are found in our own words and symbols, and never in a user's."""

import re
from html import unescape

import pytest

from core.api import induce
from core.glossary import TERMS, terms_with, with_terms
from core.lessons.frames import Cell, Folded, Note, Panel, Row, Table, Working
from core.lessons.replay import replay_of
from core.maths import measures
from core.maths.expression import Equation, Fraction, Number, Symbol
from core.maths.notation import NOTATIONS, QUANTITIES, Notation
from core.render.html import panel_pieces
from core.render.terms import Explainer, term_of
from core.text import LANGUAGES, Text, _, catalogue, listing, ngettext, say

MEASURES = dict.fromkeys(criterion.usual_measure for criterion in measures.CRITERIA.values())


def html_of(*blocks, lang="en"):
    return "".join(panel_pieces(Panel("", blocks), lang))


def marked(html):
    return re.findall(r'<abbr class="term"[^>]*>(.*?)</abbr>', html)


@pytest.mark.parametrize("names", NOTATIONS)
@pytest.mark.parametrize("measure", MEASURES, ids=lambda measure: measure.name)
def test_every_heading_of_every_notation_has_its_own_meaning(names, measure):
    name = measure.name
    wanted = [name, f"{name}-remainder", f"{name}-gain"] if name != "entropy" else [name, "remainder", "gain"]
    for quantity, key in zip(QUANTITIES, [*wanted, "split_info", "gain_ratio"], strict=True):
        assert term_of(Notation(names).heading(quantity, measure)) is TERMS[key]
        assert term_of(Notation(names).symbol(quantity, measure, "Outlook")) in (TERMS[key], None)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_marking_changes_no_sentence(lang):
    for template in catalogue("ko"):
        names = ["n", *re.findall(r"{(\w+)}", template)]
        words = Text(template, dict.fromkeys(names, "<gain> \ue000 {x} 엔트로피"))
        assert unescape(re.sub("<[^>]*>", "", Explainer(lang).words(words))) == say(words, lang)


def test_the_longest_term_wins_and_a_part_of_a_word_is_none():
    words = Text("Gini gain, gain ratio, IV, GIVE, iv, pre-pruning, reduced-error reductions, H(S, A)")
    found = [(piece, term) for piece, term in with_terms(words, "en") if term]
    keys = {"Gini gain": "gini-gain", "gain ratio": "gain_ratio", "IV": "split_info"}
    keys |= {"pre-pruning": "pre-pruning", "H(S, A)": "remainder"}
    assert found == [(piece, TERMS[key]) for piece, key in keys.items()]


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("own", ["IG", "entropy", "gain ratio", "엔트로피", "H", "SD"])
def test_a_users_text_is_never_a_term(own, lang):
    mean = Fraction(Number(1), Number(2))
    html = html_of(
        Note(own),
        Note(_("The branches of {name}", name=listing([own, ngettext("{n} leaf", "{n} leaves", 2), own]))),
        Table((own,), (Row((Cell(own),)),)),
        Working((Equation(Symbol(own), mean), Equation(Symbol(own, ("C1",)), mean))),
        lang=lang,
    )
    assert marked(html) == []


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_replay_marks_the_same_whatever_the_columns_are_called(lang):
    def marks(*names):
        rows = [dict(zip(names, row, strict=True)) for row in ("aan", "abn", "bay", "bbn", "bay")]
        frames = replay_of(induce(rows, target=names[-1]))
        panels = (panel for frame in frames for panel in (*frame.left, *frame.right))
        return [re.findall('class="term" title="[^"]*', "".join(panel_pieces(p, lang))) for p in panels]

    assert marks("IG", "entropy", "Gini") == marks("one", "two", "three")
    assert any(marks("one", "two", "three"))


def test_a_panel_marks_a_term_once_and_has_one_tab_stop():
    note = Note(Text("entropy, impurity, entropy"))
    html = html_of(note, note)
    assert marked(html) == ["entropy", "impurity"]
    assert html.count("tabindex") == 1
    assert marked(html_of(Folded("more", (note,)), note)) == ["entropy", "impurity"] * 2


def test_korean_has_the_english_beside_a_terms_first_use():
    html = html_of(Note(_("information gain")), Note(_("information gain")), lang="ko")
    assert html.count('data-english="information gain"') == 1
    assert 'title="정보 이득(information gain): ' in html
    assert "data-english" not in html_of(Note(Text("엔트로피(entropy)")), lang="ko")
    assert "data-english" not in html_of(Note(_("information gain")))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_term_is_found_by_its_own_name(lang):
    for term in TERMS.values():
        assert term in terms_with(str(term.name).upper(), lang)
        assert term.everyday or [found for _piece, found in with_terms(term.name, lang) if found] == [term]
    assert terms_with("split info", lang)[0] is TERMS["split_info"]
