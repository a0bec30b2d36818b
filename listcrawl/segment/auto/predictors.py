"""The named figures from which confidences and the verdict are worked out."""

import numpy as np

from listcrawl.segment.auto.arrays import Flags, Floats, Groups, Ints, Numbers, run_starts, sigmoid
from listcrawl.segment.auto.features import Encoded
from listcrawl.segment.auto.network import Scores

Evidence = dict[str, Numbers]
"""Figures by name, all with a row for each cell, line or list."""


def logit(chances: Numbers) -> Numbers:
    clipped = np.clip(chances, 1e-5, 1 - 1e-5)
    logits: Numbers = np.log(clipped / (1 - clipped))
    return logits


def of_cells(
    chances: Floats, fields: Floats, vectors: Floats, line: Ints, owner: Ints, column: Ints
) -> Evidence:
    """The tagger's opinion of each cell, and how the cell agrees with the list's other lines."""
    columns = Groups(owner, column)
    others = np.maximum(np.bincount(owner[run_starts(line)])[owner] - 1, 1)
    widths = np.bincount(line)[line]
    as_wide = Groups(owner, widths)
    logits = logit(chances)

    def mean_logit(groups: Ints) -> Numbers:
        means: Numbers = (np.bincount(groups, logits.clip(max=8)) / np.bincount(groups))[groups]
        return means

    return {
        "tagger": logits,
        "tagger, over the column": mean_logit(columns.label),
        "tagger, over the list": mean_logit(owner),
        "chance of its field": fields.max(1),
        "lines with this column": (columns.sizes[columns.label] - 1) / others,
        "lines as wide": (as_wide.sizes[as_wide.label] / widths - 1) / others,
        "fit to its column": np.vecdot(vectors, columns.means(vectors)[columns.label]),
    }


def of_plainness(are_plain: Flags, owner: Ints) -> Evidence:
    """Whether punctuation alone settles each cell, and what share of its list's cells."""
    shares = np.bincount(owner, are_plain) / np.bincount(owner)
    return {"plain": are_plain, "plain share of the list": shares[owner]}


def of_kind(encoded: Encoded, scores: Scores) -> Evidence:
    """For each list: the network's opinion, and how clearly the lines have separators."""
    is_first = encoded.is_first
    owner = encoded.owner[is_first]
    separators = np.where(is_first, -8, scores.separator).clip(-8, 8)
    strongest = np.maximum.reduceat(separators, np.flatnonzero(is_first))
    records, single, menu = scores.kind.T
    # Menus have separators too, so these speak only against prose.
    prose_share = sigmoid(single - menu)
    return {
        "records": (records - np.logaddexp(single, menu)).clip(-10, 10),
        "menu rather than prose": (menu - single).clip(-6, 6),
        "clearest separator": np.bincount(owner, strongest) / np.bincount(owner) * prose_share,
    }


def of_wholes(chances: Numbers, whole: Ints) -> Evidence:
    """For each line given its cells' chances of being right, or each list given its lines'."""
    starts = np.flatnonzero(run_starts(whole))
    return {
        "all parts": logit(np.multiply.reduceat(chances, starts)),
        "weakest part": logit(np.minimum.reduceat(chances, starts)),
    }
