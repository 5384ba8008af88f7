"""The files that the matrix hands to a page, to the command and to Python alike."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from benchmarks.tables import Options, mixed
from core.data.export import csv_bytes, xlsx_bytes
from core.exercises.exams import Plan, Question, build, pack_bytes
from core.methods.hierarchy import MOST_ROWS

KINDS = ("entropy", "gain", "gain-ratio", "gini", "root")
STUDENTS = 3  # for each variant
SIZES = {"small": (150, 4), "large": (10_000, 30)}  # rows of the table, and variants of the exam


@dataclass(frozen=True)
class Inputs:
    folder: Path
    variants: int
    seed: int

    def __truediv__(self, name: str) -> Path:
        return self.folder / name

    def plan(self, variants: int | None = None, seed: int | None = None) -> Plan:
        questions = tuple(map(Question, KINDS))
        return Plan(questions, variants or self.variants, self.seed if seed is None else seed, "en")


def written(folder: Path, size: str, options: Options) -> Inputs:
    rows, variants = SIZES[size]
    files = Inputs(folder / size, options.repeats(variants), options.seed)
    files.folder.mkdir()
    table = mixed(options.rows(rows), options.seed)
    numbers = table.filter(regex="^[xy]")
    frames = {
        "table": table,
        "numbers": numbers,
        "points": numbers[:MOST_ROWS],
        "new": mixed(len(table), options.seed + 1).drop(columns="y"),
        "row": table[:1].drop(columns="y"),
    }
    for name, frame in frames.items():
        frame.to_csv(files / f"{name}.csv", index=False)
    (files / "table.xlsx").write_bytes(xlsx_bytes([table.columns, *table.itertuples(index=False)]))
    exam = build(files.plan())
    (files / "pack.json").write_bytes(pack_bytes(exam))
    (files / "draft.json").write_bytes(pack_bytes(build(files.plan(1, options.seed + 1))))
    random = np.random.default_rng(options.seed)
    answers = [
        [f"s{variant.id}-{seat}", variant.id]
        + [str(part.answer if random.random() < 0.7 else round(random.random(), 3)) for part in variant.parts]
        for variant in exam.variants
        for seat in range(STUDENTS)
    ]
    header = ["student", "variant", *(part.id for part in exam.variants[0].parts)]
    (files / "answers.csv").write_bytes(csv_bytes([header, *answers]))
    return files
