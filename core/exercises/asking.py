"""Asking for the quantities of a node and its splits. The tree kinds are made of these questions."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..data.dataset import Dataset
from ..lazy import cached_property
from ..lessons import phrases
from ..lessons.frames import Block, Cell, Note, Row, Table, Working
from ..lessons.rows import rows_table
from ..maths import numbers, working
from ..maths.expression import Equation
from ..maths.measures import TIE, Group, mean_worked
from ..maths.notation import Quantity
from ..maths.working import MOST_TERMS, SplitWorking
from ..text import InputError, Words, _, listing
from ..trees.cases import Cases
from ..trees.looks import every_cut, group_of, split_working
from ..trees.questions import Question
from ..trees.settings import Settings
from . import mistakes
from .model import Conventions, Exercise, Replay, Task
from .sheet import Sheet, Slip, spelled


def settings_of(conventions: Conventions, criterion: str = "gain") -> Settings:
    return Settings(criterion=criterion, log_base=conventions.log_base, sample_sd=conventions.sample_sd)


@dataclass(frozen=True)
class Node:
    """Some rows of a task's table, and the sheet that asks about them."""

    task: Task
    conventions: Conventions
    settings: Settings
    below: Cases | None = None  # the node's rows, unless it is the root

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet(self.conventions)

    @property
    def data(self) -> Dataset:
        assert self.task.data is not None
        return self.task.data

    @cached_property
    def everything(self) -> Cases:
        return Cases.at_root(self.data.weights)

    @property
    def cases(self) -> Cases:
        return self.everything if self.below is None else self.below

    @cached_property
    def root(self) -> Group | None:
        return None if self.below is None else group_of(self.data, self.everything)

    def varies(self, attribute: int) -> bool:
        values = self.data.matrix[attribute, self.cases.rows]
        return bool(np.fmin.reduce(values) < np.fmax.reduce(values))

    def question(self, attribute: int) -> Question:
        """A branch for each category, or the best threshold."""
        column = self.data.attributes[attribute]
        if not self.varies(attribute):
            raise InputError(_("{name} does not have two different values here.", name=column.name))
        if not column.numeric:
            return Question(attribute)
        cuts = every_cut(self.data, self.cases, attribute, self.settings)
        return Question(attribute, float(cuts.thresholds[np.argmax(cuts.gains >= cuts.gains.max() - TIE)]))

    def split(self, question: Question) -> SplitWorking:
        return split_working(self.data, self.cases, question, self.settings, self.conventions.notation)

    def ask_impurity(self, group: Group | None = None, final: bool = False) -> None:
        group, measure = group or group_of(self.data, self.cases), self.settings.measure
        result = working.impurity(group, measure, self.conventions.notation)
        if self.data.regression:
            before: Block = Working((self._mean(group),))
            second = _("The mean is {mean}.", mean=self._mean(group).digits)
        else:
            second = _("The counts are {counts}.", counts=phrases.class_counts(self.data, group.weights))
            before = Note(second, "quiet")
        slips = mistakes.impurity_slips(result, group, measure, self.settings.sample_sd)
        quantity = "known_impurity" if group.tag == "known" else "impurity"
        hints = (self.settings.measure.recipe, second)
        self.sheet.number(result, quantity, slips=slips, hints=hints, before=(before,), final=final)

    def ask(
        self,
        quantity: Quantity,
        split: SplitWorking,
        name: str,
        final: bool = False,
        threshold: float | None = None,
        more: Iterable[Slip] = (),
    ) -> None:
        """A quantity of the split on the attribute `name`. Its working has all that no earlier part has."""
        sample = self.settings.sample_sd
        slips = {
            "remainder": mistakes.remainder_slips(split, sample, self.root),
            "gain": mistakes.gain_slips(split, sample, self.root),
            "split_info": mistakes.split_info_slips(split),
            "gain_ratio": mistakes.ratio_slips(split),
        }[quantity]
        lines = self._lines_before(quantity, split)
        before = (Working(lines),) if lines else ()
        hints = self._hints(quantity, split, branches=len(lines) > 1 or quantity == "remainder")
        result = getattr(split, quantity)
        self.sheet.number(
            result,
            quantity,
            name,
            slips=(*slips, *more),
            hints=hints,
            before=before,
            final=final,
            threshold=threshold,
        )

    def table(self, focus: int | None = None) -> Table:
        return replace(rows_table(self.data, self.everything), focus=None if focus is None else 1 + focus)

    def exercise(
        self,
        kind: str,
        prompt: Words,
        given: Sequence[Block],
        *,
        questions: Sequence[Question] = (),
        stated: Sequence[Words] = (),
        attribute: int | None = None,
        node: int = 0,
    ) -> Exercise:
        """The thresholds of the `questions` are stated. The replay opens at `node` and `attribute`."""
        cuts = [phrases.split_name(self.data, q) for q in questions if q.threshold is not None]
        notes = [_("The target is {target}.", target=self.data.target.name), *stated]
        notes += [_("Split a number in two, by the test {tests}.", tests=listing(cuts))] if cuts else []
        if self.settings.measure.is_entropy:
            notes.append(_("Logs are base {base}.", base=mistakes.base_name(self.settings.log_base)))
            given = [*given, *(self._logarithms() if self.task.wishes.no_calculator else ())]
        if self.data.regression:
            sample = self.settings.sample_sd
            notes.append(_("The SD divides by n − 1.") if sample else _("The SD divides by n."))
        if any(part.tolerance for part in self.sheet.parts):
            notes.append(_("Give {n} decimals.", n=self.conventions.decimals))
        choices = vars(self.settings) | vars(self.conventions.notation)
        replay = Replay(self.data, choices, attribute, node)
        parts = self.sheet.parts
        return Exercise(kind, self.task, self.conventions, prompt, tuple(given), tuple(notes), parts, replay)

    def _lines_before(self, quantity: Quantity, split: SplitWorking) -> tuple[Equation, ...]:
        lines: list[Equation] = []
        if quantity != "split_info" and not self.sheet.has(split.remainder):
            for branch, result in zip(split.filled[:MOST_TERMS], split.branch_impurities, strict=False):
                lines += [self._mean(branch), result] if self.data.regression else [result]
        if quantity in ("gain", "gain_ratio"):
            lines = [split.known_impurity, *lines, split.remainder, *([split.plain_gain] * (split.cuts > 1))]
        if quantity == "gain_ratio":
            lines += [split.gain, split.split_info]
        return tuple(line for line in lines if not self.sheet.has(line))

    def _hints(self, quantity: Quantity, split: SplitWorking, branches: bool) -> list[Words]:
        whole, left = spelled(split.known_impurity.name), spelled(split.remainder.name)
        hints: list[Words] = []
        if quantity == "gain_ratio":
            gain, info = spelled(split.gain.name), spelled(split.split_info.name)
            hints.append(_("Divide {gain} by {info}.", gain=gain, info=info))
        if quantity in ("split_info", "gain_ratio"):
            sizes = listing(numbers.count(g.n) for g in (*split.filled, split.missing) if g)
            hints.append(_("The split information is the entropy of the branch sizes, whatever the classes."))
            hints.append(_("The branch sizes are {sizes}.", sizes=sizes))
        if quantity == "gain" or (quantity == "gain_ratio" and branches):
            hints.append(
                _("The gain is what the split takes away: {whole} − {left}.", whole=whole, left=left)
            )
            hints += [_("Then multiply by the share of the rows that have a value.")] if split.missing else []
        if branches:
            hints.append(
                _("For {left}, measure each branch alone and weight it by its share of the rows.", left=left)
            )
            held = listing(
                f"{branch.name} ({self._contents(branch)})" for branch in split.filled[:MOST_TERMS]
            )
            hints.append(_("The branches are {branches}.", branches=held))
        return hints

    def _contents(self, group: Group) -> str:
        if not self.data.regression:
            return phrases.class_counts(self.data, group.weights)
        return ", ".join(map(numbers.plain, group.values[:MOST_TERMS])) + ", …" * (
            len(group.values) > MOST_TERMS
        )

    def _mean(self, group: Group) -> Equation:
        return replace(mean_worked(group), decimals=self.conventions.decimals)

    def _logarithms(self) -> tuple[Block, ...]:
        """Of every count that can occur, in three columns."""
        height, base = math.ceil(len(self.data) / 3), self.settings.log_base

        def cells(k: int) -> tuple[Cell, Cell]:
            return Cell(str(k), strong=True), Cell(
                numbers.fixed(math.log(k, base), self.conventions.decimals)
            )

        rows = (Row((*cells(k), *cells(k + height), *cells(k + 2 * height))) for k in range(1, height + 1))
        table = Table(("k", "log k") * 3, tuple(rows), numeric=frozenset(range(6)))
        return Note("log(a/b) = log a − log b", "quiet"), table
