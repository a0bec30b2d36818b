"""Reading one stored table."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import sqlalchemy as sa

from listcrawl.dataspace.sources import INFO, MAX_ID, SourceInfo, load_infos, read_info
from listcrawl.errors import InputError
from listcrawl.model import Table
from listcrawl.store import Database, bulk
from listcrawl.store.payload import unpack
from listcrawl.store.schema import latest_versions, pages, sources, versions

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


def load_sources(db: Database, source_ids: Sequence[int]) -> Iterator[Source]:
    """Many tables' latest versions, in the order given, read a few at a time."""
    for ids in bulk.chunks(source_ids, 100):
        with db.read() as connection:
            found = read_sources(connection, ids)
        for source_id in ids:
            if source_id not in found:
                raise _unknown(source_id)
            yield found[source_id]


def read_sources(connection: sa.Connection, source_ids: Sequence[int]) -> dict[int, Source]:
    wanted = sources.c.id.in_([key for key in source_ids if 0 < key <= MAX_ID])
    query = INFO.add_columns(versions.c.payload).select_from(latest_versions).where(wanted)
    return {
        row.id: Source(read_info(row[:-1]), unpack(row.payload))
        for row in connection.execute(query)
    }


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
        raise _unknown(source_id)
    return info


def _unknown(source_id: int) -> UnknownSourceError:
    return UnknownSourceError(f"there is no table {source_id}: `listcrawl search` finds ids")
