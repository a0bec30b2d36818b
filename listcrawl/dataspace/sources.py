"""What is known about a stored table, short of its rows."""

import datetime as dt
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any

import sqlalchemy as sa

from listcrawl.errors import InputError
from listcrawl.model import Column
from listcrawl.store import bulk
from listcrawl.store.payload import read_columns
from listcrawl.store.schema import latest_versions, pages, sources, versions

MAX_ID = 2**63 - 1


@dataclass(frozen=True, slots=True)
class SourceInfo:
    """A table's provenance and shape. `columns` include those that do not come from its lines."""

    id: int
    url: str
    site: str
    page_title: str
    heading: str
    heading_path: str
    language: str | None
    license: str | None
    revision: str | None
    method: str
    method_version: str
    confidence: float | None
    row_count: int
    version: int
    content_hash: str
    fetched_at: dt.datetime
    changed_at: dt.datetime
    gone_at: dt.datetime | None
    columns: tuple[Column, ...]

    @property
    def label(self) -> str:
        """The page's title and the heading path."""
        return " > ".join(filter(None, (self.page_title, self.heading_path))) or self.url

    def to_json(self) -> dict[str, Any]:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        times = {k: v.isoformat() for k, v in values.items() if isinstance(v, dt.datetime)}
        columns = [{"name": column.name, "type": column.type.value} for column in self.columns]
        return values | times | {"columns": columns}


INFO = sa.select(
    sources.c.id,
    *pages.c["url", "site", "title"],
    *versions.c["heading", "heading_path", "language"],
    *pages.c["license", "revision"],
    *versions.c["method", "method_version", "confidence", "row_count", "version", "content_hash"],
    pages.c.fetched_at,
    versions.c.valid_from,
    sources.c.gone_at,
    versions.c["columns"],
)
"""Selects a `SourceInfo`'s fields, in order."""


def parse_id(text: str) -> int:
    """`42`, or `t42` as in SQL."""
    if not (found := re.fullmatch(r"[tT]?([0-9]{1,19})", text.strip())):
        raise InputError(f"{text!r} is not a table's id: `listcrawl search` finds ids")
    return int(found[1])


def read_info(row: Iterable[Any]) -> SourceInfo:
    *values, columns = row
    values.append(read_columns(json.loads(columns)))
    return SourceInfo(*values)


def load_infos(connection: sa.Connection, ids: Iterable[int]) -> dict[int, SourceInfo]:
    """The latest version of each source that exists, gone or not."""
    query = INFO.select_from(latest_versions)
    return {
        row.id: read_info(row)
        for part in bulk.chunks([key for key in ids if 0 < key <= MAX_ID])
        for row in connection.execute(query.where(sources.c.id.in_(part)))
    }
