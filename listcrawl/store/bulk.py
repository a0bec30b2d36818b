"""Many rows in one statement, on either database."""

import datetime as dt
import io
import re
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar, overload

import sqlalchemy as sa

T = TypeVar("T")
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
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


def insert_rows(connection: sa.Connection, table: sa.TableClause, rows: Sequence[Any]) -> None:
    """Rows are tuples of None, numbers, bytes and storable text, in the table's column order."""
    if not rows:
        return
    names = ", ".join(f'"{column.name}"' for column in table.columns)
    cursor = connection.connection.cursor()
    if is_postgres(connection):
        lines = ["\t".join([_copy_field(value) for value in row]) for row in rows]
        data = io.BytesIO("\n".join([*lines, ""]).encode())
        cursor.copy_expert(f"COPY {table.name} ({names}) FROM STDIN", data, 1 << 16)
    else:
        marks = ", ".join("?" * len(table.columns))
        cursor.executemany(f"INSERT INTO {table.name} ({names}) VALUES ({marks})", rows)
    cursor.close()


def _copy_field(value: object) -> str:
    if value is None:
        return "\\N"
    if isinstance(value, str):
        plain = value.isprintable() and "\\" not in value
        return value if plain else value.translate(_COPY_ESCAPES)
    return "\\\\x" + value.hex() if isinstance(value, bytes) else str(value)


def upsert(
    table: sa.Table, key: Sequence[str], rest: Sequence[str], add: bool = False
) -> sa.TextClause:
    """An INSERT that replaces, or adds to, the rest of a row whose key exists.

    Both databases spell it alike, and SQLAlchemy would compile its own anew for every call.
    """
    names = [*key, *rest]
    changes = (f"{name} = excluded.{name}" + f" + {table.name}.{name}" * add for name in rest)
    return sa.text(
        f"INSERT INTO {table.name} ({', '.join(names)}) VALUES (:{', :'.join(names)}) "
        f"ON CONFLICT ({', '.join(key)}) DO UPDATE SET {', '.join(changes)}"
    )


def chunks(items: Sequence[T], size: int = 500) -> Iterator[Sequence[T]]:
    """Pieces that are short enough for an IN list."""
    return (items[start : start + size] for start in range(0, len(items), size))
