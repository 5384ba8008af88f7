"""The record of a run: the tree as grown, every candidate's scores, and the final tree."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..data import Dataset, Source, new_rows
from ..lazy import cached_property
from .candidates import Candidates, Status, gain_ratio
from .cases import Cases
from .choose import best_candidates
from .midpoints import centred
from .predict import predict
from .prune.decisions import Pruning
from .questions import NONE, Question
from .search.ranks import ranks_of
from .settings import Settings
from .tree import Tree

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Candidate:
    """One attribute at one node."""

    attribute: int
    question: Question | None  # None where it has no split to offer
    known: float
    remainder: float
    gain: float
    split_info: float
    gain_ratio: float
    cuts: int
    status: Status
    best: bool  # it has the highest score, alone or in a tie


@dataclass(frozen=True, eq=False, repr=False)
class Trace:
    settings: Settings
    root: Cases  # the rows that the tree was grown on
    grown: Tree
    candidates: Candidates
    candidate_rows: Ints  # for each node of `grown`, its row of `candidates`; NONE if it stopped unscored
    tree: Tree  # after pruning; `grown` itself if that changed nothing
    pruning: Pruning | None = None

    @property
    def data(self) -> Dataset:
        return self.grown.data

    def cases_at(self, node: int) -> Cases:
        """The rows at a node of `grown`. They are found again, not stored."""
        return cases_at(self.grown, self.data.matrix, self.root, node)

    @property
    def was_pruned(self) -> bool:
        return self.tree is not self.grown

    @property
    def weighed_pruning(self) -> bool:
        """Whether any subtree was up for pruning, even if all were kept."""
        return self.pruning is not None and len(self.pruning.decisions) > 0

    @cached_property
    def contenders(self) -> Bools:
        """Scored nodes x attributes: those that were candidates, even if they lost."""
        contenders: Bools = self.candidates.status < Status.NOT_DRAWN
        return contenders

    def candidates_at(self, node: int) -> list[Candidate]:
        return self.candidates_of(np.array([node]))[0]

    def candidates_of(self, nodes: Ints) -> list[list[Candidate]]:
        """A list for each of these nodes of `grown`. It is empty if the node stopped unscored."""
        scores, scored = self.candidates, np.flatnonzero(self.candidate_rows[nodes] != NONE)
        rows = self.candidate_rows[nodes[scored]]
        owners, attributes = self.contenders[rows].nonzero()
        found: list[list[Candidate]] = [[] for _node in nodes]
        if not len(owners):
            return found
        at = rows[owners], attributes
        questions = centred(*scores.splits(*at), self.data, self.settings)
        has_branches = ~ranks_of(self.data).numeric[attributes] & (self.settings.categories == "multiway")
        columns = zip(
            attributes.tolist(),
            questions.without(questions.multiway & ~has_branches).listed(),
            scores.known[at].tolist(),
            scores.remainder[at].tolist(),
            scores.gain[at].tolist(),
            scores.split_info[at].tolist(),
            gain_ratio(scores.gain[at], scores.split_info[at]).tolist(),
            scores.cuts[at].tolist(),
            map(Status, scores.status[at].tolist()),
            best_candidates(scores, rows)[owners, attributes].tolist(),
            strict=True,
        )
        for owner, values in zip(scored[owners].tolist(), columns, strict=True):
            found[owner].append(Candidate(*values))
        return found

    def predict(self, rows: Source) -> list[str] | list[float]:
        """The class or the number for each row of a DataFrame, an array, a file or a list of dicts."""
        return self.data.target.listed(predict(self.tree, new_rows(self.data, rows).matrix))

    def to_json(self) -> str:
        from .records import as_json

        return as_json(self)

    def to_frame(self) -> "pd.DataFrame":
        """One row for each candidate of each node, and one for each leaf that has none."""
        import pandas as pd

        from .records import COLUMNS, as_rows

        return pd.DataFrame(as_rows(self), columns=COLUMNS)

    def __repr__(self) -> str:
        return f"<Trace: {self.settings.algorithm} for {self.data.target.name!r}, {len(self.tree)} nodes>"


def cases_at(tree: Tree, matrix: Floats, root: Cases, node: int) -> Cases:
    """Those of the rows at the root that reach a node, in the table's order."""
    cases = root
    for below in tree.path(node)[1:]:
        moved = tree.step_down(matrix, cases)[0]
        cases = moved.where(moved.nodes == below)
    order = np.argsort(cases.rows, kind="stable")
    return Cases(cases.rows[order], np.zeros_like(order), cases.weights[order])
