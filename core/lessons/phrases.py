"""Parts of sentences that the tree lessons share."""

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from ..data.dataset import Dataset
from ..maths import numbers
from ..maths.measures import CRITERIA, Measure
from ..maths.notation import Notation
from ..text import Text, Words, _, ngettext
from ..trees.looks import branch_label
from ..trees.questions import Question
from ..trees.settings import Settings
from ..trees.tree import Tree

ALGORITHM_NAMES = {"id3": "ID3", "c45": "C4.5", "cart": "CART"}


def method_name(settings: Settings) -> Text:
    algorithm, criterion = ALGORITHM_NAMES[settings.algorithm], CRITERIA[settings.criterion].noun
    return _("{algorithm} · {criterion}", algorithm=algorithm, criterion=criterion)


def amount(value: float, measure: Measure, decimals: int) -> Words:
    """An impurity or a gain, with its unit if it has one."""
    digits = numbers.short(float(value), decimals)
    if not measure.is_entropy or measure.log_base != 2:
        return digits
    return _("1 bit") if digits == "1" else _("{value} bits", value=digits)


def decimals_at(scale: float, decimals: int = numbers.DECIMALS) -> int:
    """More decimals for quantities of a small scale, such as the variance of interest rates."""
    return max(decimals, 2 - math.floor(math.log10(scale))) if 1e-16 < scale < 0.1 else decimals


def notation_for(tree: Tree, notation: Notation) -> Notation:
    """The impurity of a numeric target can be of any size, and must not show as 0.000."""
    scale = float(tree.contents.impurity[0]) if tree.data.regression else 1
    return replace(notation, decimals=decimals_at(scale, notation.decimals))


def target_decimals(data: Dataset, decimals: int = numbers.DECIMALS) -> int:
    """For means and errors of a numeric target, which may vary by less than the usual decimals show."""
    return decimals_at(float(np.ptp(data.target.values)), decimals) if data.regression else decimals


def rows_count(n: float) -> Text:
    digits = numbers.count(float(n))
    return _("1 row") if digits == "1" else _("{n} rows", n=digits)


def nodes_count(n: int) -> Text:
    return ngettext("{n} node", "{n} nodes", n)


def leaves_count(n: int) -> Text:
    return ngettext("{n} leaf", "{n} leaves", n)


def class_counts(data: Dataset, counts: Iterable[float], most: int = 5) -> str:
    """5 No, 9 Yes. Absent classes are left out, and the smallest ones if there are many."""
    present = [(count, name) for count, name in zip(counts, data.classes, strict=True) if count > 0]
    shown = present if len(present) <= most else sorted(present, key=lambda pair: -pair[0])[:most]
    return ", ".join(counted(count, name) for count, name in shown) + (", …" if shown != present else "")


def counted(count: float, name: str, decimals: int = numbers.DECIMALS) -> str:
    """9 Yes; but 6 × 1, where the class is itself a number."""
    times = " ×" if name[:1] in tuple("0123456789+-−.<>≤≥") else ""
    return f"{numbers.count(float(count), decimals)}{times} {name}"


def prediction(tree: Tree, node: int) -> str:
    value, data = float(tree.predictions[node]), tree.data
    return numbers.count(value, target_decimals(data)) if data.regression else data.classes[int(value)]


def split_name(data: Dataset, question: Question) -> str:
    """Outlook, for a multiway split; otherwise the test of the first branch: petal_length ≤ 2.45."""
    if question.threshold is None and not question.subsets:
        return data.attributes[question.attribute].name
    return condition(data, question, 0)


def condition(data: Dataset, question: Question, branch: int) -> str:
    """Outlook = Sunny; petal_length ≤ 2.45; Outlook ∈ {Sunny, Rainy}."""
    several = question.subsets and len(question.subsets[branch]) > 1
    relation = "" if question.threshold is not None else "∈ " if several else "= "
    return f"{data.attributes[question.attribute].name} {relation}{branch_label(data, question, branch)}"


def edge(tree: Tree, node: int) -> str:
    """The label of the branch that leads to the node."""
    question = tree.questions[int(tree.parent[node])] if node else None
    return branch_label(tree.data, question, int(tree.branch[node])) if question else ""


def last_condition(tree: Tree, node: int) -> str:
    question = tree.questions[int(tree.parent[node])] if node else None
    return condition(tree.data, question, int(tree.branch[node])) if question else ""


def rows_where(tree: Tree, node: int) -> Text:
    """For a title: Rows where Outlook = Sunny, Humidity = High."""
    if node == 0:
        return _("All rows")
    path = tree.path(node)[1:]
    conditions = ["…"] * (len(path) > 3) + [last_condition(tree, below) for below in path[-3:]]
    return _("Rows where {conditions}", conditions=", ".join(conditions))


def rows_of(tree: Tree, node: int) -> Text:
    """For the middle of a sentence: the 5 rows where Outlook = Sunny."""
    rows = rows_count(float(tree.contents.n[node]))
    if node == 0:
        whole = tree.data.row_numbers[-1] == len(tree.data) and tree.contents.n[0] == tree.data.weights.sum()
        return _("the table’s {rows}", rows=rows) if whole else _("the root’s {rows}", rows=rows)
    where = last_condition(tree, node)
    if tree.depth[node] > 1 or len(where) > 28:
        return _("this node’s {rows}", rows=rows)
    return _("the {rows} where {condition}", rows=rows, condition=where)
