"""Checking a student's own number: any table, any node, any quantity, with the exercises' diagnosis."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ..data.dataset import Dataset
from ..lessons import phrases
from ..lessons.frames import Note
from ..lessons.rows import rows_table
from ..maths.expression import Number
from ..maths.measures import CRITERIA
from ..maths.notation import QUANTITIES, Notation, Quantity
from ..maths.working import SplitWorking
from ..text import InputError, Text, Words, _
from ..trees.looks import split_working
from ..trees.questions import Question
from ..trees.settings import criteria_for
from ..trees.trace import Trace
from ..trees.tree import Tree
from .asking import Node
from .mistakes import impurity_slips
from .model import Conventions, Exercise, Replay, Task
from .sheet import Slip

MOST_NODES = 200  # that are offered, nearest the root first
MOST_BRANCHES = 6  # that are steps of their own
MOST_RIVALS = 8  # other attributes whose values are recognised


@dataclass(frozen=True)
class Topic:
    title: Text
    criterion: str  # gives the measure
    quantity: Quantity
    kind: str | None = None  # of exercise, to practise it on


TOPICS = {
    "gain-ratio": Topic(_("Gain ratio"), "gain", "gain_ratio", "gain-ratio"),
    "gain": Topic(_("Information gain"), "gain", "gain", "gain"),
    "entropy": Topic(_("Entropy of a node"), "gain", "impurity", "entropy"),
    "remainder": Topic(_("Entropy after a split"), "gain", "remainder", "gain"),
    "split-info": Topic(_("Split information"), "gain", "split_info", "gain-ratio"),
    "node-gini": Topic(_("Gini of a node"), "gini", "impurity", "node-gini"),
    "gini": Topic(_("Gini of a split"), "gini", "remainder", "gini"),
    "gini-gain": Topic(_("Gain in Gini"), "gini", "gain", "gini"),
    "error": Topic(_("Error of a node"), "error", "impurity"),
    "error-gain": Topic(_("Drop in error"), "error", "gain"),
    "sdr": Topic(_("Standard deviation reduction"), "sdr", "gain", "sdr"),
    "sd": Topic(_("SD of a node"), "sdr", "impurity", "sdr"),
    "sd-remainder": Topic(_("SD after a split"), "sdr", "remainder", "sdr"),
    "variance": Topic(_("Variance of a node"), "variance", "impurity"),
    "variance-gain": Topic(_("Drop in variance"), "variance", "gain"),
}


def topics_for(data: Dataset) -> dict[str, Topic]:
    return {name: t for name, t in TOPICS.items() if CRITERIA[t.criterion].regression == data.regression}


def node_names(tree: Tree) -> dict[int, Words]:
    """The nodes that have rows, each named by the way to it."""
    nearest = [
        node for node in np.argsort(tree.depth, kind="stable")[:MOST_NODES].tolist() if tree.contents.n[node]
    ]
    ways = {
        node: [phrases.last_condition(tree, step) for step in tree.path(node)[1:]] for node in sorted(nearest)
    }
    return {node: " › ".join(way) or _("The whole table") for node, way in ways.items()}


def homework(
    trace: Trace, at: int, topic: Topic, attribute: int, notation: Notation, threshold: float | None = None
) -> Exercise:
    """The steps to the quantity at a node of the grown tree. With no `threshold`, a number gets its best."""
    data, quantity = trace.data, topic.quantity
    settings = replace(trace.settings, criterion=topic.criterion)
    conventions = Conventions(notation.names, notation.decimals, settings.log_base, settings.sample_sd)
    node = Node(Task(data), conventions, settings, trace.cases_at(at) if at else None)
    rows, choices = phrases.rows_of(trace.grown, at), vars(trace.settings) | vars(notation)
    same_measure = settings.measure.name == trace.settings.measure.name
    if quantity == "impurity":
        node.ask_impurity(final=True)
        prompt = _("{quantity}: check your number for {rows}.", quantity=topic.title, rows=rows)
        exercise = node.exercise("homework", prompt, [rows_table(data, node.cases)])
        return replace(exercise, replay=Replay(data, choices, node=at) if same_measure else None)

    # The tree's own candidates have its subsets, its limits on branch sizes, and C4.5's charge.
    known = {c.attribute: c for c in trace.candidates_at(at) if c.question} if same_measure else {}
    own = known.get(attribute) if threshold is None else None
    question = own.question if own and own.question else _question(node, attribute, threshold)
    split = split_working(data, node.cases, question, settings, notation, own.cuts if own else 0)
    name = data.attributes[attribute].name
    steps = QUANTITIES[1 : QUANTITIES.index(quantity)] if quantity != "split_info" else ()
    if quantity != "split_info":
        node.ask_impurity(split.known)
        _ask_branches(node, split)
    for step in steps:
        node.ask(step, split, name)
    node.ask(quantity, split, name, final=True, more=_other_questions(node, split, question, quantity))

    prompt = _(
        "{quantity}: check your number for {split} among {rows}.",
        quantity=topic.title,
        split=phrases.split_name(data, question),
        rows=rows,
    )
    stated = (
        [_("C4.5 charges the gain for being the best of {n} thresholds.", n=split.cuts)]
        if split.cuts > 1
        else []
    )
    stated += [_("Treat missing values (?) as C4.5 does.")] if split.missing else []
    exercise = node.exercise("homework", prompt, [rows_table(data, node.cases, question)], stated=stated)
    # Only the root is sure to be the same node in a tree that is grown by the ratio.
    by_ratio = quantity in ("split_info", "gain_ratio") and at == 0
    if by_ratio and "gain-ratio" in criteria_for(data, settings.algorithm):
        choices["criterion"] = "gain-ratio"
    return replace(exercise, replay=Replay(data, choices, attribute, at) if own else None)


def _ask_branches(node: Node, split: SplitWorking) -> None:
    """A miscounted row shows in its branch, and nowhere before."""
    if node.data.regression or len(split.filled) > MOST_BRANCHES:
        return
    for branch, result in zip(split.filled, split.branch_impurities, strict=True):
        counts = phrases.class_counts(node.data, branch.weights)
        held = _("The branch {branch} holds {counts}.", branch=branch.name, counts=counts)
        slips = impurity_slips(result, branch, split.measure, node.settings.sample_sd)
        node.sheet.number(result, "impurity", slips=slips, hints=(held,), before=(Note(held, "quiet"),))


def _question(node: Node, attribute: int, threshold: float | None) -> Question:
    best, column = node.question(attribute), node.data.attributes[attribute]
    if threshold is None or not column.numeric:
        return best
    values = column.values[node.cases.rows]
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    if not low <= threshold < high:
        raise InputError(
            _(
                "{name} runs from {low} to {high} here, so that threshold leaves one side empty.",
                name=column.name,
                low=column.label(low),
                high=column.label(high),
            )
        )
    return Question(attribute, threshold)


def _other_questions(
    node: Node, split: SplitWorking, question: Question, quantity: Quantity
) -> Iterator[Slip]:
    """Right sums for the wrong question: another attribute, or all the rows."""
    why = _("The sum is right, but the question is about {name}, on this node’s rows.", name=split.attribute)
    for attribute, column in enumerate(node.data.attributes[:MOST_RIVALS]):
        if attribute != question.attribute and node.varies(attribute):
            value = getattr(node.split(node.question(attribute)), quantity).value
            title = _("That is the value for {name}.", name=column.name)
            yield Slip("other-attribute", Number(value), title, why)
    if node.below is not None:
        whole = split_working(node.data, node.everything, question, node.settings)
        yield Slip(
            "whole-table", Number(getattr(whole, quantity).value), _("That is the value at the root."), why
        )
