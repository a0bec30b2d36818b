"""Gradient-boosted trees, in a form that NumPy can run on many rows at once."""

from typing import NamedTuple

import numpy as np

from listcrawl.segment.auto.arrays import Floats, Ints


class Trees(NamedTuple):
    """A row for each tree. Every tree is complete, and stored breadth first."""

    feature: Ints
    threshold: Floats
    leaf: Floats

    def odds(self, rows: Floats) -> Floats:
        tree_count, branch_count = self.feature.shape
        trees = np.arange(tree_count)
        row_starts = np.arange(len(rows))[:, None] * rows.shape[1]
        node = np.zeros((len(rows), tree_count), np.int64)
        for _ in range(branch_count.bit_length()):
            branch = node + trees * branch_count
            is_above = rows.take(self.feature.take(branch) + row_starts) > self.threshold.take(
                branch
            )
            node += node + 1 + is_above
        odds: Floats = self.leaf.take(node + trees * (branch_count + 1) - branch_count).sum(1)
        return odds
