"""The technical terms, what each means, and where one stands in a sentence.

Only our own wording is searched. A user's column called "gain" is a value in a sentence, not a term.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from numbers import Real

from .maths.measures import CRITERIA, ENTROPY, Criterion
from .text import Listing, Text, Words, _


@dataclass(frozen=True, eq=False)
class Term:
    name: Text
    meaning: Text
    symbols: tuple[str, ...] = ()  # in each of the notations
    also: tuple[Text, ...] = ()  # its other wordings
    everyday: bool = False  # so common that only the list explains it

    def title(self, lang: str) -> str:
        """In another language, with the English beside it."""
        return str(self.name) if lang == "en" else f"{_bare(self.name, lang)}({self.name})"

    def explained(self, lang: str) -> str:
        return f"{self.title(lang)}: {self.meaning.to(lang)}"


def _terms_of(criterion: Criterion) -> Iterator[tuple[str, Term]]:
    """Its impurity, remainder and gain. Those of entropy have a symbol in each notation, and stand below."""
    measure = criterion.usual_measure
    if measure.symbols is None or criterion.ratio:
        return
    name, noun, (impurity, gain) = measure.name, measure.noun, measure.symbols
    alone = (impurity,) if impurity.isupper() else ()
    also = (_("Gini"),) if name == "gini" else ()
    left = _(
        "The {measure} of each branch, weighted by its share of the rows; lower is better.", measure=noun
    )
    gained = _("How much a split lowers the {measure}; higher is better.", measure=noun)
    yield name, Term(noun, measure.meaning, (f"{impurity}(S)", *alone), also)
    yield f"{name}-remainder", Term(_("{measure} of a split", measure=noun), left, (f"{impurity}(S,A)",))
    yield f"{name}-gain", Term(criterion.noun, gained, (gain,))


# In the order in which a course meets them.
TERMS = {
    "attribute": Term(_("attribute"), _("A column that the tree may ask about."), ("A",), everyday=True),
    "class": Term(_("class"), _("One of the answers that the tree can give, such as Yes."), everyday=True),
    "node": Term(_("node"), _("A box of the tree, with the rows that reach it."), ("S",), everyday=True),
    "root": Term(_("root node"), _("The top node, where every row starts."), everyday=True),
    "leaf": Term(_("leaf"), _("A node that asks nothing more, and gives the answer."), everyday=True),
    "impurity": Term(_("impurity"), _("How mixed a node’s rows are: 0 when they all have the same answer.")),
    "entropy": Term(ENTROPY.noun, ENTROPY.meaning, ("H(S)", "Info(S)", "I(S)")),
    "remainder": Term(
        _("conditional entropy"),
        _("The class entropy left after splitting on A: each branch’s, weighted by its share of the rows."),
        ("H(S,A)", "Info_A(S)", "I_res(A)"),
    ),
    "gain": Term(
        _("information gain"),
        _("How much a split lowers the entropy: that of the node, minus what is left in its branches."),
        ("IG", "Gain"),
    ),
    "charged-gain": Term(
        _("corrected gain"),
        _("The gain after C4.5’s charge for picking the best of many thresholds."),
        ("IG′", "Gain′"),
    ),
    "split_info": Term(
        _("split information"),
        _("The entropy of the branch sizes (intrinsic value): it ignores the classes, and is not H(S,A)."),
        ("IV", "SplitInfo", "I(A)"),
        (_("intrinsic value"),),
    ),
    "gain_ratio": Term(
        _("gain ratio"),
        _("The information gain divided by the split information, which marks down many small branches."),
        ("GR", "GainRatio"),
    ),
    **{key: term for criterion in CRITERIA.values() for key, term in _terms_of(criterion)},
    "cv": Term(
        _("coefficient of variation"), _("The standard deviation divided by the size of the mean."), ("CV",)
    ),
    "threshold": Term(
        _("threshold"), _("The number at which a numeric attribute is cut in two: at most this, or above.")
    ),
    "training-error": Term(_("training error"), _("How wrong a model is on the rows that it learned from.")),
    "test-error": Term(_("test error"), _("How wrong a model is on rows that it has never seen.")),
    "overfitting": Term(
        _("overfitting"), _("Learning the accidents of the training rows, and so doing worse on new rows.")
    ),
    "pruning": Term(_("pruning"), _("Cutting a grown tree back, by turning subtrees into leaves.")),
    "pre-pruning": Term(_("pre-pruning"), _("Stopping a tree’s growth early, by a limit such as its depth.")),
    "subtree": Term(_("subtree"), _("A node together with everything below it.")),
    "validation": Term(
        _("validation rows"), _("Rows held back from growing, to decide what is worth keeping.")
    ),
    "cross-validation": Term(
        _("cross-validation"), _("Testing on each part of the table in turn, after training on the rest.")
    ),
    "confusion": Term(
        _("confusion matrix"), _("A table that counts the rows by true class and by predicted class.")
    ),
    "precision": Term(_("precision"), _("Of the rows predicted to be in a class, the share that are.")),
    "recall": Term(_("recall"), _("Of the rows that are in a class, the share predicted to be.")),
    "stump": Term(_("stump"), _("A tree that asks a single question.")),
    "ensemble": Term(_("ensemble"), _("Several models whose answers are combined, usually by a vote.")),
    "bootstrap": Term(
        _("bootstrap sample"), _("As many rows as the table has, drawn from it at random with replacement.")
    ),
    "out-of-bag": Term(
        _("out-of-bag"), _("Left out of a tree’s bootstrap sample, and so fit to test that tree.")
    ),
    "bagging": Term(_("bagging"), _("Growing each tree on its own bootstrap sample, and letting them vote.")),
    "forest": Term(
        _("random forest"), _("Bagging in which each node chooses among a few attributes drawn at random.")
    ),
    "boosting": Term(
        _("boosting"), _("Training models in turn, with more weight on the rows that the last one got wrong.")
    ),
}

_FIRST_MASK = 0xE000  # private-use characters, which none of our sentences has, stand in for the values
_MASK = "[\ue000-\uf8ff]"


def terms_with(sought: str, lang: str) -> list[Term]:
    """Those that have this in their name, symbols or meaning. Case and spaces do not count."""

    def squeezed(*texts: str) -> str:
        return "".join("|".join(texts).casefold().split())

    return [t for t in TERMS.values() if squeezed(sought) in squeezed(t.explained(lang), *t.symbols)]


def with_terms(words: Words, lang: str) -> Iterator[tuple[str, Term | None]]:
    """The sentence in pieces that join up to `say(words, lang)`, each with the term that it is, if any."""
    if isinstance(words, str):
        yield words, None
        return
    values: list[str] = []
    sentence = _masked(words, values).to(lang)
    pattern, terms = _wordings(lang)
    for place, piece in enumerate(pattern.split(sentence)):
        if place % 2:
            yield piece, terms[piece.lower()]
        elif piece:
            yield re.sub(_MASK, lambda mask: values[ord(mask[0]) - _FIRST_MASK], piece), None


def _masked(words: Text | Listing, values: list[str]) -> Text | Listing:
    def masked(value: object) -> Words:
        if isinstance(value, Text | Listing):
            return _masked(value, values)
        values.append(str(value))
        return chr(_FIRST_MASK + len(values) - 1)

    if isinstance(words, Listing):
        return Listing(tuple(map(masked, words.items)))
    return replace(
        words, values={k: v if isinstance(v, Real) else masked(v) for k, v in words.values.items()}
    )


@cache
def _wordings(lang: str) -> tuple[re.Pattern[str], dict[str, Term]]:
    """Words match in either case. Of the symbols, only those that are no ordinary word are looked for."""
    terms = [term for term in TERMS.values() if not term.everyday]
    words = {_bare(wording, lang): term for term in terms for wording in (term.name, *term.also)}
    symbols = {s: term for term in terms for s in term.symbols if s.isupper() or "(" in s}
    symbols |= {symbol.replace(",", ", "): term for symbol, term in symbols.items()}
    found = {wording.lower(): term for wording, term in (words | symbols).items()}
    longest_first = sorted(words | symbols, key=len, reverse=True)
    either = "|".join(re.escape(w) if w in symbols else f"(?i:{re.escape(w)})" for w in longest_first)
    # A Korean particle follows its noun with no space. A term in brackets only restates the one before it.
    return re.compile(rf"(?<![\w(-])({either})(?![A-Za-z-])"), found


def _bare(wording: Text, lang: str) -> str:
    """Some translations bring their English with them, in brackets."""
    return wording.to(lang).partition("(")[0]
