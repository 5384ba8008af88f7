"""A tree read as IF-THEN rules, one for each leaf, and as a picture that stands alone."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from ..maths import numbers
from ..text import Text, Words, _
from ..trees.looks import threshold_label
from ..trees.tree import Tree
from . import phrases
from .diagram import TreeView
from .frames import Block, Cell, Note, Row, Table
from .tree_view import MOST_COUNTED, whole_view

MOST_RULES = 60  # on a page; the download has them all


@dataclass(frozen=True)
class Rule:
    leaf: int
    conditions: tuple[str, ...]
    prediction: str
    support: Words


def rules(tree: Tree) -> Iterator[Rule]:
    """Tests of one attribute are merged, so a rule has at most one condition for each."""
    # For each depth of the path in hand: attribute -> (lower bound, condition or upper bound).
    path: list[dict[int, tuple[str, str]]] = [{}]
    for node in range(len(tree)):
        if node:
            del path[int(tree.depth[node]) :]
            path.append(_narrowed(path[-1], tree, node))
        if tree.is_leaf[node]:
            conditions = tuple(_condition(tree, attribute, *bounds) for attribute, bounds in path[-1].items())
            yield Rule(node, conditions, phrases.prediction(tree, node), _support(tree, node))


def sentence(tree: Tree, rule: Rule) -> Text:
    then = f"{tree.data.target.name} = {rule.prediction}"
    return _("IF {conditions} THEN {then}  ({rows})", conditions=_all(rule), then=then, rows=rule.support)


def rules_blocks(tree: Tree) -> tuple[Block, ...]:
    def row(rule: Rule) -> Row:
        colour = None if tree.data.regression else int(tree.predictions[rule.leaf])
        return Row((Cell(_all(rule)), Cell(rule.prediction, colour, strong=True), Cell(rule.support)))

    header = (_("IF"), _("THEN {target}", target=tree.data.target.name), _("Training rows"))
    table = Table(header, tuple(map(row, islice(rules(tree), MOST_RULES))))
    more = int(tree.is_leaf.sum()) - MOST_RULES
    return (
        (table, Note(_("The download has the other {n} rules.", n=more), "quiet")) if more > 0 else (table,)
    )


def titled_view(tree: Tree) -> TreeView:
    """The whole tree for a file, where nothing else says what a leaf's 0 or 1 is a value of."""
    view, data = whole_view(tree), tree.data
    if not 0 < len(data.classes) <= MOST_COUNTED:
        return view
    return replace(view, legend=tuple(f"{data.target.name} = {name}" for name in data.classes))


def _all(rule: Rule) -> Words:
    return " AND ".join(rule.conditions) if rule.conditions else _("(any row)")


def _narrowed(known: dict[int, tuple[str, str]], tree: Tree, node: int) -> dict[int, tuple[str, str]]:
    question = tree.questions[int(tree.parent[node])]
    assert question is not None
    if question.threshold is None:
        return known | {question.attribute: ("", phrases.last_condition(tree, node))}
    low, high = known.get(question.attribute, ("", ""))
    bound = threshold_label(tree.data, question.attribute, question.threshold)
    return known | {question.attribute: (bound, high) if tree.branch[node] else (low, bound)}


def _condition(tree: Tree, attribute: int, low: str, high: str) -> str:
    column = tree.data.attributes[attribute]
    if not column.numeric:
        return high
    if low and high:
        return f"{low} < {column.name} ≤ {high}"
    return f"{column.name} > {low}" if low else f"{column.name} ≤ {high}"


def _support(tree: Tree, node: int) -> Words:
    n = float(tree.contents.n[node])
    if n == 0:
        return _("none: as its parent")
    if tree.data.regression:
        return phrases.rows_count(n)
    right = float(tree.contents.counts[node, int(tree.predictions[node])])
    return _("{right} of {n} right", right=numbers.count(right, 2), n=numbers.count(n, 2))
