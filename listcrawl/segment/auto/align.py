"""Puts each line's cells into columns, in order, by how alike the network finds them."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from listcrawl.segment.auto.arrays import Floats, Ints

# The log-odds that two cells share a column, from the cosine of their vectors.
SAME_COLUMN_SCALE = 10.0
SAME_COLUMN_OFFSET = 5.0
# A cell whose fit to every free column is under this gets a column of its own.
NEW_COLUMN_FIT = -0.5
MAX_SPARE_COLUMNS = 12


def align(vectors: Floats, counts: Ints) -> tuple[Ints, Floats]:
    """Each cell's column and its fit there, given how many cells each line has."""
    rows = [range(start, end) for start, end in pairwise([0, *counts.cumsum().tolist()])]
    typicality = np.concatenate([[0], (vectors @ vectors.mean(0) + 1).cumsum()])
    seed = max(rows, key=lambda row: (len(row), typicality[row.stop] - typicality[row.start]))
    centres = vectors[seed.start : seed.stop]
    columns = np.full(len(vectors), -1)
    settled = False
    for _ in range(MAX_SPARE_COLUMNS):
        columns = _assign(_fits(vectors, centres), rows, NEW_COLUMN_FIT)
        homeless = np.flatnonzero(columns < 0)
        if len(homeless) and settled:
            _open_column(columns, rows, homeless, vectors)
        columns, centres = _regroup(vectors, columns)
        if not len(homeless):
            break
        settled = True
    else:
        columns, centres = _regroup(vectors, _assign(_fits(vectors, centres), rows, -np.inf))
    return columns, _fits(vectors, centres)[np.arange(len(columns)), columns]


def _fits(vectors: Floats, centres: Floats) -> Floats:
    return (vectors @ centres.T) * np.float32(SAME_COLUMN_SCALE) - np.float32(SAME_COLUMN_OFFSET)


def _regroup(vectors: Floats, columns: Ints) -> tuple[Ints, Floats]:
    """Columns numbered without gaps, and their mean vectors."""
    placed = columns >= 0
    members = (columns == np.unique(columns[placed])[:, None]).astype(np.float32)
    centres = members @ vectors / members.sum(1, keepdims=True)
    return np.where(placed, members.argmax(0), -1), centres


def _open_column(columns: Ints, rows: Sequence[range], homeless: Ints, vectors: Floats) -> None:
    """Gives the most typical of the homeless cells a new column, right after its left neighbour."""
    cell = int(homeless[(vectors[homeless] @ vectors[homeless].mean(0)).argmax()])
    row = next(row for row in rows if cell in row)
    place = columns[row.start : cell].max(initial=-1) + 1
    columns[columns >= place] += 1
    columns[cell] = place


def _assign(fits: Floats, rows: Sequence[range], floor: float) -> Ints:
    """The best columns for each row, in rising order; -1 for a cell that is better left out."""
    columns: list[int] = np.where(fits.max(1) >= floor, fits.argmax(1), -1).tolist()
    for row in rows:
        placed = [column for column in columns[row.start : row.stop] if column >= 0]
        if any(left >= right for left, right in pairwise(placed)):
            columns[row.start : row.stop] = _best_in_order(fits[row.start : row.stop], floor)
    return np.array(columns)


def _best_in_order(fits: Floats, floor: float) -> list[int]:
    cell_count, column_count = fits.shape
    best = np.zeros((cell_count + 1, column_count + 1))
    for cell, fit in enumerate(fits):
        options = best[cell] + floor
        np.maximum(options[1:], best[cell, :-1] + fit, out=options[1:])
        np.maximum.accumulate(options, out=best[cell + 1])
    columns, limit = [], column_count
    for cell in reversed(range(cell_count)):
        limit = int(best[cell + 1, : limit + 1].argmax())
        is_placed = limit > 0 and best[cell + 1, limit] > best[cell, limit] + floor
        limit -= is_placed
        columns.append(limit if is_placed else -1)
    return columns[::-1]
