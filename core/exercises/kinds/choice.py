"""Choosing among splits: at the root, further down, or from counts alone."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from ...data.dataset import Column
from ...lessons import phrases
from ...lessons.frames import Cell, Note, Row, Table
from ...maths import numbers
from ...maths.measures import CRITERIA, TIE
from ...maths.notation import Quantity
from ...maths.working import SplitWorking
from ...text import InputError, Text, Words, _, listing
from ...trees.grow import grow
from ...trees.looks import branches_of
from ...trees.questions import Question
from ..asking import Node, settings_of
from ..drawing import Draw, Kind
from ..model import Conventions, Exercise, Mistake, Option, Task
from ..pictures import unfinished
from ..samples import Sample, Scores


def draw_root(draw: Draw, attributes: int = 3) -> Task | None:
    wishes = draw.wishes
    rows = (7, 10) if wishes.row_label else (9, 13) if attributes > 2 else (10, 14)
    sample = draw.sample(rows, attributes - wishes.row_label)
    if sample is None:
        return None
    if wishes.row_label:
        sample = _labelled(sample, draw.lang)
    return draw.task(sample) if _promising(draw, sample.cut(), sample.attributes) else None


def draw_next(draw: Draw) -> Task | None:
    """The pick is a row of the node."""
    sample = draw.sample((13, 14), 4)
    if sample is None:
        return None
    above = sample.cut()
    root = above.winner()
    whole, branches = above.scores(root).whole, list(above.branches(root).items())
    others = [a for a in sample.attributes if a != root or sample.heads[a].numeric]
    for branch, counts in draw.random.sample(branches, len(branches)):
        if max(counts) < sum(counts) >= (5 if draw.picky else 3):
            below = sample.where(above.cells[root], branch).cut()
            distinct = min(abs(whole - below.scores(root).whole), abs(whole - 1)) > draw.gap
            if (distinct or not draw.picky) and _promising(draw, below, others):
                return draw.task(sample, above.cells[root].index(branch))
    return None


def pose_root(task: Task, conventions: Conventions) -> Exercise:
    node = _root(task, conventions)
    questions = [node.question(attribute) for attribute in range(len(node.data.attributes))]
    stated = _ask_for_winners(node, questions)
    if node.settings.by_ratio:
        prompt = _("Choose the root by information gain, and then by gain ratio.")
    else:
        prompt = _("Choose the root by information gain.")
    return node.exercise("root", prompt, [node.table()], questions=questions, stated=stated)


def pose_compare(task: Task, conventions: Conventions) -> Exercise:
    node = _root(task, conventions)
    questions = [node.question(attribute) for attribute in range(len(node.data.attributes))]
    stated = _ask_for_winners(node, questions)
    rows = tuple(
        Row(
            (
                Cell(split.attribute if place == 0 else "", strong=True),
                Cell(branch.name),
                *(Cell(numbers.count(count), colour) for colour, count in enumerate(branch.weights)),
            ),
            starts_group=place == 0,
        )
        for split in map(node.split, questions)
        for place, branch in enumerate(split.filled)
    )
    header: tuple[Words, ...] = (_("Attribute"), _("Branch"), *node.data.classes)
    table = Table(header, rows, numeric=frozenset(range(2, len(header))))
    prompt = _("Two splits of the same {n} rows give these counts. Which is better?", n=len(node.data))
    return node.exercise("compare", prompt, [table], stated=stated)


def pose_next(task: Task, conventions: Conventions) -> Exercise:
    assert task.data is not None
    settings = settings_of(conventions)
    trace = grow(task.data, settings)
    tree, (row,), root = trace.grown, task.picks, trace.grown.questions[0]
    if root is None:
        raise InputError(_("There is no choice to make at this node."))
    branches = branches_of(task.data, trace.root, root)
    child = tree.children(0)[branches[row]]
    node = Node(task, conventions, settings, trace.root.where(branches == branches[row]))
    questions = [node.question(a) for a in range(len(node.data.attributes)) if node.varies(a)]
    if tree.is_leaf[child] or len(questions) < 2:
        raise InputError(_("There is no choice to make at this node."))
    stated = [_("S is the rows at that node."), *_ask_for_winners(node, questions)]
    prompt = _(
        "The root splits on {root}. By information gain, what comes next where {condition}?",
        root=node.data.attributes[root.attribute].name,
        condition=phrases.last_condition(tree, child),
    )
    given = node.table(root.attribute), unfinished(tree, {child: "?"})
    return node.exercise("next-split", prompt, given, questions=questions, stated=stated, node=child)


def _ask_for_winner(
    node: Node,
    prompt: Words,
    splits: dict[str, SplitWorking],
    quantity: Quantity,
) -> None:
    """Which of the splits, named by their attributes, scores highest."""
    scores = {key: getattr(split, quantity) for key, split in splits.items()}
    top = max(score.value for score in scores.values())
    best = [key for key, score in scores.items() if score.value >= top - TIE]
    options = [Option(key, key, node.sheet.score(score)) for key, score in scores.items()]
    criterion = CRITERIA["gain" if quantity == "gain" else "gain-ratio"].noun
    values = {"criterion": criterion, "names": listing(best), "score": scores[best[0]].digits}
    if len(best) > 1:
        verdict = _("{names} tie for the highest {criterion}, {score}. Any of them is right.", **values)
    else:
        verdict = _("{names} has the highest {criterion}, {score}.", **values)
    node.sheet.choice(
        prompt,
        "attribute",
        options,
        best,
        mistakes=_wrong_winners(splits, quantity),
        hints=[_("Work out the {criterion} of each, and take the highest.", criterion=criterion)],
        working=[Note(verdict, "key")],
    )


def _wrong_winners(splits: dict[str, SplitWorking], quantity: Quantity) -> list[Mistake]:
    if quantity == "gain":
        key = max(splits, key=lambda key: splits[key].remainder.value)
        why = _("{name} leaves the most impurity behind. The best split leaves the least.", name=key)
        return [
            Mistake("highest-remainder", key, _("That has the highest remainder, not the highest gain."), why)
        ]
    key = max(splits, key=lambda key: splits[key].gain.value)
    why = _(
        "{name} gains the most, but gain ratio divides each gain by its split information first.", name=key
    )
    return [Mistake("gain-winner", key, _("That is the winner by gain."), why)]


def _root(task: Task, conventions: Conventions) -> Node:
    by_ratio = task.wishes.disagree or task.wishes.row_label
    return Node(task, conventions, settings_of(conventions, "gain-ratio" if by_ratio else "gain"))


def _ask_for_winners(node: Node, questions: Sequence[Question]) -> list[Text]:
    """By gain, and then by gain ratio if that is the node's criterion. Returns what must be stated."""
    splits = {node.data.attributes[q.attribute].name: node.split(q) for q in questions}
    node.ask_impurity()
    prompts: dict[Quantity, Text] = {"gain": _("Best by gain"), "gain_ratio": _("Best by gain ratio")}
    for quantity, prompt in list(prompts.items())[: 1 + node.settings.by_ratio]:
        for name, split in splits.items():
            node.ask(quantity, split, name)
        _ask_for_winner(node, prompt, splits, quantity)
    return [_("In a tie, any of the best will do.")]


def _promising(draw: Draw, sample: Sample, attributes: Sequence[int]) -> bool:
    scores: list[Scores] = []
    for attribute in attributes:
        scores.append(sample.scores(attribute))
        if draw.picky and not scores[-1].telling(draw.gap):
            return False
    if len(scores) < 2:
        return False
    first, second = sorted(scores, key=lambda score: -score.gain)[:2]
    if draw.wishes.tie:
        return first.gain - second.gain < TIE < first.gain
    margin = draw.gap if draw.picky else TIE
    if draw.wishes.disagree or draw.wishes.row_label:
        return first.gain - second.gain > margin and max(s.ratio for s in scores) - first.ratio > margin
    return not draw.picky or first.gain - second.gain > 2 * draw.gap


def _labelled(sample: Sample, lang: str) -> Sample:
    name = _("Ticket").to(lang)
    while name in (head.name for head in sample.heads):
        name += "′"
    label = Column(name, np.empty(0), tuple(f"T{row + 1:02}" for row in range(len(sample))))
    return Sample([label, *sample.heads], [range(len(sample)), *sample.cells], sample.name)


_WISHES = frozenset({"tie", "no_calculator"})
ROOT = Kind(
    "root", _("Choose the root"), draw_root, pose_root, _WISHES | {"disagree", "row_label"}, attributes=2
)
NEXT_SPLIT = Kind("next-split", _("Choose the next split"), draw_next, pose_next, _WISHES, attributes=3)
COMPARE = Kind(
    "compare",
    _("Compare two splits"),
    partial(draw_root, attributes=2),
    pose_compare,
    _WISHES | {"disagree"},
    attributes=2,
)
