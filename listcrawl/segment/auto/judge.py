"""Whether a list holds records, and the chance that its table is wholly right."""

from typing import NamedTuple

import numpy as np

from listcrawl.segment.auto.arrays import Floats, sigmoid
from listcrawl.segment.auto.evidence import NETWORK_ODDS
from listcrawl.segment.auto.trees import Trees

_NEVER_CERTAIN = np.float32(0.99)


def prior_odds(signs: Floats) -> Floats:
    """The trees start from the network's opinion, much tempered."""
    odds: Floats = signs[:, NETWORK_ODDS].clip(-12, 12) * np.float32(0.15)
    return odds


class Judge(NamedTuple):
    records: Trees
    rightness: Floats
    """A logistic regression on a table's doubts; the last weight is the intercept."""

    def odds_of_records(self, signs: Floats) -> Floats:
        return prior_odds(signs) + self.records.odds(signs)

    def confidence(self, odds_of_records: Floats, doubts: Floats) -> Floats:
        is_right = sigmoid(doubts @ self.rightness[:-1] + self.rightness[-1])
        chance: Floats = np.minimum(sigmoid(odds_of_records) * is_right, _NEVER_CERTAIN)
        return chance
