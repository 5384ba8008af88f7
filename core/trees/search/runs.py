"""Sums along a long row that is really many short ones, end to end: one for each node, say."""

import numpy as np

from ...arrays import Ints, Numbers


class Runs:
    def __init__(self, lengths: Ints) -> None:
        self.lengths = lengths
        self.lasts: Ints = lengths.cumsum() - 1
        self.starts: Ints = self.lasts - (lengths - 1)

    def each(self, of_runs: Numbers) -> Numbers:
        """A value for each run, repeated at each of its positions."""
        return of_runs.repeat(self.lengths, axis=-1)

    def sides(self, amounts: Numbers, same_sums: bool = False) -> Ints:
        """The sums within each run up to each position, and after it: 2 sides x rows x positions.

        `same_sums` promises that the rows are one set of amounts in different orders.
        A running sum may overflow, but whole numbers wrap around, so its differences are still exact.
        """
        both = np.empty((*amounts.shape[:-2], 2, *amounts.shape[-2:]), np.intp)
        running = amounts.cumsum(axis=-1, out=both[..., 0, :, :])
        before, through = self.ends(running[..., :1, :] if same_sums else running)
        np.subtract(through, running, out=both[..., 1, :, :])
        running -= before
        return both

    def ends(self, running: Ints) -> tuple[Ints, Ints]:
        """At each position: a running sum as it was before the run, and at the end of the run."""
        sums = np.zeros((*running.shape[:-1], len(self.lasts) + 1), np.intp)
        sums[..., 1:] = running.take(self.lasts, axis=-1)
        return self.each(sums[..., :-1]), self.each(sums[..., 1:])
