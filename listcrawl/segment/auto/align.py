"""Puts each line's cells into columns, in order, by how alike the network finds them."""

from itertools import pairwise
from typing import NamedTuple, SupportsInt

import numpy as np

from listcrawl.segment.auto.arrays import Floats, Ints

# The log-odds that two cells share a column, from the cosine of their vectors.
SAME_COLUMN_SCALE = 10.0
SAME_COLUMN_OFFSET = 5.0
# A cell whose fit to every free column is under this gets a column of its own.
NEW_COLUMN_FIT = -0.5
# Between columns that fit alike, the one further left wins.
LEFT_BIAS = 0.15
MAX_SPARE_COLUMNS = 12
# The search is quadratic in the width. Wider lines are filled from the left.
MAX_SEARCHED_WIDTH = 40


class _Rows(NamedTuple):
    of_cell: Ints
    bounds: list[int]

    def cells(self, row: SupportsInt) -> slice:
        return slice(self.bounds[int(row)], self.bounds[int(row) + 1])


def align(vectors: Floats, counts: Ints) -> tuple[Ints, Floats]:
    """Each cell's column and its fit there, given how many cells each line has."""
    width = int(counts.max())
    is_even = len(vectors) == width * len(counts)
    if is_even or width > MAX_SEARCHED_WIDTH:
        columns = np.arange(len(vectors)) - np.repeat(counts.cumsum() - counts, counts)
        fits = _own_fits(vectors, columns)
        if fits.min() > 0 or width > MAX_SEARCHED_WIDTH:
            return columns, fits
    columns = _search(vectors, counts)
    return columns, _own_fits(vectors, columns)


def _search(vectors: Floats, counts: Ints) -> Ints:
    """Starts from the fullest line, and opens columns until every cell has one."""
    bounds = np.concatenate([[0], counts.cumsum()])
    rows = _Rows(np.arange(len(counts)).repeat(counts), bounds.tolist())
    typicality = np.bincount(rows.of_cell, vectors @ vectors.sum(0))
    fullest = np.where(counts == counts.max(), typicality, -np.inf).argmax()
    centres = seed = vectors[rows.cells(fullest)]
    for attempt in range(MAX_SPARE_COLUMNS):
        columns = _assign(_fits(vectors, centres), rows, NEW_COLUMN_FIT)
        homeless = np.flatnonzero(columns < 0)
        # One line's cells are poor centres, so the first round only improves them.
        if len(homeless) and attempt:
            _open_column(columns, rows, homeless, vectors)
        columns = _without_empty(columns)
        if not len(homeless):
            return columns
        centres = column_means(vectors, columns)
    if len(centres) < len(seed):
        centres = seed
    return _without_empty(_assign(_fits(vectors, centres), rows, -np.inf))


def _own_fits(vectors: Floats, columns: Ints) -> Floats:
    return _fits(vectors, column_means(vectors, columns))[np.arange(len(columns)), columns]


def _fits(vectors: Floats, centres: Floats) -> Floats:
    return (vectors @ centres.T) * np.float32(SAME_COLUMN_SCALE) - np.float32(SAME_COLUMN_OFFSET)


def column_means(values: Floats, columns: Ints) -> Floats:
    sizes = np.bincount(columns + 1)[1:, None].astype(np.float32)
    members = (columns == np.arange(len(sizes))[:, None]).astype(np.float32)
    means: Floats = members @ values / sizes
    return means


def _without_empty(columns: Ints) -> Ints:
    is_used = np.bincount(columns + 1) > 0
    is_used[0] = False
    renumbered: Ints = is_used.cumsum()[columns + 1] - 1
    return renumbered


def _open_column(columns: Ints, rows: _Rows, homeless: Ints, vectors: Floats) -> None:
    """Gives the most typical of the homeless cells a new column, right after its left neighbour."""
    cell = int(homeless[(vectors[homeless] @ vectors[homeless].mean(0)).argmax()])
    place = columns[rows.cells(rows.of_cell[cell]).start : cell].max(initial=-1) + 1
    columns[columns >= place] += 1
    columns[cell] = place


def _assign(fits: Floats, rows: _Rows, floor: float) -> Ints:
    """The best columns for each row, in rising order; -1 for a cell that is better left out."""
    bias = LEFT_BIAS * min(1, 10 / fits.shape[1])
    fits = fits - np.arange(fits.shape[1], dtype=np.float32) * bias
    columns: Ints = fits.argmax(1)
    columns[fits[np.arange(len(fits)), columns] < floor] = -1
    placed = (columns >= 0).nonzero()[0]
    row, column = rows.of_cell[placed], columns[placed]
    is_out_of_order = (row[1:] == row[:-1]) & (column[1:] <= column[:-1])
    for cells in map(rows.cells, set(row[1:][is_out_of_order].tolist())):
        columns[cells] = _best_in_order(fits[cells].tolist(), floor)
    return columns


def _best_in_order(fits: list[list[float]], floor: float) -> list[int]:
    """`best[i][j]` is the best total for the first i cells within the first j columns."""
    best = [[0.0] * (len(fits[0]) + 1)]
    for fit in fits:
        above = best[-1]
        totals = [top := above[0] + floor]
        # Written out, since `max` would triple the cost of this loop.
        for gain, diagonal, straight in zip(fit, above, above[1:], strict=False):
            if diagonal + gain > top:
                top = diagonal + gain
            if straight + floor > top:
                top = straight + floor
            totals.append(top)
        best.append(totals)
    columns, limit = [], len(fits[0])
    for above, totals in reversed(list(pairwise(best))):
        limit = totals.index(totals[limit])
        is_placed = limit > 0 and totals[limit] > above[limit] + floor
        limit -= is_placed
        columns.append(limit if is_placed else -1)
    return columns[::-1]
