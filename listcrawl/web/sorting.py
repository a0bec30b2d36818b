"""Ordering a table's rows by what a column's cells mean."""

from typing import Any

from listcrawl.errors import InputError
from listcrawl.model import Cell, Row, Table
from listcrawl.store.words import fold


def sorted_rows(table: Table, column: str | None, descending: bool) -> list[Row]:
    """Either way, parsed values come first, then other text, then empty cells."""
    if not column:
        return list(reversed(table.rows) if descending else table.rows)
    names = [each.name for each in table.all_columns]
    if column not in names:
        raise InputError(f"there is no column {column!r} to sort by: use {', '.join(names)}")
    at = names.index(column)
    keyed = [(_key(row.all_cells[at]), row) for row in table.rows]
    keyed.sort(key=lambda pair: pair[0], reverse=descending)
    keyed.sort(key=lambda pair: pair[0][0])
    return [row for _, row in keyed]


def _key(cell: Cell | None) -> tuple[int, Any]:
    if cell is None:
        return 3, 0
    if cell.value and cell.value.date:
        return 0, cell.value.date
    if cell.value and cell.value.number is not None:
        return 1, cell.value.number
    return 2, fold(cell.text)
