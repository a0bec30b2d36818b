"""The chances that a cell, a line and a table are right, and that a list holds records at all.

The network is surer than it has reason to be. These regressions were fitted to its mistakes on
lists that it was not trained on.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from listcrawl.segment.auto.arrays import Floats, run_starts, sigmoid
from listcrawl.segment.auto.drafts import Draft
from listcrawl.segment.auto.predictors import Evidence, of_wholes

# In held-out lists whose every cell is plain, a larger share than this was right.
MIN_CHANCE_IN_A_PLAIN_LIST = 0.95


class Regression(NamedTuple):
    """A logistic regression. The last weight is the intercept."""

    features: NDArray[np.str_]
    weights: Floats

    def chances(self, evidence: Evidence) -> Floats:
        rows = np.array([evidence[name] for name in self.features.tolist()], np.float32).T
        return sigmoid(rows @ self.weights[:-1] + self.weights[-1])


class Chances(NamedTuple):
    cell: Floats
    line: Floats
    table: Floats
    """That every line is right, if the list holds records."""
    records: Floats


class Calibration(NamedTuple):
    cell: Regression
    line: Regression
    table: Regression
    records: Regression

    def chances(self, draft: Draft) -> Chances:
        is_first = run_starts(draft.line)
        cell = self.cell.chances(draft.cell_evidence)
        is_settled = draft.cell_evidence["plain share of the list"] == 1
        cell[is_settled] = cell[is_settled].clip(MIN_CHANCE_IN_A_PLAIN_LIST)
        weakest = np.minimum.reduceat(cell, np.flatnonzero(is_first))
        line = np.minimum(self.line.chances(of_wholes(cell, draft.line)), weakest)
        table = self.table.chances(of_wholes(line, draft.owner[is_first]))
        return Chances(cell, line, table, self.records.chances(draft.kind_evidence))
