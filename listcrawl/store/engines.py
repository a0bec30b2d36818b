"""Connecting to each database, and telling its passing failures from its lasting ones."""

import sqlite3
from typing import Any

import sqlalchemy as sa

WRITES = "listcrawl_writes"
"""The execution option that marks a connection's transactions as writing."""

_POSTGRES_DEFAULTS = {
    "application_name": "listcrawl",
    "connect_timeout": "10",
    # Without these, a server that vanishes is waited for for hours.
    "keepalives_idle": "30",
    "keepalives_interval": "10",
    "keepalives_count": "3",
}
# Lost connections, deadlocks and the like, and shutdowns.
_PASSING_STATES = ("08", "40", "57P01", "57P02", "57P03")


def make_engine(url: sa.URL) -> sa.Engine:
    if url.get_backend_name() == "sqlite":
        engine = sa.create_engine(url, connect_args={"timeout": 10}, hide_parameters=True)
        sa.event.listen(engine, "connect", _prepare_sqlite)
        sa.event.listen(engine, "begin", _begin_sqlite)
        return engine
    defaults = {key: value for key, value in _POSTGRES_DEFAULTS.items() if key not in url.query}
    return sa.create_engine(
        url,
        connect_args=defaults,
        client_encoding="utf8",
        isolation_level="READ COMMITTED",
        executemany_mode="values_plus_batch",
        pool_pre_ping=True,
        hide_parameters=True,
    )


def _prepare_sqlite(connection: sqlite3.Connection, _: Any) -> None:
    # The driver's own BEGIN would leave reads and DDL outside the transaction.
    connection.isolation_level = None
    connection.execute("PRAGMA synchronous = NORMAL")


def _begin_sqlite(connection: sa.Connection) -> None:
    # A writer that began as a reader would fail, instead of waiting, when another wrote first.
    writes = connection.get_execution_options().get(WRITES)
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")


def use_write_ahead_log(connection: sa.Connection) -> None:
    """Let SQLite's readers work during a harvest. The file remembers it."""
    connection.connection.cursor().execute("PRAGMA journal_mode = WAL")


def is_locked(error: BaseException) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_BUSY", "SQLITE_PROTOCOL"))


def is_passing(error: BaseException) -> bool:
    """Whether the driver's error may be gone when the transaction is tried again."""
    if isinstance(error, sqlite3.Error):
        return is_locked(error)
    if state := getattr(error, "pgcode", None):
        return bool(state.startswith(_PASSING_STATES))
    # Without a state, the error is the driver's own: the server did not answer.
    return type(error).__name__ in ("OperationalError", "InterfaceError", "DatabaseError")
