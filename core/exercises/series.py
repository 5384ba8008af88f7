"""The search: draw tasks, pose the promising ones, and give out those that are fair and new."""

import itertools
import math
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..text import InputError, _, listing
from .drawing import MOST_ROWS, Draw
from .fairness import all_answers, answer_key, flaws
from .model import WISH_NAMES, Exercise, Task

MOST_DRAWS = 2000  # in search of one exercise
MOST_POSED, FEWEST_POSED = 30, 6
WHOLE_DRAWS = 40  # enough to meet every task that a whole table has
NEIGHBOURS = 4  # so many variants in a row keep clear of each other's answers


class Posed(NamedTuple):
    exercise: Exercise
    flaws: int
    key: Hashable  # its final answers
    steps: Hashable  # all its answers


class Series:
    def __init__(self, draw: Draw, unlike: Sequence[Hashable] = ()) -> None:
        self.draw, self.answers, self.history = draw, set(unlike), list(unlike)
        self.tasks: set[Hashable] = set()  # those given out
        self.steps: set[Hashable] = set()  # and all the answers of each
        self.spare: dict[Hashable, Posed] = {}  # passed over, by their tasks
        # Towards the end of a long series, new answers are rare, and worth a longer search.
        self.patience = MOST_POSED if draw.pool else max(MOST_POSED, min(2 * draw.many, 5 * MOST_POSED))
        self.gists: dict[Hashable, Hashable] = {}  # the answer key that each has had
        self.allowed = 0  # flaws: a given table may have no fair exercise in it

    def from_parts(self) -> Iterator[Exercise]:
        """On some rows and columns of the given table, or on made-up tables."""
        while True:
            yield self._from_spare(self.allowed) or self._search(self.draw, MOST_DRAWS) or self._second_best()

    def from_the_whole_table(self) -> Iterator[Exercise]:
        """The table as its owner knows it comes first, even if it makes a less than fair exercise.

        But among several variants, none should let a wrong method earn the marks.
        """
        if self.draw.pool is None or len(self.draw.pool.rows) > MOST_ROWS:
            return
        whole = replace(self.draw, whole=True, picky=False)
        while exercise := self._search(whole, WHOLE_DRAWS):
            yield exercise
        lucky = [task for task, one in self.spare.items() if any(part.unseen for part in one.exercise.parts)]
        aside = {identity: self.spare.pop(identity) for identity in lucky if self.draw.many > 1}
        if not self.tasks and (exercise := self._from_spare(math.inf)):
            yield exercise
        self.spare |= aside

    def _search(self, draw: Draw, tries: int) -> Exercise | None:
        tasks = filter(None, (draw.kind.draw(draw) for _try in range(tries)))
        posed = 0
        for task in itertools.islice(tasks, self.patience):
            identity = _identity(task)
            if identity in self.tasks or identity in self.spare:
                continue
            # Posing is the dear part. One exercise in hand is enough to show that answers can come round.
            if self.gists.get(task.gist) in self.answers and self._has_fair_spare():
                continue
            if (posed := posed + 1) > MOST_POSED and self._has_fair_spare():
                break
            try:
                exercise = draw.kind.pose(task, draw.conventions)
            except InputError:
                continue
            key, steps = answer_key(exercise), all_answers(exercise.parts, draw.conventions.decimals)
            self.spare[identity] = Posed(exercise, flaws(exercise), key, steps)
            if task.gist is not None:
                self.gists[task.gist] = key
            if self._will_do(identity, self.allowed):
                return self._taken(identity)
        return None

    def _second_best(self) -> Exercise:
        """A fair exercise whose answer has come before; or, on a given table, the fairest that is left."""
        if self._has_fair_spare():
            self.patience = FEWEST_POSED  # a new answer is no longer worth a long search
            return self._come_round(self.allowed) or self._second_best()
        if self.patience == FEWEST_POSED:
            self.patience = MOST_POSED
            return self._search(self.draw, MOST_DRAWS) or self._second_best()
        if self.draw.pool is None:
            exercise = self._search(self.draw, 5 * MOST_DRAWS)
        else:
            self.draw = replace(self.draw, picky=False)
            exercise = self._search(self.draw, MOST_DRAWS) or self._from_spare(math.inf)
            exercise = exercise or self._come_round(math.inf)
        if exercise is None:
            raise self.refusal()
        self.allowed = max(self.allowed, flaws(exercise))
        return exercise

    def _come_round(self, most: float) -> Exercise | None:
        """Forget the answers given, but for as many of the latest as can be avoided."""
        for kept in range(NEIGHBOURS, -1, -1):
            self.answers = set(self.history[::-1][:kept])
            if exercise := self._from_spare(most) or self._search(self.draw, MOST_DRAWS):
                return exercise
        return None

    def _from_spare(self, most: float) -> Exercise | None:
        """The fairest. Where a final answer comes again, the steps to it should still be new."""
        fit = {
            identity: (one.flaws, one.steps in self.steps)
            for identity, one in self.spare.items()
            if self._will_do(identity, most)
        }
        return self._taken(min(fit, key=fit.__getitem__)) if fit else None

    def _has_fair_spare(self) -> bool:
        return any(one.flaws <= self.allowed for one in self.spare.values())

    def _will_do(self, identity: Hashable, most: float) -> bool:
        one = self.spare[identity]
        return one.flaws <= most and one.key not in self.answers

    def _taken(self, identity: Hashable) -> Exercise:
        exercise, _flaws, key, steps = self.spare.pop(identity)
        self.tasks.add(identity)
        self.steps.add(steps)
        self.answers.add(key)
        self.history.append(key)
        return exercise

    def refusal(self) -> InputError:
        kind, wishes = self.draw.kind.title, [WISH_NAMES[w] for w in sorted(self.draw.wishes.asked)]
        if self.tasks:
            words = _(
                "Only {n} different “{kind}” exercises were found. Ask for fewer, or use another table.",
                n=len(self.tasks),
                kind=kind,
            )
        elif self.draw.pool is None:
            words = _("No fair “{kind}” exercise was found. Use more decimals, or drop a request.", kind=kind)
        elif wishes:
            words = _(
                "No “{kind}” exercise was found with: {wishes}. Drop a request, or use another table.",
                kind=kind,
                wishes=listing(wishes),
            )
        else:
            words = _(
                "No rows of this table make a “{kind}” exercise that can be done by hand. Use another table.",
                kind=kind,
            )
        return InputError(words)


def _identity(task: Task) -> Hashable:
    data = task.data
    names = data and tuple((column.name, column.categories) for column in (*data.attributes, data.target))
    return task.picks, names, data and (data.matrix.tobytes(), data.target.values.tobytes())
