"""Rows on their way down a tree.

A case is a row at a node, with a weight. A row whose tested value is missing goes down every branch,
each time with that branch's share of its weight, so one row can be several cases.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Floats, Ints, every
from ..data.dataset import UNSEEN
from ..lazy import cached_property
from ..text import InputError, _

MISSING = -2  # in place of a branch: the row has no value. UNSEEN: it has a value with no branch.
MOST_CASES = 4_000_000  # at one level of a tree
MOST_EMPTY = 50  # an attribute with more categories gets branches only for those that have rows


@dataclass(frozen=True)
class Cases:
    rows: Ints
    nodes: Ints
    weights: Floats

    @classmethod
    def at_root(cls, weights: Floats) -> "Cases":
        """Rows of weight 0 are left out."""
        rows = np.flatnonzero(weights)
        return cls(rows, np.zeros_like(rows), weights[rows].astype(float))

    @classmethod
    def joined(cls, parts: list["Cases"]) -> "Cases":
        return cls(
            np.concatenate([part.rows for part in parts]),
            np.concatenate([part.nodes for part in parts]),
            np.concatenate([part.weights for part in parts]),
        )

    def __len__(self) -> int:
        return len(self.rows)

    def where(self, wanted: Bools) -> "Cases":
        return self if every(wanted) else self.take(wanted.nonzero()[0])

    def take(self, chosen: Ints) -> "Cases":
        return Cases(self.rows.take(chosen), self.nodes.take(chosen), self.weights.take(chosen))

    def within(self, wanted_nodes: Bools) -> "Cases":
        """The cases at some of the nodes, which are numbered from 0 again."""
        kept = self.where(wanted_nodes.take(self.nodes))
        return Cases(kept.rows, (wanted_nodes.cumsum() - 1).take(kept.nodes), kept.weights)


@dataclass(frozen=True)
class Links:
    """Which child each branch leads to, sorted by parent and then by branch."""

    nodes: int  # parents are numbered below this
    parent: Ints
    branch: Ints
    child: Ints
    weight: Floats  # of the training rows that took the branch

    @cached_property
    def counts(self) -> Ints:
        return np.bincount(self.parent, minlength=self.nodes)

    @cached_property
    def starts(self) -> Ints:
        return np.cumsum(self.counts) - self.counts

    @cached_property
    def binary(self) -> bool:
        """Whether every parent has exactly the branches 0 and 1."""
        return bool((self.counts[self.parent] == 2).all() and self.branch.max(initial=0) < 2)

    @cached_property
    def shares(self) -> Floats:
        """Each branch's part of a row with no value. Where no row had a value, the parts are equal."""
        known = np.bincount(self.parent, self.weight, self.nodes)[self.parent]
        shares: Floats = np.divide(self.weight, known, out=1 / self.counts[self.parent], where=known > 0)
        return shares

    def follow(self, nodes: Ints, branches: Ints) -> Ints:
        """The child on each branch, or UNSEEN if there is none."""
        if self.binary and branches.max(initial=0) < 2:
            return self.child.take(self.starts[nodes] + branches)
        link = np.minimum(self.starts[nodes] + branches, len(self.child) - 1)
        children: Ints = self.child[link]
        astray = np.flatnonzero((self.branch[link] != branches) | (self.parent[link] != nodes))
        if len(astray):  # some branches of these nodes were left out, so counting along does not work
            keys, wanted = _packed(self.parent, self.branch), _packed(nodes[astray], branches[astray])
            link = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
            children[astray] = np.where(keys[link] == wanted, self.child[link], UNSEEN)
        return children


def branch_out(cases: Cases, branches: Ints, widths: Ints) -> tuple[Cases, Links]:
    """New children, numbered from 0, for nodes whose tests have so many branches; and the cases at them."""
    has_branch = branches >= 0
    known, taken = (cases, branches) if every(has_branch) else (cases.where(has_branch), branches[has_branch])
    if every(widths <= MOST_EMPTY):
        parent, branch = spread(widths)
        children = (widths.cumsum() - widths).take(known.nodes) + taken
    else:
        keys = _packed(known.nodes, taken)
        listed = np.union1d(_packed(*spread(np.where(widths <= MOST_EMPTY, widths, 0))), keys)
        parent, branch, children = listed >> 32, listed & 0xFFFFFFFF, listed.searchsorted(keys)
    weight = np.bincount(children, known.weights, len(parent)).astype(float, copy=False)
    links = Links(len(widths), parent, branch, np.arange(len(parent)), weight)
    moved = Cases(known.rows, children, known.weights)
    return moved if known is cases else _with_missing(moved, cases.where(branches == MISSING), links), links


def send_down(cases: Cases, branches: Ints, links: Links) -> tuple[Cases, Cases]:
    """The cases at the children, and those that stay where they are because their value has no branch."""
    children = links.follow(cases.nodes, np.maximum(branches, 0))
    children[branches < 0] = UNSEEN
    moved = Cases(cases.rows, children, cases.weights).where(children >= 0)
    stuck = cases.where((children < 0) & (branches != MISSING))
    return _with_missing(moved, cases.where(branches == MISSING), links), stuck


def spread(counts: Ints) -> tuple[Ints, Ints]:
    """(i, j) for each i and each j below counts[i]."""
    owner = np.arange(len(counts)).repeat(counts)
    return owner, np.arange(len(owner)) - (counts.cumsum() - counts).take(owner)


def _with_missing(moved: Cases, missing: Cases, links: Links) -> Cases:
    return Cases.joined([moved, _divided(missing, links)]) if len(missing) else moved


def _divided(cases: Cases, links: Links) -> Cases:
    counts = links.counts[cases.nodes]
    if counts.sum() > MOST_CASES:
        raise InputError(
            _(
                "Rows with missing values would be divided into more than {most} parts. Set aside the "
                "columns that have many gaps and many different values, or limit the depth of the tree.",
                most=f"{MOST_CASES:,}",
            )
        )
    case, offset = spread(counts)
    link = links.starts[cases.nodes[case]] + offset
    parts = Cases(cases.rows[case], links.child[link], cases.weights[case] * links.shares[link])
    return parts.where(parts.weights > 0)


def _packed(nodes: Ints, branches: Ints) -> Ints:
    return (nodes << 32) | branches
