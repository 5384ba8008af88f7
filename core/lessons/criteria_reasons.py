"""Why the criteria choose as they do at one node: every rival split, scored by every criterion."""

from collections import defaultdict
from dataclasses import dataclass, replace
from string import ascii_uppercase

import numpy as np

from ..lazy import cached_property
from ..maths import numbers
from ..maths.expression import Equation
from ..maths.measures import CRITERIA
from ..maths.working import SplitWorking
from ..text import Text, _, listing
from ..trees.candidates import Status
from ..trees.looks import split_working
from ..trees.questions import Question
from ..trees.trace import Candidate
from . import phrases
from .criteria import Comparison, names_of
from .frames import Block, Cell, Note, Row, Table, Working
from .growth.visit import Visit

LONGEST_NAME = 12
LEAST_LABELLED = 5  # rows, all different, before a column is called a row label


@dataclass(frozen=True, eq=False)
class Reasons:
    comparison: Comparison

    @cached_property
    def rivals(self) -> list[Question]:
        """The splits that were chosen. Where all agree, the first criterion's runner-up joins the winner."""
        chosen = list(self.comparison.choices.values())
        if self.comparison.parting is None:
            chosen += [c.question for c in _ranked(next(iter(self.comparison.visits.values())))[1:2]]
        return list(dict.fromkeys(filter(None, chosen))) if any(self.comparison.choices.values()) else []

    @cached_property
    def labels(self) -> dict[Question, str]:
        """The attribute's name, where that is short and says it all; otherwise a letter."""
        names = {rival: phrases.split_name(self.comparison.data, rival) for rival in self.rivals}
        if all(len(name) <= LONGEST_NAME for name in names.values()):
            return names
        return dict(zip(self.rivals, ascii_uppercase, strict=False))

    @cached_property
    def workings(self) -> dict[str, dict[Question, SplitWorking]]:
        def worked(visit: Visit, rival: Question) -> SplitWorking:
            working = split_working(visit.data, visit.cases, rival, visit.settings, visit.notation)
            return replace(working, attribute=self.labels[rival])

        visits = self.comparison.visits.items()
        return {name: {rival: worked(visit, rival) for rival in self.rivals} for name, visit in visits}

    def score(self, criterion: str, rival: Question) -> Equation:
        working = self.workings[criterion][rival]
        return working.gain_ratio if self.comparison.visits[criterion].settings.by_ratio else working.gain

    def blocks(self) -> tuple[Block, ...]:
        if not self.rivals:
            return (Note(_("The root is a leaf, so there is nothing to choose.")),)
        criteria = list(self.comparison.traces)
        columns = zip(*map(self._cells, criteria), strict=True)
        rows = (Row((self._name(rival), *cells)) for rival, cells in zip(self.rivals, columns, strict=True))
        header = (_("Split"), *(CRITERIA[criterion].label for criterion in criteria))
        alike = defaultdict(list)
        for criterion in criteria:
            alike[str(self.why(criterion))].append(criterion)
        reasons = (
            Note(_("{names}: {reason}", names=names_of(names), reason=self.why(names[0])))
            for names in alike.values()
        )
        return (Table(header, tuple(rows)), *reasons, *(Note(words, "key") for words in self.remarks()))

    def working(self, criterion: str) -> list[Working]:
        """The last two lines for each rival; the Replay has the rest."""
        by_ratio, blocks = self.comparison.visits[criterion].settings.by_ratio, []
        for rival, working in self.workings[criterion].items():
            won = rival == self.comparison.choices[criterion]
            score = replace(self.score(criterion, rival), key=won, named=by_ratio)
            blocks.append(Working((working.split_info if by_ratio else working.remainder, score)))
        return blocks

    def why(self, criterion: str) -> Text:
        chosen, visit = self.comparison.choices[criterion], self.comparison.visits[criterion]
        if chosen is None:
            return _("no split gains anything, so the node is a leaf.")
        best, scale = self.score(criterion, chosen).value, visit.tree.contents.sd[visit.node]
        tolerance = visit.settings.tolerance * float(scale) ** visit.settings.measure.power
        leads = {rival: best - self.score(criterion, rival).value for rival in self.rivals if rival != chosen}
        name = self.labels[chosen]
        if higher := [self.labels[rival] for rival, lead in leads.items() if lead < -tolerance]:
            return _(
                "{name} wins. {rival} is no candidate, as an attribute offers only its split of best gain.",
                name=name,
                rival=higher[0],
            )
        tied = [rival for rival, lead in leads.items() if lead <= tolerance]
        if same := [self.labels[rival] for rival in tied if rival.attribute == chosen.attribute]:
            values = {"name": name, "others": listing(same)}
            if visit.settings.by_ratio:
                return _("{name} ties with {others}, and gain picks an attribute’s split.", **values)
            if chosen.threshold is None:
                return _("{name} ties with {others}, and wins as the division tried first.", **values)
            return _("{name} ties with {others}, and wins as the lower threshold.", **values)
        shown = {rival.attribute: self.labels[rival] for rival in tied}
        others = shown | {c.attribute: visit.name(c) for c in visit.best[1:] if c.attribute not in shown}
        if any(attribute < chosen.attribute for attribute in others):  # tied, but not its attribute's offer
            return _(
                "{name} ties with {others}, and gain picks an attribute’s split.",
                name=name,
                others=listing(others.values(), 2),
            )
        if others:
            return _(
                "{name} ties with {others}, and wins as the first column.",
                name=name,
                others=listing(others.values(), 2),
            )
        return _("{name} has the highest score.", name=name)

    def remarks(self) -> list[Text]:
        """What became of a row label, if gain fell for one."""
        visits = self.comparison.visits
        by_gain, by_ratio = visits.get("gain"), visits.get("gain-ratio")
        if not (by_gain and by_ratio and by_gain.best and _labels_rows(by_gain, by_gain.best[0])):
            return []
        ranked = _ranked(by_ratio)
        label = next(c for c in ranked if c.attribute == by_gain.best[0].attribute)
        other = next((c for c in ranked if c is not label), None)
        if other is None:
            return []
        decimals = by_ratio.notation.decimals
        values = {
            "label": by_ratio.name(label),
            "other": by_ratio.name(other),
            "own": numbers.fixed(label.gain_ratio, decimals),
            "rival": numbers.fixed(other.gain_ratio, decimals),
        }
        if not label.best:
            return [
                _(
                    "Gain ratio defeats the row label {label}: {other} scores {rival} against its {own}.",
                    **values,
                )
            ]
        if other.best:
            return [
                _(
                    "Gain ratio only brings the row label {label} down to a tie with {other}, at {own}.",
                    **values,
                )
            ]
        return [
            _(
                "Gain ratio does not defeat the row label {label} here: {own} beats {other}’s {rival}.",
                **values,
            )
        ]

    def _name(self, rival: Question) -> Cell:
        name, label = phrases.split_name(self.comparison.data, rival), self.labels[rival]
        return Cell(name if name == label else f"{label}: {name}", strong=True)

    def _cells(self, criterion: str) -> list[Cell]:
        chosen = self.comparison.choices[criterion]
        scores = [self.score(criterion, rival).value for rival in self.rivals]
        decimals = _enough_decimals(scores, self.comparison.visits[criterion].notation.decimals)
        return [
            Cell(numbers.fixed(score, decimals) + " ✓" * (rival == chosen), strong=rival == chosen)
            for rival, score in zip(self.rivals, scores, strict=True)
        ]


def _ranked(visit: Visit) -> list[Candidate]:
    valid = [candidate for candidate in visit.candidates if candidate.status == Status.VALID]
    return sorted(valid, key=lambda c: (not c.best, 0 if c.best else -visit.score(c)))


def _labels_rows(visit: Visit, candidate: Candidate) -> bool:
    """Whether the attribute is a category that differs in every row of the table."""
    column = visit.data.attributes[candidate.attribute]
    return not column.numeric and len(np.unique(column.values)) == len(visit.data) >= LEAST_LABELLED


def _enough_decimals(scores: list[float], decimals: int) -> int:
    """More than usual, where scores that differ would look like a tie."""
    different = len({numbers.significant(score, 8) for score in scores})
    while decimals < 9 and len({numbers.fixed(score, decimals) for score in scores}) < different:
        decimals += 1
    return decimals
