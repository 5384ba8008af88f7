"""Prune or keep: a split against one leaf, on rows that were held back."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...data.dataset import Dataset
from ...lessons import phrases
from ...lessons.frames import Note
from ...lessons.rows import rows_table
from ...lessons.tree_view import whole_view
from ...maths.expression import Equation, Expression, Negative, Number, Sum, Symbol
from ...text import InputError, Text, _, listing
from ...trees.cases import Cases
from ...trees.grow import grow
from ...trees.prune.collapse import misclassified
from ...trees.prune.decisions import Verdict
from ...trees.prune.reduced_error import errors_at_nodes, reduced_error
from ...trees.settings import Settings
from ..drawing import Draw, Kind
from ..model import Conventions, Exercise, Mistake, Option, Task
from ..samples import Counts, Sample
from ..sheet import Sheet, Slip

TRAINING_ROWS = 7


def draw_prune(draw: Draw) -> Task | None:
    """The first rows grow the split, and the rest are held back. The pick says how many; by default, half.

    Seven rows allow too few pairs of error counts for a long series, so that holds back more.
    """
    long = draw.many > 12
    sample = draw.sample((15, 17) if long else (13, 14), 1)
    if sample is None:
        return None
    half = min(len(sample) // 2, TRAINING_ROWS) if long else len(sample) // 2
    if draw.pool and not draw.whole:  # or every variant would train on the top of the table
        trained = draw.random.sample(range(len(sample)), half)
        order = sorted(range(len(sample)), key=lambda row: row not in trained)
        sample = replace(sample, cells=[[column[row] for row in order] for column in sample.cells])
    if not draw.picky or not sample.categorical:
        return draw.task(sample, half)
    kept, held = (
        Sample(sample.heads, [c[rows] for c in sample.cells]) for rows in (slice(half), slice(half, None))
    )
    branches, trials = kept.branches(0), held.branches(0)
    if (
        trials.keys() - branches.keys()
        or len({counts.index(max(counts)) for counts in branches.values()}) < 2
    ):
        return None
    splits = [(branches[value], trials.get(value, (0,) * len(kept.counts()))) for value in branches]
    errors = _telling_errors(splits), _telling_errors([(kept.counts(), held.counts())])
    return None if None in errors else draw.task(sample, half, gist=errors)


def pose_prune(task: Task, conventions: Conventions) -> Exercise:
    assert task.data is not None
    (half,) = task.picks or (len(task.data) // 2,)
    if not 0 < half < len(task.data):
        raise InputError(_("There is no choice to make at this node."))
    kept = task.data.take(np.arange(half))
    held = replace(
        task.data.take(np.arange(half, len(task.data))), row_numbers=np.arange(1, len(task.data) - half + 1)
    )
    tree = grow(kept, Settings(max_depth=1)).grown
    if len(tree) == 1:
        raise InputError(_("There is no choice to make at this node."))
    errors, trained = errors_at_nodes(tree, held)[0].tolist(), misclassified(tree.contents.counts).tolist()
    name, leaf = held.attributes[0].name, phrases.prediction(tree, 0)
    as_tree = Equation(Symbol(_("errors with the split")), Sum(tuple(map(Number, errors[1:]))))
    as_leaf = Equation(Symbol(_("errors with one leaf")), Number(errors[0]))

    sheet = Sheet(conventions)
    each = (f"{phrases.edge(tree, node)} {errors[node]:g}" for node in range(1, len(tree)))
    sheet.number(
        as_tree,
        "errors_as_tree",
        name,
        prompt=_("Errors with the split"),
        slips=_slips(as_tree, sum(trained[1:]), held),
        hints=[_("Send each validation row down the tree, and count those whose leaf has another class.")],
        before=[Note(_("The errors in each branch: {errors}.", errors=listing(each)), "quiet")],
        tolerance=0,
        final=True,
    )
    majority = Note(
        _("One leaf would predict {leaf}, the majority of the training rows.", leaf=leaf), "quiet"
    )
    why = _("The training rows decide what a leaf predicts. The validation rows only judge it.")
    relabelled = Number(len(held) - int(np.bincount(held.labels).max()))
    peeking = [
        Slip("validation-majority", relabelled, _("The leaf took the validation rows’ majority."), why)
    ]
    sheet.number(
        as_leaf,
        "errors_as_leaf",
        prompt=_("Errors with one leaf"),
        slips=[
            *_slips(as_leaf, trained[0], held),
            *(peeking if relabelled.value not in (errors[0], len(held) - errors[0]) else []),
        ],
        hints=[why, majority.words],
        before=[majority],
        tolerance=0,
        final=True,
    )
    _ask_for_verdict(sheet, as_tree, as_leaf, reduced_error(tree, held).verdict[0] == Verdict.PRUNE)

    prompt = _("By these validation rows, should the split on {name} be pruned or kept?", name=name)
    given = (rows_table(held, Cases.at_root(held.weights)), whole_view(tree))
    stated = (
        _("The tree shows the counts of its training rows."),
        _("Use reduced-error pruning: with equal errors, prune."),
        *(
            [_("One leaf would predict {leaf}.", leaf=leaf)]
            if _tied(tree.contents.counts[0].tolist())
            else []
        ),
    )
    return Exercise("prune", task, conventions, prompt, given, stated, sheet.parts)


def _ask_for_verdict(sheet: Sheet, as_tree: Equation, as_leaf: Equation, pruned: bool) -> None:
    figures = {"tree": as_tree.digits, "leaf": as_leaf.digits}
    if pruned:
        verdict = _(
            "The split does no better than one leaf ({tree} errors against {leaf}), so prune it.", **figures
        )
    else:
        verdict = _(
            "The split does better than one leaf ({tree} errors against {leaf}), so keep it.", **figures
        )
    rule: Text = _("A split stays only if it makes fewer errors on the validation rows than one leaf would.")
    if as_tree.value == as_leaf.value:
        mistakes = [
            Mistake("kept-in-a-tie", "keep", _("A split that is only as good as a leaf was kept."), rule)
        ]
    else:
        mistakes = [
            Mistake("more-errors-chosen", key, _("That makes more errors."), rule)
            for key in ("prune", "keep")
        ]
    handicap: Expression = Sum((Number(0.5), Negative(as_leaf)))  # half an error, so the leaf wins a tie
    options = [
        Option("prune", _("Prune it"), sheet.score(handicap)),
        Option("keep", _("Keep it"), sheet.score(Negative(as_tree))),
    ]
    answer = ["prune" if pruned else "keep"]
    sheet.choice(
        _("Verdict"),
        "verdict",
        options,
        answer,
        mistakes=mistakes,
        hints=[rule],
        working=[Note(verdict, "key")],
    )


def _slips(result: Equation, on_training: float, held: Dataset) -> list[Slip]:
    why = _(
        "Count the rows that are classified wrongly among the {n} validation rows in the table.", n=len(held)
    )
    return [
        Slip("training-errors", Number(on_training), _("Those are the errors on the training rows."), why),
        Slip(
            "right-rows-counted",
            Number(len(held) - result.value),
            _("Those are the rows that are right."),
            why,
        ),
    ]


def _telling_errors(leaves: Sequence[tuple[Counts, Counts]]) -> int | None:
    """From each leaf's training and validation counts. None in a tie, or if a slip would not show."""
    if any(_tied(kept) for kept, _held in leaves):
        return None
    right = sum(held[kept.index(max(kept))] for kept, held in leaves)
    wrong = sum(sum(held) for _kept, held in leaves) - right
    return wrong if len({right, wrong, sum(sum(kept) - max(kept) for kept, _held in leaves)}) == 3 else None


def _tied(counts: Sequence[float]) -> bool:
    return counts.count(max(counts)) > 1


PRUNE = Kind("prune", _("Prune or keep"), draw_prune, pose_prune, frozenset({"no_calculator"}))
