"""Bagging by hand: the rows that a sample leaves out, their votes, and the out-of-bag error."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from ...arrays import Floats
from ...data.dataset import Dataset
from ...lessons.frames import Cell, Note, Row, Table
from ...lessons.methods.forest import out_of_bag_error
from ...lessons.methods.row_views import Columns, class_cell, rows_with
from ...maths.expression import Equation, Fraction, Number, Symbol, difference
from ...methods.forest import Forest, bagging
from ...methods.model import predictions
from ...methods.scores import Scores
from ...text import InputError, _, listing
from ...trees.predict import predict
from ..drawing import Draw, Kind
from ..model import Conventions, Exercise, Mistake, Option, Task
from ..sheet import Sheet, Slip

TREES = 4


def draw_out_of_bag(draw: Draw) -> Task | None:
    """The pick is the seed of the bootstrap samples. More rows and classes give more different errors."""
    if draw.many > 12:
        sample = draw.sample((10, 14), 3, classes=draw.random.choice((2, 4)))
    else:
        sample = draw.sample((7, 10), 3)
    return None if sample is None else draw.task(sample, draw.random.randrange(10**6))


def pose_out_of_bag(task: Task, conventions: Conventions) -> Exercise:
    data, sheet = task.data, Sheet(conventions)
    assert data is not None
    forest = bagging(data, trees=TREES, max_depth=2, seed=task.picks[0])
    votes = np.array([predict(member.tree, data.matrix) for member in forest.members])
    out = np.array([member.times_drawn == 0 for member in forest.members])
    together = forest.out_of_bag()
    if not out[0].any():
        raise InputError(_("The first sample leaves no row out."))
    numbers, n = data.row_numbers.tolist(), Number(len(data))

    drawn, meaning = (
        Number(int((~out[0]).sum())),
        _("A row is out of bag if the sample does not have it at all."),
    )
    sheet.number(
        Equation(Symbol(_("left out")), difference(n, drawn)),
        "out_of_bag_rows",
        prompt=_("Rows out of bag for tree 1"),
        slips=[Slip("counted-drawn-rows", drawn, _("That counts the rows that were drawn."), meaning)],
        hints=[meaning],
        before=[
            Note(
                _(
                    "Sample 1 lacks: {rows}.",
                    rows=listing((str(numbers[r]) for r in np.flatnonzero(out[0])), 20),
                )
            )
        ],
        tolerance=0,
    )

    everyone = predictions(forest, data.matrix, data)
    misled = everyone[together.rows] != together.predicted
    place = int(np.argmax(TREES * misled + out.sum(axis=0)[together.rows]))
    row, who = int(together.rows[place]), _("Only the trees whose samples lack the row may vote on it.")
    voters = listing(str(tree + 1) for tree in np.flatnonzero(out[:, row]))
    winner = data.classes[int(together.predicted[place])]
    sheet.choice(
        _("Out-of-bag vote on row {number}", number=numbers[row]),
        "prediction",
        [Option(name, name) for name in data.classes],
        [winner],
        mistakes=[
            Mistake("all-trees-voted", data.classes[int(everyone[row])], _("All the trees voted."), who)
        ],
        hints=[who],
        working=[
            Note(_("Trees that vote: {trees}. The class {name} wins.", trees=voters, name=winner), "key")
        ],
    )

    verdicts = dict(zip(together.rows.tolist(), together.predicted.tolist(), strict=True))
    columns: Columns = {
        _("Trees that vote"): lambda r: Cell(", ".join(str(tree + 1) for tree in np.flatnonzero(out[:, r]))),
        _("Vote"): lambda r: class_cell(data, verdicts[r], verdicts[r] != data.labels[r]),
    }
    sheet.number(
        out_of_bag_error(together, conventions.decimals),
        "out_of_bag_error",
        prompt=_("Out-of-bag error"),
        slips=_error_slips(together, everyone),
        hints=[who, _("Divide the rows whose vote is wrong by the rows that have a vote.")],
        before=[rows_with(data, together.rows, columns, [])],
        final=True,
    )
    said: Columns = {_("Tree {k}", k=k): partial(_vote_cell, data, own) for k, own in enumerate(votes, 1)}
    stated = (
        _("A row that is in every sample has no out-of-bag vote, and is not counted."),
        _("In a tied vote, the class that comes first in the table wins."),
        _("Give {n} decimals.", n=conventions.decimals),
    )
    prompt = _(
        "Each tree grew on its own bootstrap sample. From their predictions, find the out-of-bag error."
    )
    given = (rows_with(data, np.arange(len(data)), said, []), _samples(forest))
    return Exercise("out-of-bag", task, conventions, prompt, given, stated, sheet.parts)


def _vote_cell(data: Dataset, votes: Floats, row: int) -> Cell:
    return class_cell(data, votes[row])


def _samples(forest: Forest) -> Table:
    rows = tuple(
        Row(
            (Cell(str(k)), Cell(", ".join(map(str, forest.data.row_numbers[np.sort(member.draws)].tolist()))))
        )
        for k, member in enumerate(forest.members, 1)
    )
    return Table((_("Tree"), _("Rows in its sample")), rows)


def _error_slips(together: Scores, everyone: Floats) -> Iterator[Slip]:
    data, voted = together.data, Number(together.n)
    wrong, n = Number(int((together.predicted != together.actual).sum())), Number(len(data))
    yield Slip(
        "all-trees-voted",
        Fraction(Number(int((everyone != data.labels).sum())), n),
        _("All the trees voted."),
        _("That gives the training error. A tree may vote only on rows that its sample lacks."),
    )
    how = _("Divide the rows whose vote is wrong by the rows that have a vote.")
    yield Slip(
        "accuracy-as-error", Fraction(difference(voted, wrong), voted), _("That is the accuracy."), how
    )
    if together.n < len(data):
        yield Slip("divided-by-all-rows", Fraction(wrong, n), _("Divided by all the rows."), how)


OUT_OF_BAG = Kind("out-of-bag", _("Out-of-bag error"), draw_out_of_bag, pose_out_of_bag)
