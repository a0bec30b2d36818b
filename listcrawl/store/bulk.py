"""Many rows in one statement, on either database."""

import datetime as dt
import io
import math
import re
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib import import_module
from itertools import chain
from typing import Any, TypeVar, overload

import sqlalchemy as sa

T = TypeVar("T")
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_ROWS_A_STATEMENT = 256
# SQLite stores NaN as NULL, and its driver binds a float eight times as fast as None.
_SQLITE_NULL = math.nan
_COPY_NULL = "\\N"
_COPY_ESCAPES = str.maketrans({"\\": "\\\\", "\t": "\\t", "\n": "\\n", "\r": "\\r"})


@overload
def storable(text: str) -> str: ...
@overload
def storable(text: str | None) -> str | None: ...
def storable(text: str | None) -> str | None:
    """SQL text can hold neither NUL nor half a surrogate pair."""
    return text if text is None or text.isprintable() else _UNSTORABLE.sub("\ufffd", text)


def moment(connection: sa.Connection, time: dt.datetime | None) -> str | None:
    """A time in UTC as `insert_rows` takes it."""
    if time is None:
        return None
    text = time.isoformat(" ", "microseconds")
    return text if is_postgres(connection) else text.removesuffix("+00:00")


def is_postgres(connection: sa.Connection) -> bool:
    return connection.dialect.name == "postgresql"


def plain_rows(connection: sa.Connection, query: sa.Executable) -> list[Any]:
    """The driver's own tuples, which cost a third of SQLAlchemy's rows. No value is converted."""
    with connection.execute(query) as result:
        return list(result.cursor.fetchall())


def insert_rows(connection: sa.Connection, table: sa.TableClause, rows: Sequence[Any]) -> None:
    """Rows are tuples of None, numbers, bytes and storable text, in the table's column order.

    All are equally long, and any columns past their end stay null.
    """
    if not rows:
        return
    names = ", ".join(f'"{name}"' for name in table.columns.keys()[: len(rows[0])])
    cursor = connection.connection.cursor()
    if is_postgres(connection):
        lines = [
            "\t".join([_COPY_NULL if value is None else _copy_field(value) for value in row])
            for row in rows
        ]
        data = io.BytesIO("\n".join([*lines, ""]).encode())
        cursor.copy_expert(f"COPY {table.name} ({names}) FROM STDIN", data, 1 << 16)
    else:
        # SQLite lets go of the GIL for each statement, and winning it back costs more than a row.
        insert, marks = f"INSERT INTO {table.name} ({names}) VALUES", ",".join("?" * len(rows[0]))
        most_values = cursor.connection.getlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER)
        for group in _in_powers_of_two(rows, min(_ROWS_A_STATEMENT, most_values // len(rows[0]))):
            values = ",".join([f"({marks})"] * len(group))
            bound = [_SQLITE_NULL if v is None else v for v in chain.from_iterable(group)]
            cursor.execute(f"{insert} {values}", bound)
    cursor.close()


def _in_powers_of_two(rows: Sequence[T], most: int) -> Iterator[Sequence[T]]:
    """Few distinct lengths, so that each statement is compiled once."""
    start = 0
    while start < len(rows):
        size = 1 << (min(len(rows) - start, most).bit_length() - 1)
        yield rows[start : start + size]
        start += size


def _copy_field(value: object) -> str:
    if isinstance(value, str):
        plain = value.isprintable() and "\\" not in value
        return value if plain else value.translate(_COPY_ESCAPES)
    return "\\\\x" + value.hex() if isinstance(value, bytes) else str(value)


def upsert_rows(
    connection: sa.Connection,
    table: sa.Table,
    rows: Sequence[Mapping[str, Any]],
    key: Sequence[str],
    *,
    add: bool = False,
) -> None:
    """Insert rows. Where the key exists, their other values replace the old ones or add to them."""
    if rows:
        statement = _upsert(connection.dialect.name, table, tuple(rows[0]), tuple(key), add)
        connection.execute(statement, rows)


@cache
def _upsert(
    dialect: str, table: sa.Table, names: tuple[str, ...], key: tuple[str, ...], add: bool
) -> sa.Insert:
    insert = import_module(f"sqlalchemy.dialects.{dialect}").insert(table)
    changes = {
        name: insert.excluded[name] + table.c[name] if add else insert.excluded[name]
        for name in names
        if name not in key
    }
    statement: sa.Insert = insert.on_conflict_do_update(index_elements=key, set_=changes)
    return statement


def chunks(items: Sequence[T], size: int = 500) -> Iterator[Sequence[T]]:
    """Pieces that are short enough for an IN list."""
    return (items[start : start + size] for start in range(0, len(items), size))
