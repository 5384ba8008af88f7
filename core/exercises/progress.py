"""A student's progress by skill, as a small record that the browser keeps."""

import json
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace

from ..lessons.frames import Cell, Row, Table
from ..text import InputError, _
from .kinds import KINDS

FORMAT = 1
RECENT = 8  # exercises that count towards a skill
LONGEST = 10_000


@dataclass(frozen=True)
class Progress:
    skills: Mapping[str, str] = field(default_factory=dict)  # by kind, oldest first: 1 if right first time
    day: str = ""
    right: int = 0  # on that day, as is `tried`
    tried: int = 0
    latest: int = 0  # a checksum of the last exercise, so that reloading it does not count twice

    def on(self, day: str) -> "Progress":
        return self if day == self.day else replace(self, day=day, right=0, tried=0)

    def after(self, kind: str, right: bool, day: str, checksum: int) -> "Progress":
        if checksum == self.latest:
            return self
        today, recent = self.on(day), (self.skills.get(kind, "") + str(int(right)))[-RECENT:]
        return Progress({**self.skills, kind: recent}, day, today.right + right, today.tried + 1, checksum)

    def strength(self, kind: str) -> float:
        """From 0 to 1, with later exercises counting more. A skill not yet tried stands at a half."""
        strength = 0.5
        for outcome in self.skills.get(kind, ""):
            strength += (int(outcome) - strength) * 0.4
        return strength

    def streak(self, kind: str) -> int:
        """How many of the latest were right first time, up to RECENT."""
        return len(self.skills.get(kind, "").rpartition("0")[2])

    def weakest(self) -> str:
        """Of equally weak skills, the earliest in the course."""
        return min(KINDS, key=self.strength)

    def table(self) -> Table:
        weakest, rows = self.weakest(), []
        for name, kind in KINDS.items():
            recent = self.skills.get(name, "")
            marks = Cell(recent.translate(str.maketrans("10", "✓✗")) or "–")
            bar = Cell(bar=self.strength(name) if recent else None)
            rows.append(Row((Cell(kind.title), marks, bar), "current" if name == weakest else "plain"))
        return Table((_("Skill"), _("Lately"), ""), tuple(rows))

    def text(self) -> str:
        return json.dumps({"format": FORMAT, **asdict(self)})


def read_progress(text: str) -> Progress:
    """Skills that this release does not know are kept."""
    if not text:
        return Progress()
    try:
        record = json.loads(text[:LONGEST])
        version = record.pop("format")
        progress = Progress(**record) if version == FORMAT else None
        later = version > FORMAT
        if progress and _is_sound(progress):
            return progress
    except (AttributeError, KeyError, RecursionError, TypeError, ValueError):
        later = False
    if later:
        raise InputError(_("Your progress was saved by a later TreeTrace, so this one cannot add to it."))
    raise InputError(_("The progress saved in this browser is damaged, so nothing is being added to it."))


def _is_sound(progress: Progress) -> bool:
    counts = (progress.right, progress.tried, progress.latest)
    return (
        all(type(count) is int for count in counts)
        and 0 <= progress.right <= progress.tried
        and isinstance(progress.day, str)
        and all(re.fullmatch(f"[01]{{0,{RECENT}}}", recent) for recent in progress.skills.values())
    )
