"""Whether a list holds records, and the chance that its table is wholly right."""

from typing import NamedTuple

import numpy as np

from listcrawl.segment.auto.arrays import Floats, Ints, sigmoid


class Judge(NamedTuple):
    """Boosted trees, each complete and stored breadth first, and a logistic regression."""

    feature: Ints
    threshold: Floats
    leaf: Floats
    confidence_weights: Floats

    def odds_of_records(self, signs: Floats) -> Floats:
        tree_count, branch_count = self.feature.shape
        trees, lists = np.arange(tree_count), np.arange(len(signs))[:, None]
        node = np.zeros((len(signs), tree_count), np.int64)
        for _ in range(branch_count.bit_length()):
            is_above = signs[lists, self.feature[trees, node]] > self.threshold[trees, node]
            node = 2 * node + 1 + is_above
        odds: Floats = self.leaf[trees, node - branch_count].sum(1)
        return odds

    def confidence(self, odds_of_records: Floats, doubts: Floats) -> Floats:
        weights = self.confidence_weights
        return sigmoid(odds_of_records) * sigmoid(doubts @ weights[:-1] + weights[-1])
