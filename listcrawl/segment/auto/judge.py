"""Whether a list holds records, and the chance that its table is wholly right."""

from typing import NamedTuple

from listcrawl.segment.auto.arrays import Floats, sigmoid
from listcrawl.segment.auto.trees import Trees


class Judge(NamedTuple):
    records: Trees
    rightness: Floats
    """A logistic regression on a table's doubts; the last weight is the intercept."""

    def confidence(self, odds_of_records: Floats, doubts: Floats) -> Floats:
        return sigmoid(odds_of_records) * sigmoid(doubts @ self.rightness[:-1] + self.rightness[-1])
