"""A lesson whose steps are few enough to be listed beforehand."""

from collections.abc import Callable, Sequence
from itertools import accumulate

from ..frames import Frame, Lesson

Step = Callable[[], Frame]


class ScriptedLesson(Lesson):
    def __init__(self, *sections: Sequence[Step]) -> None:
        """The steps, grouped by section. An empty section is left out."""
        self._steps = [step for section in sections for step in section]
        self.sections = (0, *accumulate(len(section) for section in sections if section))[:-1]

    def __len__(self) -> int:
        return len(self._steps)

    def frame(self, step: int) -> Frame:
        return self._steps[step]()
