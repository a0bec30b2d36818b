"""Creating and upgrading the schema."""

from pathlib import Path

import sqlalchemy as sa

from listcrawl.errors import StorageError
from listcrawl.store.schema import REVISION

VERSION_TABLE = "lc_schema_version"
MIGRATIONS = Path(__file__).parent / "migrations"
_UPGRADE_LOCK = int.from_bytes(b"listcraw")


def is_current(connection: sa.Connection, location: str) -> bool:
    """Whether the schema is this release's. A newer release's is refused."""
    if not sa.inspect(connection).has_table(VERSION_TABLE):
        return False
    found = connection.exec_driver_sql(f"SELECT version_num FROM {VERSION_TABLE}").scalar()
    if found == REVISION:
        return True
    if found is not None and not any(MIGRATIONS.glob(f"versions/r{found}_*.py")):
        raise StorageError(
            f"{location} was made by a newer listcrawl (schema {found}, and this one knows "
            f"{REVISION}): upgrade listcrawl to use it"
        )
    return False


def upgrade(connection: sa.Connection, location: str) -> None:
    """Run the missing migrations in the caller's transaction, one process at a time."""
    if connection.dialect.name == "postgresql":
        _require_unicode(connection, location)
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_UPGRADE_LOCK)))
    if is_current(connection, location):
        return
    # Alembic is slow to import, and most runs do not need it.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")


def _require_unicode(connection: sa.Connection, location: str) -> None:
    encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
    if encoding not in ("UTF8", "SQL_ASCII"):
        raise StorageError(
            f"{location} is encoded in {encoding}, which cannot hold the web's text: "
            "make a database with createdb --encoding UTF8 --template template0"
        )
