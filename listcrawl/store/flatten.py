"""A table as the rows behind the views."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from listcrawl.describe.names.identifiers import free_name
from listcrawl.extract.heading_paths import HEADING_SEPARATOR
from listcrawl.model import Cell, ColumnType, HtmlList, Table, Value
from listcrawl.output.json_values import json_number
from listcrawl.store.bulk import storable
from listcrawl.store.common_fields import entries
from listcrawl.store.payload import compact_json

_MOST_NULLS = 30
_NO_VALUE = Value()
_NOT_NUMBERS = (ColumnType.DATE, ColumnType.YEAR_RANGE)
_YEAR_AND_DASH = re.compile(r"\d\s*[-‐‑‒–—―~〜]")


def heading_path(html_list: HtmlList) -> str:
    return storable(HEADING_SEPARATOR.join(html_list.heading_path))


def sure_share(table: Table) -> float:
    """The share of the table's cells that were not withheld."""
    return 1 - table.withheld_count / max(table.cell_count, 1)


def line_rows(table: Table) -> Iterator[tuple[Any, ...]]:
    """The columns of `schema.rows` from `position` on."""
    names = [storable(column.name) for column in table.all_columns]
    types = [column.type for column in table.all_columns]
    unit_keys = _unit_keys(table)
    for row, entry in zip(table.rows, entries(table), strict=True):
        data = {}
        for name, kind, unit_key, cell in zip(names, types, unit_keys, row.all_cells, strict=True):
            data[name] = _json_value(kind, cell)
            if unit_key:
                data[unit_key] = storable(cell.value.unit) if cell and cell.value else None
        # One very wide line must not make every other line's data as wide.
        if row.cells.count(None) > _MOST_NULLS:
            data = {name: value for name, value in data.items() if value is not None}
        yield (
            row.position,
            storable(row.line.text),
            compact_json(data),
            None if row.confidence is None else float(row.confidence),
            storable(row.rest),
            *entry,
        )


def cell_rows(table: Table) -> Iterator[tuple[Any, ...]]:
    """The columns of `schema.cells` from `position` on."""
    columns = [(n, storable(c.name), c.type.value) for n, c in enumerate(table.all_columns, 1)]
    for row in table.rows:
        for column, cell in zip(columns, row.all_cells, strict=True):
            if cell is not None:
                value = cell.value or _NO_VALUE
                yield (
                    row.position,
                    *column,
                    storable(cell.text),
                    None if value.number is None else str(value.number),
                    value.date and value.date.isoformat(),
                    cell.link and storable(cell.link),
                    None if value.second is None else str(value.second),
                    value.unit and storable(value.unit),
                    value.first_day and value.first_day.isoformat(),
                    value.last_day and value.last_day.isoformat(),
                )


def section_rows(table: Table) -> Iterator[tuple[Any, ...]]:
    """The columns of `schema.sections` from `first_position` on."""
    source = table.source
    for subheading, rows in groupby(table.rows, lambda row: row.line.subheading):
        positions = [row.position for row in rows]
        path = (*source.heading_path, subheading) if subheading else source.heading_path
        yield (
            positions[0],
            positions[-1],
            storable(source.heading),
            storable(HEADING_SEPARATOR.join(path)),
            str(source.record_kind),
            storable(source.language),
        )


def _unit_keys(table: Table) -> list[str | None]:
    """For each column whose values have units, the key that holds them beside the numbers."""
    taken = {column.name for column in table.all_columns}
    keys: list[str | None] = []
    for place, column in enumerate(table.all_columns):
        cells = (row.all_cells[place] for row in table.rows)
        if column.type is not ColumnType.TEXT and any(
            c and c.value and c.value.unit for c in cells
        ):
            suffix = "_currency" if column.type is ColumnType.MONEY else "_unit"
            key = free_name(storable(column.name), taken, suffix)
            taken.add(key)
            keys.append(key)
        else:
            keys.append(None)
    return keys


def _json_value(kind: ColumnType, cell: Cell | None) -> str | int | float | None:
    """The parsed value where one JSON value holds all of it, and else the text."""
    if cell is None:
        return None
    value = cell.value
    if value and value.second is None and value.last_day is None:
        if value.date:
            return value.date.isoformat()
        is_open_range = kind is ColumnType.YEAR and _YEAR_AND_DASH.search(cell.text)
        if value.number is not None and kind not in _NOT_NUMBERS and not is_open_range:
            return json_number(value.number)
    return storable(cell.text)
