"""What an exercise is: plain frozen data, which every writer can lay out and a pack can hold.

A formula is text that says how a value follows from earlier parts, whose ids stand in braces:
"{c} / {d}". Marking works it out with the student's own values, and so carries an error forward.
"""

import re
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ..data.dataset import Column, Dataset
from ..lazy import cached_property
from ..lessons.frames import Block
from ..maths.expression import Symbol
from ..maths.notation import Notation
from ..maths.numbers import DECIMALS
from ..text import Words, _

REFERENCE = re.compile(r"\{(\w+)\}")
NO_TARGET = ""  # the name of the column that stands in for the target of a table that has none


@dataclass(frozen=True)
class Conventions:
    """The matters on which courses differ. An exercise states those that bear on it."""

    names: str = "H"  # one of NOTATIONS
    decimals: int = DECIMALS
    log_base: float = 2
    sample_sd: bool = False
    half_alpha: bool = True  # AdaBoost's alpha has the factor ½

    @property
    def notation(self) -> Notation:
        return Notation(self.names, self.decimals)


@dataclass(frozen=True)
class Wishes:
    """What to ask of the generator. Each kind lists the ones that it can grant."""

    disagree: bool = False  # gain and gain ratio choose different attributes
    tie: bool = False
    row_label: bool = False  # a column that names each row is the trap
    no_calculator: bool = False  # a table of logarithms is given

    @property
    def asked(self) -> frozenset[str]:
        return frozenset(name for name, wanted in vars(self).items() if wanted)


WISH_NAMES = {
    "disagree": _("Gain and gain ratio disagree"),
    "tie": _("There is a tie"),
    "row_label": _("A row label is the trap"),
    "no_calculator": _("No calculator is needed"),
}


@dataclass(frozen=True)
class Mistake:
    name: str  # the same in every language and release: "divided-by-remainder"
    value: float | str  # the number that it gives, or the key of the option that it picks
    title: Words  # a short sentence, true of any table: "Divided by the remainder."
    explanation: Words  # in this table's terms, without the answer
    tolerance: float = 0
    follows: str = ""  # a formula, if it can also be made with the student's own earlier values


@dataclass(frozen=True)
class Option:
    key: str  # what a student writes
    words: Words  # what a student reads
    score: str = ""  # a formula; by the student's own values, the highest score is the choice to make


@dataclass(frozen=True)
class Part:
    """One thing to answer: a number, or a choice if there are `options`."""

    id: str
    prompt: Words | Symbol
    quantity: str  # a field name of the trace, such as "gain_ratio"; "attribute" for a choice of one
    attribute: str | None
    answer: float | str  # unrounded; for a choice, the key of the first right option
    tolerance: float = 0  # absolute and inclusive
    options: tuple[Option, ...] = ()
    accepted: tuple[str, ...] = ()  # the keys of all the right options: several in a tie
    marks: float = 1
    follows: str = ""  # a formula, if it builds on earlier parts
    mistakes: tuple[Mistake, ...] = ()
    hints: tuple[Words, ...] = ()  # the gentlest first
    working: tuple[Block, ...] = ()
    final: bool = False  # asked for even when the steps are not
    unseen: tuple[Mistake, ...] = ()  # those that happen to give the right number, and so are not listed
    threshold: float | None = None  # where several parts are about one numeric attribute


@dataclass(frozen=True)
class Task:
    """All that a kind needs to pose an exercise, with no chance left in it."""

    data: Dataset | None
    picks: tuple[int, ...] = ()  # an attribute, a node, some counts: the kind knows
    wishes: Wishes = field(default_factory=Wishes)
    gist: Hashable = field(default=None, compare=False)  # if given, tasks that share it share their answer


@dataclass(frozen=True)
class Replay:
    """Where the replay shows the same working."""

    data: Dataset
    choices: Mapping[str, Any]  # fields of Settings and Notation
    attribute: int | None = None
    node: int = 0


@dataclass(frozen=True)
class Exercise:
    kind: str
    task: Task
    conventions: Conventions
    prompt: Words
    given: tuple[Block, ...]  # all that the student is shown: the table, a tree, counts, logarithms
    stated: tuple[Words, ...]  # the conventions that bear on it, as sentences
    parts: tuple[Part, ...]
    replay: Replay | None = None

    @property
    def solution(self) -> tuple[Block, ...]:
        return tuple(block for part in self.parts for block in part.working)

    @property
    def marks(self) -> float:
        return sum(part.marks for part in self.parts)

    @property
    def target(self) -> str | None:
        data = self.task.data
        return data.target.name if data and data.target.name != NO_TARGET else None

    @property
    def columns(self) -> list[str]:
        """The table's names, the target last. Empty for an exercise with no table."""
        return [column.name for column in self._table]

    @cached_property
    def rows(self) -> list[list[str]]:
        """The table's cells, with ? where a value is missing."""
        columns = (map(column.label, column.values.tolist()) for column in self._table)
        return [list(row) for row in zip(*columns, strict=True)]

    @property
    def _table(self) -> tuple[Column, ...]:
        data = self.task.data
        return (*data.attributes, *([data.target] if self.target else [])) if data else ()

    def final_only(self) -> "Exercise":
        """Without the guiding steps, whose marks and working go to the next final part."""
        parts: list[Part] = []
        steps: list[Part] = []
        for part in self.parts:
            steps.append(part)
            if part.final:
                hints = tuple(dict.fromkeys(hint for step in steps[::-1] for hint in step.hints))
                working = tuple(block for step in steps for block in step.working)
                whole = replace(part, marks=sum(step.marks for step in steps), hints=hints, working=working)
                parts.append(renamed(whole, {part.id: chr(ord("a") + len(parts))}))
                steps = []
        return replace(self, parts=tuple(parts))

    def numbered(self, number: int) -> "Exercise":
        """As one question of several: its parts a, b, ... become 1a, 1b, ..., in the formulas too."""
        ids = {part.id: f"{number}{part.id}" for part in self.parts}
        return replace(self, parts=tuple(renamed(part, ids) for part in self.parts))


def renamed(part: Part, ids: Mapping[str, str]) -> Part:
    """A formula that needs a part with no new id is dropped."""

    def formula(text: str) -> str:
        kept = all(earlier in ids for earlier in REFERENCE.findall(text))
        return REFERENCE.sub(lambda found: "{" + ids[found[1]] + "}", text) if kept else ""

    def mistake(old: Mistake) -> Mistake:
        return replace(old, follows=formula(old.follows)) if old.follows else old

    return replace(
        part,
        id=ids[part.id],
        follows=formula(part.follows),
        options=tuple(replace(option, score=formula(option.score)) for option in part.options),
        mistakes=tuple(map(mistake, part.mistakes)),
        unseen=tuple(map(mistake, part.unseen)),
    )
