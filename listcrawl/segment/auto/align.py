"""Puts a list's cells into columns: like cells together, and never two cells of one line.

A column is a cluster of cells, so a field has one column wherever each line puts it.
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import accumulate, pairwise

import numpy as np

from listcrawl.segment.auto.arrays import Flags, Floats, Ints, factorize

# Clusters join while their cells' vectors agree this well on average.
MIN_SIMILARITY = 0.36
# Clustering takes cubic time, so cells are first gathered into at most this many slots.
MAX_SLOTS = 160

Pattern = tuple[Hashable, ...]
"""The kind of each of a line's cells."""


def align(vectors: Floats, patterns: Sequence[Pattern], apart: Sequence[str]) -> Ints:
    """Each cell's column, given its unit vector and the pattern of each line.

    Cells with different texts in `apart` never share a column.
    """
    distinct, pattern_of_line = factorize(patterns)
    if len(distinct) == 1:
        return np.arange(len(vectors)) % len(patterns[0])
    slots = _slots(distinct)
    slot_of_cell = np.concatenate([slots[pattern] for pattern in pattern_of_line.tolist()])
    slot_count = int(slot_of_cell.max()) + 1
    if slot_count > MAX_SLOTS:
        return in_line_order(slot_of_cell, patterns)
    is_in_pattern = np.zeros((slot_count, len(distinct)), np.float32)
    for pattern, own in enumerate(slots):
        is_in_pattern[own, pattern] = 1
    family = np.zeros(slot_count, np.int64)
    if any(apart):
        family[slot_of_cell] = factorize(apart)[1]
    conflicts = (is_in_pattern @ is_in_pattern.T > 0) | (family[:, None] != family)
    centres = column_means(vectors, slot_of_cell)
    clusters = _cluster(centres @ centres.T, np.bincount(slot_of_cell), conflicts)
    return in_line_order(clusters[slot_of_cell], patterns)


def _slots(patterns: Sequence[Pattern]) -> list[Ints]:
    """Numbers each pattern's cells. Cells of one number are bound to share a column.

    Where patterns are many, the second `note` of any line is bound to the second of any other.
    Where even that is too fine, lines are filled from the left.
    """
    bounds = [0, *accumulate(map(len, patterns))]
    numbers = np.arange(bounds[-1])
    if len(numbers) > MAX_SLOTS:
        keys, numbers = factorize([key for pattern in patterns for key in _occurrences(pattern)])
        if len(keys) > MAX_SLOTS:
            return [np.arange(len(pattern)) for pattern in patterns]
    return [numbers[start:end] for start, end in pairwise(bounds)]


def _occurrences(pattern: Pattern) -> list[tuple[Hashable, int]]:
    seen: Counter[Hashable] = Counter()
    keys = []
    for kind in pattern:
        seen[kind] += 1
        keys.append((kind, seen[kind]))
    return keys


def _cluster(similarity: Floats, sizes: Ints, conflicts: Flags) -> Ints:
    """Average linkage: joins the two likest clusters until no two are alike enough."""
    # Any mean with a conflict in it stays at minus infinity.
    similarity = np.where(conflicts, -np.inf, similarity)
    clusters, weights = np.arange(len(sizes)), sizes.tolist()
    while True:
        kept, joined = divmod(int(similarity.argmax()), len(sizes))
        if similarity[kept, joined] < MIN_SIMILARITY:
            return clusters
        share = weights[joined] / (weights[kept] + weights[joined])
        mean = similarity[kept] * (1 - share) + similarity[joined] * share
        similarity[kept] = similarity[:, kept] = mean
        similarity[joined] = similarity[:, joined] = -np.inf
        weights[kept] += weights[joined]
        clusters[clusters == joined] = kept


def in_line_order(columns: Ints, patterns: Sequence[Pattern]) -> Ints:
    """The columns numbered from 0 as the lines order them. The fullest usual line goes first."""
    bounds = [0, *accumulate(map(len, patterns))]
    cells = columns.tolist()
    rows = Counter([tuple(cells[start:end]) for start, end in pairwise(bounds)])
    order: list[int] = []
    width = len(set(cells))
    for row in sorted(rows, key=lambda row: -len(row) * rows[row] ** 0.5):
        if len(order) == width:
            break
        for at, column in enumerate(row):
            if column not in order:
                later = [order.index(other) for other in row[at + 1 :] if other in order]
                order.insert(min(later, default=len(order)), column)
    places = np.zeros(max(order) + 1, np.int64)
    places[order] = np.arange(len(order))
    return places[columns]


def column_means(values: Floats, columns: Ints) -> Floats:
    sizes = np.bincount(columns)[:, None].astype(np.float32)
    members = (columns == np.arange(len(sizes))[:, None]).astype(np.float32)
    means: Floats = members @ values / sizes
    return means
