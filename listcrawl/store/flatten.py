"""A table as the rows behind the `records` and `cells` views."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from listcrawl.model import Cell, HtmlList, Table, Value
from listcrawl.store.bulk import storable
from listcrawl.store.payload import compact_json

HEADING_SEPARATOR = " > "
_NO_VALUE = Value()


def heading_path(html_list: HtmlList) -> str:
    return storable(HEADING_SEPARATOR.join(html_list.heading_path))


def record_rows(source_id: int, version: int, table: Table) -> Iterator[tuple[Any, ...]]:
    names = [storable(column.name) for column in table.all_columns]
    for row in table.rows:
        data = dict(zip(names, map(_json_value, row.all_cells), strict=True))
        yield source_id, version, row.position, storable(row.line.text), compact_json(data)


def cell_rows(source_id: int, table: Table) -> Iterator[tuple[Any, ...]]:
    columns = [(n, storable(c.name), c.type.value) for n, c in enumerate(table.all_columns, 1)]
    for row in table.rows:
        for column, cell in zip(columns, row.all_cells, strict=True):
            if cell is not None:
                value = cell.value or _NO_VALUE
                yield (
                    source_id,
                    row.position,
                    *column,
                    storable(cell.text),
                    None if value.number is None else str(value.number),
                    value.date and value.date.isoformat(),
                    cell.link and storable(cell.link),
                    None if value.second is None else str(value.second),
                    value.unit and storable(value.unit),
                )


def _json_value(cell: Cell | None) -> str | int | float | None:
    """The parsed value where one JSON value holds all of it, and else the text."""
    if cell is None:
        return None
    if (value := cell.value) and value.second is None:
        if value.date:
            return value.date.isoformat()
        if isinstance(value.number, int):
            return value.number
        if value.number is not None and Decimal(repr(float(value.number))) == value.number:
            return float(value.number)
    return storable(cell.text)
