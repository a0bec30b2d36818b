"""Reading one stored table."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import sqlalchemy as sa

from listcrawl.dataspace.sources import INFO, SourceInfo, load_infos, read_info
from listcrawl.errors import InputError
from listcrawl.model import Table
from listcrawl.store import Database
from listcrawl.store.payload import unpack
from listcrawl.store.schema import pages, sources, versions

if TYPE_CHECKING:
    import pandas as pd


class UnknownSourceError(InputError, LookupError):
    """No table has this id, or it has no such version."""


@dataclass(frozen=True, slots=True)
class Source:
    """A stored table and where it came from."""

    info: SourceInfo
    table: Table

    def to_pandas(self) -> pd.DataFrame:
        return self.table.to_pandas()


def load_source(db: Database, source_id: int, version: int | None = None) -> Source:
    """A table's latest version, or the one asked for. A table that is gone is found too."""
    with db.read() as connection:
        return read_source(connection, source_id, version)


def read_source(connection: sa.Connection, source_id: int, version: int | None = None) -> Source:
    info = require_info(connection, source_id)
    number = info.version if version is None else version
    if not 1 <= number <= info.version:
        known = "only version 1" if info.version == 1 else f"versions 1 to {info.version}"
        raise UnknownSourceError(f"table {source_id} has {known}")
    which = (versions.c.source_id == source_id) & (versions.c.version == number)
    stored = sa.select(versions.c.revision, versions.c.payload).where(which)
    revision, payload = connection.execute(stored).one()
    if number != info.version:
        query = INFO.select_from(sources.join(pages).join(versions)).where(which)
        old = read_info(connection.execute(query).one())
        info = replace(old, revision=revision, fetched_at=old.changed_at)
    return Source(info, unpack(payload))


def require_info(connection: sa.Connection, source_id: int) -> SourceInfo:
    info = load_infos(connection, [source_id]).get(source_id)
    if info is None:
        raise UnknownSourceError(f"there is no table {source_id}: `listcrawl search` finds ids")
    return info
