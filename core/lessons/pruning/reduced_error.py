"""Reduced-error pruning: the rows that were held back, and who gets them wrong."""

from dataclasses import dataclass, replace

import numpy as np

from ...arrays import Floats
from ...data.dataset import Dataset
from ...lazy import cached_property
from ...maths import numbers
from ...maths.expression import Number
from ...text import Text, Words, _
from ...trees.cases import Cases
from ...trees.predict import descend
from ...trees.prune.decisions import Verdict
from ...trees.prune.reduced_error import errors_of
from ...trees.trace import Trace, cases_at
from .. import phrases
from ..frames import Block, Cell, Note, Panel, Row, Table, Working
from ..rows import rows_table
from .ledger import Ledger, Said, decimals_for
from .scene import Scene

MOST_ATTRIBUTES = 3  # beside the two verdicts on each row


def reduced_error_introduction(trace: Trace, validation: Dataset) -> tuple[Block, ...]:
    sentences = [
        _(
            "The tree was grown on {kept}. The other {held} were held back, at random (seed {seed}), "
            "as a validation set.",
            kept=phrases.rows_count(float(trace.data.weights.sum())),
            held=phrases.rows_count(float(validation.weights.sum())),
            seed=trace.settings.seed,
        ),
        _(
            "From the bottom up, a subtree becomes a leaf unless it does better than that leaf on the "
            "validation rows that reach it. The training rows still decide what a leaf predicts."
        ),
    ]
    return (*map(Note, sentences), rows_table(validation, Cases.at_root(validation.weights)))


def reduced_error_step(scene: Scene, validation: Dataset) -> Said:
    trial, at = _Trial(scene, validation), scene.index
    decimals = decimals_for(scene.notation.decimals, scene.decisions.as_leaf[at], scene.decisions.as_tree[at])
    reached, costs = np.zeros((2, len(scene.tree)))
    np.add.at(reached, trial.ended.nodes, trial.ended.weights)
    np.add.at(costs, trial.ended.nodes, trial.errors(trial.ended))
    stranded = float(costs[~scene.is_leaf].sum())
    reached[scene.node], costs[scene.node] = trial.cases.weights.sum(), trial.errors(trial.cases).sum()
    header = (_("Validation rows"), _("Squared error") if validation.regression else _("Errors"))
    ledger = Ledger(
        scene, header, lambda node: (numbers.count(float(reached[node])),), costs, None, decimals, stranded
    )

    as_leaf = replace(ledger.as_leaf, expression=Number(ledger.as_leaf.value, rows="leaf-wrong"))
    working: tuple[Block, ...] = (Working((ledger.as_tree, as_leaf)), *_reasons(trial, ledger))
    rows = trial.table() if len(trial.cases) else Note(_("No rows."), "quiet")
    left = Panel(_("Validation rows at this node, the wrong ones first"), (rows,))
    right = Panel(_("Errors with and without the subtree"), (ledger.table(),))
    return Said(_headline(trial, ledger), (left,), (right,), working)


@dataclass(frozen=True)
class _Trial:
    """The validation rows at the node in hand, and where what is left of its subtree sends them."""

    scene: Scene
    rows: Dataset

    @cached_property
    def cases(self) -> Cases:
        scene = self.scene
        cases = cases_at(scene.tree, self.rows.matrix, Cases.at_root(self.rows.weights), scene.node)
        return replace(cases, nodes=cases.nodes + scene.node)

    @cached_property
    def ended(self) -> Cases:
        tree = replace(self.scene.tree, questions=self.scene.tree.questions.without(self.scene.is_leaf))
        ends = [ended for _all, ended in descend(tree, self.rows.matrix, self.cases)]
        return Cases.joined(ends) if ends else self.cases

    def errors(self, cases: Cases) -> Floats:
        return errors_of(self.scene.tree, self.rows, cases)

    def table(self) -> Table:
        """With the attributes that the subtree asks about, and the error of each side on each row."""
        scene, rows = self.scene, self.rows
        nodes = scene.nodes_below(scene.node)
        asked = dict.fromkeys(scene.tree.questions.attribute[nodes[~scene.is_leaf[nodes]]].tolist())
        sides = [np.bincount(c.rows, self.errors(c), len(rows)) for c in (self.ended, self.cases)]
        order = np.lexsort([-side[self.cases.rows] for side in sides[::-1]])
        listed = Cases(self.cases.rows[order], self.cases.nodes, self.cases.weights[order])
        table = rows_table(rows.select(list(asked)[:MOST_ATTRIBUTES]), listed)
        places = dict(zip(map(str, rows.row_numbers[self.cases.rows]), self.cases.rows.tolist(), strict=True))

        def judged(row: Row) -> Row:
            place = places.get(str(row.cells[0].words))
            if place is None:  # it stands for the rows left out
                return replace(row, cells=(*row.cells, Cell(), Cell()))
            errors = [float(side[place]) for side in sides]
            cells = (Cell(self._mark(error), strong=error > 0) for error in errors)
            return replace(row, cells=(*row.cells, *cells), tags=("leaf-wrong",) * (errors[1] > 0))

        header = (*table.header, _("Subtree"), _("Leaf"))
        return replace(table, header=header, rows=tuple(map(judged, table.rows)))

    def _mark(self, error: float) -> Words:
        if self.rows.regression:
            return numbers.count(error, self.scene.notation.decimals)
        return "✓" if error == 0 else "✗" if error == 1 else f"✗ {numbers.count(error)}"


def _figures(trial: _Trial, ledger: Ledger) -> dict[str, object]:
    scene = trial.scene
    return {
        "test": scene.name(scene.node),
        "leaf": phrases.prediction(scene.tree, scene.node),
        "as_leaf": ledger.shown(ledger.as_leaf.value),
        "as_tree": ledger.shown(ledger.as_tree.value),
    }


def _headline(trial: _Trial, ledger: Ledger) -> Text:
    figures = _figures(trial, ledger)
    if not len(trial.cases):
        return _("No validation row reaches “{test}”, so it is pruned to a leaf, {leaf}.", **figures)
    if trial.scene.verdict == Verdict.KEEP:
        return _("Keep “{test}”: validation error {as_tree}, against {as_leaf} as a leaf.", **figures)
    return _(
        "Prune “{test}” to a leaf, {leaf}: validation error {as_leaf}, against {as_tree} before.",
        **figures,
    )


def _reasons(trial: _Trial, ledger: Ledger) -> list[Note]:
    figures = _figures(trial, ledger)
    if trial.scene.verdict == Verdict.KEEP:
        verdict = _("{as_leaf} > {as_tree}, so the subtree stays.", **figures)
    elif figures["as_leaf"] == figures["as_tree"]:
        verdict = _("It is a tie, and in a tie the smaller tree wins.")
    else:
        verdict = _("{as_leaf} < {as_tree}, so the leaf wins.", **figures)
    remarks = [_("The leaf’s prediction, {leaf}, comes from the node’s training rows.", **figures)]
    if trial.rows.regression:
        remarks.append(_("A row’s error is (value − prediction)²."))
    if (
        len(trial.ended) > len(trial.cases)
        or (trial.cases.weights < trial.rows.weights[trial.cases.rows]).any()
    ):
        remarks.append(_("A row with a missing value goes down every branch, and counts there in part."))
    return [Note(verdict, "key"), *(Note(words, "quiet") for words in remarks)]
