"""A trace as plain data, unrounded: JSON, and a flat table for CSV and pandas."""

import json
from dataclasses import asdict
from enum import IntEnum
from typing import Any

import numpy as np

from ..arrays import Numbers
from ..data.dataset import Dataset
from .cases import Cases
from .predict import descend
from .prune.decisions import Pruning, Verdict
from .questions import NONE, Question
from .trace import Candidate, Trace
from .tree import Stop, Tree

FORMAT = 1
_NODE_COLUMNS = ("parent", "depth", "branch", "n", "impurity", "prediction", "stop")
_CANDIDATE_COLUMNS = ("attribute", "threshold", "remainder", "gain", "split_info", "gain_ratio", "status")
COLUMNS = ("node", *_NODE_COLUMNS, *_CANDIDATE_COLUMNS, "best", "chosen")


def as_json(trace: Trace) -> str:
    record = {
        "format": FORMAT,
        "target": trace.data.target.name,
        "settings": asdict(trace.settings),
        "nodes": _grown_nodes(trace, with_rows=True),
        "tree": node_records(trace.tree),
        "pruning": _pruning(trace, trace.pruning) if trace.pruning else None,
    }
    return json.dumps(record, ensure_ascii=False, allow_nan=False, default=lambda number: number.item())


def as_rows(trace: Trace) -> list[tuple[Any, ...]]:
    """In the order of COLUMNS."""
    rows: list[tuple[Any, ...]] = []
    for node in _grown_nodes(trace, with_rows=False):
        if isinstance(node["branch"], list):
            node["branch"] = ", ".join(node["branch"])
        start = (node["id"], *(node[name] for name in _NODE_COLUMNS))
        for candidate in node["candidates"]:
            scores = (candidate[name] for name in _CANDIDATE_COLUMNS)
            rows.append((*start, *scores, candidate["best"], candidate["attribute"] == node["attribute"]))
        if not node["candidates"]:
            rows.append((*start, *(None for _name in _CANDIDATE_COLUMNS), False, False))
    return rows


def node_records(tree: Tree) -> list[dict[str, Any]]:
    data, held = tree.data, tree.contents
    questions = tree.questions.listed()
    records = []
    for node, question in enumerate(questions):
        parent, prediction = int(tree.parent[node]), float(tree.predictions[node])
        counts = dict(zip(data.classes, map(_whole, held.counts[node].tolist()), strict=True))
        records.append(
            {
                "id": node,
                "parent": None if parent == NONE else parent,
                "depth": int(tree.depth[node]),
                "branch": None
                if parent == NONE
                else _branch(data, questions[parent], int(tree.branch[node])),
                "n": _whole(float(held.n[node])),
                "counts": counts,
                "impurity": float(held.impurity[node]),
                "prediction": prediction if data.regression else data.classes[int(prediction)],
                "attribute": data.attributes[question.attribute].name if question else None,
                "threshold": question.threshold if question else None,
                "stop": None if question else _name(Stop(tree.stop[node])),
            }
        )
    return records


def _grown_nodes(trace: Trace, with_rows: bool) -> list[dict[str, Any]]:
    data, nodes = trace.data, node_records(trace.grown)
    for node, candidates in zip(nodes, trace.candidates_of(np.arange(len(nodes))), strict=True):
        best = [data.attributes[candidate.attribute].name for candidate in candidates if candidate.best]
        node["ties"] = best if len(best) > 1 else []
        node["candidates"] = [_candidate(data, candidate) for candidate in candidates]
    if with_rows:
        for node, (rows, weights) in zip(nodes, _rows_of_nodes(trace), strict=True):
            node["rows"] = rows
            if any(weight != 1 for weight in weights):
                node["weights"] = weights
    return nodes


def _pruning(trace: Trace, pruning: Pruning) -> dict[str, Any]:
    """Nodes are named by their ids in the grown tree."""
    decisions = _transposed(vars(pruning.decisions))
    for decision in decisions:
        decision["verdict"] = _name(Verdict(decision["verdict"]))
        if decision["heir"] == NONE:
            decision.update(heir=None, as_raised=None)
    record: dict[str, Any] = {"method": trace.settings.prune, "decisions": decisions}
    if pruning.validation:
        record["validation_rows"] = pruning.validation.row_numbers.tolist()
    if path := pruning.path:
        record["alpha"] = pruning.alpha
        record["path"] = _transposed({"alpha": path.alphas, "impurity": path.costs, "leaves": path.leaves})
    if tuning := pruning.tuning:
        tried = _transposed({"alpha": tuning.alphas, "error": tuning.errors})
        record["cross_validation"] = {"folds": tuning.folds, "tried": tried}
    return record


def _transposed(columns: dict[str, Numbers]) -> list[dict[str, Any]]:
    rows = zip(*(column.tolist() for column in columns.values()), strict=True)
    return [dict(zip(columns, row, strict=True)) for row in rows]


def _rows_of_nodes(trace: Trace) -> list[tuple[list[int], list[float]]]:
    cases = Cases.joined([cases for cases, _ended in descend(trace.grown, trace.data.matrix, trace.root)])
    order = np.lexsort((cases.rows, cases.nodes))
    ends = np.cumsum(np.bincount(cases.nodes, minlength=len(trace.grown)))[:-1]
    rows, weights = (
        np.split(trace.data.row_numbers[cases.rows[order]], ends),
        np.split(cases.weights[order], ends),
    )
    return [(some.tolist(), parts.tolist()) for some, parts in zip(rows, weights, strict=True)]


def _candidate(data: Dataset, candidate: Candidate) -> dict[str, Any]:
    question = candidate.question
    record: dict[str, Any] = {
        "attribute": data.attributes[candidate.attribute].name,
        "threshold": question.threshold if question else None,
        "remainder": candidate.remainder,
        "gain": candidate.gain,
        "split_info": candidate.split_info,
        "gain_ratio": candidate.gain_ratio,
        "known": _whole(candidate.known),
        "status": _name(candidate.status),
        "best": candidate.best,
    }
    if question and question.subsets:
        record["subsets"] = [_branch(data, question, side) for side in (0, 1)]
    return record


def _branch(data: Dataset, question: Question | None, branch: int) -> str | list[str]:
    assert question is not None
    column = data.attributes[question.attribute]
    if question.subsets:
        return [column.label(code) for code in question.subsets[branch]]
    return ("<=", ">")[branch] if column.numeric else column.label(branch)


def _name(member: IntEnum) -> str:
    return member.name.lower().replace("_", "-")


def _whole(weight: float) -> float:
    return int(weight) if weight.is_integer() else weight
