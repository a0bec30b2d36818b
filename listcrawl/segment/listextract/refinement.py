"""Refinement: runs of cells unlike their columns are merged, split again and realigned."""

from collections.abc import Sequence
from itertools import groupby

from listcrawl.segment.listextract.alignment import Profile, Row, align
from listcrawl.segment.listextract.fields import Field, ScoredLine

_LEAST_FIT = 0.7
_COLUMN_SUPPORT = 2
_MOST_COLUMNS_IN_VIEW = 8


def refine(line: ScoredLine, row: Row, columns: Sequence[Profile]) -> Row:
    def is_suspect(at: int) -> bool:
        field = row[at]
        return field is None or columns[at].fit(field) < _LEAST_FIT

    refined = list(row)
    for suspect, group in groupby(range(len(row)), key=is_suspect):
        run = list(group)
        # One odd cell between two good ones has nowhere to go.
        if suspect and 1 < len(run) <= _MOST_COLUMNS_IN_VIEW:
            where = slice(run[0], run[-1] + 1)
            refined[where] = _redo(line, row[where], columns[where])
    return refined


def _redo(line: ScoredLine, cells: Row, columns: Sequence[Profile]) -> Row:
    fields = [cell for cell in cells if cell]
    if not fields:
        return cells

    def support(field: Field) -> float:
        return _COLUMN_SUPPORT * max(column.fit(field) for column in columns)

    merged = range(fields[0].atoms.start, fields[-1].atoms.stop)
    again = align(line.split(merged, most=len(columns), bonus=support), columns)
    return max(cells, again, key=lambda row: _fit(row, columns))


def _fit(row: Row, columns: Sequence[Profile]) -> float:
    return sum(column.fit(cell) for cell, column in zip(row, columns, strict=True) if cell)
